//! How often the finder solves real puzzles, and how long it takes.

use std::time::{Duration, Instant};

use wordhall::Library;

const CALLED: [&str; 2] = ["rstlne", "rstlnecdma"];

/// `text` has one solved puzzle a line.
pub fn report(text: &str) {
    let tidy = |line: &str| line.split_whitespace().collect::<Vec<&str>>().join(" ").to_lowercase();
    let puzzles: Vec<String> = text.lines().map(tidy).filter(|puzzle| !puzzle.is_empty()).collect();
    assert!(puzzles.len() >= 2, "the file needs at least two puzzles");
    let library = Library::embedded();
    println!("the first phrase, which reads the data: {:.0?}", solve(&library, "the best", "rstlne").1);
    // A length is indexed when it is first asked for.
    library.find("1+").unwrap();

    let mut times = Vec::new();
    for called in CALLED {
        let (ranks, taken): (Vec<_>, Vec<_>) =
            puzzles.iter().map(|puzzle| solve(&library, puzzle, called)).unzip();
        times.extend(taken);
        println!("{called} called");
        // Tune on one half only, so that the other stays a fair test.
        for (name, skipped, step) in [("all", 0, 1), ("odd lines", 0, 2), ("even lines", 1, 2)] {
            let ranks: Vec<Option<usize>> = ranks.iter().copied().skip(skipped).step_by(step).collect();
            let within = |count| {
                let found = ranks.iter().flatten().filter(|&&rank| rank < count).count();
                100.0 * found as f64 / ranks.len() as f64
            };
            let (count, first, ten, hundred) = (ranks.len(), within(1), within(10), within(100));
            println!(
                "  {name:10} {count} puzzles: first {first:.1}%, in ten {ten:.1}%, in a hundred {hundred:.1}%"
            );
        }
    }
    times.sort_unstable();
    println!("a puzzle: median {:.1?}, slowest {:.1?}", times[times.len() / 2], times[times.len() - 1]);

    // The least of three, since one pause of the machine would otherwise be the result.
    let blank =
        |length| (0..3).map(|_| solve(&library, &vec!["a".repeat(length); 16].join(" "), "q").1).min();
    println!("16 blank words, of the slowest length: {:.1?}", (2..=12).filter_map(blank).max().unwrap());
}

/// The place of `puzzle` among the answers for its board, from 0, and the time taken.
fn solve(library: &Library, puzzle: &str, called: &str) -> (Option<usize>, Duration) {
    let board = puzzle.replace(|cell: char| cell.is_alphabetic() && !called.contains(cell), "_");
    let start = Instant::now();
    let answers = library.solve(&format!("{board} called {called}")).unwrap_or_default();
    (answers.iter().position(|answer| answer == puzzle), start.elapsed())
}
