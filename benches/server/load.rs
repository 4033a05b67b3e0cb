//! Hangman players on one thread. Each sends its next line when the last reply has come.

use std::io::{ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Token};
use socket2::SockRef;

const LETTERS: &[u8] = b"eaoirtnslcudphmgbykfwvxzjq";

pub struct Player {
    stream: mio::net::TcpStream,
    guesses: usize,
    wants_game: bool,
    sent: Instant,
}

pub struct Crowd {
    poll: Poll,
    players: Vec<Player>,
}

/// One line and its reply, on a blocking socket.
pub fn exchange(stream: &mut std::net::TcpStream, line: &str) -> String {
    stream.write_all(line.as_bytes()).unwrap();
    let (mut reply, mut buffer) = (Vec::new(), [0; 4096]);
    while !reply.ends_with(b"> ") {
        let count = stream.read(&mut buffer).unwrap();
        assert!(count > 0, "the server hung up");
        reply.extend_from_slice(&buffer[..count]);
    }
    String::from_utf8(reply).unwrap()
}

/// The rest of the line that has `label`.
pub fn after(label: &str, reply: &str) -> String {
    reply.split_once(label).unwrap().1.lines().next().unwrap().to_owned()
}

/// Returns once greeted.
pub fn connect(address: SocketAddr) -> std::net::TcpStream {
    let mut stream = std::net::TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    // Ending with a reset leaves no port in TIME_WAIT.
    SockRef::from(&stream).set_linger(Some(Duration::ZERO)).unwrap();
    exchange(&mut stream, "");
    stream
}

#[derive(Default)]
pub struct Turns {
    pub times: Vec<Duration>,
    pub bytes: usize,
}

impl Crowd {
    pub fn connect(address: SocketAddr, count: usize) -> Self {
        let poll = Poll::new().unwrap();
        let player = |number| {
            let stream = connect(address);
            stream.set_nonblocking(true).unwrap();
            let mut stream = mio::net::TcpStream::from_std(stream);
            poll.registry().register(&mut stream, Token(number), Interest::READABLE).unwrap();
            Player { stream, guesses: 0, wants_game: true, sent: Instant::now() }
        };
        Self { players: (0..count).map(player).collect(), poll }
    }

    pub fn play(&mut self, duration: Duration) -> Turns {
        let (mut events, mut buffer, mut turns) = (Events::with_capacity(1024), [0; 4096], Turns::default());
        self.players.iter_mut().for_each(Player::send);
        let (end, mut playing) = (Instant::now() + duration, self.players.len());
        while playing > 0 {
            self.poll.poll(&mut events, Some(Duration::from_secs(30))).unwrap();
            assert!(!events.is_empty(), "the server stopped answering");
            for event in &events {
                let player = &mut self.players[event.token().0];
                let reply = match player.stream.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => continue,
                    count => &buffer[..count.unwrap()],
                };
                assert!(reply.ends_with(b"> "), "a reply came in pieces, or not at all");
                let now = Instant::now();
                turns.times.push(now - player.sent);
                turns.bytes += reply.len();
                player.wants_game = reply.ends_with(b"again> ");
                if now < end { player.send() } else { playing -= 1 }
            }
        }
        turns
    }
}

impl Player {
    fn send(&mut self) {
        let letter = [LETTERS[self.guesses % LETTERS.len()], b'\n'];
        let (line, guesses): (&[u8], usize) =
            if self.wants_game { (b"1\n", 0) } else { (&letter, self.guesses + 1) };
        (self.guesses, self.sent) = (guesses, Instant::now());
        self.stream.write_all(line).unwrap();
    }
}
