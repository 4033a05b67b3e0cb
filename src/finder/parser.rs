//! The query language of `find` and `best`: whether a query is about one word or a phrase.

use super::board::{Pattern, Phrase};
use super::dictionary::Dictionary;
use super::parsed::{ParsedQuery, Position, Subject, Tip, split_unknown_contractions};
use super::query::Query;
use super::query_error::QueryError;
use super::terms::{self, Terms, count_spaced, is_keyword, unknown_term};
use crate::words::{GUESSES, LetterSet, tidy};

// These bound the work of one query.
const MAX_PHRASE_WORDS: usize = 16;
const MAX_SLASHED_WORDS: usize = 20;

/// A tip quotes no more letters than this.
const MAX_TIP_LETTERS: usize = 24;
const PHRASE_EXAMPLE: &str = "T_E _EST called rstlne";

/// Reads a `find` query. The `dictionary` settles whether boards side by side can be one word.
pub fn parse_find(text: &str, dictionary: &Dictionary) -> Result<ParsedQuery, QueryError> {
    let example = "find 5 letters at";
    let Reading { query, terms } = parse(text, dictionary, example)?;
    if terms.left.is_some() {
        return Err(QueryError::in_term("left", "only goes with best", "best _app_ left 3"));
    }
    if query.subject == Subject::Word(Query::default()) {
        return Err(QueryError::new("There is nothing to look for", example));
    }
    Ok(query)
}

/// Reads a `best` query, which needs a board or a length.
pub fn parse_best(text: &str, dictionary: &Dictionary) -> Result<Position, QueryError> {
    let example = "best _app_ not et";
    let Reading { query, terms } = parse(text, dictionary, example)?;
    let phrase = match query.subject {
        Subject::Phrase(phrase) | Subject::Slashed(phrase) => phrase,
        Subject::Word(mut word) => {
            if let (None, Some(board)) = (word.length(), terms.run_with_blanks) {
                word.narrow(&board.phrase().words[0]);
            }
            Phrase { words: vec![word], marks: vec![String::new(); 2] }
        }
    };
    let Some(first) = phrase.words.first().filter(|first| first.length().is_some()) else {
        return Err(QueryError::new("I need a board to work on", example));
    };
    let assumed = GUESSES.saturating_sub(first.excluded.len() as u8).max(1);
    Ok(Position::new(phrase, terms.left.unwrap_or(assumed)))
}

/// A parsed query with the terms that it came from, which `best` also needs.
struct Reading {
    query: ParsedQuery,
    terms: Terms,
}

fn parse(text: &str, dictionary: &Dictionary, example: &'static str) -> Result<Reading, QueryError> {
    let mut text = tidy(text).to_lowercase();
    // Phones turn a slot's three dots into an ellipsis. Where `_` is the blank, an ellipsis is only punctuation.
    if !text.contains('_') {
        text = text.replace('…', "...");
    }
    let all: Vec<&str> = text.split_whitespace().collect();
    // In `pattern called` the word is only letters. So it is a keyword only if nothing else explains it.
    let error = match terms::read(&all, example) {
        Ok(terms) => return Ok(Reading { query: without_called(&terms, dictionary, example)?, terms }),
        Err(error) => error,
    };
    // The last one, since a board may show the word too.
    let Some(at) = all.iter().rposition(|&term| term == "called") else { return Err(error) };
    let (board, rest) = (&all[..at], &all[at + 1..]);
    if board.first().is_some_and(|term| is_keyword(term)) && !board.concat().contains('_') {
        return Err(error);
    }
    let terms = terms::read_called(rest, PHRASE_EXAMPLE)?;
    let subject = Subject::Phrase(called(board, &terms, dictionary)?);
    Ok(Reading { query: ParsedQuery { subject, tip: None }, terms })
}

