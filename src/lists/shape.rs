//! Tells what the columns of a list without a header mean, or that nobody can tell.

use super::error::Cause;
use super::header::Columns;
use super::rows::{Row, most};
use super::separator::{Separator, without_marker};
use super::warning::{Reason, Warnings};

const WORD_HINT_TOPIC: Columns = Columns { word: 0, hint: Some(1), topic: Some(2), count: 3 };
pub const WORD_HINT: Columns = Columns { word: 0, hint: Some(1), topic: None, count: 2 };

#[derive(Clone, Copy)]
pub enum Shape {
    /// Each row is one word or phrase, whatever punctuation it holds.
    Phrases,
    /// Each cell is a word.
    Words,
    Table(Columns),
}

pub fn infer(rows: &[Row], separator: Option<Separator>, warnings: &mut Warnings) -> Result<Shape, Cause> {
    if let [row] = rows
        && is_word_run(row)
        // Three cells from a spreadsheet may as well be a word, a hint and a topic.
        && (separator == Some(Separator::Comma) || row.width() > WORD_HINT_TOPIC.count)
    {
        return Ok(Shape::Words);
    }
    let split: Vec<&Row> = rows.iter().filter(|row| row.width() > 1).collect();
    let Some(first) = split.first() else { return Ok(Shape::Table(WORD_HINT)) };

    if let Some(run) = split.iter().find(|row| is_word_run(row)) {
        let has_sentence = split.iter().any(|row| row.filled().skip(1).any(|cell| word_count(cell) > 2));
        let is_grid = rows.len() == 1 || split.iter().filter(|row| is_word_run(row)).count() > 1;
        if is_grid && !has_sentence && most(&split, |row| is_word_run(row) || are_single_words(row)) {
            return Err(Cause::Ambiguous(run.line));
        } else if !has_sentence || most(&split, |row| is_word_run(row)) {
            warnings.add(run.line, Reason::MaybeWords);
        }
    } else if rows.len() == 1 && first.width() > 2 && first.filled().all(|cell| word_count(cell) <= 2) {
        warnings.add(first.line, Reason::MaybeWords);
    }
    let columns = if has_topics(&split, separator) { WORD_HINT_TOPIC } else { WORD_HINT };
    if columns.topic.is_some() && most(&split, |row| row.width() > columns.count) {
        return Err(Cause::Ambiguous(first.line));
    }
    if split.len() * 2 < rows.len() && separator != Some(Separator::Tab) {
        warnings.add(first.line, Reason::MaybePhrase);
    } else if most(&split, |row| has_hint_elsewhere(row, columns)) {
        warnings.add(first.line, Reason::MaybeReordered);
    } else if columns.topic.is_some() && most(&split, |row| has_prose_spacing(row)) {
        warnings.add(first.line, Reason::MaybeLongHint);
    }
    Ok(Shape::Table(columns))
}

/// Three or more single words, or a longer run with the odd "ice cream" in it.
fn is_word_run(row: &Row) -> bool {
    match row.filled().count() {
        0..=2 => false,
        3 => are_single_words(row),
        _ => row.filled().all(|cell| word_count(cell) <= 2),
    }
}

fn are_single_words(row: &Row) -> bool {
    row.filled().all(|cell| word_count(cell) == 1)
}

/// Whether third cells are topics, and not the ends of hints that hold the separator.
fn has_topics(rows: &[&Row], separator: Option<Separator>) -> bool {
    let hinted = || rows.iter().filter(|row| !row.cell(1).is_empty());
    // A spreadsheet gives every row as many cells, though some be empty.
    let is_regular =
        hinted().all(|row| row.width() > 2) || hinted().all(|row| row.cells.len() == rows[0].cells.len());
    let mut thirds = rows.iter().filter(|row| row.width() > 2).map(|row| &row.cells[2]).peekable();
    thirds.peek().is_some()
        && match separator {
            Some(Separator::Comma) => is_regular,
            Some(Separator::Semicolon) => is_regular || !thirds.all(|third| third.starts_with(' ')),
            _ => true,
        }
}

/// Whether the word or the topic reads as a sentence while the hint is a single word.
fn has_hint_elsewhere(row: &Row, columns: Columns) -> bool {
    let mut others = std::iter::once(columns.word).chain(columns.topic);
    word_count(row.cell(1)) == 1 && others.any(|column| word_count(row.cell(column)) > 2)
}

/// Whether a space follows the second separator and not the first, as in `hen,Lays, then clucks`.
fn has_prose_spacing(row: &Row) -> bool {
    let is_spaced = |column| row.cells.get(column).is_some_and(|cell| cell.starts_with(' '));
    is_spaced(2) && !is_spaced(1)
}

fn word_count(cell: &str) -> usize {
    without_marker(cell).split_whitespace().count()
}
