//! The futures by which a caller waits for the store, but never for long.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use super::error::StoreError;

/// How long after a call its future gives up.
pub(super) const DEADLINE: Duration = Duration::from_secs(2);

/// The store's end of a [`Pending`]. Dropping it answers [`StoreError::Unavailable`].
pub(super) type Answer<T> = oneshot::Sender<Result<T, StoreError>>;

/// The answer to a call. It may be polled by reference, as in a `select!` loop.
#[must_use = "a call whose answer is dropped may be skipped or undone"]
pub struct Pending<T>(Pin<Box<dyn Future<Output = Result<T, StoreError>> + Send + Sync>>);

impl<T: Send + Sync + 'static> Pending<T> {
    pub(super) fn new(future: impl Future<Output = Result<T, StoreError>> + Send + Sync + 'static) -> Self {
        Self(Box::pin(future))
    }

    /// The deadline runs from now, on the caller's clock.
    pub(super) fn channel() -> (Answer<T>, Self) {
        let (answer, receiver) = oneshot::channel();
        let deadline = Instant::now() + DEADLINE;
        let pending = Self::new(async move {
            match timeout_at(deadline, receiver).await {
                Ok(Ok(result)) => result,
                _ => Err(StoreError::Unavailable),
            }
        });
        (answer, pending)
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T, StoreError>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        self.0.as_mut().poll(context)
    }
}

/// Gives whether a write was committed in time. The write goes ahead even if this is dropped, unless
/// its call says otherwise.
pub struct Commit(pub(super) Pending<()>);

impl Future for Commit {
    type Output = bool;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<bool> {
        Pin::new(&mut self.0).poll(context).map(|result| result.is_ok())
    }
}
