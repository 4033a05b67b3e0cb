//! The catalogue of games, and what each must do.
//!
//! A new game is a file here with a [`Kind`], and an entry in [`CATALOGUE`].

mod daily;
mod evil;
mod gallows;
mod hangman;
mod hello;
pub mod race;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::SystemTime;

use jiff::civil::Date;

use crate::finder::Position;
use crate::library::Library;
use crate::screen::{Block, Code, Notice, Outcome, Tone};
use crate::words::{BLANKED, Deck, Secret, Selection};

/// In the order of the menu.
pub static CATALOGUE: [&Kind; 4] = [&hangman::KIND, &hello::KIND, &evil::KIND, &daily::KIND];

/// Deals a game for the arguments that followed its command, or refuses them and changes nothing.
pub type Start = fn(&str, &mut Dealer, SystemTime) -> Result<Box<dyn Game>, Notice>;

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
}

impl Kind {
    /// The first line of a game.
    fn announce(&self, text: impl Into<Cow<'static, str>>) -> Notice {
        Notice::new(Code::GameStarted, text).tone(Tone::Title).field("game", self.name)
    }
}

/// A game in progress. It does no I/O, and knows no style.
pub trait Game: Send + Sync {
    fn prompt(&self) -> &'static str;

    /// Says how to play, and shows the game.
    fn open(&self, out: &mut Vec<Block>);

    fn show(&self, out: &mut Vec<Block>);

    fn hint(&self) -> Notice;

    /// Whether `line` is for the game even though it looks like a command.
    fn claims(&self, line: &str) -> bool;

    /// Takes a line, and returns the outcome if that ended the game.
    fn play(&mut self, line: &str, dealer: &Dealer, out: &mut Vec<Block>) -> Option<Outcome>;

    fn progress(&self) -> Progress;

    /// The word in capitals, if the player may see it after this outcome.
    fn reveal(&self, outcome: Outcome) -> Option<String>;

    /// Whether [`Self::play`] may take over a millisecond.
    fn may_search(&self) -> bool {
        false
    }

    /// What the player can see of the word, if the game has a board.
    fn position(&self) -> Option<Position> {
        None
    }

    /// Called once, after the outcome has been told.
    fn sign_off(&self, _outcome: Outcome, _dealer: &mut Dealer, _out: &mut Vec<Block>) {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub has_guessed: bool,
    pub misses: u8,
    /// Cells revealed.
    pub found: u8,
}

/// Where a player's games come from, and what it remembers of this visit.
#[derive(Debug)]
pub struct Dealer {
    pub library: Arc<Library>,
    pub deck: Deck,
    last_daily: Option<Date>,
    /// The evil host's latest words, oldest first.
    evil_words: Vec<Box<str>>,
}

impl Dealer {
    pub fn new(library: Arc<Library>, deck: Deck) -> Self {
        Self { library, deck, last_daily: None, evil_words: Vec::new() }
    }

    /// Deals for `[LEVEL] [TOPIC]`.
    fn deal(&mut self, request: &str) -> Result<Arc<Secret>, Notice> {
        let selection = select(&self.library, request)?;
        let secrets = self.library.secrets();
        Ok(self.deck.deal(&secrets, &self.library.pool(&secrets, selection)))
    }
}

/// Reads `[LEVEL] [TOPIC]`.
pub fn select(library: &Library, request: &str) -> Result<Selection, Notice> {
    library.secrets().select(request).map_err(|unknown| {
        let text = match &unknown.suggestion {
            Some(name) => format!("There is no such topic or level. Did you mean {name}?"),
            None => "There is no such topic or level. Try easy, medium, hard, or see /topics.".to_owned(),
        };
        Notice::refusal(Code::UnknownTopic, text).field("suggestion", unknown.suggestion)
    })
}

pub fn hint_for(secret: &Secret) -> Notice {
    let clue = secret.clue();
    let text = format!("Hint: {clue}");
    Notice::new(Code::Hint, text.clone()).spoken(text.replace(BLANKED, "blank")).field("hint", clue)
}
