//! The writer for the plain and colour styles, which differ only in their ink.

use anstyle::Style as Ink;
use unicode_width::UnicodeWidthStr;

use super::blocks::cell_text;
use super::board::SCREEN_WIDTH;
use super::page::{ACCENT, BAD, FAINT, GOOD, NO_INK, Page, STRONG};
use super::{Block, Notice, Outcome, Table, Tone, Words, board};

pub fn write(page: &mut Page, blocks: &[Block]) {
    let mut follows_figure = false;
    for block in blocks.iter().filter(|block| !block.is_empty_table()) {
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
    let header = table
        .title
        .map(|_| table.columns.iter().map(|column| capitalised(&column.replace('_', " "))).collect());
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
            if table.title.is_some() && column + 1 == widths.len() {
                let indent = widths[..column].iter().map(|width| width + 2).sum();
                write_wrapped(page, ink, cell, indent);
            } else {
                page.spaces(2).paint(ink, cell).spaces(width - cell.width());
            }
        }
        page.end_line();
    }
}

/// A table's last cell may be a long list, which goes on below itself rather than off the screen.
fn write_wrapped(page: &mut Page, ink: Ink, cell: &str, indent: usize) {
    page.spaces(2);
    let mut used = 0;
    for item in cell.split_inclusive(", ") {
        if used > 0 && indent + 2 + used + item.trim_end().width() > SCREEN_WIDTH {
            page.end_line().spaces(indent + 2);
            used = 0;
        }
        if !item.is_empty() {
            page.paint(ink, item);
        }
        used += item.width();
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Code, LineEnd};

    #[test]
    fn a_table_with_no_rows_is_left_out() {
        let mut page = Page::new(String::new(), LineEnd::Lf, false);
        let table = Table::new(Code::ReportWords, &["word"], Vec::new()).titled("Words");
        write(&mut page, &[Block::Table(table)]);
        assert_eq!(page.finish(), "");
    }

    #[test]
    fn a_long_list_in_the_last_column_wraps_below_itself() {
        let rows =
            vec![vec!["word".into(), ["a".repeat(40), "b".repeat(27), "c".repeat(9)].join(", ").into()]];
        let mut page = Page::new(String::new(), LineEnd::Lf, false);
        write_table(
            &mut page,
            &Table::new(Code::ReportWords, &["word", "wrong_answers"], rows).titled("Words"),
        );
        let expected = format!(
            "Words\n  Word  Wrong answers\n  word  {}, {},\n        ccccccccc\n",
            "a".repeat(40),
            "b".repeat(27)
        );
        assert_eq!(page.finish(), expected);
    }
}
