//! The writer for programs: one object a reply. `docs/protocol.md` is its specification.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::blocks::Block;
use super::grid::fields;
use super::message::Message;
use super::play::{Board, Guess, Outcome};
use super::table::Table;
use super::wording::{self, Tone};
use crate::words::Letter;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Reply"))]
pub struct JsonReply<'a> {
    /// Null in a goodbye.
    prompt: Option<&'a str>,
    push: bool,
    blocks: Vec<JsonBlock<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Block"))]
#[serde(tag = "type", rename_all = "snake_case")]
enum JsonBlock<'a> {
    Notice(#[cfg_attr(test, ts(as = "NoticeFields<'a>"))] CodeFirst<NoticeFields<'a>>),
    Board(JsonBoard),
    Outcome { result: Outcome, word: Option<&'a str> },
    Words { words: &'a [String], total: usize, remaining: usize },
    Phrases { phrases: &'a [String] },
    Table(#[cfg_attr(test, ts(as = "TableFields<'a>"))] CodeFirst<TableFields<'a>>),
    Csv(#[cfg_attr(test, ts(as = "CsvFields"))] CodeFirst<CsvFields>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Notice"))]
struct NoticeFields<'a> {
    #[cfg_attr(test, ts(type = "string"))]
    text: Cow<'static, str>,
    refused: bool,
    #[serde(flatten)]
    message: &'a Message,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TitledTable"))]
struct TableFields<'a> {
    title: Option<&'static str>,
    #[serde(flatten)]
    table: &'a Table,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Csv"))]
struct CsvFields {
    text: String,
    #[serde(flatten)]
    table: Table,
}

/// Moves `code` ahead of the other fields. The protocol has it there, apart from the fields that serde
/// writes along with it.
struct CodeFirst<T>(T);

impl<T: Serialize> Serialize for CodeFirst<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = fields(&self.0);
        let code = fields.shift_remove_entry("code");
        serializer.collect_map(code.into_iter().chain(fields))
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Board"))]
pub struct JsonBoard {
    word: String,
    missed: Vec<String>,
    guesses_left: u8,
    unused: Option<String>,
    guess: Option<String>,
    hit: Option<bool>,
}

impl From<&Board> for JsonBoard {
    fn from(board: &Board) -> Self {
        let capital = |index: usize| Letter::from_index(index).upper();
        Self {
            word: board.word.clone(),
            missed: board.missed.iter().map(Guess::to_string).collect(),
            guesses_left: board.guesses_left,
            unused: board.unused.map(|unused| unused.indices().map(capital).collect()),
            guess: board.guess.as_ref().map(Guess::to_string),
            hit: board.guess.as_ref().map(|_| !board.is_miss()),
        }
    }
}

impl<'a> From<&'a Block> for JsonBlock<'a> {
    fn from(block: &'a Block) -> Self {
        match block {
            Block::Message(message) => {
                let sentence = wording::sentence(message);
                let refused = sentence.tone == Tone::Refusal;
                Self::Notice(CodeFirst(NoticeFields { text: sentence.text, refused, message }))
            }
            Block::Board(board) => Self::Board(board.into()),
            Block::Outcome { outcome, word } => Self::Outcome { result: *outcome, word: word.as_deref() },
            Block::Words(page) => {
                Self::Words { words: &page.words, total: page.total, remaining: page.remaining }
            }
            Block::Phrases(phrases) => Self::Phrases { phrases },
            Block::Table(table) => {
                Self::Table(CodeFirst(TableFields { title: wording::table_title(table), table }))
            }
            Block::Csv(table) => {
                let table = table.build();
                Self::Csv(CodeFirst(CsvFields { text: table.grid().csv(), table }))
            }
        }
    }
}

pub fn object(prompt: Option<&str>, push: bool, blocks: &[Block]) -> String {
    let reply = JsonReply { prompt, push, blocks: blocks.iter().map(JsonBlock::from).collect() };
    // Serialising fails only on a map whose keys are not strings, and a reply has none.
    serde_json::to_string(&reply).unwrap_or_default()
}
