//! Why a whole file is refused.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::advice::Advice;
use super::sheet::PreviewRow;
use super::warning::Warning;

/// A refusal in one line: the file, the cause and the remedy. It never quotes the list.
#[derive(thiserror::Error)]
pub struct ListError {
    path: PathBuf,
    refusal: Box<Rejection>,
}

impl ListError {
    pub(super) fn new(path: &Path, refusal: impl Into<Rejection>) -> Self {
        Self { path: path.to_owned(), refusal: Box::new(refusal.into()) }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn refusal(&self) -> &Rejection {
        &self.refusal
    }
}

impl fmt::Display for ListError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `Debug` escapes any control character in the path.
        write!(formatter, "{:?} {}", self.path, self.refusal)?;
        if self.refusal.is_about_layout() {
            formatter
                .write_str("; \"wordhall check\" shows its rows, and the --columns or --separator to add")?;
        }
        Ok(())
    }
}

/// Leaves out the rows, which are secrets.
impl fmt::Debug for ListError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "ListError({:?}, {:?})", self.path, self.refusal.cause)
    }
}

/// Why a list is refused, and what its author needs in order to mend that.
///
/// Its text continues a sentence that starts with the list's name ("The file is empty; ..."). The text names
/// no flag and quotes nothing from the list. The other fields do quote it, so they must not be logged.
#[derive(Debug)]
pub struct Rejection {
    pub cause: Cause,
    /// Counted from 1, if a workbook has several that hold something.
    pub sheet: Option<usize>,
    /// The names of all the sheets, if there are several.
    pub sheets: Box<[String]>,
    /// Whether the advice holds only if that sheet is read alone, since it would spoil the others.
    pub is_for_one_sheet: bool,
    /// The first 20 rows of that sheet, if it was read so far.
    pub rows: Box<[PreviewRow]>,
    /// The likeliest first.
    pub advice: Vec<Advice>,
    /// Why rows were skipped, if that is the cause.
    pub warnings: Box<[Warning]>,
}

impl Rejection {
    /// The number of the sheet to choose along with the advice, if one must be.
    pub fn only_sheet(&self) -> Option<usize> {
        self.sheet.filter(|_| self.is_for_one_sheet)
    }

    /// Whether choosing the columns or the separator may make the list readable.
    pub fn is_about_layout(&self) -> bool {
        match self.cause {
            Cause::Ambiguous(_)
            | Cause::UnclearHeader(_)
            | Cause::NoSuchColumn(_)
            | Cause::SeparatorInWords
            | Cause::MostRowsSkipped => true,
            Cause::NoEntries => !self.advice.is_empty(),
            _ => false,
        }
    }
}

impl From<Cause> for Rejection {
    fn from(cause: Cause) -> Self {
        Self {
            cause,
            sheet: None,
            sheets: Box::default(),
            is_for_one_sheet: false,
            rows: Box::default(),
            advice: Vec::new(),
            warnings: Box::default(),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = self.sheet {
            write!(formatter, "(sheet {sheet}) ")?;
        }
        self.cause.fmt(formatter)
    }
}

/// Each message continues a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("cannot be read: {0}; check its name, its folder and its permissions")]
    Unreadable(#[from] io::Error),
    #[error("is a folder; name the file inside it")]
    Folder,
    #[error("is too large, over {}; shorten it, or check that it is the right file", size(*.0))]
    TooLarge(usize),
    #[error("is too large when unpacked, over {}; shorten it, or save the words as CSV", size(*.0))]
    TooLargeUnpacked(usize),
    #[error(
        "has a sheet of {rows} rows by {columns} columns, too large for the few cells that it fills; \
         delete the cell that lies far from the list, or copy the list to a new file"
    )]
    FarCell { rows: u64, columns: u64 },
    #[error("takes too much time or memory to read; copy the words to a new file, or save them as CSV")]
    TooComplex,
    #[error("has over {0} sheets; copy those with words to a new file")]
    TooManySheets(usize),
    #[error("has no such sheet as the one chosen; give its name, or its number from 1 to {0}")]
    NoSuchSheet(usize),
    #[error("has over {0} entries; shorten it")]
    TooManyEntries(usize),
    #[error("is empty; put one word on each line and save it again")]
    Empty,
    #[error("is {0}, not a plain list; save the words as CSV or as plain text (UTF-8)")]
    OtherFormat(&'static str),
    #[error("can be read in two ways at line {0}")]
    Ambiguous(usize),
    #[error("names its columns at line {0}, but it is not clear which one holds the words")]
    UnclearHeader(usize),
    #[error("has no such column as the one chosen for the {0}")]
    NoSuchColumn(&'static str),
    #[error("would have a separator left in most of its words")]
    SeparatorInWords,
    #[error("would have most of its rows skipped")]
    MostRowsSkipped,
    #[error("has no usable entry; put one word on each line")]
    NoEntries,
    #[error(
        "has no word made only of Latin letters; a dictionary needs one such word on each line, alone or as WORD;SCORE"
    )]
    NoDictionaryWords,
}

fn size(bytes: usize) -> String {
    if bytes.is_multiple_of(1 << 20) { format!("{} MiB", bytes >> 20) } else { format!("{bytes} bytes") }
}
