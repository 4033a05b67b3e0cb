//! A player's record. The session and the store each apply the same changes to their own copy.

use serde::{Deserialize, Serialize};

use crate::protocol::Outcome;
use crate::words::GUESSES;

/// Whole days since 1 January 1970, in UTC.
pub type Day = i32;

/// Totals only, so that it stays the same size however much is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Games won, lost, or left after a guess.
    pub played: u32,
    pub wins: u32,
    pub losses: u32,
    pub streak: u32,
    pub best_streak: u32,
    /// Wins with no miss, with one, and so on. The last also counts any with more.
    pub wins_by_misses: [u32; GUESSES as usize],
    /// The last day whose daily was started.
    pub daily_started: Option<Day>,
    /// Whether that day's daily can still count: it has not ended, and no second one was started.
    pub daily_is_open: bool,
    /// The last day whose daily was won.
    pub daily_won: Option<Day>,
    /// The days in a row that ended with `daily_won`. To show it, use [`Self::daily_streak_on`].
    pub daily_streak: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Any daily was started, whether or not it was the day's first.
    DailyStarted { day: Day },
    /// `daily` is the day of the word, if the game was a daily.
    Finished { outcome: Outcome, misses: u8, has_guessed: bool, daily: Option<Day> },
}

impl Record {
    /// Gives `false` for a daily that is not its day's first, which counts for nothing.
    pub fn apply(&mut self, change: Change) -> bool {
        match change {
            Change::DailyStarted { day } => self.start_daily(day),
            Change::Finished { outcome, misses, has_guessed, daily } => {
                let counts = match daily {
                    Some(day) => self.finish_daily(day, outcome),
                    None => true,
                };
                if counts {
                    self.count(outcome, misses, has_guessed);
                }
                counts
            }
        }
    }

    /// A streak lasts through the day after its last win, and is over once a day has been missed.
    pub fn daily_streak_on(&self, day: Day) -> u32 {
        let is_alive = self.daily_won.is_some_and(|won| won >= day.saturating_sub(1));
        if is_alive { self.daily_streak } else { 0 }
    }

    fn start_daily(&mut self, day: Day) -> bool {
        let is_first = self.daily_started < Some(day);
        if is_first {
            self.daily_started = Some(day);
            self.daily_is_open = true;
        } else {
            // A first try that never ended was cut off by a crash, or is running on another instance.
            // Its end could not be told from this one's, so it is given up.
            self.close_daily(day, Outcome::Abandoned);
        }
        is_first
    }

    fn finish_daily(&mut self, day: Day, outcome: Outcome) -> bool {
        // The store may have been failing when this daily was started.
        if self.daily_started < Some(day) {
            self.start_daily(day);
        }
        self.close_daily(day, outcome)
    }

    /// Gives whether the daily of `day` was open.
    fn close_daily(&mut self, day: Day, outcome: Outcome) -> bool {
        if self.daily_started != Some(day) || !self.daily_is_open {
            return false;
        }
        self.daily_is_open = false;
        if outcome == Outcome::Won {
            self.daily_streak = self.daily_streak_on(day).saturating_add(1);
            self.daily_won = Some(day);
        } else {
            self.daily_streak = 0;
        }
        true
    }

    fn count(&mut self, outcome: Outcome, misses: u8, has_guessed: bool) {
        match outcome {
            Outcome::Won => {
                increment(&mut self.wins);
                increment(&mut self.wins_by_misses[usize::from(misses.min(GUESSES - 1))]);
                increment(&mut self.streak);
                self.best_streak = self.best_streak.max(self.streak);
            }
            Outcome::Lost => {
                increment(&mut self.losses);
                self.streak = 0;
            }
            Outcome::Abandoned if has_guessed => self.streak = 0,
            Outcome::Abandoned => return,
        }
        increment(&mut self.played);
    }
}

fn increment(count: &mut u32) {
    *count = count.saturating_add(1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Outcome::{Abandoned, Lost, Won};

    fn game(outcome: Outcome, misses: u8) -> Change {
        Change::Finished { outcome, misses, has_guessed: true, daily: None }
    }

    fn start(day: Day) -> Change {
        Change::DailyStarted { day }
    }

    fn end(day: Day, outcome: Outcome) -> Change {
        Change::Finished { outcome, misses: 0, has_guessed: true, daily: Some(day) }
    }

    fn after(changes: &[Change]) -> Record {
        let mut record = Record::default();
        for &change in changes {
            record.apply(change);
        }
        record
    }

    #[test]
    fn a_record_is_small_enough_for_every_connection_to_hold() {
        assert!(size_of::<Record>() < 80);
    }

    #[test]
    fn games_add_up() {
        let record = after(&[game(Won, 0), game(Won, 2), game(Won, 200), game(Lost, 8), game(Won, 2)]);
        assert_eq!((record.played, record.wins, record.losses), (5, 4, 1));
        assert_eq!((record.streak, record.best_streak), (1, 3));
        assert_eq!(record.wins_by_misses, [1, 0, 2, 0, 0, 0, 0, 1]);
    }

    #[test]
    fn leaving_a_game_counts_only_after_a_guess() {
        let unplayed = Change::Finished { outcome: Abandoned, misses: 0, has_guessed: false, daily: None };
        assert_eq!(after(&[game(Won, 0), unplayed]), after(&[game(Won, 0)]));
        let record = after(&[game(Won, 0), game(Abandoned, 1)]);
        assert_eq!((record.played, record.losses, record.streak), (2, 0, 0));
    }

    #[test]
    fn a_second_daily_of_a_day_counts_for_nothing() {
        for first in [Won, Lost, Abandoned] {
            let before = after(&[start(5), end(5, first)]);
            assert_eq!(before.played, 1);
            let mut record = before;
            assert!(!record.apply(start(5)));
            assert!(!record.apply(end(5, Won)));
            assert_eq!(record, before);
        }
    }

    #[test]
    fn a_daily_that_never_ended_cannot_be_played_again() {
        let record = after(&[start(4), end(4, Won), start(5), start(5), end(5, Won)]);
        assert_eq!((record.wins, record.daily_streak_on(5)), (1, 0));
    }

    #[test]
    fn a_daily_counts_once_even_if_its_start_was_not_kept() {
        assert_eq!(after(&[end(5, Won), end(5, Won)]), after(&[start(5), end(5, Won)]));
    }

    #[test]
    fn an_earlier_day_does_not_disturb_a_later_one() {
        assert_eq!(after(&[start(5), start(4), end(4, Won), end(5, Lost)]), after(&[start(5), end(5, Lost)]));
    }

    #[test]
    fn a_daily_streak_ends_with_a_loss_or_a_missed_day() {
        let two_days = [start(4), end(4, Won), start(5), end(5, Won)];
        let record = after(&two_days);
        assert_eq!([5, 6, 7].map(|day| record.daily_streak_on(day)), [2, 2, 0]);
        let then = |day, outcome| after(&[&two_days[..], &[start(day), end(day, outcome)]].concat());
        assert_eq!(then(6, Won).daily_streak_on(6), 3);
        assert_eq!(then(6, Lost).daily_streak_on(6), 0);
        assert_eq!(then(7, Won).daily_streak_on(7), 1);
    }
}
