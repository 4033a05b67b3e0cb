//! Letters, the secrets to guess, and dealing them.

mod deck;
mod hash;
mod letter;
mod letter_set;
mod secret;
mod secrets;
mod text;

pub use deck::Deck;
pub use hash::scramble;
pub use letter::{Letter, cells, letters};
pub use letter_set::{LetterSet, set_bits};
pub use secret::{BLANKED, Flaw, MAX_WORD_CHARS, Secret};
pub use secrets::{Secrets, Selection};
pub use text::{closest, first_word, is_ignorable, tidy};

/// The wrong guesses that lose a game of hangman.
pub const GUESSES: u8 = 8;

/// The longest word that a dictionary holds: each position is a bit of a `u64`.
pub const MAX_LENGTH: usize = 64;
