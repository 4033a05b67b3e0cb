//! A word-game server for netcat and telnet: hangman, Hello Word, race rooms and a word finder.
//!
//! [`Server`] serves the games over TCP, [`Dialogue`] plays them with no network, and [`Library`]
//! holds the words and answers queries. [`run`] is the `wordhall` command.
//!
//! # Modules
//!
//! Imports point down this list only, and nothing below `server` does network I/O.
//!
//! | Module | Job |
//! |---|---|
//! | `cli` | Flags, subcommands, signals and the log |
//! | `server` | Listeners, limits, the connection task and the line codec |
//! | `session` | One visitor's dialogue: a line in, a reply out |
//! | `rooms` | One room's rules, and the registry of rooms |
//! | `games` | The catalogue, and one file for each game |
//! | `screen` | The blocks of a reply, and a writer for each style |
//! | `words` | Letters, secrets, the dictionary, the solver and the reading of lists |

mod cli;
mod games;
mod rooms;
mod screen;
mod server;
mod session;
mod sync;
#[cfg(test)]
mod testing;
mod words;

pub use cli::run;
pub use screen::{Style, UnknownStyle};
pub use server::{Config, Listen, ListenError, Server};
pub use session::Dialogue;
pub use words::list::ListError;
pub use words::{Library, QueryError};
