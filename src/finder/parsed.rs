//! What `find` and `best` are asked.

use std::fmt;

use super::board::{Pattern, Phrase};
use super::dictionary::Dictionary;
use super::query::{Query, key_of};
use crate::words::{LetterSet, cells};

/// A `find` query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedQuery {
    pub subject: Subject,
    pub tip: Option<Tip>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Word(Query),
    /// Written as it is shown, with spaces or `called`.
    Phrase(Phrase),
    /// Written as one term, as in `_a_/_o_`, or taken from a game. Its words' own matches get more room.
    Slashed(Phrase),
}

/// The query was read by the rules, but another may have been meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tip {
    /// Boards side by side were combined into one word.
    Called,
    /// These followed `letters`, and one of them comes twice.
    Anagram(String),
}

/// A board to find the best letter for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// One query for each word of the phrase, each with a length. It is empty for a word in another alphabet.
    pub words: Vec<Query>,
    pub guesses_left: u8,
    /// As in [`Phrase`].
    marks: Vec<String>,
    /// `find` lists each word's matches on one line, as it does for a board that is typed with spaces.
    pub is_brief: bool,
}

impl fmt::Display for Tip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Called => formatter.write_str(
                "Those boards can be one word, so I combined them.\n\
                 For a phrase, add the letters that were called: T_E _EST called rstlne",
            ),
            Self::Anagram(letters) => {
                writeln!(formatter, "\"letters\" counts each letter once.")?;
                write!(formatter, "For words of exactly these letters, try: find anagram {letters}")
            }
        }
    }
}

impl Position {
    pub(super) fn new(Phrase { mut words, marks }: Phrase, guesses_left: u8) -> Self {
        // Names are not fair words in hangman, so they count only as part of a phrase.
        if let [word] = &mut words[..] {
            word.skips_names = word.apostrophe.is_none();
        }
        Self { words, guesses_left, marks, is_brief: false }
    }

    /// What a hangman player knows: the `board`, the letters that missed, and the wrong words.
    pub fn of_game<'a>(
        board: &str,
        missed: LetterSet,
        wrong_words: impl Iterator<Item = &'a str>,
        guesses_left: u8,
    ) -> Self {
        let bare: String = cells(board).filter_map(|cell| cell.chars().next()).collect();
        let mut phrase = Pattern::as_displayed(&bare).phrase();
        phrase.exclude(missed);
        if let [word] = &mut phrase.words[..] {
            word.rejected = wrong_words.filter_map(key_of).collect();
        }
        Self::new(phrase, guesses_left)
    }

    /// The board as a phrase, even if it is one word.
    pub(super) fn phrase(&self, dictionary: &Dictionary) -> Phrase {
        let mut phrase = Phrase { words: self.words.clone(), marks: self.marks.clone() };
        split_unknown_contractions(&mut phrase, dictionary);
        phrase
    }

    /// What `find` looks for on this board.
    pub(super) fn subject(&self, dictionary: &Dictionary) -> Subject {
        let phrase = self.phrase(dictionary);
        match &phrase.words[..] {
            [word] => Subject::Word(Query { skips_names: false, ..word.clone() }),
            _ if self.is_brief => Subject::Phrase(phrase),
            _ => Subject::Slashed(phrase),
        }
    }
}

/// An operator's dictionary has no contractions, and the embedded one only the commoner possessives.
/// There, an apostrophe divides two words.
pub(super) fn split_unknown_contractions(phrase: &mut Phrase, dictionary: &Dictionary) {
    phrase.split_at_apostrophes(|word| {
        !dictionary.is_embedded() || (word.board().ends_with("'s") && dictionary.find(word).len() == 0)
    });
}
