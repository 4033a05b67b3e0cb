//! The evil host's search for a better word, as plain data that any thread can run.

use crate::finder::evil::Options;
use crate::finder::{Finder, Position};
use crate::protocol::Guess;

#[derive(Debug)]
pub struct Dodge {
    pub(super) position: Position,
    pub(super) guess: Guess,
    /// Words that it must not choose.
    pub(super) avoided: Vec<Box<str>>,
    /// Chooses among equally harmful words.
    pub(super) luck: u64,
}

/// The word to judge a guess by.
#[derive(Debug)]
pub struct Dodged {
    pub(super) guess: Guess,
    /// `None` to keep the word that it has.
    pub(super) word: Option<Box<str>>,
    /// No other word agrees with the answers.
    pub(super) is_cornered: bool,
}

impl Dodge {
    /// Takes up to tens of milliseconds.
    pub fn run(self, finder: &Finder) -> Dodged {
        let Self { position, guess, avoided, luck } = self;
        let [query] = &position.words[..] else { return Dodged { guess, word: None, is_cornered: false } };
        let is_fresh = |word: &str| !avoided.iter().any(|used| **used == *word);
        let mut options = Options::new(finder.evil_dictionary(), query, is_fresh);
        match &guess {
            Guess::Letter(letter) => options.dodge_letter(*letter, position.guesses_left),
            Guess::Word(word) => options.dodge_word(word),
        }
        match options.pick(luck) {
            Some(pick) => Dodged { guess, word: Some(pick.word.into()), is_cornered: pick.is_cornered },
            None => Dodged { guess, word: None, is_cornered: false },
        }
    }
}
