//! Replies as blocks, and the writers that turn blocks into text, speech or JSON.

mod blocks;
mod board;
mod code;
mod json;
mod notice;
mod page;
mod reply;
mod spoken;
mod style;
mod text;

pub use blocks::defused;
pub use blocks::{Block, Board, Guess, LazyTable, Outcome, Table, Words};
pub use code::Code;
pub use notice::{Notice, Tone, counted, spelled_out};
pub use page::LineEnd;
pub use reply::Reply;
pub use spoken::{clear_letter, clear_spelling};
pub use style::{Style, UnknownStyle};
