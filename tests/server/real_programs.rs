//! Real clients, and a real HAProxy with the configuration that the docs show.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use crate::running::{Owned, PATIENCE, Running, say};

/// Types each line only when its prompt has appeared, as a person would.
fn finishes_a_game(command_line: &str) {
    let server = Running::start(&[]);
    let command_line = command_line.replace("PORT", &server.address.port().to_string());
    let mut command = Command::new("timeout");
    command.arg(PATIENCE.as_secs().to_string()).args(command_line.split(' '));
    let mut client =
        Owned(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let (mut keyboard, mut screen) = (client.0.stdin.take().unwrap(), client.0.stdout.take().unwrap());
    for (awaited, line) in [("menu> ", "1"), ("hangman> ", "t"), ("_ T T _ _", "otter"), ("You won", "quit")]
    {
        let mut seen = Vec::new();
        while !seen.ends_with(awaited.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap_or_else(|_| panic!("{command_line} never showed {awaited}"));
            seen.extend(byte);
        }
        writeln!(keyboard, "{line}").unwrap();
    }
    // The keyboard is still open, so the client has to notice the end by itself.
    let mut rest = String::new();
    screen.read_to_string(&mut rest).unwrap();
    assert!(rest.contains("Goodbye!"), "{rest}");
    assert_ne!(client.0.wait().unwrap().code(), Some(124), "{command_line} did not exit");
}

#[test]
#[ignore = "needs netcat-openbsd"]
fn openbsd_netcat() {
    finishes_a_game("nc.openbsd 127.0.0.1 PORT");
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn telnet_with_and_without_negotiation() {
    finishes_a_game("inetutils-telnet 127.0.0.1 PORT");
    finishes_a_game("inetutils-telnet -- 127.0.0.1 -PORT");
}

#[test]
#[ignore = "needs socat"]
fn socat() {
    finishes_a_game("socat - TCP:127.0.0.1:PORT");
}

#[test]
#[ignore = "needs busybox"]
fn busybox_netcat_and_telnet() {
    finishes_a_game("busybox nc 127.0.0.1 PORT");
    finishes_a_game("busybox telnet 127.0.0.1 PORT");
}

/// From 127.0.0.9, so that the player's address differs from the proxy's.
fn connect_from_afar(address: SocketAddr) -> TcpStream {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, 9], 0)).into()).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        if socket.connect(&address.into()).is_ok() {
            return socket.into();
        }
        assert!(Instant::now() < deadline, "HAProxy did not start");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
#[ignore = "needs haproxy"]
fn two_instances_serve_through_haproxy() {
    let mut servers = [(); 2].map(|()| Running::start(&["--trusted-proxy", "127.0.0.1"]));
    let front = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let page = include_str!("../../docs/operating.md");
    let mut configuration =
        page.split_once("```haproxy\n").unwrap().1.split_once("```").unwrap().0.to_owned();
    for (shown, actual) in [
        ("0.0.0.0:4000", front),
        ("127.0.0.1:4001", servers[0].address),
        ("127.0.0.1:4002", servers[1].address),
    ] {
        let shown = format!(" {shown}");
        let place = configuration.rfind(&shown).unwrap_or_else(|| panic!("the docs no longer use{shown}"));
        configuration.replace_range(place..place + shown.len(), &format!("\t{actual}"));
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(configuration.as_bytes()).unwrap();
    let _haproxy = Owned(Command::new("haproxy").arg("-db").arg("-f").arg(file.path()).spawn().unwrap());

    // One after the other, since two that arrive together can be sent to the same instance.
    let _players = [(); 2].map(|()| {
        let mut player = connect_from_afar(front);
        say(&mut player, "");
        say(&mut player, "1\n");
        assert!(say(&mut player, "otter\n").contains("You won"));
        player
    });
    for server in &mut servers {
        server.signal(&["TERM"]);
        let mut log = String::new();
        server.log.take().unwrap().read_to_string(&mut log).unwrap();
        let sessions: Vec<&str> = log.lines().filter(|line| line.contains("session{")).collect();
        assert!(sessions.len() == 4 && sessions.iter().all(|line| line.contains("peer=127.0.0.9:")), "{log}");
    }
}
