//! Counts connections, in all and by address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Config;
use super::searches::Searches;
use crate::session::Farewell;
use crate::sync::lock;

/// Sockets that may stay open to see their goodbye off, without counting as connections.
const MAX_LINGERING: usize = 512;

pub struct Admission {
    max_connections: usize,
    max_per_address: usize,
    counts: Mutex<Counts>,
    lingering: Arc<Semaphore>,
}

#[derive(Default)]
struct Counts {
    connections: usize,
    /// An entry goes with its address's last connection.
    by_address: HashMap<IpAddr, (usize, Arc<Neighbours>)>,
}

/// What the connections from one address take turns at, so that having many gains nothing.
pub struct Neighbours {
    address: IpAddr,
    pub joining: Semaphore,
    pub searches: Searches,
}

/// One of the server's places, before the player's address is known. Dropping it frees it.
pub struct Ticket(Arc<Admission>);

/// A place that also counts against an address.
pub struct Place {
    ticket: Ticket,
    pub neighbours: Arc<Neighbours>,
}

impl Admission {
    pub fn new(config: &Config) -> Self {
        let or_unlimited = |limit: usize| if limit == 0 { usize::MAX } else { limit };
        Self {
            max_connections: or_unlimited(config.max_connections),
            max_per_address: or_unlimited(config.max_per_address),
            counts: Mutex::default(),
            lingering: Arc::new(Semaphore::new(MAX_LINGERING)),
        }
    }

    pub fn players(&self) -> usize {
        lock(&self.counts).connections
    }

    pub fn admit(self: &Arc<Self>) -> Result<Ticket, Farewell> {
        let mut counts = lock(&self.counts);
        if counts.connections >= self.max_connections {
            return Err(Farewell::Full);
        }
        counts.connections += 1;
        Ok(Ticket(Arc::clone(self)))
    }

    /// Leave to keep a closing socket open for a moment, unless too many are.
    pub fn linger(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.lingering).try_acquire_owned().ok()
    }
}

impl Ticket {
    pub fn seat(self, peer: IpAddr) -> Result<Place, Farewell> {
        let address = household(peer);
        let mut counts = lock(&self.0.counts);
        let (count, neighbours) = counts.by_address.entry(address).or_insert_with(|| {
            (0, Arc::new(Neighbours { address, joining: Semaphore::new(1), searches: Searches::new() }))
        });
        let admitted = (*count < self.0.max_per_address).then(|| {
            *count += 1;
            Arc::clone(neighbours)
        });
        // A refusal drops the ticket, which takes this lock.
        drop(counts);
        admitted.map(|neighbours| Place { ticket: self, neighbours }).ok_or(Farewell::AddressFull)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.0.counts).connections -= 1;
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let by_address = &mut lock(&self.ticket.0.counts).by_address;
        match by_address.get_mut(&self.neighbours.address) {
            Some((count, _)) if *count > 1 => *count -= 1,
            _ => drop(by_address.remove(&self.neighbours.address)),
        }
    }
}

/// An IPv6 customer has a whole /64 to choose addresses from.
fn household(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        ipv4 @ IpAddr::V4(_) => ipv4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admission(max_connections: usize, max_per_address: usize) -> Arc<Admission> {
        Arc::new(Admission::new(&Config { max_connections, max_per_address, ..Config::default() }))
    }

    fn enter(admission: &Arc<Admission>, address: &str) -> Result<Place, Farewell> {
        admission.admit()?.seat(address.parse().unwrap())
    }

    #[test]
    fn addresses_count_by_household() {
        let admission = admission(0, 1);
        let _places =
            ["2001:db8::1", "2001:db8:0:1::1", "192.0.2.1"].map(|peer| enter(&admission, peer).unwrap());
        for peer in ["2001:db8::ffff:2", "::ffff:192.0.2.1"] {
            assert_eq!(enter(&admission, peer).err(), Some(Farewell::AddressFull));
        }
        assert_eq!(admission.players(), 3);
    }

    #[test]
    fn nothing_outlives_its_connections() {
        let admission = admission(2, 0);
        let places = [enter(&admission, "192.0.2.1"), enter(&admission, "192.0.2.1")];
        assert_eq!(enter(&admission, "192.0.2.2").err(), Some(Farewell::Full));
        drop(places);
        assert_eq!((admission.players(), lock(&admission.counts).by_address.len()), (0, 0));
    }
}
