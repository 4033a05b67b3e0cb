//! A teacher's report.

use serde_json::Value;

use crate::protocol::{Block, Code, Notice, Table, counted};
use crate::records::{PupilRow, Report, Tries, WordRow};
use crate::session::effect::Output;

const EXPORT: &str = "For a spreadsheet, open the class in a browser, or run wordhall export.";

pub fn tell(report: &Report, topic: Option<&str>, out: &mut Output) {
    let scope = topic.map_or(String::new(), |topic| format!(" on {topic}"));
    let mut text = if report.words.is_empty() {
        format!("There are no results{scope} yet. They come from rounds and from practice.")
    } else {
        format!("Rounds and practice{scope}. A first try is a win with no miss.\n{EXPORT}")
    };
    if report.words_left_out > 0 {
        text +=
            &format!("\n{} left out.", counted(report.words_left_out, "easier word is", "easier words are"));
    }
    out.say(
        Notice::new(Code::Report, text).field("topic", topic).field("words_left_out", report.words_left_out),
    );

    let columns = &["word", "tries", "first_try", "solved", "wrong_answers"];
    let words = Table::new(Code::ReportWords, columns, report.words.iter().map(word_row).collect());
    out.say(Block::Table(words.titled("Words, hardest first")));
    let columns = &["player", "tries", "first_try", "solved", "hard_words"];
    let pupils = Table::new(Code::ReportPupils, columns, report.pupils.iter().map(pupil_row).collect());
    out.say(Block::Table(pupils.titled("Pupils, those who need most help first")));
}

fn word_row(word: &WordRow) -> Vec<Value> {
    let with_count = |(answer, count): &(String, u32)| {
        if *count > 1 { format!("{answer} ({count})") } else { answer.clone() }
    };
    row(&word.word, word.tries, &word.wrong_answers.iter().map(with_count).collect::<Vec<String>>())
}

fn pupil_row(pupil: &PupilRow) -> Vec<Value> {
    row(&pupil.name, pupil.tries, &pupil.hard_words)
}

fn row(subject: &str, Tries { tries, first_try, solved }: Tries, examples: &[String]) -> Vec<Value> {
    let examples = (!examples.is_empty()).then(|| examples.join(", "));
    vec![subject.into(), tries.into(), first_try.into(), solved.into(), examples.into()]
}
