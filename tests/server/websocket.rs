//! The WebSocket link, under the same visit as telnet.

use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::Message;

use crate::browser::{Socket, block};
use crate::harness::{Hall, after, logged, pass, settle};

#[tokio::test(start_paused = true)]
async fn a_browser_races_netcat() {
    let hall = Hall::start(|_| {});
    let (mut netcat, mut browser) = (hall.player().await, Socket::player(hall.page).await);
    let code = after("Room code: ", &netcat.say("host Ann").await).to_owned();
    assert_eq!(browser.say(&format!("join {code} Bob")).await["prompt"], "room");
    netcat.reply().await;
    netcat.say("start").await;
    netcat.say("z").await;
    let push = browser.next().await;
    assert_eq!((&push["push"], &block(&push, "board")["word"]), (&true.into(), &"_____".into()));
    browser.say("style color").await;
    assert_eq!(block(&browser.say("otter").await, "outcome")["result"], "won");
    assert!(netcat.say("otter").await.contains("Bob"));
    assert_eq!(block(&browser.next().await, "standings")["rows"][0]["player"], "Bob");
    assert_eq!(block(&browser.say("quit").await, "goodbye")["reason"], "quit");
    assert!(browser.next().await.is_null());
    assert_eq!(logged("connected", "/fields/link"), ["telnet", "websocket"]);
}

#[tokio::test(start_paused = true)]
async fn only_the_pages_own_origin_or_none_is_let_in() {
    let hall = Hall::start(|config| config.public_url = "https://words.example/hall".parse().ok());
    let own = format!("http://{}", hall.page);
    for (origin, status) in [
        (own.as_str(), None),
        ("https://words.example", None),
        ("http://evil.example", Some(403)),
        ("http://127.0.0.1:1", Some(403)),
        ("null", Some(403)),
    ] {
        assert_eq!(Socket::open(hall.page, "/ws", "", &[("origin", origin)]).await.err(), status, "{origin}");
    }
}

#[tokio::test(start_paused = true)]
async fn browsers_share_the_players_limits_and_are_told_of_shutdown() {
    let mut hall = Hall::start(|config| config.max_per_address = 2);
    let (_netcat, mut browser) = (hall.player().await, Socket::player(hall.page).await);
    let refusal = Socket::open(hall.page, "/ws", "", &[]).await.unwrap().next().await;
    assert_eq!(block(&refusal, "goodbye")["reason"], "address_full");
    browser.say("1").await;
    hall.shut_down();
    let goodbye = browser.next().await;
    assert_eq!(
        (&block(&goodbye, "outcome")["word"], &block(&goodbye, "goodbye")["reason"]),
        (&"OTTER".into(), &"shutdown".into())
    );
}

#[tokio::test(start_paused = true)]
async fn bad_messages_are_refused_and_endless_ones_end_the_connection() {
    let hall = Hall::start(|_| {});
    let mut browser = Socket::player(hall.page).await;
    block(&browser.say(&"x".repeat(513)).await, "too_long");
    browser.0.send(Message::binary(&b"1"[..])).await.unwrap();
    block(&browser.next().await, "bad_encoding");
    assert_eq!(browser.say("hangman\r\neasy").await["prompt"], "hangman");

    let mut endless = Socket::player(hall.page).await;
    let empty_fragments = [&b"\x01\x80mask"[..], &b"\x00\x80mask".repeat(4000)].concat();
    endless.0.get_mut().write_all(&empty_fragments).await.unwrap();
    assert!(endless.next().await.is_null());
}

#[tokio::test(start_paused = true)]
async fn the_close_code_tells_why_the_connection_ends() {
    let hall = Hall::start(|_| {});
    // These are raw frames, with a mask of zeros.
    let huge = [&b"\x81\xff"[..], &1_000_000_u64.to_be_bytes(), &[0; 4], &vec![b'x'; 1_000_000]].concat();
    for (what, frames, goodbye, code) in [
        ("quit", &b"\x81\x84\0\0\0\0quit"[..], Some("quit"), 1000),
        ("no mask", b"\x81\x011", None, 1002),
        ("bad UTF-8", b"\x81\x82\0\0\0\0\xc3\x28", None, 1007),
        ("a huge message", &huge, Some("protocol"), 1009),
    ] {
        let mut browser = Socket::player(hall.page).await;
        browser.0.get_mut().write_all(frames).await.unwrap();
        if let Some(reason) = goodbye {
            assert_eq!(block(&browser.next().await, "goodbye")["reason"], reason, "{what}");
        }
        let Some(Ok(Message::Close(Some(close)))) = browser.0.next().await else { panic!("{what}") };
        assert_eq!(u16::from(close.code), code, "{what}");
    }
}

