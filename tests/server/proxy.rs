//! The PROXY protocol.

use crate::harness::{Client, Hall, logged, pass, settle};

const V2: &[u8] = b"\r\n\r\n\0\r\nQUIT\n";

fn behind_proxy(max_connections: usize) -> Hall {
    Hall::start(|config| {
        config.trusted_proxies = vec!["127.0.0.0/8".parse().unwrap()];
        (config.max_connections, config.max_per_address) = (max_connections, 1);
    })
}

async fn arrive(hall: &Hall, source: &str) -> Client {
    let mut client = hall.connect().await;
    client.send(format!("PROXY TCP4 {source} 192.0.2.100 5000 4000\r\n")).await;
    client
}

#[tokio::test(start_paused = true)]
async fn either_header_in_any_pieces_gives_the_players_address_and_keeps_what_follows() {
    let hall = behind_proxy(0);
    let v1 = b"PROXY TCP6 2001:db8::7 2001:db8::1 5000 4000\r\n".to_vec();
    let v2 =
        [V2, b"\x21\x11\x00\x10\xc0\x00\x02\x07\xc0\x00\x02\x01\x13\x88\x0f\xa0\x04\x00\x01\x00"].concat();
    for (header, size) in [(&v1, 1), (&v1, 100), (&v2, 1), (&v2, 100)] {
        let mut client = hall.connect().await;
        for piece in [header, &b"score\nquit\n"[..]].concat().chunks(size) {
            client.send(piece).await;
            settle().await;
        }
        assert!(client.rest().await.contains("menu> Wins: 0"));
    }
    let [ipv6, ipv4] = ["[2001:db8::7]:5000", "192.0.2.7:5000"];
    assert_eq!(logged("connected", "/span/peer"), [ipv6, ipv6, ipv4, ipv4]);
}

#[tokio::test(start_paused = true)]
async fn the_address_limit_counts_players_and_not_the_proxy() {
    let hall = behind_proxy(0);
    let mut clients = Vec::new();
    for (source, expected) in [("192.0.2.1", "Welcome"), ("192.0.2.2", "Welcome"), ("192.0.2.1", "full")] {
        let mut client = arrive(&hall, source).await;
        assert!(client.reply().await.contains(expected));
        clients.push(client);
    }
}

#[tokio::test(start_paused = true)]
async fn nobody_else_can_forge_an_address() {
    let hall = Hall::start(|config| config.trusted_proxies = vec!["192.0.2.0/24".parse().unwrap()]);
    let mut forger = arrive(&hall, "192.0.2.7").await;
    assert!(forger.unread().await.contains("Unknown command"));
    assert_eq!(logged("connected", "/span/peer"), [forger.0.local_addr().unwrap().to_string()]);
}

#[tokio::test(start_paused = true)]
async fn a_missing_header_holds_a_place_but_only_until_its_deadline() {
    let hall = behind_proxy(1);
    let mut silent = hall.connect().await;
    assert!(arrive(&hall, "192.0.2.1").await.rest().await.contains("full"));
    pass(5001).await;
    assert!(silent.rest().await.contains("PROXY header"));
    assert!(arrive(&hall, "192.0.2.1").await.reply().await.contains("Welcome"));
    assert_eq!(logged("refused", "/fields/reason"), ["full", "proxy_header"]);
}

#[tokio::test(start_paused = true)]
async fn a_wrong_or_oversized_header_is_refused() {
    let hall = behind_proxy(0);
    for header in [b"hangman\n".to_vec(), [V2, b"\x21\x11\xff\xff", &[0; 5000]].concat()] {
        let mut client = hall.connect().await;
        client.send(header).await;
        assert!(client.rest().await.contains("PROXY header"));
    }
}

#[tokio::test(start_paused = true)]
async fn health_checks_are_greeted_and_not_logged() {
    let hall = behind_proxy(0);
    drop(hall.connect().await);
    for header in [[V2, b"\x20\x00\x00\x00"].concat(), b"PROXY UNKNOWN\r\n".to_vec(), Vec::new()] {
        let mut check = hall.connect().await;
        let own = format!("PROXY TCP4 127.0.0.1 127.0.0.1 {} 4000\r\n", check.0.local_addr().unwrap().port());
        check.send(if header.is_empty() { own.into_bytes() } else { header }).await;
        assert!(check.reply().await.ends_with("menu> "));
        drop(check);
        settle().await;
    }
    assert!(["connected", "disconnected", "refused"].iter().all(|message| logged(message, "").is_empty()));
}
