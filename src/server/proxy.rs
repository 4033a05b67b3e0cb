//! Reads the PROXY header that a trusted proxy sends first.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use proxy_header::{ParseConfig, ProxyHeader};
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

const DEADLINE: Duration = Duration::from_secs(5);
const MAX_HEADER: usize = 4096;

/// Who is behind a connection from a trusted proxy.
pub enum Arrival {
    Player(SocketAddr),
    /// The proxy itself, as in a health check. A v2 header then has no address, and a v1 header has the proxy's.
    Local,
    /// Closed without a byte, as a plain TCP check does.
    Probe,
}

/// Tells a PROXY header of either version from an HTTP request, and reads nothing.
pub async fn starts_with_proxy_header(stream: &TcpStream) -> bool {
    let mut start = [0; 5];
    let seen = stream.peek(&mut start).await.unwrap_or(0);
    [b"PROXY", b"\r\n\r\n\0"].iter().any(|signature| signature.starts_with(&start[..seen]))
}

/// Leaves whatever follows the header unread.
pub async fn read_proxy_header(stream: &mut TcpStream, proxy: SocketAddr) -> io::Result<Arrival> {
    tokio::time::timeout(DEADLINE, read(stream, proxy)).await?
}

async fn read(stream: &mut TcpStream, proxy: SocketAddr) -> io::Result<Arrival> {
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
            Ok((header, end)) => {
                let source = header.proxied_address().map(|route| route.source);
                let player = source.filter(|&source| source != proxy);
                (end, Some(player.map_or(Arrival::Local, Arrival::Player)))
            }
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
