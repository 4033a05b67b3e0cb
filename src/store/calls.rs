//! The three ways to call the store's thread: a read, a write, and a write that can be withdrawn.
//!
//! A write that records something already true, such as a result, uses `write`. One that is not true until it is
//! stored, such as a new key, uses `write_or_withdraw`.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::BoxFuture;
use sqlx::AnyConnection;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout, timeout_at};

use super::Core;
use super::connections::{Purpose, with_time_limit};
use super::error::{Fault, StoreError};
use super::queue::Verdict;
use super::schema::Engine;
use super::writer::Write;

/// How long after a call its future gives up.
pub const DEADLINE: Duration = Duration::from_secs(2);

/// How much longer a caller waits for a write that was already being committed at the deadline.
const GRACE: Duration = Duration::from_secs(1);

/// The answer to a call. It may be polled by reference, as in a `select!` loop.
#[must_use = "a call whose answer is dropped may be withdrawn"]
pub struct Pending<T>(Pin<Box<dyn Future<Output = Result<T, StoreError>> + Send + Sync>>);

impl<T> Pending<T> {
    pub(super) fn new(future: impl Future<Output = Result<T, StoreError>> + Send + Sync + 'static) -> Self {
        Self(Box::pin(future))
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T, StoreError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.0.as_mut().poll(context)
    }
}

/// Tells whether a write was committed in time. The write goes ahead even if this is dropped.
pub struct Commit(pub(super) Pending<()>);

impl Commit {
    /// Stands for a write that was not even tried.
    pub fn refused() -> Self {
        Self(Pending::new(async { Err(StoreError::Unavailable) }))
    }
}

impl Future for Commit {
    type Output = bool;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<bool> {
        Pin::new(&mut self.0).poll(context).map(|result| result.is_ok())
    }
}

/// Withdraws a write when it is dropped, unless the write is being committed or has been.
struct Withdrawal(Arc<Core>, u64);

impl Drop for Withdrawal {
    fn drop(&mut self) {
        self.0.queue.withdraw(self.1);
    }
}

impl Core {
    /// Queues a write that goes ahead whether or not anyone waits for it.
    pub(super) fn write(&self, write: Write) -> Pending<()> {
        let (_, verdict) = self.enqueue(write);
        until_deadline(verdict)
    }

    /// Queues a write that is withdrawn if its caller gives up. `on_commit` runs on the caller's runtime.
    ///
    /// At `DEADLINE` the write is withdrawn, and the result is `Unavailable`. If the writer has already begun to
    /// commit it, the caller waits for `GRACE` more, and then gets `Unconfirmed`.
    pub(super) fn write_or_withdraw(
        self: &Arc<Self>,
        write: Write,
        on_commit: impl FnOnce() + Send + 'static,
    ) -> Pending<()> {
        let deadline = Instant::now() + DEADLINE;
        let (number, verdict) = self.enqueue(write);
        let withdrawal = number.map(|number| Withdrawal(Arc::clone(self), number));
        // This is a task of its own, so that memory follows the database even if the caller has gone.
        let mut settled = tokio::spawn(async move {
            verdict.await.unwrap_or(Err(StoreError::Unavailable))?;
            on_commit();
            Ok(())
        });
        Pending::new(async move {
            let mut settled_in_time = timeout_at(deadline, &mut settled).await;
            if settled_in_time.is_err() {
                // A write that can still be withdrawn settles at once, as unavailable.
                drop(withdrawal);
                settled_in_time = timeout(GRACE, settled).await;
            }
            settled_in_time.ok().and_then(Result::ok).unwrap_or(Err(StoreError::Unconfirmed))
        })
    }

    fn enqueue(&self, write: Write) -> (Option<u64>, oneshot::Receiver<Verdict>) {
        let (sender, verdict) = oneshot::channel();
        let number =
            self.queue.push(write, sender).inspect_err(|fault| self.backend.health.write_failed(fault));
        (number.ok(), verdict)
    }

    /// Runs `query` once every write queued so far is settled. With no database yet, it gives the default.
    /// A read waits for its turn only as long as its caller does, so reads cannot pile up.
    pub(super) fn read<T: Default + Send + Sync + 'static>(
        self: &Arc<Self>,
        purpose: Purpose,
        query: impl for<'a> FnOnce(&'a mut AnyConnection) -> BoxFuture<'a, sqlx::Result<T>> + Send + 'static,
    ) -> Pending<T> {
        let (mut sender, answer) = oneshot::channel();
        let (core, last_write) = (Arc::clone(self), self.queue.last_number());
        self.runtime.spawn(async move {
            let read = async {
                unless_abandoned(&mut sender, core.queue.wait_until_settled(last_write)).await?;
                let connections = match core.backend.existing().await {
                    Ok(Some(connections)) => connections,
                    Ok(None) => return Some(Ok(T::default())),
                    Err(fault) => return Some(Err(fault)),
                };
                let mut connection = unless_abandoned(&mut sender, connections.lock(purpose)).await?;
                if core.closing.is_cancelled() {
                    return None;
                }
                Some(match connection.ready().await {
                    Ok(db) => with_time_limit(Engine::of(db), query(db)).await,
                    Err(fault) => Err::<T, Fault>(fault),
                })
            };
            match read.await {
                Some(Ok(value)) => {
                    core.backend.health.read_succeeded();
                    let _ = sender.send(Ok(value));
                }
                Some(Err(fault)) => core.backend.health.read_failed(&fault),
                None => {}
            }
        });
        until_deadline(answer)
    }
}

/// Returns `None` if the caller stops waiting first.
async fn unless_abandoned<A, T>(caller: &mut oneshot::Sender<A>, wait: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        () = caller.closed() => None,
        value = wait => Some(value),
    }
}

/// The deadline runs from now, on the caller's clock.
fn until_deadline<T: Send + 'static>(answer: oneshot::Receiver<Result<T, StoreError>>) -> Pending<T> {
    let deadline = Instant::now() + DEADLINE;
    Pending::new(async move {
        match timeout_at(deadline, answer).await {
            Ok(Ok(result)) => result,
            _ => Err(StoreError::Unavailable),
        }
    })
}
