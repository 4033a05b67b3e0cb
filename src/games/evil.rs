//! Hangman against a host who changes the word, but never contradicts an answer.

use std::sync::Arc;
use std::time::SystemTime;

use super::gallows::Gallows;
use super::hangman::{Hangman, Host};
use super::{Dealer, Game, Kind};
use crate::finder::evil::{Options, Pick, opening};
use crate::screen::{Block, Code, Guess, Notice, Outcome};
use crate::words::{MAX_WORD_CHARS, Secret, letters};

/// Long enough for a good player to corner the host; see `docs/performance.md`.
const DEFAULT_LENGTH: usize = 8;

/// How many of its own last words the host avoids, so that the same letters do not win twice.
const REMEMBERED_WORDS: usize = 100;

pub static KIND: Kind = Kind {
    name: "evil",
    arguments: "[LENGTH]",
    summary: "Hangman against a host who cheats",
    rules: "Type a letter, or the whole word. The eighth wrong guess ends the game.\n\
            The host may change the word, but every answer that it gave stays true.",
    commands: &[],
    sequel: None,
    start,
};

fn start(arguments: &str, dealer: &mut Dealer, _now: SystemTime) -> Result<Box<dyn Game>, Notice> {
    let dictionary = dealer.library.finder().evil_dictionary();
    let usable = || (1..=MAX_WORD_CHARS).filter(|&length| dictionary.count_of_length(length) > 0);
    let length = match arguments {
        "" => usable().min_by_key(|length| length.abs_diff(DEFAULT_LENGTH)),
        _ => usable().find(|&length| arguments.parse() == Ok(length)),
    };
    let refusal = || {
        let (shortest, longest) = (usable().next().unwrap_or(0), usable().next_back().unwrap_or(0));
        let text =
            format!("The host has no words of that length. Its words run from {shortest} to {longest}.");
        Notice::refusal(Code::BadLength, text)
    };
    let length = length.ok_or_else(refusal)?;

    // Once it has used every word of a length, it takes back all but the latest.
    let is_of_length = |word: &str| letters(word).count() == length;
    let mut used: Vec<Box<str>> =
        dealer.evil_words.iter().filter(|word| is_of_length(word)).cloned().collect();
    let available = dictionary.count_of_length(length);
    if used.len() >= available {
        used.drain(..used.len() - usize::from(available > 1));
        dealer.evil_words.retain(|word| !is_of_length(word) || used.contains(word));
    }
    let mut host = Evil { luck: dealer.deck.random(), used, is_cornered: false };
    let pick = opening(dictionary, length, host.luck, |word| host.is_fresh(word));
    let secret = host.hold(pick).ok_or_else(refusal)?;
    Ok(Box::new(Hangman::new(secret, host)))
}

struct Evil {
    luck: u64,
    used: Vec<Box<str>>,
    is_cornered: bool,
}

impl Evil {
    fn is_fresh(&self, word: &str) -> bool {
        !self.used.iter().any(|used| **used == *word)
    }

    fn hold(&mut self, pick: Option<Pick<'_>>) -> Option<Arc<Secret>> {
        let pick = pick?;
        let secret = Secret::new(pick.word, "", "").ok()?;
        self.is_cornered = pick.is_cornered;
        Some(Arc::new(secret))
    }
}

impl Host for Evil {
    fn introduce(&self, out: &mut Vec<Block>) {
        let text = "Evil hangman! The host may change the word, but never lies. Corner it.";
        out.push(KIND.announce(text).into());
    }

    fn is_settled(&self) -> bool {
        self.is_cornered
    }

    fn reconsider(&mut self, gallows: &mut Gallows, guess: &Guess, dealer: &Dealer) {
        if self.is_cornered {
            return;
        }
        let position = gallows.position();
        let [query] = &position.words[..] else { return };
        let mut options =
            Options::new(dealer.library.finder().evil_dictionary(), query, |word| self.is_fresh(word));
        match guess {
            Guess::Letter(letter) => options.dodge_letter(*letter, position.guesses_left),
            Guess::Word(word) => options.dodge_word(word),
        }
        if let Some(secret) = self.hold(options.pick(self.luck)) {
            gallows.secret = secret;
        }
    }

    fn sign_off(&self, gallows: &Gallows, _outcome: Outcome, dealer: &mut Dealer, _out: &mut Vec<Block>) {
        if dealer.evil_words.len() == REMEMBERED_WORDS {
            dealer.evil_words.remove(0);
        }
        dealer.evil_words.push(gallows.secret.word().into());
    }
}
