//! The server's settings.

use std::net::IpAddr;
use std::path::PathBuf;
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
    /// The most players that may be connected at once.
    pub max_connections: usize,
    /// The most players that may be connected at once from one IPv4 address or IPv6 /64.
    pub max_per_address: usize,
    /// How long a player may go without sending a whole line.
    pub idle_timeout: Duration,
    /// The most lines a second that are taken from one connection. Faster input is delayed.
    pub rate_limit: u32,
    /// Whether `race` seats strangers together.
    pub public_tables: bool,
    /// The proxies that may name a player's address, by a PROXY header or, to the page, `X-Forwarded-For`.
    pub trusted_proxies: Vec<IpNet>,
    /// What join links start with. With `None`, they use an address that the page is bound to.
    pub public_url: Option<PublicUrl>,
    /// This instance's public `HOST:PORT`, which is also its name among those on one database.
    pub advertise: Option<String>,
    /// The full path of a `wordhall` program of this version. The server runs it to read each uploaded
    /// word list, under limits on memory and time. Name one if people you do not trust can reach the page.
    ///
    /// With `None`, uploads are read inside this process, where a reading cannot be stopped. A workbook
    /// may then unpack to 2 MiB instead of 8, and its styles are left out, so a date is read as a number.
    pub upload_reader: Option<PathBuf>,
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
            public_tables: true,
            trusted_proxies: Vec::new(),
            public_url: None,
            advertise: None,
            upload_reader: None,
        }
    }
}

impl Config {
    pub(super) fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|range| range.contains(&peer))
    }
}
