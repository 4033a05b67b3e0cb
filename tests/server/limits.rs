//! Whoever is refused or timed out is told why, the log says the same, and the place is freed.

use std::time::Duration;

use serde_json::Value;

use crate::harness::{Hall, logged, pass, pass_until_logged, settle};

#[tokio::test(start_paused = true)]
async fn a_full_server_says_so_until_a_place_is_free() {
    for (max_connections, max_per_address, reason) in [(1, 0, "full"), (0, 1, "address_full")] {
        let hall = Hall::start(|config| {
            (config.max_connections, config.max_per_address) = (max_connections, max_per_address);
        });
        let mut first = hall.player().await;
        let refusal = hall.connect().await.rest().await;
        assert!(refusal.contains("full") && refusal.ends_with(".\r\n"), "{refusal}");
        assert_eq!(logged("refused", "/fields/reason"), [reason]);
        first.say("quit").await;
        hall.player().await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_refusals_is_told_one_by_one_and_logged_in_sum() {
    let hall = Hall::start(|config| config.max_connections = 1);
    let _first = hall.player().await;
    for _ in 0..100 {
        assert!(hall.connect().await.rest().await.contains("full"));
    }
    pass(10_001).await;
    let counts = logged("refused", "/fields/count");
    assert_eq!((&counts[..5], &counts[5..]), (&[const { Value::Null }; 5][..], &[95.into()][..]));
}

#[tokio::test(start_paused = true)]
async fn only_a_whole_line_keeps_a_place() {
    let hall =
        Hall::start(|config| (config.idle_timeout, config.max_connections) = (Duration::from_secs(60), 1));
    let mut player = hall.player().await;
    pass(50_000).await;
    player.say("1").await;
    for dribble in [&b"a"[..], b"\xff\xfb\x01", b"\xff\xf6", b"\x03", b"b"] {
        pass(11_000).await;
        player.send(dribble).await;
        assert!(!player.unread().await.contains("idle"));
    }
    pass(5001).await;
    let goodbye = player.rest().await;
    assert!(goodbye.starts_with("\r\nThe word was OTTER.") && goodbye.contains("idle"), "{goodbye}");
    assert_eq!(logged("disconnected", "/fields/reason"), ["idle"]);
    hall.player().await;
}

#[tokio::test(start_paused = true)]
async fn fast_input_is_delayed_and_never_dropped() {
    let hall = Hall::start(|config| config.rate_limit = 5);
    let (mut hasty, mut other) = (hall.player().await, hall.player().await);
    hasty.send("score\n".repeat(12)).await;
    let mut answered = Vec::new();
    for _ in 0..3 {
        answered.push(hasty.unread().await.matches("menu> ").count());
        assert!(other.say("score").await.starts_with("Wins"));
        pass(1002).await;
    }
    assert_eq!(answered, [5, 5, 2]);
}

#[tokio::test(start_paused = true)]
async fn negotiation_counts_toward_the_rate_limit() {
    let hall = Hall::start(|config| config.rate_limit = 5);
    let mut player = hall.player().await;
    player.send([&b"\xff\xfe\x01".repeat(5)[..], b"score\n"].concat()).await;
    assert_eq!(player.unread().await, "");
    pass(202).await;
    assert!(player.unread().await.starts_with("Wins"));
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_dropped_after_ten_seconds() {
    let hall = Hall::start(|config| (config.rate_limit, config.max_connections) = (0, 1));
    let mut deaf = hall.player().await;
    deaf.send("help\n".repeat(4000)).await;
    assert!(pass_until_logged("disconnected", 1).await >= 10);
    assert_eq!(logged("disconnected", "/fields/reason"), ["write_timeout"]);
    hall.player().await;
}

#[tokio::test(start_paused = true)]
async fn an_endless_subnegotiation_is_cut_off() {
    let hall = Hall::start(|_| {});
    let mut player = hall.player().await;
    player.send([&b"\xff\xfa\x18"[..], &[b'x'; 5000]].concat()).await;
    assert!(player.rest().await.contains("negotiation that is too long"));
    assert_eq!(logged("disconnected", "/fields/reason"), ["protocol"]);
}

#[tokio::test(start_paused = true)]
async fn a_client_looping_on_best_does_not_starve_another() {
    let hall = Hall::start(|config| config.rate_limit = 0);
    let (mut looping, mut other) = (hall.player().await, hall.player().await);
    let openings: String = ('b'..='z').map(|letter| format!("best 5 not {letter}\n")).collect();
    looping.send(openings).await;
    settle().await;
    assert!(other.say("best _app_").await.contains("Best letter: "));
    assert!(looping.unread().await.matches("Best letter: ").count() < 25);
}
