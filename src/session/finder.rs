//! The word finder: its three questions, its pages, its phrases, and the best next letter.
//!
//! Nothing here searches the dictionary. That is a [`Lookup`], which leaves the session as an effect.

use super::effect::Output;
use super::lookup::{Listing, LookedUp, Lookup};
use super::playing::Playing;
use super::search::Search;
use crate::finder::{Advice, Position};
use crate::library::Library;
use crate::protocol::{Block, Code, Notice, Words, counted};
use crate::rooms::Snapshot;
use crate::words::MAX_LENGTH;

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
    pub fn find(&mut self, query: &str, board: Option<Position>, out: &mut Output) {
        match (query, board) {
            ("", None) => self.ask(Question::Length, out),
            ("", Some(board)) if board.words.is_empty() => out.say(cannot_help()),
            ("", Some(board)) => look_up(Lookup::FindOnBoard(board), out),
            _ => look_up(Lookup::Find(query.to_owned()), out),
        }
    }

    pub fn more(&self, out: &mut Output) {
        match &self.unread {
            Some(listing) => look_up(Lookup::NextPage(listing.clone()), out),
            None => out.refuse(Code::NoMore, "There are no more words to show. Start a search with /find."),
        }
    }

    /// Takes `line` as the answer to the open question.
    pub fn answer(&mut self, line: &str, out: &mut Output) {
        let Some(question) = self.question else { return };
        match question {
            Question::Length => match line.parse::<u8>() {
                Ok(length) if (1..=MAX_LENGTH).contains(&length.into()) => {
                    self.ask(Question::Choice(length), out);
                }
                _ => out.say(question.refusal()),
            },
            Question::Choice(length) => match line.to_ascii_lowercase().as_str() {
                "1" | "l" | "letters" => self.ask(Question::Letters(length), out),
                "2" | "p" | "pattern" => self.ask(Question::Pattern(length), out),
                _ => out.say(question.refusal()),
            },
            Question::Letters(length) => {
                let query = format!("letters {}", line.replace(' ', ""));
                look_up(Lookup::FindOfLength(query, length.into()), out);
            }
            Question::Pattern(length) => {
                look_up(Lookup::FindOfLength(format!("pattern {line}"), length.into()), out);
            }
        }
    }

    /// Tells what a lookup has found. `more` is how that command is typed at the next prompt.
    pub fn tell(&mut self, found: LookedUp, more: &'static str, out: &mut Output) {
        match found {
            LookedUp::Page { words, rest, tip, is_first } => {
                // `/more` goes on with an earlier list, and leaves any question open.
                if is_first {
                    self.question = None;
                }
                self.unread = rest;
                out.say(Block::Words(Words { next: Some(more), ..words }));
                if let Some(tip) = tip {
                    out.say(Notice::new(Code::Tip, tip.to_string()));
                }
            }
            LookedUp::Phrase { answers, words } => {
                *self = Self::default();
                out.say(Block::Phrases(answers));
                for (number, matches) in (1..).zip(words) {
                    let heading = Notice::new(Code::PhraseWord, format!("Word {number} of the phrase:"));
                    out.say(heading.field("number", number));
                    out.say(Block::Words(matches));
                }
            }
            LookedUp::Best(best) => out.say(advice(best)),
            LookedUp::BadQuery(error) => out.refuse(Code::BadQuery, error.to_string()),
            LookedUp::BadAnswer => {
                if let Some(question) = self.question {
                    out.say(question.refusal());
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
}

impl Question {
    /// The refusal of a line that does not answer it.
    fn refusal(self) -> Notice {
        match self {
            Self::Length => {
                Notice::refusal(Code::BadLength, format!("Type a number from 1 to {MAX_LENGTH}, such as 5."))
            }
            Self::Choice(_) => Notice::refusal(Code::BadChoice, "Type 1 for letters, or 2 for a pattern."),
            Self::Letters(_) => Notice::refusal(Code::BadQuery, "Type some letters from A to Z, such as at."),
            Self::Pattern(length) => Notice::refusal(
                Code::BadQuery,
                format!("Type a run of letters, such as pp, or a board of {length}, with _ for a blank."),
            ),
        }
    }
}

fn look_up(lookup: Lookup, out: &mut Output) {
    out.search(Search::Lookup(lookup));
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
pub fn best(query: &str, board: Option<Position>, out: &mut Output) {
    match (query, board) {
        ("", Some(board)) if board.words.is_empty() => out.say(cannot_help()),
        ("", Some(board)) => look_up(Lookup::BestOnBoard(board), out),
        _ => look_up(Lookup::Best(query.to_owned()), out),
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
