//! The text of one reply while it is being written.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style as Ink};

// Green, red and magenta can be read on dark and light backgrounds alike; yellow, cyan and blue cannot.
pub const NO_INK: Ink = Ink::new();
pub const STRONG: Ink = Ink::new().bold();
pub const FAINT: Ink = Ink::new().dimmed();
pub const GOOD: Ink = AnsiColor::Green.on_default().bold();
pub const BAD: Ink = AnsiColor::Red.on_default().bold();
pub const ACCENT: Ink = AnsiColor::Magenta.on_default().bold();

/// Room for a board, so that most replies never grow.
const USUAL_SIZE: usize = 512;

pub struct Page {
    text: String,
    line_end: &'static str,
    has_color: bool,
}

impl Page {
    pub fn new(line_end: &'static str, has_color: bool) -> Self {
        Self { text: String::with_capacity(USUAL_SIZE), line_end, has_color }
    }

    #[inline]
    pub fn put(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    #[inline]
    pub fn put_char(&mut self, character: char) -> &mut Self {
        self.text.push(character);
        self
    }

    pub fn show(&mut self, value: impl Display) -> &mut Self {
        // Writing to a String cannot fail.
        let _ = write!(self.text, "{value}");
        self
    }

    pub fn spaces(&mut self, count: usize) -> &mut Self {
        self.text.extend(std::iter::repeat_n(' ', count));
        self
    }

    /// Whatever `write` adds is in `ink`, if this page has colour.
    #[inline]
    pub fn inked(&mut self, ink: Ink, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if self.has_color { write(self.show(ink.render())).show(ink.render_reset()) } else { write(self) }
    }

    #[inline]
    pub fn paint(&mut self, ink: Ink, text: &str) -> &mut Self {
        self.inked(ink, |page| page.put(text))
    }

    /// Ends the line, without any spaces at its end.
    pub fn end_line(&mut self) -> &mut Self {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.put(self.line_end)
    }

    pub fn finish(self) -> String {
        self.text
    }
}
