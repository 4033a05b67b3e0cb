//! A clean stop, and the server that comes after it.

use std::io::read_to_string;
use std::net::TcpStream;
use std::process::Command;

use sqlx::{AnyConnection, Connection, Executor};
use tempfile::TempDir;

use crate::cluster::new_database;
use crate::harness::after;
use crate::running::{Running, WORDHALL, ask, hear, say};

const OLD_LIST: &str = "otter: Floats on its back";
const NEW_LIST: &str = "heron: Stands on one leg";

/// Makes two tests of each `fn(&str)`, which is given the value of `--database`.
macro_rules! on_both_engines {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn sqlite() {
                super::$test(&super::file_in(&tempfile::tempdir().unwrap()));
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn postgres() {
                super::$test(&super::new_database().await);
            }
        }
    )+};
}

on_both_engines!(
    every_game_comes_back_as_it_was_though_the_list_has_changed,
    another_instance_takes_up_a_friends_room_in_mid_round,
    a_class_goes_on_from_its_countdown_and_from_its_practice,
    a_spelling_test_goes_on_with_every_answer_and_is_kept_once,
);

pub fn file_in(folder: &TempDir) -> String {
    folder.path().join("hall.db").to_str().unwrap().to_owned()
}

pub fn start(list: &str, database: &str) -> Running {
    Running::with_list(list, &["--database", database])
}

/// Says each line, and returns the last reply.
pub fn play(stream: &mut TcpStream, lines: &str) -> String {
    lines.split('|').map(|line| say(stream, &format!("{line}\n"))).collect::<Vec<_>>().pop().unwrap()
}

/// The line that the goodbye says to type. The goodbye must give no word away.
fn way_back(stream: TcpStream) -> String {
    let goodbye = read_to_string(stream).unwrap();
    assert!(goodbye.contains("shutting down") && !goodbye.contains("OTTER"), "{goodbye}");
    after("connect and type:\r\n", &goodbye).to_owned()
}

pub fn export(database: &str, host_key: &str) -> String {
    let key = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&key, host_key).unwrap();
    let mut export = Command::new(WORDHALL);
    export.args(["export", "--database", database]).stdin(key.reopen().unwrap());
    String::from_utf8(export.output().unwrap().stdout).unwrap()
}

async fn execute(file: &str, sql: &'static str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    let mut db = AnyConnection::connect(&format!("sqlite:{file}")).await.unwrap();
    db.execute(sql).await.unwrap();
    db
}

fn every_game_comes_back_as_it_was_though_the_list_has_changed(database: &str) {
    let mut old = start(OLD_LIST, database);
    let games = ["hangman|t", "hello|t", "spell|oter", "lineup|e", "evil|e", "daily|z"];
    let players = games.map(|game| {
        let mut player = old.visitor();
        let board = play(&mut player, &format!("hold|{game}|/board"));
        assert!(!board.ends_with("menu> "), "{board}");
        (player, board)
    });
    let mut keyless = old.player();
    let log = old.stop_and_read_log();
    assert!(log.contains("handed over visits=6 rooms=0") && old.exit_code() == Some(0), "{log}");
    assert!(hear(&mut keyless, "shutting down").contains("OTTER"));

    let new = start(NEW_LIST, database);
    for (player, board) in players {
        let mut back = new.visitor();
        assert!(play(&mut back, &way_back(player)).contains("This is where you were"));
        assert_eq!(play(&mut back, "/board"), board);
    }
}

fn another_instance_takes_up_a_friends_room_in_mid_round(database: &str) {
    let instance =
        |list, address| Running::with_list(list, &["--database", database, "--advertise", address]);
    let (mut old, new) =
        (instance(OLD_LIST, "one.example.org:4000"), instance(NEW_LIST, "two.example.org:4000"));
    let [mut ann, mut bob, mut cy] = [(); 3].map(|()| old.visitor());
    let opened = play(&mut ann, "host Ann");
    let (code, host_key) = (after("Room code: ", &opened), after("Host key: ", &opened));
    play(&mut bob, &format!("save|1|otter|join {code} Bob"));
    play(&mut cy, &format!("join {code} Cy"));
    ask(&mut ann, "start", "hangman> ");
    for (player, guess) in [(&mut bob, "z"), (&mut cy, "t")] {
        hear(player, "hangman> ");
        play(player, guess);
    }
    assert!(old.stop_and_read_log().contains("handed over visits=1 rooms=1"));
    assert_eq!([ann, cy].map(way_back), [format!("join {host_key} Ann"), format!("join {code} Cy")]);

    let resume = way_back(bob);
    let [mut ann, mut bob, mut cy] = [(); 3].map(|()| new.visitor());
    assert!(play(&mut cy, &format!("join {code} Cy")).contains("_ T T _ _"));
    let restarted = instance(NEW_LIST, "one.example.org:4000");
    assert!(play(&mut restarted.visitor(), &resume).contains("nc two.example.org 4000"));
    assert!(play(&mut bob, &resume).contains("Missed: Z"));
    assert!(play(&mut ann, &format!("join {host_key}")).ends_with("hangman> "));
    for player in [&mut cy, &mut bob] {
        ask(player, "otter", "You won");
    }
    let standings = ask(&mut ann, "/stop", "Standings");
    assert!(["Ann", "Bob", "Cy"].iter().all(|name| standings.contains(name)), "{standings}");
    assert!(ask(&mut bob, "stats", "Played: ").contains("Wins: 2. Losses: 0.\r\nStreak: 2."));
    ask(&mut ann, "start", "hangman> ");
    ask(&mut ann, "heron", "You won");
}

