//! A room's three tables. None holds a letter of a word that is still being played.

use std::sync::Arc;

use serde_json::Value;

use crate::rooms::{Entry, Member, Round, Snapshot};
use crate::screen::{Block, Code, LazyTable, Outcome, Table};

/// Never `won` or `lost`, which a script takes to be about its own game.
pub fn status(entry: &Entry) -> &'static str {
    match entry.outcome {
        None => "playing",
        Some(Outcome::Won) => "solved",
        Some(Outcome::Lost) => "unsolved",
        Some(Outcome::Abandoned) => "left",
    }
}

pub fn who(snapshot: &Snapshot) -> Block {
    let row = |member: &Member| -> Vec<Value> {
        let entry = snapshot.running.as_ref().and_then(|round| round.entry(member.id));
        vec![
            member.name.as_str().into(),
            entry.map_or("waiting", status).into(),
            entry.map(|entry| entry.progress.found).into(),
            entry.map(|entry| entry.progress.misses).into(),
            member.score.into(),
            snapshot.is_host(member.id).then_some("host").into(),
        ]
    };
    let columns = &["player", "status", "found", "misses", "score", "role"];
    let rows = snapshot.members.iter().map(row).collect();
    Block::Table(Table::new(Code::Who, columns, rows).titled("In the room"))
}

pub fn standings(round: &Round) -> Block {
    let row = |(place, entry): (usize, &Entry)| -> Vec<Value> {
        vec![
            place.into(),
            entry.member.name.as_str().into(),
            status(entry).into(),
            entry.progress.found.into(),
            entry.progress.misses.into(),
            entry.time.as_secs().into(),
            entry.member.score.into(),
        ]
    };
    let columns = &["place", "player", "status", "found", "misses", "seconds", "score"];
    let rows = (1..).zip(&round.entries).map(row).collect();
    Block::Table(Table::new(Code::Standings, columns, rows).titled("Standings"))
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
