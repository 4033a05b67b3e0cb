//! The page's addresses: those to tell the operator, and the one that join links start with.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use tokio::sync::watch;
use tracing::info;

use super::interfaces::{is_reachable, reachable_addresses};

/// A QR code of a longer address would be too fine to scan from a projector.
const MAX_URL: usize = 200;

/// How often to look whether this machine has joined another network.
const NETWORK_CHECK_PERIOD: Duration = Duration::from_secs(5);

/// Where others reach the page, such as `https://words.example.org`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(Arc<str>);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/');
        let is_web = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none();
        if text.len() <= MAX_URL && !text.contains(['#', '@']) && text.parse().is_ok_and(is_web) {
            Ok(Self(text.into()))
        } else {
            Err("give the page's address as a browser shows it, such as https://words.example.org")
        }
    }
}

impl PublicUrl {
    /// Without any path.
    pub(super) fn origin(&self) -> &str {
        let path = self.0.match_indices('/').nth(2).map_or(self.0.len(), |(start, _)| start);
        &self.0[..path]
    }
}

#[derive(Debug, Default)]
pub struct PageUrls {
    public: Option<PublicUrl>,
    listeners: Vec<SocketAddr>,
    /// The listeners' URLs that another machine can reach. They change when a laptop joins another network.
    reachable: watch::Sender<Vec<Arc<str>>>,
}

impl PageUrls {
    pub fn new(listeners: Vec<SocketAddr>, public: Option<PublicUrl>) -> Self {
        let own = if takes_every_address(&listeners) { reachable_addresses() } else { Vec::new() };
        let reachable = watch::Sender::new(reachable_urls(&listeners, &own));
        Self { public, listeners, reachable }
    }

    /// Every address of the page, for the log at start-up. Those that work only on this machine come first.
    pub fn all(&self) -> Vec<Arc<str>> {
        let mut all = self.local();
        all.extend(self.reachable.borrow().iter().cloned());
        all.dedup();
        all.extend(self.public.iter().map(|url| Arc::clone(&url.0)));
        all
    }

    fn local(&self) -> Vec<Arc<str>> {
        let mut urls = Vec::new();
        for listener in &self.listeners {
            let (ip, port) = (listener.ip(), listener.port());
            let loopbacks =
                self.listeners.iter().filter(|other| other.ip().is_loopback() && other.port() == port);
            if ip.is_unspecified() || (ip.is_loopback() && loopbacks.count() > 1) {
                urls.push(format!("http://localhost:{port}").into());
            } else if ip.is_loopback() {
                urls.push(format!("http://{listener}").into());
            }
        }
        urls
    }

    pub fn public_url(&self) -> Option<&PublicUrl> {
        self.public.as_ref()
    }

    /// What a join link starts with, for a visitor who reached the page at `origin` if at all.
    /// `None` if no other machine can reach the page.
    pub fn for_links(&self, origin: Option<&Arc<str>>) -> Option<Arc<str>> {
        let given = self.public.as_ref().map(|url| &url.0).or(origin);
        given.cloned().or_else(|| self.reachable.borrow().first().cloned())
    }

    /// Follows the URLs that another machine can reach.
    pub fn subscribe(&self) -> watch::Receiver<Vec<Arc<str>>> {
        self.reachable.subscribe()
    }

    /// Keeps the reachable URLs true while this machine leaves and joins networks. It never finishes.
    pub async fn follow_the_network(&self) {
        if !takes_every_address(&self.listeners) {
            return std::future::pending().await;
        }
        loop {
            tokio::time::sleep(NETWORK_CHECK_PERIOD).await;
            // Windows can take tens of milliseconds to list its adapters.
            let Ok(own) = tokio::task::spawn_blocking(reachable_addresses).await else { continue };
            let urls = reachable_urls(&self.listeners, &own);
            if urls != *self.reachable.borrow() {
                for url in &urls {
                    info!(%url, "serving page");
                }
                self.reachable.send_replace(urls);
            }
        }
    }
}

fn takes_every_address(listeners: &[SocketAddr]) -> bool {
    listeners.iter().any(|listener| listener.ip().is_unspecified())
}

/// `own` is this machine's addresses, the likeliest first.
fn reachable_urls(listeners: &[SocketAddr], own: &[IpAddr]) -> Vec<Arc<str>> {
    // Nobody would type an IPv6 address if there is an IPv4 one.
    let has_ipv4 = own.iter().any(IpAddr::is_ipv4);
    let mut addresses = Vec::new();
    for &listener in listeners {
        if listener.ip().is_unspecified() {
            // `[::]` takes IPv4 too, but `0.0.0.0` does not take IPv6.
            let usable = own.iter().filter(|ip| ip.is_ipv4() || (listener.is_ipv6() && !has_ipv4));
            addresses.extend(usable.map(|&ip| SocketAddr::new(ip, listener.port())));
        } else if !listener.ip().is_loopback() {
            addresses.push(listener);
        }
    }
    addresses.iter().map(|address| format!("http://{address}").into()).collect()
}

/// A page's origin, unless that would mean nothing on another machine.
pub fn reachable_origin(origin: &str) -> Option<Arc<str>> {
    let PublicUrl(url) = origin.parse().ok()?;
    let uri: Uri = url.parse().ok()?;
    let host = uri.host()?.trim_matches(['[', ']']);
    let is_local =
        host.parse().map_or(host == "localhost" || host.ends_with(".localhost"), |ip| !is_reachable(ip));
    (!is_local).then_some(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn urls(listeners: &[&str]) -> PageUrls {
        let listeners: Vec<SocketAddr> = listeners.iter().map(|address| address.parse().unwrap()).collect();
        let own = ["192.0.2.7", "2001:db8::7"].map(|ip| ip.parse().unwrap());
        let reachable = watch::Sender::new(reachable_urls(&listeners, &own));
        PageUrls { public: None, listeners, reachable }
    }

    #[test]
    fn a_link_is_one_that_pupils_can_reach_or_none() {
        for (listeners, all, link) in [
            (&["127.0.0.1:80", "[::1]:80"][..], "http://localhost:80", None),
            (&["127.0.0.1:80"], "http://127.0.0.1:80", None),
            (&["0.0.0.0:80"], "http://localhost:80 http://192.0.2.7:80", Some("http://192.0.2.7:80")),
            (&["[::]:80"], "http://localhost:80 http://192.0.2.7:80", Some("http://192.0.2.7:80")),
            (&["[2001:db8::7]:80"], "http://[2001:db8::7]:80", Some("http://[2001:db8::7]:80")),
        ] {
            let urls = urls(listeners);
            assert_eq!((urls.all().join(" "), urls.for_links(None).as_deref()), (all.to_owned(), link));
        }
    }

    #[test]
    fn the_public_url_comes_first_and_then_the_address_that_the_page_was_reached_by() {
        let origin = reachable_origin("https://hall.school.example");
        let mut urls = urls(&["0.0.0.0:80"]);
        assert_eq!(urls.for_links(origin.as_ref()), origin);
        urls.public = Some("https://words.example.org/hall/".parse().unwrap());
        assert_eq!(urls.for_links(origin.as_ref()).as_deref(), Some("https://words.example.org/hall"));
        assert_eq!(urls.public_url().unwrap().origin(), "https://words.example.org");
        for local in
            ["http://localhost:4080", "http://127.0.0.1", "http://[::1]:80", "http://0.0.0.0:1", "null", ""]
        {
            assert_eq!(reachable_origin(local), None, "{local}");
        }
    }
}