fn a_class_goes_on_from_its_countdown_and_from_its_practice(database: &str) {
    let mut old = start(OLD_LIST, database);
    let [mut teacher, mut ann, mut bob, mut other_teacher, mut cy] = [(); 5].map(|()| old.visitor());
    let (opened, other) = (play(&mut teacher, "hold|class"), play(&mut other_teacher, "class"));
    let code = after("Room code: ", &opened);
    play(&mut ann, &format!("hold|join {code} Ann"));
    play(&mut bob, &format!("join {code} Bob"));
    let practice = play(&mut cy, &format!("hold|join {} Cy|practice|t|/board", after("Room code: ", &other)));
    ask(&mut teacher, "deal", "Get ready");
    old.stop_and_read_log();
    assert_eq!(way_back(teacher), "join KEY");

    let new = start(NEW_LIST, database);
    let mut practising = new.visitor();
    assert_eq!(play(&mut practising, &format!("{}|/board", way_back(cy))), practice);
    let (mut teacher, mut pupil) = (new.visitor(), new.visitor());
    assert!(play(&mut pupil, &format!("join {code}")).contains("needs your name"));
    ask(&mut pupil, &way_back(ann), "hangman> ");
    ask(&mut pupil, "otter", "You won");
    play(&mut teacher, &format!("join {}", after("Host key: ", &opened)));
    assert!(!ask(&mut teacher, "stop", "Standings").contains("Bob"));

    let csv = export(database, after("Host key: ", &opened));
    let rows: Vec<&str> = csv.lines().skip(1).collect();
    assert!(rows.len() == 1 && rows[0].contains(",otter,Ann,won,0,"), "{rows:?}");
}

#[test]
fn a_dropped_visit_is_handed_over_too_and_is_taken_up_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut old = start(OLD_LIST, &file_in(&folder));
    let mut player = old.player();
    let resume = format!("resume {}", after("resume ", &play(&mut player, "t|/hold")));
    drop(player);
    old.log_line_with("disconnected");
    old.stop_and_read_log();

    let mut new = start(NEW_LIST, &file_in(&folder));
    let mut player = new.visitor();
    assert!(play(&mut player, &resume).contains("_ T T _ _"));
    assert!(play(&mut player, "otter|quit").contains("Goodbye"));
    new.stop_and_read_log();
    assert!(
        play(&mut start(NEW_LIST, &file_in(&folder)).visitor(), &resume).contains("No player has that key")
    );
}

#[tokio::test]
async fn a_handover_that_cannot_be_read_or_has_lapsed_costs_its_player_nothing() {
    for (spoil, warnings) in
        [("UPDATE handovers SET state = '[1]'", 2), ("UPDATE handovers SET saved_at = 1", 0)]
    {
        let folder = tempfile::tempdir().unwrap();
        let mut old = start(OLD_LIST, &file_in(&folder));
        let (mut player, mut teacher) = (old.visitor(), old.visitor());
        play(&mut player, "save|1|otter|1|z");
        let opened = play(&mut teacher, "class");
        old.stop_and_read_log();
        execute(&file_in(&folder), spoil).await.close().await.unwrap();

        let mut new = start(NEW_LIST, &file_in(&folder));
        let stats = play(&mut new.visitor(), &format!("{}|stats", way_back(player)));
        assert!(stats.contains("Played: 1. Wins: 1. Losses: 0.\r\nStreak: 1."), "{stats}");
        assert!(
            play(&mut new.visitor(), &format!("join {}", after("Host key: ", &opened))).ends_with("room> ")
        );
        assert_eq!(
            new.stop_and_read_log().matches("dropped a handover that cannot be read").count(),
            warnings
        );
    }
}

