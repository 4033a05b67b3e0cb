//! `GET /ws`: from an HTTP request to a visit.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tracing::Instrument;

use super::client::Client;
use super::link::WebSocketLink;
use crate::server::accept::{goodbye, log_refusal, session_span};
use crate::server::admission::Admitted;
use crate::server::link::{Link, flush_and_close};
use crate::server::shared::Shared;
use crate::server::urls::{PublicUrl, reachable_origin};
use crate::server::visit::Visit;
use crate::session::Farewell;

/// For the client to take the response that completes the handshake.
const UPGRADE_DEADLINE: Duration = Duration::from_secs(10);

pub async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(client): Extension<Client>,
    mut request: Request,
) -> Response {
    let headers = request.headers();
    let origin = text(headers, header::ORIGIN);
    if headers.contains_key(header::ORIGIN)
        && !is_own_origin(origin, text(headers, header::HOST), shared.page.public_url())
    {
        return (StatusCode::FORBIDDEN, "Only Wordhall's own page may connect from a browser.\n")
            .into_response();
    }
    let key = text(headers, header::SEC_WEBSOCKET_KEY);
    let is_handshake = text(headers, header::UPGRADE).eq_ignore_ascii_case("websocket")
        && text(headers, header::SEC_WEBSOCKET_VERSION) == "13";
    if key.is_empty() || !is_handshake {
        let wanted = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, "13")];
        return (StatusCode::UPGRADE_REQUIRED, wanted, "This address is for WebSockets.\n").into_response();
    }
    let (accept, origin) = (derive_accept_key(key.as_bytes()), reachable_origin(origin));
    let admitted =
        shared.admission.count().and_then(|counted| shared.admission.admit(counted, client.peer.ip()));
    shared.tasks.spawn(start(
        hyper::upgrade::on(&mut request),
        origin,
        admitted,
        client,
        Arc::clone(&shared),
    ));
    let switching = [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket")];
    (StatusCode::SWITCHING_PROTOCOLS, switching, [(header::SEC_WEBSOCKET_ACCEPT, accept)]).into_response()
}

/// A page cannot read the status of a failed handshake, so even a refusal is told over the socket.
async fn start(
    upgrade: OnUpgrade,
    origin: Option<Arc<str>>,
    admitted: Result<Admitted, Farewell>,
    client: Client,
    shared: Arc<Shared>,
) {
    let Ok(Ok(upgraded)) = tokio::time::timeout(UPGRADE_DEADLINE, upgrade).await else { return };
    let Ok(parts) = upgraded.downcast::<TokioIo<TcpStream>>() else { return };
    let (id, early) = (shared.next_id(), parts.read_buf.to_vec());
    let mut link = WebSocketLink::new(parts.io.into_inner(), early, origin).await;
    match admitted {
        // A task of its own, which is smaller than this one.
        Ok(admitted) => {
            let mut visit = Visit::new(id, link, admitted, Arc::clone(&shared));
            shared
                .tasks
                .spawn(async move { visit.run(false).await }.instrument(session_span(id, client.peer)));
        }
        Err(farewell) => {
            log_refusal(id, client.peer, farewell, &shared);
            if let Some(_lingering) = shared.admission.linger() {
                link.send(WebSocketLink::encode(&goodbye(farewell, &shared)));
                flush_and_close(&mut link).await;
            }
        }
    }
}

/// A browser sends a page's cookies and its place on the network to any site that asks for a
/// WebSocket, so other sites' pages are kept out. Programs send no origin.
fn is_own_origin(origin: &str, host: &str, public_url: Option<&PublicUrl>) -> bool {
    let authority = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
    authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
        || public_url.is_some_and(|url| url.origin().eq_ignore_ascii_case(origin))
}

/// Empty if it is missing or is not text.
fn text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}
