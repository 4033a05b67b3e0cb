//! What a member asks of a room, and what it says back.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::contest::{Played, SeatView};
use super::matches::Format;
use super::name::Name;
use super::round::PlayerId;
use super::snapshot::Snapshot;
use super::stopwatch::Stopwatch;
use crate::games::house::Level;
use crate::games::{Kind, RaceWord};
use crate::protocol::{Block, Reaction};
use crate::records::{Gradebook, HardWords, Report};
use crate::words::{Secret, Secrets, UnknownTopic};

pub const MAX_MEMBERS: usize = 100;
pub const MAX_BANS: usize = 200;
pub const MAX_TIMER: Duration = Duration::from_secs(86_400);

/// Someone who asks to come in.
#[derive(Clone, Debug)]
pub struct Entrance {
    pub id: PlayerId,
    pub name: Option<Name>,
    /// They gave the host key rather than the code.
    pub has_key: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// By their own choice, which forfeits their board.
    Left,
    /// Their connection ended, or idled out.
    Dropped,
}

/// What a member asks that the room can answer at once, from memory. `Room::ask` has the rule for each.
#[derive(Clone, Debug)]
pub enum Request {
    Who,
    /// The list that the room deals from, to show that page of its topics.
    List {
        page: usize,
    },
    /// A line for the contest. It is ignored unless they are still playing in that round.
    Move {
        round: u32,
        line: Box<str>,
    },
    /// Starts or stops watching. A watcher is woken at most once a second, for any change at all.
    Watch(bool),
    /// `solved` is every word that this pupil has ever solved.
    Practice {
        topic: Box<str>,
        #[expect(clippy::box_collection, reason = "it keeps `Request`, and so every visit, small")]
        solved: Box<HashSet<String>>,
    },
    Practised(Box<Played>),
    /// They have been given the hint for their board in this round.
    TookHint {
        round: u32,
    },
    React(Reaction),
    // The rest are the host's, though whoever's turn it is in a match may deal a word of their own.
    Deal(Deal),
    /// `None` for a rematch.
    Match(Option<Format>),
    StopMatch,
    SeatHousePlayer(Level),
    /// With the `[TOPIC]` that was typed.
    Test(Box<str>),
    /// Moves a test on, from the word of this number or from whichever is current.
    NextWord(Option<usize>),
    Stop,
    Kick(Name),
    Ban(Name),
    Unban(Name),
    MakeHost(Name),
    /// `None` for no limit.
    Timer(Option<Duration>),
    Game(&'static Kind),
    /// As it was typed, so it may be `all`.
    Topic(Box<str>),
    Lock(bool),
    Title(Arc<str>),
    Language(Arc<str>),
}

/// A request that must wait for the store, so `hall/rooms/classes.rs` carries it out and not `Room::ask`.
/// All but practice are for the host only.
///
/// No `Debug`: it may hold a key.
#[derive(Clone)]
pub enum ClassRequest {
    /// With the `[TOPIC]` that was typed.
    Practice(Box<str>),
    /// `None` for all topics.
    Report(Option<Box<str>>),
    Progress,
    PupilWords(Name),
    RemovePupil(Name),
    /// Asks for a key that [`Self::Rekey`] would take. It changes nothing.
    OfferKey,
    /// With the new key, or `None` to have one made.
    Rekey(Option<Box<str>>),
    Recode,
    Disband,
}

impl ClassRequest {
    /// Whether it reads many results, and so may take long.
    pub fn reads_results(&self) -> bool {
        matches!(self, Self::Report(_) | Self::Progress | Self::PupilWords(_))
    }
}

/// The contest's answer to a player's line.
pub struct MoveReply {
    pub blocks: Vec<Block>,
    /// What they see now, unless the line changed nothing.
    pub view: Option<SeatView>,
}

#[derive(Clone, Debug)]
pub enum Deal {
    /// With the `[LEVEL] [TOPIC]` that was typed.
    ToEveryone(Box<str>),
    ToOthers(Box<str>),
    OwnWord(Arc<Secret>),
}

/// The answer to either kind of request, if it is not refused. It has no `Debug`, since it may hold a key.
pub enum Response {
    /// Any news is in the next snapshot.
    Done,
    Moved(Box<MoveReply>),
    /// A new snapshot, with the latest guesses. The published one lacks those, since a guess wakes nobody.
    Who(Arc<Snapshot>),
    /// The same, to someone who has begun to watch.
    Watching(Arc<Snapshot>),
    NotWatching,
    /// `next N` was typed when the test was not at word N, so it has not moved on.
    SameWord,
    List(Arc<Secrets>, usize),
    Practice(&'static Kind, Vec<RaceWord>),
    HintCharged,
    HouseSeated(Name, Level),
    Kicked(Name),
    Banned(Name),
    Unbanned(Name),
    HostSet(Name),
    TimerSet(Option<Duration>),
    /// With how many words lack the hints that it needs.
    GameSet(&'static Kind, usize),
    TopicSet(Option<Arc<str>>),
    Locked(bool),
    TitleSet(Arc<str>),
    LanguageSet(Arc<str>),
    PupilRemoved(Name),
    /// With its topic, if it is on one.
    Report(Box<Report>, Option<Arc<str>>),
    Progress(Box<Gradebook>),
    PupilWords(Name, Box<HardWords>),
    KeyOffered(String),
    Rekeyed(String),
    Recoded(String),
}

/// What a member gets on coming in. No `Debug`: it may hold a key.
pub struct Welcome {
    pub member: PlayerId,
    /// Only for the one who opened the room.
    pub key: Option<String>,
    /// Gives the room's time.
    pub clock: Stopwatch,
    /// The room at the very moment of joining. A later snapshot could already hold a round for this
    /// member, which they would take for one that began without them.
    pub snapshot: Arc<Snapshot>,
    /// What they see of the running round, if they are playing in it.
    pub view: Option<SeatView>,
    /// For a class, whether the store that keeps it will outlast the server.
    pub is_lasting: bool,
    /// What join links start with, if there is a page that others can reach.
    pub page: Option<Arc<str>>,
}

/// What a member finds on returning to the seat that was kept for them. The fields are as in [`Welcome`].
pub struct Comeback {
    pub clock: Stopwatch,
    pub snapshot: Arc<Snapshot>,
    pub view: Option<SeatView>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    NoSuchRoom,
    Full,
    /// The class knows as many names as it can.
    TooManyPupils,
    NameTaken,
    NameNeeded,
    Banned,
    Locked,
    NotHost,
    NotAClass,
    /// A class has no other host than its teacher, and no turns, house players or reactions.
    FriendsOnly,
    NotBanned,
    TooManyBans,
    /// The new host key is not one that the server could have made, or another room has it.
    BadKey,
    RoundRunning,
    NoRound,
    MatchRunning,
    NoMatch,
    NoPublicTables,
    TooManyHousePlayers,
    TooManyReactions,
    NoTest,
    NobodyToPlay,
    TooFewForWheel,
    /// The wheel takes no word of a member's own, and nobody sits it out.
    NotInWheel,
    NobodyToTest,
    NoSuchMember,
    OwnName,
    UnknownTopic(UnknownTopic),
    /// The address has opened its share.
    TooManyClassesToday,
    /// The server holds all that it can.
    TooManyClasses,
    /// The classes that the address has open hold its share of words.
    TooManyLists,
    /// The address has saved all the lists that it may today.
    TooManyListsToday,
    /// The address has all the projectors that it may.
    TooManyProjectors,
    /// A restart has stopped a round's clock, which only a member's return may start again.
    Paused,
    /// The database was told to make the change, and has not yet answered.
    Unconfirmed,
    /// The database did not answer.
    Unavailable,
    /// It is open on another instance, which may have given its address.
    Elsewhere(Option<String>),
}
