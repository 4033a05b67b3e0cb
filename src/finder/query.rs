//! What a search asks of a word.

use serde::{Deserialize, Serialize};

use crate::words::{LetterSet, MAX_LENGTH, letters};

/// Conditions on one word, all of which must hold. The default matches every word and name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    /// The letters allowed at each position, which also fixes the length. Empty if none can fit.
    pub(super) slots: Option<Vec<LetterSet>>,
    /// How many slots come before the apostrophe. Only a query that has one finds contractions.
    pub(super) apostrophe: Option<usize>,
    pub(super) shortest: usize,
    pub(super) longest: Option<usize>,
    pub(super) required: LetterSet,
    /// Letters that were tried and missed.
    pub(super) excluded: LetterSet,
    /// Letters that `only` rules out. Unlike `excluded`, they cost no guesses.
    pub(super) unavailable: LetterSet,
    /// The letters that a board shows, which cannot be guessed again.
    pub(super) shown: LetterSet,
    pub(super) globs: Vec<Glob>,
    pub(super) racks: Vec<Rack>,
    pub(super) counts: Vec<LetterCount>,
    /// Words that it is known not to be, in a to z.
    pub(super) rejected: Vec<String>,
    pub(super) skips_names: bool,
}

/// A slot with stars in it, as the runs of positions that the stars divide.
///
/// There are at least two runs. The first begins the word and the last ends it; either may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Glob(pub Vec<Vec<LetterSet>>);

/// Tiles, each of which a word may use once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rack {
    /// For each of a to z.
    pub counts: [u8; 26],
    pub blanks: usize,
}

/// How many times a word may have a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LetterCount {
    /// One of a to z.
    pub letter: char,
    pub least: usize,
    pub most: Option<usize>,
}

impl Query {
    pub fn of_length(length: usize) -> Self {
        let length = if length > MAX_LENGTH { 0 } else { length };
        Self { slots: Some(vec![LetterSet::ALL; length]), ..Self::default() }
    }

    /// Adds all of `other`'s conditions.
    pub fn narrow(&mut self, other: &Self) {
        match (&mut self.slots, &other.slots) {
            (Some(own), Some(theirs)) if own.len() == theirs.len() => {
                for (own, &theirs) in own.iter_mut().zip(theirs) {
                    *own = *own & theirs;
                }
            }
            (Some(own), Some(_)) => own.clear(),
            (own @ None, theirs) => own.clone_from(theirs),
            (Some(_), None) => {}
        }
        if self.apostrophe.zip(other.apostrophe).is_some_and(|(own, theirs)| own != theirs) {
            self.slots = Some(Vec::new());
        }
        self.apostrophe = self.apostrophe.or(other.apostrophe);
        self.shortest = self.shortest.max(other.shortest);
        self.longest = self.longest.into_iter().chain(other.longest).min();
        self.required |= other.required;
        self.excluded |= other.excluded;
        self.unavailable |= other.unavailable;
        self.shown |= other.shown;
        self.globs.extend_from_slice(&other.globs);
        self.racks.extend_from_slice(&other.racks);
        self.counts.extend_from_slice(&other.counts);
        self.rejected.extend_from_slice(&other.rejected);
        self.skips_names |= other.skips_names;
    }

    /// The length, if a board or a number fixes it.
    pub fn length(&self) -> Option<usize> {
        self.slots.as_ref().map(Vec::len)
    }

    /// The lengths that a match can have.
    pub(super) fn lengths(&self) -> impl Iterator<Item = usize> + use<> {
        let (shortest, longest) = self.length().map_or((1, MAX_LENGTH), |length| (length, length));
        shortest.max(self.shortest).max(1)..=longest.min(self.longest.unwrap_or(MAX_LENGTH)).min(MAX_LENGTH)
    }

    /// The letters that cannot be guessed again.
    pub(super) fn guessed(&self) -> LetterSet {
        self.shown | self.excluded
    }

    /// Whether its slots contradict one another, so that no string of letters could fill them.
    pub(super) fn is_impossible(&self) -> bool {
        self.slots.as_ref().is_some_and(|slots| slots.is_empty() || slots.contains(&LetterSet::NONE))
    }

    /// Its slots as a board: the letter where only one can stand, and otherwise `_`.
    pub(super) fn board(&self) -> String {
        let mut board = String::new();
        for (position, slot) in self.slots.iter().flatten().enumerate() {
            if self.apostrophe == Some(position) {
                board.push('\'');
            }
            board.push(match slot.indices().next() {
                Some(letter) if slot.len() == 1 => char::from(b'a' + letter as u8),
                _ => '_',
            });
        }
        board
    }

    pub(super) fn has_blanks(&self) -> bool {
        self.slots.iter().flatten().any(|slot| slot.len() != 1)
    }
}

impl LetterCount {
    pub fn allows(&self, key: &str) -> bool {
        let count = key.matches(self.letter).count();
        count >= self.least && self.most.is_none_or(|most| count <= most)
    }
}

impl Rack {
    /// The letters that it has no tile for.
    pub fn lacking(&self) -> LetterSet {
        (0..26).filter(|&letter| self.counts[letter] == 0).fold(LetterSet::NONE, LetterSet::with)
    }

    pub fn makes(&self, key: &str) -> bool {
        let (mut counts, mut blanks) = (self.counts, self.blanks);
        for byte in key.bytes() {
            let count = &mut counts[usize::from(byte - b'a')];
            if *count > 0 {
                *count -= 1;
            } else if blanks > 0 {
                blanks -= 1;
            } else {
                return false;
            }
        }
        true
    }
}

/// `text` in a to z, which is how the dictionary files words; `None` if it has other letters.
pub(super) fn key_of(text: &str) -> Option<String> {
    letters(text).map(|letter| letter.index().map(|_| letter.lower())).collect()
}