/// The phrase for what stands before `called`.
fn called(board: &[&str], terms: &Terms, dictionary: &Dictionary) -> Result<Phrase, QueryError> {
    let is_spaced = count_spaced(board) == board.len();
    let text = board.join(if is_spaced { "" } else { " " });
    let board = Pattern::as_displayed(&text);
    if !board.is_latin() {
        return Err(QueryError::in_term(&text, "may hold only A to Z and blanks", "T_E called rst"));
    }
    if terms.common != Query::default() || !terms.boards.is_empty() {
        return Err(QueryError::in_term("called", "takes only not after its letters", PHRASE_EXAMPLE));
    }
    let phrase = phrase(&board, terms.missed, MAX_PHRASE_WORDS, dictionary)?;
    if phrase.words.is_empty() {
        return Err(QueryError::in_term("called", "needs a board before it", PHRASE_EXAMPLE));
    }
    Ok(phrase)
}

fn phrase(
    board: &Pattern,
    missed: LetterSet,
    max_words: usize,
    dictionary: &Dictionary,
) -> Result<Phrase, QueryError> {
    let mut phrase = board.phrase();
    if phrase.words.len() > max_words {
        return Err(QueryError::new(&format!("A phrase may have {max_words} words"), PHRASE_EXAMPLE));
    }
    phrase.exclude(missed);
    split_unknown_contractions(&mut phrase, dictionary);
    Ok(phrase)
}

/// What a query without `called` is about.
fn without_called(
    terms: &Terms,
    dictionary: &Dictionary,
    example: &'static str,
) -> Result<ParsedQuery, QueryError> {
    // Conditions such as `letters` and `pattern` are about one word, so a phrase can have none.
    let may_be_phrase = terms.common == Query::default();
    // A word with no blanks makes sense only as part of a phrase that has some.
    let is_unsolved_phrase = may_be_phrase && terms.boards.iter().any(Pattern::has_unknowns);
    if let Some(word) = &terms.whole_word
        && !is_unsolved_phrase
    {
        return Err(unknown_term(word, example));
    }

    // Boards side by side are conditions on one word if they can be, and otherwise the words of a phrase.
    let is_side_by_side = may_be_phrase && terms.boards.len() > 1;
    if let Some(word) = combined(terms, dictionary) {
        if !is_side_by_side {
            let repeated = terms.repeated.clone().filter(|letters| letters.len() <= MAX_TIP_LETTERS);
            return Ok(ParsedQuery { subject: Subject::Word(word), tip: repeated.map(Tip::Anagram) });
        }
        if !is_no_word(&word, terms, dictionary) {
            return Ok(ParsedQuery { subject: Subject::Word(word), tip: Some(Tip::Called) });
        }
    }

    if !may_be_phrase {
        return Err(QueryError::in_term("/", "makes a phrase, which takes only not", "_a_/_o_ not e"));
    }
    let board = Pattern::joined(&terms.boards);
    let subject = if is_side_by_side {
        Subject::Phrase(phrase(&board, terms.missed, MAX_PHRASE_WORDS, dictionary)?)
    } else {
        Subject::Slashed(phrase(&board, terms.missed, MAX_SLASHED_WORDS, dictionary)?)
    };
    Ok(ParsedQuery { subject, tip: None })
}

/// Every term as a condition on one word. `None` if a board is itself several words, or a whole one.
fn combined(terms: &Terms, dictionary: &Dictionary) -> Option<Query> {
    if terms.whole_word.is_some() {
        return None;
    }
    let mut word = terms.common.clone();
    for board in &terms.boards {
        let mut phrase = board.phrase();
        split_unknown_contractions(&mut phrase, dictionary);
        let [only] = &phrase.words[..] else { return None };
        word.narrow(only);
    }
    word.excluded |= terms.missed - word.shown;
    Some(word)
}

/// Whether one word could not fit all the boards that were combined into `word`.
fn is_no_word(word: &Query, terms: &Terms, dictionary: &Dictionary) -> bool {
    // Crossword slots that agree describe one word, even if the dictionary has no such word.
    word.is_impossible() || (terms.boards.iter().all(Pattern::is_hangman) && dictionary.find(word).len() == 0)
}
