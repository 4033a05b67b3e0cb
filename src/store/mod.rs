//! Keeps records and classes in SQLite or PostgreSQL, with one set of queries for both.
//!
//! | Files | Job |
//! |---|---|
//! | `players`, `classes`, `lists`, `results`, `report`, `export`, `expiry` | The calls, each beside its SQL |
//! | `claims`, `leases`, `directory`, `presence` | Which instance serves each room |
//! | `worker`, `pending` | The store's threads, and the futures by which a caller waits for them |
//! | `writer` | Batches the queue of writes, and rides out failures |
//! | `backend`, `connections`, `file`, `schema` | Finding, checking, upgrading and reaching the database |
//! | `database`, `error`, `health` | What the operator names, and what the operator is told |

mod backend;
mod claims;
mod classes;
mod connections;
mod database;
mod directory;
mod error;
mod expiry;
mod export;
mod file;
mod health;
mod leases;
mod lists;
mod pending;
mod players;
mod presence;
mod report;
mod results;
mod schema;
#[cfg(test)]
mod tests;
mod worker;
mod writer;

use std::sync::Arc;

use tokio::sync::Semaphore;

use backend::{Backend, Location};
pub use claims::Claim;
pub use classes::FoundClass;
use connections::Access;
pub use database::Database;
pub use directory::RoomId;
use error::Fault;
pub use error::{OpenError, StoreError};
pub use health::Statistics;
pub use leases::Lease;
use leases::Leases;
pub use pending::Commit;
use worker::Worker;

/// A handle to the database, cheap to clone.
///
/// - A call is queued when it is made, not when it is awaited, and never blocks.
/// - Writes take effect in the order of their calls, and a read sees every write called before it.
/// - A call's future gives up two seconds after the call, by the caller's tokio clock. The work is done on
///   the store's own threads, so a test on paused time must keep its clock from leaping ahead meanwhile.
/// - While the database is locked or out of reach, writes wait in a bounded queue. So a write may still
///   take effect after its future has given up, unless its method says otherwise.
#[derive(Clone)]
pub struct Store {
    worker: Arc<Worker>,
    queued_lists: Arc<Semaphore>,
    leases: Arc<Leases>,
}

impl Store {
    /// Blocks while a database that was named, or a default file that exists, is checked and upgraded.
    /// Otherwise nothing is started or made until it is needed.
    pub fn open(database: Database) -> Result<Self, OpenError> {
        Self::at(Location::of(&database)?, Access::ReadWrite)
    }

    /// Opens a database that exists, and neither makes, upgrades nor writes anything.
    pub fn open_to_read(database: Database) -> Result<Self, OpenError> {
        Self::at(Location::of(&database)?, Access::ReadOnly)
    }

    fn at(location: Location, access: Access) -> Result<Self, OpenError> {
        let (name, is_due) = (location.to_string(), access == Access::ReadOnly || location.exists());
        let worker = Worker::new(Backend::new(location, access), expiry::run_hourly);
        if is_due {
            worker.open_now().map_err(|cause: Fault| OpenError { name, cause })?;
        }
        let queued_lists = Arc::new(Semaphore::new(lists::MAX_QUEUED_LISTS));
        Ok(Self { leases: Leases::new(Arc::clone(&worker)), worker, queued_lists })
    }

    /// Whether what is kept outlasts this process. Whether the default file can be made is known only
    /// once something has been written, so ask after that write has been answered.
    pub fn is_lasting(&self) -> bool {
        self.worker.backend().is_lasting()
    }

    pub fn statistics(&self) -> Statistics {
        self.worker.backend().health.statistics()
    }

    /// Writes what is queued, releases every lease and closes the database, for every clone.
    /// Waits two seconds at most.
    pub async fn close(&self) {
        self.leases.release_all();
        self.worker.close().await;
    }
}
