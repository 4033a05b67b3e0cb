//! The writer for the plain and colour styles, which differ only in their ink.

use anstyle::Style as Ink;
use unicode_width::UnicodeWidthStr;

use super::blocks::cell_text;
use super::page::{ACCENT, BAD, FAINT, GOOD, NO_INK, Page, STRONG};
use super::{Block, Notice, Outcome, Table, Tone, Words, board};

pub fn write(page: &mut Page, blocks: &[Block]) {
    let mut follows_figure = false;
    for block in blocks {
        // A figure has an empty line on either side, which also keeps it off a piped prompt's line.
        let is_figure = matches!(block, Block::Board(_) | Block::Table(_) | Block::Csv(_));
        if is_figure || follows_figure {
            page.end_line();
        }
        follows_figure = is_figure;
        match block {
            Block::Notice(notice) => write_notice(page, notice),
            Block::Board(board) => board::write(page, board),
            Block::Outcome { outcome, word } => write_outcome(page, *outcome, word.as_deref()),
            Block::Words(words) => write_words(page, words),
            Block::Phrases(phrases) => write_phrases(page, phrases),
            Block::Table(table) => write_table(page, table),
            Block::Csv(table) => write_lines(page, NO_INK, &table.csv()),
        }
    }
}

pub fn write_lines(page: &mut Page, ink: Ink, text: &str) {
    for line in text.lines() {
        page.paint(ink, line).end_line();
    }
}

fn write_notice(page: &mut Page, notice: &Notice) {
    let ink = match notice.tone {
        Tone::Plain => NO_INK,
        Tone::Title => STRONG,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Refusal => ACCENT,
    };
    write_lines(page, ink, &notice.text);
}

pub fn write_outcome(page: &mut Page, outcome: Outcome, word: Option<&str>) {
    if let Some(word) = word {
        page.put("The word was ").paint(STRONG, word).put(".").end_line();
    }
    match outcome {
        Outcome::Won => page.paint(GOOD, "You won!"),
        Outcome::Lost => page.paint(BAD, "You lost this one."),
        Outcome::Abandoned => page.put("That game is left unfinished."),
    }
    .end_line();
}

pub fn write_words(page: &mut Page, words: &Words) {
    if words.is_brief {
        return write_words_briefly(page, words);
    }
    page.paint(STRONG, words.heading()).end_line();
    for word in &words.words {
        page.put(word).end_line();
    }
    if words.total > 0 {
        page.put(&words.footer()).end_line();
    }
}

fn write_words_briefly(page: &mut Page, words: &Words) {
    page.spaces(2).put(&words.words.join(", "));
    match words.total - words.words.len() {
        _ if words.total == 0 => page.put(words.heading()),
        0 => page.put("."),
        others => page.show(format_args!(", and {others} more.")),
    }
    .end_line();
}

fn write_phrases(page: &mut Page, phrases: &[String]) {
    page.paint(STRONG, "The whole answer might be...").end_line();
    for phrase in phrases {
        page.put(phrase).end_line();
    }
    page.end_line();
}

fn write_table(page: &mut Page, table: &Table) {
    let header = table.title.map(|_| table.columns.iter().map(|&column| capitalised(column)).collect());
    let body = table.rows.iter().map(|row| row.iter().map(cell_text).collect());
    let rows: Vec<Vec<String>> = header.into_iter().chain(body).collect();
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    let subject = table.rows.first().and_then(|row| row.iter().position(|cell| cell.is_string()));

    if let Some(title) = table.title {
        page.paint(STRONG, title).end_line();
    }
    for (number, row) in rows.iter().enumerate() {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let is_header = number == 0 && table.title.is_some();
            let ink = match (is_header, Some(column) == subject) {
                (true, _) => FAINT,
                (false, true) => ACCENT,
                (false, false) => NO_INK,
            };
            page.spaces(2).paint(ink, cell).spaces(width - cell.width());
        }
        page.end_line();
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
