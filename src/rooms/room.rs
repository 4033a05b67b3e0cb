//! One room's rules. It has no clock: every call is told the time since the room opened.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::messages::{Deal, MAX_MEMBERS, Refusal, Request, Response};
use super::name::Name;
use super::round::{Ending, Entry, Member, PlayerId, Round};
use super::snapshot::{Removal, Snapshot};
use crate::games::{FIRST_RACE, RaceWord};
use crate::library::Library;
use crate::screen::Outcome;
use crate::words::Deck;

const DEFAULT_TIMER: Duration = Duration::from_secs(180);
const MAX_HISTORY: usize = 100;
const MAX_PAST_MEMBERS: usize = 200;
const MAX_BANNED: usize = 1000;

/// The longest word and hint take as much memory as this many rows of results.
const ROWS_A_WORD: usize = 5;

/// Writing this many rows of a table is about as much work as answering a line.
const ROWS_A_LINE: usize = 10;

#[derive(Debug)]
pub struct Room {
    library: Arc<Library>,
    deck: Deck,
    state: Snapshot,
    /// Whoever opened the room or last used its key, present or not.
    owner: Option<(PlayerId, Name)>,
    /// Leavers with a score, which their name gets back.
    past: VecDeque<Member>,
    banned: VecDeque<PlayerId>,
    timer: Option<Duration>,
    default_names_given: u64,
    last_used: Duration,
    /// `state` as members last heard of it. It is made when one asks, and dropped when there is news.
    published: Option<Arc<Snapshot>>,
    /// The members who have news waiting.
    to_wake: Vec<PlayerId>,
    push_cost: usize,
}

impl Room {
    pub fn new(library: Arc<Library>, deck: Deck) -> Self {
        Self {
            library,
            deck,
            state: Snapshot::default(),
            owner: None,
            past: VecDeque::new(),
            banned: VecDeque::new(),
            timer: Some(DEFAULT_TIMER),
            default_names_given: 0,
            last_used: Duration::ZERO,
            published: None,
            to_wake: Vec::new(),
            push_cost: 0,
        }
    }

    /// The members whom the changes since the last call concern.
    pub fn take_members_to_wake(&mut self) -> Vec<PlayerId> {
        std::mem::take(&mut self.to_wake)
    }

    /// The work that the changes since the last call make for other members, in lines' worth.
    pub fn take_push_cost(&mut self) -> usize {
        std::mem::take(&mut self.push_cost)
    }

    /// The same `Arc` until there is news, so that a guess costs no copy of the room.
    pub fn snapshot(&mut self) -> Arc<Snapshot> {
        Arc::clone(self.published.get_or_insert_with(|| Arc::new(self.state.clone())))
    }

