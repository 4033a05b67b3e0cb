//! Dealing a round, following each board, and ending it.

use std::sync::Arc;
use std::time::Duration;

use super::Room;
use super::class::LINES_A_WRITE;
use crate::games::RaceWord;
use crate::protocol::Outcome;
use crate::rooms::messages::{Deal, Departure, Move, Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::race::Race;
use crate::rooms::round::{Ending, Member, PlayerId, Round};

const MAX_HISTORY: usize = 100;

/// In a class. It lets guesses meant for the last word pass, and gives those at practice a moment.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// The longest word and hint take as much memory as this many rows of results.
const ROWS_A_WORD: usize = 5;

/// Writing this many rows of a table is about as much work as answering a line.
const ROWS_A_LINE: usize = 10;

impl Room {
    pub fn rounds_finished(&self) -> u32 {
        self.rounds_finished
    }

    /// Forgets the oldest rounds, though never the last, until the history is within `max_rows`.
    /// Returns the rows that are left. A round's word and hint count as a few.
    pub fn trim_history(&mut self, max_rows: usize) -> usize {
        let size = |round: &Arc<Round>| round.entries.len() + ROWS_A_WORD;
        let mut rows: usize = self.history.iter().map(size).sum();
        while rows > max_rows && self.history.len() > 1 {
            rows -= Arc::make_mut(&mut self.history).pop_front().as_ref().map_or(0, size);
            self.bulletin.published = None;
        }
        rows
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
        // Whoever deals pays for the standings too, since a timer or a leaver may be what ends the round.
        self.bulletin.push_cost += self.roster.seats().count() * (2 + players.len() / ROWS_A_LINE);
        let round = Round {
            number: self.rounds_finished.saturating_add(1),
            game: self.settings.game,
            word: RaceWord { secret, shows_hint, luck: self.deck.random() },
            opens: if self.class.is_some() { now + COUNTDOWN } else { now },
            is_open: self.class.is_none(),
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
            // Dropping again would write the result again, with nobody left to pay for it.
            if self.class.is_some() && race.boards[index].is_held {
                self.bulletin.push_cost += LINES_A_WRITE;
            }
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
