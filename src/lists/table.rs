//! The first stage: from bytes to rows of cells.

use super::error::Cause;
use super::options::{MAX_BYTES, Options};
use super::separator::Separator;
use super::sheet::Sheet;
use super::warning::{Reason, Warning};
use super::{detect, file, html, text, workbook};
use crate::words::{MAX_TOPIC_CHARS, tidy, without_colour_codes};

/// A list's cells, before anything is known of what they mean.
#[derive(Debug)]
pub struct Table {
    /// Never empty. Only a workbook has several.
    pub sheets: Vec<Sheet>,
    /// Such as `UTF-8`, `windows-1252` or `workbook`.
    pub encoding: &'static str,
    /// Set if the encoding is only a guess.
    pub warning: Option<Warning>,
}

impl Table {
    /// Reads any kind of file that `--words` takes.
    pub fn read(bytes: &[u8], options: &Options) -> Result<Self, Cause> {
        let max_bytes = options.max_bytes.min(MAX_BYTES);
        if bytes.len() > max_bytes {
            return Err(Cause::TooLarge(max_bytes));
        }
        if file::is_archive(bytes) {
            let sheets = workbook::read(bytes, options)?;
            if sheets.is_empty() {
                return Err(Cause::Empty);
            }
            let sheets = sheets.into_iter().map(|sheet| split_cells(sheet, options)).collect();
            return Ok(Self { sheets, encoding: "workbook", warning: None });
        }
        let decoded = file::text_of(bytes)?;
        let reason = Reason::GuessedEncoding(decoded.encoding);
        let warning = decoded.doubtful_line.map(|line| Warning::new(line, reason));
        // A colour code may hold a semicolon, so it has to go before the text is cut into cells.
        let mut content = without_colour_codes(&decoded.content);
        // Files that were joined have a byte order mark each, which would hide a header, a quote or a comment.
        if content.contains('\u{feff}') {
            content = content.replace('\u{feff}', "").into();
        }
        let sheet = text::read(&content, options);
        Ok(Self { sheets: vec![sheet], encoding: decoded.encoding, warning })
    }

    /// The names of the sheets, safe to print, if there are several.
    pub fn sheet_names(&self) -> Vec<String> {
        let name =
            |sheet: &Sheet| tidy(&sheet.name.chars().take(MAX_TOPIC_CHARS).collect::<String>()).into_owned();
        if self.sheets.len() > 1 { self.sheets.iter().map(name).collect() } else { Vec::new() }
    }
}

/// A list that was pasted into a spreadsheet has its separators still inside the cells.
fn split_cells(mut sheet: Sheet, options: &Options) -> Sheet {
    html::strip_formatting(&mut sheet);
    let Some(delimiter) = options.separator.as_ref().and_then(Separator::delimiter) else {
        detect::split_at_dashes(&mut sheet, options);
        return sheet;
    };
    let mut split = sheet.emptied(options.separator.clone());
    for row in sheet.rows() {
        if row.has_several_cells() {
            split.push(row.info(), &row.cells().collect::<Vec<&str>>());
        } else {
            split.push(row.info(), &text::cut(row.text(), delimiter));
        }
    }
    split
}
