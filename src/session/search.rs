//! The work that is too slow for an I/O thread, as plain data.

use crate::finder::{Advice, Position};
use crate::games::{Dodge, Dodged};
use crate::library::Library;

#[derive(Debug)]
pub enum Search {
    /// The best letter for a board.
    Advice(Position),
    /// The evil host's answer to a guess.
    Dodge(Dodge),
}

#[derive(Debug)]
pub enum Found {
    Advice(Advice),
    Dodge(Dodged),
}

impl Search {
    /// Whether a game is waiting for it. Moves queue apart, so that advice never holds up a game.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Dodge(_))
    }

    pub fn run(self, library: &Library) -> Found {
        match self {
            Self::Advice(position) => Found::Advice(library.finder().advise(&position)),
            Self::Dodge(dodge) => Found::Dodge(dodge.run(library.finder())),
        }
    }
}
