//! Accepts connections, and starts a visit for each or refuses it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tracing::{Instrument, Span, error_span, warn};

use super::admission::Counted;
use super::link::{Link, flush_and_close};
use super::proxy::{Arrival, read_proxy_header};
use super::shared::Shared;
use super::telnet::TelnetLink;
use super::visit::Visit;
use crate::protocol::{Message, Reply};
use crate::session::Farewell;

/// When the process is out of file descriptors, `accept` keeps failing. This pause stops it from spinning.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

struct Incoming {
    id: u64,
    stream: TcpStream,
    peer: SocketAddr,
    is_health_check: bool,
}

/// Runs until the server shuts down.
pub async fn accept_all(listener: TcpListener, shared: Arc<Shared>) {
    while let Some((stream, peer)) = shared.shutdown.run_until_cancelled(accept(&listener, &shared)).await {
        let incoming = Incoming { id: shared.next_id(), stream, peer, is_health_check: false };
        match shared.admission.count() {
            Ok(counted) if shared.config.trusts(peer.ip()) => {
                shared.tasks.spawn(admit_through_proxy(incoming, counted, Arc::clone(&shared)));
            }
            Ok(counted) => admit(incoming, counted, &shared),
            Err(farewell) => refuse(incoming, farewell, &shared),
        }
    }
}

/// The next connection, however many errors come first.
pub async fn accept(listener: &TcpListener, shared: &Shared) -> (TcpStream, SocketAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, canonical(peer)),
            Err(error) => {
                let reason = "accept_failed";
                if shared.telemetry.count_refusal(reason) {
                    warn!(reason, %error, "refused");
                }
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

/// Learns the player's own address first. The connection counts toward the server's limit meanwhile.
async fn admit_through_proxy(mut incoming: Incoming, counted: Counted, shared: Arc<Shared>) {
    let header = read_proxy_header(&mut incoming.stream, incoming.peer);
    match shared.shutdown.run_until_cancelled(header).await {
        Some(Ok(Arrival::Player(peer))) => {
            admit(Incoming { peer: canonical(peer), ..incoming }, counted, &shared)
        }
        Some(Ok(Arrival::Local)) => admit(Incoming { is_health_check: true, ..incoming }, counted, &shared),
        Some(Ok(Arrival::Probe)) | None => {}
        Some(Err(_)) => {
            drop(counted);
            refuse(incoming, Farewell::ProxyHeader, &shared);
        }
    }
}

fn admit(incoming: Incoming, counted: Counted, shared: &Arc<Shared>) {
    match shared.admission.admit(counted, incoming.peer.ip()) {
        Ok(admitted) => {
            let Incoming { id, stream, peer, is_health_check } = incoming;
            let mut visit = Visit::new(id, TelnetLink::new(stream), admitted, Arc::clone(shared));
            shared
                .tasks
                .spawn(async move { visit.run(is_health_check).await }.instrument(session_span(id, peer)));
        }
        Err(farewell) => refuse(incoming, farewell, shared),
    }
}

fn refuse(incoming: Incoming, farewell: Farewell, shared: &Shared) {
    log_refusal(incoming.id, incoming.peer, farewell, shared);
    let mut link = TelnetLink::new(incoming.stream);
    link.send(TelnetLink::encode(&goodbye(farewell, shared)));
    match shared.admission.linger() {
        Some(permit) => {
            shared.tasks.spawn(async move {
                flush_and_close(&mut link).await;
                drop(permit);
            });
        }
        None => link.close_at_once(),
    }
}

pub fn log_refusal(id: u64, peer: SocketAddr, farewell: Farewell, shared: &Shared) {
    if shared.telemetry.count_refusal(farewell.reason()) {
        session_span(id, peer).in_scope(|| warn!(reason = farewell.reason(), "refused"));
    }
}

/// The reply for someone who is refused before they have a session.
pub fn goodbye(farewell: Farewell, shared: &Shared) -> Reply {
    Reply {
        blocks: vec![Message::Goodbye { reason: farewell }.into()],
        style: shared.config.style,
        ..Reply::default()
    }
}

/// The span for a connection's events. Its level is `ERROR`, so that no filter keeps an event and drops its span.
pub fn session_span(id: u64, peer: SocketAddr) -> Span {
    error_span!("session", id, %peer)
}

/// A dual-stack listener reports IPv4 peers as `::ffff:a.b.c.d`.
pub fn canonical(peer: SocketAddr) -> SocketAddr {
    SocketAddr::new(peer.ip().to_canonical(), peer.port())
}
