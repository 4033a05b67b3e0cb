//! Reads a query's terms one by one. What its boards mean together is for [`super::parser`].

use std::num::IntErrorKind;

use super::board::{BLANKS, BadPattern, Pattern};
use super::query::{Query, Rack, key_of};
use super::query_error::QueryError;
use super::wordle;
use crate::words::{Letter, LetterSet, cells};

/// The keywords that never stand for letters after `5 letters`, unless they end the query.
const KEYWORDS: [&str; 4] = ["letters", "pattern", "not", "left"];
/// The keywords of the puzzles. After `5 letters`, one is a keyword only if its own letters follow it.
const PUZZLE_KEYWORDS: [&str; 3] = ["anagram", "from", "only"];
/// Scrabble has this many blank tiles.
const USUAL_BLANK_TILES: usize = 2;
/// Bounds the work of one query: each run, star or rack is a pass over the index.
const MAX_PASSES: usize = 8;
/// Each Wordle guess may also cost a pass, for each letter that it repeats.
const MAX_WORDLE_GUESSES: usize = 8;

#[derive(Debug, Default)]
pub struct Terms {
    /// All that is asked of the word, but for `boards` and `missed`.
    pub common: Query,
    /// The boards that have a fixed length, in the order that they were typed.
    pub boards: Vec<Pattern>,
    /// The first term that is a board only if it is part of a phrase, such as `the` or `&`.
    pub whole_word: Option<String>,
    /// The first `pattern` with blanks, which `best` takes for a board if it has no other.
    pub run_with_blanks: Option<Pattern>,
    /// What follows `not`.
    pub missed: LetterSet,
    pub left: Option<u8>,
    /// What follows `letters`, if a letter comes twice in it.
    pub repeated: Option<String>,
    wordle_guesses: usize,
}

/// Reads `terms`, which are in lower case. `example` is shown for one that means nothing.
pub fn read(terms: &[&str], example: &'static str) -> Result<Terms, QueryError> {
    let mut reader = Reader { unread: terms, example, read: Terms::default() };
    if let Some(board) = reader.spaced_board() {
        reader.board(&board)?;
    }
    reader.leading_boards()?;
    reader.finish()
}

/// Reads the `terms` after `called`: its letters, which join those of `not`, and any other terms.
pub fn read_called(terms: &[&str], example: &'static str) -> Result<Terms, QueryError> {
    let mut reader = Reader { unread: terms, example, read: Terms::default() };
    let mut called = reader.letters_after("called", "called rstlne")?;
    // In the bonus round they come in groups: `called rstlne cdm a`.
    while let Some(group) = reader.next_if(|term| !is_keyword(term) && term.chars().any(char::is_alphabetic))
    {
        called += &plain_letters(group, "called rstlne")?;
    }
    reader.read.missed = LetterSet::of_key(&called);
    reader.finish()
}

/// The terms at the start that are one cell each, as in `_ A P P _`.
pub fn count_spaced(terms: &[&str]) -> usize {
    let is_cell = |term: &&&str| cells(term).count() == 1 && !term.contains(char::is_numeric);
    terms.iter().take_while(is_cell).count()
}

pub fn is_keyword(term: &str) -> bool {
    KEYWORDS.contains(&term) || PUZZLE_KEYWORDS.contains(&term)
}

struct Reader<'a> {
    unread: &'a [&'a str],
    example: &'static str,
    read: Terms,
}

