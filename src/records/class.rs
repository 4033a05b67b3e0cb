//! A class as it is kept between lessons. None of this may be logged: it holds names and guesses.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, SystemTime};

use super::key::KeyHash;
use crate::protocol::Outcome;
use crate::words::Secret;

/// The names that one class knows, present or not.
pub const MAX_PUPILS: usize = 200;

/// Stays the same when the class's code or key is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub i64);

/// For the log, where tools that read JSON would round so long a number.
impl fmt::Display for ClassId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClassSettings {
    /// The teacher's name.
    pub owner: String,
    /// The game's name in the catalogue.
    pub game: String,
    /// `None` for all topics.
    pub topic: Option<String>,
    /// `None` for no limit.
    pub timer: Option<Duration>,
    pub locked: bool,
    pub rounds_played: u32,
    pub title: Option<String>,
    /// The list's language, as a tag such as `fr-FR`.
    pub language: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pupil {
    /// The name with its case folded, which tells one pupil from another.
    pub key: String,
    /// The name as it is shown.
    pub name: String,
    pub score: u32,
    pub points: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredClass {
    pub id: ClassId,
    pub code: String,
    pub key_hash: KeyHash,
    pub settings: ClassSettings,
    /// In the order of their keys.
    pub pupils: Vec<Pupil>,
    /// By their keys.
    pub pupils_with_results: HashSet<String>,
    /// In the order in which they were made.
    pub bans: Vec<Ban>,
    /// `None` while the class uses the server's list.
    pub list: Option<Vec<Secret>>,
}

/// A name that a class keeps out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    /// The name, folded as a pupil's is.
    pub key: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClassChange {
    /// All of them, in place of the last.
    Bans(Vec<Ban>),
    Settings(ClassSettings),
    /// Adds the pupil, or updates the one with this key.
    Pupil(Pupil),
    /// Erases the pupil with this key, and their results.
    RemovePupil(String),
    Result(ClassResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultKind {
    Round,
    Practice,
    /// One word of a spelling test. All the results of a test have the same time, that of its end, which tells
    /// them from another test's. Each is won or lost, so a pupil's mark is the number that they won.
    Test,
}

impl ResultKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Round => "round",
            Self::Practice => "practice",
            Self::Test => "test",
        }
    }
}

/// One pupil's game on one word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassResult {
    /// Random, and drawn once for the game. A later result with this id is the same game, further on:
    /// it updates the fields from `outcome` down, so neither a retry nor a rejoin can double it.
    pub id: i64,
    pub time: SystemTime,
    pub kind: ResultKind,
    pub game: String,
    /// Empty if the word has none.
    pub topic: String,
    pub word: String,
    /// The whole pupil, so that the result can be kept even if the write that enrolled them was lost.
    pub pupil: Pupil,
    pub outcome: Outcome,
    pub misses: u8,
    pub seconds: u32,
    pub has_guessed: bool,
    /// As they were typed. The store keeps the first few, cut short and made safe to print.
    pub wrong_answers: Vec<String>,
}
