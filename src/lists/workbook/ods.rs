//! Measures an `.ods` before it is read.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::budget::{Budget, DAMAGED, FREE_CELLS};
use crate::lists::error::Cause;

/// Counts what calamine would build of an `.ods`, where a few bytes repeat a cell or a row a million times.
pub fn check_size(content: impl Read, max_bytes: usize) -> Result<(), Cause> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut budget = Budget::new(max_bytes);
    // Empty cells are built too, wherever another cell follows them in their row.
    let mut cells_built: u64 = 0;
    let mut sheet = OdsSheet::default();
    let mut cell: Option<OdsCell> = None;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let start = reader.buffer_position();
        match reader.read_event_into(&mut buffer).or(Err(DAMAGED))? {
            Event::Start(tag) => match (tag.name().as_ref(), &mut cell) {
                ("table:table-row" | "table:table-cell" | "table:covered-table-cell", Some(_)) => {
                    return Err(DAMAGED);
                }
                ("table:table-row", None) => sheet.start_row(count(&tag, "table:number-rows-repeated")),
                ("table:table-cell" | "table:covered-table-cell", None) => {
                    cell = Some(OdsCell::new(&tag, start))
                }
                ("text:s", Some(cell)) => cell.spaces = cell.spaces.saturating_add(count(&tag, "text:c")),
                _ => {}
            },
            Event::End(tag) => match (tag.name().as_ref(), &cell) {
                ("table:table-cell" | "table:covered-table-cell", Some(ended)) => {
                    let copies = sheet.add(ended);
                    let bytes = (reader.buffer_position() - ended.start).saturating_add(ended.spaces);
                    budget.spend_bytes(copies.saturating_mul(bytes))?;
                    cell = None;
                }
                ("table:table-row", None) => cells_built = cells_built.saturating_add(sheet.last_cell_column),
                ("table:table", None) => {
                    budget.spend_cells(sheet.filled, sheet.rows, sheet.columns)?;
                    if cells_built > FREE_CELLS.max(max_bytes as u64 / 8) {
                        return Err(Cause::TooLargeUnpacked(max_bytes));
                    }
                    sheet = OdsSheet::default();
                }
                _ => {}
            },
            Event::Eof if sheet.next_row > 0 => return Err(DAMAGED),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

#[derive(Default)]
struct OdsSheet {
    /// How far the filled cells reach.
    rows: u64,
    columns: u64,
    filled: u64,
    next_row: u64,
    row_copies: u64,
    next_column: u64,
    last_cell_column: u64,
}

struct OdsCell {
    /// Its offset in the XML.
    start: u64,
    copies: u64,
    spaces: u64,
    is_filled: bool,
}

impl OdsSheet {
    fn start_row(&mut self, copies: u64) {
        self.next_row = self.next_row.saturating_add(copies);
        self.row_copies = copies;
        self.next_column = 0;
        self.last_cell_column = 0;
    }

    /// Returns how many filled cells this makes.
    fn add(&mut self, cell: &OdsCell) -> u64 {
        self.last_cell_column = self.next_column;
        self.next_column = self.next_column.saturating_add(cell.copies);
        if !cell.is_filled {
            return 0;
        }
        let copies = cell.copies.saturating_mul(self.row_copies);
        self.filled = self.filled.saturating_add(copies);
        self.rows = self.next_row;
        self.columns = self.columns.max(self.next_column);
        copies
    }
}

impl OdsCell {
    fn new(tag: &BytesStart<'_>, start: u64) -> Self {
        let is_filled =
            ["office:", "table:formula", "calcext:value-type"].iter().any(|name| tag.contains(name));
        Self { start, copies: count(tag, "table:number-columns-repeated"), spaces: 0, is_filled }
    }
}

/// A count that is 1 unless the attribute says more. One that cannot be read is taken to be huge.
fn count(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    match tag.try_get_attribute(attribute) {
        Ok(None) => 1,
        Ok(Some(count)) => count.value.parse().map_or(u64::MAX, |count: u64| count.max(1)),
        Err(_) => u64::MAX,
    }
}
