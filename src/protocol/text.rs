//! The writer for the plain and colour styles, which differ only in their ink.

use anstyle::Style as Ink;
use unicode_width::UnicodeWidthStr;

use super::blocks::{Block, Words, for_people};
use super::board;
use super::grid::{Cell, Grid};
use super::menu;
use super::message::Message;
use super::play::Outcome;
use super::printer::{ACCENT, BAD, FAINT, GOOD, NO_INK, Printer, SCREEN_WIDTH, STRONG};
use super::progress::by_topic;
use super::table::{ProgressRow, Table};
use super::wheel::{Drawing, Hit};
use super::wheel_board;
use super::wording::{self, Tone};

pub fn write(out: &mut Printer, blocks: &[Block]) {
    let mut follows_figure = false;
    let mut shown = for_people(blocks).peekable();
    while let Some(block) = shown.next() {
        // A figure has an empty line on either side, which also keeps it off a piped prompt's line.
        let is_figure = matches!(
            block,
            Block::Board(_) | Block::Wheel(_, Drawing::Whole) | Block::Table(_) | Block::Csv(_)
        );
        if is_figure || follows_figure {
            out.end_line();
        }
        follows_figure = is_figure;
        match block {
            // A run of hits by another player at the wheel takes one line, so that the board stays on the screen.
            Block::Message(_) if let Some(first) = Hit::of(block) => {
                let mut run = vec![first];
                while let Some(next) =
                    shown.peek().and_then(|next| Hit::of(next)).filter(|next| next.player == first.player)
                {
                    run.push(next);
                    shown.next();
                }
                write_lines(out, NO_INK, &wording::wheel::run_of_hits(&run));
            }
            Block::Message(message) => {
                let sentence = wording::sentence(message);
                write_lines(out, ink_of(sentence.tone), &sentence.text);
            }
            Block::Board(board) => board::write(out, board),
            Block::Wheel(board, Drawing::Whole) => wheel_board::write(out, board),
            Block::Wheel(board, _) => {
                out.spaces(2)
                    .paint(STRONG, &wording::wheel::spread(&board.board, SCREEN_WIDTH - 2))
                    .end_line();
            }
            Block::Table(Table::Audition(rows)) => wheel_board::write_audition(out, rows),
            Block::Outcome { outcome, word, is_puzzle } => {
                write_outcome(out, *outcome, word.as_deref(), *is_puzzle)
            }
            Block::Words(words) => write_words(out, words),
            Block::Phrases(phrases) => write_phrases(out, phrases),
            Block::Table(Table::Progress(rows)) => write_progress(out, rows),
            Block::Table(Table::Menu(rows)) => {
                if matches!(blocks.first(), Some(Block::Message(Message::Welcome))) {
                    menu::write_banner(out);
                }
                menu::write(out, rows);
            }
            Block::Table(table) => write_table(out, wording::table_title(table), &table.grid()),
            Block::Csv(table) => write_lines(out, NO_INK, &table.csv()),
            Block::View(_) => {}
        }
    }
}

pub fn write_lines(out: &mut Printer, ink: Ink, text: &str) {
    for line in text.lines() {
        out.paint(ink, line).end_line();
    }
}

fn ink_of(tone: Tone) -> Ink {
    match tone {
        Tone::Plain => NO_INK,
        Tone::Title => STRONG,
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Refusal => ACCENT,
    }
}

pub fn write_outcome(out: &mut Printer, outcome: Outcome, word: Option<&str>, is_puzzle: bool) {
    if let Some(word) = word {
        let [before, after] = if is_puzzle { wording::THE_PHRASE_WAS } else { wording::THE_WORD_WAS };
        out.put(before).paint(STRONG, word).put(after).end_line();
    }
    let text = wording::outcome(outcome);
    match outcome {
        Outcome::Won => out.paint(GOOD, text),
        Outcome::Lost => out.paint(BAD, text),
        Outcome::Abandoned => out.put(text),
    }
    .end_line();
}

