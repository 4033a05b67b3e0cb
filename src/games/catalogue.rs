//! The list of games, and finding one in it by name.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::game::{Game, Kind};

/// In the order of the menu.
#[rustfmt::skip]
pub static CATALOGUE: &[&Kind] = &[
    &super::hangman::KIND,
    &super::hello::KIND,
    &super::spell::KIND,
    &super::lineup::KIND,
    &super::evil::KIND,
    &super::wheel::KIND,
    &super::bonus::KIND,
    &super::audition::KIND,
    &super::daily::KIND,
];

/// What `play` or a bare topic starts.
pub static DEFAULT_GAME: &Kind = &super::hangman::KIND;

/// What a new room plays.
pub static FIRST_RACE: &Kind = &super::hangman::KIND;

/// The game under which a spelling test's results are kept.
pub static SPELL: &Kind = &super::spell::KIND;

fn named(name: &str) -> Option<&'static Kind> {
    CATALOGUE.iter().copied().find(|kind| kind.name.eq_ignore_ascii_case(name))
}

/// The game of this name, in any case, if some room can play it.
pub fn room_game_named(name: &str) -> Option<&'static Kind> {
    named(name).filter(|kind| kind.is_for_rooms())
}

impl Kind {
    /// Whether a room plays it in turns on one board, and not as a race.
    pub fn shares_board(&self) -> bool {
        self.name == super::wheel::KIND.name
    }

    /// Whether it is played on puzzles, which are phrases with a category, rather than on words.
    pub fn has_puzzles(&self) -> bool {
        [&super::wheel::KIND, &super::bonus::KIND, &super::audition::KIND]
            .iter()
            .any(|kind| kind.name == self.name)
    }

    pub fn is_for_rooms(&self) -> bool {
        self.race.is_some() || self.shares_board()
    }
}

/// The game of this name, in any case, if it can be raced.
pub fn race_named(name: &str) -> Option<&'static Kind> {
    named(name).filter(|kind| kind.race.is_some())
}

impl<'de> Deserialize<'de> for &'static Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        named(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("no such game"))
    }
}

impl<'de> Deserialize<'de> for Box<dyn Game> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (kind, state) = <(&Kind, Value)>::deserialize(deserializer)?;
        (kind.restore)(state).map_err(D::Error::custom)
    }
}
