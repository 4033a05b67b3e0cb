//! Limits how many stored things an address may make in a day, across all its connections.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use super::address::PerAddress;
use crate::sync::lock;

const DAY: Duration = Duration::from_secs(86_400);

/// Bounds the table. Past it, an address that is new that day has to wait for the next.
const MAX_ADDRESSES: usize = 100_000;

/// The day starts with the server, and again every 24 hours.
pub struct DailyQuota {
    limit: u32,
    today: Mutex<Today>,
}

struct Today {
    began: Instant,
    taken: HashMap<IpAddr, u32>,
}

impl DailyQuota {
    pub fn new(limit: u32) -> Self {
        Self { limit, today: Mutex::new(Today { began: Instant::now(), taken: HashMap::new() }) }
    }

    /// Returns false if the address has had its share.
    pub fn take(&self, address: &PerAddress) -> bool {
        let mut today = lock(&self.today);
        if today.began.elapsed() >= DAY {
            *today = Today { began: Instant::now(), taken: HashMap::new() };
        }
        if today.taken.len() >= MAX_ADDRESSES && !today.taken.contains_key(&address.network) {
            return false;
        }
        let taken = today.taken.entry(address.network).or_default();
        *taken = taken.saturating_add(1);
        *taken <= self.limit
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::limits::Addresses;

    #[tokio::test(start_paused = true)]
    async fn each_address_has_its_share_each_day_however_often_it_reconnects() {
        let (quota, addresses) = (DailyQuota::new(2), Arc::new(Addresses::new(1, 0)));
        let take = |host: u8| quota.take(&addresses.get([192, 0, 2, host].into()));
        assert_eq!([1, 1, 1, 2].map(take), [true, true, false, true]);
        tokio::time::advance(DAY).await;
        assert!(take(1));
    }
}
