//! What happened between two snapshots, as far as it concerns one member.

use std::sync::Arc;

use super::matches::Match;
use super::name::Name;
use super::round::{Entry, Member, PlayerId, Round};
use super::shared_board::Commentary;
use super::snapshot::{Reacted, Removal, Snapshot};
use crate::protocol::Outcome;

/// A member who has fallen far behind gets the result of their own round and of these last ones.
const MAX_RESULTS_AT_ONCE: u32 = 10;

#[derive(Debug)]
pub enum News<'a> {
    /// They are no longer a member. Nothing else comes with this.
    Removed(Removal),
    /// For a host with no board.
    Joined(&'a Member),
    /// For everyone in a match outside a class: a person has gone.
    Left(Name),
    /// For a host with no board, and for everyone in a match outside a class: another player is done, in a round
    /// that goes on.
    Finished(&'a Round, &'a Entry),
    /// Something has happened at the wheel. It comes with the commentary as they last saw it.
    Moves(Arc<Commentary>, &'a Commentary),
    /// The round that they were playing is over, and has already left the history.
    OwnRoundForgotten,
    RoundEnded(&'a Round),
    /// A class's round has been dealt, and opens in a moment.
    Countdown(&'a Round),
    /// A round was stopped during its countdown.
    CalledOff,
    RoundStarted(&'a Round),
    /// A test has moved on to another word.
    NextWord,
    /// For the host: every pupil who is taking a test has answered its current word.
    AllAnswered,
    /// The room has accepted their outcome, in a round that goes on.
    OwnOutcome(&'a Round, Outcome),
    MatchStarted(&'a Match),
    /// It is someone's turn to set a word.
    SettersTurn,
    MatchEnded(&'a Match),
    /// For those who may see boards: this player's is worth a look.
    Glimpse(PlayerId),
    Reacted(&'a Reacted),
    BecameHost,
    /// For those who watch: something has changed.
    Pulse,
}

/// In the order to tell it. `playing` is the round whose board `me` holds, if any.
pub fn news<'a>(me: PlayerId, playing: Option<u32>, before: &Snapshot, after: &'a Snapshot) -> Vec<News<'a>> {
    if let Some(why) = after.removal_of(me) {
        return vec![News::Removed(why)];
    }
    let mut news = Vec::new();
    let is_overseeing = before.is_host(me) && after.is_host(me) && playing.is_none();
    if is_overseeing {
        let is_new = |member: &&Member| before.member(member.id).is_none() && !member.name.is_of_house();
        news.extend(after.members.iter().filter(is_new).map(News::Joined));
    }
    if before.policy.is_social && before.current_match().is_some() {
        let has_gone = |member: &&Member| {
            member.id != me
                && !member.name.is_of_house()
                && after.members.iter().all(|here| here.name != member.name)
        };
        news.extend(before.members.iter().filter(has_gone).map(|member| News::Left(member.name.clone())));
    }
    if is_overseeing || (after.policy.is_social && after.current_match().is_some()) {
        add_others_progress(me, before, after, &mut news);
    }
    news.extend(moves(before, after));
    add_results(playing, before, after, &mut news);
    add_match_news(before, after, &mut news);
    if let Some(round) = &after.running {
        let seen = before.running.as_ref().filter(|seen| seen.number == round.number);
        if !round.is_open && seen.is_none() {
            news.push(News::Countdown(round));
        } else if round.is_open && !seen.is_some_and(|seen| seen.is_open) {
            news.push(News::RoundStarted(round));
        } else if seen.is_some_and(|seen| word_number(seen) != word_number(round)) {
            news.push(News::NextWord);
        } else if after.is_host(me) && is_all_answered(round) && !seen.is_some_and(is_all_answered) {
            news.push(News::AllAnswered);
        } else if playing.is_some()
            && let Some(outcome) = round.entry(me).and_then(|entry| entry.outcome)
        {
            news.push(News::OwnOutcome(round, outcome));
        }
    } else if before.running.is_some() && before.rounds_finished == after.rounds_finished {
        news.push(News::CalledOff);
    }
    news.extend(after.reactions.iter().filter(|made| made.number > before.reactions_made).map(News::Reacted));
    if after.is_host(me) && !before.is_host(me) {
        news.push(News::BecameHost);
    }
    if after.pulse != before.pulse {
        news.push(News::Pulse);
    }
    news
}

/// The round that they last saw running may have ended since.
fn moves<'a>(before: &Snapshot, after: &'a Snapshot) -> Option<News<'a>> {
    let seen = before.running.as_ref()?;
    let earlier = seen.commentary.as_ref()?;
    let mut rounds = after.running.iter().chain(after.history.iter().rev().map(Arc::as_ref));
    let latest = rounds.find(|round| round.number == seen.number)?.commentary.as_deref()?;
    let has_changed = latest.events_so_far != earlier.events_so_far || latest.board != earlier.board;
    has_changed.then(|| News::Moves(Arc::clone(earlier), latest))
}

fn word_number(round: &Round) -> Option<usize> {
    round.test.as_ref().map(|test| test.number)
}

fn is_all_answered(round: &Round) -> bool {
    round.test.is_some() && round.answered() > 0 && round.answered() == round.still_playing()
}

fn add_others_progress<'a>(me: PlayerId, before: &Snapshot, after: &'a Snapshot, news: &mut Vec<News<'a>>) {
    let Some(round) = &after.running else { return };
    let seen = before.running.as_ref().filter(|seen| seen.number == round.number);
    let is_done = |entry: &Entry| matches!(entry.outcome, Some(Outcome::Won | Outcome::Lost));
    for entry in round.entries.iter().filter(|entry| entry.member.id != me && is_done(entry)) {
        if !seen.and_then(|seen| seen.entry(entry.member.id)).is_some_and(is_done) {
            news.push(News::Finished(round, entry));
        }
    }
    if let Some(glimpse) = round.glimpse.filter(|glimpse| round.is_playing(glimpse.player))
        && seen.is_some_and(|seen| seen.glimpse != round.glimpse)
    {
        news.push(News::Glimpse(glimpse.player));
    }
}

fn add_match_news<'a>(before: &Snapshot, after: &'a Snapshot, news: &mut Vec<News<'a>>) {
    let Some(latest) = after.latest_match.as_deref() else { return };
    let seen = before.latest_match.as_deref().filter(|seen| seen.number == latest.number);
    if latest.is_over() {
        if !seen.is_some_and(Match::is_over) {
            news.push(News::MatchEnded(latest));
        }
        return;
    }
    if seen.is_none() {
        news.push(News::MatchStarted(latest));
    }
    if latest.setter().is_some() && seen.is_none_or(|seen| seen.stage != latest.stage) {
        news.push(News::SettersTurn);
    }
}

fn add_results<'a>(playing: Option<u32>, before: &Snapshot, after: &'a Snapshot, news: &mut Vec<News<'a>>) {
    let latest = after.rounds_finished;
    if latest == before.rounds_finished {
        return;
    }
    if playing.is_some_and(|own| after.history.iter().all(|round| round.number != own)) {
        news.push(News::OwnRoundForgotten);
    }
    let was_running = before.running.as_ref().map(|round| round.number);
    let first_told = before.rounds_finished.max(latest.saturating_sub(MAX_RESULTS_AT_ONCE)) + 1;
    for round in after.history.iter() {
        if round.number >= first_told || Some(round.number) == was_running {
            news.push(News::RoundEnded(round));
        }
    }
}
