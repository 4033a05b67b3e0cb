//! Tells the log once that the database is failing, and once that it has recovered.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use super::error::Fault;
use crate::sync::lock;

/// A nearly full disk takes some writes and refuses others. After this many recoveries in one period,
/// the database counts as failing until the period is over.
const MAX_RECOVERIES: u32 = 3;
const PERIOD: Duration = Duration::from_secs(600);

/// Totals since the store was opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// Batches of writes committed.
    pub commits: u64,
    /// How long those took in all.
    pub commit_time: Duration,
    /// Attempts to read or write that failed or were too slow.
    pub failures: u64,
    pub is_failing: bool,
}

#[derive(Default)]
pub(super) struct Health(Mutex<State>);

#[derive(Default)]
struct State {
    statistics: Statistics,
    /// A locked or full database can still be read, so only a commit ends this.
    are_writes_failing: bool,
    period_ends: Option<Instant>,
    recoveries: u32,
}

impl Health {
    pub fn statistics(&self) -> Statistics {
        lock(&self.0).statistics
    }

    pub fn write_failed(&self, fault: &Fault) {
        let mut state = lock(&self.0);
        state.are_writes_failing = true;
        state.fail(fault);
    }

    pub fn read_failed(&self, fault: &Fault) {
        lock(&self.0).fail(fault);
    }

    /// A commit that was not `on_time` is no sign of recovery.
    pub fn committed(&self, took: Duration, on_time: bool) {
        let mut state = lock(&self.0);
        state.statistics.commits += 1;
        state.statistics.commit_time += took;
        if on_time {
            state.are_writes_failing = false;
            state.recover();
        }
    }

    pub fn read_succeeded(&self) {
        let mut state = lock(&self.0);
        if !state.are_writes_failing {
            state.recover();
        }
    }
}

impl State {
    fn fail(&mut self, fault: &Fault) {
        self.statistics.failures += 1;
        if !self.statistics.is_failing {
            self.statistics.is_failing = true;
            tracing::error!(cause = fault.to_string(), "database failing");
        }
    }

    fn recover(&mut self) {
        if !self.statistics.is_failing {
            return;
        }
        let now = Instant::now();
        if self.period_ends.is_none_or(|end| end <= now) {
            self.period_ends = Some(now + PERIOD);
            self.recoveries = 0;
        }
        if self.recoveries < MAX_RECOVERIES {
            self.recoveries += 1;
            self.statistics.is_failing = false;
            tracing::info!("database recovered");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::log_of;

    /// The last word of each line that `events` logs.
    async fn logged(events: impl AsyncFnOnce(&Health)) -> Vec<String> {
        let log = log_of(events(&Health::default())).await;
        let word = |line: &str| line.split_once("database ").unwrap().1.split(' ').next().unwrap().to_owned();
        log.lines().map(word).collect()
    }

    #[tokio::test(start_paused = true)]
    async fn the_log_tells_of_each_outage_once_and_cannot_be_flooded() {
        let one_outage = logged(async |health| {
            health.committed(Duration::ZERO, true);
            for _ in 0..10 {
                health.write_failed(&Fault::Slow);
                health.read_succeeded();
                health.committed(Duration::from_secs(3), false);
            }
            health.committed(Duration::ZERO, true);
            health.committed(Duration::ZERO, true);
        });
        assert_eq!(one_outage.await, ["failing", "recovered"]);

        let flapping = logged(async |health| {
            for _ in 0..100 {
                health.read_failed(&Fault::Gone);
                health.read_succeeded();
            }
            tokio::time::advance(PERIOD).await;
            health.read_succeeded();
        });
        assert_eq!(flapping.await, ["failing", "recovered"].repeat(4));
    }
}
