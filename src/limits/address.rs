//! What the connections from one address share, so that having many of them gains nothing.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use super::pool::{Place, Pool, Usage};
use super::quota::{Quota, Quotas};
use super::rate_limiter::RateLimiter;
use super::turns::{Need, Queues, WRONG_CODE_DELAY};
use crate::sync::lock;

/// An address may cause pushes worth this many connections' rate limits, which lets a school deal
/// to three full rooms of terminals in one second, or to about seven classes of 30 on the page.
const PUSH_SHARES: u32 = 8;

/// The size of each pool that all addresses share: of parked visits, and of empty rooms that wait.
const POOL_CAPACITY: usize = 10_000;

/// An address may park as many visits as it may have connections, and at least this many.
const MIN_PARKED: usize = 256;

/// Empty rooms, of those that an address opened, that may wait for someone to come back.
const MAX_WAITING_ROOMS: usize = 64;

/// The memory that the lists of the classes which an address has open may take.
const MAX_LIST_MEMORY: usize = 48 << 20;

/// Projectors never idle out, so an address may have only enough for the classrooms of a large school.
const MAX_PROJECTORS: usize = 64;

/// A browser opens up to six, so this is enough for 340 that all load the page at once.
const MAX_HTTP_CONNECTIONS: usize = 2048;

/// An address may make as many HTTP requests a second as this many connections may send lines.
const REQUEST_SHARES: u32 = 8;

/// The memory for an address's uploads, from the first byte of each file to the last of its reply.
const MAX_UPLOAD_MEMORY: usize = 10 << 20;

/// The addresses that hold something now. An entry goes with the last thing that holds it.
pub struct Addresses {
    max_connections: usize,
    rate_limit: u32,
    table: Mutex<HashMap<IpAddr, Weak<PerAddress>>>,
    quotas: Quotas,
    parking: Arc<Pool>,
    waiting_rooms: Arc<Pool>,
}

/// The account of one IPv4 address or IPv6 /64.
pub struct PerAddress {
    network: IpAddr,
    addresses: Arc<Addresses>,
    connections: Arc<Semaphore>,
    /// Made on first use, since most addresses only ever play alone.
    allowances: OnceLock<Box<Allowances>>,
}

struct Allowances {
    queues: Queues,
    /// For pushes and slow lines.
    work: Mutex<RateLimiter>,
    requests: Mutex<RateLimiter>,
    http_connections: Arc<Semaphore>,
    upload_memory: Arc<Semaphore>,
    upload_reader: Arc<Semaphore>,
    list_memory: Arc<Semaphore>,
    projectors: Arc<Semaphore>,
    history_rows: AtomicUsize,
}

impl Allowances {
    /// `rate_limit` is that of one connection.
    fn new(rate_limit: u32) -> Self {
        let rate = |shares| Mutex::new(RateLimiter::new(rate_limit.saturating_mul(shares), Instant::now()));
        Self {
            queues: Queues::new(),
            work: rate(PUSH_SHARES),
            requests: rate(REQUEST_SHARES),
            http_connections: Arc::new(Semaphore::new(MAX_HTTP_CONNECTIONS)),
            upload_memory: Arc::new(Semaphore::new(MAX_UPLOAD_MEMORY)),
            upload_reader: Arc::new(Semaphore::new(1)),
            list_memory: Arc::new(Semaphore::new(MAX_LIST_MEMORY)),
            projectors: Arc::new(Semaphore::new(MAX_PROJECTORS)),
            history_rows: AtomicUsize::new(0),
        }
    }
}

impl Addresses {
    /// `max_connections` is for each address, and `rate_limit` for each connection.
    pub fn new(max_connections: usize, rate_limit: u32) -> Self {
        Self {
            max_connections,
            rate_limit,
            table: Mutex::default(),
            quotas: Quotas::new(),
            parking: Pool::new("parked_visits", POOL_CAPACITY),
            waiting_rooms: Pool::new("waiting_rooms", POOL_CAPACITY),
        }
    }

