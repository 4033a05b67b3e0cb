//! Hangman on the day's word.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::dealer::Dealer;
use super::gallows::Gallows;
use super::game::{GUESS, Game, Kind};
use super::hangman::{self, Hangman, Setter};
use crate::protocol::{Block, Code, Notice, Outcome, counted};
use crate::records::Day;
use crate::words::GUESSES;

const SECONDS_A_DAY: i64 = 86_400;

pub static KIND: Kind = Kind {
    name: "daily",
    arguments: "",
    summary: "Guess today's word, the same for everyone",
    rules: hangman::RULES,
    commands: &[GUESS],
    sequel: Some(&hangman::KIND),
    start,
    race: None,
    needs_hints: false,
};

pub fn day_of(time: SystemTime) -> Day {
    // A timestamp is within 10,000 years of 1970, so its day fits.
    Timestamp::try_from(time).unwrap_or_default().as_second().div_euclid(SECONDS_A_DAY) as Day
}

fn start(_arguments: &str, dealer: &mut Dealer, now: SystemTime) -> Result<Box<dyn Game>, Notice> {
    let (day, date) =
        (day_of(now), Offset::UTC.to_datetime(Timestamp::try_from(now).unwrap_or_default()).date());
    let secrets = dealer.library.secrets();
    let index = secrets.of_day(day.into());
    let is_first_try = dealer.record.daily_started < Some(day);
    Ok(Box::new(Hangman::new(dealer.deck.take(&secrets, index), Daily { day, date, is_first_try })))
}

struct Daily {
    day: Day,
    date: Date,
    is_first_try: bool,
}

impl Setter for Daily {
    fn introduce(&self, out: &mut Vec<Block>) {
        let notice = KIND.announce(format!("The daily word for {} (UTC).", self.date));
        out.push(notice.field("date", self.date.to_string()).into());
    }

    fn day(&self) -> Option<Day> {
        Some(self.day)
    }

    fn reveals(&self, outcome: Outcome) -> bool {
        outcome != Outcome::Abandoned
    }

    fn sign_off(&self, gallows: &Gallows, outcome: Outcome, out: &mut Vec<Block>) {
        if !self.is_first_try || outcome == Outcome::Abandoned {
            return;
        }
        let misses = usize::from(gallows.progress().misses);
        let result = match outcome {
            Outcome::Won => format!("solved with {}", counted(misses, "miss", "misses")),
            _ => "not solved".to_owned(),
        };
        let line = format!("Share: Wordhall daily {}, {result}", self.date);
        let meter = format!("{:.<width$}", "x".repeat(misses), width = GUESSES.into());
        let notice = Notice::new(Code::Share, format!("{line} [{meter}]")).spoken(format!("{line}."));
        out.push(notice.field("date", self.date.to_string()).field("misses", misses).into());
    }
}
