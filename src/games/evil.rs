//! Hangman against a host who changes the word, but never contradicts an answer.

use std::sync::Arc;
use std::time::SystemTime;

use super::dealer::Dealer;
use super::dodge::{Dodge, Dodged};
use super::gallows::Gallows;
use super::game::{GUESS, Game, Kind};
use super::hangman::{Hangman, Setter};
use crate::finder::evil::opening;
use crate::protocol::{BadLength, Block, Guess, Message};
use crate::words::{MAX_WORD_CHARS, Secret, letters};

/// Long enough for a good player to corner the host; see `docs/performance.md`.
const DEFAULT_LENGTH: usize = 8;

/// The length that each level stands for. A short word gives the host more room to dodge.
const LEVELS: [(&str, usize); 4] = [("", DEFAULT_LENGTH), ("easy", 10), ("medium", 7), ("hard", 5)];

/// How many of its own last words the host avoids, so that the same letters do not win twice.
const REMEMBERED_WORDS: usize = 100;

pub static KIND: Kind = Kind {
    name: "evil",
    arguments: "[LENGTH]",
    summary: "Play hangman against a host who cheats",
    rules: "Type a letter, or the whole word. The eighth wrong guess ends the game.\n\
            The host may change the word, but every answer that it gave stays true.",
    commands: &[GUESS],
    sequel: None,
    start,
    race: None,
    needs_hints: false,
};

/// The word of each of the latest games, oldest first. The last is the one held now, so that the
/// next game avoids it however this one ends.
#[derive(Default)]
struct LatestWords(Vec<Box<str>>);

impl LatestWords {
    /// The words to avoid at `length`. Once all of the `available` ones are used, it takes back all
    /// but the latest.
    fn avoided(&mut self, length: usize, available: usize) -> Vec<Box<str>> {
        let is_of_length = |word: &str| letters(word).count() == length;
        let mut used: Vec<Box<str>> = self.0.iter().filter(|word| is_of_length(word)).cloned().collect();
        if used.len() >= available {
            used.drain(..used.len() - usize::from(available > 1));
            self.0.retain(|word| !is_of_length(word) || used.contains(word));
        }
        used
    }

    fn push(&mut self, word: &str) {
        if self.0.len() == REMEMBERED_WORDS {
            self.0.remove(0);
        }
        self.0.push(word.into());
    }
}

fn start(arguments: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<Box<dyn Game>, Message> {
    let library = Arc::clone(&dealer.library);
    let dictionary = library.finder().evil_dictionary();
    let usable = || (1..=MAX_WORD_CHARS).filter(|&length| dictionary.count_of_length(length) > 0);
    let length = match LEVELS.iter().find(|(level, _)| level.eq_ignore_ascii_case(arguments)) {
        Some(&(_, wanted)) => usable().min_by_key(|length| length.abs_diff(wanted)),
        None => usable().find(|&length| arguments.parse() == Ok(length)),
    };
    let refusal = || {
        let (shortest, longest) = (usable().next().unwrap_or(0), usable().next_back().unwrap_or(0));
        Message::BadLength(BadLength::Evil { shortest, longest })
    };
    let length = length.ok_or_else(refusal)?;

    let luck = dealer.deck.random();
    let latest = dealer.memory::<LatestWords>();
    let avoided = latest.avoided(length, dictionary.count_of_length(length));
    let is_fresh = |word: &str| !avoided.iter().any(|used| **used == *word);
    let pick = opening(dictionary, length, luck, is_fresh).ok_or_else(refusal)?;
    let secret = Secret::new(pick.word, "", "").map_err(|_| refusal())?;
    latest.push(pick.word);
    Ok(Box::new(Hangman::new(Arc::new(secret), Evil { luck, avoided, is_cornered: pick.is_cornered })))
}

struct Evil {
    luck: u64,
    avoided: Vec<Box<str>>,
    is_cornered: bool,
}

impl Setter for Evil {
    fn introduce(&self, out: &mut Vec<Block>) {
        let text = "Evil hangman! The host may change the word, but never lies. Corner it.";
        out.push(KIND.announce(text).into());
    }

    fn is_settled(&self) -> bool {
        self.is_cornered
    }

    fn dodge(&self, gallows: &Gallows, guess: &Guess) -> Option<Dodge> {
        if self.is_cornered {
            return None;
        }
        let avoided = self.avoided.clone();
        Some(Dodge { position: gallows.position(), guess: guess.clone(), avoided, luck: self.luck })
    }

    fn exchange(&mut self, gallows: &mut Gallows, dodged: &Dodged, dealer: &mut Dealer) {
        let Some(word) = &dodged.word else { return };
        let Ok(secret) = Secret::new(word, "", "") else { return };
        gallows.exchange(Arc::new(secret));
        self.is_cornered = dodged.is_cornered;
        let latest = dealer.memory::<LatestWords>();
        latest.0.pop();
        latest.push(word);
    }
}