    /// When [`Self::tick`] next has something to do.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.state.running.as_ref().and_then(Round::deadline)
    }

    pub fn rounds_finished(&self) -> u32 {
        self.state.rounds_finished()
    }

    /// Forgets the oldest rounds, though never the last, until the history is within `max_rows`.
    /// Returns the rows that are left. A round's word and hint count as a few.
    pub fn trim_history(&mut self, max_rows: usize) -> usize {
        let size = |round: &Arc<Round>| round.entries.len() + ROWS_A_WORD;
        let mut rows: usize = self.state.history.iter().map(size).sum();
        while rows > max_rows && self.state.history.len() > 1 {
            rows -= Arc::make_mut(&mut self.state.history).pop_front().as_ref().map_or(0, size);
            self.published = None;
        }
        rows
    }

    /// A room ends with its last member.
    pub fn is_closed(&self) -> bool {
        self.owner.is_some() && self.state.members.is_empty()
    }

    /// When a member last did something. A running round counts as use.
    pub fn last_used(&self, now: Duration) -> Duration {
        if self.state.running.is_some() { now } else { self.last_used }
    }

    pub fn touch(&mut self, now: Duration) {
        self.tick(now);
        self.last_used = now;
    }

    /// Ends the round if its time is up. Every call that changes the room does this first.
    pub fn tick(&mut self, now: Duration) {
        if let Some(deadline) = self.next_deadline()
            && deadline <= now
        {
            self.end_round(Ending::TimeUp, deadline);
        }
    }

    /// Whoever `has_key` becomes the host.
    pub fn join(
        &mut self,
        id: PlayerId,
        name: Option<Name>,
        has_key: bool,
        now: Duration,
    ) -> Result<(), Refusal> {
        self.tick(now);
        if self.is_closed() {
            return Err(Refusal::NoSuchRoom);
        }
        if self.banned.contains(&id) {
            return Err(Refusal::Banned);
        }
        let owner = self.owner.clone().filter(|_| has_key);
        // After a dropped link, the owner's old connection can linger. Her key always replaces it.
        let replaced = owner.as_ref().and_then(|(id, _)| self.state.member(*id)).map(|member| member.id);
        let is_taken = |name: &Name| self.named(name).is_some_and(|member| Some(member.id) != replaced);
        if name.as_ref().is_some_and(is_taken) {
            return Err(Refusal::NameTaken);
        }
        // A full room cannot lock its owner out.
        if self.state.members.len() >= MAX_MEMBERS && !has_key {
            return Err(Refusal::Full);
        }
        let old_name = owner.map(|(_, name)| name).filter(|name| !is_taken(name));
        let name = name.or(old_name).unwrap_or_else(|| self.default_name());
        if let Some(old_connection) = replaced {
            self.remove(old_connection, Removal::Replaced, now);
        }
        let returning = self.past.iter().position(|member| member.name == name);
        let score = returning.and_then(|index| self.past.remove(index)).map_or(0, |member| member.score);
        if has_key {
            self.owner = Some((id, name.clone()));
            self.tell(self.state.host);
            self.state.host = Some(id);
        }
        self.state.members.push(Member { id, name, score });
        self.last_used = now;
        self.tell(self.state.host);
        Ok(())
    }

    /// Every member is to leave in the end, even one who was removed.
    pub fn leave(&mut self, id: PlayerId, now: Duration) {
        self.tick(now);
        self.state.removed.retain(|&(removed, _)| removed != id);
        self.vacate(id, now);
    }

    fn remove(&mut self, id: PlayerId, why: Removal, now: Duration) {
        self.state.removed.push((id, why));
        self.vacate(id, now);
    }

    fn vacate(&mut self, id: PlayerId, now: Duration) {
        let Some(index) = self.state.members.iter().position(|member| member.id == id) else { return };
        self.finish(id, Outcome::Abandoned, now);
        let member = self.state.members.remove(index);
        if member.score > 0 {
            push_bounded(&mut self.past, member, MAX_PAST_MEMBERS);
        }
        if self.state.is_host(id) {
            self.state.host = self.state.members.first().map(|eldest| eldest.id);
        }
        self.tell(Some(id));
        self.tell(self.state.host);
    }

    pub fn ask(&mut self, id: PlayerId, request: Request, now: Duration) -> Result<Response, Refusal> {
        self.tick(now);
        match request {
            Request::Who => return Ok(Response::Who(Arc::new(self.state.clone()))),
            Request::Report { round, progress, outcome } => {
                let running = self.state.running.as_mut().filter(|running| running.number == round);
                if let Some(entry) = running.and_then(|running| running.open_entry(id)) {
                    entry.progress = progress;
                    if let Some(outcome) = outcome {
                        self.finish(id, outcome, now);
                    }
                }
            }
            _ if !self.state.is_host(id) => return Err(Refusal::NotHost),
            Request::Deal(deal) => self.deal(deal, now)?,
            Request::Stop if self.state.running.is_none() => return Err(Refusal::NoRound),
            Request::Stop => self.end_round(Ending::Stopped, now),
            Request::Timer(limit) => {
                self.timer = limit;
                return Ok(Response::TimerSet(limit));
            }
            Request::Kick(name) => return self.kick(&name, now).map(Response::Kicked),
        }
        Ok(Response::Done)
    }

    fn deal(&mut self, deal: Deal, now: Duration) -> Result<(), Refusal> {
        let secrets = self.library.secrets();
        let selection = match &deal {
            Deal::ToEveryone(request) | Deal::ToOthers(request) => secrets.select(request),
            Deal::HostsOwn(_) => secrets.select(""),
        };
        let selection = selection.map_err(Refusal::UnknownTopic)?;
        if self.state.running.is_some() {
            return Err(Refusal::RoundRunning);
        }
        let plays = |member: &&Member| !self.state.is_host(member.id) || matches!(deal, Deal::ToEveryone(_));
        let entries: Vec<Entry> = self.state.members.iter().filter(plays).cloned().map(Entry::new).collect();
        if entries.is_empty() {
            return Err(Refusal::NobodyToPlay);
        }
        let word = match deal {
            Deal::ToEveryone(_) | Deal::ToOthers(_) => {
                let secret = self.deck.deal(&secrets, &self.library.pool(&secrets, selection));
                RaceWord { secret, shows_hint: false, luck: self.deck.random() }
            }
            Deal::HostsOwn(secret) => {
                RaceWord { shows_hint: !secret.hint().is_empty(), secret, luck: self.deck.random() }
            }
        };
        // Whoever deals pays for the standings too, since a timer or a leaver may be what ends the round.
        self.push_cost += self.state.members.len() * (2 + entries.len() / ROWS_A_LINE);
        let number = self.state.rounds_finished().saturating_add(1);
        self.state.running =
            Some(Round { number, game: FIRST_RACE, word, started: now, limit: self.timer, entries });
        self.tell_everyone();
        Ok(())
    }

    fn kick(&mut self, name: &Name, now: Duration) -> Result<Name, Refusal> {
        let member = self.named(name).ok_or(Refusal::NoSuchMember)?.clone();
        if self.state.is_host(member.id) {
            return Err(Refusal::OwnName);
        }
        push_bounded(&mut self.banned, member.id, MAX_BANNED);
        self.remove(member.id, Removal::Kicked, now);
        Ok(member.name)
    }

    fn finish(&mut self, id: PlayerId, outcome: Outcome, now: Duration) {
        let Some(round) = &mut self.state.running else { return };
        let time = now.saturating_sub(round.started);
        let Some(entry) = round.open_entry(id) else { return };
        (entry.outcome, entry.time) = (Some(outcome), time);
        if let Some(member) = self.state.members.iter_mut().find(|member| member.id == id) {
            member.score = member.score.saturating_add((outcome == Outcome::Won).into());
            entry.member.score = member.score;
        }
        if round.still_playing() == 0 {
            self.end_round(Ending::AllDone, now);
        } else {
            self.tell(self.state.host);
        }
    }

    fn end_round(&mut self, ending: Ending, now: Duration) {
        let Some(mut round) = self.state.running.take() else { return };
        round.close(ending, now);
        push_bounded(Arc::make_mut(&mut self.state.history), Arc::new(round), MAX_HISTORY);
        self.last_used = self.last_used.max(now);
        self.tell_everyone();
    }

    /// Publishes a change, and wakes only the member whom it concerns. The rest see it when they next look.
    fn tell(&mut self, member: Option<PlayerId>) {
        self.published = None;
        self.to_wake.extend(member);
        self.push_cost += 1;
    }

    fn tell_everyone(&mut self) {
        self.published = None;
        self.to_wake.extend(self.state.members.iter().map(|member| member.id));
    }

    fn named(&self, name: &Name) -> Option<&Member> {
        self.state.members.iter().find(|member| member.name == *name)
    }

    fn default_name(&mut self) -> Name {
        loop {
            self.default_names_given += 1;
            let name = Name::numbered(self.default_names_given);
            if !self.state.members.iter().chain(&self.past).any(|member| member.name == name) {
                return name;
            }
        }
    }
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, capacity: usize) {
    if queue.len() == capacity {
        queue.pop_front();
    }
    queue.push_back(item);
}

#[cfg(test)]
mod tests;
