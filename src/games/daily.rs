//! Hangman on the day's word. The try that counts is kept in the player's record, and its game is built from that.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::SystemTime;

use jiff::civil::Date;
use jiff::{Span, Timestamp};
use serde::{Deserialize, Serialize};

use super::commands::GUESS;
use super::dealer::Dealer;
use super::gallows::Gallows;
use super::game::{Counts, Game, Kind, NewGame, Step, restore};
use super::hangman::{self, Hangman, Setter};
use crate::finder::{Advice, Finder};
use crate::protocol::{BadArguments, Block, Board, DailyResult, Message, Outcome};
use crate::records::{DailyTry, Day};
use crate::words::Secret;

const EPOCH: Date = Date::constant(1970, 1, 1);

/// The first and the last time zones, in hours ahead of UTC.
const TIME_ZONES: RangeInclusive<i64> = -12..=14;

pub static KIND: Kind = Kind {
    name: "daily",
    title: "Daily word",
    arguments: "[DATE]",
    summary: "Guess today's word, the same for everyone",
    rules: hangman::RULES,
    commands: &[GUESS],
    sequel: Some(&hangman::KIND),
    start,
    race: None,
    restore: restore::<Hangman<Daily>>,
    uses_list: true,
    needs_hints: false,
    ranks_by_letters_tried: false,
};

/// The date in UTC.
pub fn today(now: SystemTime) -> Day {
    day_in_zone(now, 0)
}

pub fn seconds_until_tomorrow(now: SystemTime) -> u32 {
    86_400 - Timestamp::try_from(now).unwrap_or_default().as_second().rem_euclid(86_400) as u32
}

/// The two or three dates that it is somewhere on Earth.
pub fn current_days(now: SystemTime) -> RangeInclusive<Day> {
    day_in_zone(now, *TIME_ZONES.start())..=day_in_zone(now, *TIME_ZONES.end())
}

fn day_in_zone(now: SystemTime, hours_ahead: i64) -> Day {
    let seconds = Timestamp::try_from(now).unwrap_or_default().as_second() + hours_ahead * 3600;
    // A timestamp is within 10,000 years of 1970, so its day fits.
    seconds.div_euclid(86_400) as Day
}

/// As in `2026-12-26`.
pub fn date_of(day: Day) -> String {
    Span::new().try_days(day).map_or(EPOCH, |days| EPOCH.saturating_add(days)).to_string()
}

fn start(date: &str, dealer: &mut Dealer, now: SystemTime) -> Result<NewGame, Message> {
    let day =
        if date.is_empty() { Some(today(now)) } else { current_days(now).find(|&day| date_of(day) == date) };
    let Some(day) = day else {
        return Err(Message::BadArguments(BadArguments::Date {
            choices: current_days(now).map(date_of).collect(),
        }));
    };
    Ok(deal(day, dealer, now))
}

/// The player's try at that day as it stands, or a replay if the day is over for them.
pub fn deal(day: Day, dealer: &mut Dealer, now: SystemTime) -> NewGame {
    if dealer.record.dailies().is_over(day) {
        let replay = Hangman::new(word_of(day, dealer), Daily::new(day, false, now));
        return NewGame { game: Box::new(replay), counts: Counts::Never };
    }
    NewGame { game: game(&try_on(day, dealer), now), counts: Counts::ForDay(day) }
}

/// The try that the player has begun, or else a new one.
pub fn try_on(day: Day, dealer: &mut Dealer) -> DailyTry {
    let begun = dealer.record.dailies().try_on(day).cloned();
    begun.unwrap_or_else(|| DailyTry::new(day, word_of(day, dealer)))
}

fn word_of(day: Day, dealer: &mut Dealer) -> Arc<Secret> {
    let secrets = dealer.library.secrets();
    dealer.deck.take(&secrets, secrets.of_day(day.into()))
}

/// The game as it stands in `daily_try`.
pub fn game(daily_try: &DailyTry, now: SystemTime) -> Box<dyn Game> {
    Box::new(Hangman::resume(gallows(daily_try), Daily::new(daily_try.day, true, now)))
}

