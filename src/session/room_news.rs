//! Compares a room's snapshot with the last one seen, and tells the member what is new.

use std::sync::Arc;

use super::playing::Origin;
use super::{Session, Turn, help, room_tables};
use crate::games::race;
use crate::rooms::{Entry, MemberId, Round, Snapshot};
use crate::screen::{Block, Code, Notice, Outcome, Tone, counted};
use crate::words::GUESSES;

/// A member who has fallen far behind gets the result of their own round and of these last ones.
const MAX_RESULTS_AT_ONCE: u32 = 10;

pub struct Membership {
    me: MemberId,
    seen: Arc<Snapshot>,
    knows_is_host: bool,
}

impl Membership {
    pub fn new(me: MemberId, seen: Arc<Snapshot>) -> Self {
        Self { me, knows_is_host: seen.host == me, seen }
    }

    pub fn is_host(&self) -> bool {
        self.seen.host == self.me
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.seen
    }
}

impl Session {
    pub fn is_in_room(&self) -> bool {
        self.room.is_some()
    }

    /// In a room, with no board to play.
    pub fn is_waiting_in_room(&self) -> bool {
        self.room.is_some() && self.playing.is_none()
    }

    pub(super) fn is_round_running(&self) -> bool {
        self.room.as_ref().is_some_and(|room| room.seen.running.is_some())
    }

    /// Adds to `turn` whatever `snapshot` has that is worth interrupting for.
    pub fn observe(&mut self, snapshot: Arc<Snapshot>, turn: &mut Turn) {
        let Some(room) = &mut self.room else { return };
        let (me, before) = (room.me, std::mem::replace(&mut room.seen, Arc::clone(&snapshot)));
        if snapshot.member(me).is_none() {
            self.step_out(turn);
            turn.say(Notice::new(Code::Kicked, "The host has removed you from the room.").tone(Tone::Bad));
            return help::menu(self.has_rooms, turn);
        }
        if snapshot.host == me && self.playing.is_none() {
            tell_host(me, &before, &snapshot, turn);
        }
        self.tell_results(me, &before, &snapshot, turn);
        if let Some(round) = &snapshot.running {
            let is_new = before.running.as_ref().is_none_or(|seen| seen.number != round.number);
            if is_new { self.join_round(me, round, turn) } else { self.finish_early(me, round, turn) }
        }
        // Becoming the host is not worth a push of its own.
        if let Some(room) = self.room.as_mut().filter(|_| !turn.is_silent()) {
            if room.is_host() && !room.knows_is_host {
                turn.say(Notice::new(
                    Code::NowHost,
                    "You are the host now. Type /help to see what you can do.",
                ));
            }
            room.knows_is_host = room.is_host();
        }
    }

    fn own_round(&self) -> Option<u32> {
        match self.playing.as_ref()?.origin {
            Origin::Round(number) => Some(number),
            Origin::Solo(_) => None,
        }
    }

    fn tell_results(&mut self, me: MemberId, before: &Snapshot, snapshot: &Snapshot, turn: &mut Turn) {
        let latest = snapshot.rounds_finished();
        if latest == before.rounds_finished() {
            return;
        }
        let own_round = self.own_round();
        // The history is bounded, so a round can be gone before a stalled member looks again.
        if own_round.is_some_and(|own| snapshot.history.iter().all(|round| round.number != own)) {
            self.end_game(Outcome::Lost, turn);
        }
        let was_running = before.running.as_ref().map(|round| round.number);
        let first_told = before.rounds_finished().max(latest.saturating_sub(MAX_RESULTS_AT_ONCE)) + 1;
        let is_told = |round: &&Arc<Round>| round.number >= first_told || Some(round.number) == was_running;
        for round in snapshot.history.iter().filter(is_told) {
            let word = round.secret.revealed();
            let mut text = format!("Round {} is over.", round.number);
            match round.entry(me).filter(|_| own_round == Some(round.number)) {
                Some(entry) => {
                    turn.blocks.extend(cut_off(round, entry).map(Block::from));
                    self.end_game_revealing(entry.outcome.unwrap_or(Outcome::Lost), Some(word.clone()), turn);
                }
                None => text += &format!(" The word was {word}."),
            }
            let ended = Notice::new(Code::RoundEnded, text).tone(Tone::Title);
            turn.say(ended.field("round", round.number).field("word", word));
            room_tables::standings(round, turn);
        }
        if snapshot.host == me && snapshot.running.is_none() {
            turn.say(Notice::new(Code::WhatNext, "For another round, type start, deal or set WORD."));
        }
    }

