//! Players' names.

use std::fmt;
use std::sync::Arc;

use crate::words::{Letter, cells};

const MAX_CELLS: usize = 16;

/// Enough for a letter with its vowel sign and tone mark, and too few to smear a screen.
const MAX_CHARS_A_CELL: usize = 4;

/// 1 to 16 letters and digits, so it can be neither a formula nor a control code.
#[derive(Clone, Debug)]
pub struct Name(Arc<str>);

impl Name {
    pub fn new(text: &str) -> Option<Self> {
        let is_allowed = |cell: &str| {
            (Letter::of_cell(cell).is_some() || cell.starts_with(char::is_numeric))
                && cell.chars().count() <= MAX_CHARS_A_CELL
        };
        let is_name = (1..=MAX_CELLS).contains(&cells(text).count()) && cells(text).all(is_allowed);
        is_name.then(|| Self(text.into()))
    }

    pub fn numbered(number: u64) -> Self {
        Self(format!("Player{number}").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Through the capitals, so that ß meets SS and ς meets σ. Joiners cannot be seen.
    fn folded(&self) -> impl Iterator<Item = char> {
        let visible = self.0.chars().filter(|character| !matches!(character, '\u{200c}' | '\u{200d}'));
        visible.flat_map(char::to_lowercase).flat_map(char::to_uppercase)
    }
}

/// Names are the same whatever their case.
impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.folded().eq(other.folded())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_letters_and_digits_of_any_alphabet() {
        for name in ["A", "Zoë2", "Даша", "प्रिया", "abcdefghijklmnop"] {
            assert!(Name::new(name).is_some(), "{name}");
        }
        for name in ["", "a b", "=1", "a\x1b", "a,b", "abcdefghijklmnopq", "a\u{301}\u{302}\u{303}\u{304}"] {
            assert!(Name::new(name).is_none(), "{name}");
        }
    }

    #[test]
    fn case_does_not_tell_names_apart() {
        assert_eq!(Name::new("Weiß"), Name::new("WEISS"));
        assert_eq!(Name::new("Νίκος"), Name::new("ΝΊΚΟΣ"));
        assert_ne!(Name::new("Zoe"), Name::new("Zoë"));
    }
}
