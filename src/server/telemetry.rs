//! Writes the log and updates the metrics: connections, games, refusals, and statistics once a minute.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tokio::time::sleep;
use tracing::{info, warn};

use super::link::Transport;
use super::metrics::Metrics;
use crate::session::LogEvent;
use crate::sync::lock;

const SUMMARY_PERIOD: Duration = Duration::from_secs(10);
const SUMMARIES_A_MINUTE: usize = 6;

/// How many refusals are logged one by one, for each reason in each period. The rest are logged as a count.
const LOGGED_SINGLY: usize = 5;

#[derive(Default)]
pub struct Telemetry {
    pub metrics: Metrics,
    connections: AtomicUsize,
    games: AtomicUsize,
    refusals: Mutex<BTreeMap<&'static str, usize>>,
}

impl Telemetry {
    /// Logs what a session has done, in the current span.
    pub fn log(&self, event: LogEvent) {
        match event {
            LogEvent::GameStarted { game } => {
                self.games.fetch_add(1, Relaxed);
                info!(game, "game started");
            }
            LogEvent::GameEnded { game, outcome, misses, duration } => {
                self.metrics.games(game, outcome.name()).inc();
                info!(game, outcome = outcome.name(), misses, duration_ms = millis(duration), "game ended");
            }
        }
    }

    pub fn log_connected(&self, transport: Transport) {
        self.metrics.connections(transport).inc();
        self.connections.fetch_add(1, Relaxed);
        info!(link = transport.name(), "connected");
    }

    pub fn log_disconnected(
        &self,
        transport: Transport,
        reason: &'static str,
        duration: Duration,
        games: u32,
    ) {
        self.metrics.connections(transport).dec();
        info!(reason, duration_ms = millis(duration), games, "disconnected");
    }

    /// Counts a refusal. Returns whether to log it: if not, it is left for the summary.
    pub fn count_refusal(&self, reason: &'static str) -> bool {
        self.metrics.refused(reason).inc();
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

    /// Logs the summaries and statistics, and never returns. `census` gives the players and rooms
    /// now, and `lost_logs` the log lines dropped since the start.
    pub async fn log_periodically(&self, census: impl Fn() -> (usize, usize), lost_logs: impl Fn() -> usize) {
        let mut lost_before = 0;
        loop {
            for _ in 0..SUMMARIES_A_MINUTE {
                sleep(SUMMARY_PERIOD).await;
                self.summarise();
            }
            let (players, rooms) = census();
            let connections = self.connections.swap(0, Relaxed);
            let games = self.games.swap(0, Relaxed);
            let dropped_log_lines = lost_logs() - lost_before;
            lost_before += dropped_log_lines;
            if players + connections + games + dropped_log_lines > 0 {
                info!(players, connections, games, rooms, dropped_log_lines, "stats");
            }
        }
    }
}

fn millis(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}
