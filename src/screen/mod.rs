//! Replies as blocks, and the writers that turn blocks into text, speech or JSON.

mod blocks;
mod board;
mod code;
mod json;
mod notice;
mod page;
mod spoken;
mod text;

use std::fmt;
use std::str::FromStr;

pub use blocks::{Block, Board, Guess, Outcome, Table, Words};
pub use code::Code;
pub use notice::{Notice, Tone, counted};
pub use page::LineEnd;
use page::Page;

/// How replies are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// ASCII apart from the words themselves, with no escape codes.
    #[default]
    Plain,
    /// The plain text with ANSI colour.
    Color,
    /// Short sentences for screen readers, with no pictures.
    Spoken,
    /// One JSON object a line, for programs.
    Json,
}

/// A name that is not a [`Style`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the styles are plain, color, spoken and json")]
#[non_exhaustive]
pub struct UnknownStyle;

impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        match name.to_ascii_lowercase().as_str() {
            "plain" => Ok(Self::Plain),
            "color" | "colour" => Ok(Self::Color),
            "spoken" => Ok(Self::Spoken),
            "json" => Ok(Self::Json),
            _ => Err(UnknownStyle),
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Plain => "plain",
            Self::Color => "color",
            Self::Spoken => "spoken",
            Self::Json => "json",
        })
    }
}

/// Everything that is sent at one time.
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
    pub fn render(&self, line_end: LineEnd) -> String {
        let mut page = Page::new(line_end, self.style == Style::Color);
        if self.breaks_line {
            page.end_line();
        }
        match self.style {
            Style::Plain | Style::Color => text::write(&mut page, &self.blocks),
            Style::Spoken => spoken::write(&mut page, &self.blocks),
            Style::Json => json::write(&mut page, self),
        }
        if let Some(prompt) = self.prompt.filter(|_| self.style != Style::Json) {
            page.put(prompt).put("> ");
        }
        page.finish()
    }
}
