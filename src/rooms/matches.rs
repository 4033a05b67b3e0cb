//! A match: a run of rounds with totals of its own. `room/matches.rs` has the rules that move it on.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::name::Name;
use super::round::{Entry, Round};
use crate::protocol::Outcome;

/// A guesser who misses this often has been stumped, which earns the setter a point.
const MISSES_THAT_STUMP: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// This many rounds, on words that are dealt.
    Rounds(u32),
    /// One round for each person, on a word that they set.
    Turns,
}

impl Format {
    pub const USUAL: Self = Self::Rounds(5);
    pub const MIN_ROUNDS: u32 = 2;
    pub const MAX_ROUNDS: u32 = 20;
}

/// The room keeps its latest match after it is over, for the podium and for a rematch.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Match {
    /// Counts the room's matches, from 1.
    pub number: u32,
    pub format: Format,
    /// It goes down when a setter leaves before their turn.
    pub rounds: u32,
    pub rounds_played: u32,
    /// The room's own number for the last round that the totals include.
    pub latest_round: Option<u32>,
    pub stage: Stage,
    /// Those whose turn has not come yet.
    pub setters: VecDeque<Name>,
    /// Best first.
    pub totals: Vec<Total>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The pause after a round.
    Break {
        until: Duration,
    },
    /// If the setter has not chosen a word in time, one is dealt.
    Setting {
        setter: Name,
        until: Duration,
    },
    Playing,
    /// At a public table, another match begins at `next`.
    Over {
        next: Option<Duration>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Total {
    pub name: Name,
    pub points: u32,
    pub solved: u32,
    /// The points that came from the latest round.
    pub gained: u32,
    /// Those of the latest round, if it was a race that they solved.
    #[serde(default)]
    pub misses: Option<u8>,
}

/// What a round knows of the match that it is part of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MatchRound {
    /// Its place in the match, from 1.
    pub number: u32,
    pub rounds: u32,
    /// Whose turn it is, in a match of turns. They have no board.
    pub setter: Option<Name>,
    /// False if the word was dealt.
    pub is_setters_word: bool,
}

impl Match {
    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over { .. })
    }

    /// Who may set a word now.
    pub fn setter(&self) -> Option<&Name> {
        match &self.stage {
            Stage::Setting { setter, .. } => Some(setter),
            _ => None,
        }
    }

    /// When it next moves on by itself. A round has a deadline of its own.
    pub fn deadline(&self) -> Option<Duration> {
        match self.stage {
            Stage::Break { until } | Stage::Setting { until, .. } => Some(until),
            Stage::Playing => None,
            Stage::Over { next } => next,
        }
    }

    pub fn points_of(&self, name: &Name) -> u32 {
        self.totals.iter().find(|total| total.name == *name).map_or(0, |total| total.points)
    }

    /// Places go by points alone, so equals share one.
    pub fn place_of(&self, total: &Total) -> usize {
        1 + self.totals.partition_point(|other| other.points > total.points)
    }

    pub fn winners(&self) -> impl Iterator<Item = &Total> {
        self.totals.iter().take_while(|total| self.place_of(total) == 1)
    }

    /// Adds a round that has ended. `earned` has the points of each of its entries.
    pub(super) fn add_round(&mut self, round: &Round, earned: &[u32]) {
        for total in &mut self.totals {
            total.gained = 0;
            total.misses = None;
        }
        for (entry, &points) in round.entries.iter().zip(earned) {
            let total = self.add(&entry.member.name, points, entry.has_won());
            if entry.has_won() && !round.game.shares_board() {
                total.misses = Some(entry.progress.misses);
            }
        }
        if let Some(setter) = round.in_match.as_ref().and_then(|part| part.setter.as_ref()) {
            self.add(setter, setters_points(round), false);
        }
        self.totals.sort_by_key(|total| Reverse(total.points));
        self.rounds_played += 1;
        self.latest_round = Some(round.number);
    }

    fn add(&mut self, name: &Name, points: u32, has_solved: bool) -> &mut Total {
        let index = self.totals.iter().position(|total| total.name == *name).unwrap_or_else(|| {
            self.totals.push(Total { name: name.clone(), points: 0, solved: 0, gained: 0, misses: None });
            self.totals.len() - 1
        });
        let total = &mut self.totals[index];
        total.points += points;
        total.gained = points;
        total.solved += u32::from(has_solved);
        total
    }
}

/// A setter does best with a word that is hard but fair. One that beats everybody who tried earns nothing.
pub(super) fn setters_points(round: &Round) -> u32 {
    let is_beaten = |entry: &Entry| entry.outcome == Some(Outcome::Lost) && !entry.has_given_up;
    if !round.in_match.as_ref().is_some_and(|part| part.is_setters_word)
        || round.entries.iter().all(is_beaten)
    {
        return 0;
    }
    let is_stumped = |entry: &&Entry| entry.progress.misses >= MISSES_THAT_STUMP || entry.has_given_up;
    round.entries.iter().filter(is_stumped).count() as u32
}
