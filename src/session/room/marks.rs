//! The messages and tables of a spelling test.

use crate::protocol::{CorrectionRow, MarkRow, Message, Speech, Table, TestProgress, TestWord};
use crate::rooms::{Entry, PlayerId, Round, Snapshot};
use crate::session::effect::Output;

/// `None` unless `round` is a test.
pub fn progress(round: &Round) -> Option<TestProgress> {
    let test = round.test.as_ref()?;
    Some(TestProgress { number: test.number, words: test.words, answered: round.answered() })
}

pub fn started(round: &Round) -> Message {
    let words = round.test.as_ref().map_or(0, |test| test.words);
    Message::TestStarted { round: round.number, words, players: round.still_playing() }
}

/// How many have answered the current word; `None` unless a test is running.
pub fn answered(snapshot: &Snapshot, me: PlayerId) -> Option<Message> {
    let round = snapshot.running.as_ref()?;
    let TestProgress { number, answered, .. } = progress(round)?;
    let waiting_for = waiting_for(snapshot, me);
    Some(Message::TestAnswered { number, answered, players: round.still_playing(), waiting_for })
}

pub fn ended(round: &Round) -> Message {
    Message::TestEnded { round: round.number, words: round.test.as_ref().map_or(0, |test| test.number) }
}

/// The words that have been asked so far, for the host. Anyone else gets none.
pub fn words_to_read(snapshot: &Snapshot, me: PlayerId) -> Vec<TestWord> {
    let test = snapshot.running.as_ref().and_then(|round| round.test.as_ref());
    let Some(test) = test.filter(|_| snapshot.is_host(me)) else { return Vec::new() };
    let words = (1..).zip(&snapshot.read_out).map(|(number, secret)| TestWord {
        number,
        words: test.words,
        word: secret.word().to_owned(),
        say: Speech {
            word: secret.wanted(),
            language: snapshot.spoken_language.as_deref().map(str::to_owned),
        },
        hint: Some(secret.hint()).filter(|hint| !hint.is_empty()).map(str::to_owned),
    });
    words.collect()
}

/// The pupils who are here and have not answered the current word, for the host. Anyone else gets none.
pub fn waiting_for(snapshot: &Snapshot, me: PlayerId) -> Vec<String> {
    let entries = snapshot.running.iter().filter(|_| snapshot.is_host(me)).flat_map(|round| &round.entries);
    let is_thinking = |entry: &&Entry| entry.outcome.is_none() && !entry.progress.has_guessed;
    entries.filter(is_thinking).map(|entry| entry.member.name.to_string()).collect()
}

/// The last round, if it was a test and no other has been dealt.
pub fn last_test(snapshot: &Snapshot) -> Option<&Round> {
    let round = snapshot.history.back()?;
    (snapshot.running.is_none() && round.test.is_some()).then_some(round)
}

pub fn tell_pupil(round: &Round, entry: &Entry, out: &mut Output) {
    let MarkRow { right, words, .. } = mark_row(entry);
    out.say(Message::TestMarked { right, words });
    out.say(Table::Corrections(correction_rows(round, entry)));
}

pub fn correction_rows(round: &Round, entry: &Entry) -> Vec<CorrectionRow> {
    let rows = round.corrections(entry).map(|(word, correction)| CorrectionRow {
        word: word.word().to_owned(),
        answer: correction.answer.clone(),
        right: correction.is_right,
    });
    rows.collect()
}

pub fn mark_rows(round: &Round) -> Vec<MarkRow> {
    round.entries.iter().map(mark_row).collect()
}

fn mark_row(entry: &Entry) -> MarkRow {
    MarkRow {
        player: entry.member.name.to_string(),
        right: entry.corrections.iter().filter(|correction| correction.is_right).count(),
        words: entry.corrections.len(),
    }
}
