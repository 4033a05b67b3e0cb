//! How well the solver plays, how well the evil host cheats, and whether levels mean anything.

#[path = "support/players.rs"]
mod players;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use players::{greedy, losses, misses, other_familiar_words, play, solver, wamerican};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use wordhall::{Dialogue, Library, Style};

static EMBEDDED: LazyLock<Arc<Library>> = LazyLock::new(|| Library::embedded().into());

fn blocks(dialogue: &mut Dialogue, line: &str) -> Vec<Value> {
    let reply: Value = serde_json::from_str(&dialogue.say(line, SystemTime::UNIX_EPOCH)).unwrap();
    reply["blocks"].as_array().unwrap().clone()
}

fn revealed(blocks: &[Value]) -> Option<String> {
    Some(blocks.iter().find(|block| block["type"] == "outcome")?["word"].as_str()?.to_lowercase())
}

#[test]
#[ignore = "plays 3,155 games, so run it with --release"]
fn the_solver_wins_96_percent_of_the_familiar_words_that_it_was_not_tuned_on() {
    let words = other_familiar_words();
    let lost = losses(&EMBEDDED, solver, &words);
    assert!(words.len() > 3000 && lost * 25 <= words.len(), "lost {lost} of {}", words.len());
}

#[test]
#[ignore = "needs Debian's wamerican"]
fn the_solver_loses_at_most_1040_words_of_wamerican() {
    let (words, library) = wamerican().unwrap();
    assert_eq!(words.len(), 63_072);
    let lost = losses(&library, solver, &words);
    assert!(lost <= 1040, "lost {lost}");
}

#[test]
#[ignore = "needs Debian's wamerican"]
fn evil_beats_greedy_from_4_to_7_letters_on_wamerican() {
    let (_, library) = wamerican().unwrap();
    for length in 4..=7 {
        assert_eq!(play(&library, greedy, &format!("evil {length}")), 8, "at {length}");
    }
}

#[test]
fn a_good_player_beats_evil_at_its_default_length() {
    assert!(play(&EMBEDDED, solver, "evil") < 8 && play(&EMBEDDED, greedy, "evil") < 8);
}

#[test]
fn evil_does_not_fall_to_the_same_word_twice() {
    let mut dialogue = Dialogue::new(Arc::clone(&EMBEDDED), 1, Style::Json);
    let mut game = || {
        blocks(&mut dialogue, "evil 12");
        "eiatonrslcupmdhgbyfvwkxzqj"
            .chars()
            .find_map(|letter| revealed(&blocks(&mut dialogue, &letter.to_string())))
    };
    let words: Vec<String> = (0..100).map(|_| game().unwrap()).collect();
    assert_eq!(words[..20].iter().collect::<HashSet<_>>().len(), 20);
    assert!(words.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn each_level_costs_more_misses_than_the_last_even_at_one_length() {
    let mean_misses = |level: &str| {
        let mut dialogue = Dialogue::new(Arc::clone(&EMBEDDED), 1, Style::Json);
        let dealt = (0..400).filter_map(|_| revealed(&blocks(&mut dialogue, &format!("/hangman {level}"))));
        let words: Vec<String> = dealt.filter(|word| word.len() == 6).collect();
        misses(&EMBEDDED, greedy, &words).iter().sum::<usize>() as f64 / words.len() as f64
    };
    let [easy, medium, hard] = ["easy", "medium", "hard"].map(mean_misses);
    assert!(easy + 0.5 < medium && medium + 0.5 < hard, "{easy} {medium} {hard}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(4000),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn evils_word_is_familiar_and_agrees_with_every_answer(
        seed: u64,
        length in 3..=9_usize,
        guesses in prop::collection::vec("[a-z]|[aeiou]|cat|dog|fish|ball|house", 0..40),
    ) {
        let mut dialogue = Dialogue::new(Arc::clone(&EMBEDDED), seed, Style::Json);
        let mut seen = blocks(&mut dialogue, &format!("evil {length}"));
        for line in guesses.iter().map(String::as_str).chain(["menu"]) {
            if revealed(&seen).is_none() {
                seen.extend(blocks(&mut dialogue, line));
            }
        }
        let word = revealed(&seen).unwrap();
        prop_assert!(include_str!("../data/familiar.txt").lines().any(|familiar| familiar == word));
        let word = word.to_uppercase();
        for board in seen.iter().filter(|block| block["type"] == "board" && block["guess"] != word.as_str()) {
            let unused = board["unused"].as_str().unwrap();
            prop_assert_eq!(&board["word"], &word.replace(|letter| unused.contains(letter), "_"));
            for miss in board["missed"].as_array().unwrap().iter().filter_map(Value::as_str) {
                let is_wrong = if miss.len() == 1 { !word.contains(miss) } else { word != miss };
                prop_assert!(is_wrong);
            }
        }
    }
}
