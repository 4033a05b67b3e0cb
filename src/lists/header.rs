//! Finds the row that names the columns, and what its names mean.

use super::labels::{self, Label};
use super::markup::{is_marked, without_marker};
use super::options::Fields;
use super::sheet::{MAX_COLUMNS, Row, RowKind, TOP_ROWS, has_letter, most};
use super::warning::Reason;
use crate::words::tidy;

/// How many rows of titles may stand above a header that lacks the documented names.
const MAX_TITLE_ROWS: usize = 5;

/// What the top of a sheet holds. A number is a place among the rows that were searched.
pub enum Header {
    None,
    Known(usize),
    /// It may be a header, or the first entry.
    Doubtful(usize),
}

pub fn find(rows: &[Row<'_>]) -> Header {
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let is_certain = |row: &Row<'_>| row.kind() == RowKind::Header || labels::is_certain_header(names(*row));
    if let Some(place) = top.iter().position(is_certain) {
        return Header::Known(place);
    }
    let Some(first) = top.iter().position(|row| row.has_several_cells()) else { return Header::None };
    for place in first..top.len().min(MAX_TITLE_ROWS + 1) {
        // A lone row heads nothing, though it may list "word" among its words.
        if place + 1 < rows.len() && is_likely(rows, place, first) {
            return Header::Known(place);
        }
    }
    if first <= MAX_TITLE_ROWS && is_doubtful(rows[first], &rows[first + 1..]) {
        return Header::Doubtful(first);
    }
    Header::None
}

/// The place of the first row that has all of `wanted`.
pub fn find_named(rows: &[Row<'_>], wanted: &[&str]) -> Option<usize> {
    rows.iter().take(TOP_ROWS).position(|&row| wanted.iter().all(|name| column_named(row, name).is_some()))
}

pub fn column_named(header: Row<'_>, name: &str) -> Option<usize> {
    let plain = |name: &str| tidy(name).trim_matches(['*', ':', ' ']).to_lowercase();
    let name = plain(name);
    header.cells().position(|cell| plain(cell) == name)
}

/// Whether every column is named for a topic, as in `Easy,Medium,Hard` or `Week 1,Week 2`.
pub fn names_topics(row: Row<'_>) -> bool {
    let count = names(row).count();
    // Two levels may as well be a pair of opposites.
    (count > 2 && names(row).all(|name| Label::of(name) == Some(Label::Level)))
        || (count > 1 && !row.is_split() && names(row).all(labels::is_numbered_topic))
}

/// The columns that `header` names, or `None` if it leaves doubt about the words. `rows` are those below it.
pub fn fields(header: Row<'_>, rows: &[Row<'_>]) -> Option<Fields<usize>> {
    let labels = labels_of(header);
    let all = |wanted: Label| {
        (0..labels.len()).filter(|&column| labels[column] == Some(wanted)).collect::<Vec<_>>()
    };
    let first = |wanted: Label| all(wanted).first().copied();
    let only = |columns: Vec<usize>| if let [column] = columns[..] { Some(column) } else { None };
    let languages: Vec<usize> =
        (0..labels.len()).filter(|&column| labels[column].is_some_and(Label::is_language)).collect();
    let topic = first(Label::Topic).or(first(Label::LikeTopic));
    let also = first(Label::Also);
    let hint_beside = |word: usize| {
        let language = languages.iter().copied().find(|&column| column != word);
        first(Label::Hint).or(language).or(first(Label::LikeHint)).or(first(Label::Sentence))
    };

    if first(Label::Word).is_some() {
        let word = only(all(Label::Word))?;
        return Some(Fields { word, hint: hint_beside(word), topic, also });
    }
    if let [word, translation, ..] = languages[..] {
        let hint = column_named(header, "hint").or(column_named(header, "clue")).unwrap_or(translation);
        return Some(Fields { word, hint: Some(hint), topic, also });
    }
    let word =
        if first(Label::LikeWord).is_some() { only(all(Label::LikeWord))? } else { only(languages.clone())? };
    let fields = Fields { word, hint: hint_beside(word), topic, also };
    // An unused column of text may be the hints, or a language that has no label here and comes first.
    let is_rival = |column: usize| {
        fields.iter().all(|(_, &used)| used != column)
            && (fields.hint.is_none() || (column < word && languages == [word]))
            && most(rows, |row| has_letter(row.cell(column)))
    };
    // Everyday words in the wrong order, as in `sentence,phrase`, may be an entry.
    let is_reversed =
        fields.hint.is_some_and(|hint| hint < word && first(Label::Hint).is_none()) && languages.is_empty();
    if is_reversed || (0..labels.len()).any(is_rival) { None } else { Some(fields) }
}

/// What the author should know about how `header` was read.
pub fn warning(header: Row<'_>, fields: Fields<usize>) -> Option<Reason> {
    let labels = labels_of(header);
    let count = |wanted: Label| labels.iter().filter(|&&label| label == Some(wanted)).count();
    if fields.hint.is_none() && names(header).count() > fields.iter().count() {
        Some(Reason::NoHintColumn)
    } else {
        (count(Label::Hint) > 1 || count(Label::Topic) > 1).then_some(Reason::RepeatedColumn)
    }
}

pub fn labels_of(row: Row<'_>) -> Vec<Option<Label>> {
    row.cells().take(MAX_COLUMNS).map(Label::of).collect()
}

pub fn word_count(cell: &str) -> usize {
    without_marker(cell).split_whitespace().count()
}

fn names(row: Row<'_>) -> impl Iterator<Item = &str> {
    row.filled().take(MAX_COLUMNS)
}

/// Whether the row at `place` is made of labels. The one at `first` is the first with several cells.
fn is_likely(rows: &[Row<'_>], place: usize, first: usize) -> bool {
    let row = rows[place];
    let count = names(row).count();
    let known: Vec<Label> = names(row).filter_map(Label::of).filter(|&label| label != Label::Level).collect();
    let languages = known.iter().filter(|label| label.is_language()).count();
    let is_short = |most_words: usize| names(row).all(|name| word_count(name) <= most_words);
    // At the top of a list, one documented name is enough, as in `word,notes`.
    if place == first && place < 2 && is_short(2) && known.iter().any(|label| label.is_documented()) {
        return true;
    }
    // Further down, the rows above must look like titles: narrower than this one, or ended by a blank row.
    let is_wider_than_above = rows[..place].iter().all(|&above| names(above).count() < count);
    let is_below_titles = place == first
        || (row.info().follows_gap && !rows[1..place].iter().any(|above| above.info().follows_gap))
        || (known.len() == count && (languages > 1 || is_wider_than_above));
    // It then takes two labels, as in `French,English`, or in `Term,Meaning,Page`, where half are known.
    let has_labels = known.len() > 1 && (languages > 1 || (known.len() * 2 >= count && is_short(3)));
    (names_topics(row) && (is_below_titles || is_wider_than_above))
        || (is_below_titles && has_labels && !lists_languages(row, rows[place + 1]))
}

/// Whether `row` has a usual name for the words in `column`, and is unlike the entries `below` it. The name alone
/// is not enough, since "secret" or "answer" may well be the first word of a list.
pub fn may_name_words(row: Row<'_>, below: &[Row<'_>], column: usize) -> bool {
    if Label::of(row.cell(column)) != Some(Label::LikeWord) || !row.has_several_cells() || below.is_empty() {
        return false;
    }
    let is_shorter = |column: usize| {
        word_count(row.cell(column)) <= 2 && most(below, |entry| word_count(entry.cell(column)) > 2)
    };
    let name = row.cell(column);
    let is_unlike = has_only_capital(row, below, column)
        || (name.to_lowercase().starts_with("vocab")
            && (is_capitalised(name) || (0..row.width().min(MAX_COLUMNS)).any(is_shorter)));
    is_unlike && names(row).all(|name| word_count(name) <= 3)
}

/// Whether the cell of `row` in `column` has a capital, and those `below` it are in lower case.
pub fn has_only_capital(row: Row<'_>, below: &[Row<'_>], column: usize) -> bool {
    let is_small = |row: Row<'_>| row.cell(column).starts_with(char::is_lowercase);
    // A name or a day of the week among the entries makes no difference.
    let small = below.iter().filter(|&&row| is_small(row)).count();
    is_capitalised(row.cell(column)) && small > 0 && small * 5 >= below.len() * 4
}

