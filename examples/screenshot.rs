//! Draws the README's picture from a real game.
//!
//! `cargo run --example screenshot > docs/game.svg`

use std::time::SystemTime;

use wordhall::{Dialogue, Library, Style};

const SEED: u64 = 1;
const UNSHOWN: [&str; 6] = ["hangman animals", "e", "s", "u", "t", "m"];
const SHOWN: [&str; 3] = ["o", "hint", "a"];

fn main() {
    let mut dialogue = Dialogue::new(Library::embedded().into(), SEED, Style::Color);
    let mut say = |line: &str| format!("{line}\n{}", dialogue.say(line, SystemTime::UNIX_EPOCH));
    UNSHOWN.into_iter().for_each(|line| drop(say(line)));
    let screen = format!("hangman> {}", SHOWN.map(say).concat());
    print!("{}", anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE).render_svg(&screen));
}
