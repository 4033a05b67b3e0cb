//! What a member asks of a room, and what it says back.

use std::sync::Arc;
use std::time::Duration;

use super::name::Name;
use super::round::PlayerId;
use super::snapshot::Snapshot;
use crate::games::Progress;
use crate::screen::Outcome;
use crate::words::{Secret, UnknownTopic};

pub const MAX_MEMBERS: usize = 100;
pub const MAX_TIMER: Duration = Duration::from_secs(86_400);

#[derive(Clone, Debug)]
pub enum Request {
    Deal(Deal),
    /// `None` for no limit.
    Timer(Option<Duration>),
    Stop,
    Kick(Name),
    Who,
    /// A player's state after a move, with the outcome if that ended their game.
    Report {
        round: u32,
        progress: Progress,
        outcome: Option<Outcome>,
    },
}

#[derive(Clone, Debug)]
pub enum Deal {
    /// With the `[LEVEL] [TOPIC]` that was typed.
    ToEveryone(Box<str>),
    ToOthers(Box<str>),
    HostsOwn(Arc<Secret>),
}

pub enum Response {
    /// Any news is in the next snapshot.
    Done,
    TimerSet(Option<Duration>),
    Kicked(Name),
    /// The room as it is now, with progress that is not worth a snapshot to everyone.
    Who(Arc<Snapshot>),
}

/// No `Debug`: it may hold a key.
pub struct Welcome {
    pub member: PlayerId,
    pub code: String,
    /// Only for the one who opened the room.
    pub key: Option<String>,
    /// The room at the very moment of joining. A later snapshot could already hold a round for this
    /// member, which they would take for one that began without them.
    pub snapshot: Arc<Snapshot>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchRoom,
    Full,
    NameTaken,
    Banned,
    NotHost,
    RoundRunning,
    NoRound,
    NobodyToPlay,
    NoSuchMember,
    OwnName,
    UnknownTopic(UnknownTopic),
}
