//! The flags that say which word list to read and how, and what is shown when it is refused.

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::lists::{Advice, ColumnChoice, ListError, Options, PreviewRow, Separator};

pub const WORDS_VARIABLE: &str = "WORDHALL_WORDS";

const ROWS_SHOWN: usize = 8;
const COLUMNS_SHOWN: usize = 16;
/// Widths in terminal columns. A cell is cut to `CELL_WIDTH`, or to `LINE_WIDTH` if it is the only one in its row.
const CELL_WIDTH: usize = 24;
const LINE_WIDTH: usize = 72;

#[derive(Clone, Debug, Args)]
pub struct ListArguments {
    /// The secrets, with optional hints and topics; repeatable [default: built in]
    #[arg(long, value_name = "FILE", env = WORDS_VARIABLE)]
    pub words: Vec<PathBuf>,
    /// The list's columns by name or number, as word=French,hint=2; or topics, or words
    #[arg(long, value_name = "COLUMNS", env = "WORDHALL_COLUMNS")]
    columns: Option<ColumnChoice>,
    /// What stands between the list's cells, such as ; or /// or tab
    #[arg(long, value_name = "TEXT", env = "WORDHALL_SEPARATOR", allow_hyphen_values = true)]
    separator: Option<Separator>,
    /// The only sheet of a workbook to read, by name or number
    #[arg(long, value_name = "SHEET", env = "WORDHALL_SHEET")]
    sheet: Option<String>,
}

impl ListArguments {
    pub fn options(&self) -> Options {
        Options {
            columns: self.columns.clone(),
            separator: self.separator.clone(),
            sheet: self.sheet.clone(),
            ..Options::default()
        }
    }
}

/// A refusal for whoever ran the command. Where a flag could mend it, this has the first rows by column and
/// that flag, so it quotes the list and is not for the log.
pub fn explain(error: &ListError) -> String {
    let refusal = error.refusal();
    if !refusal.is_about_layout() {
        return error.to_string();
    }
    let mut text =
        format!("{:?} {refusal}. Its first rows, by column:\n\n{}\n", error.path(), table(&refusal.rows));
    let only_sheet = refusal.only_sheet().map(|number| format!(" --sheet {number}")).unwrap_or_default();
    for advice in &refusal.advice {
        let (condition, flag, value) = match advice {
            Advice::Separator(text) => {
                ("this is what stands between the cells", "--separator", text.replace('\t', "tab"))
            }
            Advice::Columns(choice) => {
                let condition = match choice {
                    ColumnChoice::Topics => "each column is a topic, with its name on top",
                    ColumnChoice::Words => "every cell is a word",
                    ColumnChoice::Fields(_) if choice.names().is_empty() => "these are the columns",
                    ColumnChoice::Fields(_) => "the top row names the columns, and these are the ones",
                };
                (condition, "--columns", choice.to_string())
            }
        };
        let _ = writeln!(text, "If {condition}, add: {flag} {}{only_sheet}", shell_quoted(&value));
    }
    text + "Any column can be chosen with --columns, and any text between cells with --separator."
}

fn table(rows: &[PreviewRow]) -> String {
    let rows = &rows[..rows.len().min(ROWS_SHOWN)];
    let columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(COLUMNS_SHOWN);
    let width = if columns == 1 { LINE_WIDTH } else { CELL_WIDTH };
    let numbers = (1..=columns).map(|number| number.to_string());
    let mut lines: Vec<Vec<String>> = vec![std::iter::once("column".to_owned()).chain(numbers).collect()];
    for row in rows {
        let cells = row.cells.iter().take(columns).map(|cell| shortened(cell, width));
        lines.push(std::iter::once(format!("line {}", row.line)).chain(cells).collect());
    }
    let widest =
        |column: usize| lines.iter().filter_map(|line| line.get(column)).map(|cell| cell.width()).max();
    let mut text = String::new();
    for line in &lines {
        let padded = |(column, cell): (usize, &String)| {
            format!("{cell}{}", " ".repeat(widest(column).unwrap_or(0) - cell.width()))
        };
        let cells: Vec<String> = line.iter().enumerate().map(padded).collect();
        let _ = writeln!(text, "  {}", cells.join(" | ").trim_end());
    }
    text
}

fn shortened(cell: &str, width: usize) -> String {
    if cell.width() <= width {
        return cell.to_owned();
    }
    let mut start = String::new();
    for character in cell.chars() {
        if start.width() + character.width().unwrap_or(0) + "...".len() > width {
            break;
        }
        start.push(character);
    }
    start + "..."
}

/// `value` as it must be typed in a shell.
fn shell_quoted(value: &str) -> String {
    let is_plain = value.chars().all(|character| character.is_alphanumeric() || "=,_-./".contains(character));
    if is_plain && value.starts_with(char::is_alphanumeric) {
        value.to_owned()
    } else {
        format!("'{}'", value.replace('\'', "'\\''"))
    }
}
