//! What a session asks of the dictionary, as plain data that any thread can run.
//!
//! Every query comes here as it was typed, however cheap it looks. Even parsing one may search the
//! dictionary, and a single word's search can take tens of milliseconds.

use serde::{Deserialize, Serialize};

use crate::finder::{Advice, Finder, ParsedQuery, Phrase, Position, Query, QueryError, Subject, Tip, WordId};
use crate::protocol::Words;

const PAGE_SIZE: usize = 20;
const WHOLE_ANSWERS: usize = 10;

/// For each word of a phrase, which has no further pages.
const MATCHES_PER_WORD: usize = 5;

#[derive(Debug)]
pub enum Lookup {
    /// `find`, with its query.
    Find(String),
    /// `find` in a game, with no query.
    FindOnBoard(Position),
    /// The answers to the finder's questions: a query that must be about one word of this length.
    FindOfLength(String, usize),
    /// `more`.
    NextPage(Box<Bookmark>),
    /// `best`, with its query.
    Best(String),
    /// `best` in a game, with no query.
    BestOnBoard(Position),
}

#[derive(Debug)]
pub enum LookedUp {
    /// A page of one word's matches. `rest` is where `more` goes on from, if any are left.
    Page {
        words: Words,
        rest: Option<Box<Bookmark>>,
        tip: Option<Tip>,
        is_first: bool,
    },
    /// A phrase's whole answers, and each word's own matches.
    Phrase {
        answers: Vec<String>,
        words: Vec<Words>,
    },
    Best(Advice),
    BadQuery(QueryError),
    /// The query of a [`Lookup::FindOfLength`] was not about one word of that length.
    BadAnswer,
}

/// A place in a list of matches. The matches are found again for each page, so that an idle
/// session holds none of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    query: Query,
    /// A shortcut to the next page. It is not saved, since another process may have another dictionary.
    #[serde(skip)]
    last: Option<WordId>,
    shown: usize,
}

impl Lookup {
    pub fn run(self, finder: &Finder) -> LookedUp {
        match self {
            Self::Find(text) => match finder.parse_find(&text) {
                Ok(query) => find(query, finder),
                Err(error) => LookedUp::BadQuery(error),
            },
            Self::FindOnBoard(position) => {
                find(ParsedQuery { subject: finder.subject_of(&position), tip: None }, finder)
            }
            Self::FindOfLength(text, length) => match parse_of_length(&text, length, finder) {
                Some(query) => find(query, finder),
                None => LookedUp::BadAnswer,
            },
            Self::NextPage(bookmark) => next_page(bookmark, None, finder),
            Self::Best(text) => match finder.parse_best(&text) {
                Ok(position) => LookedUp::Best(finder.advise(&position)),
                Err(error) => LookedUp::BadQuery(error),
            },
            Self::BestOnBoard(position) => LookedUp::Best(finder.advise(&position)),
        }
    }
}

/// The query for one word of `length`, unless `text` is something else.
fn parse_of_length(text: &str, length: usize, finder: &Finder) -> Option<ParsedQuery> {
    let mut query = finder.parse_find(text).ok()?;
    let Subject::Word(word) = &mut query.subject else { return None };
    word.narrow(&Query::of_length(length));
    (word.length() == Some(length)).then_some(query)
}

fn find(ParsedQuery { subject, tip }: ParsedQuery, finder: &Finder) -> LookedUp {
    match subject {
        Subject::Word(query) => next_page(Box::new(Bookmark { query, last: None, shown: 0 }), tip, finder),
        Subject::Phrase(phrase) => find_phrase(&phrase, true, finder),
        Subject::Slashed(phrase) => find_phrase(&phrase, false, finder),
    }
}

fn next_page(mut bookmark: Box<Bookmark>, tip: Option<Tip>, finder: &Finder) -> LookedUp {
    let matches = finder.dictionary().find(&bookmark.query);
    let is_first = bookmark.shown == 0;
    let page = match bookmark.last {
        Some(last) => matches.page(Some(last), PAGE_SIZE),
        None if is_first => matches.first_page(PAGE_SIZE),
        None => matches.page(None, bookmark.shown + PAGE_SIZE).into_iter().skip(bookmark.shown).collect(),
    };
    bookmark.last = page.last().map(|&(_, id)| id);
    bookmark.shown += page.len();
    let total = matches.len();
    let remaining = total.saturating_sub(bookmark.shown);
    let words = page.iter().map(|(word, _)| word.spelling.to_owned()).collect();
    LookedUp::Page {
        words: Words { words, total, remaining, next: None, is_brief: false },
        rest: (remaining > 0).then_some(bookmark),
        tip,
        is_first,
    }
}

fn find_phrase(phrase: &Phrase, is_brief: bool, finder: &Finder) -> LookedUp {
    let likeliest = finder.answers(phrase).likeliest.into_iter().take(WHOLE_ANSWERS);
    let own_matches = |word: &Query| {
        let matches = finder.dictionary().find(word);
        let page = matches.page(None, MATCHES_PER_WORD);
        let words = page.iter().map(|(word, _)| word.spelling.to_owned()).collect();
        Words { words, total: matches.len(), remaining: 0, next: None, is_brief }
    };
    LookedUp::Phrase {
        answers: likeliest.map(|answer| answer.text).collect(),
        words: phrase.words.iter().map(own_matches).collect(),
    }
}
