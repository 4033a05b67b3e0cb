//! The wire, solo games, the log and shutting down.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use wordhall::Style;

use crate::harness::{Hall, after, log_text, logged, pass, settle};

const WORDS: &str = "otter\nbadger\nheron\nweasel\nlynx\nmoose\npuffin";

#[tokio::test(start_paused = true)]
async fn a_hundred_interleaved_players_each_play_their_own_game() {
    let hall = Hall::with_words(WORDS, |_| {});
    let mut games = Vec::new();
    for number in 0..100 {
        let mut player = hall.player().await;
        let screen = player.say("1").await;
        let mut letters: Vec<char> = ('a'..='z').collect();
        letters.rotate_left(number % 26);
        games.push((player, letters, vec![screen]));
    }
    for turn in 0..26 {
        for (player, letters, screens) in &mut games {
            if screens.last().unwrap().ends_with("hangman> ") {
                screens.push(player.say(&letters[turn].to_string()).await);
            }
        }
    }
    for (_, letters, screens) in &games {
        let word = after("The word was ", screens.last().unwrap()).trim_end_matches('.').to_lowercase();
        for (turn, screen) in screens.iter().enumerate() {
            let guessed = &letters[..turn];
            let board = word.replace(|letter| !guessed.contains(&letter), "_").to_uppercase();
            let misses = guessed.iter().filter(|&&letter| !word.contains(letter)).count();
            assert_eq!(after("Word: ", screen).replace(' ', ""), board);
            assert_eq!(after("Guesses left: ", screen), (8 - misses).to_string());
        }
    }
    assert_eq!(logged("game ended", "/span/id").len(), 100);
}

#[tokio::test(start_paused = true)]
async fn a_seed_fixes_each_connections_words() {
    let mut runs = Vec::new();
    for _ in 0..2 {
        let hall = Hall::with_words(WORDS, |config| config.seed = Some(9));
        for _ in 0..2 {
            let mut player = hall.player().await;
            player.send("1\n/hangman\n/hangman\n/hangman\nquit\n").await;
            runs.push(player.rest().await);
        }
    }
    assert!(runs[0] == runs[2] && runs[1] == runs[3] && runs[0] != runs[1]);
}

#[tokio::test(start_paused = true)]
async fn a_half_closed_pipe_gets_every_reply_and_no_goodbye() {
    let hall = Hall::start(|_| {});
    let mut player = hall.player().await;
    player.send([&b"1\r\n\n\xc3\n"[..], &[b'x'; 100_000], b"\n\xff\xf6otter"].concat()).await;
    player.0.shutdown().await.unwrap();
    let screen = player.rest().await;
    assert_eq!(screen.matches("hangman> ").count(), 5);
    for expected in ["not UTF-8", "too long", "Wordhall is here", "Guesses left: 8", "You won"] {
        assert!(screen.contains(expected), "{screen}");
    }
    assert!(screen.ends_with("\r\nagain> ") && !screen.replace("\r\n", "").contains('\n'));
    assert_eq!(logged("disconnected", "/fields/reason"), ["closed"]);
}

#[tokio::test(start_paused = true)]
async fn telnets_ctrl_c_has_its_timing_mark_answered_before_any_text() {
    let hall = Hall::start(|_| {});
    let mut player = hall.player().await;
    player.send(b"half a li\xff\xf4\xff\xfd\x06").await;
    let mut answer = [0; 3];
    player.0.read_exact(&mut answer).await.unwrap();
    assert_eq!(answer, *b"\xff\xfc\x06");
    assert_eq!(player.reply().await, "\r\nLine cleared. To leave, type /quit.\r\nmenu> ");
    assert!(player.say("score").await.starts_with("Wins: 0"));
}

#[tokio::test(start_paused = true)]
async fn telnets_synch_leaves_nothing_in_the_line() {
    let hall = Hall::start(|_| {});
    let mut player = hall.player().await;
    socket2::SockRef::from(&player.0).send_out_of_band(b"\xff").unwrap();
    settle().await;
    player.send(b"\xf2score\r\n").await;
    assert!(player.reply().await.starts_with("Wins: 0"));
}

