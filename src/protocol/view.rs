//! All that is on a player's screen now, for a client that draws a screen instead of printing a dialogue.

use serde::{Deserialize, Serialize};

use super::matches::{MatchStandingRow, MatchView};
use super::play::{JsonBoard, Outcome};
use super::state::{RoomState, Speech, Stats, TestWord};
use super::table::{CorrectionRow, MarkRow, StandingRow, WhoRow};
use super::wheel::{AuditionRow, BestPicks, WheelView};

/// Each view is whole, so a client needs only the latest.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    /// In the order of the menu.
    pub games: Vec<GameEntry>,
    /// Whether `race` would find a seat.
    pub has_public_tables: bool,
    pub stats: Stats,
    /// One for each date that it is somewhere on Earth, in order.
    pub dailies: Vec<DailyView>,
    /// The game in progress.
    pub game: Option<GameView>,
    /// The last game that ended here. It stays until another begins, and in practice until the next one ends.
    pub last_game: Option<GameView>,
    pub room: Option<RoomView>,
}

impl View {
    pub(super) fn row_count(&self) -> usize {
        let Some(room) = &self.room else { return 0 };
        let standings = room.result.as_ref().map_or(0, |result| result.standings.len());
        let marks = room.test.as_ref().and_then(|test| test.marks.as_ref()).map_or(0, Vec::len);
        let totals = room.latest_match.as_ref().map_or(0, |latest| latest.standings.len());
        totals + room.who.len() + room.banned.len() + standings + marks
    }
}

/// Where the player stands with one day's word.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyView {
    pub date: String,
    /// Whether `daily` would deal a replay.
    pub is_over: bool,
    /// The try that counts, finished or not, if the record has it.
    pub game: Option<GameView>,
}

/// A game that can be started.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameEntry {
    /// Its command.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub takes_level: bool,
    pub takes_topic: bool,
    pub can_race: bool,
    /// Whether a friends' room can play it, in turns on one board.
    pub shares_board: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameView {
    /// Counts the games of this visit, from 1.
    pub number: u32,
    /// Its name in `games`.
    pub game: &'static str,
    pub occasion: Occasion,
    pub practice: Option<PracticeProgress>,
    /// The day of a daily.
    pub date: Option<String>,
    /// Whether the finder was used while this daily was unfinished.
    pub used_finder: bool,
    pub asks: Asks,
    /// The game's own commands, such as `guess`.
    pub commands: &'static [&'static str],
    pub board: Option<JsonBoard>,
    /// How long the word is, if the game says.
    pub letters: Option<usize>,
    /// What has been found of the word, written as a board's is.
    pub word: Option<String>,
    /// The hint, if the game shows it or the player has asked for it.
    pub hint: Option<Clue>,
    /// Whether `hint` would give one.
    pub can_hint: bool,
    /// Whether `best` would give advice on this board.
    pub can_advise: bool,
    /// The word to speak, for a client that is listening.
    pub say: Option<Speech>,
    /// The words to choose among.
    pub choices: Vec<Choice>,
    /// In the order that they were made.
    pub tries: Vec<Tried>,
    pub tries_left: Option<usize>,
    /// The board of the wheel or of its bonus round.
    pub wheel: Option<WheelView>,
    /// The boards of an audition.
    pub sheet: Vec<AuditionRow>,
    /// What is left of a game's own clock, if one is running.
    pub seconds_left: Option<u64>,
    /// These two come at the end of the wheel and of its bonus round.
    pub standings: Vec<MatchStandingRow>,
    pub best_picks: Option<BestPicks>,
    /// The sentences of the game that have no field here.
    pub notes: Vec<String>,
    pub ending: Option<GameEnding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    #[default]
    Solo,
    /// A game in a room's round.
    Race,
    /// A word of a pupil's practice.
    Practice,
}

/// Where a word stands in a pupil's practice.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PracticeProgress {
    /// It is over `words` for a word that was lost, and has come round once more.
    pub number: u8,
    pub words: u8,
    /// So far, this word included.
    pub solved: u8,
}

/// What a game takes as a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Asks {
    /// A letter, or the whole word.
    Letter,
    #[default]
    Word,
    /// The whole word, in which accents count.
    Spelling,
    /// A move at the wheel.
    Move,
    /// Three consonants and a vowel.
    Picks,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clue {
    pub text: String,
    /// Whether the text is the word's own letters in another order.
    pub shuffled: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub word: String,
    /// Whether it agrees with every try so far.
    pub possible: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tried {
    /// A letter or a whole word.
    pub guess: String,
    pub hit: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameEnding {
    pub result: Outcome,
    /// Null if it is withheld.
    pub word: Option<String>,
    pub misses: u8,
    /// The daily's line to share.
    pub share: Option<String>,
    pub can_review: bool,
    /// The game that "play again" deals.
    pub next: &'static str,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomView {
    #[serde(flatten)]
    pub state: RoomState,
    /// This member's name.
    pub you: String,
    /// The seconds left of a countdown.
    pub opens_in: Option<u64>,
    pub who: Vec<WhoRow>,
    /// The names that are kept out. It is empty for all but the host.
    pub banned: Vec<String>,
    #[serde(rename = "match")]
    pub latest_match: Option<MatchView>,
    /// The last round's, until another is dealt.
    pub result: Option<RoundResult>,
    /// The shared board, for players and watchers alike.
    pub wheel: Option<WheelView>,
    /// The language in which its words are spoken: the one that is set, or else a guess.
    pub spoken_language: Option<String>,
    /// The running test, or the last one until another round is dealt.
    pub test: Option<TestView>,
}

/// A member's own part in a spelling test. What everyone may see of it is in the room's state.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestView {
    pub round: u32,
    /// For the host, while it runs: the words so far.
    pub read_out: Vec<TestWord>,
    /// For the host, while it runs: the pupils who have not answered the current word.
    pub waiting_for: Vec<String>,
    /// For a pupil, while it runs: their answer to each word so far.
    pub answers: Vec<Option<String>>,
    /// For the host, once it is over.
    pub marks: Option<Vec<MarkRow>>,
    /// For a pupil who took it, once it is over.
    pub corrections: Option<Vec<CorrectionRow>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoundResult {
    pub round: u32,
    /// What it was a round of. The room may have chosen another game since.
    pub game: &'static str,
    pub word: String,
    pub standings: Vec<StandingRow>,
}