    pub fn parking_usage(&self) -> Usage {
        self.parking.meter.usage()
    }

    pub fn waiting_room_usage(&self) -> Usage {
        self.waiting_rooms.meter.usage()
    }

    /// Each daily quota's name, with how often it has refused.
    pub fn quota_refusals(&self) -> Vec<(&'static str, u64)> {
        self.quotas.refusals()
    }

    pub fn get(self: &Arc<Self>, peer: IpAddr) -> Arc<PerAddress> {
        let network = network_of(peer);
        let mut table = lock(&self.table);
        if let Some(address) = table.get(&network).and_then(Weak::upgrade) {
            return address;
        }
        let address = Arc::new(PerAddress {
            network,
            addresses: Arc::clone(self),
            connections: Arc::new(Semaphore::new(self.max_connections)),
            allowances: OnceLock::new(),
        });
        table.insert(network, Arc::downgrade(&address));
        address
    }
}

impl PerAddress {
    /// Counts a connection until the permit is dropped, unless the address is at its limit.
    pub fn admit(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.connections).try_acquire_owned().ok()
    }

    /// Waits behind the address's other connections that have the same `need`. Cancel safe.
    pub async fn turn(self: &Arc<Self>, need: Need) -> Turn {
        self.turn_or_last(need, || false).await
    }

    /// The same, but if `gives_way` returns true when the turn comes, this goes behind everyone who does not.
    pub async fn turn_or_last(self: &Arc<Self>, need: Need, gives_way: impl FnOnce() -> bool) -> Turn {
        let permit = self.allowances().queues.enter(need, gives_way).await;
        Turn { need, _permit: permit, _address: Arc::clone(self) }
    }

    /// Pays for pushes and slow lines, and returns when the payer may go on, if that is not at once.
    /// The address pays, since a connection could leave its debt behind by reconnecting.
    pub fn pay_for_work(&self, lines: usize, now: Instant) -> Option<Instant> {
        lock(&self.allowances().work).charge(lines, now)
    }

    /// Counts a plain HTTP connection until the permit is dropped, unless the address is at its limit.
    pub fn admit_http(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.allowances().http_connections).try_acquire_owned().ok()
    }

    /// Returns when an HTTP request may be answered, if that is not at once.
    pub fn pay_for_request(&self, now: Instant) -> Option<Instant> {
        lock(&self.allowances().requests).charge(1, now)
    }

    /// A place for a parked visit, unless the address is at its limit.
    /// Half of its places are kept for visits that have a game or a seat to lose.
    pub fn reserve_parking(&self, has_something_to_lose: bool) -> Option<Place> {
        let places = self.addresses.max_connections.max(MIN_PARKED);
        self.addresses.parking.take(self.network, if has_something_to_lose { places } else { places / 2 })
    }

    /// A place for an empty room to wait in, unless the address is at its limit.
    pub fn reserve_waiting_room(&self) -> Option<Place> {
        self.addresses.waiting_rooms.take(self.network, MAX_WAITING_ROOMS)
    }

    /// Counts `amount` toward a daily quota. Returns how much the address had taken today before this,
    /// or `None` if `amount` would pass the limit.
    pub fn take_quota(&self, quota: Quota, amount: usize) -> Option<usize> {
        self.addresses.quotas.take(self.network, quota, amount)
    }

    /// Undoes [`Self::take_quota`] for something that the database did not take.
    pub fn give_back_quota(&self, quota: Quota, amount: usize) {
        self.addresses.quotas.give_back(self.network, quota, amount);
    }

    /// Counts a class's list until the permit is dropped, unless the address is at its limit.
    pub fn reserve_list(&self, bytes: usize) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.allowances().list_memory).try_acquire_many_owned(bytes.try_into().ok()?).ok()
    }

    /// Counts a projector until the permit is dropped, unless the address is at its limit.
    pub fn admit_projector(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.allowances().projectors).try_acquire_owned().ok()
    }

    /// Has a permit for each byte that the address's uploads may take.
    pub fn upload_memory(&self) -> &Arc<Semaphore> {
        &self.allowances().upload_memory
    }

    /// Has one permit, for the upload that is being read.
    pub fn upload_reader(&self) -> &Arc<Semaphore> {
        &self.allowances().upload_reader
    }

    /// The rows in the histories of all the rooms that it has opened.
    pub(super) fn history_rows(&self) -> &AtomicUsize {
        &self.allowances().history_rows
    }

    fn allowances(&self) -> &Allowances {
        self.allowances.get_or_init(|| Box::new(Allowances::new(self.addresses.rate_limit)))
    }
}

