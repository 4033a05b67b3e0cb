//! The most that one address can make rooms cost, with the default limits.

use std::io::Write;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::load::{Crowd, after, connect, exchange};
use crate::measures::{BOTH_CORES, median_turn};
use crate::process::Process;

/// The host, the key, and 99 members in JSON with the longest names, who read everything.
fn full_room(server: &Process) -> (TcpStream, String, Vec<TcpStream>) {
    let mut host = connect(server.address);
    let opened = exchange(&mut host, "host Boss\n");
    let member = |number: u32| {
        let mut member = connect(server.address);
        let name = format!("{}{}", "𐐨".repeat(15), char::from_u32(0x2_0000 + number).unwrap());
        exchange(&mut member, &format!("join {} {name}\n", after("Room code: ", &opened)));
        member.write_all(b"style json\n").unwrap();
        read_on(&member);
        member
    };
    let members = (0..99).map(member).collect();
    (host, after("Host key: ", &opened), members)
}

/// Discards what comes, until the connection ends.
fn read_on(stream: &TcpStream) {
    let mut reader = stream.try_clone().unwrap();
    std::thread::spawn(move || std::io::copy(&mut reader, &mut std::io::sink()));
}

pub fn unread_results() {
    let server = Process::wordhall(BOTH_CORES, &[]);
    let (mut host, key, members) = full_room(&server);
    for _ in 0..100 {
        exchange(&mut host, &format!("set {}\n", "𐐨".repeat(40)));
        host.write_all(b"stop\n").unwrap();
        while !exchange(&mut host, "").contains("For another round") {}
    }
    for member in members {
        member.shutdown(std::net::Shutdown::Both).unwrap();
    }
    std::thread::sleep(Duration::from_millis(500));
    let ask = |_| {
        let mut asker = connect(server.address);
        asker.write_all(format!("style json\njoin {key} Boss\nresults\n").as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(5));
        asker
    };
    let _askers: Vec<TcpStream> = (0..250).map(ask).collect();
    std::thread::sleep(Duration::from_secs(35));
    println!("250 unread results of 9,900 rows: at most {} MiB", server.peak_resident_bytes() >> 20);
}

pub fn pushes() {
    let server = Process::wordhall(BOTH_CORES, &[]);
    let mut bystander = Crowd::connect(server.address, 1);
    let mut rooms = [full_room(&server), full_room(&server)];
    let quiet = median_turn(&mut bystander);
    let (start, before) = (Instant::now(), server.cpu_time());
    for (host, ..) in &mut rooms {
        read_on(host);
        host.write_all("start\n/stop\n".repeat(2000).as_bytes()).unwrap();
    }
    let flooded = median_turn(&mut bystander);
    std::thread::sleep(Duration::from_secs(10).saturating_sub(start.elapsed()));
    let cores = (server.cpu_time() - before).as_secs_f64() / start.elapsed().as_secs_f64();
    println!(
        "two hosts flooding 198 readers: {cores:.2} cores; a bystander's turn {quiet:.0} us, then {flooded:.0} us"
    );
}
