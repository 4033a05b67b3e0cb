//! One visitor's dialogue, as a state machine: an event goes in, and a reply and effects come out.

mod commands;
mod daily;
mod dialogue;
mod effect;
mod event;
mod finder;
mod help;
mod help_pages;
mod join_link;
mod keys;
mod lookup;
mod machine;
mod mode;
mod phrasing;
mod playing;
mod room;
mod routing;
mod search;
mod solo;
mod view;

pub use daily::{DailyStep, DailyVerdict};
pub use dialogue::Dialogue;
pub use effect::{Effect, Enter, LogEvent, Output, RoomChoice};
pub use event::{Answer, Event, Farewell, Input, Moment, WayBack};
pub use finder::advice;
pub use keys::{KeyAnswer, KeyRequest, Resumed};
pub use machine::Session;
pub use search::Search;

/// Every command, for the tests of the modules that drive a session.
#[cfg(test)]
pub fn command_names() -> impl Iterator<Item = &'static str> {
    commands::all().map(|command| command.name)
}

#[cfg(test)]
mod tests;
