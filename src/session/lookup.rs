//! The finder's slow searches, as plain data that any thread can run.

use crate::finder::{Advice, Finder, Position};

#[derive(Debug)]
pub enum Lookup {
    /// The best letter for a board.
    Best(Position),
}

#[derive(Debug)]
pub enum LookedUp {
    Best(Advice),
}

impl Lookup {
    pub fn run(self, finder: &Finder) -> LookedUp {
        match self {
            Self::Best(position) => LookedUp::Best(finder.advise(&position)),
        }
    }
}
