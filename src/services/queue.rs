//! A first come, first served queue for something that only so many may do at once.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct Queue {
    permits: Arc<Semaphore>,
}

impl Queue {
    pub fn new(permits: usize) -> Self {
        Self { permits: Arc::new(Semaphore::new(permits)) }
    }

    /// Waits for a turn, which lasts until the permit is dropped. Cancel safe.
    pub async fn enter(&self) -> OwnedSemaphorePermit {
        Arc::clone(&self.permits).acquire_owned().await.expect("the semaphore is never closed")
    }
}
