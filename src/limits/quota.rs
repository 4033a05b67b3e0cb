//! Limits how much an address may put in the database in a day, across all its connections.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use strum::{EnumCount, IntoStaticStr, VariantArray};
use tokio::time::Instant;

use crate::sync::lock;

const DAY: Duration = Duration::from_secs(86_400);

/// Bounds the table. Once it is full, an address that is new that day has to wait for the next.
const MAX_ADDRESSES: usize = 100_000;

#[derive(Clone, Copy, Debug, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Quota {
    Keys,
    Classes,
    ListBytes,
    ResultBytes,
}

impl Quota {
    /// Each is well above what a large school, which has one address, brings in a day.
    pub const fn daily_limit(self) -> usize {
        match self {
            // Every pupil saves a record twice.
            Self::Keys => 5000,
            Self::Classes => 100,
            // A hundred teachers each save a list of 1,000 words with hints ten times.
            Self::ListBytes => 64 << 20,
            // 2,500 pupils each play 200 words.
            Self::ResultBytes => 128 << 20,
        }
    }
}

/// What each address has taken today. The day starts with the server, and again every 24 hours.
pub(super) struct Quotas(Mutex<Ledger>);

struct Ledger {
    day_began: Instant,
    taken: HashMap<IpAddr, [usize; Quota::COUNT]>,
    has_warned: [bool; Quota::COUNT],
    /// Counted since the server started.
    refusals: [u64; Quota::COUNT],
}

impl Quotas {
    pub fn new() -> Self {
        Self(Mutex::new(Ledger {
            day_began: Instant::now(),
            taken: HashMap::new(),
            has_warned: [false; Quota::COUNT],
            refusals: [0; Quota::COUNT],
        }))
    }

    /// Returns how much the address had taken today before this, or `None` if `amount` would pass the limit.
    pub fn take(&self, address: IpAddr, quota: Quota, amount: usize) -> Option<usize> {
        let ledger = &mut *lock(&self.0);
        if ledger.day_began.elapsed() >= DAY {
            ledger.day_began = Instant::now();
            ledger.taken = HashMap::new();
            ledger.has_warned.fill(false);
        }
        if ledger.taken.len() < MAX_ADDRESSES || ledger.taken.contains_key(&address) {
            let taken = &mut ledger.taken.entry(address).or_default()[quota as usize];
            let before = *taken;
            if before + amount <= quota.daily_limit() {
                *taken += amount;
                return Some(before);
            }
        }
        ledger.refusals[quota as usize] += 1;
        if !ledger.has_warned[quota as usize] {
            ledger.has_warned[quota as usize] = true;
            tracing::warn!(quota = <&str>::from(quota), %address, "daily quota reached");
        }
        None
    }

    pub fn give_back(&self, address: IpAddr, quota: Quota, amount: usize) {
        if let Some(taken) = lock(&self.0).taken.get_mut(&address) {
            taken[quota as usize] = taken[quota as usize].saturating_sub(amount);
        }
    }

    /// Each quota's name, with how often it has refused.
    pub fn refusals(&self) -> Vec<(&'static str, u64)> {
        Quota::VARIANTS.iter().map(<&str>::from).zip(lock(&self.0).refusals).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::log_of;

    #[tokio::test(start_paused = true)]
    async fn each_address_has_its_share_each_day_and_the_log_warns_once_a_day() {
        let quotas = Quotas::new();
        let take = |host: u8, amount| quotas.take([192, 0, 2, host].into(), Quota::Classes, amount);
        let log = log_of(async {
            assert_eq!([take(1, 99), take(1, 2), take(1, 1), take(1, 1)], [Some(0), None, Some(99), None]);
            assert_eq!(take(2, 1), Some(0));
            quotas.give_back([192, 0, 2, 1].into(), Quota::Classes, 1);
            assert_eq!(take(1, 1), Some(99));
            tokio::time::advance(DAY).await;
            assert_eq!([take(1, 100), take(1, 1)], [Some(0), None]);
        });
        assert_eq!(log.await.matches("daily quota reached quota=\"classes\" address=192.0.2.1").count(), 2);
        assert_eq!(quotas.refusals(), [("keys", 0), ("classes", 3), ("list_bytes", 0), ("result_bytes", 0)]);
    }
}
