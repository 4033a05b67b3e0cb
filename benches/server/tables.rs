//! What house players cost, at 1,000 public tables that each have one person.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::load::{Crowd, connect, exchange};
use crate::measures::{BOTH_CORES, median_turn};
use crate::process::{NO_LIMITS, Process};

const TABLES: usize = 1000;
const SEATS: usize = 8;

/// Each person guesses this often, which is about as often as a house player does.
const BETWEEN_GUESSES: Duration = Duration::from_secs(4);
const LETTERS: &[u8] = b"eaoirtnslcudphm";

pub fn with_house_players() {
    let server = Process::wordhall(BOTH_CORES, &NO_LIMITS);
    let mut bystander = Crowd::connect(server.address, 1);
    let quiet = median_turn(&mut bystander);

    // A newcomer goes to the fullest table, so every table is filled before seven in eight leave.
    let sit_down = |_| {
        let mut person = connect(server.address);
        exchange(&mut person, "race\n");
        person
    };
    let everyone: Vec<TcpStream> = (0..TABLES * SEATS).map(sit_down).collect();
    let mut people: Vec<TcpStream> = everyone.into_iter().step_by(SEATS).collect();
    // House players are dealt in from the next round.
    for person in &mut people {
        person.write_all(b"/giveup\n").unwrap();
        person.set_nonblocking(true).unwrap();
    }
    std::thread::sleep(Duration::from_secs(6));

    let (start, before) = (Instant::now(), server.cpu_time());
    let (busy, rounds) = std::thread::scope(|scope| {
        let playing = scope.spawn(|| play(&mut people));
        std::thread::sleep(Duration::from_secs(20));
        (median_turn(&mut bystander), playing.join().unwrap())
    });
    let (seconds, ratio) = (start.elapsed().as_secs_f64(), busy / quiet);
    let cores = (server.cpu_time() - before).as_secs_f64() / seconds;
    println!("{TABLES} tables ended {rounds} rounds in {seconds:.0} s, on {cores:.2} cores");
    println!("a bystander's median turn: {quiet:.0} us, and {busy:.0} us beside them: ratio {ratio:.2}");
}

/// Has everyone guess each of the letters in turn. Returns how many rounds they saw end with house players in them.
fn play(people: &mut [TcpStream]) -> usize {
    let mut rounds = 0;
    for &letter in LETTERS {
        for person in &mut *people {
            let mut heard = Vec::new();
            // This ends with an error as soon as there is nothing more to read.
            let _ = person.read_to_end(&mut heard);
            let heard = String::from_utf8_lossy(&heard);
            assert!(!heard.contains("menu> "), "someone lost their seat");
            rounds += heard.split("Standings").skip(1).filter(|table| table.contains("(bot)")).count();
            person.write_all(&[letter, b'\n']).unwrap();
            std::thread::sleep(BETWEEN_GUESSES / TABLES as u32);
        }
    }
    rounds
}
