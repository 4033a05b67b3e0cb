//! Settles, from the first rows of a list, how every row is to be read.

use std::fmt;

use super::error::Cause;
use super::header::{self, Header};
use super::rows::{Row, most};
use super::separator::{Separator, without_marker};
use super::shape::{self, Shape, WORD_HINT};
use super::warning::{Reason, Warnings};

pub struct Layout {
    pub shape: Shape,
    pub header_line: Option<usize>,
    /// The one that most rows use.
    pub separator: Option<Separator>,
    /// Empty columns to the left of a list without a header.
    margin: usize,
    is_numbered: bool,
    /// The dash or colon that splits rows of one cell, if the list is written that way.
    splitter: Option<Separator>,
}

impl Layout {
    /// Takes the title and header off `rows`, and leaves the others prepared.
    pub fn settle(rows: &mut Vec<Row>, warnings: &mut Warnings) -> Result<Self, Cause> {
        match header::take(rows, warnings)? {
            Some(header) => Ok(Self::under(&header, rows)),
            None => Self::infer(rows, warnings),
        }
    }

    /// Gives a row the cells that [`Self::shape`] speaks of.
    pub fn prepare(&self, row: &mut Row) {
        self.drop_left_columns(row);
        self.split(row);
    }

    fn plain(shape: Shape) -> Self {
        Self { shape, header_line: None, separator: None, margin: 0, is_numbered: false, splitter: None }
    }

    fn under(header: &Header, rows: &mut [Row]) -> Self {
        let layout = Self {
            header_line: Some(header.line),
            separator: header.separator,
            splitter: header.separator.filter(|separator| separator.delimiter().is_none()),
            ..Self::plain(Shape::Table(header.columns))
        };
        rows.iter_mut().for_each(|row| layout.prepare(row));
        layout
    }

    fn infer(rows: &mut Vec<Row>, warnings: &mut Warnings) -> Result<Self, Cause> {
        let mut layout = Self::plain(Shape::Table(WORD_HINT));
        let indent = |row: &Row| row.cells.iter().position(|cell| !cell.trim().is_empty());
        layout.margin = rows.iter().filter_map(indent).min().unwrap_or(0);
        layout.is_numbered = is_numbered(rows, layout.margin);
        let only_first_is_unmarked = only_first(rows, |row| !is_marked(row, layout.margin));
        let first_is_marked = rows.first().is_some_and(|row| is_marked(row, layout.margin));
        rows.iter_mut().for_each(|row| layout.drop_left_columns(row));

        if let [first, others @ ..] = &rows[..]
            && first.width() == 1
            && header::names_words(first.cell(0))
            && !most(others, |row| row.width() > 1 || splitter_in(row).is_some())
        {
            layout.header_line = Some(rows.remove(0).line);
            return Ok(Self { shape: Shape::Phrases, ..layout });
        }

        layout.splitter = splitter(rows);
        rows.iter_mut().for_each(|row| layout.split(row));
        if !first_is_marked && starts_with_title(rows) {
            warnings.skip(rows.remove(0).line, Reason::Title);
        } else if only_first_is_unmarked
            || only_first(rows, |row| row.width() == 1)
            || rows.first().is_some_and(header::is_possible)
        {
            warnings.add(rows[0].line, Reason::MaybeTitle);
        }
        layout.separator = commonest(rows.iter().filter_map(|row| row.separator));
        layout.shape = shape::infer(rows, layout.separator, warnings)?;
        Ok(layout)
    }

    fn drop_left_columns(&self, row: &mut Row) {
        let is_number = self.is_numbered && !row.cell(self.margin).contains(char::is_alphabetic);
        let margin = (0..self.margin).take_while(|&column| row.cell(column).is_empty()).count();
        let dropped = margin + usize::from(is_number);
        if dropped > 0 {
            row.cells = row.cells.iter().skip(dropped).collect();
            row.separator = row.separator.filter(|_| row.width() > 1);
        }
    }

