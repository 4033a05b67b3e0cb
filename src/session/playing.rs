//! Beginning and ending a game, alone or in a room, and keeping the score.

use std::time::Instant;

use super::effect::{Effect, LogEvent, Output};
use super::event::Moment;
use crate::games::{Dealer, Gallows, Game, Kind, Progress};
use crate::records::Change;
use crate::screen::{Block, Code, Notice, Outcome};

/// What lasts from one game to the next.
pub struct Player {
    pub dealer: Dealer,
    pub score: Score,
    /// The game that ended last, if it was a kind of hangman.
    pub last_hangman: Option<Box<Gallows>>,
}

/// A game in progress.
pub struct Playing {
    pub kind: &'static Kind,
    pub game: Box<dyn Game>,
    is_race: bool,
    started: Instant,
}

impl Playing {
    pub fn new(kind: &'static Kind, game: Box<dyn Game>, now: Moment) -> Self {
        Self { kind, game, is_race: false, started: now.instant }
    }

    /// A game in a room's round.
    pub fn race(kind: &'static Kind, game: Box<dyn Game>, now: Moment) -> Self {
        Self { is_race: true, ..Self::new(kind, game, now) }
    }

    fn name_in_log(&self) -> &'static str {
        if self.is_race { "race" } else { self.kind.name }
    }
}

impl Player {
    pub fn new(dealer: Dealer) -> Self {
        Self { dealer, score: Score::default(), last_hangman: None }
    }

    /// Shows a new game, and counts it.
    pub fn begin(&mut self, playing: &Playing, out: &mut Output) {
        self.score.started = self.score.started.saturating_add(1);
        out.request(Effect::Log(LogEvent::GameStarted { game: playing.name_in_log() }));
        if let Some(day) = playing.game.day() {
            self.dealer.record.apply(Change::DailyStarted { day });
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
        let progress = playing.game.progress();
        out.request(Effect::Log(LogEvent::GameEnded {
            game: playing.name_in_log(),
            outcome,
            misses: progress.misses,
            duration: now.instant.saturating_duration_since(playing.started),
        }));
        self.score.record(outcome, progress.has_guessed);
        let Progress { misses, has_guessed, .. } = progress;
        self.dealer.record.apply(Change::Finished {
            outcome,
            misses,
            has_guessed,
            daily: playing.game.day(),
        });
        self.last_hangman = playing.game.gallows().cloned().map(Box::new);
        out.say(Block::Outcome { outcome, word });
        playing.game.sign_off(outcome, &mut out.reply.blocks);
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

    pub fn notice(&self) -> Notice {
        let Self { wins, losses, streak, .. } = *self;
        Notice::new(Code::Score, format!("Wins: {wins}. Losses: {losses}. Streak: {streak}."))
            .field("wins", wins)
            .field("losses", losses)
            .field("streak", streak)
    }
}
