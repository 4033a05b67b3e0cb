//! Hangman against a host who changes the word, but never contradicts an answer.

use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::commands::GUESS;
use super::dealer::Dealer;
use super::gallows::Gallows;
use super::game::{Kind, NewGame, restore};
use super::hangman::{Hangman, Setter};
use crate::finder::Finder;
use crate::finder::evil::{FittingWords, opening};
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
    title: "Evil hangman",
    arguments: "[LENGTH]",
    summary: "Play hangman against a host who cheats",
    rules: "Type a letter, or the whole word. The eighth wrong guess ends the game.\n\
            The host may change the word, but every answer that it gave stays true.",
    commands: &[GUESS],
    sequel: None,
    start,
    race: None,
    restore: restore::<Hangman<Evil>>,
    uses_list: false,
    needs_hints: false,
    ranks_by_letters_tried: false,
};

/// The words to avoid at `length`. Once all of the `available` ones are used, all but the latest are
/// allowed again.
///
/// `latest` has the word of each of the last games, oldest first. A game's word is there from its start, so
/// that the next game avoids it however this one ends.
fn words_to_avoid(latest: &mut Vec<Box<str>>, length: usize, available: usize) -> Vec<Box<str>> {
    let is_of_length = |word: &str| letters(word).count() == length;
    let mut used: Vec<Box<str>> = latest.iter().filter(|word| is_of_length(word)).cloned().collect();
    if used.len() >= available {
        used.drain(..used.len() - usize::from(available > 1));
        latest.retain(|word| !is_of_length(word) || used.contains(word));
    }
    used
}

fn start(arguments: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<NewGame, Message> {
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
    let latest = dealer.latest_words(KIND.name);
    let avoided = words_to_avoid(latest, length, dictionary.count_of_length(length));
    let is_fresh = |word: &str| !avoided.iter().any(|used| **used == *word);
    let pick = opening(dictionary, length, luck, is_fresh).ok_or_else(refusal)?;
    let secret = Secret::new(pick.word, "", "").map_err(|_| refusal())?;
    if latest.len() >= REMEMBERED_WORDS {
        latest.remove(0);
    }
    latest.push(pick.word.into());
    Ok(Hangman::new(Arc::new(secret), Evil { luck, avoided, is_cornered: pick.is_cornered }).into())
}

#[derive(Clone, Serialize, Deserialize)]
struct Evil {
    /// Chooses among equally harmful words.
    luck: u64,
    /// Words that it must not choose.
    avoided: Vec<Box<str>>,
    /// No other word agrees with the answers.
    is_cornered: bool,
}

impl Setter for Evil {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn introduce(&self, _secret: &Secret, out: &mut Vec<Block>) {
        let text = "Evil hangman! The host may change the word, but never lies. Corner it.";
        out.push(KIND.announce(text).into());
    }

    fn is_settled(&self) -> bool {
        self.is_cornered
    }

    /// Takes up to tens of milliseconds. It keeps its word if the dictionary has none that fits.
    fn dodge(&mut self, gallows: &mut Gallows, guess: &Guess, finder: &Finder) {
        let position = gallows.position();
        let [query] = &position.words[..] else { return };
        let is_fresh = |word: &str| !self.avoided.iter().any(|used| **used == *word);
        let mut fitting = FittingWords::new(finder.evil_dictionary(), query, is_fresh);
        match guess {
            Guess::Letter(letter) => fitting.dodge_letter(*letter, position.guesses_left),
            Guess::Word(word) => fitting.dodge_word(word),
        }
        if let Some(pick) = fitting.pick(self.luck)
            && let Ok(secret) = Secret::new(pick.word, "", "")
        {
            gallows.exchange(Arc::new(secret));
            self.is_cornered = pick.is_cornered;
        }
    }

    fn remember(&self, secret: &Secret, dealer: &mut Dealer) {
        let latest = dealer.latest_words(KIND.name);
        latest.pop();
        latest.push(secret.word().into());
    }
}
