//! The English for every message and table.
//!
//! Two kinds of text are declared beside what they describe, so that adding one takes a single file: a game's title,
//! summary, rules and opening, in its own file, and a command's summary, in the table of commands. They arrive here
//! as fields. The query parser words its own errors, since they are the library's errors too.

mod daily;
mod games;
mod grammar;
mod matches;
mod messages;
pub mod progress;
mod projector;
mod results;
mod rooms;
mod screen;
mod sentence;
pub mod speech;
mod spelling_test;
mod visit;
pub mod wheel;

pub use grammar::spaced;
pub use messages::sentence;
pub use results::*;
pub use screen::for_screen;
pub use sentence::Tone;
