//! What every game must do.

use std::sync::Arc;
use std::time::SystemTime;

use super::dealer::Dealer;
use super::dodge::{Dodge, Dodged};
use super::gallows::Gallows;
use super::progress::Progress;
use crate::finder::Position;
use crate::protocol::{Block, Message, Outcome};
use crate::records::Day;
use crate::words::{Secret, first_word};

/// The line that concedes a game, however the player put it. Every game ends as lost on it.
pub const GIVE_UP: &str = "/giveup";

/// The command that comes before a whole answer.
pub(super) const GUESS: &str = "guess";

/// Deals a game for the arguments that followed its command, or refuses them and changes nothing.
pub type Start = fn(&str, &mut Dealer, SystemTime) -> Result<Box<dyn Game>, Message>;

/// Deals a game on a word that a room has chosen. The same word and the same lines must give the
/// same game, and the game must show the word only to a winner, since others are still guessing.
pub type StartRace = fn(&RaceWord) -> Box<dyn Game>;

/// A game's entry in the catalogue.
#[derive(Debug)]
pub struct Kind {
    /// Its command, and its name in the logs.
    pub name: &'static str,
    pub arguments: &'static str,
    /// What it does, starting with a verb: the spoken style puts "To" before it.
    pub summary: &'static str,
    /// What `help` says while it is being played.
    pub rules: &'static str,
    /// Its own commands, which may be typed with a `/` like any other. The game gets the `/` too.
    pub commands: &'static [&'static str],
    /// What "play again" deals, if not the same again.
    pub sequel: Option<&'static Kind>,
    pub start: Start,
    /// `None` if it cannot be played in a room.
    pub race: Option<StartRace>,
    /// Whether it is a poorer game on words that have no hints.
    pub needs_hints: bool,
}

impl Kind {
    /// The first line of a game.
    pub(super) fn announce(&self, opening: &'static str) -> Message {
        Message::GameStarted { game: self.name, date: None, opening }
    }
}

/// What every player in a round is dealt.
#[derive(Clone, Debug)]
pub struct RaceWord {
    pub secret: Arc<Secret>,
    /// The host wrote a hint for this round, so players see it without asking.
    pub shows_hint: bool,
    /// For a game that shuffles, so that it does so alike for everyone.
    pub luck: u64,
}

/// A game in progress. It does no I/O and no slow work, and knows no style.
pub trait Game: Send + Sync {
    fn prompt(&self) -> &'static str;

    /// Says how to play, and shows the game.
    fn open(&self, out: &mut Vec<Block>);

    fn show(&self, out: &mut Vec<Block>);

    fn hint(&self) -> Message;

    /// Whether `line` is for the game even though it looks like a command.
    fn claims(&self, line: &str) -> bool;

    fn play(&mut self, line: &str, dealer: &mut Dealer, out: &mut Vec<Block>) -> Step;

    /// Finishes a move that gave [`Step::Search`].
    fn resume(&mut self, _dodged: Dodged, _dealer: &mut Dealer, _out: &mut Vec<Block>) -> Step {
        Step::Unchanged
    }

    fn progress(&self) -> Progress;

    /// What solvers in a race are ranked by before their time. Lower is better.
    fn penalty(&self) -> u8 {
        self.progress().misses
    }

    /// The whole words that were tried and were wrong, for a teacher's report.
    fn wrong_answers(&self) -> Vec<String> {
        Vec::new()
    }

    /// The day whose word it is, if it is a daily.
    fn day(&self) -> Option<Day> {
        None
    }

    /// Its guesses, if it is a kind of hangman, for a review after it has ended.
    fn gallows(&self) -> Option<&Gallows> {
        None
    }

    /// The word in capitals, if the player may see it after this outcome.
    fn reveal(&self, outcome: Outcome) -> Option<String>;

    /// What the player can see of the word, if the game has a board.
    fn position(&self) -> Option<Position> {
        None
    }

    /// Adds anything that follows the outcome.
    fn sign_off(&self, _outcome: Outcome, _out: &mut Vec<Block>) {}
}

/// What a line did to a game.
#[derive(Debug)]
pub enum Step {
    /// It was refused, or only asked for something to be shown again.
    Unchanged,
    /// The game has moved on. A game allows only so many of these.
    Played,
    Ended(Outcome),
    /// Nothing has changed yet: the move is made when the search's result is given to [`Game::resume`].
    Search(Box<Dodge>),
}

pub(super) fn refuse(refusal: Message, out: &mut Vec<Block>) -> Step {
    out.push(refusal.into());
    Step::Unchanged
}

/// What follows `guess` or `/guess`, if that is the line's first word.
pub(super) fn after_guess(line: &str) -> Option<&str> {
    let (first, rest) = first_word(line.strip_prefix('/').unwrap_or(line).trim_start());
    first.eq_ignore_ascii_case(GUESS).then_some(rest)
}

pub(super) fn hint_for(secret: &Secret) -> Message {
    Message::Hint { hint: secret.clue(), shuffled: None }
}
