//! What `RUST_LOG` does to the binary's log, and what stays out of it and out of every error.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::browser::{Socket, block, request};
use crate::running::{Owned, Running, WORDHALL, address_in};

#[tokio::test]
async fn the_start_tells_the_version_and_where_the_data_is() {
    let version = env!("CARGO_PKG_VERSION");
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(WORDHALL);
    command
        .args("--listen 127.0.0.1:0 --metrics 127.0.0.1:0 --database hall.db --log-format json".split(' '));
    command.current_dir(&folder).env_remove("RUST_LOG").stderr(Stdio::piped());
    let mut server = Owned(command.spawn().unwrap());
    let lines = BufReader::new(server.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut events = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap()["fields"].take());
    let mut event = |message: &str| events.find(|event| event["message"] == message).unwrap();

    assert_eq!(event("listening")["version"], version);
    let metrics = address_in(&event("serving metrics").to_string());
    let path = folder.path().canonicalize().unwrap().join("hall.db");
    assert_eq!(event("database"), json!({ "message": "database", "engine": "sqlite", "path": path }));
    let metrics = request(metrics, "GET /metrics", "", b"").await.body;
    assert!(metrics.contains(&format!("\nwordhall_build_info{{version=\"{version}\"}} 1\n")), "{metrics}");
    assert!(metrics.contains("\nwordhall_refused_total{reason=\"address_full\"} 0\n"), "{metrics}");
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

#[test]
fn a_setting_for_another_program_leaves_the_log_at_info() {
    for setting in ["hyper=debug", "verbose", "wordhall=loud"] {
        let mut server = Running::through(Command::new(WORDHALL).env("RUST_LOG", setting), &[]);
        drop(server.player());
        let log = server.stop_and_read_log();
        assert!(log.contains("game started") && !log.contains("DEBUG"), "{log}");
    }
}

#[test]
fn a_bad_setting_is_warned_of() {
    let mut command = Command::new(WORDHALL);
    let output = command.env("RUST_LOG", "verbose").args(["--words", "missing.txt"]).output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(log.contains("WARN ignoring part of RUST_LOG") && log.contains("\"verbose\""), "{log}");
}

#[tokio::test]
async fn at_trace_the_log_has_only_documented_events_and_nothing_that_was_typed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.db");
    let mut command = Command::new(WORDHALL);
    command.env("RUST_LOG", "trace,sqlx=trace,tungstenite=trace,hyper=trace");
    let flags = ["--web", "127.0.0.1:0", "--database", path.to_str().unwrap()];
    let mut server = Running::through(&mut command, &flags);
    let page = server.page_address();

    let (mut teacher, mut pupil) = (Socket::player(page).await, Socket::player(page).await);
    let (opened, saved) = (teacher.say("class Patel").await, pupil.say("save").await);
    let [code, host_key] = ["room", "key"].map(|name| block(&opened, "room_opened")[name].as_str().unwrap());
    let key = block(&saved, "saved")["key"].as_str().unwrap();
    let bearer = format!("Authorization: Bearer {host_key}\r\n");
    assert_eq!(request(page, "PUT /class/words", &bearer, b"heron").await.status, 200);
    for line in [&format!("join {code} Marjorie"), "practice", "zebra"] {
        pupil.say(line).await;
    }
    assert_eq!(block(&pupil.say("heron").await, "outcome")["result"], "won");
    drop((teacher, pupil));

    let log = server.stop_and_read_log().to_lowercase();
    assert!(log.contains("debug") && !log.contains("db.statement"), "{log}");
    for private in [code, host_key, key, "Patel", "Marjorie", "zebra", "heron"] {
        assert!(!log.contains(&private.to_lowercase()), "{private} in {log}");
    }
    for line in log.lines() {
        // After the time, the level and any span, and before the fields.
        let words = line.split_whitespace().skip(2).skip_while(|word| word.contains('='));
        let message: Vec<&str> = words.take_while(|word| !word.contains('=')).collect();
        let documented = format!("`{}`", message.join(" "));
        assert!(include_str!("../../docs/monitoring.md").contains(&documented), "{line}");
    }
}

#[test]
fn no_help_error_or_log_shows_a_database_password() {
    // It hangs up on whoever calls, so the database cannot be opened.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let urls = [
        format!("postgres://ann:hunter2@{address}/hall"),
        format!("postgres://ann@{address}/hall?password=hunter2"),
        format!("postgres://ann@{address}/hall?pasword=hunter2"),
        format!("postgres://ann:hunter2/x@{address}/hall"),
        format!("postgress://ann:hunter2@{address}/hall"),
    ];
    let uses = [
        "--help",
        "export --help",
        "--listen 0",
        "export",
        "--listen 0 --database URL",
        "--database URL --database URL",
        "play --database URL",
        "export URL",
        "--listen URL",
        "URL",
    ];
    for url in &urls {
        for arguments in uses {
            let mut command = Command::new(WORDHALL);
            command.args(arguments.replace("URL", url).split(' '));
            let output = command.env("WORDHALL_DATABASE", url).env("RUST_LOG", "trace").output().unwrap();
            assert_eq!(output.status.success(), arguments.ends_with("--help"), "{arguments}");
            let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!shown.is_empty() && !shown.contains("hunter2"), "{arguments}: {shown}");
        }
    }
}
