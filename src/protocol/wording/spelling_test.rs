//! The sentences of a spelling test.

use super::games::in_columns;
use super::grammar::counted;
use super::sentence::{Sentence, good, plain, title};
use super::speech::clear_spelling;
use crate::protocol::state::TestWord;
use crate::protocol::table::{AnswerRow, CorrectionRow, MarkRow};
use crate::words::capitals;

pub fn started(words: usize) -> Sentence {
    title(format!("A spelling test is on, with {}.", counted(words, "word", "words")))
}

pub fn word(TestWord { number, words, word, hint, .. }: &TestWord) -> Sentence {
    let mut text = format!("Word {number} of {words}: {word}");
    if let Some(hint) = hint {
        text += &format!("\nHint: {hint}");
    }
    if number == words {
        text += "\nThat is the last. When they have answered, type next to mark the test.";
    }
    title(text)
}

pub fn answered(number: usize, answered: usize, players: usize, waiting_for: &[String]) -> Sentence {
    if answered == players && players > 0 {
        return good(format!("Everyone has answered word {number}."));
    }
    let count =
        format!("Word {number} has answers from {answered} of {}.", counted(players, "pupil", "pupils"));
    if waiting_for.is_empty() {
        plain(count)
    } else {
        in_columns(&format!("{count} Still to answer:"), waiting_for)
    }
}

pub fn marked(right: usize, words: usize) -> Sentence {
    let text = format!("The test is over. You got {right} of {words} right.");
    if right == words { good(text) } else { title(text) }
}

/// A misspelling often sounds just like the word, so a listener needs the letters of both.
pub fn spoken_correction(CorrectionRow { word, answer, right }: &CorrectionRow) -> String {
    let spelled = |text: &str| clear_spelling(&capitals(text));
    match answer {
        _ if *right => format!("{word}: right."),
        Some(answer) => {
            format!("{word}: wrong. It is spelled {}. You wrote {}.", spelled(word), spelled(answer))
        }
        None => format!("{word}: no answer. It is spelled {}.", spelled(word)),
    }
}

pub fn spoken_answer(AnswerRow { number, answer }: &AnswerRow) -> String {
    match answer {
        Some(answer) => format!("Word {number}: {}.", clear_spelling(&capitals(answer))),
        None => format!("Word {number}: no answer."),
    }
}

pub fn spoken_mark(MarkRow { player, right, words }: &MarkRow) -> String {
    format!("{player}, {right} of {words}.")
}
