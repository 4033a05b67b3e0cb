//! Letters, the secrets to guess, and dealing them.

mod answers;
mod clue;
mod deck;
mod hash;
mod letter;
mod letter_set;
#[allow(dead_code, reason = "no game judges answers yet")]
mod secret;
mod secrets;
#[allow(dead_code, reason = "no game marks spellings yet")]
mod spelling;
mod text;

pub use clue::BLANKED;
pub use deck::Deck;
pub use hash::scramble;
pub use letter::{Letter, cells, letters, upper};
pub use letter_set::{LetterSet, set_bits};
#[allow(unused, reason = "no game asks for it yet")]
pub use secret::Verdict;
pub use secret::{Flaw, MAX_WORD_CHARS, Secret};
pub use secrets::{Secrets, Selection, UnknownTopic};
pub use spelling::{Glyph, glyphs, spelled_out};
#[allow(unused, reason = "no game asks for them yet")]
pub use spelling::{Marking, Slip, mark};
pub use text::{closest, first_word, is_ignorable, tidy};

/// The wrong guesses that lose a game of hangman.
pub const GUESSES: u8 = 8;

/// The longest word that a dictionary holds: each position is a bit of a `u64`.
pub const MAX_LENGTH: usize = 64;
