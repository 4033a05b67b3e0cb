//! The tables, each with a type for its rows. A row's fields are its columns, in order.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::grid::Grid;
use super::matches::MatchStandingRow;
use super::play::Outcome;
use super::wheel::AuditionRow;

/// In JSON, a variant's name in snake case is the table's `code`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", content = "rows", rename_all = "snake_case")]
pub enum Table {
    Menu(Vec<MenuRow>),
    Commands(Vec<CommandRow>),
    Who(Vec<WhoRow>),
    Standings(Vec<StandingRow>),
    MatchStandings(Vec<MatchStandingRow>),
    Results(Vec<ResultRow>),
    Review(Vec<ReviewRow>),
    Audition(Vec<AuditionRow>),
    Answers(Vec<AnswerRow>),
    Corrections(Vec<CorrectionRow>),
    Marks(Vec<MarkRow>),
    ReportWords(Vec<ReportWordRow>),
    ReportPupils(Vec<ReportPupilRow>),
    Progress(Vec<ProgressRow>),
    PupilWords(Vec<ReportWordRow>),
}

impl Table {
    pub(super) fn row_count(&self) -> usize {
        match self {
            Self::Menu(rows) => rows.len(),
            Self::Commands(rows) => rows.len(),
            Self::Who(rows) => rows.len(),
            Self::Standings(rows) => rows.len(),
            Self::MatchStandings(rows) => rows.len(),
            Self::Results(rows) => rows.len(),
            Self::Review(rows) => rows.len(),
            Self::Audition(rows) => rows.len(),
            Self::Answers(rows) => rows.len(),
            Self::Corrections(rows) => rows.len(),
            Self::Marks(rows) => rows.len(),
            Self::ReportWords(rows) => rows.len(),
            Self::ReportPupils(rows) => rows.len(),
            Self::Progress(rows) => rows.len(),
            Self::PupilWords(rows) => rows.len(),
        }
    }

    pub(super) fn grid(&self) -> Grid {
        match self {
            Self::Menu(rows) => Grid::of(rows),
            Self::Commands(rows) => Grid::of(rows),
            Self::Who(rows) => who_grid(rows),
            // A game that ranks by letters tried has no cells to find, and a terminal has no room for both columns.
            Self::Standings(rows) if rows.iter().any(|row| row.letters_tried.is_some()) => {
                Grid::of(rows).without("found")
            }
            Self::Standings(rows) => Grid::of(rows),
            // People are shown one running total.
            Self::MatchStandings(rows) if rows.iter().all(|row| row.misses.is_none()) => {
                Grid::of(rows).without("solved").without("misses")
            }
            Self::MatchStandings(rows) => Grid::of(rows).without("solved"),
            Self::Results(rows) => Grid::of(rows),
            Self::Review(rows) => Grid::of(rows),
            Self::Audition(rows) => Grid::of(rows),
            Self::Answers(rows) => Grid::of(rows),
            Self::Corrections(rows) => Grid::of(rows),
            Self::Marks(rows) => Grid::of(rows),
            Self::ReportWords(rows) => Grid::of(rows),
            Self::ReportPupils(rows) => Grid::of(rows),
            Self::Progress(rows) => Grid::of(rows),
            Self::PupilWords(rows) => Grid::of(rows),
        }
    }
}

/// A terminal has no room for every column, so it gets those that say most just now.
fn who_grid(rows: &[WhoRow]) -> Grid {
    let is_match = rows.iter().any(|row| row.points.is_some());
    let grid = Grid::of(rows).without(if is_match { "score" } else { "points" });
    if rows.iter().any(|row| row.missed.is_some()) {
        return grid.without("found").without("misses").without("role");
    }
    let grid = grid.without("board").without("missed");
    if is_match && rows.iter().all(|row| row.found.is_none()) {
        return grid.without("found").without("misses");
    }
    grid
}

/// How a member stands in a round. It is never `won` or `lost`, which a script takes to be about its own game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Waiting,
    Playing,
    Solved,
    Unsolved,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Host,
    Bot,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MenuRow {
    pub number: Option<u8>,
    pub command: &'static str,
    pub summary: &'static str,
    pub group: MenuGroup,
}

/// In the order of the menu.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MenuGroup {
    /// The three that have numbers.
    #[default]
    First,
    Together,
    Daily,
    More,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommandRow {
    /// As it is typed at this prompt, with its arguments.
    pub command: String,
    pub summary: &'static str,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WhoRow {
    pub player: String,
    pub status: Status,
    pub found: Option<u8>,
    pub misses: Option<u8>,
    pub score: u32,
    /// Their total in the match that is under way.
    pub points: Option<u32>,
    pub role: Option<Role>,
    /// These two are only for a reader who knows the word already.
    pub board: Option<String>,
    pub missed: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StandingRow {
    /// Empty if they are unranked, or if their place is withheld.
    pub place: Option<usize>,
    pub player: String,
    pub status: Status,
    pub found: u8,
    pub misses: u8,
    pub seconds: u64,
    pub score: u32,
    pub points: u32,
    /// Only in a game that ranks by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub letters_tried: Option<u8>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ResultRow {
    pub round: u32,
    pub word: String,
    pub player: String,
    pub result: Option<Outcome>,
    pub misses: u8,
    pub seconds: u64,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewRow {
    pub guess: String,
    pub hit: bool,
    /// How many dictionary words fitted before the guess.
    pub fits: usize,
    /// The percentage of those in which the guess is right.
    pub chance: Option<u8>,
    /// The solver's letter.
    pub best: Option<String>,
    /// How many words fitted after the guess, unless it won the game.
    pub left: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnswerRow {
    pub number: usize,
    pub answer: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CorrectionRow {
    pub word: String,
    pub answer: Option<String>,
    pub right: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkRow {
    pub player: String,
    pub right: usize,
    /// How many words they were marked on.
    pub words: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportWordRow {
    pub word: String,
    pub tries: u32,
    pub first_try: u32,
    pub solved: u32,
    pub wrong_answers: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportPupilRow {
    pub player: String,
    pub tries: u32,
    pub first_try: u32,
    pub solved: u32,
    pub hard_words: Option<String>,
}

/// What one pupil has done on one topic.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProgressRow {
    pub player: Arc<str>,
    /// Null for the words that have no topic.
    pub topic: Option<Arc<str>>,
    pub words: usize,
    /// Different words, outside tests.
    pub solved: u32,
    /// Outside tests.
    pub tries: u32,
    /// In the latest test.
    pub mark: Option<u32>,
    pub out_of: Option<u32>,
    /// The date of the latest try, in UTC.
    pub last: Option<String>,
    /// The same try's time in seconds since 1970, from which a client can work out its own date.
    pub last_at: Option<i64>,
}

/// A table that may have thousands of rows, which are not made until it is written.
#[derive(Clone)]
pub struct LazyTable {
    pub(super) row_count: usize,
    build: Arc<dyn Fn() -> Table + Send + Sync>,
}

impl LazyTable {
    pub fn new(row_count: usize, build: impl Fn() -> Table + Send + Sync + 'static) -> Self {
        Self { row_count, build: Arc::new(build) }
    }

    pub(super) fn build(&self) -> Table {
        (self.build)()
    }

    pub(super) fn csv(&self) -> String {
        self.build().grid().csv()
    }
}

impl fmt::Debug for LazyTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "LazyTable({} rows)", self.row_count)
    }
}
