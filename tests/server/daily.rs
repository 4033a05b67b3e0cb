//! A player has one try at each day's word, however they come and go.

use crate::harness::Hall;
use crate::script::{after_step, transcript};

#[tokio::test(start_paused = true)]
async fn an_unfinished_daily_comes_back_in_any_visit_and_leaving_it_costs_nothing() {
    for leaving in ["A quit", "A /hello|A quit", "A drops", "A drops|601 seconds", "A /score"] {
        let script = format!(
            "A 1|A otter|A daily|A z|A /save|A t|{leaving}|B resume MINE|B /daily|B otter|B stats|B quit|\
             C resume MINE|C share"
        );
        let screens = transcript(&Hall::start(|_| {}), &script).await;
        let board = after_step(&screens, "B /daily");
        assert!(board.contains("_ T T _ _") && board.contains("Missed: Z"), "{screens}");
        assert!(after_step(&screens, "B stats").starts_with("Played: 2. Wins: 2. Losses: 0.\nStreak: 2."));
        for step in ["B otter", "C share"] {
            assert!(after_step(&screens, step).contains("solved with 1 miss"), "{screens}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn once_a_daily_has_ended_it_is_a_replay_that_is_neither_counted_nor_shared() {
    for between in [
        "A quit|B resume MINE|B daily",
        "A quit|B daily|B /resume MINE|B daily",
        "B resume MINE|B forget|B daily",
    ] {
        let script = format!("A save|A daily|A /giveup|{between}|B otter|B stats");
        let screens = transcript(&Hall::start(|_| {}), &script).await;
        assert!(after_step(&screens, "B daily").contains("replay"), "{screens}");
        assert!(!after_step(&screens, "B otter").contains("Share"), "{screens}");
        assert!(after_step(&screens, "B stats").contains("Wins: 0"), "{screens}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_daily_is_compared_with_each_saved_player_once() {
    // B saves only afterwards, C shares twice and replays, and F keeps no record.
    let script = "A save|A daily|A /giveup|B daily|B z|B q|B otter|B save|C save|C daily|C z|C otter|C share|C daily|\
                  C otter|D save|D daily|D otter|E save|E daily|E x|E otter|F daily|F otter|A share";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    for (step, expected) in [
        ("D otter", "4 players who keep a record have played it."),
        ("E otter", "You did better than 40% of the 5 players"),
        ("F otter", "You did better than 80% of the 5 players"),
        ("A share", "5 players who keep a record have played it.\nDaily streak: 0 days."),
    ] {
        assert!(after_step(&screens, step).contains(expected), "{step}: {screens}");
    }
}

#[tokio::test(start_paused = true)]
async fn the_line_to_share_tells_of_help_that_was_taken_before_the_end() {
    for (before, during, after, ending) in [
        ("find ott__", "/score", "find ott__", "[........]\n"),
        ("score", "/hint", "score", "] +hint\n"),
        ("score", "/best", "score", "] +finder\n"),
        ("save", "/hint|A /menu|A find ott__|A daily", "score", "] +hint+finder\n"),
    ] {
        let script = format!("A {before}|A daily|A {during}|A otter|A {after}|A share");
        let screens = transcript(&Hall::start(|_| {}), &script).await;
        for step in ["A otter", "A share"] {
            assert!(after_step(&screens, step).contains(ending), "{screens}");
        }
    }
}

/// These run the binary, on a database file.
#[cfg(unix)]
mod on_disk {
    use std::net::TcpStream;
    use std::path::Path;

    use crate::harness::after;
    use crate::running::{Running, say};

    /// An instance whose list has only `word`.
    fn instance(folder: &Path, word: &str) -> Running {
        Running::with_list(word, &["--database", folder.join("hall.db").to_str().unwrap()])
    }

    /// Says each line, and returns the last reply.
    fn play(stream: &mut TcpStream, lines: &str) -> String {
        lines.split('|').map(|line| say(stream, &format!("{line}\n"))).collect::<Vec<_>>().pop().unwrap()
    }

    /// A saved player's connection, and the line that resumes them.
    fn saved_player(server: &Running) -> (TcpStream, String) {
        let mut stream = server.visitor();
        let resume = format!("resume {}", after("Player key: ", &play(&mut stream, "save")));
        (stream, resume)
    }

    #[test]
    fn a_board_survives_kill_9_and_a_new_list() {
        let folder = tempfile::tempdir().unwrap();
        let server = instance(folder.path(), "otter");
        let (mut player, resume) = saved_player(&server);
        let left = play(&mut player, "daily|z|t|utter|/board");
        drop(server);

        let server = instance(folder.path(), "badger");
        let mut player = server.visitor();
        assert!(play(&mut player, &format!("{resume}|daily")).ends_with(&left));
        assert!(play(&mut player, "otter").contains("solved with 2 misses"));
    }

    #[test]
    fn two_instances_play_one_board() {
        let folder = tempfile::tempdir().unwrap();
        let (one, other) = (instance(folder.path(), "otter"), instance(folder.path(), "badger"));
        let (mut first, resume) = saved_player(&one);
        let third = instance(folder.path(), "stoat");
        let (mut second, mut latecomer) = (other.visitor(), third.visitor());
        play(&mut second, &resume);
        play(&mut latecomer, &resume);

        play(&mut first, "daily|z");
        assert!(play(&mut second, "daily").contains("Missed: Z"));
        assert!(play(&mut second, "t").contains("_ T T _ _"));
        let overtaken = play(&mut first, "o");
        assert!(overtaken.contains("move was not made") && overtaken.contains("_ T T _ _"), "{overtaken}");

        play(&mut first, "/giveup");
        let second_try = play(&mut second, "otter");
        assert!(second_try.contains("not solved") && !second_try.contains("You won"), "{second_try}");
        assert!(play(&mut latecomer, "daily").contains("replay"));
        assert!(play(&mut latecomer, "stoat|stats").starts_with("Played: 1. Wins: 0. Losses: 1."));
    }
}
