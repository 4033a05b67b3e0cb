//! A room's three tables. None holds a letter of a word that is still being played.

use std::sync::Arc;

use serde_json::Value;

use crate::protocol::{Block, Code, LazyTable, Notice, Outcome, Table, counted};
use crate::rooms::{Entry, Member, PlayerId, Round, Snapshot};
use crate::session::effect::Output;

/// Never `won` or `lost`, which a script takes to be about its own game.
pub fn status(entry: &Entry) -> &'static str {
    match entry.outcome {
        None => "playing",
        Some(Outcome::Won) => "solved",
        Some(Outcome::Lost) => "unsolved",
        Some(Outcome::Abandoned) => "left",
    }
}

/// Pupils are shown only the leaders and themselves, so that nobody is seen to come last.
fn is_pupil(snapshot: &Snapshot, me: PlayerId) -> bool {
    snapshot.policy.shows_only_leaders && !snapshot.is_host(me)
}

pub fn who(snapshot: &Snapshot, me: PlayerId, out: &mut Output) {
    let round = snapshot.running.as_ref();
    let row = |member: &Member| -> Vec<Value> {
        let entry = round.and_then(|round| round.entry(member.id));
        vec![
            member.name.as_str().into(),
            entry.map_or("waiting", status).into(),
            entry.map(|entry| entry.progress.found).into(),
            entry.map(|entry| entry.progress.misses).into(),
            member.score.into(),
            snapshot.is_host(member.id).then_some("host").into(),
        ]
    };
    let rows = if is_pupil(snapshot, me) {
        let leaders = round.map(Round::leaders).unwrap_or_default().into_iter().map(|entry| &entry.member);
        leaders.filter(|leader| leader.id != me).chain(snapshot.member(me)).map(row).collect()
    } else {
        snapshot.members.iter().map(row).collect()
    };
    let columns = &["player", "status", "found", "misses", "score", "role"];
    out.say(Block::Table(Table::new(Code::Who, columns, rows).titled("In the room")));
    if snapshot.is_class() {
        out.say(counts(snapshot, round));
    }
}

pub fn standings(round: &Round, snapshot: &Snapshot, me: PlayerId, out: &mut Output) {
    let leaders = if is_pupil(snapshot, me) { round.leaders().len() } else { usize::MAX };
    let row = |(place, entry): (usize, &Entry)| -> Vec<Value> {
        // A pupil is not told a low place either.
        let has_place = entry.is_ranked && (place <= leaders || entry.has_won());
        vec![
            has_place.then_some(place).into(),
            entry.member.name.as_str().into(),
            status(entry).into(),
            entry.progress.found.into(),
            entry.progress.misses.into(),
            entry.time.as_secs().into(),
            entry.member.score.into(),
            entry.member.points.into(),
        ]
    };
    let columns = &["place", "player", "status", "found", "misses", "seconds", "score", "points"];
    let shown = (1..).zip(&round.entries).filter(|&(place, entry)| place <= leaders || entry.member.id == me);
    out.say(Block::Table(Table::new(Code::Standings, columns, shown.map(row).collect()).titled("Standings")));
    if snapshot.is_class() {
        out.say(counts(snapshot, Some(round)));
    }
}

fn counts(snapshot: &Snapshot, round: Option<&Round>) -> Notice {
    let pupils = snapshot.members.iter().filter(|member| !snapshot.is_host(member.id)).count();
    let text = match round {
        None => format!("{} here.", counted(pupils, "pupil is", "pupils are")),
        Some(round) if round.still_playing() == 0 => {
            format!("{} of {} solved it.", round.solved(), round.entries.len())
        }
        Some(round) => format!(
            "{} of {} solved it so far, with {} still playing.",
            round.solved(),
            round.entries.len(),
            round.still_playing()
        ),
    };
    Notice::new(Code::Counts, text)
        .field("pupils", pupils)
        .field("players", round.map(|round| round.entries.len()))
        .field("solved", round.map(Round::solved))
        .field("playing", round.map(Round::still_playing))
}

pub fn results(snapshot: &Snapshot) -> Block {
    let history = Arc::clone(&snapshot.history);
    let row_count = history.iter().map(|round| round.entries.len()).sum();
    Block::Csv(LazyTable::new(row_count, move || {
        let columns = &["round", "word", "player", "result", "misses", "seconds"];
        let rows =
            history.iter().flat_map(|round| round.entries.iter().map(|entry| result_row(round, entry)));
        Table::new(Code::Results, columns, rows.collect())
    }))
}

fn result_row(round: &Round, entry: &Entry) -> Vec<Value> {
    vec![
        round.number.into(),
        round.word.secret.word().into(),
        entry.member.name.as_str().into(),
        entry.outcome.map(Outcome::name).into(),
        entry.progress.misses.into(),
        entry.time.as_secs().into(),
    ]
}
