//! A real server takes up a changed word list. The timing is tested beside the watcher, with a clock of its own.

use std::fs;

use crate::running::{Running, say};

#[test]
fn a_changed_list_is_for_new_games_only_and_a_broken_one_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.txt");
    fs::write(&path, "otter\n").unwrap();
    let mut server = Running::with_list_file(&path);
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
