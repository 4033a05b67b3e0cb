//! Saving, dropping and resuming.

use std::time::Duration;

use insta::assert_snapshot;
use serde_json::Value;

use crate::harness::{Hall, after, logged, pass, settle};
use crate::script::{after_step, transcript};

#[tokio::test(start_paused = true)]
async fn a_record_is_saved_resumed_and_forgotten() {
    let script = "Ann 1|Ann otter|Ann stats|Ann save|Ann yes|Ann z|Ann drops|Phone resume WRONG|Phone resume MINE|\
                  Laptop resume MINE|Laptop otter|Laptop quit|Later resume MINE|Later stats|Later score|\
                  Later forget|Later stats|Last resume MINE WRONG";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
    assert_eq!(logged("game ended", "/fields/misses"), [0, 1]);
    assert_eq!(logged("disconnected", "/fields/reason"), ["closed", "replaced", "quit"]);
}

#[tokio::test(start_paused = true)]
async fn resuming_brings_the_last_chosen_style_to_a_plain_connection() {
    for (before, on_return, expected) in [
        ("A style spoken|A save|A 1|A drops", "", "guesses left."),
        ("A save|A style spoken|A quit", "", "guesses left."),
        ("A save|A style color|A quit", "", "\x1b["),
        ("A save|A style spoken|A quit", "B style color|", "\x1b["),
        ("A style spoken|A save|A style plain|A quit", "", "Guesses left: 8"),
    ] {
        let script = format!("{before}|{on_return}B resume MINE|B /hangman");
        let screens = transcript(&Hall::start(|_| {}), &script).await;
        assert!(after_step(&screens, "B /hangman").contains(expected), "{screens}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_parked_game_ends_after_ten_minutes_and_counts_as_left() {
    let script = "A save|A 1|A otter|A yes|A z|A drops|599 seconds|B resume MINE|B drops|599 seconds|\
                  C score|2 seconds|C resume MINE|C stats";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    assert!(after_step(&screens, "B resume MINE").contains("Guesses left: 7"));
    assert!(after_step(&screens, "C resume MINE").ends_with("menu> \n\n"));
    assert!(after_step(&screens, "C stats").starts_with("Played: 2. Wins: 1. Losses: 0.\nStreak: 0."));
    assert_eq!(logged("game ended", "/fields/outcome"), ["won", "abandoned"]);
}

#[tokio::test(start_paused = true)]
async fn idling_out_with_a_key_does_not_reveal_the_word_and_shutdown_ends_what_is_parked() {
    let mut hall = Hall::start(|config| config.idle_timeout = Duration::from_secs(60));
    let screens = transcript(&hall, "A save|A 1|A z|61 seconds|B resume MINE").await;
    assert!(
        screens.contains("idle") && !screens.contains("OTTER") && screens.ends_with("hangman> \n"),
        "{screens}"
    );
    settle().await;
    assert!(logged("game ended", "").is_empty());
    hall.shut_down();
    (&mut hall.task).await.unwrap();
    assert_eq!(logged("game ended", "/fields/outcome"), ["abandoned"]);
}

#[tokio::test(start_paused = true)]
async fn a_key_that_only_reconnects_keeps_the_game_and_no_record() {
    let hall = Hall::start(|config| config.style = wordhall::Style::Json);
    let json = |reply: String| serde_json::from_str::<Value>(&reply).unwrap();
    let mut first = hall.player().await;
    let resume = format!("resume {}", json(first.say("hold").await)["blocks"][0]["key"].as_str().unwrap());
    first.say("1").await;
    drop(first);
    let mut second = hall.player().await;
    let resumed = json(second.say(&resume).await);
    assert_eq!((&resumed["prompt"], &resumed["blocks"][0]["saved"]), (&"hangman".into(), &false.into()));
    second.say("quit").await;
    assert_eq!(json(hall.player().await.say_wrongly(&resume).await)["blocks"][0]["code"], "no_such_key");
}

#[tokio::test(start_paused = true)]
async fn an_address_parks_only_so_many_visits() {
    let hall = Hall::start(|_| {});
    for _ in 0..260 {
        let mut player = hall.player().await;
        player.say("hold").await;
        player.say("1").await;
    }
    settle().await;
    assert_eq!(logged("game ended", "").len(), 4);
    pass(600_001).await;
    for _ in 0..10 {
        settle().await;
    }
    assert_eq!(logged("game ended", "").len(), 260);
}

#[tokio::test(start_paused = true)]
async fn two_connections_that_take_each_others_keys_leave_nothing_stuck() {
    let hall = Hall::start(|_| {});
    let (mut one, mut other) = (hall.player().await, hall.player().await);
    let keys = [one.say("save").await, other.say("save").await]
        .map(|reply| after("Player key: ", &reply).to_owned());
    one.send(format!("resume {}\n", keys[1])).await;
    other.send(format!("resume {}\n", keys[0])).await;
    settle().await;
    for key in keys {
        assert!(hall.player().await.say(&format!("resume {key}")).await.contains("Welcome back"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_board_in_a_round_comes_back_by_key_or_by_name() {
    let script = "Host host Host|Ann save|Ann join CODE Ann|Bob join CODE Bob|Host set otter: Swims|Ann z|Bob q|\
                  Ann drops|Bob drops|5 seconds|Bob2 join CODE bob|Ann2 resume MINE|Ann2 drops|Bob2 otter|\
                  20 seconds|Ann3 resume MINE|Ann3 e";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn resuming_does_not_escape_a_kick() {
    let script = "Host host Host|Ann save|Ann join CODE Ann|Host start|Ann drops|Host /kick Ann|Again resume MINE|\
                  Again join CODE Other";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    let resumed = after_step(&screens, "Again resume MINE");
    assert!(resumed.contains("The host has removed you") && !resumed.contains("OTTER"), "{resumed}");
    assert!(after_step(&screens, "Again join CODE Other").contains("cannot rejoin"));
}

#[tokio::test(start_paused = true)]
async fn a_host_who_idles_out_alone_finds_her_results_for_ten_minutes() {
    let hall = Hall::start(|config| config.idle_timeout = Duration::from_secs(60));
    let script = "Ann host Ann|Ann start|Ann otter|61 seconds|590 seconds|Back join KEY|Back results";
    assert!(after_step(&transcript(&hall, script).await, "Back results").contains("1,otter,Ann,won"));
}

#[tokio::test(start_paused = true)]
async fn a_school_full_of_dead_keys_holds_nobody_up() {
    let hall = Hall::start(|_| {});
    let opened = hall.player().await.say("host Ann").await;
    let mut pages = Vec::new();
    for number in 0..100 {
        pages.push(hall.player().await);
        pages[number].send(format!("resume DEADKEY{number:013}\n")).await;
    }
    // The clock stands still, so none of these answers can have waited for it.
    let began = tokio::time::Instant::now();
    assert!(
        hall.player()
            .await
            .say(&format!("join {} Bob", after("Room code: ", &opened)))
            .await
            .ends_with("room> ")
    );
    for page in &mut pages {
        assert!(page.reply().await.contains("No player has that key"));
    }
    assert!(began.elapsed().is_zero());
}
