//! What a member knows of their room, and the board that they hold in it.

use std::sync::Arc;

use super::{notices, tables};
use crate::games::Step;
use crate::rooms::{News, PlayerId, Request, Round, Snapshot, Welcome, news};
use crate::screen::{Code, Notice, Outcome, Tone};
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::playing::{Player, Playing};

pub struct RoomClient {
    me: PlayerId,
    seen: Arc<Snapshot>,
    race: Option<Race>,
}

/// A board in a round. It is an ordinary game, which reports only counts to the room.
struct Race {
    round: u32,
    playing: Playing,
}

impl RoomClient {
    pub fn enter(welcome: Welcome, out: &mut Output) -> Self {
        notices::welcome(&welcome, out);
        let Welcome { member: me, snapshot: seen, .. } = welcome;
        Self { me, seen, race: None }
    }

    pub fn leave(mut self, player: &mut Player, now: Moment, out: &mut Output) {
        self.end_race(Outcome::Abandoned, player, now, out);
        out.request(Effect::LeaveRoom);
    }

    pub fn is_host(&self) -> bool {
        self.seen.is_host(self.me)
    }

    pub fn is_round_running(&self) -> bool {
        self.seen.running.is_some()
    }

    pub fn playing(&self) -> Option<&Playing> {
        self.race.as_ref().map(|race| &race.playing)
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        &self.seen
    }

    /// Makes a move, and returns whether it was one. The room has the last word on its outcome,
    /// since the round may be over already.
    pub fn play(&mut self, line: &str, player: &mut Player, out: &mut Output) -> bool {
        let Some(Race { round, playing }) = &mut self.race else { return false };
        let outcome = match playing.game.play(line, &mut player.dealer, &mut out.reply.blocks) {
            // No game that searches can be raced.
            Step::Unchanged | Step::Search(_) => return false,
            Step::Played => None,
            Step::Ended(outcome) => Some(outcome),
        };
        out.request(Effect::AskRoom(Request::Report {
            round: *round,
            progress: playing.game.progress(),
            outcome,
        }));
        true
    }

    /// Tells what is new in `snapshot`. If that is that they are out of the room, returns the notice.
    pub fn observe(
        &mut self,
        snapshot: Arc<Snapshot>,
        player: &mut Player,
        now: Moment,
        out: &mut Output,
    ) -> Option<Notice> {
        if Arc::ptr_eq(&snapshot, &self.seen) {
            return None;
        }
        let before = std::mem::replace(&mut self.seen, Arc::clone(&snapshot));
        for item in news(self.me, self.race.as_ref().map(|race| race.round), &before, &snapshot) {
            match item {
                News::Removed(why) => return Some(notices::removed(why)),
                News::BecameHost => {
                    out.say(Notice::new(
                        Code::NowHost,
                        "You are the host now. Type /help to see what you can do.",
                    ));
                }
                News::Joined(member) => out.say(notices::joined(member, snapshot.members.len())),
                News::Finished(round, entry) => out.say(notices::finished(round, entry)),
                News::OwnRoundForgotten => self.end_race(Outcome::Lost, player, now, out),
                News::RoundEnded(round) => self.tell_result(round, player, now, out),
                News::RoundStarted(round) => self.join_round(round, player, now, out),
                News::OwnOutcome(round, outcome) => {
                    self.end_race(outcome, player, now, out);
                    out.say(notices::waiting(round));
                }
            }
        }
        if self.is_host() && !self.is_round_running() && snapshot.rounds_finished() > before.rounds_finished()
        {
            out.say(Notice::new(Code::WhatNext, "For another round, type start, deal or set WORD."));
        }
        None
    }

    fn join_round(&mut self, round: &Round, player: &mut Player, now: Moment, out: &mut Output) {
        out.say(notices::round_started(round));
        if round.entry(self.me).is_some()
            && let Some(start) = round.game.race
        {
            let playing = Playing::race(round.game, start(&round.word), now);
            player.begin(&playing, out);
            self.race = Some(Race { round: round.number, playing });
        } else {
            out.say(Notice::new(
                Code::WhatNext,
                "Type who to see how they are doing, or stop to end the round.",
            ));
        }
    }

    fn tell_result(&mut self, round: &Round, player: &mut Player, now: Moment, out: &mut Output) {
        let word = round.word.secret.revealed();
        let mut text = format!("Round {} is over.", round.number);
        if let Some(entry) = round.entry(self.me)
            && let Some(race) = self.race.take_if(|race| race.round == round.number)
        {
            if let Some(notice) = entry.cut_off.and_then(notices::cut_off) {
                out.say(notice);
            }
            player.end_revealing(
                race.playing,
                entry.outcome.unwrap_or(Outcome::Lost),
                Some(word.clone()),
                now,
                out,
            );
        } else {
            text += &format!(" The word was {word}.");
        }
        let ended = Notice::new(Code::RoundEnded, text).tone(Tone::Title);
        out.say(ended.field("round", round.number).field("word", word));
        out.say(tables::standings(round));
    }

    /// Does nothing if they hold no board.
    fn end_race(&mut self, outcome: Outcome, player: &mut Player, now: Moment, out: &mut Output) {
        if let Some(race) = self.race.take() {
            player.end(race.playing, outcome, now, out);
        }
    }
}
