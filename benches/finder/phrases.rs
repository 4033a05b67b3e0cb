//! How often the finder solves real puzzles, and how long it takes.

use std::time::{Duration, Instant};

use wordhall::Library;

const CALLED: [&str; 2] = ["rstlne", "rstlnecdma"];

/// Whether a puzzle, with its line number, is in a group.
type Member = fn(usize, &str) -> bool;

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
        let groups: [(&str, Member); 4] = [
            ("all", |_, _| true),
            ("odd lines", |line, _| line % 2 == 1),
            ("even lines", |line, _| line % 2 == 0),
            ("5+ words", |_, puzzle| puzzle.split(' ').count() >= 5),
        ];
        for (name, is_member) in groups {
            let members = (0..puzzles.len()).filter(|&index| is_member(index + 1, &puzzles[index]));
            let ranks: Vec<Option<usize>> = members.map(|index| ranks[index]).collect();
            if ranks.is_empty() {
                continue;
            }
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
