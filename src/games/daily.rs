//! Hangman on the day's word.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::dealer::Dealer;
use super::gallows::Gallows;
use super::game::{GUESS, Kind, NewGame, restore};
use super::hangman::{self, Hangman, Setter};
use crate::protocol::{Block, Message, Outcome};
use crate::records::Day;
use crate::words::Secret;

const SECONDS_A_DAY: i64 = 86_400;

pub static KIND: Kind = Kind {
    name: "daily",
    title: "Daily word",
    arguments: "",
    summary: "Guess today's word, the same for everyone",
    rules: hangman::RULES,
    commands: &[GUESS],
    sequel: Some(&hangman::KIND),
    start,
    race: None,
    restore: restore::<Hangman<Daily>>,
    uses_list: true,
    needs_hints: false,
};

pub fn day_of(time: SystemTime) -> Day {
    // A timestamp is within 10,000 years of 1970, so its day fits.
    Timestamp::try_from(time).unwrap_or_default().as_second().div_euclid(SECONDS_A_DAY) as Day
}

fn start(_arguments: &str, dealer: &mut Dealer, now: SystemTime) -> Result<NewGame, Message> {
    let (day, date) =
        (day_of(now), Offset::UTC.to_datetime(Timestamp::try_from(now).unwrap_or_default()).date());
    let secrets = dealer.library.secrets();
    let index = secrets.of_day(day.into());
    let is_first_try = dealer.record.daily_started < Some(day);
    let game =
        Hangman::new(dealer.deck.take(&secrets, index), Daily { date: date.to_string(), is_first_try });
    Ok(NewGame { game: Box::new(game), daily: Some(day) })
}

#[derive(Clone, Serialize, Deserialize)]
struct Daily {
    /// As in `2026-12-26`.
    date: String,
    is_first_try: bool,
}

impl Setter for Daily {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn introduce(&self, _secret: &Secret, out: &mut Vec<Block>) {
        let date = Some(self.date.clone());
        out.push(Message::GameStarted { game: KIND.name, date, opening: "" }.into());
    }

    fn reveals(&self, outcome: Outcome) -> bool {
        outcome != Outcome::Abandoned
    }

    fn sign_off(&self, gallows: &Gallows, outcome: Outcome, out: &mut Vec<Block>) {
        if !self.is_first_try || outcome == Outcome::Abandoned {
            return;
        }
        let (date, misses) = (self.date.clone(), gallows.progress().misses);
        out.push(Message::Share { date, misses, is_won: outcome == Outcome::Won }.into());
    }
}
