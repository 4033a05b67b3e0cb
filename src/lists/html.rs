//! The HTML that flashcard programs leave in the cells of their exports.

use std::borrow::Cow;

use super::separator::Separator;
use super::sheet::{Origin, Row, Sheet, TOP_ROWS};
use super::warning::{Reason, Warning};

/// Text that is about HTML, or that merely holds a `<`, seldom closes one of these.
const FORMATTING: [&str; 15] = [
    "</b>",
    "</i>",
    "</u>",
    "</em>",
    "</strong>",
    "</span>",
    "</div>",
    "</p>",
    "</font>",
    "</li>",
    "</ruby>",
    "<br>",
    "<br/",
    "<br ",
    "&nbsp;",
];

/// Takes the tags out of a sheet that is formatted with them, though it does not say so as Anki does.
///
/// Three things keep their tags: a list with a column headed `hint`, which was written for this program; a list that
/// has tags in only one row, unless tabs suggest an export; and a row of one cell, such as `<br> - A line break`.
pub fn strip_formatting(sheet: &mut Sheet) {
    let is_formatted = |row: &Row<'_>| row.has_several_cells() && has_formatting(row.text());
    let mut lines = sheet.rows_without_comments().filter(is_formatted).map(Row::line);
    let Some(first) = lines.next() else { return };
    let is_export = lines.next().is_some() || sheet.delimiter == Some(Separator::Tab);
    drop(lines);
    let has_hint_column =
        sheet.rows().take(TOP_ROWS).flat_map(Row::filled).any(|cell| cell.eq_ignore_ascii_case("hint"));
    if !is_export || has_hint_column || matches!(sheet.origin, Origin::Anki { .. }) {
        return;
    }
    let mut plain = sheet.emptied(sheet.delimiter.clone());
    for row in sheet.rows() {
        let cells = (0..row.written_width()).map(|column| row.raw(column));
        let cells: Vec<_> =
            cells.map(|cell| if row.has_several_cells() { plain_cell(cell) } else { cell.into() }).collect();
        plain.push(row.info(), &cells);
    }
    plain.warnings.push(Warning::new(first, Reason::Html));
    *sheet = plain;
}

fn has_formatting(text: &str) -> bool {
    text.contains(['<', '&']) && FORMATTING.iter().any(|mark| text.contains(mark))
}

/// The text of a cell of a formatted sheet. A cell that is nothing but a bare tag is about that tag.
fn plain_cell(cell: &str) -> Cow<'_, str> {
    if !has_formatting(cell) && !cell.contains("</") && !cell.contains("<img ") {
        return html_escape::decode_html_entities(cell);
    }
    let text = to_text(cell);
    if text.trim().is_empty() && !cell.contains(['=', '&']) { cell.into() } else { text.into() }
}

/// What a browser would show of `html`.
pub fn to_text(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    let mut is_hidden = false;
    while let Some((before, tag, after)) = split_at_tag(rest) {
        if !is_hidden {
            text.push_str(before);
        }
        let name = tag.trim_start_matches('/').split([' ', '/', '\n']).next().unwrap_or_default();
        match name.to_ascii_lowercase().as_str() {
            // Whatever stands above this rule is the front again.
            "hr" if tag.contains("answer") => text.clear(),
            "br" | "div" | "p" | "li" | "hr" | "tr" | "td" => text.push(' '),
            "style" | "script" | "rt" => is_hidden = !tag.starts_with('/'),
            _ => {}
        }
        rest = after;
    }
    text.push_str(rest);
    html_escape::decode_html_entities(&text).into_owned()
}

/// The text before the first tag, what is between its brackets, and the text after it.
fn split_at_tag(html: &str) -> Option<(&str, &str, &str)> {
    // As in a browser, the `<` of `3 < 5` is text.
    let starts_name = |next: char| next.is_ascii_alphabetic() || matches!(next, '/' | '!' | '?');
    let (start, _) = html.match_indices('<').find(|&(at, _)| html[at + 1..].starts_with(starts_name))?;
    let (tag, after) = html[start + 1..].split_once('>')?;
    Some((&html[..start], tag, after))
}
