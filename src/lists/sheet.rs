//! Rows of cells, whatever kind of file they came from.

use std::collections::HashSet;
use std::ops::Range;

use super::separator::Separator;
use super::warning::Warning;
use crate::words::tidy;

/// How many rows settle the separator and the columns.
pub const SAMPLE_ROWS: usize = 10_000;
/// How far down a header is looked for, and how many rows a preview has.
pub const TOP_ROWS: usize = 20;
/// How far along a row its names are looked for, and how many cells a preview's row has.
pub const MAX_COLUMNS: usize = 64;
/// A spreadsheet has no more. Whatever follows stays in the last cell.
pub const MAX_CELLS_IN_ROW: usize = 1 << 20;

const MAX_PREVIEW_CHARS: usize = 200;

/// A text file, or one sheet of a workbook.
///
/// All its text is in one string, which the cells point into: a million rows cost three allocations.
#[derive(Debug, Default)]
pub struct Sheet {
    /// Empty for a text file.
    pub name: String,
    pub origin: Origin,
    /// What cut its lines into cells.
    pub delimiter: Option<Separator>,
    /// The dash or colon that cut most rows which the delimiter left whole.
    pub splitter: Option<Separator>,
    /// Where its cells may differ from the file's.
    pub warnings: Vec<Warning>,
    /// The text of the numbers and dates that a workbook may show in another way.
    pub unformatted: HashSet<String>,
    text: String,
    cells: Vec<Range<u32>>,
    rows: Vec<StoredRow>,
}

/// What wrote a sheet, where that says something about its columns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Text,
    Markdown,
    Workbook,
    Anki {
        /// Columns of Anki's own, such as the deck's name, which nobody typed on a card.
        own_columns: Vec<usize>,
        tags_column: Option<usize>,
    },
}

/// What is known of a row besides its cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct RowInfo {
    /// Counted from 1, as an editor or a spreadsheet shows it.
    pub line: u32,
    /// Later than `line` if a quoted cell holds a line break.
    pub last_line: u32,
    /// Whether an empty row stands between this one and the last that is no comment.
    pub follows_gap: bool,
    /// Whether its first cell was in quotes.
    pub is_quoted: bool,
    pub kind: RowKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowKind {
    #[default]
    Cells,
    /// Starts with `#`. It may yet be a heading.
    Comment,
    /// The file itself says that this row names the columns, as Markdown and Anki do.
    Header,
    /// Stands outside the tables of a Markdown file.
    Prose,
}

#[derive(Clone, Copy, Debug)]
struct StoredRow {
    info: RowInfo,
    first_cell: u32,
    /// Empty cells at the end are not stored, only counted.
    stored: u32,
    written: u32,
    /// How far the last cell is from the filled one before it, or 0 if there is none.
    last_step: u32,
    cut: Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cut {
    Delimiter,
    Dash,
    Colon,
}

/// A row that holds something.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Its place in [`Sheet::rows`].
    pub index: usize,
    sheet: &'a Sheet,
    stored: &'a StoredRow,
    cells: &'a [Range<u32>],
}

/// A row for people to see. Its cells are safe to print, and cut short if they are very long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PreviewRow {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Sheet {
    pub fn new(name: String, origin: Origin, delimiter: Option<Separator>) -> Self {
        Self { name, origin, delimiter, ..Self::default() }
    }

    /// A sheet like this one with no rows yet, to be filled with changed copies of them.
    pub fn emptied(&self, delimiter: Option<Separator>) -> Self {
        Self {
            warnings: self.warnings.clone(),
            unformatted: self.unformatted.clone(),
            ..Self::new(self.name.clone(), self.origin.clone(), delimiter)
        }
    }

    /// Adds a row, unless all its cells are empty, and tells whether it did.
    pub fn push(&mut self, info: RowInfo, cells: &[impl AsRef<str>]) -> bool {
        let Some(last) = cells.iter().rposition(|cell| !cell.as_ref().trim().is_empty()) else {
            return false;
        };
        let first_cell = self.cells.len() as u32;
        // The delimiters are kept, so that a hint which holds one can be had back whole.
        let delimiter = self.delimiter.as_ref().and_then(Separator::delimiter).unwrap_or(" ");
        for cell in &cells[..=last] {
            let start = self.text.len() as u32;
            self.text.push_str(cell.as_ref());
            self.cells.push(start..self.text.len() as u32);
            self.text.push_str(delimiter);
        }
        let (stored, written) = (last as u32 + 1, cells.len() as u32);
        let last_step = last_step(cells[..last].iter().map(AsRef::as_ref));
        self.rows.push(StoredRow { info, first_cell, stored, written, last_step, cut: Cut::Delimiter });
        true
    }

    /// Makes the last row a header, if it ends on `line`.
    pub fn mark_header(&mut self, line: u32) {
        if let Some(row) = self.rows.last_mut().filter(|row| row.info.last_line == line) {
            row.info.kind = RowKind::Header;
        }
    }

    /// Cuts the last cell of each row in the pieces that `split` gives, at the dash or colon that it names.
    pub fn split_last_cells(&mut self, split: impl Fn(Row<'_>) -> Option<(Separator, Vec<Range<usize>>)>) {
        let mut cells = Vec::with_capacity(self.cells.len());
        for index in 0..self.rows.len() {
            let row = self.row(index);
            let mut stored = StoredRow { first_cell: cells.len() as u32, ..*row.stored };
            cells.extend_from_slice(row.cells);
            if let Some((separator, pieces)) = split(row)
                && let Some(whole) = cells.pop()
            {
                let in_text = |offset: usize| whole.start + offset as u32;
                cells.extend(pieces.iter().map(|piece| in_text(piece.start)..in_text(piece.end)));
                stored.stored = cells.len() as u32 - stored.first_cell;
                stored.written = stored.stored;
                let before_last = &cells[stored.first_cell as usize..cells.len() - 1];
                stored.last_step = last_step(
                    before_last.iter().map(|cell| &self.text[cell.start as usize..cell.end as usize]),
                );
                stored.cut = if separator == Separator::Dash { Cut::Dash } else { Cut::Colon };
            }
            self.rows[index] = stored;
        }
        self.cells = cells;
    }

    /// Every row, comments included.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| self.row(index))
    }

    pub fn rows_without_comments(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows().filter(|row| row.kind() != RowKind::Comment)
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let stored = &self.rows[index];
        let cells = &self.cells[stored.first_cell as usize..][..stored.stored as usize];
        Row { index, sheet: self, stored, cells }
    }

    /// What stands between the word and the hint of most rows.
    pub fn separator(&self) -> Option<&Separator> {
        self.splitter.as_ref().or(self.delimiter.as_ref())
    }

    /// The first 20 rows as they were read, without comments and empty rows.
    pub fn preview(&self) -> Box<[PreviewRow]> {
        let shown = |cell: &str| tidy(&cell.chars().take(MAX_PREVIEW_CHARS).collect::<String>()).into_owned();
        let rows = self.rows_without_comments().take(TOP_ROWS);
        rows.map(|row| PreviewRow {
            line: row.line(),
            cells: row.cells().take(MAX_COLUMNS).map(shown).collect(),
        })
        .collect()
    }
}

