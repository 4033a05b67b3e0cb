//! One round as every member may see it: its times, and how each player is doing.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use super::matches::MatchRound;
use super::name::Name;
use super::shared_board::Commentary;
use super::stopwatch::seconds_until;
use crate::games::{Kind, Progress};
use crate::protocol::Outcome;
use crate::words::Secret;

/// The most solvers that a class shows to its pupils.
pub const MAX_LEADERS: usize = 5;

/// Tells players apart, even those of different processes. It outlives a connection if the player resumes.
pub type PlayerId = u64;

/// No player has this id.
pub const NOBODY: PlayerId = PlayerId::MAX;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: Name,
    /// One for each solve.
    pub score: u32,
    /// More for a better place.
    pub points: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub game: &'static Kind,
    /// The hint for a host who does not play, while the round runs.
    pub hint: Option<Arc<str>>,
    /// The word, once the round is over. Until then only the contest has it.
    pub answer: Option<Arc<Secret>>,
    /// When play begins, which in a class is after a countdown.
    pub opens: Duration,
    pub is_open: bool,
    pub limit: Option<Duration>,
    /// In the order of the standings, once the round is over.
    pub entries: Vec<Entry>,
    /// Set if the round is a spelling test.
    #[serde(default)]
    pub test: Option<Dictation>,
    #[serde(default)]
    pub in_match: Option<MatchRound>,
    #[serde(default)]
    pub glimpse: Option<Glimpse>,
    /// Set if the round is a puzzle at the wheel.
    #[serde(default)]
    pub commentary: Option<Arc<Commentary>>,
}

/// The latest move whose board was shown to those who may see boards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glimpse {
    pub player: PlayerId,
    pub at: Duration,
}

/// How far a spelling test has got.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dictation {
    /// The number of the word that was asked last, from 1.
    pub number: usize,
    pub words: usize,
    /// The words that were asked, once the test is over. Until then only the contest has them.
    pub revealed: Vec<Arc<Secret>>,
}

/// One word on a pupil's marked paper.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Correction {
    /// The word's place in the test, from 0.
    pub index: usize,
    pub answer: Option<String>,
    pub is_right: bool,
    /// From the asking of the word to the answer.
    pub time: Duration,
}

/// One player's part in a round. While the round runs it holds only counts, so it gives away no letter.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    /// With the score so far, this round included.
    pub member: Member,
    /// In a test, it says only whether they have answered the current word.
    pub progress: Progress,
    /// What the game ranks its solvers by, the lowest first.
    pub penalty: u8,
    /// `None` while still playing.
    pub outcome: Option<Outcome>,
    /// From the round's opening to the outcome.
    pub time: Duration,
    /// Why the round ended, if it did so while they were still playing.
    pub cut_off: Option<Ending>,
    /// A name that is new in mid-round may be someone's second try, so it gets no place.
    pub is_ranked: bool,
    /// Their paper, once a test is over.
    #[serde(default)]
    pub corrections: Vec<Correction>,
    /// In a match, they asked for a hint that the game does not show anyway.
    #[serde(default)]
    pub has_taken_hint: bool,
    #[serde(default)]
    pub has_given_up: bool,
}

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    AllDone,
    TimeUp,
    Stopped,
}

impl Entry {
    pub(super) fn new(member: Member, is_ranked: bool) -> Self {
        Self {
            member,
            progress: Progress::default(),
            penalty: 0,
            outcome: None,
            time: Duration::ZERO,
            cut_off: None,
            is_ranked,
            corrections: Vec::new(),
            has_taken_hint: false,
            has_given_up: false,
        }
    }

    pub fn has_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }

    pub fn has_left(&self) -> bool {
        self.outcome == Some(Outcome::Abandoned)
    }

    /// The lowest is first. Solvers go by their game's penalty and then by time, the rest by letters found.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let found = if self.has_won() { u8::MAX } else { self.progress.found };
        let penalty = self.penalty.saturating_add(self.has_taken_hint.into());
        // Time ranks only those who solved the word.
        let time = if self.has_won() { self.time } else { Duration::ZERO };
        (!self.is_ranked, self.has_left(), Reverse(found), penalty, time)
    }
}

