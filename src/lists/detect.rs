//! Finds the separator of a list that does not state one.

use std::ops::Range;

use super::labels::{self, Label};
use super::markup::{is_marked, without_marker};
use super::options::{Column, ColumnChoice, Options};
use super::separator::Separator;
use super::sheet::{MAX_COLUMNS, Row, RowKind, SAMPLE_ROWS, Sheet, TOP_ROWS, has_letter};

/// The delimiter of `text`: that of its header, or else the one that comes first on most of its lines.
/// `None` if rows are single cells, which a dash or colon may yet split.
pub fn delimiter(text: &str, options: &Options) -> Option<Separator> {
    let lines = text.lines().map(str::trim_start).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut lines: Vec<&str> = lines.take(SAMPLE_ROWS).collect();
    let mut top = lines.iter().take(TOP_ROWS).enumerate();
    if let Some((separator, _)) = top.find_map(|(place, line)| of_header(line, place, options)) {
        return separator.delimiter().is_some().then_some(separator);
    }
    // In a bulleted list, the punctuation of the prose around the items has no say.
    if lines.iter().filter(|line| is_marked(line)).count() * 2 > lines.len() {
        lines.retain(|line| is_marked(line));
    }
    lines.retain(|line| !labels::is_numbered_topic(line));
    let lines: Vec<&str> = lines.into_iter().map(without_marker).collect();
    by_vote(&lines).filter(|separator| separator.delimiter().is_some())
}

/// The separator that makes a header of `line`, which has `place` lines above it, and how many names it has.
fn of_header(line: &str, place: usize, options: &Options) -> Option<(Separator, usize)> {
    let wanted = options.columns.as_ref().map(ColumnChoice::names).unwrap_or_default();
    Separator::run_in(line).into_iter().chain(Separator::USUAL).find_map(|separator| {
        let pieces = separator.split(line, MAX_COLUMNS);
        let names: Vec<&str> = pieces.into_iter().map(|piece| line[piece].trim_matches([' ', '"'])).collect();
        let is_there = |wanted: &&str| names.iter().any(|name| name.to_lowercase() == wanted.to_lowercase());
        let is_header = labels::is_certain_header(names.iter().copied())
            || (place < 3 && names.iter().all(|name| Label::of(name).is_some()))
            || (!wanted.is_empty() && wanted.iter().all(is_there));
        (names.len() > 1 && is_header).then_some((separator, names.len()))
    })
}

fn by_vote(lines: &[&str]) -> Option<Separator> {
    // A pipe or a run in a few lines is part of their text, so these two need most lines.
    let firsts: Vec<Separator> = lines.iter().filter_map(|line| first_of_line(line, true)).collect();
    let is_unusual = |first: &&Separator| matches!(first, Separator::Pipe | Separator::Text(_));
    for candidate in firsts.iter().filter(is_unusual).take(TOP_ROWS) {
        let votes = firsts.iter().filter(|&first| first == candidate).count();
        if votes * 2 > lines.len() || (votes > 1 && votes * 2 > firsts.len() && votes * 4 > lines.len()) {
            return Some(candidate.clone());
        }
    }
    let firsts: Vec<Separator> = lines.iter().filter_map(|line| first_of_line(line, false)).collect();
    let votes = |separator: &Separator| firsts.iter().filter(|&first| first == separator).count();
    let lines_with =
        |separator: &Separator| lines.iter().filter(|line| separator.find(line).is_some()).count();
    let candidates = Separator::USUAL.into_iter().rev().filter(|separator| votes(separator) > 0);
    candidates.max_by_key(|separator| (votes(separator), lines_with(separator)))
}

