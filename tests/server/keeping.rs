//! What the binary keeps on disk, and what it does when it cannot.

use std::io::Write;
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::harness::after;
use crate::running::{Running, WORDHALL, say};

fn with_database(path: &Path) -> Running {
    Running::start(&["--database", path.to_str().unwrap()])
}

/// Says each line, and returns the last reply.
fn play(stream: &mut TcpStream, lines: &str) -> String {
    lines.split('|').map(|line| say(stream, &format!("{line}\n"))).collect::<Vec<_>>().pop().unwrap()
}

fn export(path: &Path, key: &str) -> String {
    let mut command = Command::new(WORDHALL);
    command.args(["export", "--database"]).arg(path).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    writeln!(child.stdin.take().unwrap(), "{key}").unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn whatever_was_shown_survives_kill_9_and_no_key_is_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.db");
    let server = with_database(&path);
    let (mut teacher, mut pupil) = (server.visitor(), server.visitor());
    let opened = play(&mut teacher, "class");
    let (code, host_key) = (after("Room code: ", &opened), after("Host key: ", &opened));
    play(&mut teacher, "game spell");
    let saved = play(&mut pupil, "save");
    let key = after("Player key: ", &saved);
    assert!(play(&mut pupil, &format!("1|otter|join {code} Ann|practice|=oter|otter")).contains("You won"));
    drop(server);

    let on_disk: Vec<u8> = folder
        .path()
        .read_dir()
        .unwrap()
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap_or_default())
        .collect();
    assert!([key, host_key].iter().all(|key| !String::from_utf8_lossy(&on_disk).contains(key)));
    let server = with_database(&path);
    assert!(play(&mut server.visitor(), &format!("resume {key}|stats")).contains("Wins: 2"));
    assert!(play(&mut server.visitor(), &format!("join {host_key}|report")).contains("=oter"));
    let exported = export(&path, host_key);
    let lines: Vec<&str> = exported.lines().collect();
    assert_eq!(lines[0], "time,kind,game,topic,word,player,result,misses,seconds,wrong_answers");
    assert!(
        lines.len() == 2
            && lines[1].contains(",practice,spell,,otter,Ann,won,1,")
            && lines[1].ends_with(",'=oter"),
        "{exported}"
    );
}

#[tokio::test]
async fn while_the_database_is_locked_games_go_on_and_then_keeping_resumes() {
    use sqlx::Connection;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.db");
    let mut server = with_database(&path);
    let (mut saved, mut bystander) = (server.visitor(), server.player());
    play(&mut saved, "save|1");
    let mut locker = sqlx::SqliteConnection::connect(path.to_str().unwrap()).await.unwrap();
    sqlx::query("BEGIN EXCLUSIVE").execute(&mut locker).await.unwrap();
    saved.write_all(b"otter\n").unwrap();
    assert!(!play(&mut bystander, "otter").contains("kept"));
    let reply = say(&mut saved, "");
    assert!(reply.contains("You won") && reply.contains("could not be kept"), "{reply}");
    server.log_line_with("WARN");
    locker.close().await.unwrap();
    assert!(!play(&mut saved, "yes|otter").contains("could not be kept"));
}

#[test]
fn the_default_database_is_made_when_first_needed_and_two_instances_share_it() {
    let folder = tempfile::tempdir().unwrap();
    let start =
        || Running::with_default_database(Command::new(WORDHALL).env("STATE_DIRECTORY", folder.path()));
    let (one, other) = (start(), start());
    play(&mut one.player(), "otter");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    let saved = play(&mut one.player(), "otter|save");
    assert!(saved.contains("kept from now on") && folder.path().join("wordhall.db").exists());
    assert!(
        play(&mut other.visitor(), &format!("resume {}|stats", after("Player key: ", &saved)))
            .contains("Wins: 1")
    );
}

#[test]
fn with_nowhere_to_write_it_still_plays_and_says_that_records_will_not_last() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut command = Command::new(WORDHALL);
    command.env_remove("STATE_DIRECTORY").env_remove("XDG_DATA_HOME").env("HOME", file.path());
    let server = Running::with_default_database(&mut command);
    for command in ["save", "class"] {
        assert!(play(&mut server.player(), &format!("otter|{command}")).contains("only until it stops"));
    }
}

#[test]
fn a_named_database_that_is_not_ours_stops_the_server_with_the_cause() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&[b'x'; 4096]).unwrap();
    let output =
        Command::new(WORDHALL).args(["--listen", "0", "--database"]).arg(file.path()).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), complaint.lines().count()), (Some(1), 1), "{complaint}");
    assert_eq!(std::fs::read(file.path()).unwrap(), [b'x'; 4096]);
}
