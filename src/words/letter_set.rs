//! A set of the letters a to z, in one machine word.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

use super::Letter;

/// Letters of other alphabets are never members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LetterSet(u32);

impl LetterSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << 26) - 1);

    /// The letters of a word that is spelled with a to z only.
    pub const fn of_key(key: &str) -> Self {
        let (mut set, mut rest) = (0, key.as_bytes());
        while let [byte, others @ ..] = rest {
            (set, rest) = (set | 1 << (*byte - b'a'), others);
        }
        Self(set)
    }

    pub fn has(self, letter: Letter) -> bool {
        !(self & letter.into()).is_empty()
    }

    /// This set with the letter at `index` of the alphabet.
    pub fn with(self, index: usize) -> Self {
        Self(self.0 | 1 << index)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Each member's place in the alphabet, in order.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into())
    }
}

/// The positions of the ones in `bits`, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl From<Letter> for LetterSet {
    fn from(letter: Letter) -> Self {
        Self(letter.index().map_or(0, |index| 1 << index))
    }
}

impl FromIterator<Letter> for LetterSet {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters.into_iter().fold(Self::NONE, |set, letter| set | letter.into())
    }
}

impl BitOr for LetterSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for LetterSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for LetterSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for LetterSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
