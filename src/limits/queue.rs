//! A queue for something that only so many may do at once.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep_until};

use crate::sync::lock;

/// First come, first served, except that a caller may give way to all the others, and is then served last.
pub struct Queue {
    permits: Arc<Semaphore>,
    /// Lets those who gave way back into the queue one at a time.
    last_in_line: Semaphore,
    /// How long they hold back after anyone else was served, in case more are coming.
    courtesy: Duration,
    hold_back_until: Mutex<Instant>,
}

impl Queue {
    pub fn new(permits: usize, courtesy: Duration) -> Self {
        Self {
            permits: Arc::new(Semaphore::new(permits)),
            last_in_line: Semaphore::new(1),
            courtesy,
            hold_back_until: Mutex::new(Instant::now()),
        }
    }

    /// Waits for `count` permits, which last until the result is dropped. Cancel safe.
    /// `gives_way` is asked once, when the caller reaches the front.
    pub async fn enter(&self, count: u32, gives_way: impl FnOnce() -> bool) -> OwnedSemaphorePermit {
        let permit = self.acquire(count).await;
        if !gives_way() {
            *lock(&self.hold_back_until) = Instant::now() + self.courtesy;
            return permit;
        }
        drop(permit);
        let _next = self.last_in_line.acquire().await;
        loop {
            let permit = self.acquire(count).await;
            let hold_back_until = *lock(&self.hold_back_until);
            if hold_back_until <= Instant::now() {
                return permit;
            }
            drop(permit);
            sleep_until(hold_back_until).await;
        }
    }

    async fn acquire(&self, count: u32) -> OwnedSemaphorePermit {
        Arc::clone(&self.permits).acquire_many_owned(count).await.expect("the semaphore is never closed")
    }
}