impl<'a> Row<'a> {
    pub fn line(self) -> usize {
        self.stored.info.line as usize
    }

    pub fn info(self) -> RowInfo {
        self.stored.info
    }

    pub fn kind(self) -> RowKind {
        self.stored.info.kind
    }

    /// With its spaces, and empty if the row has no such cell.
    pub fn raw(self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", |cell| &self.sheet.text[cell.start as usize..cell.end as usize])
    }

    /// Trimmed, and empty if the row has no such cell.
    pub fn cell(self, column: usize) -> &'a str {
        self.raw(column).trim()
    }

    /// Trimmed, up to the last that holds something.
    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.width()).map(move |column| self.cell(column))
    }

    /// The cells that hold something, trimmed.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn has_several_cells(self) -> bool {
        // `last_step` is 0 if only one cell is filled. It reaches the width if `skip` has dropped the others.
        (1..self.width()).contains(&(self.stored.last_step as usize))
    }

    /// How many columns there are up to the last filled cell.
    pub fn width(self) -> usize {
        self.cells.len()
    }

    /// How many cells were written, the empty ones at the end included.
    pub fn written_width(self) -> usize {
        self.width() + (self.stored.written - self.stored.stored) as usize
    }

    /// The text from `column` on, with its separators.
    pub fn rest(self, column: usize) -> &'a str {
        match (self.cells.get(column), self.cells.last()) {
            (Some(first), Some(last)) => self.sheet.text[first.start as usize..last.end as usize].trim(),
            _ => "",
        }
    }

    /// The text from the first filled cell on.
    pub fn text(self) -> &'a str {
        self.rest(self.indent())
    }

    /// How many empty cells it starts with.
    pub fn indent(self) -> usize {
        self.cells().take_while(|cell| cell.is_empty()).count()
    }

    /// The row without its first `count` cells.
    pub fn skip(self, count: usize) -> Self {
        Self { cells: self.cells.get(count..).unwrap_or_default(), ..self }
    }

    pub fn is_in_workbook(self) -> bool {
        self.sheet.origin == Origin::Workbook
    }

    /// Whether a dash or a colon cut it, which may as well have been meant as punctuation.
    pub fn is_split(self) -> bool {
        self.stored.cut != Cut::Delimiter
    }

    /// What stood between its cells, if there are several and the file is text.
    pub fn separator(self) -> Option<&'a Separator> {
        match self.stored.cut {
            Cut::Delimiter => self.sheet.delimiter.as_ref().filter(|_| self.has_several_cells()),
            Cut::Dash => Some(&Separator::Dash),
            Cut::Colon => Some(&Separator::Colon),
        }
    }
}

fn last_step<'a>(before_last: impl DoubleEndedIterator<Item = &'a str>) -> u32 {
    before_last.rev().position(|cell| !cell.trim().is_empty()).map_or(0, |empty| empty as u32 + 1)
}

/// Whether more than half of `rows` pass `test`.
pub fn most<T: Copy>(rows: &[T], mut test: impl FnMut(T) -> bool) -> bool {
    rows.iter().filter(|&&row| test(row)).count() * 2 > rows.len()
}

pub fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}
