//! The writer for screen readers: short sentences, and nothing that has to be seen.

use super::blocks::{Block, for_people};
use super::page::{NO_INK, Page};
use super::text::{write_lines, write_outcome, write_words};
use super::wheel::Drawing;
use super::wording::{self, speech};

pub fn write(page: &mut Page, blocks: &[Block]) {
    for block in for_people(blocks) {
        match block {
            Block::Message(message) => {
                let sentence = wording::sentence(message);
                say(page, sentence.spoken.as_deref().unwrap_or(&sentence.text));
            }
            Block::Board(board) => {
                page.put(&speech::board(board)).end_line();
            }
            Block::Wheel(board, Drawing::Whole) => {
                for line in wording::wheel::spoken(board) {
                    say(page, &line);
                }
            }
            // A listener who is waiting has heard the letter, and hears the board at their turn.
            Block::Wheel(..) => {}
            Block::Outcome { outcome, word, is_puzzle } => {
                write_outcome(page, *outcome, word.as_deref(), *is_puzzle);
                if let Some(word) = word {
                    page.put(&speech::answer(word)).end_line();
                }
            }
            Block::Words(words) => write_words(page, words),
            Block::Phrases(phrases) => {
                say(page, speech::PHRASES_HEADING);
                for phrase in phrases {
                    say(page, &speech::phrase(phrase));
                }
            }
            Block::Table(table) => {
                if let Some(title) = wording::table_title(table) {
                    page.put(title).put(".").end_line();
                }
                for row in speech::rows(table) {
                    say(page, &row);
                }
            }
            Block::Csv(table) => {
                say(page, speech::CSV_HEADING);
                // It is there to be copied, so it stays as it is.
                write_lines(page, NO_INK, &table.csv());
            }
            Block::View(_) => {}
        }
    }
}

/// Screen readers pass over underscores, but an example of a board needs them.
fn say(page: &mut Page, text: &str) {
    for line in text.replace('_', speech::UNDERSCORE).lines() {
        page.put(&line.split_whitespace().collect::<Vec<&str>>().join(" ")).end_line();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{LineEnd, Outcome};

    #[test]
    fn the_answer_is_spelled_out_after_the_result() {
        let mut page = Page::new(String::new(), LineEnd::Lf, false);
        write(
            &mut page,
            &[Block::Outcome { outcome: Outcome::Won, word: Some("BAY".into()), is_puzzle: false }],
        );
        assert_eq!(page.finish(), "The word was BAY.\nYou won!\nIt is spelled B as in bravo, A, Y.\n");
    }
}
