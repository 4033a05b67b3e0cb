//! Plays hangman over the JSON protocol, with the server's own advice, and prints its win rate.
//!
//! `cargo run --example bot -- localhost:4000 100`

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ALPHABET_BY_USE: &str = "EAIRTONSLCUPMDHGBYFVWKXZQJ";

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let address = arguments.next().unwrap_or_else(|| "localhost:4000".to_owned());
    let games: u32 = arguments.next().map_or(Ok(10), |games| games.parse())?;
    println!("{}", play(&address, games)?);
    Ok(())
}

/// Returns the report.
pub fn play(address: &str, games: u32) -> Result<String> {
    let mut server = BufReader::new(TcpStream::connect(address)?);
    // A server that starts in JSON greets in it too, so read on until the style is confirmed.
    let mut reply = ask(&mut server, "style json")?;
    while find(&reply, "code", "style").is_none() {
        reply = read(&mut server)?;
    }
    let mut wins = 0;
    for _ in 0..games {
        reply = ask(&mut server, "hangman")?;
        while reply["prompt"] == "hangman" {
            let advice = ask(&mut server, "/best")?;
            let advised =
                find(&advice, "code", "best").and_then(|best| best["letter"].as_str()?.chars().next());
            let unused = find(&reply, "type", "board").and_then(|board| board["unused"].as_str());
            let fallback =
                ALPHABET_BY_USE.chars().find(|&letter| unused.is_some_and(|left| left.contains(letter)));
            reply = ask(&mut server, &advised.or(fallback).ok_or("this word is not in A to Z")?.to_string())?;
        }
        wins += u32::from(find(&reply, "result", "won").is_some());
    }
    Ok(format!("Won {wins} of {games} games ({:.1}%).", 100.0 * f64::from(wins) / f64::from(games.max(1))))
}

fn ask(server: &mut BufReader<TcpStream>, line: &str) -> Result<Value> {
    server.get_mut().write_all(format!("{line}\n").as_bytes())?;
    read(server)
}

/// The next object, passing over the text of the greeting.
fn read(server: &mut BufReader<TcpStream>) -> Result<Value> {
    for line in server.lines() {
        if let Ok(object @ Value::Object(_)) = serde_json::from_str(&line?) {
            return Ok(object);
        }
    }
    Err("the server hung up".into())
}

/// The first block whose `field` has this `value`.
fn find<'a>(reply: &'a Value, field: &str, value: &str) -> Option<&'a Value> {
    reply["blocks"].as_array()?.iter().find(|block| block[field] == value)
}
