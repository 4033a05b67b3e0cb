//! Builds lines from keystrokes, for clients that leave the editing to the server.

use crate::session::Input;

pub const MAX_LINE: usize = 512;

pub const INTERRUPT: u8 = 0x03;
pub const END_OF_INPUT: u8 = 0x04;
pub const ERASE_CHARACTER: u8 = 0x08;
pub const ERASE_LINE: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

#[derive(Debug, Default)]
pub struct Editor {
    line: Vec<u8>,
    is_too_long: bool,
    follows: Follows,
}

/// The state of the parser for CRLF and for escape sequences, such as those of the arrow keys, which are dropped.
#[derive(Clone, Copy, Debug, Default)]
enum Follows {
    #[default]
    Text,
    CarriageReturn,
    Escape,
    /// `ESC [`, and nothing more yet.
    Bracket,
    /// `ESC [` and some parameters, which run to a letter or `~`.
    ControlSequence,
    /// `ESC O`, or the Linux console's `ESC [ [`, which takes one more character.
    FunctionKey,
}

impl Editor {
    pub fn is_empty(&self) -> bool {
        self.line.is_empty() && !self.is_too_long
    }

    #[inline]
    pub fn feed(&mut self, byte: u8) -> Option<Input> {
        match (std::mem::take(&mut self.follows), byte) {
            (Follows::CarriageReturn, b'\n' | 0) => {}
            (Follows::Escape, b'[') => self.follows = Follows::Bracket,
            (Follows::Bracket | Follows::ControlSequence, b' '..=b'?') => {
                self.follows = Follows::ControlSequence
            }
            (Follows::Escape, b'O') | (Follows::Bracket, b'[') => self.follows = Follows::FunctionKey,
            (Follows::Bracket | Follows::ControlSequence | Follows::FunctionKey, b' '..=b'~') => {}
            (_, ESCAPE) => self.follows = Follows::Escape,
            (_, b'\n') => return Some(self.take_line()),
            (_, b'\r') => {
                self.follows = Follows::CarriageReturn;
                return Some(self.take_line());
            }
            (_, INTERRUPT) => {
                *self = Self::default();
                return Some(Input::Interrupt);
            }
            (_, ERASE_LINE) => *self = Self::default(),
            (_, ERASE_CHARACTER | DELETE) => self.erase_character(),
            (_, b'\t') => self.push(b' '),
            (_, ..b' ') => {}
            _ => self.push(byte),
        }
        None
    }

    pub fn take_line(&mut self) -> Input {
        let line = std::mem::take(&mut self.line);
        if std::mem::take(&mut self.is_too_long) {
            Input::TooLong
        } else {
            String::from_utf8(line).map_or(Input::BadEncoding, Input::Line)
        }
    }

    fn push(&mut self, byte: u8) {
        if self.line.len() == MAX_LINE {
            (self.line, self.is_too_long) = (Vec::new(), true);
        } else if !self.is_too_long {
            self.line.push(byte);
        }
    }

    /// Erases the last character, or only the last byte if the line does not end in valid UTF-8.
    fn erase_character(&mut self) {
        let tail = &self.line[self.line.len().saturating_sub(4)..];
        let last = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let width = last.and_then(|chunk| chunk.valid().chars().next_back()).map_or(1, char::len_utf8);
        self.line.truncate(self.line.len().saturating_sub(width));
    }

    #[cfg(test)]
    pub fn capacity(&self) -> usize {
        self.line.capacity()
    }
}
