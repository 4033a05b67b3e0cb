//! What one address may use: connections, rates, places in queues and in shared pools, and daily quotas.

mod address;
mod pool;
mod queue;
mod quota;
mod rate_limiter;

pub use address::{Addresses, PerAddress};
pub use pool::{Meter, Place, Usage};
pub use queue::{HasHungUp, Queue};
pub use quota::Quota;
pub use rate_limiter::RateLimiter;
