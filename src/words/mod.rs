//! Words: the secrets to guess, the dictionary to search, and the searches that play hangman.

mod candidate;
mod deck;
mod dictionary;
mod difficulty;
pub mod evil;
mod hash;
mod letter;
mod letter_set;
mod library;
pub mod list;
mod query;
mod query_parser;
mod search;
mod secret;
mod secrets;
mod shelf;
mod solver;
mod text;

pub use deck::Deck;
pub use dictionary::{Dictionary, WordId};
pub use letter::{Letter, cells, letters};
pub use letter_set::LetterSet;
pub use library::Library;
pub use query::{Position, Query};
pub use query_parser::{QueryError, parse_best, parse_find};
pub use secret::{BLANKED, Flaw, MAX_WORD_CHARS, Secret};
pub use secrets::{Secrets, Selection};
pub use solver::Advice;
pub use text::{closest, first_word, tidy};

/// The wrong guesses that lose a game of hangman.
pub const GUESSES: u8 = 8;

/// The longest word that a dictionary holds: each position is a bit of a `u64`.
pub const MAX_LENGTH: usize = 64;
