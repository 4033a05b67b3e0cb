//! The server as a process: signals, terminals, default ports and a service manager's conditions.

use std::io::Read;
use std::net::TcpListener;
use std::process::{Command, Stdio};

use crate::running::{Running, WORDHALL, say};

#[test]
fn either_signal_says_goodbye_logs_every_disconnect_and_exits_0() {
    for signal in ["TERM", "INT"] {
        let mut server = Running::start(&[]);
        let players: Vec<_> = (0..20).map(|_| server.player()).collect();
        server.signal(&[signal]);
        for mut player in players {
            let goodbye = say(&mut player, "");
            assert!(goodbye.contains("OTTER") && goodbye.contains("shutting down"), "{goodbye}");
        }
        let mut log = String::new();
        server.log.take().unwrap().read_to_string(&mut log).unwrap();
        assert_eq!(server.exit_code(), Some(0));
        assert_eq!(log.matches("disconnected reason=\"shutdown\"").count(), 20);
        assert!(log.contains("shutting down players=20") && !log.contains('\x1b'), "{log}");
    }
}

#[test]
fn a_second_signal_does_not_wait() {
    let mut server = Running::start(&[]);
    let _lingering = server.player();
    server.signal(&["TERM", "INT"]);
    assert_eq!(server.exit_code(), Some(130));
}

/// If the tests are run under `nohup`, their children inherit it, unless this process has a handler.
#[cfg(target_os = "linux")]
fn let_children_hear_hang_ups() {
    use tokio::signal::unix::{SignalKind, signal};
    drop(signal(SignalKind::hangup()).unwrap());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_hang_up_says_goodbye_even_if_it_comes_twice_or_the_log_is_gone() {
    let_children_hear_hang_ups();
    for has_log in [true, false] {
        let mut server = Running::start(&[]);
        let mut player = server.player();
        if !has_log {
            server.log = None;
        }
        server.signal(&["HUP"]);
        let goodbye = say(&mut player, "");
        assert!(goodbye.contains("OTTER") && goodbye.contains("shutting down"), "{goodbye}");
        server.signal(&["HUP"]);
        assert_eq!(server.exit_code(), Some(0));
        if has_log {
            server.log_line_with("disconnected reason=\"shutdown\"");
        }
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs script, from util-linux"]
async fn closing_a_real_terminal_says_goodbye() {
    use std::io::{BufRead, BufReader};

    use crate::running::{Owned, address_in};

    let_children_hear_hang_ups();
    let server = format!("exec '{WORDHALL}' --listen 127.0.0.1:0 --database none");
    let mut command = Command::new("script");
    command.args(["-qfc", &server, "/dev/null"]).env("NO_COLOR", "1").env_remove("RUST_LOG");
    let mut terminal = Owned(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let mut screen = BufReader::new(terminal.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let listening = screen.find(|line| line.contains("listening")).unwrap();
    let mut player = std::net::TcpStream::connect(address_in(&listening)).unwrap();
    say(&mut player, "");
    drop(terminal);
    assert!(say(&mut player, "").contains("shutting down"));
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let mut command = Command::new("nohup");
    command.arg(WORDHALL).env_remove("RUST_LOG").stdin(Stdio::null()).stdout(Stdio::null());
    let mut server = Running::through(&mut command, &[]);
    let mut player = server.player();
    server.signal(&["HUP"]);
    assert!(say(&mut player, "otter\n").contains("You won"));
    drop((player, server.player()));
    // Had the hang-up counted, this would be a second signal.
    server.signal(&["TERM"]);
    assert_eq!(server.exit_code(), Some(0));
}

#[test]
fn with_listen_alone_or_web_none_there_is_no_page() {
    for flags in [&[][..], &["--web", "none"]] {
        let log = Running::start(flags).stop_and_read_log();
        assert!(log.contains("shutting down") && !log.contains("page"), "{log}");
    }
}

#[tokio::test]
async fn the_log_tells_where_the_page_is() {
    let mut server = Running::start(&["--web", "127.0.0.1:0"]);
    assert_eq!(crate::browser::request(server.page_address(), "GET /healthz", "", b"").await.status, 200);
}

#[test]
fn a_busy_port_that_was_asked_for_is_a_failure() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for flag in ["--web", "--metrics"] {
        let mut command = Command::new(WORDHALL);
        command.args(["--listen", "0", "--database", "none", flag, &taken.local_addr().unwrap().to_string()]);
        let output = command.env_remove("RUST_LOG").output().unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(complaint.trim_end().ends_with(&format!("choose another with {flag}")), "{complaint}");
    }
}

/// As under `DynamicUser=yes` with no `StateDirectory`: no variables to speak of, and nowhere to write.
#[cfg(target_os = "linux")]
#[test]
fn the_first_systemd_unit_still_starts_and_plays() {
    let mut command = Command::new(WORDHALL);
    // Not even root can make a folder in /proc.
    command.env_clear().env("HOME", "/proc").current_dir("/").stdin(Stdio::null());
    let mut server = Running::with_default_database(&mut command);
    let mut player = server.player();
    assert!(say(&mut player, "otter\n").contains("You won"));
    assert!(say(&mut player, "save\n").contains("only until it stops"));
    drop(player);
    assert!(server.stop_and_read_log().contains("cannot make the database"));
    assert_eq!(server.exit_code(), Some(0));
}
