//! A word-game server for netcat and telnet: hangman, Hello Word, race rooms and a word finder.
//!
//! [`Server`] serves the games over TCP and to browsers, [`Dialogue`] plays them with no network, and [`Library`]
//! holds the words and answers queries. [`run`] is the `wordhall` command.
//!
//! # Modules
//!
//! Imports point down this list only, and nothing below `limits` uses tokio.
//!
//! | Module | Job |
//! |---|---|
//! | `cli` | Flags, subcommands, signals and the log |
//! | `server` | Listeners, the links, and the visit that drives a session |
//! | `hall` | What is live and shared: open rooms and searches |
//! | `store` | The database: its queries, its writer and the leases on rooms |
//! | `limits` | What one address may use: connections, rates, queues and quotas |
//! | `session` | One visitor's dialogue: an event in, a reply and effects out |
//! | `rooms` | One room's rules |
//! | `games` | The catalogue, and one file for each game |
//! | `records` | What is kept of players and classes, as plain data |
//! | `protocol` | The blocks of a reply, and a writer for each style |
//! | `library` | The secrets and the finder that every player shares |
//! | `finder` | The dictionary, queries, the solver and the evil host's search |
//! | `lists` | Reading word lists and dictionaries |
//! | `words` | Letters, secrets and dealing |

// A module is pure unless it is excused here: it may use nothing that `clippy.toml` lists.
#![cfg_attr(not(test), warn(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]

#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
mod finder;
mod games;
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod hall;
mod library;
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod limits;
mod lists;
mod protocol;
mod records;
mod rooms;
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod server;
mod session;
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
mod store;
mod sync;
#[cfg(test)]
mod testing;
mod words;

pub use cli::run;
pub use finder::QueryError;
pub use library::{Library, PuzzlesError};
pub use lists::ListError;
pub use protocol::{Style, UnknownStyle};
pub use server::{Config, Listen, ListenError, PublicUrl, Server};
pub use session::Dialogue;
