//! Cuts the text of a list into rows of cells.

use std::borrow::Cow;

use super::anki::{self, Settings};
use super::labels::Label;
use super::options::Options;
use super::separator::Separator;
use super::sheet::{MAX_CELLS_IN_ROW, MAX_COLUMNS, Origin, RowInfo, RowKind, Sheet};
use super::{detect, html, markdown};

/// Every line of `text` ends in `\n`.
pub fn read(text: &str, options: &Options) -> Sheet {
    let mut anki = Settings::read(text);
    let stated = options.separator.clone().or_else(|| anki.as_ref()?.separator.clone());
    if matches!(stated, None | Some(Separator::Pipe)) && markdown::has_table(text) {
        let mut sheet = markdown::read(text);
        html::strip_formatting(&mut sheet);
        return sheet;
    }
    let is_stated = stated.is_some();
    // Excel's `sep=;` line names the delimiter, which is one character.
    let excel = || after_sep_prefix(text.lines().next()?)?.get(..1)?.parse().ok();
    let delimiter = stated.or_else(excel).or_else(|| detect::delimiter(text, options));
    // Anki's older exports have no settings.
    if anki.is_none() && delimiter == Some(Separator::Tab) && text.contains("[sound:") {
        anki = Some(Settings::default());
    }
    let mut sheet = read_delimited(text, delimiter, anki.as_ref());
    html::strip_formatting(&mut sheet);
    if !is_stated {
        detect::split_at_dashes(&mut sheet, options);
    }
    sheet
}

fn read_delimited(text: &str, delimiter: Option<Separator>, anki: Option<&Settings>) -> Sheet {
    let mut sheet = Sheet::new(String::new(), anki.map_or(Origin::Text, Settings::origin), delimiter.clone());
    let delimiter = delimiter.as_ref().and_then(Separator::delimiter);
    let mut info = RowInfo::default();
    let mut cells = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let names = anki.and(anki::column_names(rest));
        let start = names.unwrap_or(rest);
        rest = take_row(start, delimiter, &mut cells);
        info.line = info.last_line + 1;
        info.last_line +=
            start[..start.len() - rest.len()].bytes().filter(|&byte| byte == b'\n').count() as u32;
        info.is_quoted = quoted_cell(start, delimiter).is_some();
        info.kind = if names.is_some() { RowKind::Header } else { kind_of(&cells, info.is_quoted) };

        let first = cells[0].trim();
        // The fence is around a list that was copied from a chat.
        if first.starts_with("```") || after_sep_prefix(first).is_some() {
            continue;
        }
        if let Some(anki) = anki.filter(|_| info.kind == RowKind::Cells) {
            anki.clean(&mut cells);
        }
        let is_empty = !sheet.push(info, &cells);
        info.follows_gap = is_empty || (info.follows_gap && info.kind == RowKind::Comment);
    }
    sheet
}

/// Whether `cells` are a comment. `is_literal` is for a first cell that was in quotes, or is one of several in a
/// workbook's row. Then only a lone `# text` or `## text` is a comment, and `#hashtag` is a word.
pub fn kind_of(cells: &[impl AsRef<str>], is_literal: bool) -> RowKind {
    let first = cells.first().map_or("", |first| first.as_ref().trim());
    if !first.starts_with('#') {
        return RowKind::Cells;
    }
    let mut others = cells[1..].iter().map(|cell| cell.as_ref().trim()).filter(|cell| !cell.is_empty());
    let is_comment = if is_literal {
        // A spreadsheet puts quotes around a comment too, if it holds a comma.
        (first.starts_with("# ") || first.starts_with("## ")) && others.next().is_none()
    } else {
        // A spreadsheet's numbering column is often headed "#".
        first != "#" || !others.take(MAX_COLUMNS).any(|cell| Label::of(cell).is_some())
    };
    if is_comment { RowKind::Comment } else { RowKind::Cells }
}

/// Cuts the text of a spreadsheet's cell as if it were one row of a text file.
pub fn cut(cell: &str, delimiter: &str) -> Vec<String> {
    let row = cell.replace('\n', " ") + "\n";
    let mut cells = Vec::new();
    take_row(&row, Some(delimiter), &mut cells);
    cells.into_iter().map(Cow::into_owned).collect()
}

/// Replaces `cells` with those of the row that `text` starts with, and returns what follows that row.
///
/// A CSV crate would not do: a delimiter here may be several characters long, and a typed list has stray
/// quotes, which such a reader takes to run on through whole rows.
fn take_row<'a>(text: &'a str, delimiter: Option<&str>, cells: &mut Vec<Cow<'a, str>>) -> &'a str {
    cells.clear();
    let mut rest = text;
    loop {
        let delimiter = delimiter.filter(|_| cells.len() < MAX_CELLS_IN_ROW);
        let (cell, after) = quoted_cell(rest, delimiter).unwrap_or_else(|| plain_cell(rest, delimiter));
        cells.push(cell);
        match delimiter.and_then(|delimiter| Some((delimiter, after.strip_prefix(delimiter)?))) {
            // Columns that are lined up with spaces have any number of them between.
            Some(("  ", next)) => rest = next.trim_start_matches(' '),
            Some((_, next)) => rest = next,
            None => return after.strip_prefix('\n').unwrap_or(after),
        }
    }
}

/// The cell that `text` starts with, and the rest from its delimiter or line end on.
fn plain_cell<'a>(text: &'a str, delimiter: Option<&str>) -> (Cow<'a, str>, &'a str) {
    let (bytes, delimiter) = (text.as_bytes(), delimiter.unwrap_or("\n").as_bytes());
    let ends_cell =
        |at: usize| bytes[at] == b'\n' || (bytes[at] == delimiter[0] && bytes[at..].starts_with(delimiter));
    let (cell, after) = text.split_at((0..bytes.len()).find(|&at| ends_cell(at)).unwrap_or(bytes.len()));
    (cell.into(), after)
}

/// Like [`plain_cell`], if quotes enclose all of the cell, give or take spaces. Any other quote is text.
fn quoted_cell<'a>(text: &'a str, delimiter: Option<&str>) -> Option<(Cow<'a, str>, &'a str)> {
    let is_spaced = delimiter.is_some_and(|delimiter| delimiter.starts_with(' '));
    let unpadded = |text: &'a str| if is_spaced { text } else { text.trim_start_matches(' ') };
    let opening = unpadded(text);
    let body = opening.strip_prefix('"')?;
    // The closing quote is the first one that is not doubled.
    let mut end = body.find('"')?;
    while body[end + 1..].starts_with('"') {
        end += 2 + body[end + 2..].find('"')?;
    }
    let (padding, inside, after) =
        (&text[..text.len() - opening.len()], &body[..end], unpadded(&body[end + 1..]));
    if !after.starts_with('\n') && !delimiter.is_some_and(|delimiter| after.starts_with(delimiter)) {
        return None;
    }
    if padding.is_empty() && !inside.contains('"') {
        Some((inside.into(), after))
    } else {
        Some((format!("{padding}{}", inside.replace("\"\"", "\"")).into(), after))
    }
}

/// What follows the `=` of Excel's `sep=;`, if `line` is that.
fn after_sep_prefix(line: &str) -> Option<&str> {
    let (name, rest) = line.trim_matches('"').split_at_checked(4)?;
    name.eq_ignore_ascii_case("sep=").then_some(rest)
}
