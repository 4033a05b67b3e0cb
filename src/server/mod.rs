//! The TCP server. Sockets live here, and nowhere below; so do clocks, but for the room registry's.

mod admission;
pub(crate) mod codec;
mod config;
mod connection;
mod door;
mod idle;
mod listen;
mod pace;
mod proxy;
mod reports;
mod searches;
mod wire;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use admission::Admission;
pub use config::Config;
pub use listen::{Listen, ListenError};
use reports::Reports;
use searches::Searches;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::info;

use crate::library::Library;
use crate::rooms::Registry;

/// How long the last goodbyes may take.
const SHUTDOWN_DEADLINE: Duration = Duration::from_secs(3);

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
    shared: Shared,
}

/// What every connection can reach.
struct Shared {
    config: Config,
    seed: u64,
    library: Arc<Library>,
    rooms: Arc<Registry>,
    admission: Arc<Admission>,
    searches: Searches,
    reports: Reports,
    next_id: AtomicU64,
    shutdown: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    /// Binds every address, and indexes the library. Call it within a tokio runtime.
    pub fn bind(addresses: &[Listen], config: Config, library: Arc<Library>) -> Result<Self, ListenError> {
        let listeners = listen::bind(addresses)?;
        library.prepare();
        let shared = Shared {
            seed: config.seed.unwrap_or_else(rand::random),
            library,
            rooms: Arc::default(),
            admission: Arc::new(Admission::new(&config)),
            searches: Searches::new(),
            reports: Reports::default(),
            next_id: AtomicU64::new(1),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
            config,
        };
        Ok(Self { listeners, shared })
    }

    /// The addresses as bound, with their real ports.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.listeners.iter().filter_map(|listener| listener.local_addr().ok()).collect()
    }

    /// Serves until `shutdown` finishes. Then it says goodbye to everyone, for at most 3 seconds.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        self.run_counting_lost_logs(shutdown, || 0).await;
    }

    pub(crate) async fn run_counting_lost_logs(
        self,
        shutdown: impl Future<Output = ()>,
        lost: impl Fn() -> usize,
    ) {
        self.addresses().iter().for_each(|address| info!(%address, "listening"));
        let shared = Arc::new(self.shared);
        // The tasks stop even if this future is dropped.
        let stop = shared.shutdown.clone().drop_guard();
        for listener in self.listeners {
            shared.tasks.spawn(door::accept_all(listener, Arc::clone(&shared)));
        }
        tokio::select! {
            () = shutdown => {}
            () = reports::keep(&shared, lost) => {}
        }
        info!(players = shared.admission.players(), "shutting down");
        drop(stop);
        shared.tasks.close();
        // Whoever outlasts this is not reading, and has been logged already.
        let _ = tokio::time::timeout(SHUTDOWN_DEADLINE, shared.tasks.wait()).await;
        shared.reports.summarise();
    }
}

#[cfg(test)]
mod tests;
