//! Reads the sheets of an `.xlsx` or `.ods` workbook.
//!
//! A small workbook can ask for gigabytes, so each step first counts what the next one would build. That
//! catches the accidents, and names their cause. It cannot catch every file that is made to do harm, so the
//! server reads uploads in a process with limits.

mod budget;
mod numbers;
mod ods;
mod restricted;

use std::collections::HashSet;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Style, Xlsx};
use zip::ZipArchive;

use self::budget::{Budget, DAMAGED};
use super::error::Cause;
use super::options::Options;
use super::sheet::{Origin, RowInfo, Sheet};
use super::text::kind_of;

const MAX_SHEETS: usize = 100;

const NO_SPREADSHEET: Cause =
    Cause::OtherFormat("a document or an archive that is no .xlsx or .ods spreadsheet");

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// A cell's row and column, from 0, and its text.
type Cell = (u32, u32, String);

/// Returns the visible sheets that hold something.
pub fn read(bytes: &[u8], options: &Options) -> Result<Vec<Sheet>, Cause> {
    if options.restricts_workbooks {
        read_archive(&restricted::copy(bytes, options.max_unpacked_bytes)?, options)
    } else {
        read_archive(bytes, options)
    }
}

fn read_archive(bytes: &[u8], options: &Options) -> Result<Vec<Sheet>, Cause> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).or(Err(DAMAGED))?;
    check_unpacked_size(&mut archive, options.max_unpacked_bytes)?;
    let mut budget = Budget::new(options.max_bytes);
    let mut sheets = Vec::new();
    let is_xlsx = archive.by_name("xl/workbook.xml").is_ok();
    if is_other_open_document(&mut archive) {
        return Err(NO_SPREADSHEET);
    }
    if let Ok(content) = archive.by_name("content.xml") {
        let mut shown_values = ods::scan(content, options.max_unpacked_bytes)?;
        let mut workbook = Ods::new(Cursor::new(bytes)).or(Err(DAMAGED))?;
        for (place, name) in visible_sheets(&workbook)? {
            let range = workbook.worksheet_range(&name).or(Err(DAMAGED))?;
            let (top, left) = range.start().unwrap_or_default();
            let mut cells = Vec::new();
            for (row, column, data) in range.used_cells() {
                let (row, column) = (top + row as u32, left + column as u32);
                let text =
                    shown_values.remove(&(place, row.into(), column.into())).unwrap_or_else(|| plain(data));
                budget.spend_cell_text(&text)?;
                cells.push((row, column, text));
            }
            sheets.push(sheet_of(name, cells, &mut budget)?);
        }
    } else {
        let cause = if is_xlsx { DAMAGED } else { NO_SPREADSHEET };
        let mut workbook = Xlsx::new(Cursor::new(bytes)).or(Err(cause))?;
        for (_, name) in visible_sheets(&workbook)? {
            sheets.push(xlsx_sheet(&mut workbook, name, &mut budget)?);
        }
    }
    sheets.retain(|sheet| sheet.rows_without_comments().next().is_some());
    Ok(sheets)
}

/// Whether it is such as an `.odt`, which has the same parts as an `.ods`.
fn is_other_open_document(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let Ok(part) = archive.by_name("mimetype") else { return false };
    io::read_to_string(part).is_ok_and(|kind| kind.contains("opendocument") && !kind.contains("spreadsheet"))
}

/// The sizes that an archive states are enough to refuse an honest one. They may be false, so it is unpacked too.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>, max_bytes: usize) -> Result<(), Cause> {
    let mut stated = Budget::new(max_bytes);
    for index in 0..archive.len() {
        stated.spend_bytes(archive.by_index_raw(index).or(Err(DAMAGED))?.size())?;
    }
    let mut unpacked = Budget::new(max_bytes);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).or(Err(DAMAGED))?.take(max_bytes as u64 + 1);
        unpacked.spend_bytes(io::copy(&mut part, &mut io::sink()).or(Err(DAMAGED))?)?;
    }
    Ok(())
}

