//! What a player has done at the daily word: their latest boards, and their streak.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::protocol::{Guess, Outcome};
use crate::words::Secret;

/// A date, as whole days since 1 January 1970.
pub type Day = i32;

/// The time zones span 26 hours, so at most this many dates are current somewhere on Earth.
const DATES_AT_ONCE: Day = 3;

/// The one try that counts at a day's word. It is stored as JSON, so a new field needs `#[serde(default)]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyTry {
    pub day: Day,
    /// The whole entry, so that the board outlasts a change to the word list.
    pub secret: Arc<Secret>,
    /// In the order that they were made.
    pub guesses: Vec<Guess>,
    pub misses: u8,
    pub has_seen_hint: bool,
    #[serde(default)]
    pub has_used_finder: bool,
    /// `None` until it is won or lost. Leaving a daily does not end it.
    pub outcome: Option<Outcome>,
}

impl DailyTry {
    pub fn new(day: Day, secret: Arc<Secret>) -> Self {
        Self {
            day,
            secret,
            guesses: Vec::new(),
            misses: 0,
            has_seen_hint: false,
            has_used_finder: false,
            outcome: None,
        }
    }

    /// Whether this is the same game as `earlier`, at the same point or further on.
    fn follows(&self, earlier: &Self) -> bool {
        let has_same_moves = match earlier.outcome {
            None => self.guesses.starts_with(&earlier.guesses),
            Some(_) => self.guesses == earlier.guesses && self.outcome == earlier.outcome,
        };
        has_same_moves && self.secret.word() == earlier.secret.word()
    }
}

/// The latest days may be played in any order, so each is kept as a try. Older days are summed up in two numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dailies {
    /// No day up to this one can count any more.
    pub closed_through: Option<Day>,
    /// The wins in a row that end on that day. To show a streak, use [`Self::streak`].
    pub closed_streak: u32,
    /// The tries at the days since, and the last try to have ended. The one that changed last comes last.
    pub tries: Vec<DailyTry>,
}

impl Dailies {
    /// Those of a player who has never opened a daily.
    pub const NONE: &Self = &Self { closed_through: None, closed_streak: 0, tries: Vec::new() };

    pub fn try_on(&self, day: Day) -> Option<&DailyTry> {
        self.tries.iter().find(|known| known.day == day)
    }

    pub fn last_ended(&self) -> Option<&DailyTry> {
        self.tries.iter().rfind(|known| known.outcome.is_some())
    }

    /// Whether any further game on that day's word is a replay.
    pub fn is_over(&self, day: Day) -> bool {
        self.is_closed(day) || self.outcome_on(day).is_some()
    }

    pub fn has_begun(&self, day: Day) -> bool {
        self.is_closed(day) || self.try_on(day).is_some()
    }

    /// The wins in a row, up to the latest day that is over. A streak is alive for as long as the day after that
    /// can be played, and `earliest_playable` is the first day that can.
    pub fn streak(&self, earliest_playable: Day) -> u32 {
        match self.latest_over() {
            Some(latest) if latest.saturating_add(1) >= earliest_playable => self.wins_ending_on(latest),
            _ => 0,
        }
    }

    /// Keeps `next` as its day's try. Gives `false`, and changes nothing, unless it follows from the try that is
    /// known. So of two connections that play one day, only one can make each move.
    pub(super) fn advance(&mut self, mut next: DailyTry) -> bool {
        if self.is_closed(next.day) {
            return false;
        }
        if let Some(index) = self.tries.iter().position(|known| known.day == next.day) {
            if !next.follows(&self.tries[index]) {
                return false;
            }
            let known = self.tries.remove(index);
            next.has_seen_hint |= known.has_seen_hint;
            next.has_used_finder |= known.has_used_finder;
        }
        let out_of_reach = next.day.saturating_sub(DATES_AT_ONCE);
        self.tries.push(next);
        self.close_through(out_of_reach);
        true
    }

    /// Forgets the streak and the results, but not which days are over.
    pub(super) fn forget_results(&mut self) {
        self.closed_through = self.latest_over();
        self.closed_streak = 0;
        self.tries.retain(|known| Some(known.day) > self.closed_through);
    }

    fn close_through(&mut self, day: Day) {
        if !self.is_closed(day) {
            self.closed_streak = self.wins_ending_on(day);
            self.closed_through = Some(day);
        }
        let last_ended = self.last_ended().map(|known| known.day);
        self.tries.retain(|known| Some(known.day) > self.closed_through || Some(known.day) == last_ended);
    }

    fn is_closed(&self, day: Day) -> bool {
        Some(day) <= self.closed_through
    }

