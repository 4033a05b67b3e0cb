//! What every connection can reach.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::admission::Admission;
use super::config::Config;
use super::reports::Reports;
use crate::library::Library;
use crate::services::{Rooms, Searches};

pub struct Shared {
    pub config: Config,
    pub seed: u64,
    pub library: Arc<Library>,
    pub rooms: Arc<Rooms>,
    pub searches: Searches,
    pub admission: Admission,
    pub reports: Reports,
    pub shutdown: CancellationToken,
    pub tasks: TaskTracker,
    last_id: AtomicU64,
}

impl Shared {
    pub fn new(config: Config, library: Arc<Library>) -> Self {
        let shutdown = CancellationToken::new();
        Self {
            seed: config.seed.unwrap_or_else(rand::random),
            library,
            rooms: Arc::new(Rooms::new(shutdown.clone())),
            searches: Searches::for_this_machine(),
            admission: Admission::new(&config),
            reports: Reports::default(),
            shutdown,
            tasks: TaskTracker::new(),
            last_id: AtomicU64::new(0),
            config,
        }
    }

    /// Numbers the connections, from 1.
    pub fn next_id(&self) -> u64 {
        self.last_id.fetch_add(1, Relaxed) + 1
    }
}
