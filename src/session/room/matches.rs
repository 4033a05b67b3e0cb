//! What a member is told and shown of a match.

use std::time::Duration;

use crate::protocol::{MatchStage, MatchStandingRow, MatchView, Message, NextStep, RoundLabel};
use crate::rooms::{
    Format, MAX_LEADERS, Match, PlayerId, Round, SeatView, Snapshot, Stage, Total, seconds_until,
};

pub fn started(latest: &Match, snapshot: &Snapshot) -> Message {
    let (turns, is_wheel) = (latest.format == Format::Turns, snapshot.settings.game.shares_board());
    Message::MatchStarted { rounds: latest.rounds, turns, is_wheel }
}

/// Says whose turn it is to set a word, if it is anyone's.
pub fn turn(snapshot: &Snapshot, me: PlayerId, room_time: Duration) -> Option<Message> {
    let latest = snapshot.latest_match.as_deref()?;
    let (setter, seconds) = (latest.setter()?, seconds_until(latest.deadline()?, room_time));
    Some(if snapshot.member(me).is_some_and(|me| me.name == *setter) {
        Message::YourTurn { seconds }
    } else {
        Message::TheirTurn { name: setter.to_string(), seconds }
    })
}

pub fn ended(latest: &Match) -> Message {
    Message::MatchEnded {
        winners: winners(latest),
        points: latest.totals.first().map_or(0, |best| best.points),
        is_you: false,
    }
}

fn winners(latest: &Match) -> Vec<String> {
    latest.winners().map(|winner| winner.name.to_string()).collect()
}

/// What follows the podium, for those who need to know.
pub fn after_match(snapshot: &Snapshot, me: PlayerId) -> Option<Message> {
    if snapshot.policy.is_public {
        Some(Message::WhatNext(NextStep::NextPublicMatch))
    } else {
        snapshot.is_host(me).then_some(Message::WhatNext(NextStep::Rematch))
    }
}

/// In a match, people count rounds from its start.
pub fn label(round: &Round) -> RoundLabel {
    match &round.in_match {
        Some(part) => RoundLabel { number: part.number, of: Some(part.rounds) },
        None => RoundLabel { number: round.number, of: None },
    }
}

/// A pupil sees only the leaders and their own row, and is not told that they are last.
pub fn standing_rows(latest: &Match, snapshot: &Snapshot, me: PlayerId) -> Vec<MatchStandingRow> {
    let sees_all = !snapshot.shows_only_leaders_to(me);
    let own_name = snapshot.member(me).map(|member| &member.name);
    let lowest = latest.totals.last().map_or(0, |last| last.points);
    let row = |(index, total): (usize, &Total)| {
        let has_place = sees_all || total.points > lowest;
        let is_shown = sees_all || (has_place && index < MAX_LEADERS) || own_name == Some(&total.name);
        is_shown.then(|| MatchStandingRow {
            place: has_place.then(|| latest.place_of(total)),
            player: total.name.to_string(),
            misses: total.misses,
            gained: total.gained,
            points: total.points,
            solved: total.solved,
        })
    };
    latest.totals.iter().enumerate().filter_map(row).collect()
}

/// The board of `player` and what has missed on it, if `me` may see those.
pub fn board_of(
    player: PlayerId,
    snapshot: &Snapshot,
    me: PlayerId,
) -> Option<(Option<String>, Vec<String>)> {
    if !snapshot.shows_boards_to(me) {
        return None;
    }
    let round = snapshot.running.as_ref()?;
    let index = round.entries.iter().position(|entry| entry.member.id == player)?;
    let SeatView::Game(game) = snapshot.seat_views.get(index)? else { return None };
    let view = game.view();
    // A wrong word is any text that its player likes, which must not pass between strangers.
    let may_pass = |guess: &String| !snapshot.policy.is_public || guess.chars().count() == 1;
    let missed = view.tries.into_iter().filter(|tried| !tried.hit).map(|tried| tried.guess);
    Some((view.word, missed.filter(may_pass).collect()))
}

pub fn glimpse(player: PlayerId, snapshot: &Snapshot, me: PlayerId) -> Option<Message> {
    let (board, missed) = board_of(player, snapshot, me)?;
    Some(Message::MemberBoard { name: snapshot.member(player)?.name.to_string(), board, missed })
}

/// `None` once another round has taken the place of its podium.
pub fn view(snapshot: &Snapshot, me: PlayerId, room_time: Duration) -> Option<MatchView> {
    let latest = snapshot.latest_match.as_deref()?;
    let is_on_podium = snapshot.running.is_none() && latest.latest_round == Some(snapshot.rounds_finished);
    let setter = latest.setter().or_else(|| snapshot.running.as_ref()?.in_match.as_ref()?.setter.as_ref());
    (!latest.is_over() || is_on_podium).then(|| MatchView {
        rounds: latest.rounds,
        rounds_played: latest.rounds_played,
        turns: latest.format == Format::Turns,
        stage: match latest.stage {
            Stage::Break { .. } => MatchStage::Break,
            Stage::Setting { .. } => MatchStage::Setting,
            Stage::Playing => MatchStage::Playing,
            Stage::Over { .. } => MatchStage::Over,
        },
        seconds_left: latest.deadline().map(|deadline| seconds_until(deadline, room_time)),
        setter: setter.map(ToString::to_string),
        standings: standing_rows(latest, snapshot, me),
        winners: if latest.is_over() { winners(latest) } else { Vec::new() },
    })
}
