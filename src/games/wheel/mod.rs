//! The wheel: players take turns to spin for consonants, buy vowels and solve a phrase.
//!
//! `rules` has the game itself, once. `solo` plays it against house players, and `rooms/shared_board.rs` among friends.

mod house;
mod puzzle;
mod rules;
mod seat;
mod solo;

pub use house::choose_move;
pub use puzzle::{CONSONANTS, Puzzle, VOWELS};
pub use rules::{Move, Wheel};
pub use seat::WheelSeat;
pub use solo::KIND;

/// How many puzzles a game has, unless a host asks for another number.
pub const PUZZLES: u32 = 3;

#[cfg(test)]
mod tests;
