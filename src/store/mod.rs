//! Keeps records and classes in SQLite or PostgreSQL, with one set of queries for both.
//!
//! | Files | Job |
//! |---|---|
//! | `players`, `classes`, `changes`, `results`, `lists` | The calls, and their SQL |
//! | `tries`, `report`, `export`, `expiry` | The same for long readings, and for erasing what is old |
//! | `daily_scores` | How the saved players did at each day's word |
//! | `leases` | Which instance serves each room |
//! | `handovers` | What a stopping server leaves for the next |
//! | `calls` | How a call reaches the store's thread, and how long its caller waits |
//! | `queue`, `writer` | The writes that are waiting, and the transactions that commit them |
//! | `backend`, `connections`, `file`, `schema` | Finding, checking, upgrading and reaching the database |
//! | `database`, `error`, `health` | What the operator names, and what the operator is told |

mod backend;
mod bans;
mod calls;
mod changes;
mod classes;
mod connections;
mod daily_scores;
mod database;
mod error;
mod expiry;
mod export;
mod file;
mod handovers;
mod health;
mod leases;
mod lists;
mod players;
mod queue;
mod report;
mod results;
mod schema;
#[cfg(test)]
mod tests;
mod tries;
mod writer;

use std::sync::Arc;
use std::{io, thread};

use backend::{Backend, Location};
pub use calls::Commit;
use calls::Pending;
pub use classes::{FoundClass, NewClass};
use connections::{Access, Purpose};
pub use database::Database;
use error::Fault;
pub use error::{OpenError, StoreError};
pub use handovers::{Handover, Subject};
pub use health::Statistics;
use leases::HeldLeases;
pub use leases::{Lease, RoomId};
use queue::WriteQueue;
use tokio::runtime::{self, Handle};
use tokio::sync::{Notify, Semaphore};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::limits::{Meter, Usage};

/// A handle to the database, cheap to clone.
///
/// - A call is queued when it is made, not when it is awaited, and never blocks.
/// - Writes take effect in the order of their calls, and a read sees every write called before it.
/// - A call's future gives up two seconds after the call, by the caller's tokio clock. The work is done on
///   the store's own thread, so a test on paused time must keep its clock from leaping ahead meanwhile.
/// - A call that returns a [`Commit`] reports something that has happened already, such as a result. While the
///   database is away it waits in a bounded queue, so it may still be written after its future has given up.
/// - Any other write asks for a change, which is not true until it is stored. It is withdrawn if its future gives
///   up or is dropped, so an error means that nothing changed, unless it is [`StoreError::Unconfirmed`].
///   Its `on_commit` runs once it is stored, whether or not anyone is still waiting.
#[derive(Clone)]
pub struct Store {
    core: Arc<Core>,
    _close_on_drop: Arc<DropGuard>,
}

/// What the handles share with the store's thread.
struct Core {
    backend: Backend,
    queue: WriteQueue,
    leases: HeldLeases,
    class_pool: Meter,
    long_reports: Semaphore,
    /// Is notified when a class has been erased, and its rows may still need deleting.
    class_erased: Notify,
    runtime: Handle,
    closing: CancellationToken,
    closed: CancellationToken,
}

impl Store {
    /// Blocks while a database that was named, or a default file that exists, is checked and upgraded.
    /// Otherwise no database is made until something is written.
    pub fn open(database: Database) -> Result<Self, OpenError> {
        Self::at(Location::of(&database)?, Access::ReadWrite)
    }

    /// Opens a database that exists, and neither makes, upgrades nor writes anything.
    pub fn open_to_read(database: Database) -> Result<Self, OpenError> {
        Self::at(Location::of(&database)?, Access::ReadOnly)
    }

    fn at(location: Location, access: Access) -> Result<Self, OpenError> {
        let name = location.to_string();
        let core = start(Backend::new(location, access)).map_err(|cause| OpenError { name, cause })?;
        Ok(Self { _close_on_drop: Arc::new(core.closing.clone().drop_guard()), core })
    }

    /// Whether what is kept outlasts this process. Whether the default file can be made is known only
    /// once something has been written, so ask after that write has been answered.
    pub fn is_lasting(&self) -> bool {
        self.core.backend.is_lasting()
    }

    /// Makes the database now, if it is not yet made. Returns whether what is kept will outlast this process.
    pub async fn make_lasting(&self) -> bool {
        let core = Arc::clone(&self.core);
        let is_made = self.core.runtime.spawn(async move { core.backend.made().await.is_ok() }).await;
        is_made.unwrap_or(false) && self.is_lasting()
    }

    /// The file or URL, for people to read. It has no password.
    pub fn location(&self) -> String {
        self.core.backend.location().to_string()
    }

    /// Tells the operator where the data is kept.
    pub fn log_location(&self) {
        self.core.backend.location().log();
    }

    pub fn statistics(&self) -> Statistics {
        self.core.backend.health.statistics()
    }

    /// How many classes are stored, of the most that may be.
    pub fn class_usage(&self) -> Usage {
        self.core.class_pool.usage()
    }

    /// How many writes are waiting for the database, or were when the store closed.
    pub fn unwritten(&self) -> usize {
        self.core.queue.unwritten()
    }

    /// Waits until every write so far has been settled, and the database has answered.
    pub fn flush(&self) -> Pending<()> {
        self.core.read(Purpose::Lookups, |_| Box::pin(async { Ok(()) }))
    }

    /// Writes what is queued, releases every lease and closes the database, for every clone.
    /// Waits two seconds at most.
    pub async fn close(&self) {
        leases::release_all(&self.core);
        self.core.closing.cancel();
        let _ = tokio::time::timeout(calls::DEADLINE, self.core.closed.cancelled()).await;
    }
}

/// Starts the store's thread, so that no thread that serves players ever decodes a row, and waits until it is
/// ready. The thread makes and drops its own runtime, since the caller may be inside another.
fn start(backend: Backend) -> Result<Arc<Core>, Fault> {
    let (started, starting) = std::sync::mpsc::channel();
    thread::Builder::new().name("store".into()).spawn(move || {
        let runtime = match runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => runtime,
            Err(error) => return drop(started.send(Err(error.into()))),
        };
        if let Err(fault) = runtime.block_on(backend.check_at_start()) {
            return drop(started.send(Err(fault)));
        }
        let core = Arc::new(Core {
            queue: WriteQueue::new(!backend.is_read_only()),
            backend,
            leases: HeldLeases::default(),
            class_pool: Meter::new("classes", classes::MAX_CLASSES),
            long_reports: Semaphore::new(tries::MAX_LONG_REPORTS),
            class_erased: Notify::new(),
            runtime: runtime.handle().clone(),
            closing: CancellationToken::new(),
            closed: CancellationToken::new(),
        });
        let _ = started.send(Ok(Arc::clone(&core)));
        runtime.block_on(run(core));
    })?;
    starting.recv().map_err(io::Error::other)?
}

async fn run(core: Arc<Core>) {
    if !core.backend.is_read_only() {
        tokio::spawn(expiry::sweep_regularly(Arc::clone(&core)));
    }
    if core.backend.is_postgres() {
        tokio::spawn(leases::keep_renewing(Arc::clone(&core)));
    }
    writer::run(&core).await;
    core.queue.close();
    if let Some(connections) = core.backend.opened() {
        connections.close().await;
    }
    core.closed.cancel();
}
