//! The page's addresses: those to tell the operator, and the one that join links start with.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;

use axum::http::Uri;

/// A QR code of a longer address would be too fine to scan from a projector.
const MAX_URL: usize = 200;

/// Interfaces that lead to containers and virtual machines, and not to a classroom.
const VIRTUAL_INTERFACES: [&str; 6] = ["docker", "veth", "br-", "virbr", "vmnet", "vboxnet"];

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
    /// Those that work on this machine come first.
    bound: Vec<String>,
    /// The first of them that another machine can reach.
    reachable: Option<Arc<str>>,
}

impl PageUrls {
    /// Lists this machine's interfaces if it must, and contacts nothing.
    pub fn new(listeners: &[SocketAddr], public: Option<PublicUrl>) -> Self {
        let interfaces = || {
            let all = if_addrs::get_if_addrs()
                .unwrap_or_default()
                .into_iter()
                .filter(|interface| interface.is_oper_up());
            let mut all: Vec<if_addrs::Interface> = all.collect();
            all.sort_by_key(|interface| {
                VIRTUAL_INTERFACES.iter().any(|name| interface.name.starts_with(name))
            });
            all.iter().map(if_addrs::Interface::ip).collect()
        };
        Self { public, ..Self::of(listeners, interfaces) }
    }

    fn of(listeners: &[SocketAddr], interfaces: impl Fn() -> Vec<IpAddr>) -> Self {
        let (mut bound, mut reachable) = (Vec::new(), Vec::new());
        for &listener in listeners {
            let (ip, port) = (listener.ip(), listener.port());
            let on_both_loopbacks =
                listeners.iter().filter(|other| other.ip().is_loopback() && other.port() == port).count() > 1;
            if ip.is_unspecified() || (ip.is_loopback() && on_both_loopbacks) {
                bound.push(format!("http://localhost:{port}"));
            } else if ip.is_loopback() {
                bound.push(format!("http://{listener}"));
            } else {
                reachable.push(format!("http://{listener}"));
            }
            if ip.is_unspecified() {
                // IPv4 if there is any, since that is what a class can type.
                let usable = interfaces()
                    .into_iter()
                    .filter(|own| is_reachable(*own) && (own.is_ipv4() || ip.is_ipv6()));
                reachable.extend(
                    usable
                        .min_by_key(IpAddr::is_ipv6)
                        .map(|own| format!("http://{}", SocketAddr::new(own, port))),
                );
            }
        }
        let first_reachable = reachable.first().map(|url| url.as_str().into());
        bound.extend(reachable);
        bound.dedup();
        Self { public: None, bound, reachable: first_reachable }
    }

    /// Every address of the page, for the log at start-up.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.bound.iter().map(String::as_str).chain(self.public.iter().map(|url| &*url.0))
    }

    pub fn public_url(&self) -> Option<&PublicUrl> {
        self.public.as_ref()
    }

    /// What a join link starts with, for a visitor who reached the page at `origin` if at all.
    /// `None` if no other machine can reach the page.
    pub fn for_links(&self, origin: Option<&Arc<str>>) -> Option<Arc<str>> {
        self.public.as_ref().map(|url| &url.0).or(origin).or(self.reachable.as_ref()).cloned()
    }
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

fn is_reachable(ip: IpAddr) -> bool {
    let is_link_local = match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    !(ip.is_loopback() || ip.is_unspecified() || is_link_local)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn urls(listeners: &[&str]) -> PageUrls {
        let listeners: Vec<SocketAddr> = listeners.iter().map(|address| address.parse().unwrap()).collect();
        let interfaces = ["127.0.0.1", "169.254.1.1", "2001:db8::7", "192.0.2.7"];
        PageUrls::of(&listeners, || interfaces.iter().map(|ip| ip.parse().unwrap()).collect())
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
            assert_eq!(
                (urls.all().collect::<Vec<_>>().join(" "), urls.for_links(None).as_deref()),
                (all.to_owned(), link)
            );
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
