//! Who a request is from.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::http::HeaderMap;

use crate::limits::PerAddress;
use crate::server::config::Config;

/// Every request carries one as an extension.
#[derive(Clone)]
pub struct Client {
    pub peer: SocketAddr,
    pub address: Arc<PerAddress>,
}

/// The client that a trusted proxy speaks for, by `X-Forwarded-For`. Each proxy adds its own peer at
/// the end, so the last one that is not itself trusted is the truth, and anything before may be forged.
pub fn forwarded_for(headers: &HeaderMap, config: &Config) -> Option<SocketAddr> {
    let lines = headers.get_all("x-forwarded-for").into_iter().rev();
    let mut nearest = None;
    for hop in lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')) {
        let hop = str::from_utf8(hop).ok()?.trim();
        let ip = hop
            .parse::<IpAddr>()
            .or_else(|_| hop.parse::<SocketAddr>().map(|peer| peer.ip()))
            .ok()?
            .to_canonical();
        nearest = Some(SocketAddr::new(ip, 0));
        if !config.trusts(ip) {
            break;
        }
    }
    nearest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_trusted_proxies_added_is_believed() {
        let config = Config { trusted_proxies: vec!["10.0.0.0/8".parse().unwrap()], ..Config::default() };
        for (lines, expected) in [
            (&["192.0.2.1"][..], Some("192.0.2.1:0")),
            (&["forged, 198.51.100.9, 192.0.2.1, 10.0.0.2"], Some("192.0.2.1:0")),
            (&["198.51.100.9", "[2001:db8::1]:443"], Some("[2001:db8::1]:0")),
            (&["198.51.100.9, nonsense"], None),
            (&[], None),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", line.parse().unwrap());
            }
            assert_eq!(forwarded_for(&headers, &config), expected.map(|peer| peer.parse().unwrap()));
        }
    }
}
