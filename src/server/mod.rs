//! The server: accepting connections, the limits on them, and the visit that drives each session.

mod accept;
mod admission;
mod config;
mod handover;
mod idle;
mod interfaces;
mod link;
mod listen;
#[cfg(test)]
mod memory;
mod metrics;
mod parking;
#[cfg(test)]
mod properties;
mod proxy;
#[cfg(test)]
mod screens;
mod shared;
mod telemetry;
pub(crate) mod telnet;
mod uploads;
mod urls;
mod visit;
mod visitor;
mod web;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use config::Config;
pub use listen::{Listen, ListenError};
use shared::Shared;
use tokio::net::TcpListener;
use tracing::info;
pub(crate) use uploads::{READER_SUBCOMMAND, run_reader};
use urls::PageUrls;
pub use urls::PublicUrl;

use crate::library::Library;
use crate::store::{Database, Store};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// How long the last goodbyes may take.
const SHUTDOWN_DEADLINE: Duration = Duration::from_secs(3);

/// How long the results of the games that shutdown ended may take to be written.
const LAST_WRITES_DEADLINE: Duration = Duration::from_millis(900);

/// A server that is bound to its addresses and ready to run.
///
/// ```
/// # #[tokio::main] async fn main() -> Result<(), wordhall::ListenError> {
/// use wordhall::{Config, Library, Listen, Server};
///
/// let server = Server::bind(&[Listen::Port(0)], Config::default(), Library::embedded().into())?;
/// assert_ne!(server.addresses()[0].port(), 0);
/// server.run(async { /* until this finishes */ }).await;
/// # Ok(()) }
/// ```
pub struct Server {
    listeners: Vec<TcpListener>,
    page_listeners: Vec<TcpListener>,
    metrics_listeners: Vec<TcpListener>,
    shared: Shared,
}

impl Server {
    /// Binds every address, and indexes the library. Call it within a tokio runtime.
    /// Records and classes are kept in memory, until the server stops.
    pub fn bind(addresses: &[Listen], config: Config, library: Arc<Library>) -> Result<Self, ListenError> {
        let store = Store::open(Database::None).expect("nothing is opened until it is needed");
        Self::bind_with_store(addresses, config, library, store)
    }

    pub(crate) fn bind_with_store(
        addresses: &[Listen],
        config: Config,
        library: Arc<Library>,
        store: Store,
    ) -> Result<Self, ListenError> {
        let listeners = listen::bind(addresses)?;
        library.prepare();
        Ok(Self {
            listeners,
            page_listeners: Vec::new(),
            metrics_listeners: Vec::new(),
            shared: Shared::new(config, library, store),
        })
    }

    /// Serves the page, its WebSocket and the class routes too, on these addresses.
    pub fn bind_page(&mut self, addresses: &[Listen]) -> Result<(), ListenError> {
        self.page_listeners = listen::bind(addresses).map_err(|error| error.of_flag("--web"))?;
        self.shared.page = PageUrls::new(self.page_addresses(), self.shared.config.public_url.clone());
        self.shared.text_addresses = self.addresses();
        Ok(())
    }

    /// Serves `/metrics` too, on these addresses.
    pub fn bind_metrics(&mut self, addresses: &[Listen]) -> Result<(), ListenError> {
        self.metrics_listeners = listen::bind(addresses).map_err(|error| error.of_flag("--metrics"))?;
        Ok(())
    }

    /// The addresses as bound, with their real ports.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        addresses_of(&self.listeners)
    }

    /// The same for the page.
    pub fn page_addresses(&self) -> Vec<SocketAddr> {
        addresses_of(&self.page_listeners)
    }

    /// The same for the metrics.
    pub fn metrics_addresses(&self) -> Vec<SocketAddr> {
        addresses_of(&self.metrics_listeners)
    }

    pub(crate) fn page_urls(&self) -> &PageUrls {
        &self.shared.page
    }

    pub(crate) fn store(&self) -> &Store {
        &self.shared.store
    }

    pub(crate) fn count_dropped_log_lines(&mut self, count: impl Fn() -> usize + Send + Sync + 'static) {
        self.shared.dropped_log_lines = Box::new(count);
    }

    /// Serves until `shutdown` finishes. Then it says goodbye to everyone, for at most 3 seconds.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        for address in self.addresses() {
            info!(%address, version = VERSION, "listening");
        }
        for url in self.shared.page.all() {
            info!(%url, "serving page");
        }
        for address in self.metrics_addresses() {
            info!(%address, "serving metrics");
        }
        self.shared.store.log_location();
        let shared = Arc::new(self.shared);
        // The tasks stop even if this future is dropped.
        let stop = shared.shutdown.clone().drop_guard();
        for listener in self.listeners {
            shared.tasks.spawn(accept::accept_all(listener, Arc::clone(&shared)));
        }
        for listener in self.page_listeners {
            shared.tasks.spawn(web::accept_all(
                listener,
                web::page_routes(Arc::clone(&shared)),
                Arc::clone(&shared),
            ));
        }
        for listener in self.metrics_listeners {
            shared.tasks.spawn(web::accept_all(
                listener,
                web::metrics_routes(Arc::clone(&shared)),
                Arc::clone(&shared),
            ));
        }
        let census = || (shared.admission.players(), shared.rooms.count());
        tokio::select! {
            () = shutdown => {}
            () = shared.page.follow_the_network() => {}
            () = shared.telemetry.log_periodically(census, &shared.dropped_log_lines) => {}
        }
        info!(players = shared.admission.players(), "shutting down");
        drop(stop);
        shared.tasks.close();
        let goodbyes = async {
            if shared.can_hand_over() {
                shared.handing.store_rooms(&shared.rooms, &shared.store).await;
            }
            shared.tasks.wait().await;
        };
        // Whoever outlasts this is not reading, and has been logged already.
        let _ = tokio::time::timeout(SHUTDOWN_DEADLINE, goodbyes).await;
        let _ = tokio::time::timeout(LAST_WRITES_DEADLINE, shared.store.close()).await;
        if let writes @ 1.. = shared.store.unwritten() {
            tracing::error!(writes, "stopping with writes that the database has not taken");
        }
        shared.rooms.clear();
        shared.telemetry.summarise();
    }
}

fn addresses_of(listeners: &[TcpListener]) -> Vec<SocketAddr> {
    listeners.iter().filter_map(|listener| listener.local_addr().ok()).collect()
}

#[cfg(test)]
mod tests;
