//! The log events that speak for many connections: statistics, and floods of refusals.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::sleep;
use tracing::{info, warn};

use super::Shared;
use crate::sync::lock;

const SUMMARY_PERIOD: Duration = Duration::from_secs(10);
const SUMMARIES_A_MINUTE: usize = 6;

/// Refusals logged one by one, for each reason in each period.
const LOGGED_SINGLY: usize = 5;

#[derive(Default)]
pub struct Reports {
    pub connections: AtomicUsize,
    pub games: AtomicUsize,
    refusals: Mutex<BTreeMap<&'static str, usize>>,
}

impl Reports {
    /// Counts a refusal. Unless this returns true, it is left for the summary.
    pub fn should_log(&self, reason: &'static str) -> bool {
        let mut refusals = lock(&self.refusals);
        let count = refusals.entry(reason).or_default();
        *count += 1;
        *count <= LOGGED_SINGLY
    }

    pub fn summarise(&self) {
        let refusals = std::mem::take(&mut *lock(&self.refusals));
        for (reason, count) in refusals.into_iter().filter(|&(_, count)| count > LOGGED_SINGLY) {
            warn!(reason, count = count - LOGGED_SINGLY, "refused");
        }
    }
}

/// Never returns. `lost_logs` gives the log lines dropped since the start.
pub async fn keep(shared: &Shared, lost_logs: impl Fn() -> usize) {
    let mut lost_before = 0;
    loop {
        for _ in 0..SUMMARIES_A_MINUTE {
            sleep(SUMMARY_PERIOD).await;
            shared.reports.summarise();
        }
        let players = shared.admission.players();
        let connections = shared.reports.connections.swap(0, Relaxed);
        let games = shared.reports.games.swap(0, Relaxed);
        let dropped_log_lines = lost_logs() - lost_before;
        lost_before += dropped_log_lines;
        if players + connections + games + dropped_log_lines > 0 {
            info!(players, connections, games, rooms = shared.rooms.room_count(), dropped_log_lines, "stats");
        }
    }
}
