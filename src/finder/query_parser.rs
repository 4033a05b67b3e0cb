//! The QUERY language of `find` and `best`.

use std::num::IntErrorKind;

use super::query::key_of;
use super::{Position, Query};
use crate::words::{GUESSES, Letter, LetterSet, cells, tidy};

const KEYWORDS: [&str; 4] = ["letters", "pattern", "not", "left"];
const BLANKS: [char; 3] = ['_', '?', '.'];
// These two bound the work of one query.
const MAX_PATTERNS: usize = 8;
const MAX_PHRASE_WORDS: usize = 20;
const MAX_QUOTED_CHARS: usize = 16;

/// A query that cannot be read. Its text names the term at fault and shows a good one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}. Try: {example}")]
pub struct QueryError {
    problem: String,
    example: &'static str,
}

impl QueryError {
    fn new(term: &str, fault: &str, example: &'static str) -> Self {
        let quoted: String = term.chars().take(MAX_QUOTED_CHARS).collect();
        let cut = if quoted.len() < term.len() { "..." } else { "" };
        Self { problem: format!("\"{quoted}{cut}\" {fault}"), example }
    }
}

/// Reads a `find` query: one [`Query`], or one for each word if its board is a phrase.
pub fn parse_find(text: &str) -> Result<Vec<Query>, QueryError> {
    let example = "find 5 letters at";
    match parse(text, example)? {
        (_, Some(_)) => Err(QueryError::new("left", "only goes with best", "best _app_ left 3")),
        (words, None) if words == [Query::default()] => {
            Err(QueryError { problem: "There is nothing to look for".into(), example })
        }
        (words, None) => Ok(words),
    }
}

/// Reads a `best` query, which needs a board or a length.
pub fn parse_best(text: &str) -> Result<Position, QueryError> {
    let example = "best _app_ not et";
    let (words, left) = parse(text, example)?;
    let Some(first) = words.first().filter(|first| first.length().is_some()) else {
        return Err(QueryError { problem: "I need a board to work on".into(), example });
    };
    let assumed = GUESSES.saturating_sub(first.excluded.len() as u8).max(1);
    Ok(Position { words, guesses_left: left.unwrap_or(assumed) })
}

fn parse(text: &str, example: &'static str) -> Result<(Vec<Query>, Option<u8>), QueryError> {
    let text = tidy(text).to_lowercase();
    let terms: Vec<&str> = text.split_whitespace().collect();
    let mut parser = Parser { terms: &terms, example, common: Query::default(), phrase: None, left: None };
    parser.spaced_board()?;
    while let Some(term) = parser.take_if(|_| true) {
        parser.term(term)?;
    }
    let Some(mut words) = parser.phrase else { return Ok((vec![parser.common], parser.left)) };
    let common = parser.common;
    if common.slots.is_some() || !common.runs.is_empty() || !common.required.is_empty() {
        return Err(QueryError::new("/", "makes a phrase, which takes only not", "_a_/_o_ not e"));
    }
    words.iter_mut().for_each(|word| word.narrow(&common));
    Ok((words, parser.left))
}

struct Parser<'a> {
    terms: &'a [&'a str],
    example: &'static str,
    common: Query,
    phrase: Option<Vec<Query>>,
    left: Option<u8>,
}

impl<'a> Parser<'a> {
    fn take_if(&mut self, wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (term, rest) = self.terms.split_first().filter(|(term, _)| wanted(term))?;
        self.terms = rest;
        Some(term)
    }

    fn spaced_board(&mut self) -> Result<(), QueryError> {
        let is_cell = |term: &&&str| cells(term).count() == 1 && term.chars().all(is_board_character);
        let (board, rest) = self.terms.split_at(self.terms.iter().take_while(is_cell).count());
        if !board.concat().contains(BLANKS) {
            return Ok(());
        }
        self.terms = rest;
        self.board(&board.concat())
    }

    fn term(&mut self, term: &str) -> Result<(), QueryError> {
        match term {
            "letters" => {
                let letters = self.letters_after(term, "letters at")?;
                self.common.required |= letters;
            }
            "not" => {
                let letters = self.letters_after(term, "not et")?;
                self.common.excluded |= letters;
            }
            "pattern" => self.pattern()?,
            "left" => {
                let left = self.take_if(|_| true).and_then(|number| number.parse().ok());
                let fault = || QueryError::new(term, "needs a number from 1 to 26", "left 3");
                self.left = Some(left.filter(|left| (1..=26).contains(left)).ok_or_else(fault)?);
            }
            _ if term.contains(BLANKS) => self.board(term)?,
            _ => self.length(term)?,
        }
        Ok(())
    }

    fn length(&mut self, term: &str) -> Result<(), QueryError> {
        let length = match term.parse::<usize>() {
            Ok(0) => return Err(QueryError::new(term, "is too short for a word", self.example)),
            Ok(length) => length,
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => usize::MAX,
            Err(_) => return Err(QueryError::new(term, "is not a length or a board", self.example)),
        };
        self.common.require_length(length);
        // In `5 letters not e`, the word is only the length's unit.
        let is_unit = match self.terms {
            ["letters"] => true,
            ["letters", next, rest @ ..] => {
                (KEYWORDS.contains(next) && !rest.is_empty()) || next.contains(BLANKS)
            }
            _ => false,
        };
        self.take_if(|_| is_unit);
        Ok(())
    }

