//! Runs the three stages, on bytes in memory or on files.

use std::path::PathBuf;

use super::entries::Entries;
use super::error::{Cause, ListError, Rejection};
use super::file;
use super::layout::Layout;
use super::options::Options;
use super::sheet::PreviewRow;
use super::table::Table;
use super::warning::{Warning, Warnings};
use crate::words::Secret;

/// How one file was read.
#[derive(Debug)]
pub struct Report {
    /// Such as `UTF-8`, `windows-1252` or `workbook`.
    pub encoding: &'static str,
    /// The separator and the columns of each sheet, for people.
    pub layouts: Vec<String>,
    /// The first 20 rows of the first sheet, as they were read.
    pub rows: Vec<PreviewRow>,
    /// In order. Past a limit, the last one counts the rest.
    pub warnings: Vec<Warning>,
    /// How many rows were left out, whether or not `warnings` had room for them.
    pub skipped: usize,
}

/// The entries of a file that is in memory, in its order and never none.
pub fn read_bytes(bytes: &[u8], options: &Options) -> Result<(Vec<Secret>, Report), Rejection> {
    let mut entries = Entries::new(options.max_entries);
    let report = read_table(&Table::read(bytes, options)?, options, "", &mut entries)?;
    Ok((entries.into_secrets(), report))
}

/// The entries of one or more files as one list, and a report for each file.
/// With several files, an entry that has no topic takes its file's name.
pub fn read_files(paths: &[PathBuf], options: &Options) -> Result<(Vec<Secret>, Vec<Report>), ListError> {
    let mut entries = Entries::new(options.max_entries);
    let mut reports = Vec::new();
    for path in paths {
        let name = path.file_stem().filter(|_| paths.len() > 1).unwrap_or_default().to_string_lossy();
        let table = file::read_bytes(path, options.max_bytes).and_then(|bytes| Table::read(&bytes, options));
        let table = table.map_err(|cause| ListError::new(path, cause))?;
        let report = read_table(&table, options, &name, &mut entries);
        reports.push(report.map_err(|refusal| ListError::new(path, refusal))?);
    }
    Ok((entries.into_secrets(), reports))
}

/// The second and third stages for each sheet. Several sheets are topics, and otherwise `topic` is.
fn read_table(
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
    let mut layouts = Vec::new();
    let mut playable = 0;
    for (number, sheet) in (1..).zip(&table.sheets) {
        let number = has_several.then_some(number);
        warnings.sheet = number;
        let layout = Layout::settle(sheet, options.columns.as_ref());
        let layout = layout.map_err(|refusal| Rejection { sheet: number, ..refusal })?;
        match entries.read(sheet, &layout, if has_several { &sheet.name } else { topic }, &mut warnings) {
            Ok(count) => playable += count,
            Err(refusal) => {
                return Err(Rejection { sheet: number, warnings: warnings.into_list(), ..refusal });
            }
        }
        layouts.push(layout);
    }
    let skipped = warnings.skipped();
    let warnings = warnings.into_list();
    if playable == 0 {
        return Err(Rejection { warnings, ..layouts[0].refuse(&table.sheets[0], Cause::NoEntries) });
    }
    let layouts = layouts.iter().zip(&table.sheets).map(|(layout, sheet)| layout.describe(sheet)).collect();
    Ok(Report { encoding: table.encoding, layouts, rows: table.preview(), warnings, skipped })
}