fn gallows(daily_try: &DailyTry) -> Gallows {
    let mut gallows = Gallows::new(Arc::clone(&daily_try.secret));
    for guess in &daily_try.guesses {
        // Only a damaged database could hold a guess after the end.
        if gallows.outcome().is_none() {
            gallows.apply(guess);
        }
    }
    gallows
}

/// What `line` would make of the try, or `None` if it is no move.
pub fn after_move(daily_try: &DailyTry, line: &str, now: SystemTime) -> Option<DailyTry> {
    let (mut game, mut blocks) = (game(daily_try, now), Vec::new());
    let outcome = match game.play(line, &mut blocks) {
        Step::Unchanged | Step::Slow => return None,
        Step::Played => None,
        Step::Ended(outcome) => Some(outcome),
    };
    let mut next = DailyTry { outcome, misses: game.progress().misses, ..daily_try.clone() };
    // Giving up is the one move that has no guess.
    if let Some(Block::Board(Board { guess: Some(guess), .. })) = blocks.pop() {
        next.guesses.push(guess);
    }
    Some(next)
}

/// The try's board, with the word under it if it was lost.
pub fn board(daily_try: &DailyTry) -> Board {
    let is_lost = daily_try.outcome == Some(Outcome::Lost);
    Board { answer: is_lost.then(|| daily_try.secret.revealed()), ..gallows(daily_try).board() }
}

/// The line to share, for a try that has ended.
pub fn share(daily_try: &DailyTry) -> Message {
    Message::Share(DailyResult {
        date: date_of(daily_try.day),
        misses: daily_try.misses,
        used_hint: daily_try.has_seen_hint,
        used_finder: daily_try.has_used_finder,
        is_won: daily_try.outcome == Some(Outcome::Won),
    })
}

/// The misses of the solver on `secret`, unless it runs out of advice. This searches, so keep it off the I/O threads.
pub fn par(secret: Arc<Secret>, finder: &Finder) -> Option<u8> {
    let mut gallows = Some(Gallows::new(secret)).filter(Gallows::is_in_a_to_z)?;
    while gallows.outcome().is_none() {
        let Advice::Guess { letter, .. } = finder.advise(&gallows.position()) else { return None };
        gallows.apply(&gallows.read(&letter.to_string()).ok()?);
    }
    Some(gallows.progress().misses)
}

#[derive(Clone, Serialize, Deserialize)]
struct Daily {
    /// As in `2026-12-26`.
    date: String,
    /// Whether that was the date in UTC when the game was dealt.
    is_utc: bool,
    is_first_try: bool,
}

impl Daily {
    fn new(day: Day, is_first_try: bool, now: SystemTime) -> Self {
        Self { date: date_of(day), is_utc: day == today(now), is_first_try }
    }
}

impl Setter for Daily {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn introduce(&self, _secret: &Secret, out: &mut Vec<Block>) {
        let (date, is_utc) = (Some(self.date.clone()), self.is_utc);
        out.push(Message::GameStarted { game: KIND.name, date, is_utc, opening: "" }.into());
        if !self.is_first_try {
            out.push(Message::Replay.into());
        }
    }

    fn reveals(&self, outcome: Outcome) -> bool {
        outcome != Outcome::Abandoned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_current_from_its_first_midnight_on_earth_to_its_last() {
        for (time, dates) in [
            ("2026-12-31T09:59:59Z", "2026-12-30 2026-12-31"),
            ("2026-12-31T10:00:00Z", "2026-12-30 2026-12-31 2027-01-01"),
            ("2026-12-31T11:59:59Z", "2026-12-30 2026-12-31 2027-01-01"),
            ("2026-12-31T12:00:00Z", "2026-12-31 2027-01-01"),
        ] {
            let since_1970 = time.parse::<Timestamp>().unwrap().as_duration().unsigned_abs();
            let now = SystemTime::UNIX_EPOCH + since_1970;
            assert_eq!(current_days(now).map(date_of).collect::<Vec<_>>().join(" "), dates);
        }
    }
}
