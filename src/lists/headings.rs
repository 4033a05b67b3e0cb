//! Tells the entries of a sheet from the headings, titles and prose among them.

use std::collections::HashMap;

use super::labels::{self, Label};
use super::markup::{bracketed, emphasised, escaped_word, is_marked, without_marker};
use super::separator::Separator;
use super::sheet::{Origin, Row, RowKind, SAMPLE_ROWS, Sheet};

/// What a row is to its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Entry,
    /// The topic of the rows below it.
    Heading,
    // These three are passed over with a warning.
    Title,
    Prose,
    AboveHeader,
    /// A comment or a header.
    Ignored,
}

/// How a row shows that it may be a heading.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `## Week 1`, with that many signs.
    Hashes(usize),
    /// `Week 1:` or `Week 1 spellings`
    Named,
    /// `[TREES]`, or a bold line in a bulleted list.
    Enclosed,
    /// `Week 1`, which alone could be an entry.
    Numbered,
}

struct Candidate {
    index: usize,
    form: Form,
    /// Whether an entry stands between it and the next.
    has_entries: bool,
}

/// The part of each row, as far as headings tell it.
pub fn parts(sheet: &Sheet) -> Vec<Part> {
    let part = |row: Row<'_>| match row.kind() {
        RowKind::Cells | RowKind::Header => Part::Entry,
        RowKind::Comment => Part::Ignored,
        RowKind::Prose => Part::Prose,
    };
    let mut parts: Vec<Part> = sheet.rows().map(part).collect();
    if matches!(sheet.origin, Origin::Anki { .. }) {
        return parts;
    }
    let mut candidates = candidates(sheet);
    let with_entries = |candidates: &[Candidate]| candidates.iter().filter(|one| one.has_entries).count();
    let title = has_title_above(sheet, &candidates).then(|| candidates.remove(0));
    let is_under_title = title.is_some() && candidates.iter().all(|one| matches!(one.form, Form::Hashes(_)));
    let are_topics = with_entries(&candidates) > 1 || (is_under_title && with_entries(&candidates) == 1);

    let is_only_one = candidates.len() == 1 && candidates[0].has_entries;
    for Candidate { index, form, .. } in candidates {
        match form {
            _ if are_topics => parts[index] = Part::Heading,
            Form::Named => parts[index] = Part::Title,
            Form::Enclosed if is_only_one => parts[index] = Part::Title,
            Form::Hashes(_) | Form::Enclosed | Form::Numbered => {}
        }
    }
    parts
}

/// The topic that a heading names.
pub fn topic(row: Row<'_>) -> &str {
    let text = without_marker(row.text().trim_matches(['#', ' ']));
    let text = text.strip_suffix(':').unwrap_or(text);
    let text = bracketed(text).or_else(|| emphasised(text)).unwrap_or(text);
    text.strip_suffix(':').unwrap_or(text).trim()
}

/// In a bulleted or numbered list, marks the loose text around the items.
pub fn mark_prose(sheet: &Sheet, parts: &mut [Part]) {
    let entries = || sheet.rows().filter(|row| parts[row.index] == Part::Entry);
    if !is_bulleted(entries()) {
        return;
    }
    let mut prose = Vec::new();
    let mut last_entry = None;
    let mut rows = entries().peekable();
    while let Some(row) = rows.next() {
        let words = row.text().split_whitespace().count();
        let continues_items = !row.info().follows_gap && last_entry.is_some_and(|last| last + 1 == row.index);
        let leads_items = rows.peek().is_some_and(|&next| is_item(next));
        // Whoever adds a word to a numbered list may leave out its number.
        let is_entry = is_item(row)
            || (continues_items && (words <= 3 || row.has_several_cells()) && !row.text().ends_with('.'))
            || (last_entry.is_some() && !leads_items && (words == 1 || row.is_split()));
        if is_entry {
            last_entry = Some(row.index);
        } else {
            prose.push(row.index);
        }
    }
    drop(rows);
    for index in prose {
        parts[index] = Part::Prose;
    }
}

pub fn is_item(row: Row<'_>) -> bool {
    row.filled().next().is_some_and(is_marked)
}

