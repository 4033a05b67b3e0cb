//! Commits the queue's writes in order, as many to a transaction as are waiting.
//!
//! Each statement costs a round trip to the database. So the writes that come in large numbers, such as a
//! class's results, are grouped, and a few statements carry hundreds of them.

mod writes;

use std::pin::pin;
use std::time::Duration;

use futures_util::future::OptionFuture;
use sqlx::{AnyConnection, Executor, Row, query_scalar};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use writes::run_group;
pub use writes::{Applied, Write, found};

use super::Core;
use super::calls::DEADLINE;
use super::connections::{Purpose, with_time_limit};
use super::error::{Fault, StoreError};
use super::leases::Instance;
use super::queue::{Numbered, Verdict};
use super::schema::Engine;

/// Writes in one transaction. It must stay below 500, the most `SELECT`s that SQLite joins by `UNION`.
const MAX_BATCH: usize = 400;

/// A transaction that has run this long takes no more writes, so that slow ones cannot hold up those before them.
const BATCH_TIME: Duration = Duration::from_millis(250);

const RETRY_PAUSE: Duration = Duration::from_millis(200);

/// Writes whose statements have run.
struct Transaction {
    writes: Vec<Numbered>,
    verdicts: Vec<Verdict>,
    /// PostgreSQL's number for it.
    id: Option<i64>,
}

struct Writer<'a> {
    core: &'a Core,
    /// Halves when the database rejects a transaction, until the write at fault is alone, and then grows back.
    batch_limit: usize,
    /// How many writes at the head of the queue are to be run again by themselves.
    sealed: usize,
    /// A transaction whose `COMMIT` was never answered.
    in_doubt: Option<Transaction>,
    /// When to try again, if SQLite's write-ahead log still holds erased rows.
    truncate_wal_at: Option<Instant>,
}

/// Once the store is closing, this writes what is left, unless the database is away, and returns.
pub async fn run(core: &Core) {
    let mut writer =
        Writer { core, batch_limit: MAX_BATCH, sealed: 0, in_doubt: None, truncate_wal_at: None };
    loop {
        if writer.truncate_wal_at.is_some_and(|due| due <= Instant::now()) {
            writer.truncate_wal().await;
        }
        // This is read first, so that a write which was queued just before the close is not missed.
        let is_closing = core.closing.is_cancelled();
        let batch = match std::mem::take(&mut writer.sealed) {
            0 => core.queue.oldest(writer.batch_limit),
            sealed => core.queue.oldest(sealed),
        };
        if batch.is_empty() {
            if is_closing {
                return;
            }
            tokio::select! {
                () = core.queue.wait_for_write() => {}
                () = core.closing.cancelled() => {}
                Some(()) = OptionFuture::from(writer.truncate_wal_at.map(sleep_until)) => {}
            }
            continue;
        }
        let Err(fault) = writer.commit(&batch).await else { continue };
        core.backend.health.write_failed(&fault);
        if fault.is_transient() || writer.in_doubt.is_some() {
            if is_closing {
                return;
            }
            sleep(RETRY_PAUSE).await;
        } else if let [(number, _)] = batch[..] {
            core.queue.settle(number, Err(StoreError::Unavailable));
        } else {
            writer.batch_limit = batch.len() / 2;
        }
    }
}