/// Their names, each after its place among all the sheets.
fn visible_sheets<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Result<Vec<(usize, String)>, Cause> {
    let sheets = workbook.sheets_metadata().iter().enumerate();
    let visible = sheets
        .filter(|(_, sheet)| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = visible.map(|(place, sheet)| (place, sheet.name.clone())).collect();
    if names.len() > MAX_SHEETS { Err(Cause::TooManySheets(MAX_SHEETS)) } else { Ok(names) }
}

/// Reads the cells one at a time, since calamine's own range would hold every empty cell between them.
fn xlsx_sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: String, budget: &mut Budget) -> Result<Sheet, Cause> {
    let mut reader = workbook.worksheet_cells_reader(&name).or(Err(DAMAGED))?;
    let (mut cells, mut unformatted) = (Vec::new(), HashSet::new());
    while let Some((cell, style)) = reader.next_cell_with_style_id().or(Err(DAMAGED))? {
        let (row, column) = cell.get_position();
        let text = match cell.get_value() {
            DataRef::SharedString(text) => (*text).to_owned(),
            other => {
                let data = other.clone().into();
                shown(&data, reader.styles().get(style)).unwrap_or_else(|| {
                    let text = plain(&data);
                    unformatted.insert(text.clone());
                    text
                })
            }
        };
        budget.spend_cell_text(&text)?;
        if !text.is_empty() {
            cells.push((row, column, text));
        }
    }
    let mut sheet = sheet_of(name, cells, budget)?;
    sheet.unformatted = unformatted;
    Ok(sheet)
}

/// A value as its cell shows it, or `None` if that is not known.
fn shown(data: &Data, style: Option<&Style>) -> Option<String> {
    let value = match data {
        Data::Float(value) => *value,
        Data::DateTime(date) => date.as_f64(),
        _ => return Some(plain(data)),
    };
    // With no styles to go by, a whole number is most likely just that.
    let Some(style) = style else { return (value.fract() == 0.0).then(|| plain(data)) };
    let code = style.number_format.as_ref().map_or("General", |format| &format.format_code);
    // A date in the format of an East Asian language has no code of its own.
    let is_unknown_date = matches!(data, Data::DateTime(_)) && code == "General";
    numbers::formatted(value, code).filter(|_| !is_unknown_date)
}

/// A value without its format. A date is written year first.
fn plain(data: &Data) -> String {
    match data {
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::DateTime(date) if date.is_datetime() && (1.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}

fn sheet_of(name: String, mut cells: Vec<Cell>, budget: &mut Budget) -> Result<Sheet, Cause> {
    cells.retain(|(_, _, text)| !text.trim().is_empty());
    // As in a text file, a no-break space is a plain one.
    for (_, _, text) in cells.iter_mut().filter(|(_, _, text)| text.contains(NO_BREAK_SPACES)) {
        *text = text.replace(NO_BREAK_SPACES, " ");
    }
    cells.sort_by_key(|&(row, column, _)| (row, column));
    let rows = cells.last().map_or(0, |&(row, ..)| u64::from(row) + 1);
    let columns = cells.iter().map(|&(_, column, _)| u64::from(column) + 1).max().unwrap_or(0);
    budget.spend_cells(cells.len() as u64, rows, columns)?;

    let mut sheet = Sheet::new(name, Origin::Workbook, None);
    let mut line_before = 0;
    for row in cells.chunk_by(|one, next| one.0 == next.0) {
        let mut texts = vec![""; columns as usize];
        for (_, column, text) in row {
            texts[*column as usize] = text;
        }
        let line = row[0].0 + 1;
        let follows_gap = line > line_before + 1;
        let kind = kind_of(&texts, row.len() > 1);
        sheet.push(RowInfo { line, last_line: line, follows_gap, is_quoted: false, kind }, &texts);
        line_before = line;
    }
    Ok(sheet)
}
