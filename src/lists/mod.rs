//! Reads word lists and dictionaries as people save them, by the rules in `docs/word-lists.md`.
//!
//! A file is decoded (`file`, `encoding`) and cut into rows (`separator`, `rows`). Its first rows
//! settle what each column means (`header`, `layout`, `shape`), and `entries` reads every row.

mod dictionary;
mod encoding;
mod entries;
mod error;
mod export;
mod file;
mod header;
mod layout;
#[cfg(test)]
mod properties;
mod rows;
mod separator;
mod shape;
#[cfg(test)]
mod tests;
mod warning;

use std::path::Path;

pub use self::dictionary::read_dictionary;
pub use self::error::ListError;
pub use self::warning::{Reason, Warning};

use self::encoding::Text;
use self::entries::Entries;
use self::error::Cause;
use self::export::Export;
use self::layout::Layout;
use self::rows::Row;
use self::separator::Separator;
use self::warning::Warnings;
use crate::words::Secret;

/// How many rows settle the layout. The rest are read one at a time, to save memory.
const SAMPLE_ROWS: usize = 10_000;

/// A `--words` file, and how it was read.
#[derive(Debug)]
pub struct WordList {
    /// In file order, and never empty.
    pub secrets: Vec<Secret>,
    /// Such as `UTF-8` or `windows-1252`.
    pub encoding: &'static str,
    /// The separator and the columns, for people.
    pub layout: String,
    /// In line order. Past a limit, the last one counts the rest.
    pub warnings: Vec<Warning>,
    /// How many rows were left out, whether or not `warnings` had room for them.
    pub skipped: usize,
}

/// Reads a `--words` file.
pub fn read_words(path: &Path) -> Result<WordList, ListError> {
    file::read(path).and_then(parse_words).map_err(|cause| ListError::new(path, cause))
}

fn parse_words(text: Text) -> Result<WordList, Cause> {
    let mut warnings = Warnings::default();
    if let Some(line) = text.doubtful_line {
        warnings.add(line, Reason::GuessedEncoding(text.encoding));
    }

    let export = Export::read(&text.content);
    let delimiter = export.delimiter.or_else(|| Separator::detect(&text.content, SAMPLE_ROWS));
    let csv = rows::standard_csv(&text.content, delimiter);
    let mut rows = rows::read(&csv, delimiter).map(|row| export.clean(row));
    let mut sample: Vec<Row> = rows.by_ref().take(SAMPLE_ROWS).collect();
    let layout = Layout::settle(&mut sample, &mut warnings)?;

    let mut entries = Entries::new(&layout, &mut warnings);
    for row in sample {
        entries.read(&row);
    }
    for mut row in rows {
        layout.prepare(&mut row);
        entries.read(&row);
    }
    let secrets = entries.into_secrets();

    let skipped = warnings.skipped();
    let warnings = warnings.into_list();
    if secrets.is_empty() {
        return Err(Cause::NoEntries(warnings));
    }
    Ok(WordList { secrets, encoding: text.encoding, layout: layout.to_string(), warnings, skipped })
}
