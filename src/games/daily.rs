//! Hangman on the day's word.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::dealer::Dealer;
use super::gallows::Gallows;
use super::game::{Game, Kind};
use super::hangman::{self, Hangman, Setter};
use crate::screen::{Block, Code, Notice, Outcome, counted};
use crate::words::GUESSES;

const SECONDS_A_DAY: i64 = 86_400;

pub static KIND: Kind = Kind {
    name: "daily",
    arguments: "",
    summary: "Hangman on today's word, the same for everyone",
    rules: hangman::RULES,
    commands: &[],
    sequel: Some(&hangman::KIND),
    start,
    race: None,
};

/// The last day whose word this player was dealt.
#[derive(Default)]
struct DayPlayed(Option<Date>);

fn start(_arguments: &str, dealer: &mut Dealer, now: SystemTime) -> Result<Box<dyn Game>, Notice> {
    let now = Timestamp::try_from(now).unwrap_or_default();
    let date = Offset::UTC.to_datetime(now).date();
    let secrets = dealer.library.secrets();
    let index = secrets.of_day(now.as_second().div_euclid(SECONDS_A_DAY));
    let is_first_try = dealer.memory::<DayPlayed>().0.replace(date) != Some(date);
    Ok(Box::new(Hangman::new(dealer.deck.take(&secrets, index), Daily { date, is_first_try })))
}

struct Daily {
    date: Date,
    is_first_try: bool,
}

impl Setter for Daily {
    fn introduce(&self, out: &mut Vec<Block>) {
        let notice = KIND.announce(format!("The daily word for {} (UTC).", self.date));
        out.push(notice.field("date", self.date.to_string()).into());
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
