//! The word finder: its three questions, its pages, its phrases, and the best next letter.

use super::effect::Output;
use super::lookup::{LookedUp, Lookup};
use super::playing::Playing;
use super::search::Search;
use crate::finder::{Advice, ParsedQuery, Position, Query, QueryError, Subject, WordId};
use crate::library::Library;
use crate::protocol::{Block, Code, Notice, Words, counted};
use crate::rooms::Snapshot;
use crate::words::MAX_LENGTH;

const PAGE_SIZE: usize = 20;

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

    fn next_page(&mut self, more: &'static str, library: &Library) -> Words {
        let matches = library.finder().dictionary().find(&self.query);
        let page = if self.last.is_none() {
            matches.first_page(PAGE_SIZE)
        } else {
            matches.page(self.last, PAGE_SIZE)
        };
        self.last = page.last().map(|&(_, id)| id);
        self.shown += page.len();
        let total = matches.len();
        let words = page.iter().map(|(word, _)| word.spelling.to_owned()).collect();
        Words { words, total, remaining: total - self.shown, next: Some(more), is_brief: false }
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
            ("", Some(board)) => {
                let subject = library.finder().subject_of(&board);
                self.list(ParsedQuery { subject, tip: None }, more, library, out);
            }
            _ => match library.finder().parse_find(query) {
                Ok(query) => self.list(query, more, library, out),
                Err(error) => out.say(bad_query(&error)),
            },
        }
    }

    pub fn more(&mut self, more: &'static str, library: &Library, out: &mut Output) {
        let Some(mut listing) = self.unread.take() else {
            return out.refuse(Code::NoMore, "There are no more words to show. Start a search with /find.");
        };
        let page = listing.next_page(more, library);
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
            Question::Letters(length) => {
                of_length(&format!("letters {}", line.replace(' ', "")), length, library)
                    .ok_or_else(|| "Type some letters from A to Z, such as at.".to_owned())
            }
            Question::Pattern(length) => {
                of_length(&format!("pattern {line}"), length, library).ok_or_else(|| {
                    format!("Type a run of letters, such as pp, or a board of {length}, with _ for a blank.")
                })
            }
        };
        match query {
            Ok(query) => self.list(query, more, library, out),
            Err(text) => out.refuse(Code::BadQuery, text),
        }
    }

    /// Tells what a search has found.
    pub fn tell(&mut self, found: LookedUp, out: &mut Output) {
        match found {
            LookedUp::Best(best) => out.say(advice(best)),
            LookedUp::Phrase { answers, words } => {
                out.say(Block::Phrases(answers));
                for (number, matches) in (1..).zip(words) {
                    let heading = Notice::new(Code::PhraseWord, format!("Word {number} of the phrase:"));
                    out.say(heading.field("number", number));
                    out.say(Block::Words(matches));
                }
            }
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

    fn list(&mut self, query: ParsedQuery, more: &'static str, library: &Library, out: &mut Output) {
        *self = Self::default();
        match query.subject {
            Subject::Word(word) => {
                self.unread = Some(Box::new(Listing::new(word)));
                self.more(more, library, out);
            }
            Subject::Phrase(phrase) => out.search(Search::Lookup(Lookup::Phrase { phrase, is_brief: true })),
            Subject::Slashed(phrase) => {
                out.search(Search::Lookup(Lookup::Phrase { phrase, is_brief: false }))
            }
        }
        if let Some(tip) = query.tip {
            out.say(Notice::new(Code::Tip, tip.to_string()));
        }
    }
}

/// The query for one word of `length`, unless `text` is something else.
fn of_length(text: &str, length: u8, library: &Library) -> Option<ParsedQuery> {
    let mut query = library.finder().parse_find(text).ok()?;
    let Subject::Word(word) = &mut query.subject else { return None };
    word.narrow(&Query::of_length(length.into()));
    (word.length() == Some(length.into())).then_some(query)
}

/// The refusal of `find` and `best` on a game's board, if its word comes from a list in another language.
pub fn refusal_for_foreign_list(
    playing: &Playing,
    room: Option<&Snapshot>,
    library: &Library,
) -> Option<Notice> {
    // The evil host takes its words from the dictionary, whatever the list is.
    let is_from_list = playing.kind.name != "evil";
    let has_board = playing.game.position().is_some_and(|board| !board.words.is_empty());
    let text = "I cannot help here: I only know my dictionary's words, not this list's.";
    let own_list = room.and_then(|room| room.is_own_list_foreign);
    let is_foreign = own_list.unwrap_or_else(|| library.is_foreign(&library.secrets()));
    (is_from_list && has_board && is_foreign).then(|| Notice::refusal(Code::CannotHelp, text))
}

/// With no query, looks at the game's `board`.
pub fn best(query: &str, board: Option<Position>, library: &Library, out: &mut Output) {
    let position = match board {
        Some(board) if query.is_empty() => Ok(board),
        _ => library.finder().parse_best(query),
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
    let text = "Crossword:     find ?a??i??          Wheel:    find T_E _EST called rstlne\n\
                Anagram:       find anagram listen   Hangman:  best _app_ not et\n\
                Scrabble:      find from retain?     Letters:  find 5 letters at\n\
                Spelling Bee:  find 4+ only adehnty letters h\n\
                Wordle:        find ?r[^a]?? letters a not cne";
    // Screen readers pass over most punctuation, so it is named.
    let spoken = "For example: find 5 letters at. Or: find pattern pp. Or: best _app_ not et.\n\
                  For Wheel of Fortune: find, the board, called, and the letters called.\n\
                  For a crossword: find, and the slot, with a question mark for each blank.\n\
                  For an anagram: find anagram listen.\n\
                  For a Scrabble rack: find from retain. A question mark is a blank tile.\n\
                  For a Spelling Bee: find only, the seven letters, letters, and the middle one.\n\
                  For Wordle: find, a slot of the greens, letters, the yellows, not, the greys.";
    Notice::new(Code::Examples, text).spoken(spoken.to_owned())
}

fn cannot_help() -> Notice {
    Notice::refusal(Code::CannotHelp, "I cannot help here: I only know words in the letters A to Z.")
}

fn bad_query(error: &QueryError) -> Notice {
    Notice::refusal(Code::BadQuery, error.to_string())
}
