//! Starting, playing and ending a game, and keeping the score.

use std::time::Instant;

use super::{Event, Session, Turn};
use crate::finder::Position;
use crate::games::{Game, Kind};
use crate::rooms::{Errand, Request};
use crate::screen::{Block, Code, Notice, Outcome};

pub struct Playing {
    pub kind: &'static Kind,
    pub game: Box<dyn Game>,
    pub origin: Origin,
    started: Instant,
}

pub enum Origin {
    /// With what followed the command.
    Solo(Box<str>),
    Round(u32),
}

pub struct Rematch {
    kind: &'static Kind,
    arguments: Box<str>,
}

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
                (self.wins, self.streak) = (self.wins.saturating_add(1), self.streak.saturating_add(1))
            }
            Outcome::Lost => (self.losses, self.streak) = (self.losses.saturating_add(1), 0),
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

impl Session {
    pub(super) fn start(&mut self, kind: &'static Kind, arguments: &str, turn: &mut Turn) {
        match (kind.start)(arguments, &mut self.dealer, turn.now.wall) {
            Ok(game) => self.begin(kind, game, Origin::Solo(arguments.into()), turn),
            Err(refusal) => turn.say(refusal),
        }
    }

    pub(super) fn begin(
        &mut self,
        kind: &'static Kind,
        game: Box<dyn Game>,
        origin: Origin,
        turn: &mut Turn,
    ) {
        self.end_game(Outcome::Abandoned, turn);
        self.finder.cancel();
        self.rematch = None;
        self.score.started = self.score.started.saturating_add(1);
        game.open(&mut turn.blocks);
        turn.events.push(Event::GameStarted { game: kind.name });
        self.playing = Some(Playing { kind, game, origin, started: turn.now.instant });
    }

    pub(super) fn play(&mut self, line: &str, turn: &mut Turn) {
        let Some(playing) = &mut self.playing else { return };
        self.finder.cancel();
        let outcome = playing.game.play(line, &self.dealer, &mut turn.blocks);
        match (&mut playing.origin, outcome) {
            // The room has the last word on a race: the round may be over.
            (&mut Origin::Round(round), _) => {
                let progress = playing.game.progress();
                let (misses, found) = (progress.misses, progress.found);
                turn.errand = Some(Errand::Ask(Request::Report { round, misses, found, outcome }));
            }
            (Origin::Solo(arguments), Some(outcome)) => {
                self.rematch = Some(match playing.kind.sequel {
                    Some(kind) => Rematch { kind, arguments: Box::default() },
                    None => Rematch { kind: playing.kind, arguments: std::mem::take(arguments) },
                });
                self.end_game(outcome, turn);
                turn.say(Notice::new(Code::PlayAgain, "Would you like to play again? (yes or no)"));
            }
            (Origin::Solo(_), None) => {}
        }
    }

    pub(super) fn play_again(&mut self, turn: &mut Turn) {
        if let Some(Rematch { kind, arguments }) = self.rematch.take() {
            self.start(kind, &arguments, turn);
        }
    }

    /// Does nothing if there is no game.
    pub(super) fn end_game(&mut self, outcome: Outcome, turn: &mut Turn) {
        let word = self.playing.as_ref().and_then(|playing| playing.game.reveal(outcome));
        self.end_game_revealing(outcome, word, turn);
    }

    pub(super) fn end_game_revealing(&mut self, outcome: Outcome, word: Option<String>, turn: &mut Turn) {
        let Some(Playing { kind, game, started, .. }) = self.playing.take() else { return };
        turn.say(Block::Outcome { outcome, word });
        game.sign_off(outcome, &mut self.dealer, &mut turn.blocks);
        let progress = game.progress();
        self.score.record(outcome, progress.has_guessed);
        let duration = turn.now.instant.saturating_duration_since(started);
        turn.events.push(Event::GameEnded { game: kind.name, outcome, misses: progress.misses, duration });
    }

    pub(super) fn position(&self) -> Option<Position> {
        self.playing.as_ref()?.game.position()
    }

    pub(super) fn hint(&self, turn: &mut Turn) {
        turn.say(self.playing.as_ref().map_or_else(|| self.no_game(), |playing| playing.game.hint()));
    }

    pub(super) fn show_game(&mut self, turn: &mut Turn) {
        let Some(playing) = &self.playing else { return turn.say(self.no_game()) };
        self.finder.cancel();
        playing.game.show(&mut turn.blocks);
    }

    fn no_game(&self) -> Notice {
        let remedy =
            if self.room.is_some() { "Wait for the next round." } else { "Type /hangman to start one." };
        Notice::refusal(Code::NoGame, format!("You are not in a game. {remedy}"))
    }
}
