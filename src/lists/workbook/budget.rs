//! Bounds what a workbook may make the reader build.

use crate::lists::error::Cause;

/// Sheets may always span this many cells. Larger ones need one filled cell in every [`MAX_SPARSENESS`].
pub const FREE_CELLS: u64 = 1_000_000;
const MAX_SPARSENESS: u64 = 8;

pub const DAMAGED: Cause = Cause::OtherFormat("a damaged or locked spreadsheet");

/// What the sheets of one workbook have used so far.
pub struct Budget {
    max_bytes: usize,
    bytes: u64,
    spanned_cells: u64,
    filled_cells: u64,
    /// The rows and columns of the sheet that spans the most cells, which a refusal names.
    largest: (u64, u64),
}

impl Budget {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, bytes: 0, spanned_cells: 0, filled_cells: 0, largest: (0, 0) }
    }

    pub fn spend_bytes(&mut self, bytes: u64) -> Result<(), Cause> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > self.max_bytes as u64 { Err(Cause::TooLargeUnpacked(self.max_bytes)) } else { Ok(()) }
    }

    /// Counts one cell's text, since a string that is stored once may fill any number of cells.
    /// Even an empty cell costs as much as its shortest XML.
    pub fn spend_cell_text(&mut self, text: &str) -> Result<(), Cause> {
        self.spend_bytes((text.len() + "<c/>".len()) as u64)
    }

    /// Counts a sheet whose `filled` cells reach as far as the given row and column, counted from 1.
    pub fn spend_cells(&mut self, filled: u64, rows: u64, columns: u64) -> Result<(), Cause> {
        self.filled_cells = self.filled_cells.saturating_add(filled);
        let span = rows.saturating_mul(columns);
        self.spanned_cells = self.spanned_cells.saturating_add(span);
        if span > self.largest.0.saturating_mul(self.largest.1) {
            self.largest = (rows, columns);
        }
        if self.spanned_cells > FREE_CELLS.max(self.filled_cells.saturating_mul(MAX_SPARSENESS)) {
            let (rows, columns) = self.largest;
            return Err(Cause::FarCell { rows, columns });
        }
        Ok(())
    }
}
