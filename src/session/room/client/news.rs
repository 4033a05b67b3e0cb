//! Telling a member what has happened in their room, and beginning and ending their board with its rounds.

use std::sync::Arc;
use std::time::Duration;

use super::{Activity, RoomClient};
use crate::protocol::{Drawing, Message, NextStep, Occasion, Outcome, Table};
use crate::rooms::{News, Round, SeatView, Snapshot, news};
use crate::session::effect::Output;
use crate::session::event::Moment;
use crate::session::playing::{Player, Playing};
use crate::session::room::{marks, matches, notices, tables, watching, welcome};
use crate::words::Secret;

impl RoomClient {
    /// Tells what is new in `snapshot`. If they have been removed from the room, returns the message that says so.
    pub fn observe(
        &mut self,
        snapshot: Arc<Snapshot>,
        player: &mut Player,
        now: Moment,
        out: &mut Output,
    ) -> Option<Message> {
        if Arc::ptr_eq(&snapshot, &self.seen) {
            return None;
        }
        let before = std::mem::replace(&mut self.seen, Arc::clone(&snapshot));
        let own_round = if let Activity::Race(round, _) = self.activity { Some(round) } else { None };
        for item in news(self.me, own_round, &before, &snapshot) {
            match item {
                News::Removed(reason) => {
                    let banned = before.member(self.me).is_some_and(|me| snapshot.banned.contains(&me.name));
                    return Some(Message::Kicked { reason, banned });
                }
                News::BecameHost => out.say(Message::NowHost),
                News::Joined(member) => out.say(notices::joined(member, snapshot.members.len())),
                News::Left(name) => out.say(Message::MemberLeft { name: name.to_string() }),
                News::Finished(round, entry) => out.say(notices::finished(round, entry)),
                News::Moves(earlier, latest) => self.tell_moves(&earlier, latest, out),
                News::OwnRoundForgotten => {
                    if let Some(playing) = self.take_race(own_round) {
                        self.end_race(playing, Outcome::Lost, None, player, now, out);
                    }
                }
                News::RoundEnded(round) if round.test.is_some() => self.tell_marks(round, out),
                News::RoundEnded(round) => self.tell_result(round, player, now, out),
                News::Countdown(round) => {
                    self.interrupt_practice(player, now, out);
                    out.say(notices::countdown(round, self.room_time(now)));
                }
                News::CalledOff => out.say(Message::CalledOff),
                News::RoundStarted(round) => {
                    self.join_round(round, snapshot.common_view.clone(), player, now, out)
                }
                News::NextWord => self.tell_word(out),
                News::AllAnswered => out.say_if_any(marks::answered(&snapshot, self.me)),
                News::OwnOutcome(round, outcome) => {
                    if let Some(playing) = self.take_race(own_round) {
                        self.end_race(playing, outcome, None, player, now, out);
                        let sees_boards = snapshot.shows_boards_to(self.me);
                        out.say(Message::Waiting { players: round.still_playing(), sees_boards });
                    }
                }
                News::MatchStarted(latest) => out.say(matches::started(latest, &snapshot)),
                News::SettersTurn => out.say_if_any(matches::turn(&snapshot, self.me, self.room_time(now))),
                News::MatchEnded(latest) => {
                    // A match that ends between two rounds has had no standings in this reply.
                    if snapshot.rounds_finished == before.rounds_finished && latest.rounds_played > 0 {
                        out.say(Table::MatchStandings(matches::standing_rows(latest, &snapshot, self.me)));
                    }
                    out.say(matches::ended(latest));
                    out.say_if_any(matches::after_match(&snapshot, self.me));
                }
                // A view has every board already.
                News::Glimpse(_) if self.has_view => {}
                News::Glimpse(player) => out.say_if_any(matches::glimpse(player, &snapshot, self.me)),
                News::Reacted(made) => {
                    out.say(Message::Reaction { name: made.name.to_string(), reaction: made.reaction })
                }
                News::Pulse if self.is_watching => self.tell_watcher(&snapshot, now, out),
                News::Pulse => {}
            }
        }
        let was_single = snapshot.history.back().is_some_and(|last| last.in_match.is_none());
        if was_single
            && self.is_host()
            && !self.is_round_running()
            && snapshot.rounds_finished > before.rounds_finished
        {
            out.say(welcome::after_round(&snapshot));
        }
        None
    }

