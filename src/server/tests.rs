use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;

/// Reads to the next prompt, or to the end.
async fn say(stream: &mut TcpStream, line: &str) -> String {
    stream.write_all(line.as_bytes()).await.unwrap();
    let mut reply = Vec::new();
    while !reply.ends_with(b"> ") && stream.read_buf(&mut reply).await.unwrap() > 0 {}
    String::from_utf8(reply).unwrap()
}

#[tokio::test]
async fn a_panic_ends_only_its_own_connection_and_frees_its_place() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let subscriber = tracing_subscriber::fmt().with_ansi(false).with_writer(log.reopen().unwrap()).finish();
    // With only one subscriber, tracing lets another test's thread decide that a log line is never wanted.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let _logging = tracing::subscriber::set_default(subscriber);
    // No list can load as empty, and dealing from this one panics. The evil host does not use it.
    let broken = Library::embedded().with_secrets(Vec::new());
    let config = Config { max_connections: 2, ..Config::default() };
    let server = Server::bind(&[Listen::Port(0)], config, broken.into()).unwrap();
    let address = server.addresses()[0];
    tokio::spawn(server.run(std::future::pending()));

    let mut bystander = TcpStream::connect(address).await.unwrap();
    say(&mut bystander, "").await;
    say(&mut bystander, "evil\n").await;
    for _ in 0..2 {
        let mut victim = TcpStream::connect(address).await.unwrap();
        assert!(say(&mut victim, "").await.ends_with("menu> "));
        say(&mut victim, "evil\n").await;
        assert!(say(&mut victim, "/hangman\n").await.ends_with("Please reconnect.\r\n"));
    }
    assert!(say(&mut bystander, "e\n").await.contains("Guesses left: "));
    let log = std::fs::read_to_string(log).unwrap();
    assert_eq!(log.matches("disconnected reason=\"panic\"").count(), 2);
    assert_eq!(log.matches("game ended game=\"evil\" outcome=\"abandoned\"").count(), 2);
}
