//! Queues for the work that is too slow for the I/O threads.

use std::num::NonZero;
use std::sync::LazyLock;

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::session::Search;

/// Half the cores for each kind, so that a flood of one kind leaves cores for I/O.
static AT_ONCE: LazyLock<usize> =
    LazyLock::new(|| (std::thread::available_parallelism().map_or(1, NonZero::get) / 2).max(1));

/// First come, first served. A connection waits for one search at a time, so none can starve another.
pub struct Searches {
    advice: Semaphore,
    moves: Semaphore,
}

impl Searches {
    pub fn new() -> Self {
        Self { advice: Semaphore::new(*AT_ONCE), moves: Semaphore::new(*AT_ONCE) }
    }

    /// The search may run while the permit is held. These semaphores are never closed.
    pub async fn queue(&self, search: Search) -> Option<SemaphorePermit<'_>> {
        let queue = match search {
            Search::Advice => &self.advice,
            Search::Move => &self.moves,
        };
        queue.acquire().await.ok()
    }
}