impl<'a> Reader<'a> {
    fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (term, rest) = self.unread.split_first().filter(|(term, _)| is_wanted(term))?;
        self.unread = rest;
        Some(term)
    }

    fn next(&mut self) -> Option<&'a str> {
        self.next_if(|_| true)
    }

    fn finish(mut self) -> Result<Terms, QueryError> {
        while let Some(term) = self.next() {
            self.term(term)?;
            if self.read.common.globs.len() + self.read.common.racks.len() > MAX_PASSES {
                let problem =
                    format!("A query may have up to {MAX_PASSES} patterns, racks and slots with a *");
                return Err(QueryError::new(&problem, "pattern pp"));
            }
        }
        Ok(self.read)
    }

    fn spaced_board(&mut self) -> Option<String> {
        let (cells, rest) = self.unread.split_at(count_spaced(self.unread));
        let board = cells.concat();
        if !is_board(&board) {
            return None;
        }
        self.unread = rest;
        Some(board)
    }

    /// Reads the boards before the first keyword, among which may be words that are wholly shown.
    fn leading_boards(&mut self) -> Result<(), QueryError> {
        let is_word = |term: &str| {
            !is_keyword(term) && term != "called" && !term.contains('*') && !wordle::is_guess(term)
        };
        while let Some(term) = self.next_if(|term| is_word(term) && !term.contains(char::is_numeric)) {
            if is_board(term) {
                self.board(term)?;
            } else {
                let board = Pattern::parse(term).map_err(|_| unknown_term(term, self.example))?;
                self.read.boards.push(board);
                self.read.whole_word.get_or_insert_with(|| term.to_owned());
            }
        }
        Ok(())
    }

    fn term(&mut self, term: &str) -> Result<(), QueryError> {
        match term {
            "letters" => {
                let key = self.letters_after(term, "letters at")?;
                self.read.common.required |= LetterSet::of_key(&key);
                if LetterSet::of_key(&key).len() < key.len() {
                    self.read.repeated = Some(key);
                }
            }
            "not" => {
                let key = self.letters_after(term, "not et")?;
                self.read.missed |= LetterSet::of_key(&key);
            }
            "only" => {
                let key = self.letters_after(term, "only adehnt")?;
                self.read.common.unavailable |= LetterSet::ALL - LetterSet::of_key(&key);
                self.read.common.skips_names = true;
            }
            "anagram" => {
                let size = self.rack(term, "anagram listen")?;
                self.read.common.narrow(&Query::of_length(size));
            }
            "from" => {
                let size = self.rack(term, "from retain?")?;
                self.read.common.narrow(&Query { longest: Some(size), ..Query::default() });
            }
            "pattern" => self.pattern()?,
            "left" => {
                let left = self.next().and_then(|number| number.parse().ok());
                let fault = || QueryError::in_term(term, "needs a number from 1 to 26", "left 3");
                self.read.left = Some(left.filter(|left| (1..=26).contains(left)).ok_or_else(fault)?);
            }
            _ if wordle::is_guess(term) => self.wordle_guess(term)?,
            _ if is_board(term) => self.board(term)?,
            _ => self.lengths(term)?,
        }
        Ok(())
    }

    /// Reads `5`, `4+` or `5-7`.
    fn lengths(&mut self, term: &str) -> Result<(), QueryError> {
        let number = |text: &str| match text.parse::<usize>() {
            Ok(0) => Err(QueryError::in_term(term, "is too short for a word", self.example)),
            Ok(length) => Ok(length),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
            Err(_) => Err(unknown_term(term, self.example)),
        };
        let lengths = if let Some(shortest) = term.strip_suffix('+') {
            Query { shortest: number(shortest)?, ..Query::default() }
        } else if let Some((shortest, longest)) = term.split_once('-') {
            let (shortest, longest) = (number(shortest)?, number(longest)?);
            if longest < shortest {
                return Err(QueryError::in_term(term, "needs the shorter length first", "5-7"));
            }
            Query { shortest, longest: Some(longest), ..Query::default() }
        } else {
            Query::of_length(number(term)?)
        };
        self.read.common.narrow(&lengths);
        if self.is_unit_next() {
            self.next();
        }
        Ok(())
    }

    /// Whether a `letters` after a length is only its unit, as in `5 letters not e`. In `5 letters at`, it starts a
    /// term.
    fn is_unit_next(&self) -> bool {
        match self.unread {
            ["letters"] => true,
            ["letters", next, word, ..] if PUZZLE_KEYWORDS.contains(next) => looks_like_rack(word),
            ["letters", next, rest @ ..] => {
                (KEYWORDS.contains(next) && !rest.is_empty()) || is_board(next) || wordle::is_guess(next)
            }
            _ => false,
        }
    }

    /// The letters, in a to z, of the next term and of any loose letters after it.
    fn letters_after(&mut self, keyword: &str, example: &'static str) -> Result<String, QueryError> {
        let missing = || QueryError::in_term(keyword, "needs some letters after it", example);
        let mut key = plain_letters(self.next().ok_or_else(missing)?, example)?;
        while let Some(term) = self.next_if(is_loose) {
            key += &plain_letters(term, example)?;
        }
        if key.is_empty() { Err(missing()) } else { Ok(key) }
    }

    /// Reads the tiles after `keyword`, and returns how many there are.
    fn rack(&mut self, keyword: &str, example: &'static str) -> Result<usize, QueryError> {
        let mut tiles = self.next().unwrap_or_default().to_owned();
        let is_tiles = |term: &str| {
            is_loose(term)
                || matches!(term, "?" | "??" | "_")
                || (keyword == "anagram" && is_plain_word(term))
        };
        while let Some(term) = self.next_if(is_tiles) {
            tiles += term;
        }
        let key = plain_letters(&tiles.replace(BLANKS, ""), example)?;
        let mut rack = Rack { blanks: tiles.matches(BLANKS).count(), ..Rack::default() };
        for byte in key.bytes() {
            let count = &mut rack.counts[usize::from(byte - b'a')];
            *count = count.saturating_add(1);
        }
        let size = key.len() + rack.blanks;
        if size == 0 {
            return Err(QueryError::in_term(keyword, "needs some letters after it", example));
        }
        self.read.common.racks.push(rack);
        self.read.common.skips_names = true;
        Ok(size)
    }

    fn wordle_guess(&mut self, term: &str) -> Result<(), QueryError> {
        self.read.wordle_guesses += 1;
        if self.read.wordle_guesses > MAX_WORDLE_GUESSES {
            return Err(QueryError::in_term(term, "is one guess too many", "crane=-gy--"));
        }
        self.read.common.narrow(&wordle::read(term)?);
        Ok(())
    }

    fn pattern(&mut self) -> Result<(), QueryError> {
        let example = "pattern pp";
        let missing = || QueryError::in_term("pattern", "needs a run of letters after it", example);
        let mut text = match self.spaced_board() {
            Some(board) => board,
            None => self.next_if(|term| !term.contains(',')).ok_or_else(missing)?.to_owned(),
        };
        if !is_board(&text) {
            text = plain_letters(&text, example)?;
            while let Some(letter) = self.next_if(|term| Letter::parse(term).is_some()) {
                text += &plain_letters(letter, example)?;
            }
            // Plain letters are not a board, so `not` does not pass over them.
            self.read.common.globs.extend(parse_board(&text)?.run().globs);
            return Ok(());
        }
        let board = parse_board(&text)?;
        // With a `_` or punctuation, this is a whole board and not a run inside a word.
        if !board.is_slot() {
            return self.board(&text);
        }
        self.read.common.narrow(&board.run());
        if !board.has_star() {
            self.read.run_with_blanks.get_or_insert(board);
        }
        Ok(())
    }

    fn board(&mut self, text: &str) -> Result<(), QueryError> {
        let board = parse_board(text)?;
        if !board.has_star() {
            self.read.boards.push(board);
        } else if board.has_marks() {
            return Err(QueryError::in_term(text, "has a *, so it must be one word", "un*able"));
        } else {
            self.read.common.narrow(&board.glob());
        }
        Ok(())
    }
}

