//! Everything that is sent at one time.

use super::blocks::{Block, for_people};
use super::message::Message;
use super::printer::{LineEnd, Printer};
use super::style::Style;
use super::{json, spoken, text};

/// Room for a board and its prompt, so that most replies are written without growing their buffer.
const USUAL_BYTES: usize = 512;

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub blocks: Vec<Block>,
    /// `None` for a goodbye.
    pub prompt: Option<&'static str>,
    pub style: Style,
    /// Sent unasked.
    pub is_push: bool,
    /// The reader's line is still open, and has to be ended first.
    pub breaks_line: bool,
}

impl Reply {
    /// The rows of all its tables, which are all that can make a reply large.
    pub fn row_count(&self) -> usize {
        let rows = |block: &Block| match block {
            Block::Table(table) => table.row_count(),
            Block::Csv(table) => table.row_count,
            Block::View(view) => view.row_count(),
            _ => 0,
        };
        self.blocks.iter().map(rows).sum()
    }

    /// Replaces the tables and the view with a `Busy` message, for when the address has too many rows unsent.
    pub fn leave_out_tables(&mut self) {
        self.blocks.retain(|block| !matches!(block, Block::Table(_) | Block::Csv(_) | Block::View(_)));
        self.blocks.push(Message::Busy.into());
    }

    pub fn render(&self, line_end: LineEnd) -> String {
        // News that is only for programs must not break the line that someone is typing.
        if self.is_push && self.style != Style::Json && for_people(&self.blocks).next().is_none() {
            return String::new();
        }
        let mut out = Printer::new(String::with_capacity(USUAL_BYTES), line_end, self.style == Style::Color);
        if self.breaks_line {
            out.end_line();
        }
        match self.style {
            Style::Plain | Style::Color => text::write(&mut out, &self.blocks),
            Style::Spoken => spoken::write(&mut out, &self.blocks),
            Style::Json => {
                out.put(&self.to_json()).end_line();
            }
        }
        if let Some(prompt) = self.prompt
            && self.style != Style::Json
        {
            out.put(prompt).put("> ");
        }
        out.finish()
    }

    /// The object of the JSON style, with no line end.
    pub fn to_json(&self) -> String {
        json::object(self.prompt, self.is_push, &self.blocks)
    }
}
