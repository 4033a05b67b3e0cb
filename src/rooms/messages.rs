//! The plain data that passes between a room and its members.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::{Name, Round};
use crate::screen::Outcome;
use crate::words::{Deck, Secret, Selection};

pub const MAX_MEMBERS: usize = 100;
pub const MAX_TIMER: Duration = Duration::from_secs(86_400);

/// A connection's id.
pub type MemberId = u64;

/// What a session needs its connection to do for it. No `Debug`: it may hold a key.
pub enum Errand {
    Open { name: Option<Name>, deck: Deck },
    Join { code_or_key: String, name: Option<Name> },
    Ask(Request),
}

#[derive(Clone, Debug)]
pub enum Request {
    Deal(Deal),
    /// `None` for no limit.
    Timer(Option<Duration>),
    Stop,
    Kick(Name),
    Who,
    /// A player's state after a guess, with the outcome if that ended their game.
    Report {
        round: u32,
        misses: u8,
        found: u8,
        outcome: Option<Outcome>,
    },
}

#[derive(Clone, Debug)]
pub enum Deal {
    ToEveryone(Selection),
    ToOthers(Selection),
    HostsOwn(Arc<Secret>),
}

pub enum Answer {
    Entered(Welcome),
    /// Any news is in the next snapshot.
    Done,
    TimerSet(Option<Duration>),
    Kicked(Name),
    /// The room as it is now, with progress that is not worth a snapshot to everyone.
    Who(Arc<Snapshot>),
}

pub struct Welcome {
    pub member: MemberId,
    pub code: String,
    /// Only for the one who opened the room.
    pub key: Option<String>,
    pub snapshot: Arc<Snapshot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// The whole room at one moment. Snapshots may be skipped, so each stands alone.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// Longest-standing first.
    pub members: Vec<Member>,
    pub host: MemberId,
    pub running: Option<Round>,
    /// The last finished rounds, oldest first.
    pub history: VecDeque<Arc<Round>>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub score: u32,
}

/// One player's part in a round, in counts and never in letters.
#[derive(Clone, Debug)]
pub struct Entry {
    /// With the score so far, this round included.
    pub member: Member,
    pub misses: u8,
    pub found: u8,
    /// `None` while still playing.
    pub outcome: Option<Outcome>,
    /// From the round's start to the outcome.
    pub time: Duration,
}

impl Snapshot {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn rounds_finished(&self) -> u32 {
        self.history.back().map_or(0, |round| round.number)
    }
}
