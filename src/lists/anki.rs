//! Anki's text exports: the settings at their top, and the HTML in their fields.

use std::borrow::Cow;

use super::html;
use super::separator::Separator;
use super::sheet::Origin;

/// What the `#name:value` lines of an export say.
#[derive(Default)]
pub struct Settings {
    pub separator: Option<Separator>,
    own_columns: Vec<usize>,
    tags_column: Option<usize>,
    is_plain_text: bool,
}

impl Settings {
    /// `None` unless `text` starts with one of Anki's settings.
    pub fn read(text: &str) -> Option<Self> {
        let mut settings = Self::default();
        let mut is_anki = false;
        for line in text.lines().map_while(|line| line.strip_prefix('#')).take(100) {
            let Some((name, value)) = line.split_once(':') else { continue };
            // A spreadsheet that saved the file again has padded these lines with empty cells.
            let word = value.trim_matches([' ', '\t', ',', ';']);
            let column = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            match name.to_ascii_lowercase().as_str() {
                "separator" if word.is_empty() => {
                    settings.separator = value.get(..1).and_then(|mark| mark.parse().ok())
                }
                "separator" => settings.separator = word.parse().ok(),
                "html" => settings.is_plain_text = word.eq_ignore_ascii_case("false"),
                "guid column" | "notetype column" | "deck column" => settings.own_columns.extend(column),
                "tags column" => settings.tags_column = column,
                "columns" | "deck" | "notetype" | "tags" => {}
                _ => continue,
            }
            is_anki = true;
        }
        is_anki.then_some(settings)
    }

    pub fn origin(&self) -> Origin {
        Origin::Anki { own_columns: self.own_columns.clone(), tags_column: self.tags_column }
    }

    /// Leaves only what the author of a card typed in each of its fields.
    pub fn clean(&self, cells: &mut [Cow<'_, str>]) {
        for cell in cells.iter_mut().filter(|cell| cell.contains(['<', '&', '['])) {
            let silent = without_sounds(cell);
            *cell = if self.is_plain_text { silent } else { html::to_text(&silent) }.into();
        }
        // An export of cards, not notes, has each back as it is shown: under its front.
        let is_field =
            |column: &usize| !self.own_columns.contains(column) && Some(*column) != self.tags_column;
        let mut fields = (0..cells.len()).filter(is_field);
        if let (Some(front), Some(back)) = (fields.next(), fields.next())
            && let Some(answer) = cells[back].trim_start().strip_prefix(cells[front].trim())
            && (answer.starts_with("  ") || answer.trim_start_matches(' ').starts_with('\n'))
        {
            cells[back] = answer.trim_start().to_owned().into();
        }
    }
}

/// The names that follow `#columns:`, if `text` starts with that.
pub fn column_names(text: &str) -> Option<&str> {
    text.strip_prefix("#columns:")
}

fn without_sounds(field: &str) -> String {
    let mut text = String::new();
    let mut rest = field;
    while let Some((before, opened)) = rest.split_once("[sound:")
        && let Some((_, after)) = opened.split_once(']')
    {
        text.push_str(before);
        rest = after;
    }
    text + rest
}
