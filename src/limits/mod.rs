//! What one address may use: connections, rates, places in queues and in shared pools, and daily quotas.

mod address;
mod history;
mod pool;
mod queue;
mod quota;
mod rate_limiter;
mod turns;

pub use address::{Addresses, PerAddress, Turn};
pub use history::HistoryCharge;
pub use pool::{Meter, Place, Usage};
pub use quota::Quota;
pub use rate_limiter::{RateLimiter, cost_of_work};
pub use turns::Need;
