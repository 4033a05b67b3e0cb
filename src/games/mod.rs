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
mod lineup;
mod progress;
mod review;
mod spell;

pub use daily::day_of;
pub use dealer::{Dealer, unknown_topic};
pub use dodge::{Dodge, Dodged};
pub use gallows::Gallows;
pub use game::{GIVE_UP, Game, Kind, RaceWord, Step};
pub use progress::Progress;
pub use review::Review;

/// In the order of the menu.
pub static CATALOGUE: [&Kind; 6] =
    [&hangman::KIND, &hello::KIND, &spell::KIND, &lineup::KIND, &evil::KIND, &daily::KIND];

/// What `play` or a bare topic starts.
pub static DEFAULT_GAME: &Kind = &hangman::KIND;

/// What a new room plays.
pub static FIRST_RACE: &Kind = &hangman::KIND;

/// The game of this name, in any case, if a room can play it.
pub fn race_named(name: &str) -> Option<&'static Kind> {
    CATALOGUE.into_iter().find(|kind| kind.race.is_some() && kind.name.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests;
