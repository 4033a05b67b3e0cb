//! What Excel and Anki declare at the top of the files that they write.

use super::rows::Row;
use super::separator::Separator;

#[derive(Default)]
pub struct Export {
    pub delimiter: Option<Separator>,
    /// Anki's own columns, which come before the fields of a card.
    own_columns: usize,
    has_html: bool,
}

impl Export {
    pub fn read(text: &str) -> Self {
        let first_line = text.lines().next().unwrap_or_default();
        let mut export = Self { delimiter: excel_delimiter(first_line).and_then(named), ..Self::default() };
        for setting in text.lines().map_while(|line| line.strip_prefix('#')) {
            match setting.split_once(':') {
                Some(("separator", name)) => export.delimiter = named(name),
                Some(("html", "true")) => export.has_html = true,
                Some(("guid column" | "notetype column" | "deck column", _)) => export.own_columns += 1,
                _ => {}
            }
        }
        export
    }

    /// Leaves only what the author of a card typed.
    pub fn clean(&self, mut row: Row) -> Row {
        if self.own_columns > 0 {
            row.cells = row.cells.iter().skip(self.own_columns).collect();
        }
        if self.has_html {
            row.cells = row.cells.iter().map(without_html).collect();
        }
        row
    }
}

/// What follows the `=` of Excel's `sep=;`, if `line` is that.
pub fn excel_delimiter(line: &str) -> Option<&str> {
    let (name, rest) = line.trim_matches('"').split_at_checked(4)?;
    name.eq_ignore_ascii_case("sep=").then_some(rest)
}

fn named(name: &str) -> Option<Separator> {
    Separator::ALL.into_iter().find(|separator| {
        let is_named = |delimiter| name.starts_with(delimiter) || name.eq_ignore_ascii_case(separator.name());
        separator.delimiter().is_some_and(is_named)
    })
}

fn without_html(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    while let Some((before, opened)) = rest.split_once('<')
        && let Some((tag, after)) = opened.split_once('>')
    {
        text.push_str(before);
        if matches!(tag.trim_matches(['/', ' ']), "br" | "div" | "p" | "li") {
            text.push(' ');
        }
        rest = after;
    }
    text.push_str(rest);
    let entities =
        [("&nbsp;", " "), ("&quot;", "\""), ("&#x27;", "'"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character))
}