    fn split(&self, row: &mut Row) {
        let Some(usual) = self.splitter.filter(|_| row.width() == 1) else { return };
        let text = without_marker(row.cell(0));
        let Some(separator) = usual.find(text).map(|_| usual).or_else(|| splitter_in(row)) else { return };
        let limit = match self.shape {
            Shape::Table(columns) if self.header_line.is_some() => columns.count,
            _ => WORD_HINT.count,
        };
        row.cells = separator.split(text, limit).into_iter().collect();
        row.separator = Some(separator);
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.separator {
            Some(separator) => write!(formatter, "{}-separated", separator.name())?,
            None => formatter.write_str("no separator")?,
        }
        if let Some(line) = self.header_line {
            write!(formatter, ", header on line {line}")?;
        }
        match self.shape {
            Shape::Words => formatter.write_str(", one row of words"),
            Shape::Table(columns) if self.separator.is_some() => {
                let first = 1 + self.margin + usize::from(self.is_numbered);
                [("word", Some(columns.word)), ("hint", columns.hint), ("topic", columns.topic)]
                    .into_iter()
                    .filter_map(|(name, column)| Some((name, first + column?)))
                    .try_for_each(|(name, column)| write!(formatter, ", {name} in column {column}"))
            }
            Shape::Phrases | Shape::Table(_) => formatter.write_str(", one word or phrase a row"),
        }
    }
}

/// Whether `column` holds bullets or counts the rows. Other numbers may be meant as the words.
fn is_numbered(rows: &[Row], column: usize) -> bool {
    let mut previous: u64 = 0;
    most(rows, |row| {
        let cell = row.cell(column);
        let number = cell.parse().ok();
        let counts_on = number == Some(previous.saturating_add(1));
        previous = number.unwrap_or(previous);
        counts_on || (!cell.is_empty() && without_marker(&format!("{cell} ")).is_empty())
    })
}

fn is_marked(row: &Row, column: usize) -> bool {
    let cell = row.cell(column);
    without_marker(cell) != cell || !cell.contains(char::is_alphabetic)
}

fn splitter_in(row: &Row) -> Option<Separator> {
    Separator::first_in(without_marker(row.cell(0)), &[Separator::Dash, Separator::Colon])
}

/// The list's usual dash or colon, unless more of its rows are in cells already.
fn splitter(rows: &[Row]) -> Option<Separator> {
    let separators = rows.iter().filter_map(|row| row.separator.or_else(|| splitter_in(row)));
    commonest(separators).filter(|separator| separator.delimiter().is_none())
}

fn starts_with_title(rows: &[Row]) -> bool {
    let [first, second, others @ ..] = rows else { return false };
    let is_label = first.width() == 1 && (first.cell(0).ends_with(':') || header::names_words(first.cell(0)));
    // Of two rows that look alike, neither is set off more than the other.
    let has_body = !others.is_empty() || second.width() > first.width();
    let is_set_off = has_body && second.follows_gap && !others.iter().any(|row| row.follows_gap);
    // A row that is split as others are is an entry, whatever follows it.
    let is_like_others =
        first.separator.is_some() && rows[1..].iter().any(|row| row.separator == first.separator);
    is_label || (is_set_off && !is_like_others)
}

fn commonest(separators: impl Iterator<Item = Separator>) -> Option<Separator> {
    let separators: Vec<Separator> = separators.collect();
    let count = |wanted: &Separator| separators.iter().filter(|&separator| separator == wanted).count();
    Separator::ALL.into_iter().rev().filter(|separator| count(separator) > 0).max_by_key(count)
}

/// Whether the first row passes `test`, and none of at least two others does.
fn only_first(rows: &[Row], test: impl Fn(&Row) -> bool) -> bool {
    rows.len() > 2 && test(&rows[0]) && !rows[1..].iter().any(test)
}
