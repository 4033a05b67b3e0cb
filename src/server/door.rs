//! Accepts connections, and lets each in or turns it away.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tracing::{Instrument, Span, error_span, warn};

use super::Shared;
use super::admission::Ticket;
use super::connection::Connection;
use super::proxy::{self, Arrival};
use super::wire::Wire;
use crate::screen::Reply;
use crate::session::Farewell;

/// Out of file descriptors, `accept` fails again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

struct Caller {
    id: u64,
    stream: TcpStream,
    peer: SocketAddr,
    is_health_check: bool,
}

pub async fn accept_all(listener: TcpListener, shared: Arc<Shared>) {
    let accept = async {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let id = shared.next_id.fetch_add(1, Relaxed);
                    receive(Caller { id, stream, peer: canonical(peer), is_health_check: false }, &shared);
                }
                Err(error) => {
                    let reason = "accept_failed";
                    if shared.reports.should_log(reason) {
                        warn!(reason, %error, "refused");
                    }
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                }
            }
        }
    };
    shared.shutdown.run_until_cancelled(accept).await;
}

fn receive(caller: Caller, shared: &Arc<Shared>) {
    let is_proxy = shared.config.trusted_proxies.iter().any(|range| range.contains(&caller.peer.ip()));
    match shared.admission.admit() {
        Ok(ticket) if is_proxy => drop(shared.tasks.spawn(unmask(caller, ticket, Arc::clone(shared)))),
        Ok(ticket) => let_in(caller, ticket, shared),
        Err(farewell) => turn_away(caller, farewell, shared),
    }
}

/// Learns whom a proxy is calling for. The ticket holds a place meanwhile.
async fn unmask(mut caller: Caller, ticket: Ticket, shared: Arc<Shared>) {
    match shared.shutdown.run_until_cancelled(proxy::read_header(&mut caller.stream, caller.peer)).await {
        Some(Ok(Arrival::Player(peer))) => {
            let_in(Caller { peer: canonical(peer), ..caller }, ticket, &shared)
        }
        Some(Ok(Arrival::Local)) => let_in(Caller { is_health_check: true, ..caller }, ticket, &shared),
        Some(Ok(Arrival::Probe)) | None => {}
        Some(Err(_)) => {
            drop(ticket);
            turn_away(caller, Farewell::ProxyHeader, &shared);
        }
    }
}

fn let_in(caller: Caller, ticket: Ticket, shared: &Arc<Shared>) {
    match ticket.seat(caller.peer.ip()) {
        Ok(place) => {
            let span = caller.span();
            let mut connection =
                Connection::new(caller.id, Wire::new(caller.stream), place, Arc::clone(shared));
            let is_health_check = caller.is_health_check;
            shared.tasks.spawn(async move { connection.serve(is_health_check).await }.instrument(span));
        }
        Err(farewell) => turn_away(caller, farewell, shared),
    }
}

fn turn_away(caller: Caller, farewell: Farewell, shared: &Shared) {
    if shared.reports.should_log(farewell.reason()) {
        caller.span().in_scope(|| warn!(reason = farewell.reason(), "refused"));
    }
    let mut wire = Wire::new(caller.stream);
    wire.queue(Reply {
        blocks: vec![farewell.notice().into()],
        style: shared.config.style,
        ..Reply::default()
    });
    match shared.admission.linger() {
        Some(permit) => drop(shared.tasks.spawn(async move {
            wire.close().await;
            drop(permit);
        })),
        None => wire.close_at_once(),
    }
}

impl Caller {
    /// At the level of errors, so that it survives any filter that lets an event through.
    fn span(&self) -> Span {
        error_span!("session", id = self.id, peer = %self.peer)
    }
}

/// A dual-stack listener reports IPv4 peers as `::ffff:a.b.c.d`.
fn canonical(peer: SocketAddr) -> SocketAddr {
    SocketAddr::new(peer.ip().to_canonical(), peer.port())
}
