//! What is live and shared between connections: the open rooms, and the threads that run searches.

mod rooms;
mod searches;

pub use rooms::{ClassAnswer, Found, Joiner, Rooms, Seat, SeatTicket};
pub use searches::Searches;