pub fn write_words(out: &mut Printer, words: &Words) {
    if words.is_brief {
        out.spaces(2).put(&wording::words_on_one_line(words)).end_line();
        return;
    }
    out.paint(STRONG, wording::words_heading(words)).end_line();
    for word in &words.words {
        out.put(word).end_line();
    }
    if words.total > 0 {
        out.put(&wording::words_footer(words)).end_line();
    }
}

fn write_phrases(out: &mut Printer, phrases: &[String]) {
    out.paint(STRONG, wording::PHRASES_HEADING).end_line();
    for phrase in phrases {
        out.put(phrase).end_line();
    }
    out.end_line();
}

/// A table for each topic. The list's last topic, which is usually this week's, ends up next to the prompt.
fn write_progress(out: &mut Printer, rows: &[ProgressRow]) {
    for (index, topic) in by_topic(rows).iter().enumerate() {
        if index > 0 {
            out.end_line();
        }
        let heading = wording::progress::topic_heading(topic);
        if topic.started.is_empty() {
            out.paint(STRONG, &heading).end_line();
        } else {
            write_table(out, Some(&heading), &topic.grid());
        }
        if let Some(names) = wording::progress::not_started(topic) {
            write_wrapped(out, NO_INK, &names, 0);
            out.end_line();
        }
    }
}

fn write_table(out: &mut Printer, title: Option<&str>, grid: &Grid) {
    let headings: Option<Vec<String>> =
        title.map(|_| grid.columns.iter().map(|column| wording::column_heading(column)).collect());
    let header = headings.iter().map(|headings| headings.iter().map(String::as_str).collect());
    let body = grid.rows.iter().map(|row| row.iter().map(Cell::text).collect());
    let rows: Vec<Vec<&str>> = header.chain(body).collect();
    let widths: Vec<usize> = (0..grid.columns.len())
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();
    // The first column of text says what each row is about.
    let subject = grid.rows.first().and_then(|row| row.iter().position(|cell| matches!(cell, Cell::Text(_))));

    if let Some(title) = title {
        out.paint(STRONG, title).end_line();
    }
    for (number, row) in rows.iter().enumerate() {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let is_header = number == 0 && title.is_some();
            let ink = match (is_header, Some(column) == subject) {
                (true, _) => FAINT,
                (false, true) => ACCENT,
                (false, false) => NO_INK,
            };
            if title.is_some() && column + 1 == widths.len() {
                let indent = widths[..column].iter().map(|width| width + 2).sum();
                write_wrapped(out, ink, cell, indent);
            } else {
                out.spaces(2).paint(ink, cell).spaces(width - cell.width());
            }
        }
        out.end_line();
    }
}

/// A table's last cell may be a long list, which goes on below itself rather than off the screen.
fn write_wrapped(out: &mut Printer, ink: Ink, cell: &str, indent: usize) {
    out.spaces(2);
    let mut used = 0;
    for item in cell.split_inclusive(", ") {
        if used > 0 && indent + 2 + used + item.trim_end().width() > SCREEN_WIDTH {
            out.end_line().spaces(indent + 2);
            used = 0;
        }
        if !item.is_empty() {
            out.paint(ink, item);
        }
        used += item.width();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{LineEnd, ReportWordRow};

    fn written(rows: Vec<ReportWordRow>) -> String {
        let mut out = Printer::new(String::new(), LineEnd::Lf, false);
        write(&mut out, &[Table::ReportWords(rows).into()]);
        out.finish()
    }

    #[test]
    fn a_table_with_no_rows_is_left_out() {
        assert_eq!(written(Vec::new()), "");
    }

    #[test]
    fn a_long_list_in_the_last_column_wraps_below_itself() {
        let (a, b, c) = ("a".repeat(20), "b".repeat(21), "c".repeat(9));
        let wrong_answers = Some(format!("{a}, {b}, {c}"));
        let text = written(vec![ReportWordRow { word: "word".into(), wrong_answers, ..Default::default() }]);
        let expected = [
            "  Word  Tries  First try  Solved  Wrong answers".to_owned(),
            format!("  word  0      0          0       {a}, {b},"),
            format!("                                  {c}"),
        ];
        assert_eq!(text.lines().skip(2).collect::<Vec<&str>>(), expected);
    }
}
