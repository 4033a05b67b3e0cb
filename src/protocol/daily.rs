//! What is said when a daily has ended.

use serde::Serialize;

/// The line to share.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyResult {
    pub date: String,
    pub misses: u8,
    pub used_hint: bool,
    pub used_finder: bool,
    #[serde(skip)]
    pub is_won: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DailyComparison {
    /// The solver's misses, unless it does not know the word.
    pub par: Option<u8>,
    /// The saved players who have finished this day's word.
    #[cfg_attr(test, ts(type = "number"))]
    pub players: u64,
    /// The percentage of them who did worse, unless they are too few.
    pub beaten: Option<u8>,
    pub streak: u32,
    /// Until midnight in UTC, when plain `daily` has a new word.
    pub next_in_seconds: u32,
    #[serde(skip)]
    pub is_saved: bool,
}
