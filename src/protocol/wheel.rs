//! The types of the wheel, its bonus round and the audition.

use serde::{Deserialize, Serialize};

use super::blocks::Block;
use super::message::Message;
use crate::words::{Letter, cells};

/// The person's name in a game that they play alone.
pub const YOU: &str = "You";

pub const VOWEL_PRICE: u32 = 250;

/// The tiles in a row of the board.
pub const COLUMNS: usize = 14;

/// In order round the wheel. Each is as likely as any other.
#[rustfmt::skip]
pub const WEDGES: [Wedge; 20] = {
    use Wedge::{Bankrupt, LoseTurn, Money};
    [
        Money(500), Money(300), Money(800), Money(450), Bankrupt, Money(1500), Money(350), Money(600), Money(400),
        LoseTurn, Money(700), Money(300), Money(1000), Money(550), Bankrupt, Money(900), Money(400), Money(650),
        Money(350), Money(750),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Wedge {
    Bankrupt,
    LoseTurn,
    #[serde(untagged)]
    Money(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Contestant {
    pub name: String,
    /// What they have earned on this puzzle, and keep only by solving it.
    pub money: u32,
    pub banked: u32,
}

/// The block `wheel`. It has only what every player may see.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelBoard {
    /// In capitals, with `_` for a hidden letter and a space for a gap.
    pub board: String,
    pub category: String,
    /// In capitals, from A to Z.
    pub called: String,
    /// The reader's name.
    pub you: Option<String>,
    /// Null once the puzzle is over.
    pub turn: Option<String>,
    /// A spin that awaits its consonant.
    pub stake: Option<u32>,
    pub players: Vec<Contestant>,
    /// Every consonant is on show, so there is no more spinning.
    pub only_vowels: bool,
    /// Its place in the game, from 1. Both are 0 in the bonus round.
    pub puzzle: u32,
    pub puzzles: u32,
}

/// How much of a `wheel` block a terminal is shown. A program gets all of it every time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    Whole,
    /// The board alone on one line, for someone who is waiting.
    Line,
    Nothing,
}

impl WheelBoard {
    pub fn drawn(self, drawing: Drawing) -> Block {
        Block::Wheel(Box::new(self), drawing)
    }

    pub fn is_your_turn(&self) -> bool {
        self.turn.is_some() && self.turn == self.you
    }

    /// The board in rows of up to [`COLUMNS`] tiles. No word is split, so a longer one makes a longer row.
    pub fn rows(&self) -> Vec<String> {
        let mut rows: Vec<String> = Vec::new();
        for word in self.board.split(' ') {
            match rows.last_mut() {
                Some(row) if cells(row).count() + 1 + cells(word).count() <= COLUMNS => {
                    *row += &format!(" {word}")
                }
                _ => rows.push(word.to_owned()),
            }
        }
        rows
    }
}

/// A `wheel` block with what a screen needs besides.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WheelView {
    #[serde(flatten)]
    pub board: WheelBoard,
    pub rows: Vec<String>,
    pub wedges: &'static [Wedge],
    pub vowel_price: u32,
    /// In a room, what is left of the time for this move.
    pub seconds_left: Option<u64>,
}

impl From<WheelBoard> for WheelView {
    fn from(board: WheelBoard) -> Self {
        Self { rows: board.rows(), board, wedges: &WEDGES, vowel_price: VOWEL_PRICE, seconds_left: None }
    }
}

/// Why a turn has passed, other than by a spin or a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Passing {
    WrongSolution,
    Passed,
    TooSlow,
    Left,
}

/// Something that has happened at the wheel. None has the text of a wrong solution, which may be nearly right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WheelEvent {
    Spun {
        player: String,
        value: Wedge,
    },
    /// A vowel has no stake.
    LetterCalled {
        player: String,
        letter: Letter,
        count: u32,
        stake: Option<u32>,
    },
    Passed {
        player: String,
        reason: Passing,
    },
    Solved {
        player: String,
        phrase: String,
        prize: u32,
    },
    Unsolved {
        phrase: String,
    },
}

impl WheelEvent {
    pub fn told_to(self, reader: &str) -> Message {
        match self {
            Self::Spun { player, value } => Message::Spun { is_you: player == reader, player, value },
            Self::LetterCalled { player, letter, count, stake } => {
                Message::LetterCalled { is_you: player == reader, player, letter, count, stake }
            }
            Self::Passed { player, reason } => {
                Message::TurnPassed { is_you: player == reader, player, reason }
            }
            Self::Solved { player, phrase, prize } => {
                Message::PuzzleSolved { is_you: player == reader, player, phrase, prize }
            }
            Self::Unsolved { phrase } => Message::PuzzleUnsolved { phrase },
        }
    }
}

/// A letter that another player has called, and that is on the board.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub player: &'a str,
    pub letter: Letter,
    pub count: u32,
    pub stake: Option<u32>,
}

impl<'a> Hit<'a> {
    pub fn of(block: &'a Block) -> Option<Self> {
        match *block {
            Block::Message(Message::LetterCalled {
                ref player,
                letter,
                count: count @ 1..,
                stake,
                is_you: false,
            }) => Some(Self { player, letter, count, stake }),
            _ => None,
        }
    }
}

/// Why a line is no move just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadMove {
    Unknown,
    SpinFirst,
    ConsonantIsDue,
    VowelsAreBought,
    NoVowel,
    OnlyVowels,
    NoSolution,
}

/// What the solver would have picked in the bonus round.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BestPicks {
    /// Three consonants and a vowel.
    pub letters: String,
    /// As those would have left it.
    pub board: String,
    /// How many tiles they would have turned.
    pub tiles: usize,
    /// The same for the player's picks, if they made any.
    pub your_tiles: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditionRow {
    pub number: usize,
    pub category: String,
    /// The answer, once it is solved or the audition is over.
    pub board: String,
    pub solved: bool,
}
