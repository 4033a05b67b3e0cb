//! The store, as players feel it: an SQLite file in the system's temporary folder.

use std::io::Write;
use std::net::TcpStream;
use std::time::Instant;

use tempfile::TempDir;

use crate::load::{Crowd, after, connect, exchange};
use crate::measures::{BOTH_CORES, median_turn, percentile};
use crate::process::{NO_LIMITS, Process};

const RUNS: usize = 9;

fn server(folder: &TempDir) -> Process {
    let database = format!("--database={}", folder.path().join("bench.db").display());
    Process::wordhall(BOTH_CORES, &[&NO_LIMITS[..], &[&database]].concat())
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn finishing_at_once() {
    let folder = TempDir::new().unwrap();
    let server = server(&folder);
    let mut players: Vec<TcpStream> = (0..1000).map(|_| connect(server.address)).collect();
    let mut all_say = |line: &str| {
        for player in &mut players {
            player.write_all(line.as_bytes()).unwrap();
        }
        assert!(players.iter_mut().all(|player| !exchange(player, "").contains("Sorry")));
    };
    all_say("save\n");
    let run = |_| {
        all_say("hangman\n");
        milliseconds(|| all_say("/giveup\n"))
    };
    let times: Vec<f64> = (0..RUNS).map(run).collect();
    let (median, slowest) = (percentile(times.clone(), 50), percentile(times, 99));
    println!(
        "1,000 saved players finishing at once: all answered in {median:.0} ms, at worst {slowest:.0} ms"
    );
}

pub fn report() {
    let folder = TempDir::new().unwrap();
    let server = server(&folder);
    let mut teacher = connect(server.address);
    let opened = exchange(&mut teacher, "class\n");
    exchange(&mut teacher, "game spell\n");
    exchange(&mut teacher, "leave\n");
    std::thread::scope(|scope| {
        for number in 0..100 {
            let join = format!("join {} P{number}\n", after("Room code: ", &opened));
            scope.spawn(|| practise(connect(server.address), join));
        }
    });
    exchange(&mut teacher, &format!("join {}\n", after("Host key: ", &opened)));
    let mut bystander = Crowd::connect(server.address, 1);
    let quiet = median_turn(&mut bystander);
    let (times, meanwhile) = std::thread::scope(|scope| {
        let bystander = scope.spawn(|| median_turn(&mut bystander));
        let mut times = Vec::new();
        while !bystander.is_finished() {
            times.push(milliseconds(|| assert!(exchange(&mut teacher, "report\n").contains(" 1000 "))));
        }
        (times, bystander.join().unwrap())
    });
    let median = percentile(times, 50);
    println!(
        "report on 100 pupils and 100,000 results: {median:.0} ms; \
         a bystander's turn {quiet:.0} us, then {meanwhile:.0} us"
    );
}

/// A thousand words, each with a wrong answer.
fn practise(mut pupil: TcpStream, join: String) {
    let mut reply = exchange(&mut pupil, &join);
    for number in 0..1000 {
        if reply.ends_with("room> ") {
            exchange(&mut pupil, "practice\n");
        }
        exchange(&mut pupil, ["qqa\n", "qqb\n", "qqc\n"][number % 3]);
        reply = exchange(&mut pupil, "/giveup\n");
    }
}
