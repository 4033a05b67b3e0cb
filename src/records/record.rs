//! A player's record. The session and the store each apply the same changes to their own copy.

use serde::{Deserialize, Serialize};

use super::dailies::{Dailies, DailyTry};
use crate::protocol::{Outcome, Style};
use crate::words::GUESSES;

/// Totals and a few dailies, so that it does not grow however much is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Games won, lost, or left after a guess.
    pub played: u32,
    pub wins: u32,
    pub losses: u32,
    pub streak: u32,
    pub best_streak: u32,
    /// Wins at any kind of hangman with no miss, with one, and so on. The last also counts any with more.
    pub wins_by_misses: [u32; GUESSES as usize],
    /// `None` until a daily is opened, which in most visits is never. Read it through [`Self::dailies`].
    pub dailies: Option<Box<Dailies>>,
    /// The style that the player last chose.
    pub style: Option<Style>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Any game but a daily has ended.
    Finished {
        outcome: Outcome,
        /// Only for a kind of hangman. A miss means something else in each other game, so theirs are not charted.
        misses: Option<u8>,
        has_guessed: bool,
    },
    /// A day's try has begun, moved on or ended. It is whole, so it may be repeated, or follow one that was lost.
    Daily(Box<DailyTry>),
    Style(Style),
}

impl Record {
    /// Gives `false`, and changes nothing, for a daily that does not follow from the try that the record has.
    pub fn apply(&mut self, change: Change) -> bool {
        match change {
            Change::Finished { outcome, misses, has_guessed } => self.count(outcome, misses, has_guessed),
            Change::Daily(daily_try) => return self.advance_daily(*daily_try),
            Change::Style(style) => self.style = Some(style),
        }
        true
    }

    /// Whether it has a result, or a daily that was begun.
    pub fn has_games(&self) -> bool {
        self.played > 0 || self.dailies.is_some()
    }

    pub fn dailies(&self) -> &Dailies {
        self.dailies.as_deref().unwrap_or(Dailies::NONE)
    }

    /// Erases the results. A daily that is over stays so, or forgetting would be a way to share a second try.
    pub fn forget(&mut self) {
        *self = Self { dailies: self.dailies.take(), style: self.style, ..Self::default() };
        if let Some(dailies) = &mut self.dailies {
            dailies.forget_results();
        }
    }

    fn advance_daily(&mut self, next: DailyTry) -> bool {
        let DailyTry { day, outcome, misses, .. } = next;
        let was_over = self.dailies().is_over(day);
        let is_taken = self.dailies.get_or_insert_default().advance(next);
        if is_taken
            && !was_over
            && let Some(outcome) = outcome
        {
            self.count(outcome, Some(misses), true);
        }
        is_taken
    }

    fn count(&mut self, outcome: Outcome, misses: Option<u8>, has_guessed: bool) {
        match outcome {
            Outcome::Won => {
                increment(&mut self.wins);
                if let Some(misses) = misses {
                    increment(&mut self.wins_by_misses[usize::from(misses.min(GUESSES - 1))]);
                }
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
    use crate::testing::daily_try;

    fn game(outcome: Outcome, misses: u8) -> Change {
        Change::Finished { outcome, misses: Some(misses), has_guessed: true }
    }

    fn daily(guesses: &str, outcome: Option<Outcome>) -> Change {
        Change::Daily(daily_try(5, guesses, outcome).into())
    }

    fn after(changes: &[Change]) -> Record {
        let mut record = Record::default();
        for change in changes {
            record.apply(change.clone());
        }
        record
    }

    #[test]
    fn a_record_is_small_enough_for_every_connection_to_hold() {
        assert!(size_of::<Record>() <= 64);
    }

    #[test]
    fn games_add_up() {
        let record = after(&[game(Won, 0), game(Won, 2), game(Won, 200), game(Lost, 8), game(Won, 2)]);
        assert_eq!((record.played, record.wins, record.losses), (5, 4, 1));
        assert_eq!((record.streak, record.best_streak), (1, 3));
        assert_eq!(record.wins_by_misses, [1, 0, 2, 0, 0, 0, 0, 1]);
    }

    #[test]
    fn a_win_at_another_game_counts_but_is_not_charted() {
        let record = after(&[Change::Finished { outcome: Won, misses: None, has_guessed: true }]);
        assert_eq!((record.wins, record.streak, record.wins_by_misses), (1, 1, [0; 8]));
    }

    #[test]
    fn leaving_a_game_counts_only_after_a_guess() {
        let unplayed = Change::Finished { outcome: Abandoned, misses: Some(0), has_guessed: false };
        assert_eq!(after(&[game(Won, 0), unplayed]), after(&[game(Won, 0)]));
        let record = after(&[game(Won, 0), game(Abandoned, 1)]);
        assert_eq!((record.played, record.losses, record.streak), (2, 0, 0));
    }

    #[test]
    fn an_unfinished_daily_costs_nothing() {
        let record = after(&[game(Won, 0), daily("zq", None)]);
        assert_eq!((record.played, record.streak), (1, 1));
    }

    #[test]
    fn a_daily_counts_once_however_many_of_its_writes_are_lost_or_repeated() {
        let (half, whole) = (daily("zo", None), daily("zoter", Some(Won)));
        let record = after(&[daily("", None), half.clone(), whole.clone()]);
        assert_eq!((record.played, record.wins_by_misses[1]), (1, 1));
        assert_eq!(after(&[whole.clone(), half, whole, daily("oter", Some(Won))]), record);
    }
}
