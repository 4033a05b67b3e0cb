//! The types of matches, house players and reactions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// All that one member can say to the others.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::VariantNames,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Reaction {
    Hi,
    Wow,
    Nice,
    Oops,
    Gg,
}

/// What people call a round: "3", or in a match "2 of 5".
#[derive(Clone, Copy, Debug)]
pub struct RoundLabel {
    pub number: u32,
    pub of: Option<u32>,
}

impl fmt::Display for RoundLabel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.of {
            Some(rounds) => write!(formatter, "{} of {rounds}", self.number),
            None => write!(formatter, "{}", self.number),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchStandingRow {
    /// Empty if it is withheld.
    pub place: Option<usize>,
    pub player: String,
    /// Those of the latest round, if it was a race that they solved.
    pub misses: Option<u8>,
    /// The points that came from the latest round.
    pub gained: u32,
    pub points: u32,
    pub solved: u32,
}

/// A match that is under way, or whose last round is the room's latest.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchView {
    pub rounds: u32,
    pub rounds_played: u32,
    pub turns: bool,
    pub stage: MatchStage,
    /// Until it moves on by itself, outside a round.
    pub seconds_left: Option<u64>,
    /// Who is choosing the word, or is sitting out the round of their turn.
    pub setter: Option<String>,
    pub standings: Vec<MatchStandingRow>,
    /// Empty until it is over.
    pub winners: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MatchStage {
    Break,
    Setting,
    Playing,
    Over,
}
