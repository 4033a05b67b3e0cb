//! The best next letter for a board.

use std::collections::HashMap;
use std::sync::Mutex;

use super::answers::Answers;
use super::candidate::{candidates, letter_weights, total_weight};
use super::dictionary::Dictionary;
use super::query::Query;
use super::search::{self, Choice};
use crate::sync::lock;
use crate::words::{Letter, LetterSet};

const CACHE_CAPACITY: usize = 1024;

/// A search with less work than this is cheap to repeat, and is not cached.
const WORTH_KEEPING: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// For a phrase, `fits` adds up the words that fit each of its unfinished words.
    Guess {
        letter: Letter,
        fits: usize,
    },
    /// Words fit, but none has a letter that is still unguessed.
    NothingLeft,
    NoWords,
}

/// Advises on one-word boards. It caches its costliest searches, which are those for a game's first guesses.
#[derive(Debug, Default)]
pub struct Solver {
    cache: Mutex<HashMap<(Query, u8), Choice>>,
}

impl Solver {
    /// May search for a large part of a second, so keep it off the I/O threads.
    pub fn advise(&self, dictionary: &Dictionary, query: &Query, guesses_left: u8) -> Advice {
        let fits = dictionary.find(query).len();
        if fits == 0 {
            return Advice::NoWords;
        }
        let key = (query.clone(), guesses_left);
        let cached = lock(&self.cache).get(&key).copied();
        let choose = || search::choose(&mut candidates(dictionary, query), query.guessed(), guesses_left);
        let Some(choice) = cached.or_else(choose) else { return Advice::NothingLeft };
        if cached.is_none() {
            self.remember(key, choice);
        }
        Advice::Guess { letter: Letter::from_index(choice.letter), fits }
    }

    fn remember(&self, key: (Query, u8), choice: Choice) {
        if choice.work < WORTH_KEEPING {
            return;
        }
        let mut cache = lock(&self.cache);
        cache.insert(key, choice);
        if cache.len() > CACHE_CAPACITY {
            // The further a game has gone, the fewer players will reach the same position.
            let latest = cache.keys().max_by_key(|(query, left)| (query.guessed().len(), u8::MAX - left));
            if let Some(latest) = latest.cloned() {
                cache.remove(&latest);
            }
        }
    }
}

/// The letter that the phrase of `words` most probably has, by the chances of its whole `answers`.
pub fn advise_on_answers(dictionary: &Dictionary, words: &[Query], answers: &Answers) -> Advice {
    let guessed = words.iter().fold(LetterSet::NONE, |guessed, word| guessed | word.guessed());
    let unfinished = words.iter().filter(|word| word.has_blanks());
    let fits = unfinished.map(|word| dictionary.find(word).len()).sum();
    match answers.safest_letter(guessed) {
        Some(letter) => Advice::Guess { letter: Letter::from_index(letter), fits },
        None if answers.unfilled.is_empty() => Advice::NothingLeft,
        None => Advice::NoWords,
    }
}

/// The letter least likely to miss in every word at once, for a dictionary that cannot rank phrases.
/// Words that are not known are left out.
pub fn advise_on_words(dictionary: &Dictionary, words: &[Query]) -> Advice {
    let mut miss_chances = [1.0_f64; 26];
    let mut fits = 0;
    for query in words {
        let candidates = candidates(dictionary, query);
        let weights = letter_weights(&candidates, query.guessed());
        if weights.iter().any(|&weight| weight > 0) {
            fits += candidates.len();
            let total = total_weight(&candidates) as f64;
            for (chance, weight) in miss_chances.iter_mut().zip(weights) {
                *chance *= 1.0 - weight as f64 / total;
            }
        }
    }
    let safest = (0..26).min_by(|&one, &other| miss_chances[one].total_cmp(&miss_chances[other]));
    match safest {
        Some(letter) if fits > 0 => Advice::Guess { letter: Letter::from_index(letter), fits },
        _ => Advice::NoWords,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finder::Finder;

    fn advise(words: &str, query: &str) -> Advice {
        let finder = Finder::from_words(words.split(' ').map(String::from).collect());
        finder.advise(&finder.parse_best(query).unwrap())
    }

    fn guess(letter: char, fits: usize) -> Advice {
        Advice::Guess { letter: Letter::new(letter).unwrap(), fits }
    }

    #[test]
    fn a_letter_that_tells_words_apart_beats_a_likelier_one() {
        // With no miss to spare, A is in three words but wins one; B is in two and wins both.
        assert_eq!(advise("ac ad ae bf gb", "2 left 1"), guess('b', 5));
    }

    #[test]
    fn shown_and_excluded_letters_are_never_advised() {
        assert_eq!(advise("happy sappy apple", "_app_ not s"), guess('h', 1));
        assert_eq!(advise("papa", "?a?a not b"), guess('p', 1));
        assert_eq!(advise("papa", "pap?"), Advice::NothingLeft);
        assert_eq!(advise("happy", "_app_ not h"), Advice::NoWords);
    }

    #[test]
    fn the_words_of_a_phrase_are_weighed_together() {
        // S is the only letter that could be in both words.
        assert_eq!(advise("cat sat bus bug", "_at/bu_"), guess('s', 4));
        assert_eq!(advise("cat", "_x/_y"), Advice::NoWords);
    }

    #[test]
    fn common_words_count_for_more() {
        assert_eq!(Finder::embedded().best("_appy left 1"), Ok(Some('h')));
    }

    #[test]
    fn the_cache_is_bounded_and_keeps_the_openings() {
        let solver = Solver::default();
        let choice = Choice { letter: 0, work: WORTH_KEEPING };
        solver.remember((Query::of_length(5), 8), choice);
        for index in 0..2 * CACHE_CAPACITY {
            let mut query = Query::of_length(1 + index / 100);
            query.excluded = query.excluded.with(index % 10).with(10 + index / 10 % 10);
            solver.remember((query, 6), choice);
        }
        assert_eq!(lock(&solver.cache).len(), CACHE_CAPACITY);
        assert!(lock(&solver.cache).contains_key(&(Query::of_length(5), 8)));
    }
}