fn is_capitalised(cell: &str) -> bool {
    cell.starts_with(char::is_uppercase)
}

/// Whether languages are what the list teaches, as when `French,français` stands above `German,allemand`.
fn lists_languages(row: Row<'_>, next: Row<'_>) -> bool {
    let labels = labels_of(row);
    let languages: Vec<Label> =
        labels.iter().flatten().copied().filter(|label| label.is_language()).collect();
    let is_language = |label: Option<Label>| label.is_some_and(Label::is_language);
    matches!(languages[..], [one, other] if one == other)
        || labels
            .into_iter()
            .zip(labels_of(next))
            .any(|(above, below)| is_language(above) && is_language(below))
}

/// Whether `row` has one sign of a header: a label beside an unknown name, or a name above numbers or
/// above another script.
fn is_doubtful(row: Row<'_>, below: &[Row<'_>]) -> bool {
    let Some(&next) = below.first() else { return false };
    let is_numbered = row.filled().next().is_some_and(|first| is_marked(first) || first == "1");
    let is_title = next.info().follows_gap && row.raw(1).starts_with(' ');
    // A numbered entry, a title with a comma in it and a sentence are not headers.
    if is_numbered || is_title || names(row).any(|name| word_count(name) > 2) || lists_languages(row, next) {
        return false;
    }
    let are_single_words = names(row).all(|name| word_count(name) <= 1);
    let is_latin = |cell: &str| cell.contains(|character: char| character.is_ascii_alphabetic());
    labels_of(row).into_iter().enumerate().any(|(column, label)| {
        let name = row.cell(column);
        let is_above = |least: usize, differs: &dyn Fn(&str) -> bool| {
            let cells = below.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
            cells.clone().count() >= least && cells.clone().all(differs)
        };
        match label {
            // As in `Quechua,English`.
            Some(Label::Language(_)) if are_single_words => true,
            // A name for hints. "Back" is one on flash cards, but is as likely to be a translation.
            Some(Label::LikeHint) if column > 0 && !name.eq_ignore_ascii_case("back") => true,
            // A word above three or more numbers, or a Latin one above five or more cells in another script.
            _ => {
                (has_letter(name) && is_above(3, &|cell| !has_letter(cell)))
                    || (are_single_words && is_latin(name) && is_above(5, &|cell| !is_latin(cell)))
            }
        }
    })
}
