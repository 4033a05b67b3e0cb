//! Draws the wheel's board and the audition's sheet, in the plain and colour styles.

use unicode_width::UnicodeWidthStr;

use super::printer::{ACCENT, FAINT, GOOD, NO_INK, Printer, SCREEN_WIDTH, STRONG};
use super::wheel::{AuditionRow, COLUMNS, WheelBoard};
use super::wording::wheel as wording;
use crate::words::cells;

const ROWS: usize = 4;

/// The columns that a tile takes, with the space after it.
const TILE_WIDTH: usize = 4;

pub fn write(out: &mut Printer, board: &WheelBoard) {
    out.spaces(2).paint(STRONG, &wording::heading(board)).end_line();
    write_tiles(out, board);
    out.spaces(2).put(&wording::called(board)).end_line();
    if board.puzzles == 0 {
        return;
    }
    let width = board.players.iter().map(|player| player.name.width()).max().unwrap_or(0);
    for player in &board.players {
        let has_turn = board.turn.as_ref() == Some(&player.name);
        out.put(if has_turn { "* " } else { "  " });
        out.paint(if has_turn { ACCENT } else { NO_INK }, &player.name)
            .spaces(2 + width - player.name.width());
        out.put(&wording::purse(player)).end_line();
    }
    if let Some(cue) = wording::cue(board) {
        out.end_line().put(&cue).end_line();
    }
}

/// The phrase is centred on a wall of tiles, and those that it does not use are dots.
fn write_tiles(out: &mut Printer, board: &WheelBoard) {
    let rows = board.rows();
    let longest = rows.iter().map(|row| cells(row).count()).max().unwrap_or(0);
    let columns = longest.max(COLUMNS);
    // Only a very long word from an operator's own list can be too wide for tiles.
    if columns * TILE_WIDTH + 5 > SCREEN_WIDTH {
        out.spaces(2).put(&board.board).end_line();
        return;
    }
    let edge = format!("+{}-+", "-".repeat(columns * TILE_WIDTH));
    let (above, indent) = (ROWS.saturating_sub(rows.len()) / 2, (columns - longest) / 2);
    out.spaces(2).paint(FAINT, &edge).end_line();
    for number in 0..rows.len().max(ROWS) {
        let row = number.checked_sub(above).and_then(|index| rows.get(index)).map_or("", String::as_str);
        let unused = || std::iter::repeat(" ");
        out.spaces(2).paint(FAINT, "| ");
        for cell in unused().take(indent).chain(cells(row)).chain(unused()).take(columns) {
            match cell {
                " " => out.paint(FAINT, " .  "),
                "_" => out.put("[_] "),
                _ => out.put("[").paint(GOOD, cell).put("] "),
            };
        }
        out.paint(FAINT, "|").end_line();
    }
    out.spaces(2).paint(FAINT, &edge).end_line();
}

/// One line for each board. One that is solved reads as plain words, so that the others stand out.
pub fn write_audition(out: &mut Printer, rows: &[AuditionRow]) {
    let width = rows.iter().map(|row| row.category.width()).max().unwrap_or(0);
    for row in rows {
        out.paint(GOOD, if row.solved { "+" } else { " " }).put(&format!("{:>3}  ", row.number));
        out.paint(FAINT, &row.category).spaces(2 + width - row.category.width());
        if row.board.contains('_') {
            out.put(&wording::spread(&row.board, SCREEN_WIDTH.saturating_sub(width + 8)));
        } else {
            out.paint(if row.solved { GOOD } else { NO_INK }, &row.board);
        }
        out.end_line();
    }
}
