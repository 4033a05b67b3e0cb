//! Cuts text into rows of cells, each with the line that it starts on.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::separator::Separator;
use super::{export, header};

/// A row that is neither empty nor a comment.
pub struct Row {
    pub line: usize,
    /// Later than `line` if a quoted cell holds a line break.
    pub last_line: usize,
    /// Whether an empty row stands between this one and the one before.
    pub follows_gap: bool,
    /// As written, with their spaces and any empty ones at the end.
    pub cells: StringRecord,
    /// What stood between the cells, if there are several.
    pub separator: Option<Separator>,
}

impl Row {
    /// Trimmed, and empty if the row has no such cell.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    /// The cells that hold something, trimmed.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// How many columns there are up to the last filled cell.
    pub fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// The text from `column` on, with its delimiters put back.
    pub fn rest(&self, column: usize) -> String {
        let delimiter = self.separator.and_then(Separator::delimiter).unwrap_or(' ');
        let mut cells = self.cells.iter().take(self.width()).skip(column);
        let mut rest = cells.next().unwrap_or_default().to_owned();
        for cell in cells {
            rest.push(delimiter);
            rest.push_str(cell);
        }
        rest
    }

    /// A `#` comment, Excel's `sep=;`, or the fence around a list copied from a chat.
    fn is_comment(&self) -> bool {
        let first = self.cell(0);
        // A spreadsheet's numbering column is often headed "#".
        let is_header = || first == "#" && self.filled().any(header::names_words);
        (first.starts_with('#') && !is_header())
            || export::excel_delimiter(first).is_some()
            || first.starts_with("```")
    }
}

/// Whether more than half of `rows` pass `test`.
pub fn most<T>(rows: &[T], mut test: impl FnMut(&T) -> bool) -> bool {
    rows.iter().filter(|row| test(row)).count() * 2 > rows.len()
}

/// The rows of `csv`, which comes from [`standard_csv`].
pub fn read(csv: &[u8], delimiter: Option<Separator>) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(byte_of(delimiter))
        .terminator(Terminator::Any(b'\n'))
        .from_reader(csv);
    let mut previous_line = 0;
    std::iter::from_fn(move || {
        let mut follows_gap = false;
        loop {
            let mut cells = StringRecord::with_capacity(64, 4);
            // Rows of any width, read from valid UTF-8 in memory, leave no way to fail.
            reader.read_record(&mut cells).ok().filter(|&has_row| has_row)?;
            // A record's own position is that of the blank lines before it, so count back from its end.
            let last_line = reader.position().line() as usize - 1;
            let line = last_line - cells.as_slice().matches('\n').count();
            let is_empty = cells.as_slice().trim().is_empty();
            follows_gap |= is_empty || line > previous_line + 1;
            previous_line = last_line;
            let mut row = Row { line, last_line, follows_gap, cells, separator: None };
            if !is_empty && !row.is_comment() {
                row.separator = delimiter.filter(|_| row.filled().nth(1).is_some());
                return Some(row);
            }
        }
    })
}

/// Mends the quotes of a typed list, which would make a CSV reader swallow text or whole rows.
/// A cell counts as quoted only if its quotes enclose all of it, give or take spaces.
pub fn standard_csv(text: &str, delimiter: Option<Separator>) -> Cow<'_, [u8]> {
    if !text.contains('"') {
        return Cow::Borrowed(text.as_bytes());
    }
    let delimiter = delimiter.and_then(Separator::delimiter);
    let ends_cell = |character: char| character == '\n' || Some(character) == delimiter;
    let mut csv = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(plain_end) = rest.find(ends_cell) {
        let opening = rest.trim_start_matches(' ');
        let padding = &rest[..rest.len() - opening.len()];
        let enclosed = quoted(opening).filter(|(_, after)| after.starts_with(ends_cell));
        let (cell, after) = rest.split_at(plain_end);
        match enclosed {
            Some((inside, _)) => csv.extend(["\"", padding, inside, "\""]),
            None if cell.starts_with('"') => csv.extend(["\"", &cell.replace('"', "\"\""), "\""]),
            None => csv.push_str(cell),
        }
        let (end, next) = enclosed.map_or(after, |(_, after)| after).split_at(1);
        csv.push_str(end);
        rest = next;
    }
    Cow::Owned(csv.into_bytes())
}

/// What stands inside the quotes that `text` starts with, and what follows them and any spaces.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let body = text.strip_prefix('"')?;
    let mut end = body.find('"')?;
    while body[end + 1..].starts_with('"') {
        end += 2 + body[end + 2..].find('"')?;
    }
    Some((&body[..end], body[end + 1..].trim_start_matches(' ')))
}

fn byte_of(delimiter: Option<Separator>) -> u8 {
    // UTF-8 never holds 0xff, so with it each row is one cell.
    delimiter.and_then(Separator::delimiter).map_or(0xff, |character| character as u8)
}
