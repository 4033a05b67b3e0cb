//! Takes writes off the queue in order, and commits as many at once as are waiting.

use std::pin::pin;
use std::time::Duration;

use futures::future::{BoxFuture, OptionFuture};
use sqlx::{AnyConnection, Executor};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::backend::Backend;
use super::connections::{Lane, limited};
use super::error::{Fault, StoreError};
use super::pending::{Answer, DEADLINE};
use super::schema::Engine;

const MAX_BATCH: usize = 256;
const RETRY_PAUSE: Duration = Duration::from_millis(200);

/// The outer error is the database's. The inner one is an ordinary refusal, which must change nothing.
pub type Applied = sqlx::Result<Result<(), StoreError>>;

type Statements = dyn for<'a> Fn(&'a mut AnyConnection) -> BoxFuture<'a, Applied> + Send + Sync;

/// Statements that take effect together. They are run again if their transaction was rolled back.
pub struct Write {
    statements: Box<Statements>,
    is_idempotent: bool,
    is_erasing: bool,
    needs_caller: bool,
}

impl Write {
    pub fn new(
        statements: impl for<'a> Fn(&'a mut AnyConnection) -> BoxFuture<'a, Applied> + Send + Sync + 'static,
    ) -> Self {
        Self {
            statements: Box::new(statements),
            is_idempotent: false,
            is_erasing: false,
            needs_caller: false,
        }
    }

    /// Twice is the same as once, so it is tried again even if its commit may have succeeded.
    pub fn idempotent(self) -> Self {
        Self { is_idempotent: true, ..self }
    }

    /// What it deletes must leave no copy on the disk.
    pub fn erasing(self) -> Self {
        Self { is_erasing: true, ..self }
    }

    /// It is skipped if its caller has given up.
    pub fn only_if_awaited(self) -> Self {
        Self { needs_caller: true, ..self }
    }
}

/// The answer of a write that needed a row to change.
pub fn found(rows_affected: u64) -> Result<(), StoreError> {
    if rows_affected > 0 { Ok(()) } else { Err(StoreError::NotFound) }
}

pub struct Job {
    pub write: Write,
    pub answer: Answer<()>,
}

/// How far a transaction got.
#[derive(Clone, Copy)]
enum Stage {
    Beginning,
    Job(usize),
    Committing,
}

pub struct Writer<'a> {
    backend: &'a Backend,
    /// Taken off the queue, and not yet answered.
    batch: Vec<Job>,
    /// When to try again, if the log still holds erased rows.
    empty_log_at: Option<Instant>,
}

impl<'a> Writer<'a> {
    pub fn new(backend: &'a Backend) -> Self {
        Self { backend, batch: Vec::new(), empty_log_at: None }
    }

    /// Counts in `settled` the jobs that it has finished with. Once the queue is dropped or `closing` is
    /// cancelled, it writes what is left, unless the database is away, and returns.
    pub async fn run(
        mut self,
        mut queue: mpsc::Receiver<Job>,
        settled: &watch::Sender<u64>,
        closing: &CancellationToken,
    ) {
        loop {
            let taken = tokio::select! {
                taken = queue.recv_many(&mut self.batch, MAX_BATCH) => taken,
                () = closing.cancelled(), if !queue.is_closed() => {
                    queue.close();
                    continue;
                }
                Some(()) = OptionFuture::from(self.empty_log_at.map(sleep_until)) => {
                    self.empty_log().await;
                    continue;
                }
            };
            if taken == 0 {
                return;
            }
            while !self.write_batch().await {
                if closing.is_cancelled() || queue.is_closed() {
                    return;
                }
                sleep(RETRY_PAUSE).await;
            }
            settled.send_modify(|count| *count += taken as u64);
        }
    }

    /// Gives `false` if the database is away, and the batch should be tried again.
    /// A job that is dropped here answers that it was not kept.
    async fn write_batch(&mut self) -> bool {
        loop {
            self.batch.retain(|job| !(job.write.needs_caller && job.answer.is_closed()));
            if self.batch.is_empty() {
                return true;
            }
            let mut stage = Stage::Beginning;
            let fault = match self.timed_transaction(&mut stage).await {
                Ok(results) => {
                    self.answer(results).await;
                    return true;
                }
                Err(fault) => fault,
            };
            self.backend.health.write_failed(&fault);
            match stage {
                Stage::Committing if fault.is_transient() => {
                    // The commit may have succeeded, and no game must count twice.
                    self.batch.retain(|job| job.write.is_idempotent);
                    return false;
                }
                _ if fault.is_transient() => return false,
                Stage::Job(index) => drop(self.batch.remove(index)),
                Stage::Beginning | Stage::Committing => self.batch.clear(),
            }
        }
    }

    async fn timed_transaction(&self, stage: &mut Stage) -> Result<Vec<Result<(), StoreError>>, Fault> {
        let (health, started) = (&self.backend.health, Instant::now());
        let mut transaction = pin!(self.transaction(stage));
        let (results, on_time) = match timeout(DEADLINE, &mut transaction).await {
            Ok(results) => (results?, true),
            Err(_) => {
                health.write_failed(&Fault::Slow);
                (transaction.await?, false)
            }
        };
        health.committed(started.elapsed(), on_time);
        Ok(results)
    }

    async fn transaction(&self, stage: &mut Stage) -> Result<Vec<Result<(), StoreError>>, Fault> {
        let mut connection = self.backend.made().await?.lock(Lane::Writes).await;
        let db = connection.ready().await?;
        let engine = Engine::of(db);
        let statements = async {
            db.execute(engine.begin()).await?;
            let mut results = Vec::with_capacity(self.batch.len());
            for (index, job) in self.batch.iter().enumerate() {
                *stage = Stage::Job(index);
                results.push((job.write.statements)(db).await?);
            }
            *stage = Stage::Committing;
            db.execute("COMMIT").await?;
            Ok(results)
        };
        let results = limited(engine, statements).await;
        if results.is_err() {
            connection.reset().await;
        }
        results
    }

    async fn answer(&mut self, results: Vec<Result<(), StoreError>>) {
        if self.batch.iter().zip(&results).any(|(job, result)| job.write.is_erasing && result.is_ok()) {
            self.empty_log().await;
        }
        for (job, result) in self.batch.drain(..).zip(results) {
            // Its caller need not be waiting.
            let _ = job.answer.send(result);
        }
    }

    async fn empty_log(&mut self) {
        if let Some(connections) = self.backend.opened() {
            connections.note_erasure();
            let is_empty = connections.lock(Lane::Writes).await.empty_log().await;
            self.empty_log_at = if is_empty { None } else { Some(Instant::now() + RETRY_PAUSE) };
        }
    }
}
