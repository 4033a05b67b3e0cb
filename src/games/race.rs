//! Hangman on a word that others are still guessing, so only a winner gets to see it.

use std::sync::Arc;

use super::hangman::{self, Hangman, Host};
use super::{Game, Kind, hint_for};
use crate::screen::{Block, Outcome};
use crate::words::Secret;

/// Not in the catalogue, since no command starts it.
pub static KIND: Kind = Kind { name: "race", ..hangman::KIND };

pub fn deal(secret: Arc<Secret>, shows_hint: bool) -> Box<dyn Game> {
    let host = Sealed { hinted: shows_hint.then(|| Arc::clone(&secret)) };
    Box::new(Hangman::new(secret, host))
}

struct Sealed {
    hinted: Option<Arc<Secret>>,
}

impl Host for Sealed {
    fn introduce(&self, out: &mut Vec<Block>) {
        out.extend(self.hinted.as_deref().map(hint_for).map(Block::from));
    }

    fn reveals(&self, outcome: Outcome) -> bool {
        outcome == Outcome::Won
    }
}