#[tokio::test]
async fn with_the_database_locked_the_server_still_stops_and_promises_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut old = start(OLD_LIST, &file_in(&folder));
    let mut player = old.visitor();
    let saved = play(&mut player, "save");
    play(&mut player, "1|otter|host|start|z");
    let lock = execute(&file_in(&folder), "BEGIN IMMEDIATE").await;
    let log = old.stop_and_read_log();
    assert!(log.contains("did not confirm the handover") && log.contains("has not taken writes=2"), "{log}");
    let goodbye = read_to_string(player).unwrap();
    assert!(goodbye.contains("shutting down") && goodbye.contains("could not be kept"), "{goodbye}");
    assert_eq!(old.exit_code(), Some(0));
    lock.close().await.unwrap();

    let lines = format!("resume {}|stats", after("Player key: ", &saved));
    assert!(play(&mut start(NEW_LIST, &file_in(&folder)).visitor(), &lines).contains("Streak: 1."));
}

#[test]
fn a_join_link_has_the_address_of_the_server_that_took_the_room_up() {
    let folder = tempfile::tempdir().unwrap();
    let at = |url| Running::with_list(OLD_LIST, &["--database", &file_in(&folder), "--public-url", url]);
    let mut old = at("http://192.0.2.1:4080");
    let mut host = old.visitor();
    assert!(play(&mut host, "hold|host Ann").contains("http://192.0.2.1:4080/j/"));
    old.stop_and_read_log();

    let link = play(&mut at("http://192.0.2.2:4080").visitor(), &format!("{}|link", way_back(host)));
    assert!(link.contains("http://192.0.2.2:4080/j/"), "{link}");
}

#[test]
fn with_nothing_to_hand_over_no_database_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let mut server =
        Running::with_default_database(Command::new(WORDHALL).env("STATE_DIRECTORY", folder.path()));
    let (mut at_the_menu, _keyless) = (server.visitor(), server.player());
    play(&mut at_the_menu, "hold");
    assert!(!server.stop_and_read_log().contains("hand"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

fn a_spelling_test_goes_on_with_every_answer_and_is_kept_once(database: &str) {
    let mut old = start("otter\nbadger", database);
    let [mut teacher, mut ann, mut bob] = [(); 3].map(|()| old.visitor());
    let opened = play(&mut teacher, "class");
    let (code, host_key) = (after("Room code: ", &opened), after("Host key: ", &opened));
    play(&mut ann, &format!("hold|join {code} Ann"));
    play(&mut bob, &format!("join {code} Bob"));
    let first = ask(&mut teacher, "test", "Word 1 of 2");
    let first = after("Word 1 of 2: ", &first);
    for pupil in [&mut ann, &mut bob] {
        hear(pupil, "test> ");
        play(pupil, first);
    }
    hear(&mut teacher, "Everyone has answered");
    let second = ask(&mut teacher, "next", "to mark the test");
    let second = after("Word 2 of 2: ", &second);
    assert!(old.stop_and_read_log().contains("handed over visits=1 rooms=1"));

    let new = start(NEW_LIST, database);
    let ways_back = [ann, bob].map(way_back);
    let [mut teacher, mut ann, mut bob] = [(); 3].map(|()| new.visitor());
    for (pupil, way_back) in [&mut ann, &mut bob].into_iter().zip(ways_back) {
        let back = play(pupil, &way_back);
        assert!(back.ends_with("Word 2 of 2.\r\ntest> ") && !back.contains(second), "{back}");
    }
    play(&mut ann, second);
    assert!(play(&mut teacher, &format!("join {host_key}")).contains(&format!("Word 2 of 2: {second}")));
    play(&mut teacher, "next 2");
    hear(&mut ann, "You got 2 of 2 right");
    hear(&mut bob, "You got 1 of 2 right");

    let export = export(database, host_key);
    let rows: Vec<(&str, &str)> = export.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
    assert_eq!(rows.len(), 4, "{export}");
    assert!(
        rows.iter().all(|(time, rest)| *time == rows[0].0 && rest.starts_with("test,spell,")),
        "{export}"
    );
    assert!(export.contains(&format!("{second},Bob,lost,0,")), "{export}");
}

#[test]
fn a_projector_comes_back_but_does_not_start_the_clock_of_a_paused_round() {
    let folder = tempfile::tempdir().unwrap();
    let mut old = start(OLD_LIST, &file_in(&folder));
    let (mut teacher, mut ann, mut wall) = (old.visitor(), old.visitor(), old.visitor());
    let opened = play(&mut teacher, "class");
    let (code, key) = (after("Room code: ", &opened), after("Host key: ", &opened));
    play(&mut ann, &format!("join {code} Ann"));
    ask(&mut wall, &format!("hold\nprojector {key}"), "projector> ");
    ask(&mut teacher, "deal", "Get ready");
    old.stop_and_read_log();
    assert!(read_to_string(wall).unwrap().contains("type projector and the host key"));

    let new = start(OLD_LIST, &file_in(&folder));
    let (mut ann, mut wall) = (new.visitor(), new.visitor());
    assert!(play(&mut wall, &format!("projector {key}")).contains("paused the round"));
    ask(&mut ann, &format!("join {code} Ann"), "as Ann");
    ask(&mut wall, &format!("projector {key}"), "Floats on its back");
}
