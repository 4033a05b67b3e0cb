//! A queue for something that only so many may do at once.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep_until};

use crate::sync::lock;

/// Tells whether the client that is waiting has closed its side of the connection.
pub type HasHungUp<'a> = &'a mut (dyn FnMut() -> bool + Send);

/// First come, first served, except that clients who have hung up go last. They are still served,
/// since a script that has sent all its lines looks the same as a client that is gone.
pub struct Queue {
    permits: Arc<Semaphore>,
    /// Lets those who have hung up back into the queue one at a time.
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
    pub async fn enter(&self, count: u32, has_hung_up: HasHungUp<'_>) -> OwnedSemaphorePermit {
        let permit = self.acquire(count).await;
        if !has_hung_up() {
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
