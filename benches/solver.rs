//! Win rates of the solver beside the greedy player, and how both fare against the evil host.

#[path = "../tests/support/players.rs"]
mod players;

use std::sync::Arc;
use std::time::Instant;

use players::{
    Player, WAMERICAN, greedy, losses, other_familiar_words, own_secrets, play, solver, wamerican,
};
use wordhall::Library;

const PLAYERS: [(&str, Player); 2] = [("greedy", greedy), ("solver", solver)];

fn main() {
    let secrets = own_secrets();
    report("built-in secrets, built-in dictionary", &secrets, &Library::embedded().into());
    report("other familiar words, built-in dictionary", &other_familiar_words(), &Library::embedded().into());
    match wamerican() {
        Some((words, library)) => report("wamerican, as both words and dictionary", &words, &library),
        None => println!("{WAMERICAN} is missing: install Debian's wamerican for the rest"),
    }
}

fn report(title: &str, words: &[String], library: &Arc<Library>) {
    println!("{title}: {} games", words.len());
    let opening = |length: usize| {
        let start = Instant::now();
        solver(library, &"_".repeat(length), "");
        start.elapsed()
    };
    println!("  slowest blank board, uncached: {:.0?}", (4..=15).map(opening).max().unwrap_or_default());
    for (name, player) in PLAYERS {
        let lost = losses(library, player, words);
        let won = 100.0 * (words.len() - lost) as f64 / words.len() as f64;
        let evil: Vec<usize> =
            (4..=10).map(|length| play(library, player, &format!("evil {length}"))).collect();
        println!("  {name}: lost {lost}, won {won:.2}%; misses against evil 4 to 10 (8 loses): {evil:?}");
    }
}
