//! Makes secrets of rows, and says which rows it left out or has doubts about.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::header::{self, Columns};
use super::layout::Layout;
use super::rows::Row;
use super::separator::{Separator, without_marker};
use super::shape::Shape;
use super::warning::{Reason, Warnings};
use crate::words::Secret;

pub struct Entries<'a> {
    layout: &'a Layout,
    warnings: &'a mut Warnings,
    secrets: Vec<Secret>,
    first_lines: HashMap<Box<str>, usize>,
}

impl<'a> Entries<'a> {
    pub fn new(layout: &'a Layout, warnings: &'a mut Warnings) -> Self {
        Self { layout, warnings, secrets: Vec::new(), first_lines: HashMap::new() }
    }

    pub fn into_secrets(self) -> Vec<Secret> {
        self.secrets
    }

    /// Reads a row that the layout has prepared.
    pub fn read(&mut self, row: &Row) {
        match self.layout.shape {
            Shape::Phrases => {
                let phrase = Fields::word(&row.rest(0)).secret();
                self.keep(row, phrase, None);
            }
            Shape::Words => {
                for word in row.filled() {
                    let fields = Fields::word(word.trim_end_matches('.'));
                    let is_doubtful = holds_other_separator(fields.word, row.separator);
                    self.keep(row, fields.secret(), is_doubtful.then_some(Reason::SeparatorInWord));
                }
            }
            Shape::Table(columns) => match self.fields(row, columns) {
                Ok(fields) => self.keep(row, fields.secret(), self.doubt(row, &fields)),
                Err(reason) => self.warnings.skip(row.line, reason),
            },
        }
    }

    fn fields<'r>(&self, row: &'r Row, columns: Columns) -> Result<Fields<'r>, Reason> {
        let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
        let (word, hint) = (row.cell(columns.word), cell(columns.hint));
        let mut fields = Fields { hint: hint.into(), topic: cell(columns.topic), ..Fields::word(word) };

        if let Some(line) = self.layout.header_line
            && header::names_words(word)
            && header::is_certain(row.filled())
        {
            return Err(Reason::Repeats(line));
        }
        if row.width() == 1 {
            // With nothing after it, a separator is an unfinished entry's, or else a heading's colon.
            if fields.word.ends_with(':') && self.layout.separator != Some(Separator::Colon) {
                return Err(Reason::Title);
            }
            let unfinished = [":", " -", " –"].iter().find_map(|end| fields.word.strip_suffix(end));
            fields.word = unfinished.unwrap_or(fields.word);
        } else if row.width() > columns.count {
            let last = columns.count - 1;
            if columns.hint == Some(last) && row.separator != Some(Separator::Tab) && !hint.is_empty() {
                fields.hint = row.rest(last).into();
            } else if columns.hint.is_some_and(|hint| hint < columns.word) {
                return Err(Reason::UnclearWord);
            } else {
                fields.has_extra_cells = true;
            }
        }
        Ok(fields)
    }

    fn doubt(&self, row: &Row, fields: &Fields) -> Option<Reason> {
        let opens_quote = |text: &str| text.starts_with('"') && text.matches('"').count() == 1;
        // A header, a tab or a semicolon leaves no doubt about where the word ends.
        let is_delimited = (self.layout.header_line.is_some() && row.cells.len() > 1)
            || matches!(row.separator, Some(Separator::Tab | Separator::Semicolon));
        if row.last_line > row.line && self.swallows_rows(row) {
            Some(Reason::LongQuote(row.last_line))
        } else if [fields.word, &fields.hint, fields.topic].into_iter().any(opens_quote) {
            Some(Reason::OpenQuote)
        } else if fields.has_extra_cells {
            Some(Reason::ExtraCells)
        } else if !is_delimited && holds_other_separator(fields.word, row.separator) {
            Some(Reason::SeparatorInWord)
        } else {
            [&fields.hint, fields.topic]
                .iter()
                .any(|text| text.contains('\u{fffd}'))
                .then_some(Reason::Damaged)
        }
    }

    /// Whether the later lines of a quoted cell look like rows, as they do between two stray quotes.
    fn swallows_rows(&self, row: &Row) -> bool {
        let Some(separator) = self.layout.separator else { return false };
        row.filled().flat_map(|cell| cell.lines().skip(1)).any(|line| separator.find(line).is_some())
    }

    fn keep(&mut self, row: &Row, secret: Result<Secret, Reason>, doubt: Option<Reason>) {
        let secret = match secret {
            Ok(secret) => secret,
            Err(reason) => {
                self.warnings.skip(row.line, reason);
                if row.last_line > row.line {
                    self.warnings.add(row.line, Reason::LongQuote(row.last_line));
                }
                return;
            }
        };
        match self.first_lines.entry(secret.word().into()) {
            Entry::Occupied(first) => self.warnings.skip(row.line, Reason::Repeats(*first.get())),
            Entry::Vacant(first) => {
                first.insert(row.line);
                self.secrets.push(secret);
                if let Some(doubt) = doubt {
                    self.warnings.add(row.line, doubt);
                }
            }
        }
    }
}

/// The parts of one entry, as written.
struct Fields<'a> {
    word: &'a str,
    hint: Cow<'a, str>,
    topic: &'a str,
    has_extra_cells: bool,
}

impl<'a> Fields<'a> {
    fn word(cell: &'a str) -> Self {
        let word = without_marker(cell.trim());
        let unquoted = word.strip_prefix(['"', '“']).and_then(|word| word.strip_suffix(['"', '”']));
        Self { word: unquoted.unwrap_or(word), hint: "".into(), topic: "", has_extra_cells: false }
    }

    fn secret(&self) -> Result<Secret, Reason> {
        Secret::new(self.word, &self.hint, self.topic).map_err(Reason::Unplayable)
    }
}

/// The row's `own` separator gets into a word only by quoting, which shows that it is meant.
fn holds_other_separator(word: &str, own: Option<Separator>) -> bool {
    let is_plain = word.chars().all(char::is_alphanumeric);
    let is_other = |separator: Separator| Some(separator) != own && separator.find(word).is_some();
    !is_plain
        && (word.contains(['|', '=']) || word.contains("   ") || Separator::ALL.into_iter().any(is_other))
}
