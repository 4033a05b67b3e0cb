//! A real server takes up a changed word list. The timing is tested beside the watcher, with a clock of its own.

use std::fs;
use std::process::Command;

use crate::running::{Owned, Running, WORDHALL, address_in, say};

#[test]
fn a_changed_list_is_for_new_games_only_and_a_broken_one_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.txt");
    fs::write(&path, "otter\n").unwrap();
    let mut server = start(
        Command::new(WORDHALL).env_remove("RUST_LOG").args(["--listen", "127.0.0.1:0", "--words"]).arg(&path),
    );
    let mut playing = server.player();

    fs::write(&path, "heron\n").unwrap();
    assert!(server.log_line_with("word list").contains("word list reloaded words=1"));
    assert!(say(&mut playing, "otter\n").contains("You won"));
    assert!(say(&mut server.player(), "heron\n").contains("You won"));

    fs::write(&path, "Quechua,English\nallqu,dog\n").unwrap();
    let warning = server.log_line_with("word list");
    assert!(warning.contains("WARN") && warning.contains("word list not reloaded"), "{warning}");
    assert!(!warning.contains("Quechua") && !warning.contains("allqu"), "{warning}");
    assert!(say(&mut server.player(), "heron\n").contains("You won"));
}

fn start(command: &mut Command) -> Running {
    let mut process = Owned(command.stderr(std::process::Stdio::piped()).spawn().unwrap());
    let log = process.0.stderr.take().map(std::io::BufReader::new);
    let mut server = Running { process, address: ([0; 4], 0).into(), log };
    server.address = address_in(&server.log_line_with("listening"));
    server
}
