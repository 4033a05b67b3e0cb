//! The work that is too slow for an I/O thread, as plain data.

use std::sync::Arc;

use super::join_link::JoinLink;
use super::lookup::{LookedUp, Lookup};
use crate::games::{Game, Review, Step, daily};
use crate::library::Library;
use crate::protocol::{Block, DailyComparison, Message};
use crate::words::Secret;

#[derive(Debug)]
pub enum Search {
    Lookup(Lookup),
    /// A line that a game found slow, with a copy of the game to play it on.
    Move(Box<dyn Game>, Box<str>),
    /// One more step of a review.
    Review(Box<dyn Review>),
    Qr(JoinLink),
    /// The solver plays a daily's word, which completes the comparison.
    Par(Arc<Secret>, DailyComparison),
}

#[derive(Debug)]
pub enum Found {
    Qr(Message),
    Compared(DailyComparison),
    Lookup(LookedUp),
    Moved(Moved),
    Review(Box<dyn Review>),
}

/// A game after a slow move, with what the move did and said.
#[derive(Debug)]
pub struct Moved {
    pub game: Box<dyn Game>,
    pub step: Step,
    pub blocks: Vec<Block>,
}

impl Search {
    /// Whether a game is waiting for it. Moves queue apart, so that advice never holds up a game.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move(..) | Self::Par(..))
    }

    pub fn run(self, library: &Library) -> Found {
        match self {
            Self::Lookup(lookup) => Found::Lookup(lookup.run(library.finder())),
            Self::Move(mut game, line) => {
                let mut blocks = Vec::new();
                let step = game.play_slowly(&line, library.finder(), &mut blocks);
                Found::Moved(Moved { game, step, blocks })
            }
            Self::Par(secret, comparison) => {
                Found::Compared(DailyComparison { par: daily::par(secret, library.finder()), ..comparison })
            }
            Self::Qr(link) => Found::Qr(link.message_with_qr()),
            Self::Review(mut review) => {
                review.advance(library.finder());
                Found::Review(review)
            }
        }
    }
}
