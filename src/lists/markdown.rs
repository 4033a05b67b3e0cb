//! Cuts the tables of a Markdown file into rows of cells.

use super::separator::Separator;
use super::sheet::{MAX_CELLS_IN_ROW, Origin, RowInfo, RowKind, SAMPLE_ROWS, Sheet};

/// What has been read of the table that the current line is in.
#[derive(Default)]
struct TableSoFar {
    has_header: bool,
    rows_since_rule: usize,
}

impl TableSoFar {
    /// Whether the row above `rule` is a header.
    ///
    /// The first rule under a row says so. A later one says so only if it could begin a second table, so it is not
    /// the bottom border, one of the rules between every row, or a row of empty cells such as `| - | - |`.
    fn ends_in_header(&self, rule: &str, next_line: &str) -> bool {
        if !self.has_header {
            return self.rows_since_rule > 0;
        }
        let is_empty_cells = rule.contains(' ') && !rule.contains("--");
        next_line.contains('|') && self.rows_since_rule > 1 && !is_empty_cells
    }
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
    let mut table = TableSoFar::default();
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    while let Some((line, text)) = lines.next() {
        let info = RowInfo { line, last_line: line, follows_gap, ..RowInfo::default() };
        follows_gap = text.is_empty();
        if !text.contains('|') {
            table = TableSoFar::default();
        }
        if is_table_rule(text) {
            let next_line = lines.peek().map_or("", |&(_, next)| next);
            if table.ends_in_header(text, next_line) {
                sheet.mark_header(line - 1);
                table.has_header = true;
            }
            table.rows_since_rule = 0;
        } else if text.starts_with('#') && !text.starts_with("# |") {
            sheet.push(RowInfo { kind: RowKind::Comment, ..info }, &[text]);
        } else if text.contains('|') {
            sheet.push(info, &cells_of(text));
            table.rows_since_rule += 1;
        } else if !text.starts_with("```") {
            sheet.push(RowInfo { kind: RowKind::Prose, ..info }, &[text]);
        }
    }
    sheet
}

fn cells_of(line: &str) -> Vec<String> {
    // No cell can hold a line break, so one stands in for each escaped pipe.
    let line = line.strip_prefix('|').unwrap_or(line).replace("\\|", "\n").replace("<br>", " ");
    let cells = line.strip_suffix('|').unwrap_or(&line).splitn(MAX_CELLS_IN_ROW, '|');
    cells.map(|cell| cell.trim_matches(' ').replace('\n', "|")).collect()
}
