//! A limit of so many lines a second, which delays rather than refuses.

use std::time::Duration;

use tokio::time::Instant;

/// A quiet connection may send this much of its allowance at once.
const BURST: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct RateLimiter {
    lines_a_second: u32,
    /// When everything so far would have been sent at exactly the allowed rate.
    due: Instant,
}

impl RateLimiter {
    /// Zero means no limit.
    pub fn new(lines_a_second: u32, now: Instant) -> Self {
        Self { lines_a_second, due: now }
    }

    /// Counts `lines`, and returns when the next may be read, if that is not at once.
    pub fn charge(&mut self, lines: usize, now: Instant) -> Option<Instant> {
        let interval = Duration::from_secs(1).checked_div(self.lines_a_second)?;
        self.due = self.due.max(now) + interval * u32::try_from(lines).unwrap_or(u32::MAX);
        let wait = (self.due + interval).saturating_duration_since(now + BURST);
        (!wait.is_zero()).then(|| now + wait)
    }
}

/// What the time that an I/O thread spent on a line counts for, in lines. An ordinary line counts for nothing.
/// At the default rate, an address's slow lines get a fifth of a core.
pub fn cost_of_work(work: Duration) -> usize {
    const SLOW_LINE: Duration = Duration::from_micros(200);
    const TIME_A_LINE: Duration = Duration::from_micros(50);
    // No line takes this long. The whole process was held up, which is not the player's doing.
    const STALL: Duration = Duration::from_millis(10);
    if work < SLOW_LINE { 0 } else { work.min(STALL).div_duration_f64(TIME_A_LINE) as usize }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_line_costs_its_address_and_a_stalled_process_costs_little() {
        assert_eq!([199, 1000, 60_000_000].map(Duration::from_micros).map(cost_of_work), [0, 20, 200]);
    }

    #[test]
    fn a_seconds_worth_passes_at_once_and_the_rest_is_spaced_out() {
        let start = Instant::now();
        let (mut limiter, mut now) = (RateLimiter::new(4, start), start);
        let mut read_at = Vec::new();
        for _ in 0..7 {
            read_at.push((now - start).as_millis());
            now = limiter.charge(1, now).unwrap_or(now);
        }
        assert_eq!(read_at, [0, 0, 0, 0, 250, 500, 750]);
    }

    #[test]
    fn zero_is_no_limit() {
        let now = Instant::now();
        assert_eq!(RateLimiter::new(0, now).charge(1_000_000, now), None);
    }
}
