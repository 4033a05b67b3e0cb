//! Counts connections, in all and by address.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::config::Config;
use crate::limits::{Addresses, PerAddress};
use crate::session::Farewell;

/// How many closing sockets may stay open to deliver their goodbye. They do not count as connections.
const MAX_LINGERING: usize = 512;

pub struct Admission {
    max_connections: usize,
    connections: Arc<Semaphore>,
    lingering: Arc<Semaphore>,
    addresses: Arc<Addresses>,
}

/// A connection that counts toward the server's limit, before its address is known.
pub struct Counted(OwnedSemaphorePermit);

/// A connection that is within both limits. Dropping it makes room for another.
pub struct Admitted {
    pub address: Arc<PerAddress>,
    permits: Option<[OwnedSemaphorePermit; 2]>,
}

impl Admission {
    pub fn new(config: &Config) -> Self {
        let or_unlimited = |limit: usize| {
            if limit == 0 { Semaphore::MAX_PERMITS } else { limit.min(Semaphore::MAX_PERMITS) }
        };
        let max_connections = or_unlimited(config.max_connections);
        Self {
            max_connections,
            connections: Arc::new(Semaphore::new(max_connections)),
            lingering: Arc::new(Semaphore::new(MAX_LINGERING)),
            addresses: Arc::new(Addresses::new(or_unlimited(config.max_per_address), config.rate_limit)),
        }
    }

    pub fn players(&self) -> usize {
        self.max_connections - self.connections.available_permits()
    }

    pub fn count(&self) -> Result<Counted, Farewell> {
        Arc::clone(&self.connections).try_acquire_owned().map(Counted).map_err(|_| Farewell::Full)
    }

    pub fn admit(&self, counted: Counted, peer: IpAddr) -> Result<Admitted, Farewell> {
        let address = self.addresses.get(peer);
        let permit = address.admit().ok_or(Farewell::AddressFull)?;
        Ok(Admitted { address, permits: Some([counted.0, permit]) })
    }

    pub fn address(&self, peer: IpAddr) -> Arc<PerAddress> {
        self.addresses.get(peer)
    }

    pub fn addresses(&self) -> &Addresses {
        &self.addresses
    }

    /// A permit to keep a closing socket open for a moment, unless too many are open already.
    pub fn linger(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.lingering).try_acquire_owned().ok()
    }
}

impl Admitted {
    /// Stops counting a connection that is closing, so that it keeps nobody out.
    pub fn release(&mut self) {
        self.permits = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_refuses_with_its_own_reason_until_a_connection_ends() {
        let admission =
            Admission::new(&Config { max_connections: 2, max_per_address: 1, ..Config::default() });
        let enter = |host: u8| admission.admit(admission.count()?, [192, 0, 2, host].into());
        let first = enter(1);
        assert_eq!(enter(1).err(), Some(Farewell::AddressFull));
        let second = enter(2);
        assert_eq!((enter(3).err(), admission.players()), (Some(Farewell::Full), 2));
        drop((first, second));
        assert_eq!(admission.players(), 0);
        assert!(enter(1).is_ok());
    }
}
