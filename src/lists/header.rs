//! Finds the row that names the columns.

use super::error::Cause;
use super::rows::Row;
use super::separator::Separator;
use super::warning::{Reason, Warnings};
use crate::words::tidy;

/// How far down a header is looked for.
pub const MAX_TITLE_ROWS: usize = 20;
/// How far along a line its names are looked for, before the separator is known.
pub const MAX_COLUMNS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Word,
    Hint,
    Topic,
}

impl Role {
    fn of(cell: &str) -> Option<Self> {
        let name = tidy(cell).trim_matches(['"', ':', ' ']).to_ascii_lowercase();
        match name.strip_suffix("(s)").or_else(|| name.strip_suffix('s')).unwrap_or(&name) {
            "word" | "term" => Some(Self::Word),
            "hint" | "clue" | "definition" | "meaning" => Some(Self::Hint),
            "topic" | "category" | "categorie" => Some(Self::Topic),
            _ => None,
        }
    }
}

/// Which cell of a row is which, counted from 0.
#[derive(Clone, Copy)]
pub struct Columns {
    pub word: usize,
    pub hint: Option<usize>,
    pub topic: Option<usize>,
    /// How many cells a row may have, the ignored ones included.
    pub count: usize,
}

pub struct Header {
    pub line: usize,
    pub columns: Columns,
    pub separator: Option<Separator>,
}

pub fn names_words(cell: &str) -> bool {
    Role::of(cell) == Some(Role::Word)
}

/// Whether `row` could be a header, though it does not say where the words are or reads as an entry.
pub fn is_possible(row: &Row) -> bool {
    let is_card_side =
        ["front", "question", "answer"].iter().any(|side| row.cell(0).eq_ignore_ascii_case(side));
    row.width() > 1 && (is_card_side || names_words(row.cell(0)))
}

/// Whether `cells` name the words and the hints or topics, as no entry is likely to.
pub fn is_certain<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let roles: Vec<Role> = cells.into_iter().filter_map(Role::of).collect();
    roles.contains(&Role::Word) && roles.iter().any(|&role| role != Role::Word)
}

/// Takes a header of several columns off `rows`, with whatever stands above it.
pub fn take(rows: &mut Vec<Row>, warnings: &mut Warnings) -> Result<Option<Header>, Cause> {
    let Some(index) = find_certain(rows).or_else(|| find_likely(rows)) else { return Ok(None) };
    let row = &rows[index];
    let named = |role| (0..row.cells.len()).filter(move |&column| Role::of(row.cell(column)) == Some(role));
    let (Some(word), None) = (named(Role::Word).next(), named(Role::Word).nth(1)) else {
        return Err(Cause::NoSingleWordColumn(row.line));
    };
    let (hint, topic) = (named(Role::Hint).next(), named(Role::Topic).next());
    if hint.is_none() && row.filled().count() > 1 + usize::from(topic.is_some()) {
        warnings.add(row.line, Reason::NoHintColumn);
    }
    if named(Role::Hint).count() > 1 || named(Role::Topic).count() > 1 {
        warnings.add(row.line, Reason::RepeatedColumn);
    }
    // One short row is a title. Anything more could be entries, which must not vanish unnoticed.
    let is_short = rows[0].filled().count() < row.filled().count()
        && row.separator.is_none_or(|separator| separator.find(rows[0].cell(0)).is_none());
    let title_rows = usize::from(is_short);
    rows[title_rows..index].iter().for_each(|above| warnings.skip(above.line, Reason::AboveHeader));

    let columns = Columns { word, hint, topic, count: row.cells.len() };
    let header = Header { line: row.line, columns, separator: row.separator };
    rows.drain(..=index);
    Ok(Some(header))
}

/// Also splits the header into its cells, if it is written as `word - hint`.
fn find_certain(rows: &mut [Row]) -> Option<usize> {
    rows.iter_mut().take(MAX_TITLE_ROWS).position(|row| {
        for separator in [Separator::Dash, Separator::Colon] {
            let names = separator.split(row.cell(0), MAX_COLUMNS);
            if row.width() == 1 && is_certain(names.iter().copied()) {
                row.cells = names.into_iter().collect();
                row.separator = Some(separator);
            }
        }
        is_certain(row.filled())
    })
}

/// The first row of several cells, if they are all short labels and one of them is a known name.
fn find_likely(rows: &[Row]) -> Option<usize> {
    let index = rows.iter().take(2).position(|row| row.separator.is_some())?;
    let row = &rows[index];
    let is_label = |cell: &str| cell.split_whitespace().nth(2).is_none();
    let is_likely = row.filled().all(is_label) && row.filled().any(|cell| Role::of(cell).is_some());
    // A lone row heads nothing, though it may list "word" among its words.
    (is_likely && index + 1 < rows.len()).then_some(index)
}
