//! What every game must do.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::dealer::Dealer;
use super::progress::Progress;
use crate::finder::{Finder, Position};
use crate::protocol::{Block, GameView, Message, NoReview, Outcome};
use crate::records::Day;
use crate::words::Secret;

/// Deals a game for the arguments that followed its command, or refuses them and changes nothing.
pub type Start = fn(&str, &mut Dealer, SystemTime) -> Result<NewGame, Message>;

/// Deals a game on a word that a room has chosen. The game must have no slow moves, and must show
/// the word only to a winner, since others are still guessing.
pub type StartRace = fn(&RaceWord) -> Box<dyn Game>;

/// A game's entry in the catalogue.
#[derive(Debug)]
pub struct Kind {
    /// Its command, and its name in the logs.
    pub name: &'static str,
    /// Its name on a screen.
    pub title: &'static str,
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
    /// `None` if it cannot be raced in a room.
    pub race: Option<StartRace>,
    /// Reads a saved game. This is always [`restore`], for the type that `start` and `race` both deal.
    pub restore: fn(Value) -> serde_json::Result<Box<dyn Game>>,
    /// Whether its words come from the word list. Otherwise they are the dictionary's.
    pub uses_list: bool,
    /// Whether it is a poorer game on words that have no hints.
    pub needs_hints: bool,
    /// Whether its [`Game::penalty`] is the letters that were tried, and not the misses. Standings then show both.
    pub ranks_by_letters_tried: bool,
}

impl Kind {
    /// The first line of a game.
    pub(super) fn announce(&self, opening: &'static str) -> Message {
        Message::GameStarted { game: self.name, date: None, is_utc: false, opening }
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

/// A solo game that has just been dealt.
pub struct NewGame {
    pub game: Box<dyn Game>,
    pub counts: Counts,
}

/// How a game goes into the player's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counts {
    /// When it is won, lost or left.
    AtItsEnd,
    /// Move by move, as the try at this day's word.
    ForDay(Day),
    /// It is a replay of a daily.
    Never,
}

impl<G: Game + 'static> From<G> for NewGame {
    fn from(game: G) -> Self {
        Self { game: Box::new(game), counts: Counts::AtItsEnd }
    }
}

/// What every player in a round is dealt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RaceWord {
    pub secret: Arc<Secret>,
    /// The host wrote a hint for this round, so players see it without asking.
    pub shows_hint: bool,
    /// For a game that shuffles, so that it does so alike for everyone.
    pub luck: u64,
    /// The other words that its shuffled letters spell.
    #[serde(default)]
    pub anagrams: Vec<Box<str>>,
}

/// A player whose client can speak a word aloud.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listener {
    /// The word's language, as a tag such as `fr-FR`, if it is known.
    pub language: Option<Arc<str>>,
}

/// A game in progress. It does no I/O, and knows no style.
///
/// A game is plain data that derives `Clone`, `Serialize` and `Deserialize`. A `Box<dyn Game>` is then all
/// three too, and is written as its kind's name and its fields. Later releases must read that, so a new
/// field needs `#[serde(default)]`.
pub trait Game: GameData + Send + Sync {
    fn kind(&self) -> &'static Kind;

    /// The word before the `>` at which the player types.
    fn prompt(&self) -> &'static str {
        self.kind().name
    }

    /// Says how to play, and shows the game.
    fn open(&self, out: &mut Vec<Block>);

    fn show(&self, out: &mut Vec<Block>);

    /// The game for a client that draws it. A game overrides this only to add to what its blocks show.
    fn view(&self) -> GameView {
        view_of_blocks(self)
    }

    fn hint(&self) -> Message;

    /// Gives the game someone to say its word to, or nobody. Returns whether it is a game that does so.
    fn set_listener(&mut self, _listener: Option<Listener>) -> bool {
        false
    }

    /// Tells a game with a clock how long it has been going. This is called before each line.
    fn set_time(&mut self, _time: Duration) {}

    /// The time at which its clock runs out, if one is running. It ends only at the first line after that.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    /// Whether `line` is for the game even though it looks like a command.
    fn claims(&self, line: &str) -> bool;

    /// Whether a whole answer must now follow `guess`, so that a bare word is never one.
    fn needs_guess_command(&self) -> bool {
        false
    }

    /// This runs on an I/O thread, so a move that needs a search returns [`Step::Slow`].
    fn play(&mut self, line: &str, out: &mut Vec<Block>) -> Step;

    /// Makes a move that [`Self::play`] found slow. It is called on a copy of the game, on another thread.
    fn play_slowly(&mut self, line: &str, _finder: &Finder, out: &mut Vec<Block>) -> Step {
        self.play(line, out)
    }

    /// Tells the dealer what later games need to know of a slow move.
    fn remember(&self, _dealer: &mut Dealer) {}

    fn progress(&self) -> Progress;

    /// What solvers in a race are ranked by before their time. Lower is better.
    fn penalty(&self) -> u8 {
        self.progress().misses
    }

    /// The whole words that were tried and were wrong, for a teacher's report.
    fn wrong_answers(&self) -> Vec<String> {
        Vec::new()
    }

    /// What `review` goes over once the game has ended, or its refusal.
    fn review(&self) -> Result<Box<dyn Review>, Message> {
        Err(Message::NoReview(NoReview::NoGame))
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
    /// Nothing has changed yet. The line is to be given to [`Game::play_slowly`].
    Slow,
}

/// A look back over a finished game. It is worked out a step at a time, so that other searches get turns.
pub trait Review: fmt::Debug + Send {
    fn is_done(&self) -> bool;

    /// Works out one more step. That may be a search by the solver, so keep it off the I/O threads.
    fn advance(&mut self, finder: &Finder);

    fn tell(&self, out: &mut Vec<Block>);
}

/// `Clone` and `Serialize`, in a form that a `dyn Game` can have. No game implements this by hand.
pub trait GameData {
    fn boxed_clone(&self) -> Box<dyn Game>;

    fn to_value(&self) -> serde_json::Result<Value>;
}

impl<G: Game + Clone + Serialize + 'static> GameData for G {
    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn to_value(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }
}

impl Clone for Box<dyn Game> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl Serialize for dyn Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.kind(), self.to_value().map_err(serde::ser::Error::custom)?).serialize(serializer)
    }
}

/// Shows only its kind, since the rest is secret.
impl fmt::Debug for dyn Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Game({})", self.kind().name)
    }
}

pub(super) fn restore<G: Game + DeserializeOwned + 'static>(
    saved: Value,
) -> serde_json::Result<Box<dyn Game>> {
    Ok(Box::new(G::deserialize(saved)?))
}

pub(super) fn view_of_blocks(game: &(impl Game + ?Sized)) -> GameView {
    let (mut view, mut blocks) = (GameView::default(), Vec::new());
    game.open(&mut blocks);
    view.add(blocks);
    view
}

pub(super) fn refuse(refusal: Message, out: &mut Vec<Block>) -> Step {
    out.push(refusal.into());
    Step::Unchanged
}

pub(super) fn hint_for(secret: &Secret) -> Message {
    Message::Hint { hint: secret.clue(), shuffled: None }
}
