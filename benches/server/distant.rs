//! A class on a PostgreSQL that is 30 ms away, and that goes away for a while.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use crate::load::{after, connect, exchange};
use crate::measures::{BOTH_CORES, percentile};
use crate::process::{NO_LIMITS, Process};

const DELAY: Duration = Duration::from_millis(30);
const PUPILS: usize = 30;
const OUTAGE_ROUNDS: usize = 15;

pub fn class_finishing() {
    let Ok(url) = std::env::var("TEST_POSTGRES_URL") else {
        return println!("distant: skipped, since it needs .ci/with-postgres before the command");
    };
    let is_up = Arc::new(AtomicBool::new(true));
    let database = format!("--database={}?sslmode=disable", relay(&url, Arc::clone(&is_up)));
    let server = Process::wordhall(BOTH_CORES, &[&NO_LIMITS[..], &[&database]].concat());
    let mut teacher = connect(server.address);
    let opened = exchange(&mut teacher, "class\n");
    exchange(&mut teacher, "leave\n");
    let mut pupils: Vec<TcpStream> = (0..PUPILS).map(|_| connect(server.address)).collect();
    for (number, pupil) in pupils.iter_mut().enumerate() {
        exchange(pupil, &format!("join {} P{number}\n", after("Room code: ", &opened)));
        exchange(pupil, "practice\n");
    }
    let mut all_say = |line: &str| {
        let started = Instant::now();
        for pupil in &mut pupils {
            pupil.write_all(line.as_bytes()).unwrap();
        }
        let not_kept = pupils
            .iter_mut()
            .map(|pupil| exchange(pupil, ""))
            .filter(|reply| reply.contains("Sorry"))
            .count();
        (started.elapsed().as_secs_f64() * 1e3, not_kept)
    };
    assert_eq!(all_say("/save\n").1, 0);
    let (times, not_kept): (Vec<f64>, Vec<usize>) = (0..5).map(|_| all_say("/giveup\n")).unzip();
    println!(
        "{PUPILS} saved pupils finishing at once, 30 ms from PostgreSQL: all answered in {:.0} ms; {} not kept",
        percentile(times, 50),
        not_kept.iter().sum::<usize>()
    );

    // Each of these waits two seconds for the database.
    is_up.store(false, Relaxed);
    for _ in 0..OUTAGE_ROUNDS {
        all_say("/giveup\n");
    }
    is_up.store(true, Relaxed);
    let returned = Instant::now();
    while exchange(&mut teacher, "save\n").contains("cannot reach") {}
    println!(
        "after an outage of 30 s with {} results waiting, save works again in {:.0} ms",
        PUPILS * OUTAGE_ROUNDS,
        returned.elapsed().as_secs_f64() * 1e3
    );
}

/// Returns `url` with the relay's address in place of the server's.
fn relay(url: &str, is_up: Arc<AtomicBool>) -> String {
    let server = url.rsplit_once('@').unwrap().1.split_once('/').unwrap().0.to_owned();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let relayed = url.replace(&server, &listener.local_addr().unwrap().to_string());
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(&server).unwrap();
            carry(client.try_clone().unwrap(), server.try_clone().unwrap(), DELAY, Arc::clone(&is_up));
            carry(server, client, Duration::ZERO, Arc::clone(&is_up));
        }
    });
    relayed
}

fn carry(mut from: TcpStream, mut to: TcpStream, delay: Duration, is_up: Arc<AtomicBool>) {
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut bytes = vec![0; 1 << 20];
        while let Ok(length @ 1..) = from.read(&mut bytes) {
            thread::sleep(delay);
            if !is_up.load(Relaxed) || to.write_all(&bytes[..length]).is_err() {
                break;
            }
        }
        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
    });
}
