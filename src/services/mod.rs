//! What a session asks for. Tokio and SQL end here: everything below is pure.

mod address;
mod queue;
mod rate_limiter;
mod rooms;
mod searches;
#[allow(dead_code, unused_imports, reason = "nothing is kept yet")]
pub mod store;

pub use address::{Addresses, PerAddress};
pub use rate_limiter::RateLimiter;
pub use rooms::{Rooms, Seat};
pub use searches::{Lane, Searches};
