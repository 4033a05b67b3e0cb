//! What is measured, and how. `docs/performance.md` has the results.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::load::{Crowd, after, connect, exchange};
use crate::process::{NO_LIMITS, Process, pin_self};

const SERVER_CORE: &str = "0";
const CLIENT_CORE: &str = "1";
pub const BOTH_CORES: &str = "0,1";
const ROUNDS: usize = 41;
const ROUND_TIME: Duration = Duration::from_millis(400);

pub fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}

fn micros(times: &[Duration]) -> Vec<f64> {
    times.iter().map(|time| time.as_secs_f64() * 1e6).collect()
}

pub fn turn_cost() {
    pin_self(CLIENT_CORE);
    let wordhall = Process::wordhall(SERVER_CORE, &NO_LIMITS);
    let mut players = Crowd::connect(wordhall.address, 100);
    let warm_up = players.play(ROUND_TIME);
    let reply_bytes = warm_up.bytes / warm_up.times.len();
    let floor = Process::floor(SERVER_CORE, reply_bytes);
    let mut floor_players = Crowd::connect(floor.address, 100);

    let round = |server: &Process, crowd: &mut Crowd| {
        let before = server.cpu_time();
        let times = crowd.play(ROUND_TIME).times;
        let cpu = (server.cpu_time() - before).as_secs_f64() * 1e6 / times.len() as f64;
        [cpu, percentile(micros(&times), 99)]
    };
    let rounds: Vec<[[f64; 2]; 2]> =
        (0..ROUNDS).map(|_| [round(&wordhall, &mut players), round(&floor, &mut floor_players)]).collect();
    println!("100 players, replies of {reply_bytes} bytes, medians of {ROUNDS} alternating rounds");
    for (measure, name) in ["CPU a turn", "p99 of a turn"].into_iter().enumerate() {
        let median = |of: fn(f64, f64) -> f64| {
            percentile(rounds.iter().map(|[own, floor]| of(own[measure], floor[measure])).collect(), 50)
        };
        let (own, floor, ratio) =
            (median(|own, _| own), median(|_, floor| floor), median(|own, floor| own / floor));
        println!("  {name}: {own:.1} us, floor {floor:.1} us, ratio {ratio:.2}");
    }
}

pub fn memory() {
    let open_files = rlimit::increase_nofile_limit(u64::MAX).unwrap();
    for players in [1000, 10_000, 19_000] {
        if players as u64 + 100 <= open_files {
            memory_at(players);
        } else {
            println!("memory at {players} players: skipped, since only {open_files} files may be open");
        }
    }
}

fn memory_at(players: usize) {
    let server = Process::wordhall(BOTH_CORES, &NO_LIMITS);
    let mid_game = |_| {
        let mut stream = connect(server.address);
        // A long reply comes first, to show that its buffer is given back.
        for line in ["help\n", "1\n", "e\n", "a\n", "t\n", "s\n"] {
            exchange(&mut stream, line);
        }
        stream
    };
    // The first players also page in the code and start the allocator's arenas.
    let _first: Vec<TcpStream> = (0..50).map(mid_game).collect();
    let before = server.resident_bytes();
    let _rest: Vec<TcpStream> = (0..players).map(mid_game).collect();
    let each = (server.resident_bytes() - before) / players as u64;
    println!("memory at {players} players: {each} bytes each, over {:.1} MB at rest", before as f64 / 1e6);
}

/// In microseconds, over three seconds of play that is slower than the rate limit.
pub fn median_turn(player: &mut Crowd) -> f64 {
    let turn = |_| {
        std::thread::sleep(Duration::from_millis(3));
        player.play(Duration::ZERO).times[0]
    };
    percentile(micros(&(0..1000).map(turn).collect::<Vec<Duration>>()), 50)
}

/// Counts instructions with callgrind, which unlike a time does not depend on what else the machine is doing.
pub fn instructions() {
    const PLAYERS: u64 = 100;
    let count_for = |turns_each: u64| {
        let counts = tempfile::NamedTempFile::new().unwrap();
        let server = Process::under_callgrind(SERVER_CORE, counts.path());
        let mut players = Crowd::connect(server.address, PLAYERS as usize);
        for _ in 0..turns_each {
            players.play(Duration::ZERO);
        }
        server.shut_down();
        after("summary: ", &std::fs::read_to_string(counts.path()).unwrap()).parse::<u64>().unwrap()
    };
    // The two runs differ only in their turns, so start-up, connecting and shutdown cancel out.
    println!("user-space instructions a turn: {}", (count_for(250) - count_for(50)) / (200 * PLAYERS));
}

pub fn start_up() {
    let first_greeting = |_| {
        let start = Instant::now();
        let server = Process::wordhall(BOTH_CORES, &[]);
        connect(server.address);
        start.elapsed().as_secs_f64() * 1e3
    };
    println!("start to first greeting: {:.0} ms", percentile((0..ROUNDS).map(first_greeting).collect(), 50));
}
