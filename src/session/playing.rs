//! Beginning and ending a game, alone or in a room, and keeping the score.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::effect::{Effect, LogEvent, Output};
use super::event::Moment;
use crate::games::{Counts, Dealer, Game, Listener, NewGame, Progress, daily};
use crate::protocol::{Block, Message, Occasion, Outcome, PracticeProgress};
use crate::records::{Change, DailyTry};
use crate::rooms::{Stopwatch, seconds_until};

/// What lasts from one game to the next.
#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub dealer: Dealer,
    pub score: Score,
    /// Whether the dealer's record is in the store too.
    pub is_saved: bool,
    /// The game that ended last. It is dropped when another begins, except between the words of a practice.
    pub last_game: Option<Box<Ended>>,
    /// Their client has asked for words to speak.
    #[serde(default)]
    pub is_listening: bool,
}

/// A game in progress.
#[derive(Clone, Serialize, Deserialize)]
pub struct Playing {
    pub game: Box<dyn Game>,
    pub counts: Counts,
    pub occasion: Occasion,
    pub practice: Option<PracticeProgress>,
    /// The player has asked for the hint, and got it.
    pub has_seen_hint: bool,
    pub stopwatch: Stopwatch,
}

/// A game that is over, kept to be shown again and reviewed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ended {
    pub playing: Playing,
    /// How many games the visit had begun, this one included.
    pub number: u32,
    pub outcome: Outcome,
    /// `None` if it is withheld.
    pub word: Option<String>,
}

impl Playing {
    pub fn solo(NewGame { game, counts }: NewGame, now: Moment) -> Self {
        Self { counts, ..Self::new(game, Occasion::Solo, now) }
    }

    pub fn practice(game: Box<dyn Game>, progress: PracticeProgress, now: Moment) -> Self {
        Self { practice: Some(progress), ..Self::new(game, Occasion::Practice, now) }
    }

    pub fn new(game: Box<dyn Game>, occasion: Occasion, now: Moment) -> Self {
        Self {
            game,
            counts: Counts::AtItsEnd,
            occasion,
            practice: None,
            has_seen_hint: false,
            stopwatch: Stopwatch::started_at(now.instant),
        }
    }

    pub fn give_hint(&mut self) -> Message {
        let hint = self.game.hint();
        self.has_seen_hint |= matches!(hint, Message::Hint { .. });
        hint
    }

    pub fn time(&self, now: Moment) -> Duration {
        self.stopwatch.read(now.instant)
    }

    /// Rounded up; `None` unless the game has a clock that is running.
    pub fn seconds_left(&self, now: Moment) -> Option<u64> {
        Some(seconds_until(self.game.deadline()?, self.time(now)))
    }

    fn name_in_log(&self) -> &'static str {
        match self.occasion {
            Occasion::Solo => self.game.kind().name,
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
        Self { dealer, score: Score::default(), is_saved: false, last_game: None, is_listening: false }
    }

    /// What a game on a word of this language is to be told, unless it is a race.
    pub fn listener(&self, language: Option<Arc<str>>) -> Option<Listener> {
        self.is_listening.then_some(Listener { language })
    }

    /// The language of the words that they are dealt alone.
    pub fn solo_language(&self) -> Option<Arc<str>> {
        self.dealer.library.language_of(&self.dealer.library.secrets())
    }

    /// Shows a new game, and counts it.
    pub fn begin(&mut self, playing: &Playing, out: &mut Output) {
        self.score.started = self.score.started.saturating_add(1);
        out.request(Effect::Log(LogEvent::GameStarted { game: playing.name_in_log() }));
        // Practice deals each word at once, so a screen still has the one before it to show.
        if playing.practice.is_none_or(|practice| practice.number == 1) {
            self.last_game = None;
        }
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
        // A daily that is left can be taken up again, so it ends no streak.
        if !(outcome == Outcome::Abandoned && matches!(playing.counts, Counts::ForDay(_))) {
            self.score.count(outcome, has_guessed);
        }
        if playing.counts == Counts::AtItsEnd {
            // The daily and the evil host are hangman too, and have its prompt.
            let is_hangman = playing.game.prompt() == "hangman";
            let misses = is_hangman.then_some(misses);
            self.change_record(Change::Finished { outcome, misses, has_guessed }, out);
            if self.is_saved {
                out.await_commit();
            }
        }
        out.say(Block::Outcome { outcome, word: word.clone(), is_puzzle: playing.game.kind().has_puzzles() });
        playing.game.sign_off(outcome, &mut out.reply.blocks);
        if let Some(ended) = self.try_of(&playing).filter(|known| known.outcome == Some(outcome)) {
            out.say(daily::share(ended));
            out.request(Effect::ReadDailyScores(ended.day));
        }
        self.last_game = Some(Box::new(Ended { playing, number: self.score.started, outcome, word }));
    }

    /// Ends a game through no choice of the player's, so that it counts for nothing.
    pub fn set_aside(&mut self, playing: Playing, now: Moment, out: &mut Output) {
        playing.log_end(Outcome::Abandoned, now, out);
        self.last_game = None;
        out.say(Block::Outcome {
            outcome: Outcome::Abandoned,
            word: None,
            is_puzzle: playing.game.kind().has_puzzles(),
        });
    }

    /// The record's try for that game, if it is a daily that counts.
    pub fn try_of(&self, playing: &Playing) -> Option<&DailyTry> {
        let Counts::ForDay(day) = playing.counts else { return None };
        self.dealer.record.dailies().try_on(day)
    }

    pub fn change_record(&mut self, change: Change, out: &mut Output) {
        if self.is_saved {
            out.request(Effect::Keep(change.clone()));
        }
        self.dealer.record.apply(change);
    }
}

/// The games of this visit alone. The record has those of every visit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    pub started: u32,
    wins: u32,
    losses: u32,
    streak: u32,
}

impl Score {
    fn count(&mut self, outcome: Outcome, has_guessed: bool) {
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
