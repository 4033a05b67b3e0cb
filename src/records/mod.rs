//! What is kept about players and classes, as plain data, and the rules by which it changes.

mod class;
mod dailies;
mod daily_scores;
mod gradebook;
mod key;
mod record;
mod report;
mod tally;

pub use class::{
    Ban, ClassChange, ClassId, ClassResult, ClassSettings, MAX_PUPILS, Pupil, ResultKind, StoredClass,
};
pub use dailies::{Dailies, DailyTry, Day};
pub use daily_scores::DailyScores;
pub use gradebook::Gradebook;
pub use key::{Key, KeyHash, is_code, random_code};
pub use record::{Change, Record};
pub use report::{HardWords, PupilRow, Report, Tries, WordRow};
#[cfg(test)]
pub use tally::MAX_WORDS;
pub use tally::{Tally, Try};