pub fn unknown_term(term: &str, example: &'static str) -> QueryError {
    QueryError::in_term(term, "is not a length or a board", example)
}

/// Whether `term` has anything that stands for an unknown letter.
fn is_board(term: &str) -> bool {
    term.contains(BLANKS) || term.contains(['*', '[', ']'])
}

/// Whether `term` is a single letter, or several with commas between.
fn is_loose(term: &str) -> bool {
    term.split(',').all(|one| one.is_empty() || Letter::parse(one).is_some())
}

/// Whether `term` is like `retain` or `retain?`. One with more blanks than a rack has is likelier to be a slot.
fn looks_like_rack(term: &str) -> bool {
    let letters = term.replace('?', "");
    term.matches('?').count() <= USUAL_BLANK_TILES
        && !is_loose(&letters)
        && !KEYWORDS.contains(&term)
        && letters.chars().all(char::is_alphabetic)
}

/// Whether `term` is only letters and means nothing else, like `room` in `anagram dirty room`.
fn is_plain_word(term: &str) -> bool {
    !is_keyword(term) && term != "called" && cells(term).all(|cell| Letter::of_cell(cell).is_some())
}

fn parse_board(text: &str) -> Result<Pattern, QueryError> {
    Pattern::parse(text).map_err(|fault| match fault {
        BadPattern::ForeignLetter => {
            QueryError::in_term(text, "may hold only A to Z and blanks", "_app_ or ?app?")
        }
        BadPattern::BadSet => QueryError::in_term(text, "needs letters between [ and ]", "[^c]r[aeiou]??"),
    })
}

fn plain_letters(term: &str, example: &'static str) -> Result<String, QueryError> {
    let is_letters = cells(term).all(|cell| cell == "," || Letter::of_cell(cell).is_some());
    key_of(term)
        .filter(|_| is_letters)
        .ok_or_else(|| QueryError::in_term(term, "may hold only the letters A to Z", example))
}
