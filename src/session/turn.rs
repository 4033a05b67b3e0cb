//! What goes into a session, and what comes out.

use std::borrow::Cow;
use std::time::{Duration, Instant, SystemTime};

use crate::rooms::Errand;
use crate::screen::{Block, Code, Notice, Outcome};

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

/// The kinds of slow work, which queue apart so that advice never holds up a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Advice,
    Move,
}

/// What the operator's log should say. Nothing here is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    GameStarted { game: &'static str },
    GameEnded { game: &'static str, outcome: Outcome, misses: u8, duration: Duration },
}

/// Collects the results of one input, or of one piece of a room's news.
pub struct Turn {
    pub now: Moment,
    pub(super) blocks: Vec<Block>,
    pub events: Vec<Event>,
    pub errand: Option<Errand>,
    /// The reply is a goodbye.
    pub is_last: bool,
    /// The reader's line is still open: no Enter ended it, or JSON is to follow a text prompt.
    pub(super) breaks_line: bool,
}

impl Turn {
    pub fn at(now: Moment) -> Self {
        Self { now, blocks: Vec::new(), events: Vec::new(), errand: None, is_last: false, breaks_line: false }
    }

    pub fn is_silent(&self) -> bool {
        self.blocks.is_empty()
    }

    pub(super) fn say(&mut self, block: impl Into<Block>) {
        self.blocks.push(block.into());
    }

    pub(super) fn refuse(&mut self, code: Code, text: impl Into<Cow<'static, str>>) {
        self.say(Notice::refusal(code, text));
    }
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
        }
    }

    pub fn notice(self) -> Notice {
        let text = match self {
            Self::Quit => "Thanks for playing. Goodbye!",
            Self::Idle => "You have been idle for too long. Goodbye, and come back soon!",
            Self::Shutdown => "The server is shutting down. Goodbye, and thanks for playing!",
            Self::Full => "Sorry, the server is full. Please try again in a few minutes.",
            Self::AddressFull => "Sorry, the server is full for your address: too many connections from it.",
            Self::Protocol => "Your client sent a telnet negotiation that is too long. Goodbye.",
            Self::ProxyHeader => "This address is a trusted proxy's, so it must send a PROXY header first.",
            Self::Panic => "Sorry, the server hit a fault and has to end this visit. Please reconnect.",
        };
        Notice::new(Code::Goodbye, text).field("reason", self.reason())
    }
}
