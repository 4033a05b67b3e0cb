//! The games.
//!
//! A new game is a file here with a [`Kind`] and an `impl` of [`Game`], and a line in [`CATALOGUE`].

mod audition;
mod bonus;
mod catalogue;
mod commands;
pub mod daily;
mod dealer;
mod evil;
mod gallows;
mod game;
mod hangman;
mod hello;
pub mod house;
mod lineup;
mod moves;
mod progress;
mod review;
mod spell;
pub mod wheel;

pub use catalogue::{CATALOGUE, DEFAULT_GAME, FIRST_RACE, SPELL, race_named, room_game_named};
pub use commands::GIVE_UP;
pub use dealer::{Dealer, unknown_topic};
pub use game::{Counts, Game, Kind, Listener, NewGame, RaceWord, Review, Step};
pub use progress::Progress;

#[cfg(test)]
mod tests;
