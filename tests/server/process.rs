//! Signals and log formats.

use std::io::Read;
use std::process::Command;

use serde_json::Value;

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

#[test]
fn json_events_keep_their_span_under_a_strict_filter() {
    let mut command = Command::new(WORDHALL);
    command.env("RUST_LOG", "warn,wordhall::server[{address}]=info").env("WORDHALL_MAX_CONNECTIONS", "1");
    let mut server = Running::through(&mut command, &["--log-format", "json"]);
    let (_first, second) = (server.player(), server.connect());
    let event: Value = serde_json::from_str(&server.log_line_with("session")).unwrap();
    assert_eq!((&event["fields"]["message"], &event["span"]["id"]), (&"refused".into(), &2.into()));
    assert_eq!(event["span"]["peer"], second.local_addr().unwrap().to_string());
}