    pub(super) fn tell_watcher(&self, snapshot: &Snapshot, now: Moment, out: &mut Output) {
        if self.has_view {
            out.is_view_stale = true;
        } else {
            watching::tell(snapshot, self.me, self.room_time(now), out);
        }
    }

    /// `view` is what they see of it, if they are playing.
    pub(super) fn join_round(
        &mut self,
        round: &Round,
        view: Option<SeatView>,
        player: &mut Player,
        now: Moment,
        out: &mut Output,
    ) {
        if round.test.is_some() {
            self.take_view(view);
            return self.join_test(round, player, now, out);
        }
        self.interrupt_practice(player, now, out);
        out.say(notices::round_started(round));
        let view = round.commentary.as_deref().map(|commentary| self.wheel_seat(commentary)).or(view);
        self.has_told_time = self.room_time(now) < round.opens + Duration::from_secs(1);
        if round.is_playing(self.me)
            && let Some(SeatView::Game(game)) = view
        {
            let playing = Playing::new(game, Occasion::Race, now);
            player.begin(&playing, out);
            self.activity = Activity::Race(round.number, playing);
        } else if let Some(commentary) = &round.commentary {
            out.say(self.own_board(commentary).drawn(Drawing::Whole));
        } else if self.seen.shows_boards_to(self.me) {
            out.say(Message::WhatNext(NextStep::WatchGuessers));
        } else if self.is_host() {
            out.say(Message::WhatNext(NextStep::OverseeRound));
        } else {
            out.say(Message::WhatNext(NextStep::SitOutRound));
        }
    }

    fn tell_result(&mut self, round: &Round, player: &mut Player, now: Moment, out: &mut Output) {
        let playing = self.take_race(Some(round.number));
        // The commentary has just read out a puzzle that was played to its end.
        let is_read_out = round.commentary.as_ref().is_some_and(|commentary| commentary.board.turn.is_none());
        let has_read_word = playing.is_some() || is_read_out;
        if let Some(playing) = playing {
            let entry = round.entry(self.me);
            if let Some(why) = entry.and_then(|entry| notices::cut_off(entry.cut_off?)) {
                self.cut_off_from = round.answer.clone();
                out.say(why);
            }
            let outcome = entry.and_then(|entry| entry.outcome).unwrap_or(Outcome::Abandoned);
            let word = round.answer.as_deref().filter(|_| !is_read_out).map(Secret::revealed);
            self.end_race(playing, outcome, word, player, now, out);
        }
        out.say(notices::round_ended(round, has_read_word));
        tables::standings(round, &self.seen, self.me, out);
    }

    /// Their board, if it is in `round`.
    fn take_race(&mut self, round: Option<u32>) -> Option<Playing> {
        match std::mem::take(&mut self.activity) {
            Activity::Race(own, playing) if Some(own) == round => Some(playing),
            other => {
                self.activity = other;
                None
            }
        }
    }

    /// With no `word`, the game decides whether to show it.
    pub(super) fn end_race(
        &mut self,
        playing: Playing,
        outcome: Outcome,
        word: Option<String>,
        player: &mut Player,
        now: Moment,
        out: &mut Output,
    ) {
        let word = word.or_else(|| playing.game.reveal(outcome));
        player.end_revealing(playing, outcome, word, now, out);
        self.may_be_guessing = true;
        if self.seen.policy.is_stored {
            out.await_commit();
        }
    }

    pub(super) fn interrupt_practice(&mut self, player: &mut Player, now: Moment, out: &mut Output) {
        if let Activity::Practice(practice) = std::mem::take(&mut self.activity) {
            player.set_aside(practice.playing, now, out);
            out.say(Message::WhatNext(NextStep::PracticeInterrupted));
        }
    }
}
