//! The word finder: its three questions, its pages, and the best next letter.

use super::effect::Output;
use super::lookup::{LookedUp, Lookup};
use super::search::Search;
use crate::finder::{Advice, Position, Query, QueryError, WordId, parse_best, parse_find};
use crate::library::Library;
use crate::screen::{Block, Code, Notice, Words, counted};
use crate::words::MAX_LENGTH;

const PAGE_SIZE: usize = 20;

/// For each word of a phrase, which has no further pages.
const PHRASE_PAGE_SIZE: usize = 5;

/// The question that is open, and the list that `more` would go on with.
#[derive(Debug, Default)]
pub struct FinderState {
    question: Option<Question>,
    unread: Option<Box<Listing>>,
}

/// The later questions carry the length.
#[derive(Clone, Copy, Debug)]
enum Question {
    Length,
    Choice(u8),
    Letters(u8),
    Pattern(u8),
}

/// A place in a list of results. The results are found again for each page, and never stored.
#[derive(Debug)]
struct Listing {
    query: Query,
    last: Option<WordId>,
    shown: usize,
}

impl Listing {
    fn new(query: Query) -> Self {
        Self { query, last: None, shown: 0 }
    }

    fn next_page(&mut self, size: usize, next: Option<&'static str>, library: &Library) -> Words {
        let matches = library.finder().dictionary().find(&self.query);
        let mut page = matches.page(self.last, size);
        if self.last.is_none() && page.first().is_some_and(|(word, _)| word.tier == 0) {
            page.retain(|(word, _)| word.tier == 0);
        }
        self.last = page.last().map(|&(_, id)| id);
        self.shown += page.len();
        let total = matches.len();
        let words = page.iter().map(|(word, _)| word.spelling.to_owned()).collect();
        Words { words, total, remaining: total - self.shown, next }
    }
}

impl FinderState {
    pub fn prompt(&self) -> Option<&'static str> {
        self.question.map(|question| match question {
            Question::Length => "length",
            Question::Choice(_) => "choice",
            Question::Letters(_) => "letters",
            Question::Pattern(_) => "pattern",
        })
    }

    /// Whether even a command's name is an answer.
    pub fn takes_any_line(&self) -> bool {
        matches!(self.question, Some(Question::Letters(_) | Question::Pattern(_)))
    }

    pub fn cancel(&mut self) {
        self.question = None;
    }

    /// With no query, looks at the game's `board` if there is one, and otherwise asks.
    pub fn find(
        &mut self,
        query: &str,
        board: Option<Position>,
        more: &'static str,
        library: &Library,
        out: &mut Output,
    ) {
        match (query, board) {
            ("", None) => self.ask(Question::Length, out),
            ("", Some(board)) if board.words.is_empty() => out.say(cannot_help()),
            ("", Some(board)) => self.list(board.words, more, library, out),
            _ => match parse_find(query) {
                Ok(words) => self.list(words, more, library, out),
                Err(error) => out.say(bad_query(&error)),
            },
        }
    }

    pub fn more(&mut self, more: &'static str, library: &Library, out: &mut Output) {
        let Some(mut listing) = self.unread.take() else {
            return out.refuse(Code::NoMore, "There are no more words to show. Start a search with /find.");
        };
        let page = listing.next_page(PAGE_SIZE, Some(more), library);
        self.unread = (page.remaining > 0).then_some(listing);
        out.say(Block::Words(page));
    }

    pub fn answer(&mut self, line: &str, more: &'static str, library: &Library, out: &mut Output) {
        let Some(question) = self.question else { return };
        let query = match question {
            Question::Length => {
                return match line
                    .parse()
                    .ok()
                    .filter(|&length| (1..=MAX_LENGTH).contains(&usize::from(length)))
                {
                    Some(length) => self.ask(Question::Choice(length), out),
                    None => out
                        .refuse(Code::BadLength, format!("Type a number from 1 to {MAX_LENGTH}, such as 5.")),
                };
            }
            Question::Choice(length) => {
                return match line.to_ascii_lowercase().as_str() {
                    "1" | "l" | "letters" => self.ask(Question::Letters(length), out),
                    "2" | "p" | "pattern" => self.ask(Question::Pattern(length), out),
                    _ => out.refuse(Code::BadChoice, "Type 1 for letters, or 2 for a pattern."),
                };
            }
            Question::Letters(length) => of_length(&format!("letters {}", line.replace(' ', "")), length)
                .ok_or_else(|| "Type some letters from A to Z, such as at.".to_owned()),
            Question::Pattern(length) => of_length(&format!("pattern {line}"), length).ok_or_else(|| {
                format!("Type a run of letters, such as pp, or a board of {length}, with _ for a blank.")
            }),
        };
        match query {
            Ok(query) => self.list(vec![query], more, library, out),
            Err(text) => out.refuse(Code::BadQuery, text),
        }
    }

    /// Tells what a search has found.
    pub fn tell(&mut self, found: LookedUp, _more: &'static str, out: &mut Output) {
        match found {
            LookedUp::Best(best) => out.say(advice(best)),
        }
    }

    fn ask(&mut self, question: Question, out: &mut Output) {
        self.question = Some(question);
        out.say(match question {
            Question::Length => Notice::new(Code::AskLength, "How many letters are in the word?"),
            Question::Choice(_) => Notice::new(
                Code::AskChoice,
                "Do you want me to look for letters or a pattern?\n1. Letters\n2. Pattern",
            ),
            Question::Letters(_) => Notice::new(Code::AskLetters, "What letters are in the word?"),
            Question::Pattern(_) => Notice::new(Code::AskPattern, "What pattern is in the word?"),
        });
    }

    fn list(&mut self, mut words: Vec<Query>, more: &'static str, library: &Library, out: &mut Output) {
        *self = Self::default();
        if words.len() == 1 {
            self.unread = words.pop().map(|query| Box::new(Listing::new(query)));
            return self.more(more, library, out);
        }
        for (number, query) in (1..).zip(words) {
            out.say(
                Notice::new(Code::PhraseWord, format!("Word {number} of the phrase:"))
                    .field("number", number),
            );
            out.say(Block::Words(Listing::new(query).next_page(PHRASE_PAGE_SIZE, None, library)));
        }
    }
}

