//! What a session asks for. Tokio and SQL end here: everything below is pure.

mod address;
mod queue;
mod quota;
mod rate_limiter;
mod rooms;
mod searches;
pub mod store;

pub use address::{Addresses, PerAddress};
pub use quota::DailyQuota;
pub use rate_limiter::RateLimiter;
pub use rooms::{Joiner, Rooms, Seat};
pub use searches::{Lane, Searches};
