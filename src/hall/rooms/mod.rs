//! The open rooms, and a player's seat in one. This gives each pure `Room` a lock, a clock and the store.

mod classes;
mod costs;
mod directory;
mod open_room;
mod registry;
mod seat;
#[cfg(test)]
mod tests;

pub use classes::ClassAnswer;
pub use registry::{Found, Joiner, Rooms};
pub use seat::{Seat, SeatTicket};
