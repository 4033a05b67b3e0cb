//! A member's side of a room: what they ask of it, and what they are told.

mod client;
mod notices;
mod practice;
mod refusals;
mod report;
mod requests;
mod tables;
mod watching;
mod welcome;

pub use client::RoomClient;
pub use refusals::explain;
pub use requests::{host, join, open_class, run};