/// The query for one word of `length`, unless `text` is something else.
fn of_length(text: &str, length: u8) -> Option<Query> {
    let [mut query] = <[Query; 1]>::try_from(parse_find(text).ok()?).ok()?;
    query.narrow(&Query::of_length(length.into()));
    (query.length() == Some(length.into())).then_some(query)
}

/// With no query, looks at the game's `board`.
pub fn best(query: &str, board: Option<Position>, _library: &Library, out: &mut Output) {
    let position = match board {
        Some(board) if query.is_empty() => Ok(board),
        _ => parse_best(query),
    };
    match position {
        Ok(position) if position.words.is_empty() => out.say(cannot_help()),
        Ok(position) => out.search(Search::Lookup(Lookup::Best(position))),
        Err(error) => out.say(bad_query(&error)),
    }
}

pub fn advice(advice: Advice) -> Notice {
    match advice {
        Advice::Guess { letter, fits } => {
            let text = format!("Best letter: {letter}\n{}.", counted(fits, "word fits", "words fit"));
            Notice::new(Code::Best, text).field("letter", letter.to_string()).field("total", fits)
        }
        Advice::NothingLeft => {
            Notice::new(Code::NothingLeft, "No words that fit have a letter left to guess.")
        }
        Advice::NoWords => Notice::new(Code::NoWords, "No words that I know fit that, so I cannot help."),
    }
}

/// What `help` shows of the query language.
pub fn examples() -> Notice {
    let text = "Queries:  find 5 letters at    find pattern pp    find ?a??i??\n\
                Boards:   find _app_ not et    best _app_ not et";
    let spoken = "For example: find 5 letters at. Or: find pattern pp. Or: best _app_ not et.";
    Notice::new(Code::Examples, text).spoken(spoken.to_owned())
}

fn cannot_help() -> Notice {
    Notice::refusal(Code::CannotHelp, "I cannot help here: I only know words in the letters A to Z.")
}

fn bad_query(error: &QueryError) -> Notice {
    Notice::refusal(Code::BadQuery, error.to_string())
}
