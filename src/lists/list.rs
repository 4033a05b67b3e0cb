//! Runs the three stages, on bytes in memory or on files.

use std::path::PathBuf;

use super::advice::Advice;
use super::entries::Entries;
use super::error::{Cause, ListError, Rejection};
use super::file;
use super::options::{ColumnChoice, Options};
use super::plan::{self, Plan};
use super::sheet::{PreviewRow, Row};
use super::table::Table;
use super::warning::{Warning, Warnings};
use crate::words::Secret;

/// How one file was read.
#[derive(Debug)]
pub struct Report {
    /// Such as `UTF-8`, `windows-1252` or `workbook`.
    pub encoding: &'static str,
    /// The names of a workbook's sheets, if several hold something.
    pub sheets: Vec<String>,
    /// The separator and the columns of each sheet, for people.
    pub layouts: Vec<String>,
    /// The first 20 rows of the first sheet that gave entries, as they were read.
    pub rows: Box<[PreviewRow]>,
    /// The columns that were used there.
    pub columns: ColumnChoice,
    /// In order. Past a limit, the last one counts the rest.
    pub warnings: Vec<Warning>,
    /// How many rows were left out, whether or not `warnings` had room for them.
    pub skipped: usize,
}

impl Report {
    /// The warnings for the list's author. One about a whole sheet has its name, so these must not be logged.
    pub fn warnings_with_names(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|warning| match warning.sheet {
            Some(number) if warning.reason.is_about_sheet() => {
                format!("sheet {number} (\"{}\"): {}", self.sheets[number - 1], warning.reason)
            }
            _ => warning.to_string(),
        })
    }
}

/// The entries of a file that is in memory, in its order and never none.
pub fn read_bytes(bytes: &[u8], options: &Options) -> Result<(Vec<Secret>, Report), Rejection> {
    let mut entries = Entries::new(options.max_entries);
    let report = read_file(bytes, options, "", &mut entries)?;
    Ok((entries.into_secrets(), report))
}

/// The entries of one or more files as one list, and a report for each file.
/// With several files, an entry that has no topic takes its file's name.
pub fn read_files(paths: &[PathBuf], options: &Options) -> Result<(Vec<Secret>, Vec<Report>), ListError> {
    let mut entries = Entries::new(options.max_entries);
    let mut reports = Vec::new();
    for path in paths {
        let name = path.file_stem().filter(|_| paths.len() > 1).unwrap_or_default().to_string_lossy();
        let bytes = file::read_bytes(path, options.max_bytes).map_err(|cause| ListError::new(path, cause))?;
        let report = read_file(&bytes, options, &name, &mut entries);
        reports.push(report.map_err(|refusal| ListError::new(path, refusal))?);
    }
    Ok((entries.into_secrets(), reports))
}

/// Reads the file, or refuses it with only such columns as have been tried on it.
fn read_file(
    bytes: &[u8],
    options: &Options,
    topic: &str,
    entries: &mut Entries,
) -> Result<Report, Rejection> {
    let table = Table::read(bytes, options)?;
    read_sheets(&table, options, topic, entries).map_err(|mut refusal| {
        refusal.sheets = table.sheet_names().into();
        refusal.sheet = refusal.sheet.filter(|_| table.sheets.len() > 1);
        let sheet = refusal.only_sheet().map(|number| number.to_string()).or(options.sheet.clone());
        refusal.advice.retain(|advice| {
            // Another separator may raise a question of its own, and is still a step forward.
            let Advice::Columns(choice) = advice else { return true };
            let advised = Options { columns: Some(choice.clone()), sheet: sheet.clone(), ..options.clone() };
            let can_read =
                |table: &Table| read_sheets(table, &advised, topic, &mut Entries::new(usize::MAX)).is_ok();
            // The columns have a say in how text is cut into cells. A workbook has its cells, and is slow to unpack.
            if file::is_archive(bytes) {
                can_read(&table)
            } else {
                Table::read(bytes, &advised).is_ok_and(|text| can_read(&text))
            }
        });
        refusal
    })
}

/// The second and third stages for each sheet. Several sheets are topics, and otherwise `topic` is.
fn read_sheets(
    table: &Table,
    options: &Options,
    topic: &str,
    entries: &mut Entries,
) -> Result<Report, Rejection> {
    let mut warnings = Warnings::default();
    if let Some(warning) = table.warning {
        warnings.add(warning.line, warning.reason);
    }
    let has_several = table.sheets.len() > 1;
    let plans = plan::for_sheets(&table.sheets, options)?;
    let mut read = Vec::new();
    let mut layouts = Vec::new();
    let mut playable = 0;
    for ((number, sheet), plan) in (1..).zip(&table.sheets).zip(&plans) {
        let number = has_several.then_some(number);
        warnings.sheet = number;
        let first_line = sheet.rows().next().map_or(1, Row::line);
        let (layout, doubt) = match plan {
            Plan::Read(layout, doubt) => (layout, doubt),
            Plan::LeaveOut(reason) => {
                warnings.skip_sheet(first_line, sheet.rows_without_comments().count(), *reason);
                layouts.push("left out".to_owned());
                continue;
            }
        };
        if let Some(doubt) = doubt {
            warnings.add(first_line, *doubt);
        }
        match entries.read(sheet, layout, if has_several { &sheet.name } else { topic }, &mut warnings) {
            Ok(count) => playable += count,
            Err(refusal) => {
                return Err(Rejection { sheet: number, warnings: warnings.into_list().into(), ..refusal });
            }
        }
        layouts.push(layout.describe(sheet));
        read.push((number, sheet, layout));
    }
    let skipped = warnings.skipped();
    let warnings = warnings.into_list();
    let (number, sheet, layout) = read[0];
    if playable == 0 {
        return Err(Rejection {
            sheet: number,
            warnings: warnings.into(),
            ..layout.refuse(sheet, Cause::NoEntries)
        });
    }
    Ok(Report {
        encoding: table.encoding,
        sheets: table.sheet_names(),
        layouts,
        rows: sheet.preview(),
        columns: layout.as_choice(sheet),
        warnings,
        skipped,
    })
}
