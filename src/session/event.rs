//! What goes into a session.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::daily::{DailyStep, DailyVerdict};
use super::keys::KeyAnswer;
use super::search::Found;
pub use crate::protocol::Farewell;
use crate::records::{DailyScores, Day};
use crate::rooms::{Refusal, Response, Snapshot, Welcome};

pub enum Event {
    /// The visitor has arrived, and is to be greeted.
    Connected {
        /// How many others are connected.
        others: usize,
        has_public_tables: bool,
    },
    Input(Input),
    /// The room that they are in has changed.
    News(Arc<Snapshot>),
    /// The result of the last effect that needed one.
    Answer(Answer),
    /// The server is ending the visit, and can still say why.
    Goodbye(Farewell),
    /// The visitor has gone, and cannot be told anything.
    Disconnected,
    /// The connection is ending, with this goodbye if it can be said, but the visit may be resumed.
    Parked(Option<Farewell>),
    /// The server is stopping, and has tried to leave this visit or its seat for the next one.
    HandedOver(Box<WayBack>),
}

/// How a visitor comes back after a restart. No `Debug`: it may hold a key.
pub enum WayBack {
    Key(String),
    /// They have no player key, but their seat is kept, for their name or for the host key that they came in by.
    Seat {
        host_key: Option<Box<str>>,
    },
    /// The database did not answer.
    Unknown,
}

pub enum Answer {
    Found(Box<Found>),
    /// To opening or joining a room.
    Entered(Box<Result<Welcome, Refusal>>),
    Projecting(Box<Result<Welcome, Refusal>>),
    /// To a request, with the room as it then stood.
    Room(Result<Response, Refusal>, Arc<Snapshot>),
    Key(Box<KeyAnswer>),
    /// Whether the results were written in time.
    Kept(bool),
    DailyKept(Box<(DailyStep, DailyVerdict)>),
    /// They are empty if the store has none, or did not answer.
    DailyScores(Day, Box<DailyScores>),
    /// An answer that tells of a change which the database has been told to make, but has not yet confirmed.
    Unconfirmed(Box<Answer>),
}

impl From<KeyAnswer> for Answer {
    fn from(answer: KeyAnswer) -> Self {
        Self::Key(Box::new(answer))
    }
}

/// Something that the visitor sent and that gets a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    TooLong,
    BadEncoding,
    Interrupt,
    AreYouThere,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub instant: Instant,
    /// Only for the date.
    pub wall: SystemTime,
}
