//! What every game must do.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::SystemTime;

use super::dealer::Dealer;
use super::dodge::{Dodge, Dodged};
use crate::finder::Position;
use crate::screen::{Block, Code, Notice, Outcome, Tone};
use crate::words::{BLANKED, Secret};

/// Deals a game for the arguments that followed its command, or refuses them and changes nothing.
pub type Start = fn(&str, &mut Dealer, SystemTime) -> Result<Box<dyn Game>, Notice>;

/// Deals a game on a word that a room has chosen. The same word and the same lines must give the
/// same game, and the game must show the word only to a winner, since others are still guessing.
pub type StartRace = fn(&RaceWord) -> Box<dyn Game>;

/// A game's entry in the catalogue.
#[derive(Debug)]
pub struct Kind {
    /// Its command, and its name in the logs.
    pub name: &'static str,
    pub arguments: &'static str,
    pub summary: &'static str,
    /// What `help` says while it is being played.
    pub rules: &'static str,
    /// Its own commands, which may be typed with a `/` like any other.
    pub commands: &'static [&'static str],
    /// What "play again" deals, if not the same again.
    pub sequel: Option<&'static Kind>,
    pub start: Start,
    /// `None` if it cannot be played in a room.
    pub race: Option<StartRace>,
}

impl Kind {
    /// The first line of a game.
    pub(super) fn announce(&self, text: impl Into<Cow<'static, str>>) -> Notice {
        Notice::new(Code::GameStarted, text).tone(Tone::Title).field("game", self.name)
    }
}

/// What every player in a round is dealt.
#[derive(Clone, Debug)]
pub struct RaceWord {
    pub secret: Arc<Secret>,
    /// The host wrote a hint for this round, so players see it without asking.
    pub shows_hint: bool,
    /// For a game that shuffles, so that it does so alike for everyone.
    #[allow(dead_code, reason = "no game shuffles yet")]
    pub luck: u64,
}

/// A game in progress. It does no I/O and no slow work, and knows no style.
pub trait Game: Send + Sync {
    fn prompt(&self) -> &'static str;

    /// Says how to play, and shows the game.
    fn open(&self, out: &mut Vec<Block>);

    fn show(&self, out: &mut Vec<Block>);

    fn hint(&self) -> Notice;

    /// Whether `line` is for the game even though it looks like a command.
    fn claims(&self, line: &str) -> bool;

    fn play(&mut self, line: &str, dealer: &mut Dealer, out: &mut Vec<Block>) -> Step;

    /// Finishes a move that gave [`Step::Search`].
    fn resume(&mut self, _dodged: Dodged, _dealer: &mut Dealer, _out: &mut Vec<Block>) -> Step {
        Step::Unchanged
    }

    fn progress(&self) -> Progress;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub has_guessed: bool,
    pub misses: u8,
    /// Cells revealed.
    pub found: u8,
}

pub(super) fn hint_for(secret: &Secret) -> Notice {
    let clue = secret.clue();
    let text = format!("Hint: {clue}");
    Notice::new(Code::Hint, text.clone()).spoken(text.replace(BLANKED, "blank")).field("hint", clue)
}
