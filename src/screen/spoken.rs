//! The writer for screen readers: short sentences, and nothing that has to be seen.

use super::blocks::cell_text;
use super::page::{NO_INK, Page};
use super::text::{capitalised, write_lines, write_outcome, write_words};
use super::{Block, Board, Guess, Table, counted};
use crate::words::cells;

const NUMBERS: [&str; 10] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// A run of this many blanks is counted, not recited.
const LONG_RUN: usize = 4;

pub fn write(page: &mut Page, blocks: &[Block]) {
    for block in blocks {
        match block {
            Block::Notice(notice) => say(page, notice.spoken.as_deref().unwrap_or(&notice.text)),
            Block::Board(board) => say_board(page, board),
            Block::Outcome { outcome, word } => write_outcome(page, *outcome, word.as_deref()),
            Block::Words(words) => write_words(page, words),
            Block::Table(table) => say_table(page, table),
            // It is there to be copied, so it stays as it is.
            Block::Csv(table) => write_lines(
                page.put("Lines to copy into a spreadsheet follow.").end_line(),
                NO_INK,
                &table.csv(),
            ),
        }
    }
}

/// Screen readers pass over underscores, but an example of a board needs them.
fn say(page: &mut Page, text: &str) {
    for line in text.replace('_', " underscore ").lines() {
        page.put(&line.split_whitespace().collect::<Vec<&str>>().join(" ")).end_line();
    }
}

fn say_board(page: &mut Page, board: &Board) {
    match &board.guess {
        Some(Guess::Letter(letter)) if board.is_miss() => page.show(format_args!("No {letter}. ")),
        Some(Guess::Letter(letter)) => {
            page.show(format_args!("Yes, {} {letter}. ", number(board.revealed())))
        }
        Some(Guess::Word(word)) if board.is_miss() => page.show(format_args!("No, it is not {word}. ")),
        Some(Guess::Word(_)) => page.put("Yes. "),
        None => page,
    };
    page.put(&spelled(&board.word)).put(". ");
    // After a guess the listener has just heard the miss; the whole list is for /board.
    if board.guess.is_none() && !board.missed.is_empty() {
        let missed: Vec<String> = board.missed.iter().map(Guess::to_string).collect();
        page.put("Missed: ").put(&missed.join(", ")).put(". ");
    }
    page.put(&counted(board.guesses_left.into(), "guess", "guesses")).put(" left.").end_line();
}

fn spelled(word: &str) -> String {
    let cells: Vec<&str> = cells(word).collect();
    let mut names: Vec<String> = Vec::new();
    for run in cells.chunk_by(|one, next| *one == "_" && *next == "_") {
        let name = match run[0] {
            "_" => "blank",
            " " => "space",
            "-" => "hyphen",
            "'" | "’" => "apostrophe",
            "." => "dot",
            "," => "comma",
            other => other,
        };
        if run.len() >= LONG_RUN {
            names.push(format!("{} blanks", number(run.len())));
        } else {
            names.extend(run.iter().map(|_| name.to_owned()));
        }
    }
    let sentence = names.join(", ");
    if sentence.is_ascii() { capitalised(&sentence) } else { sentence }
}

fn number(count: usize) -> String {
    NUMBERS.get(count).map_or_else(|| count.to_string(), |&name| name.to_owned())
}

fn say_table(page: &mut Page, table: &Table) {
    if let Some(title) = table.title {
        page.put(title).put(".").end_line();
    }
    for row in &table.rows {
        let phrases: Vec<String> = (table.columns.iter().zip(row))
            .filter(|(_, cell)| !cell.is_null())
            .map(|(column, cell)| match table.title {
                Some(_) if cell.is_number() => format!("{column} {cell}"),
                _ => cell_text(cell).replace('[', "optional ").replace(']', ""),
            })
            .collect();
        say(page, &format!("{}.", phrases.join(", ")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_spelled_with_long_runs_counted() {
        assert_eq!(spelled("__PP_"), "Blank, blank, P, P, blank");
        assert_eq!(spelled("_____ O'-"), "Five blanks, space, O, apostrophe, hyphen");
    }
}