fn is_bulleted<'a>(rows: impl Iterator<Item = Row<'a>>) -> bool {
    let marks: Vec<bool> = rows.take(SAMPLE_ROWS).map(is_item).collect();
    let items = marks.iter().filter(|&&is_item| is_item).count();
    items > 1 && items * 2 >= marks.len()
}

fn candidates(sheet: &Sheet) -> Vec<Candidate> {
    let is_document = sheet.origin == Origin::Markdown || is_bulleted(sheet.rows_without_comments());
    let has_subheading = sheet.rows().any(|row| hashes(row).is_some_and(|count| count > 1));
    // One sign starts a comment, unless the row is set out as Markdown sets out a heading.
    let is_heading = |row: Row<'_>| {
        let stands_apart = row.index == 0 || row.info().follows_gap;
        labels::is_numbered_topic(topic(row))
            || (row.index == 0 && has_subheading)
            || (is_document && stands_apart && !topic(row).starts_with(char::is_lowercase))
    };
    // With no other of its kind, "level 2" is an entry.
    let mut series: HashMap<String, usize> = HashMap::new();
    for row in sheet.rows().filter(|&row| is_numbered_topic(row)) {
        *series.entry(series_name(row)).or_default() += 1;
    }
    let is_in_series = |row: Row<'_>| series.get(&series_name(row)).is_some_and(|&count| count > 1);
    let mut candidates: Vec<Candidate> = Vec::new();
    for row in sheet.rows() {
        let form = match hashes(row) {
            Some(1) if !is_heading(row) => None,
            Some(count) => Some(Form::Hashes(count)),
            None if row.kind() == RowKind::Comment => None,
            None => {
                form_of(sheet, row, is_document).filter(|&form| form != Form::Numbered || is_in_series(row))
            }
        };
        if let Some(form) = form {
            candidates.push(Candidate { index: row.index, form, has_entries: false });
        } else if let Some(last) = candidates.last_mut().filter(|_| row.kind() == RowKind::Cells) {
            last.has_entries = true;
        }
    }
    candidates
}

fn is_numbered_topic(row: Row<'_>) -> bool {
    (row.is_split() || !row.has_several_cells()) && labels::is_numbered_topic(topic(row))
}

/// The `week` of `Week 1`.
fn series_name(row: Row<'_>) -> String {
    topic(row)
        .chars()
        .take_while(|character| character.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}

/// How many signs a Markdown heading starts with.
fn hashes(row: Row<'_>) -> Option<usize> {
    if row.kind() != RowKind::Comment {
        return None;
    }
    let name = row.text().trim_start_matches('#');
    let count = row.text().len() - name.len();
    (name.contains(char::is_alphanumeric) && (count > 1 || name.starts_with(' '))).then_some(count)
}

fn form_of(sheet: &Sheet, row: Row<'_>, is_document: bool) -> Option<Form> {
    if row.has_several_cells() && !row.is_split() {
        return None;
    }
    let text = row.text();
    if escaped_word(text).is_some() {
        return None;
    }
    if labels::is_list_name(text) {
        return Some(Form::Named);
    }
    let is_numbered = labels::is_numbered_topic(emphasised(text).unwrap_or(text));
    if row.is_split() {
        return is_numbered.then_some(Form::Numbered);
    }
    if text.ends_with(':') {
        // Among rows such as `hen: Lays`, this is a word whose hint is missing, unless it stands apart.
        let may_be_entry =
            sheet.splitter == Some(Separator::Colon) && row.index > 0 && !row.info().follows_gap;
        let is_header = row.index == 0 && Label::of(text) == Some(Label::Word);
        ((is_numbered || !may_be_entry) && !is_header).then_some(Form::Named)
    } else if bracketed(text).is_some() || (is_document && emphasised(text).is_some()) {
        Some(Form::Enclosed)
    } else {
        is_numbered.then_some(Form::Numbered)
    }
}

/// Whether the first heading ranks above all the others, as `# Autumn` does above `## Week 1`.
fn has_title_above(sheet: &Sheet, candidates: &[Candidate]) -> bool {
    let [Candidate { index, form: Form::Hashes(top), .. }, others @ ..] = candidates else { return false };
    others.iter().all(|other| match other.form {
        Form::Hashes(count) => count > *top,
        _ => *top == 1 && !labels::is_numbered_topic(topic(sheet.row(*index))),
    })
}
