//! Reads the text of a board: letters, blanks, sets and stars, and the punctuation between words.

use super::query::{Glob, Query};
use crate::words::{Letter, LetterSet};

/// What stands for one unknown letter.
pub const BLANKS: [char; 3] = ['_', '?', '.'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Shown(Letter),
    /// `_`, which is never a letter that the board shows.
    Hidden,
    /// `?`, `.` or a set in brackets.
    OneOf(LetterSet),
    Star,
    Mark(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadPattern {
    ForeignLetter,
    BadSet,
}

/// A board as it was typed in a query, cell by cell.
#[derive(Clone, Debug, Default)]
pub struct Pattern(Vec<Cell>);

/// A board, divided into words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase {
    /// Each has a length.
    pub words: Vec<Query>,
    /// The spaces and punctuation before each word, and then those after the last.
    pub(super) marks: Vec<String>,
}

impl Pattern {
    /// Reads a board as a show or a game displays it, where only `_` is a blank.
    pub fn as_displayed(text: &str) -> Self {
        Self(text.chars().map(plain_cell).collect())
    }

    /// Reads a term of a query, where `?`, `.`, `*` and brackets also stand for letters.
    pub fn parse(text: &str) -> Result<Self, BadPattern> {
        let mut cells = Vec::new();
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            rest = &rest[character.len_utf8()..];
            cells.push(match character {
                '?' | '.' => Cell::OneOf(LetterSet::ALL),
                '*' => Cell::Star,
                '[' => {
                    let (inside, after) = rest.split_once(']').ok_or(BadPattern::BadSet)?;
                    rest = after;
                    Cell::OneOf(set(inside).ok_or(BadPattern::BadSet)?)
                }
                ']' => return Err(BadPattern::BadSet),
                _ if character.is_numeric() => return Err(BadPattern::ForeignLetter),
                _ => plain_cell(character),
            });
        }
        let board = Self(cells);
        if board.is_latin() { Ok(board) } else { Err(BadPattern::ForeignLetter) }
    }

    /// The boards side by side, with a space between each two.
    pub fn joined(boards: &[Self]) -> Self {
        let cells: Vec<&[Cell]> = boards.iter().map(|board| &board.0[..]).collect();
        Self(cells.join(&Cell::Mark(' ')))
    }

    pub fn is_latin(&self) -> bool {
        !self.0.iter().any(|cell| matches!(cell, Cell::Shown(letter) if letter.index().is_none()))
    }

    pub fn has_star(&self) -> bool {
        self.0.contains(&Cell::Star)
    }

    /// Whether every unknown letter in it is a `_`, as in hangman.
    pub fn is_hangman(&self) -> bool {
        !self.0.iter().any(|cell| matches!(cell, Cell::OneOf(_) | Cell::Star))
    }

    /// Whether it has nothing but letters, `?`, `.`, sets and stars, as in a crossword.
    pub fn is_slot(&self) -> bool {
        !self.0.iter().any(|cell| matches!(cell, Cell::Hidden | Cell::Mark(_)))
    }

    pub fn has_unknowns(&self) -> bool {
        self.0.iter().any(|cell| !matches!(cell, Cell::Shown(_) | Cell::Mark(_)))
    }

    pub fn has_marks(&self) -> bool {
        self.0.iter().any(|cell| matches!(cell, Cell::Mark(_)))
    }

    pub fn shown(&self) -> LetterSet {
        let letter = |cell: &Cell| if let Cell::Shown(letter) = cell { Some(*letter) } else { None };
        self.0.iter().filter_map(letter).collect()
    }

    /// The query for a board of one word whose stars make its length vary. It has no marks.
    pub fn glob(&self) -> Query {
        let shown = self.shown();
        let runs = self.0.split(|&cell| cell == Cell::Star);
        let mut runs: Vec<Vec<LetterSet>> =
            runs.map(|run| run.iter().filter_map(|cell| cell.slot(shown)).collect()).collect();
        // Stars in a row are one star, and would otherwise each cost a pass over the index.
        let last = runs.pop().unwrap_or_default();
        let first = if runs.is_empty() { Vec::new() } else { runs.remove(0) };
        runs.retain(|run| !run.is_empty());
        Query { globs: vec![Glob([vec![first], runs, vec![last]].concat())], shown, ..Query::default() }
    }

    /// The query for words that hold this board anywhere. It has no marks.
    pub fn run(&self) -> Query {
        Self([&[Cell::Star], &self.0[..], &[Cell::Star]].concat()).glob()
    }

    /// Divides a board that has no stars into words. An apostrophe between letters is part of its word.
    pub fn phrase(&self) -> Phrase {
        let shown = self.shown();
        let mut phrase = Phrase { words: Vec::new(), marks: vec![String::new()] };
        for piece in self.0.chunk_by(|one, next| one.slot(shown).is_some() == next.slot(shown).is_some()) {
            let slots: Vec<LetterSet> = piece.iter().filter_map(|cell| cell.slot(shown)).collect();
            if slots.is_empty() {
                phrase.marks.pop();
                phrase.marks.push(piece.iter().filter_map(Cell::mark).collect());
            } else {
                phrase.push(slots, shown);
            }
        }
        phrase
    }
}