/// A room's history holds thousands of entries, so each is written as a row with no field names. The derived
/// `Deserialize` reads a row in the order of the fields, so a new field goes last, with `#[serde(default)]`.
impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            member,
            progress,
            penalty,
            outcome,
            time,
            cut_off,
            is_ranked,
            corrections,
            has_taken_hint,
            has_given_up,
        } = self;
        let (Member { id, name, score, points }, Progress { has_guessed, misses, found }) =
            (member, progress);
        let time = (time.as_secs(), time.subsec_nanos());
        let (member, progress) = ((id, name, score, points), (has_guessed, misses, found));
        (
            member,
            progress,
            penalty,
            outcome,
            time,
            cut_off,
            is_ranked,
            corrections,
            has_taken_hint,
            has_given_up,
        )
            .serialize(serializer)
    }
}

impl Round {
    /// One that opens `now`, with no players yet, and no limit.
    pub(super) fn new(number: u32, game: &'static Kind, now: Duration) -> Self {
        Self {
            number,
            game,
            hint: None,
            answer: None,
            opens: now,
            is_open: true,
            limit: None,
            entries: Vec::new(),
            test: None,
            in_match: None,
            glimpse: None,
            commentary: None,
        }
    }

    pub fn entry(&self, id: PlayerId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.member.id == id)
    }

    /// Whether `id` has a board in it that is not finished.
    pub fn is_playing(&self, id: PlayerId) -> bool {
        self.entry(id).is_some_and(|entry| entry.outcome.is_none())
    }

    /// The place of the entry at `index`, once the round is over. Those who did not solve the word share a place
    /// if nothing but time sets them apart.
    pub fn place(&self, index: usize) -> usize {
        let own = &self.entries[index];
        if own.has_won() {
            return 1 + index;
        }
        // The entries are in order of rank by now.
        1 + self.entries[..index].partition_point(|above| above.rank() < own.rank())
    }

    /// In a match, the setter and those who have solved the word know it already, so the boards tell them nothing.
    pub fn shows_boards_to(&self, member: &Member) -> bool {
        let Some(part) = &self.in_match else { return false };
        part.setter.as_ref() == Some(&member.name) || self.entry(member.id).is_some_and(Entry::has_won)
    }

    /// Rounded up, at the room's time `now`; `None` with no limit.
    pub fn seconds_left(&self, now: Duration) -> Option<u64> {
        Some(seconds_until(self.deadline()?, now.max(self.opens)))
    }

    /// In capitals. It is empty while the round runs.
    pub fn revealed_answer(&self) -> String {
        self.answer.as_deref().map(Secret::revealed).unwrap_or_default()
    }

    pub fn still_playing(&self) -> usize {
        self.entries.iter().filter(|entry| entry.outcome.is_none()).count()
    }

    /// How many of the pupils who are taking a test have answered its current word.
    pub fn answered(&self) -> usize {
        self.entries.iter().filter(|entry| entry.outcome.is_none() && entry.progress.has_guessed).count()
    }

    /// Each word of a finished test on which `entry` was marked.
    pub fn corrections<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = (&'a Secret, &'a Correction)> {
        let word = |index: usize| self.test.as_ref()?.revealed.get(index).map(Arc::as_ref);
        entry.corrections.iter().filter_map(move |correction| Some((word(correction.index)?, correction)))
    }

    pub fn solved(&self) -> usize {
        self.entries.iter().filter(|entry| entry.has_won()).count()
    }

    pub fn deadline(&self) -> Option<Duration> {
        Some(self.opens + self.limit?)
    }

    /// The best solvers so far, whom a whole class may see. Nobody who may come last is among them.
    pub fn leaders(&self) -> Vec<&Entry> {
        let is_running = self.still_playing() > 0;
        let mut ranked: Vec<&Entry> = self.entries.iter().filter(|entry| entry.is_ranked).collect();
        // One who is playing, or has dropped and may return, could yet solve it with no more mistakes.
        ranked.sort_by_key(|entry| match entry.outcome {
            None | Some(Outcome::Abandoned) if is_running => {
                Entry { outcome: Some(Outcome::Won), time: Duration::MAX, ..Entry::clone(entry) }.rank()
            }
            _ => entry.rank(),
        });
        ranked.pop();
        ranked.into_iter().filter(|entry| entry.has_won()).take(MAX_LEADERS).collect()
    }
}
