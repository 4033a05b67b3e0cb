//! The hangman board as a picture, with the word beside it.

use std::ops::Range;

use anstyle::Style as Ink;
use unicode_width::UnicodeWidthStr;

use super::play::{Board, Guess};
use super::printer::{BAD, FAINT, GOOD, Printer, SCREEN_WIDTH, STRONG};
use super::wording::{self, MISSED_LABEL, WORD_LABEL};
use crate::words::{GUESSES, LetterSet, cells};

const ROWS: usize = 7;
const PICTURE_WIDTH: usize = 17;
const EVERY_CELL: Range<usize> = 0..usize::MAX;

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
type Caption = fn(&mut Printer, &Board);

pub fn write(out: &mut Printer, board: &Board) {
    let captions: [Option<Caption>; ROWS] = [
        board.guess.is_some().then_some(write_verdict),
        Some(write_word),
        has_marks(board).then_some(write_marks),
        Some(write_missed),
        Some(write_guesses_left),
        None,
        board.unused.is_some().then_some(write_alphabet),
    ];
    let fits_beside = PICTURE_WIDTH + widest_line(board) <= SCREEN_WIDTH;
    for (row, caption) in captions.into_iter().enumerate() {
        let caption = caption.filter(|_| fits_beside);
        write_picture_row(out, board.guesses_left, row, caption.is_some());
        if let Some(caption) = caption {
            caption(out, board);
        }
        out.end_line();
    }
    if !fits_beside {
        write_below(out, board);
    }
}

/// The captions under the picture, with the word on as many lines as it needs.
fn write_below(out: &mut Printer, board: &Board) {
    if board.guess.is_some() {
        write_verdict(out, board);
        out.end_line();
    }
    for line in wrap(&board.word) {
        write_cells(out, board, line.clone());
        out.end_line();
        if has_marks(board) && is_marked(board, line.clone()) {
            write_marks_under(out, board, line);
            out.end_line();
        }
    }
    write_missed(out, board);
    write_guesses_left(out.end_line(), board);
    if board.unused.is_some() {
        write_alphabet(out.end_line(), board);
    }
    out.end_line();
}

/// The cells of each line. A line ends after a gap or a hyphen, unless one word is wider than the screen.
fn wrap(word: &str) -> Vec<Range<usize>> {
    let cells: Vec<&str> = cells(word).collect();
    let columns = |line: &[&str]| line.iter().map(|cell| " ".len() + width(cell)).sum::<usize>();
    let mut lines = Vec::new();
    let (mut start, mut last_break) = (0, None);
    for (at, &cell) in cells.iter().enumerate() {
        if WORD_LABEL.len() + columns(&cells[start..=at]) > SCREEN_WIDTH + " ".len() {
            let end = last_break.take().unwrap_or(at);
            lines.push(start..end);
            start = end;
        }
        if cell == " " || cell == "-" {
            last_break = Some(at + 1);
        }
    }
    lines.push(start..cells.len());
    lines
}

fn widest_line(board: &Board) -> usize {
    let word = WORD_LABEL.len() + width(&board.word) + board.word.chars().count();
    let missed = board.missed.iter().map(|guess| guess.word().map_or(1, width) + ", ".len());
    word.max(MISSED_LABEL.len() + missed.sum::<usize>())
}

fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

fn write_picture_row(out: &mut Printer, guesses_left: u8, row: usize, is_padded: bool) {
    let misses = usize::from(GUESSES - guesses_left);
    let part = figure_part(misses, row);
    out.paint(FAINT, FRAME[row]);
    if !part.is_empty() {
        out.paint(danger_ink(guesses_left), part);
    }
    if is_padded {
        out.spaces(PICTURE_WIDTH - FRAME[row].len() - part.len());
    }
}

fn figure_part(misses: usize, row: usize) -> &'static str {
    row.checked_sub(1).and_then(|row| FIGURES[misses].get(row)).copied().unwrap_or("")
}

fn danger_ink(guesses_left: u8) -> Ink {
    if guesses_left <= 2 { BAD } else { STRONG }
}

fn write_guesses_left(out: &mut Printer, board: &Board) {
    let left = char::from(b'0' + board.guesses_left);
    out.put(wording::GUESSES_LEFT_LABEL).inked(danger_ink(board.guesses_left), |out| out.put_char(left));
}

fn write_verdict(out: &mut Printer, board: &Board) {
    let Some(guess) = &board.guess else { return };
    let (ink, [before, after], of_word) = if board.is_miss() {
        (BAD, wording::LETTER_MISSED, wording::WORD_MISSED)
    } else {
        (GOOD, wording::LETTER_HIT, wording::WORD_HIT)
    };
    match guess {
        Guess::Letter(letter) => out.inked(ink, |out| out.put(before).put_char(letter.upper()).put(after)),
        Guess::Word(_) => out.paint(ink, of_word),
    };
}

fn cells_in(text: &str, line: Range<usize>) -> impl Iterator<Item = &str> {
    cells(text).take(line.end).skip(line.start)
}

/// The usual board, which has a byte a cell and no colour, is written without looking for either.
/// That saves about 900 instructions, a tenth of a turn.
fn is_simple(out: &Printer, board: &Board) -> bool {
    !out.has_color() && board.word.is_ascii()
}

