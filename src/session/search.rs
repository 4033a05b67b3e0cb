//! The work that is too slow for an I/O thread, as plain data.

use super::join_link::JoinLink;
use super::lookup::{LookedUp, Lookup};
use crate::games::{Dodge, Dodged, Review};
use crate::library::Library;
use crate::protocol::Message;

#[derive(Debug)]
pub enum Search {
    Lookup(Lookup),
    /// The evil host's answer to a guess.
    Dodge(Dodge),
    /// One more guess of a review.
    Review(Review),
    Qr(JoinLink),
}

#[derive(Debug)]
pub enum Found {
    Qr(Message),
    Lookup(LookedUp),
    Dodge(Dodged),
    Review(Review),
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
            Self::Qr(link) => Found::Qr(link.message_with_qr()),
            Self::Review(mut review) => {
                review.advance(library.finder());
                Found::Review(review)
            }
        }
    }
}
