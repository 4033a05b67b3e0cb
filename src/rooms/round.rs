//! One round of a race: a word, and how each player did.

use std::cmp::Reverse;
use std::time::Duration;

use super::name::Name;
use crate::games::{Kind, Progress, RaceWord};
use crate::screen::Outcome;

/// Tells apart the players of one server.
pub type PlayerId = u64;

#[derive(Clone, Debug)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    pub score: u32,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub number: u32,
    pub game: &'static Kind,
    pub word: RaceWord,
    pub started: Duration,
    pub limit: Option<Duration>,
    /// In the order of the standings, once the round is over.
    pub entries: Vec<Entry>,
}

/// One player's part in a round, in counts and never in letters.
#[derive(Clone, Debug)]
pub struct Entry {
    /// With the score so far, this round included.
    pub member: Member,
    pub progress: Progress,
    /// `None` while still playing.
    pub outcome: Option<Outcome>,
    /// From the round's start to the outcome.
    pub time: Duration,
    /// Why the round ended, if it did so while they were still playing.
    pub cut_off: Option<Ending>,
}

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AllDone,
    TimeUp,
    Stopped,
}

impl Entry {
    pub(super) fn new(member: Member) -> Self {
        Self { member, progress: Progress::default(), outcome: None, time: Duration::ZERO, cut_off: None }
    }
}

impl Round {
    pub fn entry(&self, id: PlayerId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.member.id == id)
    }

    pub fn still_playing(&self) -> usize {
        self.entries.iter().filter(|entry| entry.outcome.is_none()).count()
    }

    pub fn deadline(&self) -> Option<Duration> {
        Some(self.started + self.limit?)
    }

    /// The entry of `id`, if that player has not finished.
    pub(super) fn open_entry(&mut self, id: PlayerId) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.member.id == id && entry.outcome.is_none())
    }

    /// Those cut off have lost. Solvers rank by misses and then time, the others by letters found.
    pub(super) fn close(&mut self, ending: Ending, now: Duration) {
        for entry in self.entries.iter_mut().filter(|entry| entry.outcome.is_none()) {
            entry.outcome = Some(Outcome::Lost);
            entry.time = now.saturating_sub(self.started);
            entry.cut_off = Some(ending);
        }
        self.entries.sort_by_key(|entry| {
            let has_left = entry.outcome == Some(Outcome::Abandoned);
            let is_unsolved = entry.outcome != Some(Outcome::Won);
            (has_left, is_unsolved, Reverse(entry.progress.found), entry.progress.misses, entry.time)
        });
    }
}
