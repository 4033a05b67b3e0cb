//! Cuts the tables of a Markdown file into rows of cells.

use super::labels::Label;
use super::separator::Separator;
use super::sheet::{MAX_CELLS_IN_ROW, MAX_COLUMNS, Origin, RowInfo, RowKind, SAMPLE_ROWS, Sheet};

/// What has been read of the table that the current line is in.
#[derive(PartialEq, Eq)]
enum TableSoFar {
    Nothing,
    /// Rows with no rule under them yet.
    Rows,
    /// A header with its rule, and any rows below that.
    Header,
}

pub fn has_table(text: &str) -> bool {
    text.lines().take(SAMPLE_ROWS).any(is_table_rule)
}

/// Whether `line` is like `|---|:--:|`, which stands under the header of a Markdown table.
fn is_table_rule(line: &str) -> bool {
    line.chars().all(|character| "|-: ".contains(character)) && line.contains('|') && line.contains('-')
}

pub fn read(text: &str) -> Sheet {
    let mut sheet = Sheet::new(String::new(), Origin::Markdown, Some(Separator::Pipe));
    let mut follows_gap = false;
    let mut table = TableSoFar::Nothing;
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        let info = RowInfo { line, last_line: line, follows_gap, ..RowInfo::default() };
        follows_gap = text.is_empty();
        if !text.contains('|') {
            table = TableSoFar::Nothing;
        }
        if is_table_rule(text) {
            // A later rule is only a border or a row of dashes, unless a second table has begun above it.
            if table == TableSoFar::Rows || names_columns(&sheet, line - 1) {
                sheet.mark_header(line - 1);
                table = TableSoFar::Header;
            }
        } else if text.starts_with('#') && !text.starts_with("# |") {
            sheet.push(RowInfo { kind: RowKind::Comment, ..info }, &[text]);
        } else if text.contains('|') {
            sheet.push(info, &cells_of(text));
            if table == TableSoFar::Nothing {
                table = TableSoFar::Rows;
            }
        } else if !text.starts_with("```") {
            sheet.push(RowInfo { kind: RowKind::Prose, ..info }, &[text]);
        }
    }
    sheet
}

fn cells_of(line: &str) -> Vec<String> {
    // No cell can hold a line break, so one stands in for each escaped pipe.
    let mut line = line.strip_prefix('|').unwrap_or(line).replace("\\|", "\n");
    for line_break in ["<br>", "<br/>", "<br />"] {
        line = line.replace(line_break, " ");
    }
    let cells = line.strip_suffix('|').unwrap_or(&line).splitn(MAX_CELLS_IN_ROW, '|');
    cells.map(|cell| cell.trim_matches(' ').replace('\n', "|")).collect()
}

/// Whether the sheet's last row so far ends on `line`, and has a column's name such as `Word` or `Meaning`.
fn names_columns(sheet: &Sheet, line: u32) -> bool {
    let Some(last) = sheet.rows().len().checked_sub(1) else { return false };
    let row = sheet.row(last);
    row.info().last_line == line && row.cells().take(MAX_COLUMNS).any(|cell| Label::of(cell).is_some())
}
