//! Letters, the secrets to guess, and dealing them.

mod anagram;
mod answers;
mod clue;
mod deck;
mod hash;
mod letter;
mod letter_set;
mod lineup;
mod marking;
mod rude;
mod secret;
mod secrets;
mod spelling;
mod text;

pub use anagram::{is_anagram, shuffle};
pub use clue::BLANKED;
pub use deck::Deck;
pub use hash::{hash_word, scramble};
pub use letter::{Letter, capitals, cells, letters};
pub use letter_set::{LetterSet, set_bits};
pub use lineup::{choose_lineup, shuffled};
pub use marking::{Marking, Slip, mark};
pub use rude::is_rude_word;
pub use secret::{Flaw, MAX_TOPIC_CHARS, MAX_WORD_CHARS, Secret, Verdict};
pub use secrets::{Secrets, Selection, UnknownTopic};
pub use spelling::{Glyph, Spelling, glyphs, spelled_out};
pub use text::{closest, first_word, is_ignorable, tidy, without_colour_codes};

/// The wrong guesses that lose a game of hangman.
pub const GUESSES: u8 = 8;

/// The longest word that a dictionary holds: each position is a bit of a `u64`.
pub const MAX_LENGTH: usize = 64;
