//! Plurals, capitals and spacing.

use std::borrow::Borrow;
use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use crate::protocol::printer::SCREEN_WIDTH;
use crate::words::cells;

/// Any more cells would not fit a line with spaces between them.
const MAX_SPACED_CELLS: usize = 20;

/// "1 try", "2 tries".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{count} {}", if count == N::from(1) { one } else { many })
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Two parts of a sentence on one line, or on two if a long name or topic leaves them no room.
pub fn fitted(start: &str, end: &str) -> String {
    let fits = start.width() + 1 + end.width() <= SCREEN_WIDTH;
    format!("{start}{}{end}", if fits { ' ' } else { '\n' })
}

/// The cells of a word with a space between each two, if that fits a line.
pub fn spaced(cells: &[impl Borrow<str>]) -> String {
    cells.join(if cells.len() <= MAX_SPACED_CELLS { " " } else { "" })
}

/// A board as [`spaced`] gives it, with `/` for each gap between words.
pub fn spaced_board(board: &str) -> String {
    let shown: Vec<&str> = cells(board).map(|cell| if cell == " " { "/" } else { cell }).collect();
    spaced(&shown)
}
