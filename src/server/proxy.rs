//! Reads the PROXY header that a trusted proxy sends first.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use proxy_header::{ParseConfig, ProxyHeader};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

const DEADLINE: Duration = Duration::from_secs(5);
const MAX_HEADER: usize = 4096;

pub enum Arrival {
    Player(SocketAddr),
    /// A header with no address, as a health check sends.
    Local,
    /// Closed without a byte, as a plain TCP check does.
    Probe,
}

/// Leaves whatever follows the header unread.
pub async fn read_header(stream: &mut TcpStream) -> io::Result<Arrival> {
    tokio::time::timeout(DEADLINE, read(stream)).await?
}

async fn read(stream: &mut TcpStream) -> io::Result<Arrival> {
    let mut bytes = vec![0; MAX_HEADER];
    let mut taken = 0;
    while taken < MAX_HEADER {
        let seen = match stream.peek(&mut bytes[taken..]).await {
            Ok(0) | Err(_) if taken == 0 => return Ok(Arrival::Probe),
            Ok(0) => break,
            count => taken + count?,
        };
        let config = ParseConfig { include_tlvs: false, ..ParseConfig::default() };
        let (end, arrival) = match ProxyHeader::parse(&bytes[..seen], config) {
            Ok((header, end)) => (
                end,
                Some(header.proxied_address().map_or(Arrival::Local, |route| Arrival::Player(route.source))),
            ),
            Err(proxy_header::Error::BufferTooShort) => (seen, None),
            Err(_) => break,
        };
        stream.read_exact(bytes.get_mut(taken..end).ok_or(ErrorKind::InvalidData)?).await?;
        if let Some(arrival) = arrival {
            return Ok(arrival);
        }
        taken = end;
    }
    Err(ErrorKind::InvalidData.into())
}
