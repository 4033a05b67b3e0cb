//! What the server says, as types; the wording for it; and a writer for each style.
//!
//! A new message is a variant of [`Message`], an arm in `wording/messages.rs` and a row in `docs/protocol.md`.
//! The page's types are generated from these: see `tests.rs`.

mod blocks;
mod board;
mod cases;
mod daily;
mod game_view;
mod grid;
mod json;
mod matches;
mod menu;
mod message;
mod play;
mod printer;
mod progress;
mod reply;
mod spoken;
mod state;
mod style;
mod table;
mod text;
mod view;
mod wheel;
mod wheel_board;
mod wording;

pub use blocks::{Block, Words};
pub use cases::*;
pub use daily::{DailyComparison, DailyResult};
pub use grid::defused;
pub use matches::*;
pub use message::Message;
pub use play::{Board, Guess, Outcome};
pub use printer::LineEnd;
pub use reply::Reply;
pub use state::*;
pub use style::{Style, UnknownStyle};
pub use table::*;
pub use view::*;
pub use wheel::*;
pub use wording::spaced;

#[cfg(test)]
mod tests;
