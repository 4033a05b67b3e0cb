//! A phrase on a board, and the letters that have been called.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::finder::Position;
use crate::protocol::WheelBoard;
use crate::words::{GUESSES, Letter, LetterSet, Secret, cells};

pub const VOWELS: LetterSet = LetterSet::of_key("aeiou");
pub const CONSONANTS: LetterSet = LetterSet::of_key("bcdfghjklmnpqrstvwxyz");

/// For a puzzle whose list gives it no topic.
const NO_CATEGORY: &str = "Puzzle";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Puzzle {
    secret: Arc<Secret>,
    called: LetterSet,
    /// The whole phrase is on show, whatever has been called.
    is_revealed: bool,
}

impl Puzzle {
    pub fn new(secret: Arc<Secret>) -> Self {
        Self { secret, called: LetterSet::NONE, is_revealed: false }
    }

    pub fn secret(&self) -> &Arc<Secret> {
        &self.secret
    }

    pub fn category(&self) -> &str {
        if self.secret.topic().is_empty() { NO_CATEGORY } else { self.secret.topic() }
    }

    pub fn called(&self) -> LetterSet {
        self.called
    }

    /// Shows these letters. Returns how many tiles that turns.
    pub fn call(&mut self, letters: LetterSet) -> u32 {
        let before = self.blanks();
        self.called |= letters;
        (before - self.blanks()) as u32
    }

    pub fn reveal(&mut self) {
        self.is_revealed = true;
    }

    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    /// The letters of the phrase that have not been called.
    pub fn uncalled(&self) -> LetterSet {
        self.secret.letters().collect::<LetterSet>() - self.called
    }

    pub fn blanks(&self) -> usize {
        self.board().matches('_').count()
    }

    /// The part of its tiles that are turned, from 0 to 1.
    pub fn share_shown(&self) -> f64 {
        let tiles = cells(self.secret.word()).filter_map(Letter::of_cell).count();
        1.0 - self.blanks() as f64 / tiles as f64
    }

    /// In capitals, with `_` for a hidden letter.
    pub fn board(&self) -> String {
        self.secret.masked(|letter| self.is_revealed || self.called.has(letter))
    }

    /// What anyone can see of it, for the finder.
    pub fn position(&self) -> Position {
        let absent = self.called - self.secret.letters().collect();
        let mut position = Position::of_game(&self.board(), absent, std::iter::empty(), GUESSES);
        position.is_brief = true;
        position
    }

    /// Its part of the block that shows it.
    pub fn block(&self) -> WheelBoard {
        WheelBoard {
            board: self.board(),
            category: self.category().to_owned(),
            called: self.called.indices().map(|index| Letter::from_index(index).upper()).collect(),
            ..WheelBoard::default()
        }
    }
}