impl Writer<'_> {
    /// Commits and settles some of `batch`, from its start.
    async fn commit(&mut self, batch: &[Numbered]) -> Result<(), Fault> {
        let (core, started) = (self.core, Instant::now());
        let committed = {
            let mut attempt = pin!(self.attempt(batch));
            match timeout(DEADLINE, &mut attempt).await {
                Ok(committed) => committed?,
                Err(_) => {
                    core.backend.health.write_failed(&Fault::Slow);
                    attempt.await?
                }
            }
        };
        let Some(Transaction { writes, verdicts, .. }) = committed else { return Ok(()) };
        core.backend.health.committed(started.elapsed(), started.elapsed() < DEADLINE);
        self.batch_limit = MAX_BATCH.min(self.batch_limit * 2);
        if writes.iter().zip(&verdicts).any(|((_, write), verdict)| write.is_erasing() && verdict.is_ok()) {
            self.truncate_wal().await;
        }
        for ((number, _), verdict) in writes.into_iter().zip(verdicts) {
            core.queue.settle(number, verdict);
        }
        Ok(())
    }

    /// Returns `None` if nothing was committed, and the queue must be looked at again.
    async fn attempt(&mut self, batch: &[Numbered]) -> Result<Option<Transaction>, Fault> {
        let connections = self.core.backend.made().await?;
        let mut connection = connections.lock(Purpose::Writes).await;
        let db = connection.ready().await?;
        if let Some(Transaction { id: Some(id), .. }) = self.in_doubt {
            let was_committed = was_committed(db, id).await?;
            return Ok(self.in_doubt.take().filter(|_| was_committed));
        }
        let committed = self.transact(db, &connections.instance, batch).await;
        if committed.is_err() {
            connection.roll_back().await;
        }
        committed
    }

    async fn transact(
        &mut self,
        db: &mut AnyConnection,
        instance: &Instance,
        batch: &[Numbered],
    ) -> Result<Option<Transaction>, Fault> {
        let engine = Engine::of(db);
        let transaction = with_time_limit(engine, run_statements(db, self.core, instance, batch)).await?;
        let sealed = self.core.queue.seal(&transaction.writes);
        if sealed < transaction.writes.len() {
            // Someone has been told that one of these writes failed, so it must not happen. The rest are run again
            // by themselves, and cannot be withdrawn now, so no stream of withdrawals can keep them from the disk.
            self.sealed = sealed;
            with_time_limit(engine, db.execute("ROLLBACK")).await?;
            return Ok(None);
        }
        match with_time_limit(engine, db.execute("COMMIT")).await {
            Ok(_) => Ok(Some(transaction)),
            Err(fault) => {
                // PostgreSQL may have committed it, and no game must count twice.
                if engine == Engine::Postgres && fault.is_transient() {
                    self.in_doubt = Some(transaction);
                }
                Err(fault)
            }
        }
    }

    async fn truncate_wal(&mut self) {
        if let Some(connections) = self.core.backend.opened() {
            connections.note_erasure();
            let is_empty = connections.lock(Purpose::Writes).await.truncate_wal().await;
            self.truncate_wal_at = if is_empty { None } else { Some(Instant::now() + RETRY_PAUSE) };
        }
    }
}

/// Begins a transaction, and runs as much of `batch` in it as there is time for.
async fn run_statements(
    db: &mut AnyConnection,
    core: &Core,
    instance: &Instance,
    batch: &[Numbered],
) -> sqlx::Result<Transaction> {
    let id = match Engine::of(db) {
        Engine::Sqlite => db.execute(Engine::Sqlite.begin()).await.map(|_| None)?,
        Engine::Postgres => {
            let rows = db.fetch_all("BEGIN; SELECT txid_current()").await?;
            rows.first().map(|row| row.try_get(0)).transpose()?
        }
    };
    let (mut verdicts, started) = (Vec::new(), Instant::now());
    for group in batch.chunk_by(|one, next| one.1.shares_statements() && next.1.shares_statements()) {
        let writes: Vec<&Write> = group.iter().map(|(_, write)| write.as_ref()).collect();
        verdicts.extend(run_group(db, core, instance, &writes).await?);
        if started.elapsed() >= BATCH_TIME {
            break;
        }
    }
    Ok(Transaction { writes: batch[..verdicts.len()].to_vec(), verdicts, id })
}

/// Asks PostgreSQL what became of a transaction on a connection that was lost.
async fn was_committed(db: &mut AnyConnection, transaction: i64) -> Result<bool, Fault> {
    // A standby that has taken over may never have heard of it, and `txid_status` would then fail.
    let ask = query_scalar("SELECT CASE WHEN $1 < txid_current() THEN txid_status($1) END").bind(transaction);
    let status: Option<String> = with_time_limit(Engine::Postgres, ask.fetch_one(db)).await?;
    match status.as_deref() {
        // The server ends it within seconds, since it is idle.
        Some("in progress") => Err(Fault::Slow),
        status => Ok(status == Some("committed")),
    }
}
