//! Tells what the columns of a list without a header mean, or that nobody can tell.

use std::collections::HashSet;

use super::header::word_count;
use super::options::Fields;
use super::separator::Separator;
use super::sheet::{Origin, Row, Sheet, most};
use super::warning::{Reason, Warning};
use crate::words::MAX_WORD_CHARS;

const WORD_HINT: Fields<usize> = Fields { word: 0, hint: Some(1), topic: None, also: None };
const WORD_HINT_TOPIC: Fields<usize> = Fields { topic: Some(2), ..WORD_HINT };

/// How the cells of a row make entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each row is one word or phrase, whatever punctuation it holds.
    Phrases,
    /// Each cell is a word.
    Words,
    /// Each cell is a word, and its column's name is its topic.
    Topics,
    /// Each row is an entry. A row may have `count` cells, the unused ones included.
    Columns { fields: Fields<usize>, count: usize },
}

/// The columns could be read in two ways, as this line shows.
pub struct Ambiguous(pub usize);

/// The documented order is word, hint, topic. `rows` have lost any empty or numbering columns on their left.
pub fn infer(sheet: &Sheet, rows: &[Row<'_>], warnings: &mut Vec<Warning>) -> Result<Shape, Ambiguous> {
    let separator = sheet.separator();
    let two_columns = Shape::Columns { fields: WORD_HINT, count: 2 };
    let split: Vec<Row<'_>> = rows.iter().copied().filter(|row| row.width() > 1).collect();
    let Some(&first) = split.first() else { return Ok(two_columns) };
    let is_anki = matches!(sheet.origin, Origin::Anki { .. });
    let is_comma = separator == Some(&Separator::Comma);
    let mut warn = |reason| warnings.push(Warning::new(first.line(), reason));

    if !is_anki && separator.and_then(Separator::delimiter) == Some(" ") {
        return Ok(two_columns);
    }
    // Three cells between tabs may as well be a word, a hint and a topic.
    let may_be_run = is_comma || sheet.origin == Origin::Workbook || first.width() > 3;
    if rows.len() == 1 && is_word_run(first) && may_be_run && !is_anki {
        return Ok(Shape::Words);
    }
    let are_few = split.len() * 2 < rows.len();
    if are_few && is_comma && split.iter().all(|&row| is_phrase(row)) {
        warn(Reason::ReadAsPhrase);
        return Ok(Shape::Phrases);
    }
    if let Some(run) = grid_row(rows, &split).filter(|_| !is_anki) {
        return Err(Ambiguous(run.line()));
    }

    let has_topics = has_topics(&split, separator);
    let fields = if has_topics { WORD_HINT_TOPIC } else { WORD_HINT };
    if (has_topics && most(&split, |row| row.width() > 3)) || is_out_of_order(&split, fields) {
        return Err(Ambiguous(first.line()));
    }
    let is_typed = separator.is_some_and(|separator| *separator != Separator::Tab);
    if are_few && is_typed {
        warn(Reason::MaybePhrase);
    } else if most(&split, |row| word_count(row.cell(1)) == 1 && word_count(row.cell(0)) > 2) {
        warn(Reason::MaybeReordered);
    } else if has_topics && most(&split, has_prose_spacing) {
        warn(Reason::MaybeLongHint);
    } else if !is_anki && may_be_words(&split) {
        warn(Reason::MaybeWords);
    }
    Ok(Shape::Columns { fields, count: fields.iter().count() })
}

/// Anki's fields are the word, the hint and the topic. A note with only two has its tags for a topic.
pub fn of_anki(
    own_columns: &[usize],
    tags_column: Option<usize>,
    rows: &[Row<'_>],
) -> Result<Shape, Ambiguous> {
    let count = rows.iter().map(|row| row.written_width()).max().unwrap_or(0);
    let is_field = |column: &usize| !own_columns.contains(column) && Some(*column) != tags_column;
    let typed: Vec<usize> = (0..count).filter(is_field).take(4).collect();
    let word = typed.first().copied().unwrap_or(count);
    let third = typed.get(2).copied().filter(|&third| rows.iter().any(|row| !row.cell(third).is_empty()));
    let fields = Fields { word, hint: typed.get(1).copied(), topic: third.or(tags_column), also: None };
    let has_more = typed.get(3).is_some_and(|&fourth| most(rows, |row| !row.cell(fourth).is_empty()));
    if has_more || is_out_of_order(rows, fields) {
        return Err(Ambiguous(rows.first().map_or(1, |row| row.line())));
    }
    Ok(Shape::Columns { fields, count: usize::MAX })
}

/// Three or more single words, or a longer run with the odd "ice cream" in it.
pub fn is_word_run(row: Row<'_>) -> bool {
    match row.filled().count() {
        0..=2 => false,
        3 => are_single_words(row),
        _ => row.filled().all(|cell| word_count(cell) <= 2),
    }
}

/// Whether hardly any cell of `column` repeats another, as topics would.
pub fn are_distinct(rows: &[Row<'_>], column: usize) -> bool {
    let cells = rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    cells.clone().collect::<HashSet<_>>().len() * 5 > cells.count() * 4
}

/// Whether `column` holds sentences that use the words of `word_column`, as examples do and meanings do not.
pub fn are_examples(rows: &[Row<'_>], column: usize, word_column: usize) -> bool {
    let filled: Vec<Row<'_>> = rows.iter().copied().filter(|row| !row.cell(column).is_empty()).collect();
    most(&filled, |row| uses_word(row.cell(column), row.cell(word_column)))
}

/// A sentence may leave out the word's article and change its ending, so only the start of its longest part counts.
fn uses_word(sentence: &str, word: &str) -> bool {
    let length = |text: &str| text.chars().count();
    // A longer cell could not be played, and is not worth the search.
    if length(word) > MAX_WORD_CHARS || length(sentence) < 2 * length(word) {
        return false;
    }
    let parts = word.split(|character: char| !character.is_alphabetic());
    let part = parts.max_by_key(|part| length(part)).unwrap_or_default().to_lowercase();
    let stem: String = part.chars().take(length(&part).saturating_sub(2).max(3)).collect();
    // Chinese and Japanese have no spaces to count.
    let is_sentence = word_count(sentence) > 2 || sentence.ends_with(['。', '？', '！']);
    is_sentence && !stem.is_empty() && sentence.to_lowercase().contains(&stem)
}

/// A row which shows that the list may be nothing but words, several to a line.
fn grid_row<'a>(rows: &[Row<'a>], split: &[Row<'a>]) -> Option<Row<'a>> {
    let mut runs = split.iter().copied().filter(|&row| is_word_run(row));
    let run = runs.next()?;
    let has_sentence = split.iter().any(|row| row.filled().skip(1).any(|cell| word_count(cell) > 2));
    let is_grid = (rows.len() == 1 || runs.next().is_some())
        && !has_sentence
        && (most(split, |row| is_word_run(row) || are_single_words(row)) || may_be_words(split));
    is_grid.then_some(run)
}

/// Whether every cell could be a word, and no third column repeats itself as topics do.
fn may_be_words(split: &[Row<'_>]) -> bool {
    let is_short = |row: &Row<'_>| row.width() > 2 && row.cells().all(|cell| word_count(cell) <= 2);
    split.iter().all(is_short)
        && (split.len() == 1 || split.iter().any(|&row| is_word_run(row)))
        && are_distinct(split, 2)
}

fn are_single_words(row: Row<'_>) -> bool {
    row.filled().all(|cell| word_count(cell) == 1)
}

/// Whether `row` could be played whole, and has its commas as prose has them. A spreadsheet adds no space.
fn is_phrase(row: Row<'_>) -> bool {
    row.rest(0).chars().count() <= MAX_WORD_CHARS && row.raw(1).starts_with(' ')
}

/// Whether third cells are topics, and not the ends of hints that hold the separator.
fn has_topics(rows: &[Row<'_>], separator: Option<&Separator>) -> bool {
    let hinted = || rows.iter().filter(|row| !row.cell(1).is_empty());
    // A spreadsheet gives every row as many cells, though some be empty.
    let is_regular = hinted().all(|row| row.width() > 2)
        || hinted().all(|row| row.written_width() == rows[0].written_width());
    let mut thirds = rows.iter().filter(|row| row.width() > 2).map(|row| row.raw(2)).peekable();
    thirds.peek().is_some()
        && match separator {
            Some(Separator::Comma) => is_regular,
            Some(Separator::Semicolon | Separator::Text(_)) => {
                is_regular || !thirds.all(|third| third.starts_with(' '))
            }
            _ => true,
        }
}

/// Whether the words read as definitions, or the topics as anything but topics.
fn is_out_of_order(rows: &[Row<'_>], fields: Fields<usize>) -> bool {
    let Some(hint) = fields.hint else { return false };
    let starts_with_capital = |cell: &str| cell.starts_with(char::is_uppercase);
    let is_reversed = |row: Row<'_>| {
        let (word, hint) = (row.cell(fields.word), row.cell(hint));
        let is_sentence = starts_with_capital(word) && !starts_with_capital(hint);
        word_count(hint) == 1 && word_count(word) > if is_sentence { 2 } else { 4 }
    };
    let has_odd_topics = fields.topic.is_some_and(|topic| {
        let is_sentence = |row: Row<'_>| word_count(row.cell(topic)) > 2;
        let is_hint = |row: Row<'_>| is_sentence(row) && word_count(row.cell(hint)) == 1;
        let are_odd = (rows.len() > 1 && most(rows, is_hint))
            || (rows.len() > 4 && most(rows, |row| is_sentence(row) || is_word_run(row)));
        are_odd && are_distinct(rows, topic)
    });
    most(rows, is_reversed) || has_odd_topics
}

/// Whether a space follows the second separator and not the first, as in `hen,Lays, then clucks`.
fn has_prose_spacing(row: Row<'_>) -> bool {
    row.raw(2).starts_with(' ') && !row.raw(1).starts_with(' ')
}
