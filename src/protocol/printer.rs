//! Builds the text of one reply, with its colours and its line ends.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style as Ink};

/// The columns that a line may take. Some terminals wrap a line that fills all their 80.
pub const SCREEN_WIDTH: usize = 79;

// Green, red and magenta can be read on dark and light backgrounds alike; yellow, cyan and blue cannot.
pub const NO_INK: Ink = Ink::new();
pub const STRONG: Ink = Ink::new().bold();
pub const FAINT: Ink = Ink::new().dimmed();
pub const GOOD: Ink = AnsiColor::Green.on_default().bold();
pub const BAD: Ink = AnsiColor::Red.on_default().bold();
pub const ACCENT: Ink = AnsiColor::Magenta.on_default().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnd {
    Lf,
    CrLf,
}

pub struct Printer {
    text: String,
    line_end: LineEnd,
    has_color: bool,
}

impl Printer {
    pub fn new(text: String, line_end: LineEnd, has_color: bool) -> Self {
        Self { text, line_end, has_color }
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

    #[inline]
    pub fn put_ascii(&mut self, byte: u8) -> &mut Self {
        self.put_char(char::from(byte & 0x7f))
    }

    pub fn has_color(&self) -> bool {
        self.has_color
    }

    pub fn show(&mut self, value: impl Display) -> &mut Self {
        // Writing to a String cannot fail.
        let _ = write!(self.text, "{value}");
        self
    }

    #[inline]
    pub fn spaces(&mut self, count: usize) -> &mut Self {
        const SPACES: &str = "                                ";
        for _ in 0..count / SPACES.len() {
            self.put(SPACES);
        }
        self.put(&SPACES[..count % SPACES.len()])
    }

    /// Whatever `write` adds is in `ink`, if the style has colour.
    #[inline]
    pub fn inked(&mut self, ink: Ink, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if self.has_color { self.in_color(ink, write) } else { write(self) }
    }

    /// Kept out of line, so that the plain style's path is small enough to inline.
    #[inline(never)]
    fn in_color(&mut self, ink: Ink, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        write(self.show(ink.render())).show(ink.render_reset())
    }

    #[inline]
    pub fn paint(&mut self, ink: Ink, text: &str) -> &mut Self {
        self.inked(ink, |out| out.put(text))
    }

    /// Ends the line, without any spaces at its end.
    #[inline]
    pub fn end_line(&mut self) -> &mut Self {
        while self.text.as_bytes().last() == Some(&b' ') {
            self.text.pop();
        }
        match self.line_end {
            LineEnd::Lf => self.put("\n"),
            LineEnd::CrLf => self.put("\r\n"),
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}