impl Cell {
    /// The letters that may stand here, on a board that shows `shown`.
    fn slot(&self, shown: LetterSet) -> Option<LetterSet> {
        match *self {
            Self::Shown(letter) => Some(letter.into()),
            Self::Hidden => Some(LetterSet::ALL - shown),
            Self::OneOf(letters) => Some(letters),
            Self::Star | Self::Mark(_) => None,
        }
    }

    fn mark(&self) -> Option<char> {
        if let Self::Mark(mark) = self { Some(*mark) } else { None }
    }
}

impl Phrase {
    /// Adds a run of letters, as the end of the last word if only an apostrophe comes between.
    fn push(&mut self, slots: Vec<LetterSet>, shown: LetterSet) {
        if let Some(Query { slots: Some(start), apostrophe: apostrophe @ None, .. }) = self.words.last_mut()
            && let Some(mark) = self.marks.last_mut().filter(|mark| *mark == "'")
        {
            mark.clear();
            *apostrophe = Some(start.len());
            start.extend(slots);
        } else {
            self.words.push(Query { slots: Some(slots), shown, ..Query::default() });
            self.marks.push(String::new());
        }
    }

    /// Rules `letters` out of every word, passing over those that the board shows.
    pub(super) fn exclude(&mut self, letters: LetterSet) {
        for word in &mut self.words {
            word.excluded |= letters - word.shown;
        }
    }

    /// Divides each word for which `should_split` at its apostrophe, as in `l'eau`.
    pub(super) fn split_at_apostrophes(&mut self, should_split: impl Fn(&Query) -> bool) {
        for index in (0..self.words.len()).rev() {
            let word = &mut self.words[index];
            if let Some(position) = word.apostrophe
                && should_split(word)
            {
                word.apostrophe = None;
                let end = Query {
                    slots: word.slots.as_mut().map(|slots| slots.split_off(position)),
                    ..word.clone()
                };
                self.words.insert(index + 1, end);
                self.marks.insert(index + 1, "'".to_owned());
            }
        }
    }

    /// One of its words as a board, with `_` for each unknown letter.
    pub fn board_of(&self, index: usize) -> String {
        self.words[index].board()
    }

    /// The board with `words` in their places.
    pub(super) fn filled(&self, words: &[impl AsRef<str>]) -> String {
        let mut text = String::new();
        for (index, mark) in self.marks.iter().enumerate() {
            text.push_str(mark);
            text.push_str(words.get(index).map_or("", AsRef::as_ref));
        }
        text.split_whitespace().collect::<Vec<&str>>().join(" ")
    }
}

fn plain_cell(character: char) -> Cell {
    match character {
        '_' => Cell::Hidden,
        // Phones and word processors curl apostrophes.
        '\u{2018}' | '\u{2019}' | '\u{2bc}' => Cell::Mark('\''),
        '/' => Cell::Mark(' '),
        _ => Letter::new(character).map_or(Cell::Mark(character), Cell::Shown),
    }
}

/// Reads what is between brackets: letters and ranges such as `a-e`, or all others after `^` or `!`.
fn set(inside: &str) -> Option<LetterSet> {
    let listed = inside.strip_prefix(['^', '!']).unwrap_or(inside);
    let index = |character| Letter::new(character).and_then(Letter::index);
    let mut letters = LetterSet::NONE;
    let mut characters = listed.chars().peekable();
    while let Some(character) = characters.next() {
        let first = index(character)?;
        let last = if characters.next_if_eq(&'-').is_some() { index(characters.next()?)? } else { first };
        if last < first {
            return None;
        }
        letters = (first..=last).fold(letters, LetterSet::with);
    }
    let is_negated = listed.len() < inside.len();
    (!letters.is_empty()).then_some(if is_negated { LetterSet::ALL - letters } else { letters })
}
