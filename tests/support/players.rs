//! Programs that play hangman, for the tests and benchmarks of the solver and the evil host.

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::sync::Arc;
use std::time::SystemTime;

use serde_json::Value;
use wordhall::{Dialogue, Library, Style};

pub const WAMERICAN: &str = "/usr/share/dict/american-english";

/// Chooses a letter for a board in lower case, given the letters that have missed.
pub type Player = fn(&Library, &str, &str) -> char;

/// The words of four or more lower-case letters in Debian's wamerican, and a library that knows them.
pub fn wamerican() -> Option<(Vec<String>, Arc<Library>)> {
    let text = std::fs::read_to_string(WAMERICAN).ok()?;
    let is_plain = |word: &&str| word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let words: Vec<String> = text.lines().filter(is_plain).map(str::to_owned).collect();
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(words.join("\n").as_bytes()).unwrap();
    let library = Library::embedded().with_dictionary(file.path(), |warning| panic!("{warning}")).unwrap();
    Some((words, library.into()))
}

/// The built-in secrets of four or more letters.
pub fn own_secrets() -> Vec<String> {
    let rows = include_str!("../../data/secrets.tsv").lines().skip(1);
    rows.filter_map(|row| row.split('\t').next()).filter(|word| word.len() >= 4).map(str::to_owned).collect()
}

/// The familiar words of four or more letters that are not secrets.
///
/// The solver's weights were chosen with the secrets in view, so these words are the fair test.
pub fn other_familiar_words() -> Vec<String> {
    let secrets: HashSet<String> = own_secrets().into_iter().collect();
    let familiar = include_str!("../../data/familiar.txt").lines();
    familiar.filter(|&word| word.len() >= 4 && !secrets.contains(word)).map(str::to_owned).collect()
}

fn query(board: &str, missed: &str) -> String {
    if missed.is_empty() { board.to_owned() } else { format!("{board} not {missed}") }
}

pub fn solver(library: &Library, board: &str, missed: &str) -> char {
    library.best(&query(board, missed)).unwrap().unwrap()
}

/// The letter that most of the fitting words hold; the earliest of equals.
pub fn greedy(library: &Library, board: &str, missed: &str) -> char {
    let words = library.find(&query(board, missed)).unwrap();
    let unguessed = ('a'..='z').rev().filter(|&letter| !board.contains(letter));
    unguessed.max_by_key(|&letter| words.iter().filter(|word| word.contains(letter)).count()).unwrap()
}

/// The misses made on each of `words`; 8 is a loss. Games that run alike are played together.
pub fn misses(library: &Library, player: Player, words: &[String]) -> Vec<usize> {
    let mut all = Vec::new();
    let mut games = vec![(words.iter().map(String::as_str).collect::<Vec<&str>>(), String::new())];
    while let Some((words, guessed)) = games.pop() {
        let mut by_board: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for word in words {
            by_board.entry(word.replace(|letter| !guessed.contains(letter), "_")).or_default().push(word);
        }
        for (board, words) in by_board {
            let missed = guessed.replace(|letter| board.contains(letter), "");
            if missed.len() == 8 || !board.contains('_') {
                all.extend(words.iter().map(|_| missed.len()));
            } else {
                games.push((words, format!("{guessed}{}", player(library, &board, &missed))));
            }
        }
    }
    all
}

pub fn losses(library: &Library, player: Player, words: &[String]) -> usize {
    misses(library, player, words).into_iter().filter(|&misses| misses == 8).count()
}

/// Plays the game that `command` starts, and returns the misses made; 8 is a loss.
pub fn play(library: &Arc<Library>, player: Player, command: &str) -> usize {
    let mut dialogue = Dialogue::new(Arc::clone(library), 1, Style::Json);
    let mut line = command.to_owned();
    loop {
        let reply: Value = serde_json::from_str(&dialogue.say(&line, SystemTime::UNIX_EPOCH)).unwrap();
        let board =
            reply["blocks"].as_array().unwrap().iter().find(|block| block["type"] == "board").unwrap();
        let missed: String = board["missed"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        if reply["prompt"] != "hangman" {
            return missed.len();
        }
        line = player(library, &board["word"].as_str().unwrap().to_lowercase(), &missed).to_string();
    }
}
