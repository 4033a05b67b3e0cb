//! The writer for programs: one object a reply. `docs/protocol.md` is its specification.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use super::blocks::Block;
use super::grid::fields;
use super::message::Message;
use super::play::{JsonBoard, Outcome};
use super::table::Table;
use super::view::View;
use super::wheel::WheelBoard;
use super::wording::{self, Tone};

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
    Wheel(&'a WheelBoard),
    Outcome { result: Outcome, word: Option<&'a str> },
    Words { words: &'a [String], total: usize, remaining: usize },
    Phrases { phrases: &'a [String] },
    Table(#[cfg_attr(test, ts(as = "TableFields<'a>"))] CodeFirst<TableFields<'a>>),
    Csv(#[cfg_attr(test, ts(as = "CsvFields"))] CodeFirst<CsvFields>),
    View(&'a View),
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

impl<'a> JsonBlock<'a> {
    /// `has_view` says whether the reply ends with a view, and so is for a screen.
    fn new(block: &'a Block, has_view: bool) -> Self {
        match block {
            Block::Message(message) => {
                let sentence =
                    if has_view { wording::for_screen(message) } else { wording::sentence(message) };
                let refused = sentence.tone == Tone::Refusal;
                Self::Notice(CodeFirst(NoticeFields { text: sentence.text, refused, message }))
            }
            Block::Board(board) => Self::Board(board.into()),
            Block::Wheel(board, _) => Self::Wheel(board),
            Block::Outcome { outcome, word, .. } => Self::Outcome { result: *outcome, word: word.as_deref() },
            Block::Words(page) => {
                Self::Words { words: &page.words, total: page.total, remaining: page.remaining }
            }
            Block::Phrases(phrases) => Self::Phrases { phrases },
            Block::Table(table) => {
                Self::Table(CodeFirst(TableFields { title: wording::table_title(table), table }))
            }
            Block::View(view) => Self::View(view),
            Block::Csv(table) => {
                let table = table.build();
                Self::Csv(CodeFirst(CsvFields { text: table.grid().csv(), table }))
            }
        }
    }
}

pub fn object(prompt: Option<&str>, push: bool, blocks: &[Block]) -> String {
    let has_view = matches!(blocks.last(), Some(Block::View(_)));
    let blocks = blocks.iter().map(|block| JsonBlock::new(block, has_view)).collect();
    let reply = JsonReply { prompt, push, blocks };
    // Serialising fails only on a map whose keys are not strings, and a reply has none.
    serde_json::to_string(&reply).unwrap_or_default()
}
