//! The word finder: its three questions, its pages, its phrases, and the best next letter.
//!
//! Nothing here searches the dictionary. That is a [`Lookup`], which leaves the session as an effect.

use serde::{Deserialize, Serialize};

use super::effect::Output;
use super::lookup::{Bookmark, LookedUp, Lookup};
use super::playing::Playing;
use super::search::Search;
use crate::finder::{Advice, Position};
use crate::library::Library;
use crate::protocol::{BadLength, BadQuery, Block, CannotHelp, Message, Occasion, Words};
use crate::rooms::Snapshot;
use crate::words::MAX_LENGTH;

/// The question that is open, and the list that `more` would go on with.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FinderState {
    question: Option<Question>,
    unread: Option<Box<Bookmark>>,
}

/// The later questions carry the length.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
            Some(bookmark) => look_up(Lookup::NextPage(bookmark.clone()), out),
            None => out.say(Message::NoMore),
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
                    out.say(Message::Tip(tip.to_string()));
                }
            }
            LookedUp::Phrase { answers, words } => {
                *self = Self::default();
                out.say(Block::Phrases(answers));
                for (number, matches) in (1..).zip(words) {
                    out.say(Message::PhraseWord { number });
                    out.say(Block::Words(matches));
                }
            }
            LookedUp::Best(best) => out.say(advice(best)),
            LookedUp::BadQuery(error) => out.say(Message::BadQuery(BadQuery::Unreadable(error))),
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
            Question::Length => Message::AskLength,
            Question::Choice(_) => Message::AskChoice,
            Question::Letters(_) => Message::AskLetters,
            Question::Pattern(_) => Message::AskPattern,
        });
    }
}

impl Question {
    /// The refusal of a line that does not answer it.
    fn refusal(self) -> Message {
        match self {
            Self::Length => Message::BadLength(BadLength::Finder),
            Self::Choice(_) => Message::BadChoice,
            Self::Letters(_) => Message::BadQuery(BadQuery::Letters),
            Self::Pattern(length) => Message::BadQuery(BadQuery::Pattern { length }),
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
) -> Option<Message> {
    let is_from_list = playing.game.kind().uses_list;
    let has_board = playing.game.position().is_some_and(|board| !board.words.is_empty());
    let own_list = room.and_then(|room| room.is_own_list_foreign);
    let is_foreign = own_list.unwrap_or_else(|| library.is_foreign(&library.secrets()));
    (is_from_list && has_board && is_foreign).then_some(Message::CannotHelp(CannotHelp::OtherLanguage))
}

/// Whether `best`, with no query, would be answered in this game.
pub fn can_advise(playing: &Playing, room: Option<&Snapshot>, library: &Library) -> bool {
    playing.occasion != Occasion::Race
        && playing.game.position().is_some_and(|board| !board.words.is_empty())
        && refusal_for_foreign_list(playing, room, library).is_none()
}

/// With no query, looks at the game's `board`.
pub fn best(query: &str, board: Option<Position>, out: &mut Output) {
    match (query, board) {
        ("", Some(board)) if board.words.is_empty() => out.say(cannot_help()),
        ("", Some(board)) => look_up(Lookup::BestOnBoard(board), out),
        _ => look_up(Lookup::Best(query.to_owned()), out),
    }
}

pub fn advice(advice: Advice) -> Message {
    match advice {
        Advice::Guess { letter, fits } => Message::Best { letter, total: fits },
        Advice::NothingLeft => Message::NothingLeft,
        Advice::NoWords => Message::NoWords,
    }
}

fn cannot_help() -> Message {
    Message::CannotHelp(CannotHelp::OtherAlphabet)
}
