//! Ways to hurt a server, each with a game in progress beside it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use crate::running::{Running, WORDHALL, say};

const NO_LIMITS: [&str; 2] = ["--max-per-address=0", "--rate-limit=0"];

fn resident_kib(server: &Running) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.0.id())).unwrap();
    status.split_once("RssAnon:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

fn assert_playable(player: &mut TcpStream) {
    assert!(say(player, "otter\n").contains("You won"));
    assert!(say(player, "yes\n").ends_with("hangman> "));
}

#[test]
fn floods_leave_a_game_playable_and_memory_flat() {
    let server = Running::start(&NO_LIMITS);
    let mut bystander = server.player();
    let before = resident_kib(&server);
    let floods: [(&[u8], &[u8], usize, bool); 4] = [
        (b"", b"x", 64 << 20, true),
        (b"\xff\xfa", b"x", 8 << 20, true),
        (b"", b"/score\n", 50_000, true),
        (b"", b"/help\n", 1 << 20, false),
    ];
    for (opening, unit, count, reads) in floods {
        let flooder = server.player();
        flooder.set_write_timeout(Some(Duration::from_millis(500))).unwrap();
        let mut reader = flooder.try_clone().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || reads.then(|| std::io::copy(&mut reader, &mut std::io::sink())));
            let writer = scope.spawn(|| (&flooder).write_all(&[opening, &unit.repeat(count)].concat()));
            assert_playable(&mut bystander);
            let _ = writer.join().unwrap();
            assert_playable(&mut bystander);
            assert!(resident_kib(&server) < before + 2048);
            let _ = flooder.shutdown(std::net::Shutdown::Write);
        });
    }
}

#[test]
fn running_out_of_descriptors_neither_spins_nor_stops_the_server() {
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -n 40 && exec \"$0\" \"$@\"", WORDHALL]).env_remove("RUST_LOG");
    let mut server = Running::through(&mut command, &[]);
    let mut bystander = server.player();
    let mut crowd: Vec<_> = (0..60).map(|_| server.connect()).collect();
    server.log_line_with("accept_failed");
    assert_playable(&mut bystander);

    let mut last = crowd.pop().unwrap();
    drop(crowd);
    assert!(say(&mut last, "").contains("Welcome"));
    drop((last, bystander));
    server.signal(&["TERM"]);
    let mut log = String::new();
    server.log.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(log.matches("accept_failed").count() < 20, "{log}");
}

#[test]
fn a_full_or_closed_log_pipe_stops_neither_games_nor_shutdown() {
    for is_closed in [false, true] {
        let mut server = Running::start(&NO_LIMITS);
        server.log.take_if(|_| is_closed);
        let (mut bystander, mut busy) = (server.player(), server.player());
        // Each line logs two events.
        let mut log_much = || (0..15_000).for_each(|_| drop(say(&mut busy, "/hangman\n")));
        log_much();
        let before = resident_kib(&server);
        log_much();
        assert!(resident_kib(&server) < before + 2048);
        assert_playable(&mut bystander);
        assert_playable(&mut server.player());
        drop((bystander, busy));
        server.signal(&["TERM"]);
        assert_eq!(server.exit_code(), Some(0));
    }
}

#[test]
#[ignore = "needs 10,000 open files"]
fn a_burst_of_5000_connections_is_all_greeted() {
    let limit = rlimit::increase_nofile_limit(u64::MAX).unwrap();
    assert!(limit >= 10_000, "only {limit} files may be open");
    let server = Running::start(&NO_LIMITS);
    let mut crowd: Vec<_> = (0..5000).map(|_| server.connect()).collect();
    assert!(crowd.iter_mut().all(|stream| say(stream, "").ends_with("menu> ")));
}
