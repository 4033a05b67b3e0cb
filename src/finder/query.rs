//! What a search asks of a word.

use crate::words::{Letter, LetterSet, MAX_LENGTH, cells, letters};

/// Conditions on one word, all of which must hold. The default matches every word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Query {
    /// The letters allowed at each position, which also fixes the length. Empty if none can fit.
    pub(super) slots: Option<Vec<LetterSet>>,
    pub(super) required: LetterSet,
    pub(super) excluded: LetterSet,
    /// The letters that a board shows, which cannot be guessed again.
    pub(super) shown: LetterSet,
    /// Runs of letters that the word holds, in a to z.
    pub(super) runs: Vec<String>,
    /// Words that it is known not to be, in a to z.
    pub(super) rejected: Vec<String>,
}

/// A board to find the best letter for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// One query for each word of the phrase. Each has a length. None for another alphabet.
    pub words: Vec<Query>,
    pub guesses_left: u8,
}

impl Query {
    pub fn of_length(length: usize) -> Self {
        let mut query = Self::default();
        query.require_length(length);
        query
    }

    /// One query for each word of `board`, in which `_` is a letter that the board does not show,
    /// `?` and `.` are any letter, and every other non-letter divides words.
    pub(super) fn of_board(board: &str) -> Vec<Self> {
        let shown: LetterSet = letters(board).collect();
        let slot = |cell: char| match cell {
            '_' => Some(LetterSet::ALL - shown),
            '?' | '.' => Some(LetterSet::ALL),
            other => Letter::new(other).map(LetterSet::from),
        };
        board
            .split(|cell| slot(cell).is_none())
            .filter(|word| !word.is_empty())
            .map(|word| Self {
                slots: Some(word.chars().filter_map(slot).collect()),
                shown,
                ..Self::default()
            })
            .collect()
    }

    pub(super) fn require_length(&mut self, length: usize) {
        let length = if length > MAX_LENGTH { 0 } else { length };
        self.narrow(&Self { slots: Some(vec![LetterSet::ALL; length]), ..Self::default() });
    }

    /// Adds all of `other`'s conditions.
    pub fn narrow(&mut self, other: &Self) {
        match (&mut self.slots, &other.slots) {
            (Some(own), Some(theirs)) if own.len() == theirs.len() => {
                own.iter_mut().zip(theirs).for_each(|(own, &theirs)| *own = *own & theirs);
            }
            (Some(own), Some(_)) => own.clear(),
            (own @ None, theirs) => own.clone_from(theirs),
            (Some(_), None) => {}
        }
        self.required |= other.required;
        self.excluded |= other.excluded;
        self.shown |= other.shown;
        self.runs.extend_from_slice(&other.runs);
        self.rejected.extend_from_slice(&other.rejected);
    }

    pub fn length(&self) -> Option<usize> {
        self.slots.as_ref().map(Vec::len)
    }

    /// The letters that cannot be guessed again.
    pub(super) fn guessed(&self) -> LetterSet {
        self.shown | self.excluded
    }
}

impl Position {
    /// What a hangman player knows: the `board`, the letters that missed, and the wrong words.
    pub fn of_game<'a>(
        board: &str,
        missed: LetterSet,
        wrong_words: impl Iterator<Item = &'a str>,
        guesses_left: u8,
    ) -> Self {
        let bare: String = cells(board).filter_map(|cell| cell.chars().next()).collect();
        // In a secret these two are punctuation, and not a crossword's blanks.
        let mut words = Query::of_board(&bare.replace(['?', '.'], " "));
        words.iter_mut().for_each(|word| word.excluded = missed);
        if let [word] = &mut words[..] {
            word.rejected = wrong_words.filter_map(key_of).collect();
        }
        Self { words, guesses_left }
    }
}

/// `text` in a to z, which is how the dictionary files words; `None` if it has other letters.
pub(super) fn key_of(text: &str) -> Option<String> {
    letters(text).map(|letter| letter.index().map(|_| letter.lower())).collect()
}
