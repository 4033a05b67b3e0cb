//! One round of a race: a word, and how each player did.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use super::{Entry, MemberId};
use crate::screen::Outcome;
use crate::words::Secret;

#[derive(Clone, Debug)]
pub struct Round {
    pub number: u32,
    pub secret: Arc<Secret>,
    /// The host wrote a hint for this round, so players see it without asking.
    pub shows_hint: bool,
    pub started: Duration,
    pub limit: Option<Duration>,
    /// In the order of the standings, once the round is over.
    pub entries: Vec<Entry>,
}

impl Round {
    pub fn entry(&self, id: MemberId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.member.id == id)
    }

    pub fn still_playing(&self) -> usize {
        self.entries.iter().filter(|entry| entry.outcome.is_none()).count()
    }

    pub fn deadline(&self) -> Option<Duration> {
        Some(self.started + self.limit?)
    }

    /// The entry of `id`, if that player has not finished.
    pub(super) fn open_entry(&mut self, id: MemberId) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.member.id == id && entry.outcome.is_none())
    }

    /// Those cut off have lost. Solvers rank by misses and then time, the others by letters found.
    pub(super) fn close(&mut self, now: Duration) {
        for entry in self.entries.iter_mut().filter(|entry| entry.outcome.is_none()) {
            entry.outcome = Some(Outcome::Lost);
            entry.time = now.saturating_sub(self.started);
        }
        self.entries.sort_by_key(|entry| {
            let has_left = entry.outcome == Some(Outcome::Abandoned);
            let is_unsolved = entry.outcome != Some(Outcome::Won);
            (has_left, is_unsolved, Reverse(entry.found), entry.misses, entry.time)
        });
    }
}
