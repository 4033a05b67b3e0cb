//! One room's rules. It has no clock: every call is told the time since the room opened.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::{Answer, Deal, Entry, MAX_MEMBERS, Member, MemberId, Name, Refusal, Request, Round, Snapshot};
use crate::library::Library;
use crate::screen::Outcome;
use crate::words::Deck;

const DEFAULT_TIMER: Duration = Duration::from_secs(180);
const MAX_HISTORY: usize = 100;
const MAX_PAST_MEMBERS: usize = 200;
const MAX_BANNED: usize = 1000;

#[derive(Debug)]
pub struct Room {
    library: Arc<Library>,
    deck: Deck,
    state: Snapshot,
    /// Whoever opened the room or last used its key, present or not.
    owner: Option<(MemberId, Name)>,
    /// Leavers with a score, which their name gets back.
    past: VecDeque<Member>,
    banned: VecDeque<MemberId>,
    timer: Option<Duration>,
    default_names_given: u64,
    last_used: Duration,
    has_news: bool,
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
            has_news: false,
        }
    }

    /// A snapshot, if anything has happened that members should hear of.
    pub fn take_news(&mut self) -> Option<Arc<Snapshot>> {
        std::mem::take(&mut self.has_news).then(|| self.snapshot())
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::new(self.state.clone())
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
        let deadline = self.state.running.as_ref().and_then(Round::deadline);
        if let Some(deadline) = deadline.filter(|&deadline| deadline <= now) {
            self.end_round(deadline);
        }
    }

    /// Whoever `has_key` becomes the host.
    pub fn join(
        &mut self,
        id: MemberId,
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
        let is_owner_here = owner.as_ref().is_some_and(|(owner, _)| self.state.member(*owner).is_some());
        // After a dropped link, the owner's old connection can linger under her name.
        let lingering = owner.as_ref().filter(|(_, own)| is_owner_here && Some(own) == name.as_ref());
        if let Some((old_connection, _)) = lingering {
            self.leave(*old_connection, now);
        } else if name.as_ref().is_some_and(|name| self.named(name).is_some()) {
            return Err(Refusal::NameTaken);
        } else if self.state.members.len() >= MAX_MEMBERS + usize::from(has_key && !is_owner_here) {
            return Err(Refusal::Full);
        }

        let old_name = owner.map(|(_, name)| name).filter(|name| self.named(name).is_none());
        let name = name.or(old_name).unwrap_or_else(|| self.default_name());
        let returning = self.past.iter().position(|member| member.name == name);
        let score = returning.and_then(|place| self.past.remove(place)).map_or(0, |member| member.score);
        if has_key {
            self.owner = Some((id, name.clone()));
            self.state.host = id;
        }
        self.state.members.push(Member { id, name, score });
        self.last_used = now;
        self.has_news = true;
        Ok(())
    }

    pub fn leave(&mut self, id: MemberId, now: Duration) {
        self.tick(now);
        let Some(place) = self.state.members.iter().position(|member| member.id == id) else { return };
        self.finish(id, Outcome::Abandoned, now);
        let member = self.state.members.remove(place);
        if member.score > 0 {
            push_bounded(&mut self.past, member, MAX_PAST_MEMBERS);
        }
        if let Some(eldest) = self.state.members.first().filter(|_| self.state.host == id) {
            self.state.host = eldest.id;
        }
        self.has_news = true;
    }

    pub fn ask(&mut self, id: MemberId, request: Request, now: Duration) -> Result<Answer, Refusal> {
        self.tick(now);
        match request {
            Request::Who => return Ok(Answer::Who(self.snapshot())),
            Request::Report { round, misses, found, outcome } => {
                let running = self.state.running.as_mut().filter(|running| running.number == round);
                if let Some(entry) = running.and_then(|running| running.open_entry(id)) {
                    (entry.misses, entry.found) = (misses, found);
                    outcome.into_iter().for_each(|outcome| self.finish(id, outcome, now));
                }
            }
            _ if id != self.state.host => return Err(Refusal::NotHost),
            Request::Deal(deal) => self.deal(deal, now)?,
            Request::Stop if self.state.running.is_none() => return Err(Refusal::NoRound),
            Request::Stop => self.end_round(now),
            Request::Timer(limit) => {
                self.timer = limit;
                return Ok(Answer::TimerSet(limit));
            }
            Request::Kick(name) => return self.kick(&name, now).map(Answer::Kicked),
        }
        Ok(Answer::Done)
    }

    fn deal(&mut self, deal: Deal, now: Duration) -> Result<(), Refusal> {
        if self.state.running.is_some() {
            return Err(Refusal::RoundRunning);
        }
        let plays = |member: &&Member| member.id != self.state.host || matches!(deal, Deal::ToEveryone(_));
        let entries: Vec<Entry> = (self.state.members.iter().filter(plays).cloned())
            .map(|member| Entry { member, misses: 0, found: 0, outcome: None, time: Duration::ZERO })
            .collect();
        if entries.is_empty() {
            return Err(Refusal::NobodyToPlay);
        }
        let shows_hint = matches!(&deal, Deal::HostsOwn(secret) if !secret.hint().is_empty());
        let secret = match deal {
            Deal::ToEveryone(selection) | Deal::ToOthers(selection) => {
                let secrets = self.library.secrets();
                self.deck.deal(&secrets, &self.library.pool(&secrets, selection))
            }
            Deal::HostsOwn(secret) => secret,
        };
        let number = self.state.rounds_finished().saturating_add(1);
        self.state.running =
            Some(Round { number, secret, shows_hint, started: now, limit: self.timer, entries });
        self.has_news = true;
        Ok(())
    }

    fn kick(&mut self, name: &Name, now: Duration) -> Result<Name, Refusal> {
        let member = self.named(name).ok_or(Refusal::NoSuchMember)?.clone();
        if member.id == self.state.host {
            return Err(Refusal::OwnName);
        }
        push_bounded(&mut self.banned, member.id, MAX_BANNED);
        self.leave(member.id, now);
        Ok(member.name)
    }

    fn finish(&mut self, id: MemberId, outcome: Outcome, now: Duration) {
        let Some(round) = &mut self.state.running else { return };
        let time = now.saturating_sub(round.started);
        let Some(entry) = round.open_entry(id) else { return };
        (entry.outcome, entry.time) = (Some(outcome), time);
        if let Some(member) = self.state.members.iter_mut().find(|member| member.id == id) {
            member.score = member.score.saturating_add((outcome == Outcome::Won).into());
            entry.member.score = member.score;
        }
        self.has_news = true;
        if round.still_playing() == 0 {
            self.end_round(now);
        }
    }

    fn end_round(&mut self, now: Duration) {
        let Some(mut round) = self.state.running.take() else { return };
        round.close(now);
        push_bounded(&mut self.state.history, Arc::new(round), MAX_HISTORY);
        self.last_used = self.last_used.max(now);
        self.has_news = true;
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
