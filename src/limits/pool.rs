//! Pools that all addresses share, such as the parking for dropped visits.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use tokio_util::sync::CancellationToken;

use crate::sync::lock;

/// A pool is nearly full, and the log says so, from this many percent of its capacity.
const NEARLY_FULL: usize = 90;

/// The log says so again only if the pool has first fallen below this many percent.
const ROOMY: usize = 80;

/// How full a pool is, for the metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    pub name: &'static str,
    pub capacity: usize,
    pub used: usize,
    /// How often someone was refused, or lost a place to someone else, because the pool was short of room.
    pub shortages: u64,
}

/// Keeps a pool's [`Usage`], and warns once each time that the pool fills up.
pub struct Meter(Mutex<MeterState>);

struct MeterState {
    usage: Usage,
    has_warned: bool,
}

impl Meter {
    pub fn new(name: &'static str, capacity: usize) -> Self {
        let usage = Usage { name, capacity, used: 0, shortages: 0 };
        Self(Mutex::new(MeterState { usage, has_warned: false }))
    }

    pub fn usage(&self) -> Usage {
        lock(&self.0).usage
    }

    pub fn set_used(&self, used: usize) {
        let MeterState { usage, has_warned } = &mut *lock(&self.0);
        usage.used = used;
        if usage.is_nearly_full() && !*has_warned {
            *has_warned = true;
            tracing::warn!(parent: None, pool = usage.name, used, capacity = usage.capacity, "pool nearly full");
        } else if used * 100 < usage.capacity * ROOMY {
            *has_warned = false;
        }
    }

    pub fn count_shortage(&self) {
        lock(&self.0).usage.shortages += 1;
    }
}

impl Usage {
    pub fn is_nearly_full(&self) -> bool {
        self.used * 100 >= self.capacity * NEARLY_FULL
    }
}

/// A fixed number of places. When all are taken, the address that holds most gives up its oldest to an
/// address that holds fewer, so no group of addresses can keep the others out.
pub(super) struct Pool {
    pub meter: Meter,
    holdings: Mutex<Holdings>,
}

#[derive(Default)]
struct Holdings {
    /// For each address, its places by their serial numbers, each with the token that evicts its holder.
    by_address: HashMap<IpAddr, BTreeMap<u64, CancellationToken>>,
    total: usize,
    last_serial: u64,
}

/// A place in a pool, which is given back when this is dropped.
pub struct Place {
    pool: Arc<Pool>,
    address: IpAddr,
    serial: u64,
    eviction: CancellationToken,
}

impl Pool {
    pub fn new(name: &'static str, capacity: usize) -> Arc<Self> {
        Arc::new(Self { meter: Meter::new(name, capacity), holdings: Mutex::default() })
    }

    /// Refuses an address that holds `own_limit` places already.
    pub fn take(self: &Arc<Self>, address: IpAddr, own_limit: usize) -> Option<Place> {
        let mut holdings = lock(&self.holdings);
        let held = holdings.by_address.get(&address).map_or(0, BTreeMap::len);
        if held >= own_limit {
            return None;
        }
        if holdings.total >= self.meter.usage().capacity {
            self.meter.count_shortage();
            let (&greediest, places) = holdings.by_address.iter().max_by_key(|(_, places)| places.len())?;
            // Taking from an address that would then hold fewer than this one would be no fairer.
            if places.len() <= held + 1 {
                return None;
            }
            let (&oldest, eviction) = places.first_key_value()?;
            eviction.cancel();
            holdings.remove(greediest, oldest);
        }
        holdings.last_serial += 1;
        holdings.total += 1;
        let (serial, eviction) = (holdings.last_serial, CancellationToken::new());
        holdings.by_address.entry(address).or_default().insert(serial, eviction.clone());
        self.meter.set_used(holdings.total);
        Some(Place { pool: Arc::clone(self), address, serial, eviction })
    }
}

impl Holdings {
    fn remove(&mut self, address: IpAddr, serial: u64) {
        let Some(places) = self.by_address.get_mut(&address) else { return };
        if places.remove(&serial).is_some() {
            self.total -= 1;
        }
        if places.is_empty() {
            self.by_address.remove(&address);
        }
    }
}

impl Place {
    /// Is cancelled when the place has gone to another address. Its holder must then free what it kept there.
    pub fn eviction(&self) -> &CancellationToken {
        &self.eviction
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut holdings = lock(&self.pool.holdings);
        holdings.remove(self.address, self.serial);
        self.pool.meter.set_used(holdings.total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::log_of;

    fn take_all(pool: &Arc<Pool>, host: u8) -> Vec<Place> {
        std::iter::from_fn(|| pool.take([192, 0, 2, host].into(), 60)).collect()
    }

    fn still_held(places: &[Place]) -> usize {
        places.iter().filter(|place| !place.eviction().is_cancelled()).count()
    }

    #[test]
    fn a_full_pool_takes_from_those_who_hold_most_until_the_shares_are_even() {
        let pool = Pool::new("test", 100);
        let first = take_all(&pool, 1);
        assert_eq!(still_held(&first), 60);
        let second = take_all(&pool, 2);
        assert_eq!((still_held(&first), still_held(&second)), (50, 50));
        assert!(first[9].eviction().is_cancelled() && !first[10].eviction().is_cancelled());

        let crowd: Vec<_> = (3..=50).map(|host| take_all(&pool, host)).collect();
        assert!(crowd.iter().chain([&first, &second]).all(|places| (1..=3).contains(&still_held(places))));
        assert_eq!(pool.meter.usage().used, 100);
        drop((first, second, crowd));
        assert_eq!((pool.meter.usage().used, lock(&pool.holdings).by_address.len()), (0, 0));
    }

    #[tokio::test]
    async fn a_pool_warns_once_each_time_that_it_fills() {
        let log = log_of(async {
            let meter = Meter::new("test", 100);
            for used in [89, 90, 100, 85, 100, 79, 95] {
                meter.set_used(used);
            }
        });
        let log = log.await;
        let warnings: Vec<_> =
            log.lines().map(|line| line.split_once("pool nearly full ").unwrap().1).collect();
        assert_eq!(warnings, ["pool=\"test\" used=90 capacity=100", "pool=\"test\" used=95 capacity=100"]);
    }
}
