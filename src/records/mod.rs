//! What is kept about players and classes, as plain data, and the rules by which it changes.

mod class;
mod key;
mod record;
mod report;

pub use class::{
    ClassChange, ClassId, ClassResult, ClassSettings, MAX_PUPILS, Pupil, ResultKind, StoredClass,
};
pub use key::{Key, KeyHash, random_code};
pub use record::{Change, Day, Record};
pub use report::{PupilRow, Report, Tries, WordRow};
