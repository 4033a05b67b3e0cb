//! Reads word lists and dictionaries as people save them, by the rules in `docs/word-lists.md`.
//!
//! A list is read in three stages, each of which can be used alone. [`read_bytes`] and [`read_files`] run them all.
//!
//! | Stage | From, to | Helped by |
//! |---|---|---|
//! | `table` | Bytes to cells | `file`, `encoding`, `text`, `markdown`, `detect`, `anki`, `html`, `workbook` |
//! | `layout` | A sheet to what its rows and columns mean | `plan`, `headings`, `header`, `shape` |
//! | `entries` | Both to secrets | `sense`, the last check on the whole reading |
//!
//! What is certain is recognised. Anything else is a [`Rejection`], which has the first rows and the [`Advice`]
//! that would settle them. A list that is data already needs no reading, and `exact` only checks it.

mod advice;
mod affixes;
mod anki;
mod detect;
mod dictionary;
mod encoding;
mod entries;
mod error;
mod exact;
mod file;
mod header;
mod headings;
mod html;
mod labels;
mod layout;
mod list;
mod markdown;
mod markup;
mod options;
mod plan;
mod sense;
mod separator;
mod shape;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod warning;
mod workbook;
mod write;

pub use self::advice::Advice;
pub use self::dictionary::read_dictionary;
pub use self::error::{Cause, ListError, Rejection};
pub use self::exact::{Entry, check_entries};
pub use self::list::{Report, read_bytes, read_files};
pub use self::options::{ColumnChoice, Options};
pub use self::separator::Separator;
pub use self::sheet::PreviewRow;
pub use self::write::{is_download, write_csv};
