//! What house players have in common in every game: their levels, their names, and their feel for letters.

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::words::{Letter, LetterSet};

/// A room has at most one house player of each name.
pub const NAMES: [&str; 7] = ["Pip", "Cog", "Fizz", "Bolt", "Dot", "Moss", "Zed"];

/// It follows a house player's name wherever that is shown.
pub const LABEL: &str = " (bot)";

/// How many of the words that fit a board come to mind. This also keeps a move to some tens of microseconds.
pub const WORDS_IN_MIND: usize = 200;

/// The share of English words' letters that each of A to Z has, in thousandths.
const FREQUENCIES: [u32; 26] =
    [85, 21, 45, 34, 112, 18, 25, 30, 75, 2, 11, 55, 30, 67, 72, 32, 2, 76, 57, 70, 36, 10, 13, 3, 18, 3];

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    /// Reads a command's argument. With none, it is medium.
    pub fn typed(text: &str) -> Option<Self> {
        if text.is_empty() { Some(Self::Medium) } else { text.parse().ok() }
    }

    /// The chance that it thinks of the words that fit a board, before it picks a letter.
    pub fn chance_of_thinking(self) -> f64 {
        match self {
            Self::Easy => 0.05,
            Self::Medium => 0.5,
            Self::Hard => 0.95,
        }
    }
}

/// One of `letters`, the commoner the likelier.
pub fn any_common_letter(letters: LetterSet, luck: &mut impl Rng) -> Option<Letter> {
    let indices: Vec<usize> = letters.indices().collect();
    indices.choose_weighted(luck, |&index| FREQUENCIES[index]).ok().map(|&index| Letter::from_index(index))
}
