//! Opens a database, and keeps its few connections.

mod checks;

use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use checks::{gentlest_mode, inspect, prepare};
use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, ConnectOptions, Connection as _, Executor, query_scalar};
use tokio::sync::{Mutex, MutexGuard};
use tokio::time::{Instant, sleep, timeout};
use tracing::instrument::WithSubscriber;
use tracing::subscriber::NoSubscriber;

use super::error::{Fault, SQLITE_BUSY, SQLITE_CORRUPT, SQLITE_NOTADB};
use super::file::{self, Identity};
use super::leases::Instance;
use super::schema::{self, Engine};

/// `synchronous` makes a commit outlast a power cut. On macOS that also takes `fullfsync`, which other systems
/// ignore. `secure_delete` overwrites what is erased, and `temp_store` keeps it out of temporary files.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 2000; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8388608";

/// 64 MiB, in pages of 4 KiB.
const MEMORY_LIMIT: &str = "PRAGMA max_page_count = 16384";

/// The last setting ends the transaction of an instance that has hung, which would hold its locks for ever.
const POSTGRES_SETTINGS: &str = "SET lock_timeout = '2s'; SET statement_timeout = '10s';
    SET idle_in_transaction_session_timeout = '5s'";

/// A network can lose a connection without a word, so every wait on PostgreSQL has a limit.
const PING_LIMIT: Duration = Duration::from_secs(1);
const CONNECT_LIMIT: Duration = Duration::from_secs(5);
const WORK_LIMIT: Duration = Duration::from_secs(15);

/// A connection in steady use is pinged only this often, since each ping costs a round trip.
const PING_INTERVAL: Duration = Duration::from_millis(500);

/// How long opening a file waits for another instance that is setting it up.
const OPEN_LIMIT: Duration = Duration::from_secs(10);

/// Rebuilding a larger file would hold up writes for too long.
const MAX_REBUILT_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    ReadWrite,
    ReadOnly,
}

/// Each kind of work has a connection of its own, so that none waits behind another.
#[derive(Clone, Copy)]
pub enum Purpose {
    Writes,
    Lookups,
    Reports,
    Leases,
}

const PURPOSES: usize = 4;

enum Storage {
    Memory,
    File { path: PathBuf, identity: Identity },
    Postgres,
}

pub struct Connections {
    storage: Storage,
    options: AnyConnectOptions,
    pub instance: Instance,
    /// Whether anything has been erased since the file was last rebuilt.
    has_erased: AtomicBool,
    /// Each is connected when it is first used.
    by_purpose: [Mutex<Slot>; PURPOSES],
}

#[derive(Default)]
struct Slot {
    db: Option<AnyConnection>,
    /// When PostgreSQL last answered a ping on it.
    pinged: Option<Instant>,
}

impl Connections {
    pub async fn in_memory() -> Result<Self, Fault> {
        let connections = Self::new(Storage::Memory, AnyConnectOptions::from_str("sqlite::memory:")?);
        let mut db = connections.connect().await?;
        db.execute(MEMORY_LIMIT).await?;
        schema::migrate(&mut db).await?;
        Ok(connections.starting_with(db))
    }

    pub async fn to_postgres(options: AnyConnectOptions, access: Access) -> Result<Self, Fault> {
        let connections = Self::new(Storage::Postgres, options);
        let mut db = connections.connect().await?;
        prepare(&mut db, access).await?;
        Ok(connections.starting_with(db))
    }

    /// The file must exist, though it may be empty.
    pub async fn to_file(path: &Path, access: Access) -> Result<Self, Fault> {
        // SQLite follows links, and puts its other files beside the real one.
        let path = fs::canonicalize(path)?;
        let give_up = Instant::now() + OPEN_LIMIT;
        loop {
            let fault = match Self::try_file(&path, access).await {
                Ok(connections) => return Ok(connections),
                Err(fault) => fault,
            };
            match fault.sqlite_code() {
                // SQLite does not wait for the lock that turning on WAL needs.
                Some(SQLITE_BUSY) if Instant::now() < give_up => sleep(Duration::from_millis(10)).await,
                Some(SQLITE_CORRUPT) => return Err(Fault::Damaged),
                Some(SQLITE_NOTADB) => return Err(Fault::NotOurs),
                _ => return Err(fault),
            }
        }
    }

    async fn try_file(path: &Path, access: Access) -> Result<Self, Fault> {
        inspect(path).await?;
        let storage = Storage::File { path: path.to_owned(), identity: file::identity(path)? };
        let mode = if access == Access::ReadWrite { "rw" } else { gentlest_mode(path)? };
        let connections = Self::new(storage, AnyConnectOptions::from_str(&file::url(path, mode))?);
        let mut db = connections.connect().await?;
        if let Err(fault) = prepare(&mut db, access).await {
            let _ = db.close().await;
            return Err(fault);
        }
        Ok(connections.starting_with(db))
    }

    fn new(storage: Storage, options: AnyConnectOptions) -> Self {
        let instance = match &storage {
            Storage::File { path, .. } => Instance::new(Some(path)),
            Storage::Memory | Storage::Postgres => Instance::new(None),
        };
        Self { storage, options, instance, has_erased: false.into(), by_purpose: Default::default() }
    }