fn write_word(out: &mut Printer, board: &Board) {
    if !is_simple(out, board) {
        return write_cells(out, board, EVERY_CELL);
    }
    out.put(WORD_LABEL);
    for cell in board.word.bytes() {
        out.put_ascii(if cell == b' ' { b'/' } else { cell }).put_ascii(b' ');
    }
}

fn write_cells(out: &mut Printer, board: &Board, line: Range<usize>) {
    if line.start == 0 {
        out.put(WORD_LABEL);
    } else {
        out.spaces(WORD_LABEL.len());
    }
    for cell in cells_in(&board.word, line) {
        let ink = if board.is_just_revealed(cell) { GOOD } else { STRONG };
        out.paint(ink, if cell == " " { "/" } else { cell }).put_char(' ');
    }
}

fn has_marks(board: &Board) -> bool {
    board.answer.is_some() || (board.guess.is_some() && !board.is_miss())
}

fn is_marked(board: &Board, line: Range<usize>) -> bool {
    let is_missing = |cell| cell == "_" && board.answer.is_some();
    cells_in(&board.word, line).any(|cell| is_missing(cell) || board.is_just_revealed(cell))
}

fn write_marks(out: &mut Printer, board: &Board) {
    match board.guess {
        Some(Guess::Letter(letter)) if is_simple(out, board) && board.answer.is_none() => {
            out.spaces(WORD_LABEL.len());
            for cell in board.word.chars() {
                out.put_ascii(if cell == letter.upper() { b'^' } else { b' ' }).put_ascii(b' ');
            }
        }
        _ => write_marks_under(out, board, EVERY_CELL),
    }
}

/// Under the word: a caret for each letter just revealed, or the letters that were never found.
fn write_marks_under(out: &mut Printer, board: &Board, line: Range<usize>) {
    let mut answer = cells_in(board.answer.as_deref().unwrap_or(""), line.clone());
    out.spaces(WORD_LABEL.len());
    for cell in cells_in(&board.word, line) {
        match answer.next().filter(|_| cell == "_") {
            Some(missing) => out.paint(BAD, missing).spaces(2_usize.saturating_sub(width(missing))),
            None if board.is_just_revealed(cell) => out.paint(GOOD, "^").spaces(width(cell)),
            None => out.spaces(width(cell) + 1),
        };
    }
}

fn write_missed(out: &mut Printer, board: &Board) {
    out.put(MISSED_LABEL);
    if board.missed.is_empty() {
        out.put(wording::NONE_MISSED);
    }
    for (number, guess) in board.missed.iter().enumerate() {
        if number > 0 {
            out.put(", ");
        }
        out.inked(BAD, |out| match guess {
            Guess::Letter(letter) => out.put_char(letter.upper()),
            Guess::Word(word) => out.put(word),
        });
    }
}

/// Copying whole runs of unused letters saves about 650 instructions a turn over writing each.
fn write_alphabet(out: &mut Printer, board: &Board) {
    const LETTERS: &str = " A B C D E F G H I J K L M N O P Q R S T U V W X Y Z";
    out.put(wording::UNUSED_LABEL);
    let mut written = 0;
    for used in (LetterSet::ALL - board.unused.unwrap_or(LetterSet::ALL)).indices() {
        out.put(&LETTERS[written..=2 * used]).paint(FAINT, ".");
        written = 2 * (used + 1);
    }
    out.put(&LETTERS[written..]);
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::protocol::LineEnd;
    use crate::words::Letter;

    /// The lines between the verdict and the misses, after a guess of O.
    fn word_lines(word: &str) -> Vec<String> {
        let guess = Letter::new('o').map(Guess::Letter);
        let board =
            Board { word: word.into(), missed: vec![], guesses_left: 8, unused: None, guess, answer: None };
        let mut out = Printer::new(String::new(), LineEnd::Lf, false);
        write(&mut out, &board);
        let text = out.finish();
        assert!(text.lines().all(|line| line.width() <= SCREEN_WIDTH), "{text}");
        text.lines()
            .skip(ROWS + 1)
            .take_while(|line| !line.starts_with("Missed"))
            .map(str::to_owned)
            .collect()
    }

    #[test]
    fn a_long_phrase_wraps_between_words_with_its_carets() {
        assert_eq!(
            word_lines("___ _____ __O__ _O_ _____ O___ ____ _O__"),
            [
                "Word: _ _ _ / _ _ _ _ _ / _ _ O _ _ / _ O _ / _ _ _ _ _ / O _ _ _ / _ _ _ _ /",
                "                              ^         ^                 ^",
                "      _ O _ _",
                "        ^",
            ]
        );
    }

    #[test]
    fn one_long_word_and_wide_letters_stay_on_the_screen() {
        assert_eq!(word_lines(&"_".repeat(37)).len(), 1);
        assert_eq!(word_lines(&"_".repeat(40))[1], "      _ _ _");
        assert_eq!(word_lines(&"猫".repeat(40)).len(), 2);
    }

    #[test]
    fn each_number_of_misses_has_its_own_picture() {
        assert_eq!(FIGURES.iter().collect::<HashSet<_>>().len(), 9);
    }
}