/// Hints hold punctuation and words seldom do, so the first separator is the likely one.
/// A tab, or a delimiter that ends the line, is surer still: it comes from a spreadsheet.
fn first_of_line(line: &str, allows_unusual: bool) -> Option<Separator> {
    let past_quotes = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let line = past_quotes.map_or(line, |(_, rest)| rest);
    if line.contains('\t') {
        return Some(Separator::Tab);
    }
    let usual = Separator::USUAL.into_iter().filter(|usual| allows_unusual || *usual != Separator::Pipe);
    // After the closing quote a run may start the text, where `run_in` would not look.
    let run = if allows_unusual { Separator::run_in(&format!(" {line}")) } else { None };
    let candidates: Vec<Separator> = run.into_iter().chain(usual).collect();
    let first = Separator::first_in(line, &candidates)?;
    Some(match line.chars().last() {
        Some(';') if first.delimiter().is_none() => Separator::Semicolon,
        Some(',') if first.delimiter().is_none() => Separator::Comma,
        _ => first.clone(),
    })
}

/// Splits rows such as `hen - Lays`, if more of the sheet's rows are like that than are in cells already.
pub fn split_at_dashes(sheet: &mut Sheet, options: &Options) {
    let Some((usual, pieces)) = splitter(sheet, options) else { return };
    sheet.split_last_cells(|row| {
        let text = lone_text(row)?;
        let separator = if usual.find(text).is_some() { &usual } else { splitter_in(text)? };
        // The marker stays in the first piece, though its own dash must not cut.
        let marker = row.raw(row.width() - 1).trim_end().len() - text.len();
        let in_cell = |piece: Range<usize>| piece.start + marker..piece.end + marker;
        let mut pieces: Vec<Range<usize>> = separator.split(text, pieces).into_iter().map(in_cell).collect();
        pieces[0].start = 0;
        Some((separator.clone(), pieces))
    });
    sheet.splitter = Some(usual);
}

/// The dash or colon, and into how many pieces it cuts. Only a header or the options make that more than two.
fn splitter(sheet: &Sheet, options: &Options) -> Option<(Separator, usize)> {
    for (place, row) in sheet.rows_without_comments().take(TOP_ROWS).enumerate() {
        if labels::is_certain_header(row.filled().take(MAX_COLUMNS)) {
            return None;
        }
        let header = lone_text(row).and_then(|text| of_header(text, place, options));
        if let Some((separator @ (Separator::Dash | Separator::Colon), pieces)) = header {
            return Some((separator, pieces));
        }
    }
    let (mut dashes, mut colons, mut in_cells) = (0, 0, 0);
    for row in sheet.rows_without_comments().take(SAMPLE_ROWS) {
        match lone_text(row) {
            None => in_cells += usize::from(row.has_several_cells()),
            Some(_) if labels::is_numbered_topic(row.text()) => {}
            Some(text) => match splitter_in(text) {
                Some(Separator::Dash) => dashes += 1,
                Some(_) => colons += 1,
                None => {}
            },
        }
    }
    let (usual, votes) =
        if dashes >= colons { (Separator::Dash, dashes) } else { (Separator::Colon, colons) };
    let wins =
        votes > in_cells || (votes > 0 && votes == in_cells && sheet.delimiter != Some(Separator::Tab));
    wins.then(|| (usual, pieces_asked_for(options)))
}

fn pieces_asked_for(options: &Options) -> usize {
    match &options.columns {
        None => 2,
        Some(ColumnChoice::Topics | ColumnChoice::Words) => MAX_COLUMNS,
        Some(ColumnChoice::Fields(fields)) => {
            let needed =
                |(_, column): (&str, &Column)| if let Column::Index(index) = column { index + 1 } else { 0 };
            fields.iter().map(needed).max().unwrap_or(0).clamp(2, MAX_COLUMNS)
        }
    }
}

/// The last cell without its marker, if nothing but numbers and bullets stands before it.
fn lone_text(row: Row<'_>) -> Option<&str> {
    let last = row.width().checked_sub(1)?;
    let is_text = |cell: &str| has_letter(cell) && !without_marker(&format!("{cell} ")).is_empty();
    let is_lone = row.kind() == RowKind::Cells && !row.cells().take(last).any(is_text);
    is_lone.then(|| without_marker(row.cell(last)))
}

fn splitter_in(text: &str) -> Option<&'static Separator> {
    Separator::first_in(text, [&Separator::Dash, &Separator::Colon])
}
