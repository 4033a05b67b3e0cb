//! Query times beside a plain scan, and a whole `wordhall find` process beside `grep -x`.
//!
//! With `cargo bench --bench finder -- PUZZLES`, it measures phrases instead, on a file of one puzzle a line.

#[path = "finder/phrases.rs"]
mod phrases;

use std::hint::black_box;
use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use wordhall::Library;

const QUERIES: usize = 2000;
const PROCESSES: usize = 101;

/// A query, and the same as a test of one word.
type Case = (String, Box<dyn Fn(&str) -> bool>);

/// Makes a case that `word` meets, from a place in it.
type Maker = fn(&str, usize) -> Case;

fn letters(word: &str, at: usize) -> Case {
    let (length, wanted) = (word.len(), [word.as_bytes()[at], word.as_bytes()[word.len() - 1]]);
    let query = format!("{length} letters {}", String::from_utf8_lossy(&wanted));
    (
        query,
        Box::new(move |word| {
            word.len() == length && wanted.iter().all(|byte| word.as_bytes().contains(byte))
        }),
    )
}

fn pattern(word: &str, at: usize) -> Case {
    let (length, run) = (word.len(), word[at..at + 2].to_owned());
    (format!("{length} pattern {run}"), Box::new(move |word| word.len() == length && word.contains(&run)))
}

fn board(word: &str, at: usize) -> Case {
    let shown = word[at..at + 2].to_owned();
    let board = word.replace(|letter| !shown.contains(letter), "_");
    let query = board.clone();
    let fits = move |(cell, letter): (char, char)| {
        if cell == '_' { !shown.contains(letter) } else { cell == letter }
    };
    (query, Box::new(move |word| word.len() == board.len() && board.chars().zip(word.chars()).all(&fits)))
}

fn main() {
    // Cargo adds `--bench`.
    match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(path) => {
            phrases::report(&std::fs::read_to_string(&path).expect("the puzzle file cannot be read"))
        }
        None => report_words(),
    }
}

fn report_words() {
    let library = Library::embedded();
    let words: Vec<&str> = (1..=64).flat_map(|length| library.find(&length.to_string()).unwrap()).collect();
    // In alphabetical order, as a word list comes.
    let mut sorted = words.clone();
    sorted.sort_unstable();
    let text = sorted.join("\n");
    let list: Vec<&str> = text.lines().collect();
    println!("{} words; mean of {QUERIES} queries, each parsed and with every match collected", words.len());

    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut all_indexed, mut all_scanned) = (Duration::ZERO, Duration::ZERO);
    for (name, make) in [("letters", letters as Maker), ("pattern", pattern), ("board", board)] {
        let sources =
            std::iter::repeat_with(|| (words[random.random_range(..words.len())], random.random::<u32>()));
        let cases: Vec<Case> = (sources.filter(|(word, _)| word.len() >= 4).take(QUERIES))
            .map(|(word, luck)| make(word, luck as usize % (word.len() - 1)))
            .collect();
        let (indexed, found) = mean_time(&cases, |(query, _)| library.find(query).unwrap());
        let (scanned, expected) =
            mean_time(&cases, |(_, fits)| list.iter().copied().filter(|word| fits(word)).collect());
        assert_eq!(found, expected, "the index and the scan disagree");
        let ratio = scanned.div_duration_f64(indexed);
        println!(
            "  {name:8} index {indexed:.1?}, scan {scanned:.0?}: {ratio:.0} times; {} matches",
            found / QUERIES
        );
        (all_indexed, all_scanned) = (all_indexed + indexed, all_scanned + scanned);
    }
    let ratio = all_scanned.div_duration_f64(all_indexed);
    println!("  all      index {:.1?}, scan {:.0?}: {ratio:.0} times", all_indexed / 3, all_scanned / 3);

    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let own = median_run(Command::new(env!("CARGO_BIN_EXE_wordhall")).args(["find", "?a??i??"]));
    let grep = median_run(Command::new("grep").env("LC_ALL", "C").args(["-x", ".a..i.."]).arg(file.path()));
    println!("whole process, median of {PROCESSES}: wordhall find {own:.1?}, grep -x {grep:.1?}");
}

/// From the median of five passes. Also returns the number of matches in all.
fn mean_time<'a>(cases: &[Case], search: impl Fn(&Case) -> Vec<&'a str>) -> (Duration, usize) {
    let mut passes = [(); 5].map(|()| {
        let start = Instant::now();
        let found: usize = cases.iter().map(|case| black_box(search(case)).len()).sum();
        (start.elapsed() / cases.len() as u32, found)
    });
    passes.sort_unstable();
    passes[2]
}

fn median_run(command: &mut Command) -> Duration {
    let mut run = || {
        let start = Instant::now();
        assert!(command.output().unwrap().status.success());
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..PROCESSES).map(|_| run()).collect();
    times.sort_unstable();
    times[PROCESSES / 2]
}
