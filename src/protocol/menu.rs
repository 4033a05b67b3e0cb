//! The first screen in the text styles: a banner, and the menu in its groups.

use super::page::{ACCENT, FAINT, Page, STRONG};
use super::table::{MenuGroup, MenuRow};
use super::wording;

const NAME: &str = "WORDHALL";

/// The name on a row of tiles, as a board shows a word.
pub fn write_banner(page: &mut Page) {
    let edge = format!("{}+", "+---".repeat(NAME.len()));
    page.spaces(2).paint(FAINT, &edge).end_line().spaces(2);
    for letter in NAME.split_inclusive(|_| true) {
        page.paint(FAINT, "| ").paint(STRONG, letter).spaces(1);
    }
    page.paint(FAINT, "|").end_line().spaces(2).paint(FAINT, &edge).end_line();
}

pub fn write(page: &mut Page, rows: &[MenuRow]) {
    let width = rows.iter().map(|row| row.command.len()).max().unwrap_or(0);
    for group in rows.chunk_by(|one, next| one.group == next.group) {
        if let Some(heading) = wording::menu_heading(group[0].group) {
            page.paint(STRONG, heading);
        }
        // However many games there are, the screen must fit 24 rows, so the last group is only named.
        if group[0].group == MenuGroup::More {
            let names: Vec<&str> = group.iter().map(|row| row.command).collect();
            page.spaces(1).paint(ACCENT, &names.join(", ")).end_line();
            continue;
        }
        if group[0].group != MenuGroup::First {
            page.end_line();
        }
        for row in group {
            let number = row.number.map_or(" ".to_owned(), |number| number.to_string());
            page.spaces(2).put(&number).spaces(2).paint(ACCENT, row.command);
            page.spaces(2 + width - row.command.len()).put(row.summary).end_line();
        }
    }
}
