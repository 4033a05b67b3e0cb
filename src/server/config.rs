//! The operator's choices.

use std::net::IpAddr;
use std::time::Duration;

use ipnet::IpNet;

use super::urls::PublicUrl;
use crate::protocol::Style;

/// A server's settings. Start from the default. For each limit, zero means none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// With a seed, the n-th connection always gets the same words.
    pub seed: Option<u64>,
    /// The style that a connection starts in.
    pub style: Style,
    /// Connections at once.
    pub max_connections: usize,
    /// Connections at once from one IPv4 address or IPv6 /64.
    pub max_per_address: usize,
    /// How long a player may go without sending a whole line.
    pub idle_timeout: Duration,
    /// Lines a second from one connection. Faster input is delayed.
    pub rate_limit: u32,
    /// These peers, and only these, must start with a PROXY header.
    pub trusted_proxies: Vec<IpNet>,
    /// What join links start with, if not an address that the page is bound to.
    pub public_url: Option<PublicUrl>,
    /// This instance's public `HOST:PORT`, which is also its name among those on one database.
    pub advertise: Option<String>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: None,
            style: Style::Plain,
            max_connections: 10_000,
            max_per_address: 256,
            idle_timeout: Duration::from_secs(900),
            rate_limit: 500,
            trusted_proxies: Vec::new(),
            public_url: None,
            advertise: None,
        }
    }
}

impl Config {
    pub(super) fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|range| range.contains(&peer))
    }
}
