//! Dealing a round, following each board, and ending it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::games::RaceWord;
use crate::protocol::Outcome;
use crate::rooms::messages::{Deal, Dealt, Departure, Move, Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::race::Race;
use crate::rooms::round::{Ending, Member, PlayerId, Round};

const MAX_HISTORY: usize = 100;

impl Room {
    pub fn rounds_finished(&self) -> u32 {
        self.rounds_finished
    }

    /// The last finished rounds, oldest first.
    pub fn history(&self) -> &VecDeque<Arc<Round>> {
        &self.history
    }

    pub fn forget_oldest_round(&mut self) {
        Arc::make_mut(&mut self.history).pop_front();
        self.bulletin.published = None;
    }

    pub(super) fn deal(&mut self, deal: Deal, now: Duration) -> Result<Response, Refusal> {
        let secrets = self.secrets();
        let selection = match &deal {
            Deal::ToEveryone(request) | Deal::ToOthers(request) => self.select(&secrets, request)?,
            Deal::HostsOwn(_) => Default::default(),
        };
        if self.race.is_some() {
            return Err(Refusal::RoundRunning);
        }
        let plays = |member: &Member| !self.is_host(member.id) || matches!(deal, Deal::ToEveryone(_));
        let players: Vec<Member> = self.roster.members().filter(plays).collect();
        if players.is_empty() {
            return Err(Refusal::NobodyToPlay);
        }
        let (shows_hint, secret) = match deal {
            Deal::HostsOwn(secret) => (!secret.hint().is_empty(), secret),
            _ => (false, self.deck.deal(&secrets, &self.library.pool(&secrets, selection))),
        };
        self.work.dealt = Some(Dealt { members: self.roster.seats().count(), players: players.len() });
        let round = Round {
            number: self.rounds_finished.saturating_add(1),
            game: self.settings.game,
            word: RaceWord { secret, shows_hint, luck: self.deck.random() },
            opens: now + self.policy.countdown,
            is_open: self.policy.countdown.is_zero(),
            limit: self.settings.timer,
            entries: Vec::new(),
        };
        let mut race = Race { round, boards: Vec::new() };
        for member in players {
            race.deal_in(member, true, self.next_result_id());
        }
        self.race = Some(race);
        self.tell_everyone();
        Ok(Response::Done)
    }

    /// Does nothing if their name has had a board in this round.
    pub(super) fn deal_in_late(&mut self, id: PlayerId, is_known: bool) {
        let result_id = self.next_result_id();
        if let Some(race) = &mut self.race
            && let Some(member) = self.roster.seated(id).and_then(|person| person.member())
            && race.index_of_name(&member.name).is_none()
        {
            race.deal_in(member, is_known || !race.round.is_open, result_id);
        }
    }

    /// A name gets one board a round, whoever comes in under it.
    pub(super) fn hand_over_board(&mut self, id: PlayerId, name: &Name) {
        let Some(race) = &mut self.race else { return };
        race.disown(id);
        if let Some(index) = race.index_of_name(name) {
            self.work.boards_resumed += usize::from(race.boards[index].is_held);
            race.hand_over(index, id);
        }
    }

    pub(super) fn moves_of(&self, id: PlayerId) -> Vec<Box<str>> {
        let board = self.race.as_ref().and_then(|race| race.boards.get(race.index_of_player(id)?));
        board.map(|board| board.moves.clone()).unwrap_or_default()
    }

    /// The round stops waiting for `id`. After a drop, their name can still take the board up again.
    pub(super) fn give_up_board(&mut self, id: PlayerId, departure: Departure, now: Duration) {
        let Some(race) = &mut self.race else { return };
        let Some(index) = race.index_of_player(id) else { return };
        race.boards[index].is_held = departure == Departure::Dropped;
        self.finish(index, Outcome::Abandoned, now);
    }

    /// A move that comes too late, or after the player's outcome, changes nothing.
    pub(super) fn record_move(&mut self, id: PlayerId, made: Move, now: Duration) {
        let Some(race) = self.race.as_mut().filter(|race| race.round.number == made.round) else { return };
        let Some(index) = race.index_of_player(id) else { return };
        let outcome = made.outcome;
        race.record(index, made);
        match outcome {
            Some(outcome) => self.finish(index, outcome, now),
            None => self.tell_watchers(),
        }
    }

    fn finish(&mut self, index: usize, outcome: Outcome, now: Duration) {
        self.settle(index, outcome, now);
        self.tell(self.host);
        self.end_round_if_all_done(now);
    }

    /// Gives the entry at `index` its outcome.
    fn settle(&mut self, index: usize, outcome: Outcome, now: Duration) {
        let Some(race) = &mut self.race else { return };
        let entry = &mut race.round.entries[index];
        (entry.outcome, entry.time) = (Some(outcome), now.saturating_sub(race.round.opens));
        if outcome == Outcome::Won {
            entry.member.score = entry.member.score.saturating_add(1);
            let member = entry.member.clone();
            self.credit(&member);
        }
        self.keep_round_result(index, now);
    }

    pub(super) fn end_round_if_all_done(&mut self, now: Duration) {
        if self.race.as_ref().is_some_and(|race| race.round.still_playing() == 0) {
            self.end_round(Ending::AllDone, now);
        }
    }

    /// Those cut off have lost. A solver gets a point, and another for each ranked player below them.
    pub(super) fn end_round(&mut self, ending: Ending, now: Duration) {
        // Nobody has seen a round that is still in its countdown, so it is as if it had not been dealt.
        if self.race.as_ref().is_some_and(|race| !race.round.is_open) {
            self.race = None;
            return self.tell_everyone();
        }
        while let Some(race) = &mut self.race
            && let Some(index) = race.round.entries.iter().position(|entry| entry.outcome.is_none())
        {
            race.round.entries[index].cut_off = Some(ending);
            self.settle(index, Outcome::Lost, now);
        }
        let Some(Race { mut round, .. }) = self.race.take() else { return };
        round.entries.sort_by_key(|entry| entry.rank());
        let ranked = round.entries.iter().filter(|entry| entry.is_ranked).count();
        for (entry, points) in round.entries.iter_mut().zip((1..=ranked as u32).rev()) {
            if entry.has_won() {
                entry.member.points = entry.member.points.saturating_add(points);
                self.credit(&entry.member);
            }
        }
        self.rounds_finished = round.number;
        let history = Arc::make_mut(&mut self.history);
        if history.len() == MAX_HISTORY {
            history.pop_front();
        }
        history.push_back(Arc::new(round));
        self.last_used = self.last_used.max(now);
        self.keep_settings(None);
        self.tell_everyone();
    }

    /// Copies an entry's totals to the name that they belong to.
    fn credit(&mut self, member: &Member) {
        if let Some(person) = self.roster.named_mut(&member.name) {
            (person.score, person.points) = (member.score, member.points);
        }
        self.keep_pupil(&member.name);
    }

    pub(super) fn tick_round(&mut self, now: Duration) {
        while let Some(deadline) = self.next_round_deadline()
            && deadline <= now
        {
            match &mut self.race {
                Some(race) if !race.round.is_open => {
                    race.round.is_open = true;
                    self.tell_everyone();
                }
                _ => self.end_round(Ending::TimeUp, deadline),
            }
        }
    }

    pub(super) fn next_round_deadline(&self) -> Option<Duration> {
        let round = &self.race.as_ref()?.round;
        if round.is_open { round.deadline() } else { Some(round.opens) }
    }
}
