//! A teacher's report, and her pupils' progress.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::Offset;

use crate::protocol::{Message, ProgressRow, ReportPupilRow, ReportWordRow, Table};
use crate::records::{Gradebook, HardWords, PupilRow, Report, Tries, WordRow};
use crate::rooms::Name;
use crate::session::effect::Output;

pub fn tell(report: &Report, topic: Option<&str>, out: &mut Output) {
    out.say(Message::Report {
        topic: topic.map(str::to_owned),
        words_left_out: report.words.left_out,
        topics: report.topics.clone(),
        is_empty: report.words.rows.is_empty(),
    });
    out.say(Table::ReportWords(report.words.rows.iter().map(word_row).collect()));
    out.say(Table::ReportPupils(report.pupils.iter().map(pupil_row).collect()));
}

pub fn tell_progress(gradebook: &Gradebook, out: &mut Output) {
    let rows = gradebook.cells().map(|(pupil, topic, cell)| {
        let last = cell.last.and_then(|time| Timestamp::from_millisecond(time).ok());
        ProgressRow {
            player: Arc::clone(pupil),
            topic: topic.name.clone(),
            words: topic.words,
            solved: cell.solved,
            tries: cell.tries,
            mark: cell.mark().map(|mark| mark.right),
            out_of: cell.mark().map(|mark| mark.out_of),
            last: last.map(|time| Offset::UTC.to_datetime(time).date().to_string()),
            last_at: last.map(Timestamp::as_second),
        }
    });
    let rows: Vec<ProgressRow> = rows.collect();
    out.say(Message::ClassProgress { topics_left_out: gradebook.topics_left_out, is_empty: rows.is_empty() });
    out.say(Table::Progress(rows));
}

pub fn tell_pupil_words(name: &Name, words: &HardWords, out: &mut Output) {
    out.say(Message::PupilProgress {
        name: name.to_string(),
        words_left_out: words.left_out,
        is_empty: words.rows.is_empty(),
    });
    out.say(Table::PupilWords(words.rows.iter().map(word_row).collect()));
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
