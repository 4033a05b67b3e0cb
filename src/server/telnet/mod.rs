//! The link for netcat and telnet: a TCP socket, and a line codec over it.

mod codec;
mod commands;
mod editor;
mod link;

pub use codec::{Item, LineCodec};
pub use editor::MAX_LINE;
pub use link::TelnetLink;
