//! A room's three tables. None holds a letter of a word that is still being played.

use std::sync::Arc;

use super::{marks, matches};
use crate::protocol::{
    Block, LazyTable, Message, Outcome, ResultRow, Role, StandingRow, Status, Table, WhoRow,
};
use crate::rooms::{Entry, Member, PlayerId, Round, Snapshot};
use crate::session::effect::Output;

pub fn status(entry: &Entry) -> Status {
    match entry.outcome {
        None => Status::Playing,
        Some(Outcome::Won) => Status::Solved,
        Some(Outcome::Lost) => Status::Unsolved,
        Some(Outcome::Abandoned) => Status::Left,
    }
}

pub fn who(snapshot: &Snapshot, me: PlayerId, out: &mut Output) {
    out.say(Table::Who(who_rows(snapshot, me)));
    if snapshot.policy.shows_only_leaders {
        out.say(marks::answered(snapshot, me).unwrap_or_else(|| counts(snapshot, snapshot.running.as_ref())));
    }
}

pub fn who_rows(snapshot: &Snapshot, me: PlayerId) -> Vec<WhoRow> {
    let round = snapshot.running.as_ref();
    // A test and the wheel have no board for each player, and so no letters found or misses.
    let is_race = round.is_some_and(|round| round.test.is_none() && !round.game.shares_board());
    let row = |member: &Member| {
        let entry = round.and_then(|round| round.entry(member.id));
        let progress = entry.filter(|_| is_race).map(|entry| entry.progress);
        let (board, missed) = matches::board_of(member.id, snapshot, me).unzip();
        WhoRow {
            player: member.name.to_string(),
            status: entry.map_or(Status::Waiting, status),
            found: progress.map(|progress| progress.found),
            misses: progress.map(|progress| progress.misses),
            score: member.score,
            points: snapshot.current_match().map(|current| current.points_of(&member.name)),
            role: if member.name.is_of_house() {
                Some(Role::Bot)
            } else {
                snapshot.is_host(member.id).then_some(Role::Host)
            },
            board: board.flatten(),
            missed,
        }
    };
    if snapshot.shows_only_leaders_to(me) {
        let leaders = round.map(Round::leaders).unwrap_or_default().into_iter().map(|entry| &entry.member);
        leaders.filter(|leader| leader.id != me).chain(snapshot.member(me)).map(row).collect()
    } else {
        snapshot.members.iter().map(row).collect()
    }
}

/// Only the host is told them.
pub fn banned_names(snapshot: &Snapshot, me: PlayerId) -> Vec<String> {
    if snapshot.is_host(me) { snapshot.banned.iter().map(ToString::to_string).collect() } else { Vec::new() }
}

pub fn standings(round: &Round, snapshot: &Snapshot, me: PlayerId, out: &mut Output) {
    out.say(Table::Standings(standing_rows(round, snapshot, me)));
    if let Some(latest) =
        snapshot.latest_match.as_ref().filter(|latest| latest.latest_round == Some(round.number))
    {
        out.say(Table::MatchStandings(matches::standing_rows(latest, snapshot, me)));
    }
    if snapshot.policy.shows_only_leaders {
        out.say(counts(snapshot, Some(round)));
    }
}

pub fn standing_rows(round: &Round, snapshot: &Snapshot, me: PlayerId) -> Vec<StandingRow> {
    let leaders = if snapshot.shows_only_leaders_to(me) { round.leaders().len() } else { usize::MAX };
    let row = |(place, entry): (usize, &Entry)| {
        // A pupil is not told a low place either.
        let has_place = entry.is_ranked && (place <= leaders || entry.has_won());
        StandingRow {
            place: has_place.then(|| round.place(place - 1)),
            player: entry.member.name.to_string(),
            status: status(entry),
            found: entry.progress.found,
            misses: entry.progress.misses,
            seconds: entry.time.as_secs(),
            score: entry.member.score,
            points: entry.member.points,
            letters_tried: round.game.ranks_by_letters_tried.then_some(entry.penalty),
        }
    };
    let shown = (1..).zip(&round.entries).filter(|&(place, entry)| place <= leaders || entry.member.id == me);
    shown.map(row).collect()
}

fn counts(snapshot: &Snapshot, round: Option<&Round>) -> Message {
    Message::Counts {
        pupils: snapshot.members.iter().filter(|member| !snapshot.is_host(member.id)).count(),
        players: round.map(|round| round.entries.len()),
        solved: round.map(Round::solved),
        playing: round.map(Round::still_playing),
    }
}

pub fn results(snapshot: &Snapshot) -> Block {
    let history = Arc::clone(&snapshot.history);
    let entries = history.iter().flat_map(|round| &round.entries);
    let row_count = entries.map(|entry| entry.corrections.len().max(1)).sum();
    Block::Csv(LazyTable::new(row_count, move || {
        let rows =
            history.iter().flat_map(|round| round.entries.iter().flat_map(|entry| result_rows(round, entry)));
        Table::Results(rows.collect())
    }))
}

/// A test has a row for each word.
fn result_rows(round: &Round, entry: &Entry) -> Vec<ResultRow> {
    if round.test.is_none() {
        return vec![result_row(round, entry)];
    }
    let rows = round.corrections(entry).map(|(word, correction)| ResultRow {
        word: word.word().to_owned(),
        result: Some(if correction.is_right { Outcome::Won } else { Outcome::Lost }),
        misses: u8::from(correction.answer.is_some() && !correction.is_right),
        seconds: correction.time.as_secs(),
        ..result_row(round, entry)
    });
    rows.collect()
}

fn result_row(round: &Round, entry: &Entry) -> ResultRow {
    ResultRow {
        round: round.number,
        word: round.answer.as_ref().map(|answer| answer.word().to_owned()).unwrap_or_default(),
        player: entry.member.name.to_string(),
        result: entry.outcome,
        misses: entry.progress.misses,
        seconds: entry.time.as_secs(),
    }
}
