//! What one player feels while others send the costliest lines that are known, with the default limits.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::load::{Crowd, after, connect, exchange};
use crate::measures::{BOTH_CORES, median_turn};
use crate::process::Process;

struct Flood {
    name: &'static str,
    connect: fn(&Process) -> Vec<TcpStream>,
    /// The line that a client sends, by the client's number and its turn.
    line: fn(usize, usize) -> String,
}

const FLOODS: [Flood; 3] = [
    Flood {
        name: "4 clients send broad searches and openings",
        connect: |server| (0..4).map(|_| connect(server.address)).collect(),
        line: search_or_opening,
    },
    Flood {
        name: "200 clients send queries of eight racks",
        connect: |server| (0..200).map(|_| connect(server.address)).collect(),
        line: |_, _| format!("find{}", " from abcdefghijklmnopqrstuvwxyz????".repeat(8)),
    },
    Flood {
        name: "90 pupils redraw the hint that is costliest to blank",
        connect: pupils_with_a_costly_word,
        line: |_, turn| if turn == 0 { "practice" } else { "/board" }.to_owned(),
    },
];

pub fn in_floods() {
    for flood in FLOODS {
        let server = Process::wordhall(BOTH_CORES, &["--web=127.0.0.1:0"]);
        let mut player = Crowd::connect(server.address, 1);
        let quiet = median_turn(&mut player);
        let is_over = &AtomicBool::new(false);
        let flooded = std::thread::scope(|scope| {
            for (client, mut stream) in (flood.connect)(&server).into_iter().enumerate() {
                scope.spawn(move || {
                    for turn in (0..100_000).take_while(|_| !is_over.load(Relaxed)) {
                        exchange(&mut stream, &format!("{}\n", (flood.line)(client, turn)));
                    }
                });
            }
            let flooded = median_turn(&mut player);
            is_over.store(true, Relaxed);
            flooded
        });
        let (name, ratio) = (flood.name, flooded / quiet);
        println!(
            "a bystander's median turn: {quiet:.0} us, and {flooded:.0} us while {name}: ratio {ratio:.2}"
        );
    }
}

/// Two clients ask for broad searches, and two for openings that no cache has seen.
fn search_or_opening(client: usize, turn: usize) -> String {
    let absent = |number: usize| char::from(b"bfgjkqvwxyz"[number % 11]);
    let command = if client < 2 { "find".to_owned() } else { format!("best {}", client + 3) };
    format!("{command} not {}{}{}", absent(turn), absent(turn / 11), absent(turn / 121))
}

/// Each form of the class's one word nearly matches at every place in its hint. This work stays on the I/O threads.
fn pupils_with_a_costly_word(server: &Process) -> Vec<TcpStream> {
    let mut teacher = connect(server.address);
    let opened = exchange(&mut teacher, "class\n");
    exchange(&mut teacher, "game spell\n");

    let list = format!("word,hint\n(一)(一)(一){}二,{}\n", "一".repeat(30), "一".repeat(200));
    let headers =
        format!("Authorization: Bearer {}\r\nContent-Length: {}", after("key: ", &opened), list.len());
    let (mut upload, mut response) =
        (TcpStream::connect(server.logged_address("url=http://")).unwrap(), String::new());
    write!(upload, "PUT /class/words HTTP/1.0\r\n{headers}\r\n\r\n{list}").unwrap();
    upload.read_to_string(&mut response).unwrap();
    assert!(response.contains(" 200 "), "{response}");

    let join = |number| {
        let mut pupil = connect(server.address);
        let joined = exchange(&mut pupil, &format!("join {} Pupil{number}\n", after("code: ", &opened)));
        assert!(joined.ends_with("room> "), "{joined}");
        pupil
    };
    (0..90).map(join).collect()
}
