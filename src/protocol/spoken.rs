//! The writer for screen readers: short sentences, and nothing that has to be seen.

use super::blocks::{Block, for_people};
use super::printer::{NO_INK, Printer};
use super::text::{write_lines, write_outcome, write_words};
use super::wheel::Drawing;
use super::wording::{self, speech};

pub fn write(out: &mut Printer, blocks: &[Block]) {
    for block in for_people(blocks) {
        match block {
            Block::Message(message) => {
                let sentence = wording::sentence(message);
                say(out, sentence.spoken.as_deref().unwrap_or(&sentence.text));
            }
            Block::Board(board) => {
                out.put(&speech::board(board)).end_line();
            }
            Block::Wheel(board, Drawing::Whole) => {
                for line in wording::wheel::spoken(board) {
                    say(out, &line);
                }
            }
            // A listener who is waiting has heard the letter, and hears the board at their turn.
            Block::Wheel(..) => {}
            Block::Outcome { outcome, word, is_puzzle } => {
                write_outcome(out, *outcome, word.as_deref(), *is_puzzle);
                if let Some(word) = word {
                    out.put(&speech::answer(word)).end_line();
                }
            }
            Block::Words(words) => write_words(out, words),
            Block::Phrases(phrases) => {
                say(out, speech::PHRASES_HEADING);
                for phrase in phrases {
                    say(out, &speech::phrase(phrase));
                }
            }
            Block::Table(table) => {
                if let Some(title) = wording::table_title(table) {
                    out.put(title).put(".").end_line();
                }
                for row in speech::rows(table) {
                    say(out, &row);
                }
            }
            Block::Csv(table) => {
                say(out, speech::CSV_HEADING);
                // It is there to be copied, so it stays as it is.
                write_lines(out, NO_INK, &table.csv());
            }
            Block::View(_) => {}
        }
    }
}

/// Screen readers pass over underscores, but an example of a board needs them.
fn say(out: &mut Printer, text: &str) {
    for line in text.replace('_', speech::UNDERSCORE).lines() {
        out.put(&line.split_whitespace().collect::<Vec<&str>>().join(" ")).end_line();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{LineEnd, Outcome};

    #[test]
    fn the_answer_is_spelled_out_after_the_result() {
        let mut out = Printer::new(String::new(), LineEnd::Lf, false);
        write(
            &mut out,
            &[Block::Outcome { outcome: Outcome::Won, word: Some("BAY".into()), is_puzzle: false }],
        );
        assert_eq!(out.finish(), "The word was BAY.\nYou won!\nIt is spelled B as in bravo, A, Y.\n");
    }
}
