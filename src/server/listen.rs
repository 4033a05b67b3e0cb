//! Binds the listening sockets.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

use socket2::{Domain, Socket, TcpKeepalive, Type};
use tokio::net::TcpListener;

/// With the usual 128, a burst of connections overflows the queue and some are never greeted.
const BACKLOG: i32 = 8192;

/// How long a connection is silent before the kernel starts to ask whether its peer is still there.
const KEEPALIVE_AFTER: Duration = Duration::from_secs(1200);

/// How often to look for a port that is free on both loopbacks.
const FREE_PORT_TRIES: usize = 10;

/// Where to listen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listen {
    /// One port on both loopbacks, or on IPv4's alone if there is no IPv6. Zero picks a free one.
    Port(u16),
    /// Exactly this address.
    Address(SocketAddr),
}

impl FromStr for Listen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let port = text.strip_prefix("localhost:").unwrap_or(text).parse().map(Self::Port);
        port.or_else(|_| text.parse().map(Self::Address))
            .map_err(|_| "give a port or an IP address and port, such as 4000, 0.0.0.0:4000 or [::]:4000")
    }
}

/// An address that could not be bound. Its text is one line with the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {}", explain(cause, flag))]
pub struct ListenError {
    address: SocketAddr,
    cause: io::Error,
    flag: &'static str,
}

impl ListenError {
    /// The port, if it was for the page and something else is listening on it.
    pub(crate) fn busy_page_port(&self) -> Option<u16> {
        (self.flag == "--web" && self.cause.kind() == ErrorKind::AddrInUse).then_some(self.address.port())
    }

    /// Makes the remedy name `flag` instead of `--listen`.
    pub(super) fn of_flag(self, flag: &'static str) -> Self {
        Self { flag, ..self }
    }
}

fn explain(cause: &io::Error, flag: &str) -> String {
    match cause.kind() {
        ErrorKind::AddrInUse => {
            format!("the port is in use. Stop what holds it, or choose another with {flag}")
        }
        ErrorKind::PermissionDenied => format!("permission denied. Choose a port above 1023 with {flag}"),
        _ => format!("{cause}. Give {flag} an address that this machine has"),
    }
}

pub fn bind(addresses: &[Listen]) -> Result<Vec<TcpListener>, ListenError> {
    let takes_ipv4 = |port: u16| {
        addresses
            .iter()
            .any(|listen| matches!(listen, Listen::Address(own) if own.is_ipv4() && own.port() == port))
    };
    let mut listeners = Vec::new();
    for &listen in addresses {
        match listen {
            Listen::Port(port) => listeners.extend(bind_loopbacks(port)?),
            Listen::Address(address) => listeners.push(bind_one(address, takes_ipv4(address.port()))?),
        }
    }
    Ok(listeners)
}

/// Binds both loopbacks, because some clients do not fall back from `::1` to `127.0.0.1`.
fn bind_loopbacks(port: u16) -> Result<Vec<TcpListener>, ListenError> {
    let mut tries_left = if port == 0 { FREE_PORT_TRIES } else { 0 };
    loop {
        let ipv4 = bind_one((Ipv4Addr::LOCALHOST, port).into(), false)?;
        let chosen = ipv4.local_addr().map_or(port, |address| address.port());
        match bind_one((Ipv6Addr::LOCALHOST, chosen).into(), true) {
            Ok(ipv6) => return Ok(vec![ipv4, ipv6]),
            Err(error) if error.cause.kind() != ErrorKind::AddrInUse => return Ok(vec![ipv4]),
            Err(error) if tries_left == 0 => return Err(error),
            Err(_) => tries_left -= 1,
        }
    }
}

/// `[::]` takes IPv4 as well, unless `only_ipv6` leaves that to another listener.
fn bind_one(address: SocketAddr, only_ipv6: bool) -> Result<TcpListener, ListenError> {
    let bind = || -> io::Result<TcpListener> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // On Windows this option would let a second server take the port.
        #[cfg(unix)]
        socket.set_reuse_address(true)?;
        if address.is_ipv6() {
            socket.set_only_v6(only_ipv6)?;
        }
        // Connections inherit this. It is all that finds a projector dead, since that never idles out.
        socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(KEEPALIVE_AFTER))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)?;
        TcpListener::from_std(socket.into())
    };
    bind().map_err(|cause| ListenError { address, cause, flag: "--listen" })
}