    fn is_postgres(&self) -> bool {
        matches!(self.storage, Storage::Postgres)
    }

    fn starting_with(mut self, db: AnyConnection) -> Self {
        self.by_purpose[Purpose::Writes as usize].get_mut().db = Some(db);
        self
    }

    async fn connect(&self) -> Result<AnyConnection, Fault> {
        let connecting = async {
            let mut db = connect(&self.options).await?;
            if self.is_postgres() {
                db.execute(POSTGRES_SETTINGS).await?;
                self.instance.lock_on_postgres(&mut db).await?;
            } else {
                db.execute(SQLITE_SETTINGS).await?;
            }
            Ok(db)
        };
        timeout(CONNECT_LIMIT, connecting).await.or(Err(Fault::Slow))?.map_err(Fault::Connect)
    }

    /// Waits for the connection to be free. Cancel safe.
    pub async fn lock(&self, purpose: Purpose) -> Connection<'_> {
        // A database in memory lives in its one connection.
        let purpose = if matches!(self.storage, Storage::Memory) { Purpose::Writes } else { purpose };
        Connection { connections: self, slot: self.by_purpose[purpose as usize].lock().await }
    }

    pub fn note_erasure(&self) {
        self.has_erased.store(true, Ordering::Relaxed);
    }

    /// Rebuilds a file from which something was erased. `secure_delete` overwrites a row where it is, but now
    /// and then SQLite has left a scrap of it in the unused part of a page that it was moved from.
    pub async fn rebuild_if_erased(&self) {
        let Storage::File { path, .. } = &self.storage else { return };
        let is_small = fs::metadata(path).is_ok_and(|metadata| metadata.len() <= MAX_REBUILT_BYTES);
        if !is_small || !self.has_erased.load(Ordering::Relaxed) {
            return;
        }
        let mut connection = self.lock(Purpose::Writes).await;
        let Ok(db) = connection.ready().await else { return };
        if db.execute("VACUUM").await.is_ok() && connection.truncate_wal().await {
            self.has_erased.store(false, Ordering::Relaxed);
        }
    }

    /// The last connection to a file moves everything into it, and removes the files beside it.
    pub async fn close(&self) {
        self.instance.unlock_file();
        self.rebuild_if_erased().await;
        for slot in self.by_purpose.iter().rev() {
            if let Some(db) = slot.lock().await.db.take() {
                let _ = timeout(PING_LIMIT, db.close()).await;
            }
        }
    }
}

/// The sole use of one connection.
pub struct Connection<'a> {
    connections: &'a Connections,
    slot: MutexGuard<'a, Slot>,
}

impl Connection<'_> {
    /// The connection, made anew if it was lost.
    pub async fn ready(&mut self) -> Result<&mut AnyConnection, Fault> {
        let is_ping_due = self.slot.pinged.is_none_or(|pinged| pinged.elapsed() >= PING_INTERVAL);
        match (&self.connections.storage, self.slot.db.as_mut()) {
            // SQLite would go on writing to a file that nobody can open again.
            (Storage::File { path, identity }, _) if file::identity(path).ok() != Some(*identity) => {
                return Err(Fault::Gone);
            }
            (Storage::Postgres, Some(db)) if is_ping_due => match timeout(PING_LIMIT, db.ping()).await {
                Ok(Ok(())) => self.slot.pinged = Some(Instant::now()),
                _ => self.slot.db = None,
            },
            _ => {}
        }
        let db = match self.slot.db.take() {
            Some(db) => db,
            None => self.connections.connect().await?,
        };
        Ok(self.slot.db.insert(db))
    }

    /// Ends any transaction that is open. On PostgreSQL the connection may be broken, so it is dropped.
    pub async fn roll_back(&mut self) {
        match (&self.connections.storage, self.slot.db.as_mut()) {
            (Storage::Postgres, _) => self.slot.db = None,
            // It fails if SQLite has rolled back by itself.
            (_, Some(db)) => _ = db.execute("ROLLBACK").await,
            (_, None) => {}
        }
    }

    /// Empties SQLite's write-ahead log, which holds old copies of erased rows.
    /// Gives `false`, rather than hold up writes, if a reader still needs it.
    pub async fn truncate_wal(&mut self) -> bool {
        let (Storage::File { .. }, Some(db)) = (&self.connections.storage, self.slot.db.as_mut()) else {
            return true;
        };
        let _ = db.execute("PRAGMA busy_timeout = 0").await;
        let is_busy = query_scalar::<_, i64>("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *db).await;
        let _ = db.execute(SQLITE_SETTINGS).await;
        matches!(is_busy, Ok(0))
    }
}

/// Gives up on `work` if PostgreSQL takes far too long. SQLite cannot be interrupted, so it is waited for.
pub async fn with_time_limit<T>(
    engine: Engine,
    work: impl Future<Output = sqlx::Result<T>>,
) -> Result<T, Fault> {
    match engine {
        Engine::Sqlite => Ok(work.await?),
        Engine::Postgres => Ok(timeout(WORK_LIMIT, work).await.or(Err(Fault::Slow))??),
    }
}

async fn connect(options: &AnyConnectOptions) -> sqlx::Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    // sqlx would log any malformed line of a password file.
    options.clone().disable_statement_logging().connect().with_subscriber(NoSubscriber::new()).await
}
