use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::*;
use crate::records::Key;
use crate::testing::library_of;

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

#[test]
fn a_text_player_s_task_stays_small() {
    fn size_of_future<V, F: Future>(_: fn(V, bool) -> F) -> usize {
        size_of::<F>()
    }
    type TextVisit = visit::Visit<telnet::TelnetLink>;
    let (state, future) = (size_of::<TextVisit>(), size_of_future(TextVisit::run));
    // This is about half of an idle player's memory. Box whatever only some players need.
    assert!(state + future <= 1024, "{state} + {future}");
}

#[test]
fn a_room_that_is_waiting_for_its_members_is_freed_at_shutdown() {
    let library = Arc::new(library_of(&["otter"]));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let server = Server::bind(&[Listen::Port(0)], Config::default(), Arc::clone(&library)).unwrap();
        let (address, rooms) = (server.addresses()[0], Arc::clone(&server.shared.rooms));
        let host_and_hang_up = async {
            let mut host = TcpStream::connect(address).await.unwrap();
            say(&mut host, "").await;
            say(&mut host, "host\n").await;
            host.shutdown().await.unwrap();
            host.read_to_end(&mut Vec::new()).await.unwrap();
            assert_eq!(rooms.count(), 1);
        };
        server.run(host_and_hang_up).await;
    });
    drop(runtime);
    // A room holds the library, so one that was never freed shows here.
    assert_eq!(Arc::strong_count(&library), 1);
}

/// Tries a wrong class code, player key and host key on a server with `store`, and returns what it counted.
async fn wrong_codes_counted(store: Store) -> u64 {
    let library = library_of(&["otter"]).into();
    let mut server = Server::bind_with_store(&[Listen::Port(0)], Config::default(), library, store).unwrap();
    server.bind_page(&[Listen::Port(0)]).unwrap();
    let (address, page) = (server.addresses()[0], server.page_addresses()[0]);
    let wrong_codes = server.shared.telemetry.metrics.wrong_codes.clone();
    tokio::spawn(server.run(std::future::pending()));

    let key = Key::generate(&mut rand::rng());
    let mut visitor = TcpStream::connect(address).await.unwrap();
    for line in ["", "join CCCCCCCC Ann\n", &format!("resume {}\n", key.as_str())] {
        say(&mut visitor, line).await;
    }
    let headers = format!("Host: {page}\r\nAuthorization: Bearer {}\r\nConnection: close\r\n", key.as_str());
    let mut teacher = TcpStream::connect(page).await.unwrap();
    say(&mut teacher, &format!("GET /class/words HTTP/1.1\r\n{headers}\r\n")).await;
    wrong_codes.get()
}

#[tokio::test]
async fn a_code_that_the_store_could_not_look_up_is_not_counted_as_wrong() {
    assert_eq!(wrong_codes_counted(Store::open(Database::None).unwrap()).await, 3);

    let closed = Store::open(Database::None).unwrap();
    closed.close().await;
    assert_eq!(wrong_codes_counted(closed).await, 0);
}
