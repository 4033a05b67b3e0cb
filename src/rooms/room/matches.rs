//! Starting a match, moving it from round to round, and ending it. Each stage but a round has a deadline, so nobody
//! who leaves, drops or dawdles can stall it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::rooms::contest::SeatView;
use crate::rooms::matches::{Format, Match, MatchRound, Stage, setters_points};
use crate::rooms::messages::{Deal, Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::round::{Ending, Glimpse, PlayerId, Round};
use crate::words::Secret;

/// From the end of one round to the opening of the next.
const BREAK: Duration = Duration::from_secs(5);

/// How long a setter has to choose a word.
const TIME_TO_SET: Duration = Duration::from_secs(60);

/// Between two matches at a public table. A newcomer is promised a board within 10 seconds.
const PODIUM_TIME: Duration = Duration::from_secs(8);

/// The least time between two glimpses. Each is a line on a terminal, where someone may be typing.
const BETWEEN_GLIMPSES: Duration = Duration::from_secs(8);

impl Room {
    pub(super) fn is_in_match(&self) -> bool {
        self.latest_match.as_ref().is_some_and(|latest| !latest.is_over())
    }

    fn setter(&self) -> Option<&Name> {
        self.latest_match.as_ref()?.setter()
    }

    pub(super) fn is_setter(&self, id: PlayerId) -> bool {
        self.setter().is_some_and(|setter| self.name_of(id) == Some(setter))
    }

    /// With no `format`, it is a rematch.
    pub(super) fn start_match(&mut self, format: Option<Format>, now: Duration) -> Result<Response, Refusal> {
        if self.running.is_some() {
            return Err(Refusal::RoundRunning);
        }
        let last = self.latest_match.as_deref();
        let format = format.or(last.map(|last| last.format)).unwrap_or(Format::USUAL);
        let people: VecDeque<Name> = self.roster.members().map(|member| member.name).collect();
        let (rounds, setters) = match format {
            Format::Rounds(rounds) => (rounds, VecDeque::new()),
            Format::Turns if !self.policy.is_social => return Err(Refusal::FriendsOnly),
            Format::Turns if self.settings.game.shares_board() => return Err(Refusal::NotInWheel),
            Format::Turns => (people.len() as u32, people),
        };
        if !self.can_play(format) {
            return Err(if self.settings.game.shares_board() {
                Refusal::TooFewForWheel
            } else {
                Refusal::NobodyToPlay
            });
        }
        self.latest_match = Some(Arc::new(Match {
            number: last.map_or(1, |last| last.number.wrapping_add(1)),
            format,
            rounds,
            rounds_played: 0,
            latest_round: None,
            stage: Stage::Break { until: now },
            setters,
            totals: Vec::new(),
        }));
        self.advance_match(now);
        Ok(Response::Done)
    }

    /// A round that is under way is stopped, and counts.
    pub(super) fn stop_match(&mut self, now: Duration) -> Result<Response, Refusal> {
        if !self.is_in_match() {
            return Err(Refusal::NoMatch);
        }
        self.end_round(Ending::Stopped, now);
        self.end_match(now);
        Ok(Response::Done)
    }

    /// Whether there is a person to play for, and someone besides a teacher or a setter to guess.
    fn can_play(&self, format: Format) -> bool {
        let guessers =
            self.members().filter(|member| self.policy.host_plays_matches || !self.is_host(member.id));
        let needed = if format == Format::Turns || self.settings.game.shares_board() { 2 } else { 1 };
        self.roster.members().next().is_some() && guessers.count() >= needed
    }

    /// Acts on the deadline of the match's stage, which is `now`.
    pub(super) fn advance_match(&mut self, now: Duration) {
        let Some(latest) = self.latest_match.clone() else { return };
        match &latest.stage {
            Stage::Playing => {}
            Stage::Over { .. } => {
                self.set_stage(Stage::Over { next: None });
                // With nobody here just now, the next arrival starts it.
                self.start_match(None, now).ok();
            }
            _ if !self.can_play(latest.format) => self.end_match(now),
            Stage::Break { .. } if latest.format == Format::Turns => self.begin_turn(now),
            Stage::Break { .. } | Stage::Setting { .. } => self.deal_for_match(None, now),
        }
    }

    /// Gives the turn to the next setter who is still here.
    fn begin_turn(&mut self, now: Duration) {
        while let Some(setter) = self.change_match(|latest| latest.setters.pop_front()).flatten() {
            if self.is_here(&setter) {
                self.set_stage(Stage::Setting { setter, until: now + TIME_TO_SET });
                return self.tell_everyone();
            }
            self.change_match(|latest| latest.rounds -= 1);
        }
        self.end_match(now);
    }

    /// Deals the match's next round, on the setter's word if they have given one.
    pub(super) fn deal_for_match(&mut self, word: Option<Arc<Secret>>, now: Duration) {
        let Some(latest) = &self.latest_match else { return };
        let setter = latest.setter().cloned();
        let sits_out = match &setter {
            Some(setter) => self.roster.named(setter).and_then(|person| person.id()),
            None => self.host.filter(|_| !self.policy.host_plays_matches),
        };
        let is_setters_word = word.is_some();
        let part =
            MatchRound { number: latest.rounds_played + 1, rounds: latest.rounds, setter, is_setters_word };
        let deal = word.map_or(Deal::ToOthers("".into()), Deal::OwnWord);
        let dealt = if self.settings.game.shares_board() {
            self.deal_puzzle(now)
        } else {
            self.deal(deal, sits_out, now).map(drop)
        };
        if dealt.is_err() {
            return self.end_match(now);
        }
        if let Some(running) = &mut self.running {
            running.round.in_match = Some(part);
        }
        self.set_stage(Stage::Playing);
    }

    /// Adds a round that has just ended to its match. `earned` has the points of each of its entries.
    pub(super) fn score_for_match(&mut self, round: &Round, earned: &[u32], now: Duration) {
        let Some(part) = &round.in_match else { return };
        if let Some(person) = part.setter.as_ref().and_then(|setter| self.roster.named_mut(setter)) {
            person.points = person.points.saturating_add(setters_points(round));
        }
        self.change_match(|latest| latest.add_round(round, earned));
        self.prune_match_totals();
        let Some(latest) = &self.latest_match else { return };
        if latest.rounds_played >= latest.rounds {
            self.end_match(now);
        } else {
            self.begin_break(now);
        }
    }

    /// A class's countdown is the last part of its break.
    pub(super) fn begin_break(&mut self, now: Duration) {
        if self.is_in_match() {
            self.set_stage(Stage::Break { until: now + BREAK.saturating_sub(self.policy.countdown) });
        }
    }

    /// Passes the turn on, if the setter has gone before choosing a word.
    pub(super) fn skip_absent_setter(&mut self, now: Duration) {
        if self.setter().is_some_and(|setter| !self.is_here(setter)) {
            self.change_match(|latest| latest.rounds -= 1);
            self.set_stage(Stage::Break { until: now });
            self.advance_match(now);
        }
    }

    fn end_match(&mut self, now: Duration) {
        if self.is_in_match() {
            self.prune_match_totals();
            self.set_stage(Stage::Over { next: self.policy.is_public.then_some(now + PODIUM_TIME) });
            self.tell_everyone();
        }
    }

    /// A name that is banned, or that the room has forgotten, has no place in the standings.
    pub(super) fn prune_match_totals(&mut self) {
        let Some(mut latest) = self.latest_match.take() else { return };
        let is_known = |name: &Name| self.roster.named(name).is_some() || self.is_here(name);
        Arc::make_mut(&mut latest)
            .totals
            .retain(|total| is_known(&total.name) && !self.banned.contains(&total.name));
        self.latest_match = Some(latest);
    }

    /// In a match, a hint that the game does not show anyway ranks as one more miss.
    pub(super) fn charge_for_hint(&mut self, id: PlayerId, round: u32) -> Response {
        let Some(running) = self.running.as_mut().filter(|running| running.round.number == round) else {
            return Response::Done;
        };
        let is_extra =
            matches!(running.contest.common_view(), SeatView::Game(game) if game.view().hint.is_none());
        if is_extra
            && running.round.in_match.is_some()
            && let Some(index) = running.index_of_player(id)
            && !running.round.entries[index].has_taken_hint
        {
            running.round.entries[index].has_taken_hint = true;
            return Response::HintCharged;
        }
        Response::Done
    }

    /// After a move by someone who is still playing, now and then shows their board to those who may see it.
    pub(super) fn offer_glimpse(&mut self, id: PlayerId, now: Duration) {
        let Some(running) = &mut self.running else { return };
        let round = &mut running.round;
        let is_due = round.glimpse.is_none_or(|last| last.at + BETWEEN_GLIMPSES <= now);
        if !self.policy.is_social || !is_due || round.in_match.is_none() || !round.is_playing(id) {
            return;
        }
        let may_see = self.roster.members().filter(|member| round.shows_boards_to(member));
        let onlookers: Vec<PlayerId> = may_see.map(|member| member.id).collect();
        if !onlookers.is_empty() {
            round.glimpse = Some(Glimpse { player: id, at: now });
            self.tell_each(onlookers);
        }
    }

    fn is_here(&self, name: &Name) -> bool {
        self.members().any(|member| member.name == *name)
    }

    fn set_stage(&mut self, stage: Stage) {
        self.change_match(|latest| latest.stage = stage);
    }

    fn change_match<T>(&mut self, change: impl FnOnce(&mut Match) -> T) -> Option<T> {
        self.bulletin.published = None;
        self.latest_match.as_mut().map(Arc::make_mut).map(change)
    }
}
