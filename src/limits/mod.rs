//! What one address may use: connections, rates, places in queues and daily quotas.

mod address;
mod queue;
mod quota;
mod rate_limiter;

pub use address::{Addresses, PerAddress};
pub use queue::{HasHungUp, Queue};
pub use quota::DailyQuota;
pub use rate_limiter::RateLimiter;
