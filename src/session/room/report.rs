//! A teacher's report.

use crate::protocol::{Message, ReportPupilRow, ReportWordRow, Table};
use crate::records::{PupilRow, Report, Tries, WordRow};
use crate::session::effect::Output;

pub fn tell(report: &Report, topic: Option<&str>, out: &mut Output) {
    out.say(Message::Report {
        topic: topic.map(str::to_owned),
        words_left_out: report.words_left_out,
        is_empty: report.words.is_empty(),
    });
    out.say(Table::ReportWords(report.words.iter().map(word_row).collect()));
    out.say(Table::ReportPupils(report.pupils.iter().map(pupil_row).collect()));
}

fn word_row(word: &WordRow) -> ReportWordRow {
    let with_count = |(answer, count): &(String, u32)| {
        if *count > 1 { format!("{answer} ({count})") } else { answer.clone() }
    };
    let wrong_answers: Vec<String> = word.wrong_answers.iter().map(with_count).collect();
    let Tries { tries, first_try, solved } = word.tries;
    ReportWordRow { word: word.word.clone(), tries, first_try, solved, wrong_answers: listed(&wrong_answers) }
}

fn pupil_row(pupil: &PupilRow) -> ReportPupilRow {
    let Tries { tries, first_try, solved } = pupil.tries;
    ReportPupilRow {
        player: pupil.name.clone(),
        tries,
        first_try,
        solved,
        hard_words: listed(&pupil.hard_words),
    }
}

fn listed(items: &[String]) -> Option<String> {
    (!items.is_empty()).then(|| items.join(", "))
}
