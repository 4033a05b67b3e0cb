//! What one address can make a room cost the server.

use crate::harness::{Client, Hall, after, pass, settle};

/// The host, the key, and 99 members who read only when asked to.
async fn full_room(hall: &Hall) -> (Client, String, Vec<Client>) {
    let mut host = hall.player().await;
    let opened = host.say("host Boss").await;
    let mut members = Vec::new();
    for _ in 0..99 {
        let mut member = hall.player().await;
        member.say(&format!("join {}", after("Room code: ", &opened))).await;
        members.push(member);
    }
    host.unread().await;
    (host, after("Host key: ", &opened).to_owned(), members)
}

#[tokio::test(start_paused = true)]
async fn a_host_who_floods_a_room_with_rounds_is_slowed_even_on_a_new_connection() {
    let hall = Hall::start(|_| {});
    let (mut host, key, mut members) = full_room(&hall).await;
    pass(2000).await;
    let mut bystander = hall.player().await;
    let (mut rounds, mut hosts) = (0, Vec::new());
    host.send("start\n/stop\n".repeat(50)).await;
    for _ in 0..4 {
        for _ in 0..20 {
            rounds += members[0].unread().await.matches("is on: ").count();
        }
        assert!(bystander.say("score").await.starts_with("Wins"));
        let mut again = hall.player().await;
        again.send(format!("join {key}\n/stop\n{}", "start\n/stop\n".repeat(50))).await;
        hosts.push(again);
        pass(500).await;
    }
    assert!((4..=10).contains(&rounds), "{rounds}");
}

#[tokio::test(start_paused = true)]
async fn an_address_has_only_so_many_long_tables_on_their_way() {
    let hall = Hall::start(|config| config.rate_limit = 0);
    let (mut host, key, mut members) = full_room(&hall).await;
    for _ in 0..100 {
        host.say("deal").await;
        host.say("stop").await;
        for member in &mut members {
            while member.0.try_read(&mut [0; 16_384]).is_ok() {}
        }
    }
    let mut askers = Vec::new();
    for _ in 0..12 {
        let mut asker = hall.player().await;
        asker.say("style json").await;
        asker.send(format!("join {key}\nresults\n")).await;
        asker.0.readable().await.unwrap();
        settle().await;
        askers.push(asker);
    }
    // Two have theirs, and do not read it. Every ten seconds those are dropped, and two more have a turn.
    for asker in &mut askers[..2] {
        asker.read_until(|bytes| bytes.len() > 2000).await;
    }
    for asker in &mut askers[2..] {
        assert!(!asker.unread().await.contains("csv"));
    }
    pass(30_001).await;
    let refusal = askers[11].read_until(|bytes| bytes.windows(6).any(|six| six == b"\"busy\"")).await;
    assert!(refusal.contains("\"busy\"") && !refusal.contains("csv"));
}