#[tokio::test(start_paused = true)]
async fn pings_find_a_dead_peer_and_do_not_keep_a_live_one_from_idling() {
    let hall = Hall::start(|config| config.idle_timeout = Duration::from_secs(120));
    let (_dead, mut live) = (Socket::player(hall.page).await, Socket::player(hall.page).await);
    for _ in 0..4 {
        pass(25_002).await;
        assert!(matches!(live.0.next().await, Some(Ok(Message::Ping(_)))));
        // Reading on is what sends the pong.
        assert!(live.0.next().now_or_never().is_none());
        settle().await;
    }
    assert_eq!(logged("disconnected", "/fields/duration_ms"), [50_004]);
    pass(20_000).await;
    assert_eq!(block(&live.next().await, "goodbye")["reason"], "idle");
}

#[tokio::test(start_paused = true)]
async fn a_long_reply_arrives_as_one_message() {
    let hall = Hall::start(|config| config.rate_limit = 0);
    let mut host = Socket::player(hall.page).await;
    host.say(&format!("host {}", "é".repeat(16))).await;
    for _ in 0..100 {
        host.say("start").await;
        host.say("/stop").await;
    }
    let results = host.say("results").await;
    assert!(results.to_string().len() > 16 * 1024 && block(&results, "results")["rows"][99]["round"] == 100);
}

#[tokio::test(start_paused = true)]
async fn only_a_trusted_proxy_can_name_the_player() {
    const HEADER: &str = "PROXY TCP4 192.0.2.1 192.0.2.9 555 80\r\n";
    let forged = [("x-forwarded-for", "198.51.100.1, 198.51.100.2")];
    let hall = Hall::start(|config| config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()]);
    for preface in [HEADER, ""] {
        Socket::open(hall.page, "/ws", preface, &forged).await.unwrap().next().await;
    }
    assert_eq!(logged("connected", "/span/peer"), ["192.0.2.1:555", "198.51.100.2:0"]);

    let hall = Hall::start(|_| {});
    assert!(Socket::open(hall.page, "/ws", HEADER, &[]).await.is_err());
    Socket::open(hall.page, "/ws", "", &forged).await.unwrap().next().await;
    assert!(logged("connected", "/span/peer")[0].as_str().unwrap().starts_with("127.0.0.1:"));
}

#[tokio::test(start_paused = true)]
async fn a_join_link_and_its_qr_code_are_given_only_if_others_could_use_them() {
    let hall = Hall::start(|_| {});
    let mut host = Socket::player(hall.page).await;
    host.say("host").await;
    let none = host.say("link").await;
    assert!(block(&none, "join_link")["qr"].is_null() && none.to_string().contains("--web 0.0.0.0:4080"));

    let hall = Hall::start(|config| config.public_url = "https://words.example/".parse().ok());
    let mut host = Socket::player(hall.page).await;
    let opened = host.say("host").await;
    let expected =
        format!("https://words.example/j/{}", block(&opened, "room_opened")["room"].as_str().unwrap());
    let link = block(&host.say("link").await, "join_link").clone();
    assert!(link["link"] == expected && block(&opened, "join_link")["link"] == expected);
    let rows = link["qr"].as_array().unwrap();
    assert!(
        rows.iter().all(|row| row.as_str().unwrap().len() == rows.len())
            && rows[0].as_str().unwrap().starts_with("11111110")
    );
}

#[tokio::test(start_paused = true)]
async fn only_a_watcher_is_pushed_progress_and_only_the_projector_the_hint() {
    let hall = Hall::start(|_| {});
    let (mut host, mut player, mut quiet) =
        (Socket::player(hall.page).await, Socket::player(hall.page).await, hall.player().await);
    let join = format!("join {}", block(&host.say("host").await, "room_opened")["room"].as_str().unwrap());
    player.say(&join).await;
    quiet.say(&join).await;
    host.say("deal").await;
    quiet.reply().await;
    assert_eq!(block(&host.say("watch").await, "room_state")["round"]["hint"], "Floats on its back");
    assert!(block(&player.say("/watch").await, "room_state")["round"]["hint"].is_null());
    player.say("/watch off").await;
    player.say("o").await;
    host.next().await;
    for letter in ["t", "e"] {
        player.say(letter).await;
    }
    pass(1001).await;
    let push = host.next().await;
    assert_eq!(
        (&block(&push, "who")["rows"][1]["found"], &block(&push, "room_state")["round"]["seconds_left"]),
        (&4.into(), &179.into())
    );
    assert!(!push.to_string().to_lowercase().contains("otter") && quiet.pushes().await.is_empty());
}