/// An address's turn at something. It ends when this is dropped.
pub struct Turn {
    pub need: Need,
    _permit: OwnedSemaphorePermit,
    /// Keeps the address's queues alive. Otherwise a client could get empty ones by reconnecting.
    _address: Arc<PerAddress>,
}

impl Turn {
    /// Spends a turn for [`Need::Code`] on looking up a code or a key.
    ///
    /// The turn ends when `lookup` succeeds, or after [`WRONG_CODE_DELAY`] if that is sooner. A lookup that fails
    /// waits out the whole delay. So a slow database holds up the address's next try no longer than a wrong code
    /// does, and hanging up does not escape the delay.
    pub async fn attempt<T, E>(self, lookup: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        let delay = tokio::time::sleep(WRONG_CODE_DELAY);
        let penalty = tokio::spawn(async move {
            delay.await;
            drop(self);
        });
        let found = lookup.await;
        if found.is_ok() {
            penalty.abort();
        }
        let _ = penalty.await;
        found
    }
}

impl Drop for PerAddress {
    fn drop(&mut self) {
        let mut table = lock(&self.addresses.table);
        // The address may have come back already, and have a new entry.
        if table.get(&self.network).is_some_and(|entry| entry.strong_count() == 0) {
            table.remove(&self.network);
        }
    }
}

/// An IPv6 customer has a whole /64 to choose addresses from.
fn network_of(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        ipv4 @ IpAddr::V4(_) => ipv4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_count_by_network_and_are_forgotten_with_their_last_holder() {
        let addresses = Arc::new(Addresses::new(1, 0));
        let get = |peer: &str| addresses.get(peer.parse().unwrap());
        let held = ["2001:db8::1", "2001:db8:0:1::1", "192.0.2.1"].map(get);
        let permits = held.each_ref().map(|address| address.admit().unwrap());
        assert!(["2001:db8::ffff:2", "::ffff:192.0.2.1"].iter().all(|peer| get(peer).admit().is_none()));
        assert_eq!(lock(&addresses.table).len(), 3);
        drop((held, permits));
        assert!(lock(&addresses.table).is_empty());
    }

    #[test]
    fn idle_visits_cannot_take_the_parking_of_those_in_a_game() {
        let address = Arc::new(Addresses::new(1, 0)).get([192, 0, 2, 1].into());
        let idle: Vec<_> = std::iter::from_fn(|| address.reserve_parking(false)).collect();
        let playing: Vec<_> = std::iter::from_fn(|| address.reserve_parking(true)).collect();
        assert_eq!((idle.len(), playing.len()), (128, 128));
    }

    #[tokio::test(start_paused = true)]
    async fn a_slow_lookup_holds_the_next_code_up_no_longer_than_a_wrong_one() {
        let address = Arc::new(Addresses::new(1, 0)).get([192, 0, 2, 1].into());
        let began = Instant::now();
        let first = address.turn(Need::Code).await;
        tokio::spawn(first.attempt(std::future::pending::<Result<(), ()>>()));
        for (result, turns) in [(Ok(()), 1), (Err(()), 2), (Ok(()), 2)] {
            let turn = address.turn(Need::Code).await;
            assert_eq!(turn.attempt(async { result }).await, result);
            assert_eq!(began.elapsed(), WRONG_CODE_DELAY * turns);
        }
    }
}
