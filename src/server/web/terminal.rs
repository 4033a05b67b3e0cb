//! `GET /terminal`: the command that reaches this server from a terminal, for the page to pass on.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};

use crate::server::shared::Shared;
use crate::server::urls::reachable_origin;

pub async fn command(State(shared): State<Arc<Shared>>, headers: HeaderMap) -> (StatusCode, String) {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let origin = host.and_then(|host| reachable_origin(&format!("http://{host}")));
    let page = shared.page.for_links(origin.as_ref()).and_then(|url| url.parse::<Uri>().ok());
    match nc_line(&shared.text_addresses, page.as_ref().and_then(Uri::host)) {
        Some(line) => (StatusCode::OK, line),
        None => (StatusCode::NOT_FOUND, "This server takes no terminals from other machines.\n".to_owned()),
    }
}

/// `page_host` is the host in join links. With none, whoever asks is on the server's own machine.
fn nc_line(listeners: &[SocketAddr], page_host: Option<&str>) -> Option<String> {
    let listener = listeners.iter().find(|listener| page_host.is_none() || !listener.ip().is_loopback())?;
    let host = if listener.ip().is_unspecified() {
        page_host.unwrap_or("localhost").trim_matches(['[', ']']).to_owned()
    } else {
        listener.ip().to_string()
    };
    // The line is pasted into a shell, and a URL's host may have characters that mean something there.
    let is_plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
    is_plain.then(|| format!("nc {host} {}\n", listener.port()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_works_wherever_the_join_link_does() {
        for (listeners, page_host, line) in [
            (&["127.0.0.1:23"][..], None, Some("nc 127.0.0.1 23\n")),
            (&["0.0.0.0:23"], None, Some("nc localhost 23\n")),
            (&["127.0.0.1:23"], Some("words.example.org"), None),
            (&["127.0.0.1:23", "0.0.0.0:24"], Some("words.example.org"), Some("nc words.example.org 24\n")),
            (&["192.0.2.7:23"], Some("words.example.org"), Some("nc 192.0.2.7 23\n")),
            (&["[::]:23"], Some("[2001:db8::7]"), Some("nc 2001:db8::7 23\n")),
            (&["0.0.0.0:23"], Some("a;b"), None),
        ] {
            let listeners: Vec<SocketAddr> =
                listeners.iter().map(|address| address.parse().unwrap()).collect();
            assert_eq!(nc_line(&listeners, page_host).as_deref(), line);
        }
    }
}
