//! A database as a release left it at a clean stop, which every later release must take up whole.
//!
//! It is never written again: a new schema adds a file. Its rows are dated in the year 2200, so that they do not
//! expire. `src/store/tests/released.rs` has the schema from before there were handovers.

use tempfile::TempDir;

use crate::restarting::{export, file_in, play, start};
use crate::running::{Running, ask, hear};

const SAVED_PLAYER: &str = "WQRJN47J4VMP3VN7WPNR";
const BONUS_PLAYER: &str = "CNCX2QV4KHM4MKDQ26TN";

const FRIENDS_HOST_KEY: &str = "P794D2D3M6X2X6JW";
const FRIEND: &str = "CF97KQFTC2FHNN6JQNCD";

const CLASS_CODE: &str = "RPXCR39F";
const CLASS_HOST_KEY: &str = "VR4K9NWRJMJ2967K";
const PUPIL: &str = "F2HC7MM7HJVHW9WTVPKX";

/// Its list has none of the words that were being played.
fn server_on_schema_9() -> (Running, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(file_in(&folder), include_bytes!("schema-9.db")).unwrap();
    (start("heron", &file_in(&folder)), folder)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

#[test]
fn schema_9_gives_back_a_record_and_solo_games() {
    let (server, _folder) = server_on_schema_9();
    let mut saved = server.visitor();
    assert_has(&play(&mut saved, &format!("resume {SAVED_PLAYER}")), &["_ T T _ _", "Missed: Q"]);
    assert_has(&play(&mut saved, "otter|stats"), &["Played: 3. Wins: 3. Losses: 0.", "Streak: 3."]);

    let mut guest = server.visitor();
    assert_has(&play(&mut guest, &format!("resume {BONUS_PLAYER}")), &["Called: C D E L M N O R S T"]);
    assert_has(&play(&mut guest, "sea otter"), &["You won"]);
}

#[test]
fn schema_9_gives_back_a_match_in_its_second_round() {
    let (server, _folder) = server_on_schema_9();
    let (mut ann, mut bob) = (server.visitor(), server.visitor());
    assert_has(&play(&mut bob, &format!("resume {FRIEND}")), &["_ T T _ _", "Missed: X"]);
    play(&mut ann, &format!("join {FRIENDS_HOST_KEY} Ann"));
    ask(&mut ann, "otter", "You won");
    ask(&mut bob, "otter", "Ann wins the match, with 4 points");
}

#[test]
fn schema_9_gives_back_a_class_in_the_middle_of_a_test() {
    let (server, folder) = server_on_schema_9();
    let (mut teacher, mut zoe) = (server.visitor(), server.visitor());
    assert_has(&play(&mut zoe, &format!("resume {PUPIL}")), &["Word 1 of 1", "test> "]);
    assert_has(&play(&mut teacher, &format!("join {CLASS_HOST_KEY}")), &["Word 1 of 1: crème"]);
    play(&mut teacher, "next");
    hear(&mut zoe, "You got 0 of 1 right");

    let view = ask(&mut teacher, "style json\nview\ntopics\nquit", "Goodbye");
    assert_has(&view, &[r#""title":"Year 4""#, "fr-FR", "Mrs Patel", "Café"]);
    assert_has(
        &ask(&mut server.visitor(), &format!("style json\njoin {CLASS_CODE} Eve\nquit"), "Goodbye"),
        &["banned"],
    );

    let csv = export(&file_in(&folder), CLASS_HOST_KEY);
    assert_has(
        &csv,
        &[",practice,spell,Café,crème,Zoë,won,1,", ",krem\n", ",test,spell,Café,crème,Zoë,lost,", ",crem\n"],
    );
}
