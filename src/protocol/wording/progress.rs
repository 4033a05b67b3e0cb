//! The words of a class's report, and of its pupils' progress.

use super::grammar::{counted, fitted};
use super::sentence::{Sentence, plain};
use crate::protocol::progress::{TopicProgress, by_topic};
use crate::protocol::table::ProgressRow;

const FIRST_TRY: &str = "A first try is a win with no miss.";

pub fn report(topic: Option<&str>, words_left_out: usize, is_empty: bool) -> Sentence {
    let scope = topic.map_or(String::new(), |topic| format!(" on {topic}"));
    if is_empty {
        return plain(fitted(
            &format!("There are no results{scope} yet."),
            "They come from rounds, practice and tests.",
        ));
    }
    let start = fitted(&format!("Rounds, practice and tests{scope}."), FIRST_TRY);
    let advice = "For a spreadsheet, open the class in a browser, or run wordhall export.";
    plain(format!("{start}\n{advice}{}", easier_words(words_left_out)))
}

pub fn of_class(topics_left_out: usize, is_empty: bool) -> Sentence {
    if is_empty {
        return plain("No pupil has joined yet.");
    }
    let mut text = "Solved counts different words, in practice and rounds. Test is the latest mark.\n\
                    For one pupil's words and slips, type: progress NAME"
        .to_owned();
    if topics_left_out > 0 {
        text +=
            &format!("\nThe list's first {} left out.", counted(topics_left_out, "topic is", "topics are"));
    }
    plain(text)
}

pub fn of_pupil(name: &str, words_left_out: usize, is_empty: bool) -> Sentence {
    if is_empty {
        return plain(format!("{name} has no results yet."));
    }
    plain(fitted(&format!("The words that {name} has tried."), FIRST_TRY) + &easier_words(words_left_out))
}

/// A further line, if any are left out.
fn easier_words(left_out: usize) -> String {
    match left_out {
        0 => String::new(),
        _ => format!("\n{} left out.", counted(left_out, "easier word is", "easier words are")),
    }
}

pub fn topic_heading(topic: &TopicProgress<'_>) -> String {
    format!("{}: {}", topic.topic.unwrap_or("No topic"), counted(topic.words, "word", "words"))
}

/// `None` if everyone has started.
pub fn not_started(topic: &TopicProgress<'_>) -> Option<String> {
    match (&topic.not_started[..], topic.started.is_empty()) {
        ([], _) => None,
        (_, true) => Some("Nobody has started.".to_owned()),
        (names, false) => Some(format!("Not started: {}.", names.join(", "))),
    }
}

/// A listener gets the list's last topic first, since that is usually this week's.
pub fn spoken(rows: &[ProgressRow]) -> Vec<String> {
    let mut sentences = Vec::new();
    for topic in by_topic(rows).iter().rev() {
        sentences.push(format!("{}.", topic_heading(topic)));
        for ProgressRow { player, solved, mark, out_of, last, .. } in &topic.started {
            let test = mark.zip(*out_of).map(|(mark, out_of)| format!(", test {mark} out of {out_of}"));
            let (test, last) = (test.unwrap_or_default(), last.as_deref().unwrap_or_default());
            sentences.push(format!("{player}, solved {solved}{test}, last on {last}."));
        }
        sentences.extend(not_started(topic));
    }
    sentences
}
