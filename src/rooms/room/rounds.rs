//! Dealing a round, passing moves to its contest, and ending it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::games::RaceWord;
use crate::protocol::Outcome;
use crate::rooms::contest::{Consequences, SeatView};
use crate::rooms::messages::{Deal, Departure, MoveReply, Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::race::Race;
use crate::rooms::round::{Ending, Member, PlayerId, Round};
use crate::rooms::running::{AnyContest, Running};
use crate::rooms::work::Dealt;

const MAX_HISTORY: usize = 100;

impl Room {
    pub fn rounds_finished(&self) -> u32 {
        self.rounds_finished
    }

    /// The number of the round that is running, or else of the next to be dealt.
    pub(super) fn next_round_number(&self) -> u32 {
        self.rounds_finished.saturating_add(1)
    }

    /// The last finished rounds, oldest first.
    pub fn history(&self) -> &VecDeque<Arc<Round>> {
        &self.history
    }

    pub fn forget_oldest_round(&mut self) {
        Arc::make_mut(&mut self.history).pop_front();
        self.bulletin.published = None;
    }

    /// Deals to every member but the one who `sits_out`.
    pub(super) fn deal(
        &mut self,
        deal: Deal,
        sits_out: Option<PlayerId>,
        now: Duration,
    ) -> Result<Response, Refusal> {
        let secrets = self.secrets();
        let selection = match &deal {
            Deal::ToEveryone(request) | Deal::ToOthers(request) => self.select(&secrets, request)?,
            Deal::OwnWord(_) => Default::default(),
        };
        if self.running.is_some() {
            return Err(Refusal::RoundRunning);
        }
        let start_race = self.settings.game.race.ok_or(Refusal::NotInWheel)?;
        let players: Vec<Member> = self.members().filter(|member| Some(member.id) != sits_out).collect();
        if players.is_empty() {
            return Err(Refusal::NobodyToPlay);
        }
        let (shows_hint, secret) = match deal {
            Deal::OwnWord(secret) => (!secret.hint().is_empty(), secret),
            _ => (false, self.deck.deal(&secrets, self.library.pool(&secrets, selection))),
        };
        let anagrams = self.library.anagrams(&secrets, &secret);
        let word = RaceWord { secret, shows_hint, luck: self.deck.random(), anagrams };
        let round = Round {
            hint: word.secret.safe_hint().map(Arc::from),
            is_open: self.policy.countdown.is_zero(),
            limit: self.settings.timer,
            ..Round::new(self.next_round_number(), self.settings.game, now + self.policy.countdown)
        };
        let unplayed = start_race(&word);
        self.begin_round(round, AnyContest::Race(Race::new(word.secret, unplayed)), players);
        self.plan_first_moves(now + self.policy.countdown);
        Ok(Response::Done)
    }

    pub(super) fn begin_round(&mut self, round: Round, contest: AnyContest, players: Vec<Member>) {
        self.work.dealt = Some(Dealt { members: self.roster.seats().count(), players: players.len() });
        // A watcher gets a view at the start, one at the end that counts twice for its standings, and one for any
        // countdown.
        let views = if round.is_open { 3 } else { 4 };
        let mut running = Running { round, contest, tickets: Vec::new() };
        for member in players {
            running.deal_in(member, true, self.next_result_id());
        }
        self.running = Some(running);
        for _ in 0..views {
            self.count_views(|_| true);
        }
        self.tell_everyone();
    }

    /// Deals a latecomer in, unless their name has had a board in this round.
    pub(super) fn deal_in_late(&mut self, id: PlayerId, is_known: bool) {
        let result_id = self.next_result_id();
        if let Some(running) = &mut self.running
            && let Some(member) = self.roster.seated(id).and_then(|person| person.member())
            && running.index_of_name(&member.name).is_none()
        {
            running.deal_in(member, is_known || !running.round.is_open, result_id);
        }
    }

    /// Gives `id` any board that `name` has in this round, so that joining again never gets anyone a second one.
    pub(super) fn transfer_board(&mut self, id: PlayerId, name: &Name) {
        let Some(running) = &mut self.running else { return };
        running.disown(id);
        if let Some(index) = running.index_of_name(name) {
            self.work.boards_resumed += usize::from(running.tickets[index].is_held);
            running.transfer(index, id);
        }
    }

    /// `None` unless they are playing.
    pub(super) fn view_of(&self, id: PlayerId) -> Option<SeatView> {
        let running = self.running.as_ref()?;
        Some(running.contest.view(running.index_of_player(id)?))
    }

    /// What each player sees, if the round is one in which others may see that too.
    pub(super) fn seat_views(&self) -> Vec<SeatView> {
        match &self.running {
            Some(Running { round, contest, .. }) if round.in_match.is_some() && self.policy.is_social => {
                (0..round.entries.len()).map(|player| contest.view(player)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The round stops waiting for `id`. Their board is held for them to come back to if they dropped, and always
    /// in a contest that ends together.
    pub(super) fn give_up_board(&mut self, id: PlayerId, departure: Departure, now: Duration) {
        if self.is_expected(id) {
            self.excuse(id);
            return self.end_round_if_all_done(now);
        }
        let Some(running) = &mut self.running else { return };
        let Some(index) = running.index_of_player(id) else { return };
        running.tickets[index].is_held = departure == Departure::Dropped || running.contest.ends_together();
        self.apply(
            Consequences { finished: vec![(index, Outcome::Abandoned)], ..Consequences::default() },
            now,
        );
    }

    /// A move that comes too late, or after the player's outcome, changes nothing. The snapshot that goes
    /// with the response then tells them why.
    pub(super) fn play(&mut self, id: PlayerId, round: u32, line: &str, now: Duration) -> Response {
        let is_on = |running: &&mut Running| running.round.number == round && running.round.is_open;
        let Some(running) = self.running.as_mut().filter(is_on) else { return Response::Done };
        let Some(player) = running.index_of_player(id) else { return Response::Done };
        let mut reply = MoveReply { blocks: Vec::new(), view: None };
        if let Some(consequences) =
            running.contest.play(&mut running.round, player, line, now, &mut reply.blocks)
        {
            reply.view = Some(running.contest.view(player));
            self.apply(consequences, now);
            self.note_activity(id, now);
            self.offer_glimpse(id, now);
        }
        Response::Moved(Box::new(reply))
    }

    /// Records the outcomes that a move or a deadline caused, wakes those concerned, and ends the round if it is over.
    pub(super) fn apply(&mut self, consequences: Consequences, now: Duration) {
        let Consequences { finished, concerns_everyone, concerns_host, ending } = consequences;
        for (player, outcome) in finished {
            self.settle(player, outcome, now);
            if self.is_in_match() && self.policy.is_social {
                self.tell_each_member();
            } else {
                self.tell(self.host);
            }
        }
        if concerns_everyone {
            self.tell_everyone();
        } else if concerns_host {
            self.tell(self.host);
        } else {
            self.tell_watchers();
        }
        match ending {
            Some(ending) => self.end_round(ending, now),
            None => self.end_round_if_all_done(now),
        }
    }

    /// Gives the entry at `index` its outcome.
    fn settle(&mut self, index: usize, outcome: Outcome, now: Duration) {
        let Some(running) = &mut self.running else { return };
        let entry = &mut running.round.entries[index];
        entry.outcome = Some(outcome);
        entry.time = now.saturating_sub(running.round.opens);
        if outcome == Outcome::Won {
            entry.member.score = entry.member.score.saturating_add(1);
            let member = entry.member.clone();
            self.credit(&member);
        }
        if self.does_round_end_together() {
            self.reserve_name(index);
        } else {
            self.keep_round_result(index, now);
        }
    }

    pub(super) fn does_round_end_together(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.contest.ends_together())
    }

    /// Call this whenever a player has finished or gone.
    pub(super) fn end_round_if_all_done(&mut self, now: Duration) {
        if let Some(Running { round, contest, .. }) = &mut self.running
            && round.still_playing() > 0
            && let Some(consequences) = contest.skip_absent_player(round, now)
        {
            return self.apply(consequences, now);
        }
        let is_all_done = self.running.as_ref().is_some_and(|running| running.round.still_playing() == 0);
        if is_all_done && !self.does_round_end_together() {
            self.end_round(Ending::AllDone, now);
        }
    }

    /// Those who are still playing have lost.
    pub(super) fn end_round(&mut self, ending: Ending, now: Duration) {
        // Nobody has seen a round that is still in its countdown, so it is as if it had not been dealt.
        if self.running.as_ref().is_some_and(|running| !running.round.is_open) {
            self.running = None;
            self.begin_break(now);
            return self.tell_everyone();
        }
        self.excuse_expected();
        while let Some(running) = &mut self.running
            && let Some(index) = running.round.entries.iter().position(|entry| entry.outcome.is_none())
        {
            running.round.entries[index].cut_off = Some(ending);
            self.settle(index, Outcome::Lost, now);
        }
        let ends_together = self.does_round_end_together();
        if ends_together {
            for index in 0..self.running.as_ref().map_or(0, |running| running.tickets.len()) {
                self.keep_round_result(index, now);
            }
        }
        let Some(Running { mut round, contest, .. }) = self.running.take() else { return };
        let earned = contest.conclude(&mut round);
        // The wheel's money counts only in its match, since it would swamp the points that a member has from races.
        if !round.game.shares_board() {
            for (entry, &points) in round.entries.iter_mut().zip(&earned).filter(|&(_, &points)| points > 0) {
                entry.member.points = entry.member.points.saturating_add(points);
                self.credit(&entry.member);
            }
        }
        round.hint = None;
        self.score_for_match(&round, &earned, now);
        self.rounds_finished = round.number;
        let history = Arc::make_mut(&mut self.history);
        if history.len() == MAX_HISTORY {
            history.pop_front();
        }
        history.push_back(Arc::new(round));
        self.last_used = self.last_used.max(now);
        // Writes are in order, so a host who is about to be shown everyone's results waits for this last one.
        self.keep_settings(self.host.filter(|_| ends_together));
        self.tell_everyone();
    }

    /// Copies an entry's totals to the name that they belong to.
    fn credit(&mut self, member: &Member) {
        if let Some(person) = self.roster.named_mut(&member.name) {
            person.score = member.score;
            person.points = member.points;
        }
        if let Some(seated) = self.house.iter_mut().find(|seated| seated.member.id == member.id) {
            seated.member = member.clone();
        }
        self.keep_pupil(&member.name);
    }
}
