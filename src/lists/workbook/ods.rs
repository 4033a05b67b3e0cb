//! Measures an `.ods` before it is read, and notes how it shows its numbers.

use std::collections::HashMap;
use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::budget::{Budget, DAMAGED, FREE_CELLS};
use crate::lists::error::Cause;

/// What each cell that calamine builds counts for, against the limit on the unpacked size.
const BYTES_A_BUILT_CELL: u64 = 8;

/// The text that each number, date and time is shown as, by its sheet, row and column, all counted from 0.
/// The file has this text beside the value, but calamine gives only the value.
pub type ShownValues = HashMap<(usize, u64, u64), String>;

/// Counts what calamine would build of an `.ods`, where a few bytes repeat a cell or a row a million times.
pub fn scan(content: impl Read, max_bytes: usize) -> Result<ShownValues, Cause> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut budget = Budget::new(max_bytes);
    // Empty cells are built too, wherever another cell follows them in their row.
    let mut cells_built: u64 = 0;
    let mut sheet = OdsSheet::default();
    let mut cell: Option<OdsCell> = None;
    let (mut shown_values, mut sheets_ended) = (ShownValues::new(), 0);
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
                ("text:s", Some(cell)) => {
                    cell.spaces = cell.spaces.saturating_add(count(&tag, "text:c"));
                    cell.show(" ");
                }
                // A cell's comment comes before its own paragraph, so the last one counts.
                ("text:p", Some(OdsCell { shown: Some(shown), .. })) => shown.clear(),
                _ => {}
            },
            Event::Text(text) => {
                if let Some(cell) = &mut cell {
                    cell.show(&text.xml10_content());
                }
            }
            Event::GeneralRef(name) => {
                if let Some(cell) = &mut cell {
                    let entity = format!("&{};", name.xml10_content());
                    cell.show(&html_escape::decode_html_entities(&entity));
                }
            }
            Event::End(tag) => match (tag.name().as_ref(), &cell) {
                ("table:table-cell" | "table:covered-table-cell", Some(ended)) => {
                    let copies = sheet.add(ended);
                    let bytes = (reader.buffer_position() - ended.start).saturating_add(ended.spaces);
                    budget.spend_bytes(copies.saturating_mul(bytes))?;
                    if let Some(shown) = ended.shown.as_ref().filter(|shown| !shown.trim().is_empty()) {
                        for (row, column) in sheet.places_of_last_cell() {
                            shown_values.insert((sheets_ended, row, column), shown.clone());
                        }
                    }
                    cell = None;
                }
                ("table:table-row", None) => cells_built = cells_built.saturating_add(sheet.last_cell_column),
                ("table:table", None) => {
                    budget.spend_cells(sheet.filled, sheet.rows, sheet.columns)?;
                    if cells_built > FREE_CELLS.max(max_bytes as u64 / BYTES_A_BUILT_CELL) {
                        return Err(Cause::TooLargeUnpacked(max_bytes));
                    }
                    sheet = OdsSheet::default();
                    sheets_ended += 1;
                }
                _ => {}
            },
            Event::Eof if sheet.next_row > 0 => return Err(DAMAGED),
            Event::Eof => return Ok(shown_values),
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
    /// Its text so far, if its value is a number, a date or a time.
    shown: Option<String>,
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

    /// The row and column of each copy of the cell that was added last.
    fn places_of_last_cell(&self) -> impl Iterator<Item = (u64, u64)> {
        let rows = self.next_row - self.row_copies..self.next_row;
        rows.flat_map(|row| (self.last_cell_column..self.next_column).map(move |column| (row, column)))
    }
}

impl OdsCell {
    fn new(tag: &BytesStart<'_>, start: u64) -> Self {
        let is_filled =
            ["office:", "table:formula", "calcext:value-type"].iter().any(|name| tag.contains(name));
        let has_value = ["office:value", "office:date-value", "office:time-value"]
            .iter()
            .any(|name| matches!(tag.try_get_attribute(name), Ok(Some(_))));
        let copies = count(tag, "table:number-columns-repeated");
        Self { start, copies, spaces: 0, is_filled, shown: has_value.then(String::new) }
    }

    fn show(&mut self, text: &str) {
        if let Some(shown) = &mut self.shown {
            shown.push_str(text);
        }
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
