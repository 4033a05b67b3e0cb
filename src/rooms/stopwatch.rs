//! A measure of time that can be carried from one process to another.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// The seconds from `now` to `deadline`, rounded up, as a countdown shows them. Both are readings of one stopwatch.
pub fn seconds_until(deadline: Duration, now: Duration) -> u64 {
    let left = deadline.saturating_sub(now);
    left.as_secs() + u64::from(left.subsec_nanos() > 0)
}

/// An `Instant` means nothing to another process, so only the reading is saved. Stop it before saving it.
/// It is read back stopped, and the time until it is started again does not count.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stopwatch {
    /// What it read when it was last started or stopped.
    reading: Duration,
    #[serde(skip)]
    started: Option<Instant>,
}

impl Stopwatch {
    /// One that reads zero at `now`, and is running.
    pub fn started_at(now: Instant) -> Self {
        Self { reading: Duration::ZERO, started: Some(now) }
    }

    pub fn stopped_at(reading: Duration) -> Self {
        Self { reading, started: None }
    }

    pub fn read(&self, now: Instant) -> Duration {
        self.reading + self.started.map_or(Duration::ZERO, |started| now.saturating_duration_since(started))
    }

    pub fn stop(&mut self, now: Instant) {
        *self = Self::stopped_at(self.read(now));
    }

    /// Does nothing if it is running.
    pub fn start(&mut self, now: Instant) {
        self.started.get_or_insert(now);
    }
}