    fn letters_after(&mut self, keyword: &str, example: &'static str) -> Result<LetterSet, QueryError> {
        let missing = || QueryError::new(keyword, "needs some letters after it", example);
        let mut key = plain_letters(self.take_if(|_| true).ok_or_else(missing)?, example)?;
        let is_loose = |term: &str| term.split(',').all(|one| one.is_empty() || Letter::parse(one).is_some());
        while let Some(term) = self.take_if(is_loose) {
            key += &plain_letters(term, example)?;
        }
        if key.is_empty() { Err(missing()) } else { Ok(LetterSet::of_key(&key)) }
    }

    fn pattern(&mut self) -> Result<(), QueryError> {
        let example = "pattern pp";
        let unread = self.terms.len();
        self.spaced_board()?;
        if self.terms.len() < unread {
            return Ok(());
        }
        let Some(term) = self.take_if(|term| !term.contains(',')) else {
            return Err(QueryError::new("pattern", "needs a run of letters after it", example));
        };
        if term.contains(BLANKS) {
            return self.board(term);
        }
        let mut run = plain_letters(term, example)?;
        while let Some(letter) = self.take_if(|term| Letter::parse(term).is_some()) {
            run += &plain_letters(letter, example)?;
        }
        if self.common.runs.len() == MAX_PATTERNS {
            return Err(QueryError::new("pattern", "is used too many times", example));
        }
        self.common.runs.push(run);
        Ok(())
    }

    fn board(&mut self, board: &str) -> Result<(), QueryError> {
        if !board.chars().all(is_board_character) || key_of(board).is_none() {
            return Err(QueryError::new(board, "may hold only A to Z and blanks", "_app_ or ?app?"));
        }
        let words = Query::of_board(board);
        match &words[..] {
            [word] => self.common.narrow(word),
            _ if self.phrase.is_none() && words.len() <= MAX_PHRASE_WORDS => self.phrase = Some(words),
            _ => return Err(QueryError::new(board, "makes too many words", "_a_/_o_ not e")),
        }
        Ok(())
    }
}

fn is_board_character(character: char) -> bool {
    BLANKS.contains(&character) || matches!(character, '/' | '-' | '\'') || Letter::new(character).is_some()
}

fn plain_letters(term: &str, example: &'static str) -> Result<String, QueryError> {
    let is_letters = cells(term).all(|cell| cell == "," || Letter::of_cell(cell).is_some());
    key_of(term)
        .filter(|_| is_letters)
        .ok_or_else(|| QueryError::new(term, "may hold only the letters A to Z", example))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn spellings_of_one_query_agree() {
        for (one, other) in [
            ("5", "5 letters"),
            ("5 letters at", "letters T, a,a 5"),
            ("5 letters not e", "not e 5"),
            ("5 letters not", "5 letters ton"),
            ("5 letters pattern pp", "pattern P P 5"),
            ("_app_ not et", "_ A P P _ not e t"),
            ("_app_", "pattern _ a p p _"),
            ("?app?", ".app."),
            ("caf_ not é", "CÀF_ not e"),
            ("_a_/_o_", "_ A _ / _ O _"),
        ] {
            assert_eq!(parse_find(one).unwrap(), parse_find(other).unwrap(), "{one} and {other}");
        }
    }

    #[test]
    fn a_bad_query_names_its_fault_and_shows_a_good_one() {
        for (query, expected) in [
            ("5 cat", "\"cat\" is not a length or a board. Try: find 5 letters at"),
            ("0", "\"0\" is too short for a word. Try: find 5 letters at"),
            ("letters", "\"letters\" needs some letters after it. Try: letters at"),
            ("not a1", "\"a1\" may hold only the letters A to Z. Try: not et"),
            ("pattern кот", "\"кот\" may hold only the letters A to Z. Try: pattern pp"),
            ("_a*_", "\"_a*_\" may hold only A to Z and blanks. Try: _app_ or ?app?"),
            ("5 left 3", "\"left\" only goes with best. Try: best _app_ left 3"),
            ("", "There is nothing to look for. Try: find 5 letters at"),
        ] {
            assert_eq!(parse_find(query).unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn best_counts_the_guesses_left() {
        let left = |query| parse_best(query).map(|position| position.guesses_left).ok();
        assert_eq!(left("_app_"), Some(8));
        assert_eq!(left("_app_ not ete"), Some(6));
        assert_eq!(left("_app_ not bcdefghijk"), Some(1));
        assert_eq!(left("_app_ not et left 3"), Some(3));
        assert_eq!(left("_app_ left 0"), None);
        assert_eq!(left("letters at"), None);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_text_gives_a_query_or_one_short_line(
            text in "((letters|pattern|not|left|[0-9]{1,25}|[_?./a-c,é-]{1,6}|\\PC{1,30}) ){0,6}"
        ) {
            match parse_find(&text) {
                Ok(words) => prop_assert!(!words.is_empty()),
                Err(error) => prop_assert!(error.to_string().chars().count() <= 80, "{error}"),
            }
        }
    }
}
