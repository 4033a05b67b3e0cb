//! Accepts HTTP connections, which have a limit of their own, separate from the players'.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::CONNECTION;
use axum::http::{Request, StatusCode};
use axum::response::IntoResponse;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, Semaphore};
use tokio::time::{Instant, sleep_until, timeout};
use tracing::warn;

use super::client::{Client, forwarded_for};
use crate::server::accept::{accept, canonical};
use crate::server::link::configure_socket;
use crate::server::proxy::{Arrival, read_proxy_header, starts_with_proxy_header};
use crate::server::shared::Shared;

/// The most connections to one listener. An address has a smaller limit of its own.
const MAX_CONNECTIONS: usize = 8192;

/// How long a request's headers may take to arrive, and so also how long a connection may be idle.
const HEADER_DEADLINE: Duration = Duration::from_secs(10);

/// How long a request and its response may take. It is enough for any export, and cuts off a slow reader.
const REQUEST_DEADLINE: Duration = Duration::from_secs(120);

/// The most that is buffered either way, and so the longest request head.
const BUFFER_BYTES: usize = 16 * 1024;

const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

/// Runs until the server shuts down.
pub async fn accept_all(listener: TcpListener, routes: Router, shared: Arc<Shared>) {
    let allowance = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Some((stream, peer)) = shared.shutdown.run_until_cancelled(accept(&listener, &shared)).await {
        let Ok(permit) = Arc::clone(&allowance).try_acquire_owned() else {
            refuse(&stream, &shared);
            continue;
        };
        let connection = serve(stream, peer, routes.clone(), Arc::clone(&shared));
        let shutdown = shared.shutdown.clone();
        shared.tasks.spawn(async move {
            shutdown.run_until_cancelled(connection).await;
            drop(permit);
        });
    }
}

/// Ends when the connection does, or becomes a WebSocket.
async fn serve(mut stream: TcpStream, mut peer: SocketAddr, routes: Router, shared: Arc<Shared>) {
    // A trusted proxy names the client once for the connection, or else in each request.
    let is_trusted = shared.config.trusts(peer.ip());
    let has_proxy_header =
        is_trusted && timeout(HEADER_DEADLINE, starts_with_proxy_header(&stream)).await.unwrap_or(true);
    let reads_forwarded_for = is_trusted && !has_proxy_header;
    if has_proxy_header {
        match read_proxy_header(&mut stream, peer).await {
            Ok(Arrival::Player(player)) => peer = canonical(player),
            Ok(Arrival::Local) => {}
            Ok(Arrival::Probe) | Err(_) => return,
        }
    }
    let address = shared.admission.address(peer.ip());
    let permit = address.admit_http();
    if permit.is_none() && !reads_forwarded_for {
        return refuse(&stream, &shared);
    }
    configure_socket(&stream);

    let routes = TowerToHyperService::new(routes);
    let request_began = Notify::new();
    let respond = service_fn(|mut request: Request<Incoming>| {
        request_began.notify_one();
        let forwarded =
            if reads_forwarded_for { forwarded_for(request.headers(), &shared.config) } else { None };
        let client = match forwarded {
            Some(peer) => Client { peer, address: shared.admission.address(peer.ip()) },
            None => Client { peer, address: Arc::clone(&address) },
        };
        // A proxy's connections serve many clients, so there each request counts as a connection.
        let address = Arc::clone(&client.address);
        let permit = forwarded.and_then(|_| address.admit_http());
        let is_refused = forwarded.is_some() && permit.is_none();
        let throttled_until = if is_refused {
            log_refusal(&shared);
            None
        } else {
            address.pay_for_request(Instant::now())
        };
        request.extensions_mut().insert(client);
        let response = routes.call(request);
        async move {
            if is_refused {
                return Ok((StatusCode::SERVICE_UNAVAILABLE, [(CONNECTION, "close")]).into_response());
            }
            let _held_until_answered = (permit, address);
            if let Some(deadline) = throttled_until {
                sleep_until(deadline).await;
            }
            response.await
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_DEADLINE).max_buf_size(BUFFER_BYTES);
    // Each request starts the deadline again, so the age of its connection does not count against it.
    let overdue = async { while timeout(REQUEST_DEADLINE, request_began.notified()).await.is_ok() {} };
    tokio::select! {
        // An error here is the client's: a timeout, a reset or a malformed request.
        _ = http.serve_connection(TokioIo::new(stream), respond).with_upgrades() => {}
        () = overdue => {}
    }
}

fn refuse(stream: &TcpStream, shared: &Shared) {
    log_refusal(shared);
    let _ = SockRef::from(stream).send(BUSY);
}

fn log_refusal(shared: &Shared) {
    let reason = "http_full";
    if shared.telemetry.count_refusal(reason) {
        warn!(reason, "refused");
    }
}
