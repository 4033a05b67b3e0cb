//! What a player on the page costs.

use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use socket2::SockRef;
use tokio_tungstenite::tungstenite::{Message, WebSocket, client};

use crate::measures::BOTH_CORES;
use crate::process::{NO_LIMITS, Process};

const PLAYERS: u64 = 5000;

/// Says what the page does on its way into a game, and guesses four times.
fn mid_game(address: SocketAddr) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    SockRef::from(&stream).set_linger(Some(Duration::ZERO)).unwrap();
    let (mut socket, _) = client(format!("ws://{address}/ws"), stream).unwrap();
    socket.read().unwrap();
    for line in ["/hold", "/topics", "/stats", "/hangman", "e", "a", "t", "s"] {
        socket.send(Message::text(line)).unwrap();
        assert!(socket.read().unwrap().is_text());
    }
    socket
}

pub fn memory() {
    let server = Process::wordhall(BOTH_CORES, &[&NO_LIMITS[..], &["--web=127.0.0.1:0"]].concat());
    let page = server.logged_address("url=http://");
    let _first: Vec<_> = (0..50).map(|_| mid_game(page)).collect();
    let before = server.resident_bytes();
    let _rest: Vec<_> = (0..PLAYERS).map(|_| mid_game(page)).collect();
    println!(
        "memory at {PLAYERS} browser players: {} bytes each",
        (server.resident_bytes() - before) / PLAYERS
    );
}