    fn outcome_on(&self, day: Day) -> Option<Outcome> {
        self.try_on(day)?.outcome
    }

    fn latest_over(&self) -> Option<Day> {
        let ended = self.tries.iter().filter(|known| known.outcome.is_some());
        ended.map(|known| known.day).max().max(self.closed_through)
    }

    /// `last` must not be before `closed_through`.
    fn wins_ending_on(&self, last: Day) -> u32 {
        let mut wins = 0;
        for day in (Day::MIN..=last).rev().take_while(|&day| !self.is_closed(day)) {
            if self.outcome_on(day) != Some(Outcome::Won) {
                return wins;
            }
            wins += 1;
        }
        self.closed_streak.saturating_add(wins)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::protocol::Outcome::{Lost, Won};
    use crate::testing::{daily_try, seeded};

    fn after(days: &[(Day, Outcome)]) -> Dailies {
        let mut dailies = Dailies::default();
        for &(day, outcome) in days {
            assert!(dailies.advance(daily_try(day, "", Some(outcome))));
        }
        dailies
    }

    #[test]
    fn a_try_only_moves_forward() {
        let mut dailies = Dailies::default();
        let mut advance = |guesses, outcome| dailies.advance(daily_try(5, guesses, outcome));
        assert!(advance("z", None) && advance("z", None) && advance("zot", None));
        assert!(!advance("", None) && !advance("ot", None) && !advance("oter", Some(Won)));
        assert!(advance("zot", Some(Lost)) && advance("zot", Some(Lost)));
        assert!(!advance("zot", None) && !advance("zot", Some(Won)) && !advance("zoter", Some(Won)));
        assert_eq!(dailies.tries, [daily_try(5, "zot", Some(Lost))]);
    }

    #[test]
    fn a_try_keeps_its_word_and_its_hint() {
        let mut dailies = Dailies::default();
        dailies.advance(DailyTry { has_seen_hint: true, ..daily_try(5, "", None) });
        assert!(!dailies.advance(DailyTry::new(5, Secret::new("beaver", "", "").unwrap().into())));
        assert!(dailies.advance(daily_try(5, "z", None)));
        assert!(dailies.try_on(5).unwrap().has_seen_hint);
    }

    #[test]
    fn a_streak_ends_with_a_loss_or_a_missed_day_but_not_with_an_unfinished_one() {
        let mut dailies = after(&[(4, Won), (5, Won)]);
        dailies.advance(daily_try(6, "zq", None));
        assert_eq!([5, 6, 7].map(|earliest| dailies.streak(earliest)), [2, 2, 0]);
        assert_eq!(after(&[(4, Won), (5, Won), (6, Lost)]).streak(6), 0);
        assert_eq!(after(&[(4, Won), (5, Won), (7, Won)]).streak(7), 1);
    }

    #[test]
    fn the_last_try_to_end_is_kept_however_old_it_is() {
        let mut dailies = after(&[(6, Lost), (5, Won)]);
        dailies.advance(daily_try(50, "z", None));
        assert_eq!(dailies.tries, [daily_try(5, "", Some(Won)), daily_try(50, "z", None)]);
        assert!(!dailies.advance(daily_try(47, "", Some(Won))));
    }

    #[test]
    fn forgetting_gives_no_second_try() {
        let mut dailies = after(&[(4, Won), (5, Won)]);
        dailies.advance(daily_try(6, "z", None));
        dailies.forget_results();
        assert_eq!((dailies.streak(5), dailies.is_over(5)), (0, true));
        assert_eq!(dailies.tries, [daily_try(6, "z", None)]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        /// Each step lets up to a day pass, and then plays one of the three dates that are current.
        #[test]
        fn a_streak_counts_consecutive_dates_in_any_order(
            steps in prop::collection::vec((0..2, 0..3, prop::bool::weighted(0.9)), 1..80),
        ) {
            let (mut dailies, mut earliest) = (Dailies::default(), 0);
            let mut is_won_by_day = std::collections::BTreeMap::new();
            for (days_passed, offset, is_won) in steps {
                earliest += days_passed;
                let day = earliest + offset;
                prop_assert_eq!(dailies.is_over(day), is_won_by_day.contains_key(&day));
                dailies.advance(daily_try(day, "", Some(if is_won { Won } else { Lost })));
                is_won_by_day.entry(day).or_insert(is_won);

                let latest = *is_won_by_day.keys().last().unwrap();
                let wins = (0..=latest).rev().take_while(|day| is_won_by_day.get(day) == Some(&true));
                prop_assert_eq!(dailies.streak(earliest) as usize, wins.count());
                prop_assert!(dailies.tries.len() <= 3);
            }
        }
    }
}
