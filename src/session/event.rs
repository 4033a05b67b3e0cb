//! What goes into a session.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::keys::KeyAnswer;
use super::search::Found;
use crate::protocol::{Code, Notice};
use crate::rooms::{Refusal, Response, Snapshot, Welcome};

pub enum Event {
    /// The visitor has arrived, and is to be greeted.
    Connected,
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
}

pub enum Answer {
    Found(Box<Found>),
    /// To opening or joining a room.
    Entered(Box<Result<Welcome, Refusal>>),
    /// To a request, with the room as it then stood.
    Room(Result<Response, Refusal>, Arc<Snapshot>),
    Key(Box<KeyAnswer>),
    /// Whether the results were written in time.
    Kept(bool),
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

/// Why the server says goodbye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    Quit,
    Idle,
    Shutdown,
    Full,
    AddressFull,
    Protocol,
    ProxyHeader,
    Panic,
    Replaced,
}

impl Farewell {
    /// As the log and the JSON style both give it.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Quit => "quit",
            Self::Idle => "idle",
            Self::Shutdown => "shutdown",
            Self::Full => "full",
            Self::AddressFull => "address_full",
            Self::Protocol => "protocol",
            Self::ProxyHeader => "proxy_header",
            Self::Panic => "panic",
            Self::Replaced => "replaced",
        }
    }

    pub fn notice(self) -> Notice {
        let text = match self {
            Self::Quit => "Thanks for playing. Goodbye!",
            Self::Idle => "You have been idle for too long. Goodbye, and come back soon!",
            Self::Shutdown => "The server is shutting down. Goodbye, and thanks for playing!",
            Self::Full => "Sorry, the server is full. Please try again in a few minutes.",
            Self::AddressFull => "Sorry, the server is full for your address: too many connections from it.",
            Self::Protocol => "Your client sent a message or a negotiation that is too long. Goodbye.",
            Self::ProxyHeader => "This address is a trusted proxy's, so it must send a PROXY header first.",
            Self::Panic => "Sorry, the server hit a fault and has to end this visit. Please reconnect.",
            Self::Replaced => "Your key has been used on another connection, so play goes on there.",
        };
        Notice::new(Code::Goodbye, text).field("reason", self.reason())
    }
}
