//! The work that is too slow for an I/O thread, as plain data.

use super::lookup::{LookedUp, Lookup};
use crate::games::{Dodge, Dodged};
use crate::library::Library;

#[derive(Debug)]
pub enum Search {
    Lookup(Lookup),
    /// The evil host's answer to a guess.
    Dodge(Dodge),
}

#[derive(Debug)]
pub enum Found {
    Lookup(LookedUp),
    Dodge(Dodged),
}

impl Search {
    /// Whether a game is waiting for it. Moves queue apart, so that advice never holds up a game.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Dodge(_))
    }

    pub fn run(self, library: &Library) -> Found {
        match self {
            Self::Lookup(lookup) => Found::Lookup(lookup.run(library.finder())),
            Self::Dodge(dodge) => Found::Dodge(dodge.run(library.finder())),
        }
    }
}