#[tokio::test(start_paused = true)]
async fn the_goodbye_survives_unread_input_and_then_the_connection_is_reset() {
    let hall = Hall::start(|_| {});
    let mut player = hall.player().await;
    player.send(format!("quit\n{}", "more\n".repeat(2000))).await;
    assert_eq!(player.rest().await, "Thanks for playing. Goodbye!\r\n");
    assert!(player.0.take_error().unwrap().is_none());
    pass(1100).await;
    assert!(player.0.take_error().unwrap().is_some());
}

#[tokio::test(start_paused = true)]
async fn a_slow_reader_of_a_long_script_is_not_reset() {
    let hall = Hall::start(|_| {});
    let mut player = hall.player().await;
    player.send(format!("{}quit\n", "help\n".repeat(20))).await;
    pass(0).await;
    pass(5000).await;
    assert!(player.0.take_error().unwrap().is_none());
    let screen = player.rest().await;
    assert!(screen.matches("menu> ").count() == 20 && screen.ends_with("Goodbye!\r\n"));
}

#[tokio::test(start_paused = true)]
async fn the_log_follows_each_game_and_keeps_its_secrets() {
    let hall = Hall::start(|_| {});
    let mut player = hall.player().await;
    player.say("1").await;
    player.say("zebra").await;
    pass(1500).await;
    for line in ["otter", "2", "/find 5 letters xyzzy", "quit"] {
        player.say(line).await;
    }
    assert_eq!(logged("connected", "/span/peer"), [player.0.local_addr().unwrap().to_string()]);
    assert_eq!(logged("game started", "/fields/game"), ["hangman", "hello"]);
    assert_eq!(logged("game ended", "/fields/outcome"), ["won", "abandoned"]);
    assert_eq!(logged("game ended", "/fields/misses"), [1, 0]);
    assert_eq!(logged("game ended", "/fields/duration_ms"), [1500, 0]);
    assert_eq!(logged("disconnected", "/fields/games"), [2]);
    assert_eq!(logged("turn", "/span/id"), [1; 6]);
    let log = log_text().to_lowercase();
    assert!(["otter", "zebra", "xyzzy"].iter().all(|secret| !log.contains(secret)));
}

#[tokio::test(start_paused = true)]
async fn statistics_come_each_minute_with_activity() {
    let hall = Hall::start(|_| {});
    let minute = async || {
        for _ in 0..6 {
            pass(10_001).await;
        }
    };
    let mut player = hall.player().await;
    player.say("1").await;
    player.say("/host").await;
    minute().await;
    drop(player);
    minute().await;
    let expected = serde_json::json!({
        "message": "stats", "players": 1, "connections": 1, "games": 1, "rooms": 1, "dropped_log_lines": 0
    });
    assert_eq!(logged("stats", "/fields"), [expected]);
}

#[tokio::test(start_paused = true)]
async fn shutting_down_tells_everyone_and_waits_for_nobody() {
    let mut hall = Hall::start(|config| config.style = Style::Json);
    let (mut solo, mut racer, mut deaf) = (hall.player().await, hall.player().await, hall.player().await);
    solo.say("style plain").await;
    solo.say("1").await;
    racer.say("host").await;
    racer.say("start").await;
    deaf.send("help\n".repeat(400)).await;
    settle().await;

    hall.shut_down();
    let goodbye = solo.rest().await;
    assert!(goodbye.starts_with("\r\nThe word was OTTER.") && goodbye.contains("shutting down"), "{goodbye}");
    let goodbye = racer.rest().await;
    assert!(goodbye.starts_with(r#"{"prompt":null,"push":true"#) && !goodbye.contains("OTTER"), "{goodbye}");
    pass(3001).await;
    // The store's thread closes in real time, so wait for that. The stopped clock must not have to move again.
    let deadline = tokio::time::Instant::now();
    (&mut hall.task).await.unwrap();
    assert_eq!(tokio::time::Instant::now(), deadline);
    assert_eq!(logged("shutting down", "/fields/players"), [3]);
    assert_eq!(logged("disconnected", "/fields/reason"), ["shutdown"; 3]);
}

#[tokio::test(start_paused = true)]
async fn the_example_bot_plays_to_the_end() {
    let hall = Hall::with_words("elephant\numbrella", |config| config.rate_limit = 0);
    let address = hall.address.to_string();
    let report = tokio::task::spawn_blocking(move || crate::bot::play(&address, 3).unwrap()).await.unwrap();
    assert_eq!(report, "Won 3 of 3 games (100.0%).");
}
