//! The catalogue of games.
//!
//! A new game is a file here with a [`Kind`] and an `impl` of [`Game`], and an entry in [`CATALOGUE`].

mod daily;
mod dealer;
mod dodge;
mod evil;
mod gallows;
mod game;
mod hangman;
mod hello;

pub use dealer::{Dealer, unknown_topic};
pub use dodge::{Dodge, Dodged};
pub use game::{Game, Kind, Progress, RaceWord, Step};

/// In the order of the menu.
pub static CATALOGUE: [&Kind; 4] = [&hangman::KIND, &hello::KIND, &evil::KIND, &daily::KIND];

/// What a new room plays.
pub static FIRST_RACE: &Kind = &hangman::KIND;
