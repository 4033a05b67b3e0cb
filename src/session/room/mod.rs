//! A member's side of a room: what they ask of it, and what they are told.

mod client;
mod notices;
mod requests;
mod tables;

pub use client::RoomClient;
pub use notices::{explain, tell_response};
pub use requests::{host, join, run};
