//! The first screen in the text styles: a banner, and the menu in its groups.

use super::printer::{ACCENT, FAINT, Printer, STRONG};
use super::table::{MenuGroup, MenuRow};
use super::wording;
use crate::words::cells;

const NAME: &str = "WORDHALL";

/// The name on a row of tiles, as a board shows a word.
pub fn write_banner(out: &mut Printer) {
    let edge = format!("{}+", "+---".repeat(NAME.len()));
    out.spaces(2).paint(FAINT, &edge).end_line().spaces(2);
    for letter in cells(NAME) {
        out.paint(FAINT, "| ").paint(STRONG, letter).spaces(1);
    }
    out.paint(FAINT, "|").end_line().spaces(2).paint(FAINT, &edge).end_line();
}

pub fn write(out: &mut Printer, rows: &[MenuRow]) {
    let width = rows.iter().map(|row| row.command.len()).max().unwrap_or(0);
    for group in rows.chunk_by(|one, next| one.group == next.group) {
        if let Some(heading) = wording::menu_heading(group[0].group) {
            out.paint(STRONG, heading);
        }
        // However many games there are, the screen must fit 24 rows, so the last group is only named.
        if group[0].group == MenuGroup::More {
            let names: Vec<&str> = group.iter().map(|row| row.command).collect();
            out.spaces(1).paint(ACCENT, &names.join(", ")).end_line();
            continue;
        }
        if group[0].group != MenuGroup::First {
            out.end_line();
        }
        for row in group {
            let number = row.number.map_or(" ".to_owned(), |number| number.to_string());
            out.spaces(2).put(&number).spaces(2).paint(ACCENT, row.command);
            out.spaces(2 + width - row.command.len()).put(row.summary).end_line();
        }
    }
}