    fn join_round(&mut self, me: MemberId, round: &Round, turn: &mut Turn) {
        self.finder.cancel();
        let seconds = round.limit.map(|limit| limit.as_secs());
        let limit = seconds.map_or("no time limit".to_owned(), |n| counted(n as usize, "second", "seconds"));
        let players = counted(round.entries.len(), "player", "players");
        let started =
            Notice::new(Code::RoundStarted, format!("Round {} is on: {players}, {limit}.", round.number))
                .tone(Tone::Title)
                .field("round", round.number)
                .field("players", round.entries.len())
                .field("seconds", seconds);
        turn.say(started);
        if round.entry(me).is_some() {
            let game = race::deal(Arc::clone(&round.secret), round.shows_hint);
            self.begin(&race::KIND, game, Origin::Round(round.number), turn);
        } else {
            turn.say(Notice::new(
                Code::WhatNext,
                "Type who to see how they are doing, or stop to end the round.",
            ));
        }
    }

    /// Ends this member's game once the room has accepted its outcome.
    fn finish_early(&mut self, me: MemberId, round: &Round, turn: &mut Turn) {
        let outcome = round.entry(me).and_then(|entry| entry.outcome).filter(|_| self.playing.is_some());
        if let Some(outcome) = outcome {
            self.end_game(outcome, turn);
            let others = counted(round.still_playing(), "player", "players");
            let text = format!("Waiting for {others} to finish. Type who to see how they are doing.");
            turn.say(Notice::new(Code::Waiting, text).field("players", round.still_playing()));
        }
    }
}

/// Why a player who had guesses left has lost.
fn cut_off(round: &Round, entry: &Entry) -> Option<Notice> {
    let notice = if Some(entry.time) == round.limit {
        Notice::new(Code::TimeUp, "Time is up.")
    } else {
        Notice::new(Code::RoundStopped, "The host has stopped the round.")
    };
    (entry.outcome == Some(Outcome::Lost) && entry.misses < GUESSES).then_some(notice)
}

/// Who has joined, and who has finished a round that is still running.
fn tell_host(me: MemberId, before: &Snapshot, snapshot: &Snapshot, turn: &mut Turn) {
    for member in snapshot.members.iter().filter(|member| before.member(member.id).is_none()) {
        let count = snapshot.members.len();
        let joined =
            Notice::new(Code::MemberJoined, format!("{} has joined. {count} in the room.", member.name));
        turn.say(joined.field("name", member.name.as_str()).field("members", count));
    }
    let Some(round) = &snapshot.running else { return };
    let seen = before.running.as_ref().filter(|seen| seen.number == round.number);
    let was_done = |id| seen.and_then(|seen| seen.entry(id)).is_some_and(|entry| entry.outcome.is_some());
    for entry in round.entries.iter().filter(|entry| entry.member.id != me && !was_done(entry.member.id)) {
        let misses = counted(entry.misses.into(), "miss", "misses");
        let how = match entry.outcome {
            Some(Outcome::Won) => format!("solved it with {misses}"),
            Some(Outcome::Lost) => "is out of guesses".to_owned(),
            Some(Outcome::Abandoned) | None => continue,
        };
        let text = format!("{} {how}. {} still playing.", entry.member.name, round.still_playing());
        let finished = Notice::new(Code::MemberFinished, text)
            .field("name", entry.member.name.as_str())
            .field("status", room_tables::status(entry))
            .field("misses", entry.misses)
            .field("players", round.still_playing());
        turn.say(finished);
    }
}
