//! The idle timeout: how long a player has gone without sending a line.

use std::time::Duration;

use tokio::time::Instant;

/// Stands for no timeout, and keeps a huge one from overflowing the clock.
const NEVER: Duration = Duration::from_secs(30 * 365 * 86_400);

/// The clock stands still while the player waits in a room, and runs again when a board is dealt.
#[derive(Debug)]
pub struct IdleClock {
    since: Instant,
    waiting_since: Option<Instant>,
}

impl IdleClock {
    pub fn new(now: Instant) -> Self {
        Self { since: now, waiting_since: None }
    }

    /// Starts again from `now`, and returns how long the player had been idle.
    pub fn restart(&mut self, now: Instant) -> Duration {
        now - std::mem::replace(self, Self::new(now)).since
    }

    pub fn set_waiting(&mut self, is_waiting: bool, now: Instant) {
        match (self.waiting_since, is_waiting) {
            (None, true) => self.waiting_since = Some(now),
            (Some(began), false) => *self = Self::new(self.since + (now - began)),
            _ => {}
        }
    }

    /// A waiting player times out only when their whole room has been quiet for as long.
    pub fn deadline(&self, timeout: Duration, room_last_used: Option<Instant>) -> Instant {
        let excused_until = room_last_used.filter(|_| self.waiting_since.is_some());
        let timeout = if timeout.is_zero() { NEVER } else { timeout.min(NEVER) };
        excused_until.map_or(self.since, |excused| excused.max(self.since)) + timeout
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_time_with_a_board_counts_in_a_busy_room() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let timeout = Duration::from_secs(100);
        let mut clock = IdleClock::new(at(0));
        clock.set_waiting(true, at(30));
        assert_eq!(clock.deadline(timeout, Some(at(500))), at(600));
        clock.set_waiting(false, at(550));
        assert_eq!(clock.deadline(timeout, Some(at(560))), at(620));
    }

    #[test]
    fn no_timeout_overflows() {
        let now = Instant::now();
        for timeout in [Duration::ZERO, Duration::MAX] {
            assert_eq!(IdleClock::new(now).deadline(timeout, None), now + NEVER);
        }
    }
}
