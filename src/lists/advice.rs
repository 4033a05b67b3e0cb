//! Proposes the option that would settle a list which was refused. Nothing is ever read by these guesses.

use std::cmp::Reverse;

use super::header::{self, word_count};
use super::labels::{self, Label};
use super::options::{Column, ColumnChoice, Fields};
use super::shape::{are_distinct, are_examples, is_word_run};
use super::sheet::{MAX_COLUMNS, Row, has_letter, most};
use crate::words::{MAX_WORD_CHARS, tidy};

/// How many rows a proposal is made from.
const ROWS: usize = 200;

/// An option that may make a list readable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Columns(ColumnChoice),
    /// The text that seems to stand between the cells.
    Separator(String),
}

/// For `rows` that stand under `header`.
pub fn under_header(header: Row<'_>, rows: &[Row<'_>]) -> Vec<Advice> {
    let fields = likely_fields(&header::labels_of(header), &rows[..rows.len().min(ROWS)]);
    fields.map(|fields| Advice::Columns(by_name(header, fields))).into_iter().collect()
}

/// The choice of `fields`, with each column by its name in `header` if that can be typed.
pub fn by_name(header: Row<'_>, fields: Fields<usize>) -> ColumnChoice {
    let named = |&column: &usize| {
        let name = tidy(header.cell(column));
        let can_be_typed = has_letter(&name)
            && name.len() <= 60
            && !name.contains([',', '='])
            && header::column_named(header, &name) == Some(column);
        if can_be_typed { Column::Name(name.into_owned()) } else { Column::Index(column) }
    };
    ColumnChoice::Fields(fields.map(named))
}

/// For `rows` whose first may or may not name the columns. The likeliest comes first.
pub fn without_header(rows: &[Row<'_>]) -> Vec<Advice> {
    let split: Vec<Row<'_>> = rows.iter().copied().filter(|row| row.width() > 1).take(ROWS).collect();
    let Some(fields) = likely_fields(&[], &split) else { return Vec::new() };
    let mut advice = vec![Advice::Columns(ColumnChoice::Fields(fields.map(|&column| Column::Index(column))))];
    if let [first, others @ ..] = &split[..]
        && first.filled().all(|cell| has_letter(cell) && word_count(cell) <= 2)
    {
        advice.extend(under_header(*first, others));
    }
    if most(&split, is_word_run) {
        advice.extend([ColumnChoice::Topics, ColumnChoice::Words].map(Advice::Columns));
    }
    advice.dedup();
    advice
}

/// Topics repeat, words are short, and hints are long, but an example is a hint only for want of a meaning.
/// A label outweighs all of that.
fn likely_fields(labels: &[Option<Label>], rows: &[Row<'_>]) -> Option<Fields<usize>> {
    let width = rows.iter().map(|row| row.width()).max()?.min(MAX_COLUMNS);
    let label = |column: usize| labels.get(column).copied().flatten();
    let mut free: Vec<usize> =
        (0..width).filter(|&column| most(rows, |row| has_letter(row.cell(column)))).collect();
    let is_word_class = |column: usize| most(rows, |row| labels::is_word_class(row.cell(column)));
    if !free.iter().copied().all(is_word_class) {
        free.retain(|&column| {
            label(column).is_some_and(|label| label != Label::Other) || !is_word_class(column)
        });
    }

    let is_topic = |column: &usize| matches!(label(*column), Some(Label::Topic | Label::LikeTopic));
    let repeats = |column: &usize| free.len() > 1 && label(*column).is_none() && !are_distinct(rows, *column);
    let topic = free.iter().copied().find(is_topic).or(free.iter().copied().find(repeats));
    free.retain(|&column| Some(column) != topic);

    let is_hint =
        |column: usize| matches!(label(column), Some(Label::Hint | Label::LikeHint | Label::Sentence));
    let is_long = |column: usize| most(rows, |row| word_count(row.cell(column)) > 2);
    let is_too_long = |column: usize| most(rows, |row| row.cell(column).chars().count() > MAX_WORD_CHARS);
    let is_code =
        |column: usize| most(rows, |row| row.cell(column).ends_with(|last: char| last.is_ascii_digit()));
    let word = free.iter().copied().min_by_key(|&column| {
        let is_named = matches!(label(column), Some(Label::Word | Label::LikeWord));
        (
            is_too_long(column),
            is_hint(column),
            !are_distinct(rows, column),
            Reverse(is_named),
            is_code(column),
            is_long(column),
        )
    })?;
    free.retain(|&column| column != word);

    let is_language = |column: usize| label(column).is_some_and(Label::is_language);
    // The translation of an example uses the meaning, as the example uses the word.
    let is_example = |column: usize| {
        label(column) == Some(Label::Sentence)
            || free.iter().chain([&word]).any(|&used| !is_long(used) && are_examples(rows, column, used))
    };
    let hint = free.iter().copied().min_by_key(|&column| {
        let is_named = matches!(label(column), Some(Label::Hint | Label::LikeHint));
        let is_pronunciation = most(rows, |row| row.cell(column).starts_with(['/', '[']));
        let is_no_meaning =
            is_pronunciation || is_code(column) || (label(column) == Some(Label::Other) && !is_long(column));
        (!is_named, !is_language(column), is_no_meaning, is_example(column), !is_long(column))
    });
    // Without a header, a short column right after the word and the hint is where the topic belongs.
    let third =
        Some(word + 2).filter(|&third| labels.is_empty() && hint == Some(word + 1) && free.contains(&third));
    let is_sample = rows.len() < 5;
    let topic = topic.or(third.filter(|&third| is_sample && !is_long(third)));
    Some(Fields { word, hint, topic, also: None })
}
