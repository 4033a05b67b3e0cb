//! The hangman board as a picture, with the word beside it.

use anstyle::Style as Ink;
use unicode_width::UnicodeWidthStr;

use super::page::{BAD, FAINT, GOOD, Page, STRONG};
use super::{Board, Guess};
use crate::words::{GUESSES, Letter, LetterSet, cells};

const SCREEN_WIDTH: usize = 79;
const ROWS: usize = 7;
const PICTURE_WIDTH: usize = 17;
const WORD_LABEL: &str = "Word: ";

const FRAME: [&str; ROWS] = ["  +------+", "  |/", "  |", "  |", "  |", "  |", " =+=========="];

/// What hangs beside the frame's middle rows, for each number of misses.
#[rustfmt::skip]
const FIGURES: [[&str; ROWS - 2]; GUESSES as usize + 1] = [
    ["",       "",          "",          "",        ""],
    ["     |", "",          "",          "",        ""],
    ["     |", "    (^.^)", "",          "",        ""],
    ["     |", "    (o.o)", "      |",   "      |", ""],
    ["     |", "    (o.o)", "     /|",   "      |", ""],
    ["     |", "    (o.o)", "     /|\\", "      |", ""],
    ["     |", "    (O.O)", "     /|\\", "      |", "     /"],
    ["     |", "    (>.<)", "     /|\\", "      |", "     / \\"],
    ["     |", "    (x.x)", "     /|\\", "      |", "     / \\"],
];

/// Writes one line of the text that goes with the picture.
type Caption = fn(&mut Page, &Board);

pub fn write(page: &mut Page, board: &Board) {
    let has_marks = board.answer.is_some() || (board.guess.is_some() && !board.is_miss());
    let captions: [Option<Caption>; ROWS] = [
        board.guess.is_some().then_some(write_verdict),
        Some(write_word),
        has_marks.then_some(write_marks),
        Some(write_missed),
        Some(write_guesses_left),
        None,
        board.unused.is_some().then_some(write_alphabet),
    ];
    let fits_beside = PICTURE_WIDTH + widest_line(board) <= SCREEN_WIDTH;
    for (row, caption) in captions.into_iter().enumerate() {
        let width = write_picture_row(page, board.guesses_left, row);
        if let Some(caption) = caption.filter(|_| fits_beside) {
            caption(page.spaces(PICTURE_WIDTH - width), board);
        }
        page.end_line();
    }
    if !fits_beside {
        for caption in captions.into_iter().flatten() {
            caption(page, board);
            page.end_line();
        }
    }
}

fn widest_line(board: &Board) -> usize {
    let word = WORD_LABEL.len() + width(&board.word) + board.word.chars().count();
    let missed = board.missed.iter().map(|guess| guess.word().map_or(1, width) + ", ".len());
    word.max("Missed: ".len() + missed.sum::<usize>())
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// Returns the columns taken.
fn write_picture_row(page: &mut Page, guesses_left: u8, row: usize) -> usize {
    let figure = &FIGURES[usize::from(GUESSES - guesses_left)];
    let part = row.checked_sub(1).and_then(|row| figure.get(row)).copied().unwrap_or("");
    page.paint(FAINT, FRAME[row]);
    if !part.is_empty() {
        page.paint(danger_ink(guesses_left), part);
    }
    FRAME[row].len() + part.len()
}

fn danger_ink(guesses_left: u8) -> Ink {
    if guesses_left <= 2 { BAD } else { STRONG }
}

fn write_guesses_left(page: &mut Page, board: &Board) {
    let left = char::from(b'0' + board.guesses_left);
    page.put("Guesses left: ").inked(danger_ink(board.guesses_left), |page| page.put_char(left));
}

fn write_verdict(page: &mut Page, board: &Board) {
    let Some(guess) = &board.guess else { return };
    match (guess, board.is_miss()) {
        (Guess::Letter(letter), true) => {
            page.inked(BAD, |page| page.put("No, there is no ").put_char(letter.upper()).put("."))
        }
        (Guess::Letter(letter), false) => {
            page.inked(GOOD, |page| page.put("Yes, ").put_char(letter.upper()).put(" is in the word."))
        }
        (Guess::Word(_), true) => page.paint(BAD, "No, that is not the word."),
        (Guess::Word(_), false) => page.paint(GOOD, "Yes, that is the word."),
    };
}

fn is_just_revealed(board: &Board, cell: &str) -> bool {
    matches!(board.guess, Some(Guess::Letter(letter)) if Letter::of_cell(cell) == Some(letter))
}

fn write_word(page: &mut Page, board: &Board) {
    page.put(WORD_LABEL);
    for cell in cells(&board.word) {
        let ink = if is_just_revealed(board, cell) { GOOD } else { STRONG };
        page.paint(ink, if cell == " " { "/" } else { cell }).put_char(' ');
    }
}

/// Under the word: a caret for each letter just revealed, or the letters that were never found.
fn write_marks(page: &mut Page, board: &Board) {
    let mut answer = cells(board.answer.as_deref().unwrap_or(""));
    page.spaces(WORD_LABEL.len());
    for cell in cells(&board.word) {
        match answer.next().filter(|_| cell == "_") {
            Some(missing) => page.paint(BAD, missing).spaces(2_usize.saturating_sub(width(missing))),
            None if is_just_revealed(board, cell) => page.paint(GOOD, "^").spaces(width(cell)),
            None => page.spaces(width(cell) + 1),
        };
    }
}

fn write_missed(page: &mut Page, board: &Board) {
    page.put(if board.missed.is_empty() { "Missed: none" } else { "Missed: " });
    for (number, guess) in board.missed.iter().enumerate() {
        page.put(if number == 0 { "" } else { ", " }).inked(BAD, |page| match guess {
            Guess::Letter(letter) => page.put_char(letter.upper()),
            Guess::Word(word) => page.put(word),
        });
    }
}

fn write_alphabet(page: &mut Page, board: &Board) {
    const LETTERS: &str = " A B C D E F G H I J K L M N O P Q R S T U V W X Y Z";
    page.put("Unused:");
    let mut written = 0;
    for used in (LetterSet::ALL - board.unused.unwrap_or(LetterSet::ALL)).indices() {
        page.put(&LETTERS[written..=2 * used]).paint(FAINT, ".");
        written = 2 * (used + 1);
    }
    page.put(&LETTERS[written..]);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_number_of_misses_has_its_own_picture() {
        assert_eq!(FIGURES.iter().collect::<HashSet<_>>().len(), 9);
    }
}
