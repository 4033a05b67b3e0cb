//! A clean stop with 10,000 visits to hand over, and their return.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use tempfile::TempDir;

use crate::load::{after, connect, exchange};
use crate::measures::BOTH_CORES;
use crate::process::{NO_LIMITS, Process};

const PLAYERS: usize = 10_000;

/// Half of the players are in rooms of this size, in mid-round. The others play alone.
const ROOM_SIZE: usize = 25;

pub fn hand_over() {
    let folder = TempDir::new().unwrap();
    let database = format!("--database={}", folder.path().join("bench.db").display());
    let start = || Process::wordhall(BOTH_CORES, &[&NO_LIMITS[..], &[&database]].concat());
    let old = start();
    let mut players: Vec<TcpStream> = (0..PLAYERS).map(|_| connect(old.address)).collect();
    let keys: Vec<String> =
        players.iter_mut().map(|player| after("resume ", &exchange(player, "hold\n"))).collect();
    let (alone, in_rooms) = players.split_at_mut(PLAYERS / 2);
    for player in alone {
        exchange(player, "hangman\n");
        exchange(player, "e\n");
    }
    for room in in_rooms.chunks_mut(ROOM_SIZE) {
        let join = format!("join {}\n", after("Room code: ", &exchange(&mut room[0], "host\n")));
        for member in &mut room[1..] {
            exchange(member, &join);
        }
        room[0].write_all(b"start\n").unwrap();
        exchange(&mut room[1], "");
    }

    let stopping = Instant::now();
    old.stop();
    let stopped_in = stopping.elapsed().as_secs_f64();
    let is_told = |mut player: TcpStream| {
        let mut goodbye = String::new();
        let _ = player.read_to_string(&mut goodbye);
        goodbye.contains("Your place is kept")
    };
    let told = players.into_iter().map(is_told).filter(|&is_told| is_told).count();

    let new = start();
    let mut players: Vec<TcpStream> = (0..PLAYERS).map(|_| connect(new.address)).collect();
    let returning = Instant::now();
    for (player, key) in players.iter_mut().zip(keys) {
        player.write_all(format!("resume {key}\n").as_bytes()).unwrap();
    }
    let back = players
        .iter_mut()
        .map(|player| exchange(player, ""))
        .filter(|reply| reply.contains("hangman> "))
        .count();
    println!(
        "stopping with {PLAYERS} visits to hand over: {stopped_in:.2} s, with {told} told the way back; \
         {back} had their boards again in {:.2} s",
        returning.elapsed().as_secs_f64()
    );
}
