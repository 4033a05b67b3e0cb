//! Beginning and ending a game, alone or in a room, and keeping the score.

use std::time::{Duration, Instant};

use super::effect::{Effect, LogEvent, Output};
use super::event::Moment;
use crate::games::{Dealer, Gallows, Game, Kind, Progress};
use crate::protocol::{Block, Message, Outcome};
use crate::records::Change;

/// What lasts from one game to the next.
pub struct Player {
    pub dealer: Dealer,
    pub score: Score,
    /// Whether the dealer's record is in the store too.
    pub is_saved: bool,
    /// The game that ended last, if it was a kind of hangman.
    pub last_hangman: Option<Box<Gallows>>,
}

/// A game in progress.
pub struct Playing {
    pub kind: &'static Kind,
    pub game: Box<dyn Game>,
    occasion: Occasion,
    started: Instant,
}

#[derive(Clone, Copy)]
enum Occasion {
    Solo,
    Race,
    Practice,
}

impl Playing {
    pub fn new(kind: &'static Kind, game: Box<dyn Game>, now: Moment) -> Self {
        Self { kind, game, occasion: Occasion::Solo, started: now.instant }
    }

    /// A game in a room's round.
    pub fn race(kind: &'static Kind, game: Box<dyn Game>, now: Moment) -> Self {
        Self { occasion: Occasion::Race, ..Self::new(kind, game, now) }
    }

    /// A word of a pupil's practice.
    pub fn practice(kind: &'static Kind, game: Box<dyn Game>, now: Moment) -> Self {
        Self { occasion: Occasion::Practice, ..Self::new(kind, game, now) }
    }

    pub fn time(&self, now: Moment) -> Duration {
        now.instant.saturating_duration_since(self.started)
    }

    fn name_in_log(&self) -> &'static str {
        match self.occasion {
            Occasion::Solo => self.kind.name,
            Occasion::Race => "race",
            Occasion::Practice => "practice",
        }
    }

    fn log_end(&self, outcome: Outcome, now: Moment, out: &mut Output) {
        let (game, misses, duration) = (self.name_in_log(), self.game.progress().misses, self.time(now));
        out.request(Effect::Log(LogEvent::GameEnded { game, outcome, misses, duration }));
    }
}

impl Player {
    pub fn new(dealer: Dealer) -> Self {
        Self { dealer, score: Score::default(), is_saved: false, last_hangman: None }
    }

    /// Shows a new game, and counts it.
    pub fn begin(&mut self, playing: &Playing, out: &mut Output) {
        self.score.started = self.score.started.saturating_add(1);
        out.request(Effect::Log(LogEvent::GameStarted { game: playing.name_in_log() }));
        if let Some(day) = playing.game.day() {
            self.record(Change::DailyStarted { day }, out);
        }
        self.last_hangman = None;
        playing.game.open(&mut out.reply.blocks);
    }

    /// Tells the outcome, with the word if the game allows.
    pub fn end(&mut self, playing: Playing, outcome: Outcome, now: Moment, out: &mut Output) {
        let word = playing.game.reveal(outcome);
        self.end_revealing(playing, outcome, word, now, out);
    }

    pub fn end_revealing(
        &mut self,
        playing: Playing,
        outcome: Outcome,
        word: Option<String>,
        now: Moment,
        out: &mut Output,
    ) {
        playing.log_end(outcome, now, out);
        let Progress { misses, has_guessed, .. } = playing.game.progress();
        self.score.record(outcome, has_guessed);
        self.record(Change::Finished { outcome, misses, has_guessed, daily: playing.game.day() }, out);
        if self.is_saved {
            out.await_commit();
        }
        self.last_hangman = playing.game.gallows().cloned().map(Box::new);
        out.say(Block::Outcome { outcome, word });
        playing.game.sign_off(outcome, &mut out.reply.blocks);
    }

    /// Ends a game through no choice of the player's, so that it counts for nothing.
    pub fn set_aside(&mut self, playing: Playing, now: Moment, out: &mut Output) {
        playing.log_end(Outcome::Abandoned, now, out);
        out.say(Block::Outcome { outcome: Outcome::Abandoned, word: None });
    }

    fn record(&mut self, change: Change, out: &mut Output) {
        self.dealer.record.apply(change);
        if self.is_saved {
            out.request(Effect::Keep(change));
        }
    }
}

/// This visit's.
#[derive(Debug, Default)]
pub struct Score {
    pub started: u32,
    wins: u32,
    losses: u32,
    streak: u32,
}

impl Score {
    fn record(&mut self, outcome: Outcome, has_guessed: bool) {
        match outcome {
            Outcome::Won => {
                self.wins = self.wins.saturating_add(1);
                self.streak = self.streak.saturating_add(1);
            }
            Outcome::Lost => {
                self.losses = self.losses.saturating_add(1);
                self.streak = 0;
            }
            Outcome::Abandoned if has_guessed => self.streak = 0,
            Outcome::Abandoned => {}
        }
    }

    pub fn message(&self) -> Message {
        Message::Score { wins: self.wins, losses: self.losses, streak: self.streak }
    }
}
