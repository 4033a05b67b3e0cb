//! A guess, the board that answers it, and how a game ends.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::words::{Letter, LetterSet, cells};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Lost,
    Abandoned,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Abandoned => "abandoned",
        }
    }
}

/// A saved game has a guess as `"e"` or `{"word": "OTTER"}`. Replies have it as it is displayed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guess {
    /// Its letters alone, in capitals.
    Word(Box<str>),
    #[serde(untagged)]
    Letter(Letter),
}

impl Guess {
    pub fn letter(&self) -> Option<Letter> {
        match self {
            Self::Letter(letter) => Some(*letter),
            Self::Word(_) => None,
        }
    }

    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Letter(_) => None,
            Self::Word(word) => Some(word),
        }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(formatter),
            Self::Word(word) => formatter.write_str(word),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    /// In capitals, with `_` for a hidden letter and a space for a gap.
    pub word: String,
    pub missed: Vec<Guess>,
    pub guesses_left: u8,
    /// The letters of A to Z not yet guessed; `None` if the word has letters of another alphabet.
    pub unused: Option<LetterSet>,
    /// The guess that this board answers.
    pub guess: Option<Guess>,
    /// The whole word, on the last board of a lost game.
    pub answer: Option<String>,
}

impl Board {
    pub(super) fn is_miss(&self) -> bool {
        self.guess.is_some() && self.guess.as_ref() == self.missed.last()
    }

    /// How many cells hold the letter just guessed.
    pub(super) fn revealed(&self) -> usize {
        let guessed = self.guess.as_ref().and_then(Guess::letter);
        cells(&self.word).filter(|cell| Letter::any_of_cell(cell, |letter| Some(letter) == guessed)).count()
    }

    pub(super) fn is_just_revealed(&self, cell: &str) -> bool {
        matches!(self.guess, Some(Guess::Letter(letter)) if Letter::any_of_cell(cell, |own| own == letter))
    }
}

/// A board as the JSON style writes it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Board"))]
pub struct JsonBoard {
    word: String,
    missed: Vec<String>,
    guesses_left: u8,
    pub unused: Option<String>,
    guess: Option<String>,
    hit: Option<bool>,
}

impl From<&Board> for JsonBoard {
    fn from(board: &Board) -> Self {
        let capital = |index: usize| Letter::from_index(index).upper();
        Self {
            word: board.word.clone(),
            missed: board.missed.iter().map(Guess::to_string).collect(),
            guesses_left: board.guesses_left,
            unused: board.unused.map(|unused| unused.indices().map(capital).collect()),
            guess: board.guess.as_ref().map(Guess::to_string),
            hit: board.guess.as_ref().map(|_| !board.is_miss()),
        }
    }
}

/// Serialises a value as the string that it displays as.
pub(super) fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
