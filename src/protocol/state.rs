//! The larger groups of facts that messages carry.

use serde::Serialize;

use crate::words::{GUESSES, Slip};

/// What can be chosen from a word list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Topics {
    /// Up to 100.
    pub topics: Vec<String>,
    pub total: usize,
    /// Every letter in the list, unless there are too many for a keyboard.
    pub alphabet: Option<Vec<String>>,
    /// How many topics come before these.
    pub skipped: usize,
    /// What `topics` takes to give those that come after.
    pub next_page: Option<usize>,
    /// Whether a topic is named like a level, or `all`.
    #[serde(skip)]
    pub needs_quotes: bool,
    /// Whether any word has a letter outside plain A to Z, such as one with an accent.
    pub beyond_a_to_z: bool,
}

/// A player's record.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stats {
    pub played: u32,
    pub wins: u32,
    pub losses: u32,
    pub streak: u32,
    pub best_streak: u32,
    pub daily_streak: u32,
    pub daily_played: bool,
    #[cfg_attr(test, ts(type = "Array<number>"))]
    pub wins_by_misses: [u32; GUESSES as usize],
    pub saved: bool,
}

/// A wrong try at a spelling.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Misspelling {
    /// As it was typed.
    pub attempt: String,
    /// How many letters came before the first slip.
    pub right: usize,
    pub slip: Slip,
    /// A board that shows those letters.
    pub word: String,
    pub tries_left: usize,
}

/// A word for the client to speak aloud.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Speech {
    pub word: String,
    /// A tag such as `fr-FR`, if the language is known.
    pub language: Option<String>,
}

/// Where a pupil is in their practice.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PracticeWord {
    pub number: usize,
    pub words: usize,
    /// Whether this word was lost earlier, and has come round once more.
    pub again: bool,
    pub game: &'static str,
}

/// A word of a spelling test, for the teacher alone.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestWord {
    pub number: usize,
    pub words: usize,
    /// As the list has it, such as `sofa/couch`.
    pub word: String,
    /// One form of it, for her device to speak.
    pub say: Speech,
    /// As it was written, so it may hold the word.
    pub hint: Option<String>,
}

/// What a whole class may be shown of a spelling test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestProgress {
    /// Of the word that was asked last.
    pub number: usize,
    pub words: usize,
    /// How many of the pupils who are playing have answered it.
    pub answered: usize,
}

/// A room, as one member may see it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomState {
    pub room: String,
    pub class: bool,
    pub public: bool,
    /// What the teacher calls the class.
    pub title: Option<String>,
    /// The language of its list, as a tag such as `fr-FR`.
    pub language: Option<String>,
    pub host: Option<String>,
    pub host_present: bool,
    pub is_host: bool,
    pub game: &'static str,
    pub topic: Option<String>,
    pub timer: Option<u64>,
    pub locked: bool,
    /// The size of a class's own list.
    pub own_words: Option<usize>,
    pub members: usize,
    pub round: Option<RunningRound>,
    pub last_round: Option<RoundProgress>,
}

/// What a whole class may be shown of a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundProgress {
    pub number: u32,
    pub players: usize,
    pub playing: usize,
    pub solved: usize,
    pub leaders: Vec<String>,
    pub test: Option<TestProgress>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunningRound {
    #[serde(flatten)]
    pub progress: RoundProgress,
    pub game: &'static str,
    /// False during the countdown.
    pub open: bool,
    pub seconds: Option<u64>,
    pub seconds_left: Option<u64>,
    /// Only for a projector, and for a host who has no board.
    pub hint: Option<String>,
    /// For the same two: the word's letters, if they are the players' clue.
    pub shuffled: Option<Vec<String>>,
}
