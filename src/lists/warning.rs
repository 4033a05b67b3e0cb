//! What the author of a list should know about single rows of it.

use std::fmt;

use crate::words::Flaw;

const MAX_WARNINGS: usize = 1_000;

/// A row that was skipped, or read in a way that its author may not have meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Counted from 1, if a workbook has several that hold something.
    pub sheet: Option<usize>,
    /// Counted from 1, as an editor shows it.
    pub line: usize,
    /// What is the matter there.
    pub reason: Reason,
}

impl Warning {
    pub(super) fn new(line: usize, reason: Reason) -> Self {
        Self { sheet: None, line, reason }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = self.sheet {
            write!(formatter, "sheet {sheet}, ")?;
        }
        write!(formatter, "line {}: {}", self.line, self.reason)
    }
}

/// The text of a warning. It holds nothing from the list, so it may be logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("{0}")]
    Unplayable(Flaw),
    #[error("repeats line {0}")]
    Repeats(usize),
    #[error("repeats an entry of an earlier sheet or file")]
    RepeatsEarlier,
    #[error("repeats line {0} with another meaning, so that entry has both")]
    Merged(usize),
    #[error("repeats an entry of an earlier sheet or file with another meaning, so that entry has both")]
    MergedWithEarlier,
    #[error("repeats an earlier word, whose hint has no room for another meaning")]
    NoRoomForMeaning,
    #[error("has nothing in the column of the words")]
    NoWord,
    #[error("taken for a remark and passed over, since it is not marked as the entries are")]
    Prose,
    #[error("taken for a title and passed over")]
    Title,
    #[error("passed over, since the header comes after it")]
    AboveHeader,
    #[error("has more cells than the header, so its word is unclear; put quotes around the hint")]
    UnclearWord,
    #[error("has cells past the last column, which are ignored; quote a hint that holds the separator")]
    ExtraCells,
    #[error("read as an entry; if it is a title, start it with #, and if a header, use \"word,hint\"")]
    MaybeTitle,
    #[error("read as a header; if it is an entry, put the header \"word,hint\" above it")]
    MaybeEntry,
    #[error("read as a header with no hint column; if there is one, name it \"hint\"")]
    NoHintColumn,
    #[error("names two hint or two topic columns, and the first is used; rename the other")]
    RepeatedColumn,
    #[error("read as a word and its hint; add a header to confirm it, or put one word on each line")]
    MaybeWords,
    #[error("read as a word and its hint; if the list has only phrases, start it with the header \"word\"")]
    MaybePhrase,
    #[error(
        "read as one phrase, since few rows have a comma; if it has a hint, add the header \"word,hint\""
    )]
    ReadAsPhrase,
    #[error("names other columns than line {0} does, but the rows below it are read in the same way")]
    OtherHeader(usize),
    #[error("column 2 is read as the hints, but another looks more like them; add a header to name them")]
    MaybeReordered,
    #[error("column 3 is read as the topics; if it is the rest of the hints, add the header \"word,hint\"")]
    MaybeLongHint,
    #[error("the word holds what may be a separator; if a hint follows it, use a tab or a comma throughout")]
    SeparatorInWord,
    #[error("a quote is opened and not closed, so it is kept as text")]
    OpenQuote,
    #[error("a quoted cell runs on to line {0}; if those are rows of their own, mend the quotes")]
    LongQuote(usize),
    #[error("the hint or topic holds a damaged character; type it again")]
    Damaged,
    #[error("a number or date may not be written as the spreadsheet shows it; check it, or type it as text")]
    Unformatted,
    #[error("HTML tags are left out, here and below; to keep them, use the header \"word,hint\"")]
    Html,
    #[error("the encoding is uncertain and was read as {0}; if letters look wrong, save the file as UTF-8")]
    GuessedEncoding(&'static str),
    #[error("this sheet is read as words, but may be notes; if it is, hide it")]
    MaybeNotes,
    #[error("this sheet is left out, since it looks like notes; to keep it, give it the header \"word\"")]
    Notes,
    #[error(
        "this sheet is left out, since it is not clear how to read it; give it a header, or choose it alone"
    )]
    UnclearSheet,
    #[error("this sheet is left out, since another was chosen")]
    OtherSheet,
    #[error("{0} more warnings from here on are not shown")]
    More(usize),
}

impl Reason {
    /// Whether it is about a whole sheet, and not just its line.
    pub fn is_about_sheet(self) -> bool {
        matches!(self, Self::MaybeNotes | Self::Notes | Self::UnclearSheet | Self::OtherSheet)
    }
}

/// Collects one file's warnings in bounded memory, and counts the rows that were left out.
#[derive(Default)]
pub struct Warnings {
    /// The sheet that the next warnings are about.
    pub sheet: Option<usize>,
    listed: Vec<Warning>,
    first_unlisted: Option<Warning>,
    unlisted: usize,
    skipped: usize,
}

impl Warnings {
    pub fn add(&mut self, line: usize, reason: Reason) {
        let warning = Warning { sheet: self.sheet, line, reason };
        // There are few sheets, and one that is left out must be told of.
        if self.listed.len() < MAX_WARNINGS || reason.is_about_sheet() {
            self.listed.push(warning);
        } else {
            self.first_unlisted.get_or_insert(warning);
            self.unlisted += 1;
        }
    }

    /// Warns about a row that gives no entry.
    pub fn skip(&mut self, line: usize, reason: Reason) {
        self.skipped += 1;
        self.add(line, reason);
    }

    /// Warns about a sheet that gives no entry. Its `rows` start at `line`.
    pub fn skip_sheet(&mut self, line: usize, rows: usize, reason: Reason) {
        self.skipped += rows;
        self.add(line, reason);
    }

    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// In order. Past a limit, the last one counts the rest.
    pub fn into_list(mut self) -> Vec<Warning> {
        self.listed.sort_by_key(|warning| (warning.sheet, warning.line));
        let more = self.first_unlisted.map(|first| Warning { reason: Reason::More(self.unlisted), ..first });
        self.listed.extend(more);
        self.listed
    }
}
