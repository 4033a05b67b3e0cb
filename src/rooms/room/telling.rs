//! Publishing the room's changes: what a snapshot holds, whom a change wakes, and the work that this counts as.
//!
//! Watchers and projectors follow every change, but are woken for them at most once a second. That is a pulse.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Room;
use crate::rooms::round::{MAX_LEADERS, PlayerId};
use crate::rooms::snapshot::Snapshot;
use crate::rooms::work::Work;

const BETWEEN_PULSES: Duration = Duration::from_secs(1);

/// What members have yet to hear.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Bulletin {
    /// The room as they last heard of it. It is made when one asks, and dropped when there is news.
    #[serde(skip)]
    pub published: Option<Arc<Snapshot>>,
    pub to_wake: Vec<PlayerId>,
    /// How many pulses there have been.
    pulse: u32,
    /// The earliest time for another.
    next_pulse: Duration,
    is_pulse_due: bool,
}

impl Room {
    /// The same `Arc` until there is news, so that a guess costs no copy of the room.
    pub fn snapshot(&mut self) -> Arc<Snapshot> {
        let snapshot = self.bulletin.published.take().unwrap_or_else(|| self.fresh_snapshot());
        Arc::clone(self.bulletin.published.insert(snapshot))
    }

    /// The members whom the changes since the last call concern.
    pub fn take_members_to_wake(&mut self) -> Vec<PlayerId> {
        std::mem::take(&mut self.bulletin.to_wake)
    }

    /// What it has done for others since the last call.
    pub fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    pub(super) fn fresh_snapshot(&self) -> Arc<Snapshot> {
        Arc::new(Snapshot {
            code: Arc::clone(&self.code),
            policy: self.policy,
            teacher: self.class.as_ref().map(|class| class.teacher.clone()),
            settings: self.settings.clone(),
            own_words: self.list.as_ref().map(|list| list.len()),
            is_own_list_foreign: self.list.as_ref().map(|list| self.library.is_foreign(list)),
            spoken_language: self
                .settings
                .language
                .clone()
                .or_else(|| self.library.language_of(&self.secrets())),
            members: self.members().collect(),
            host: self.host,
            running: self.running.as_ref().map(|running| running.round.clone()),
            common_view: self.running.as_ref().map(|running| running.contest.common_view()),
            read_out: self.running.iter().flat_map(|running| running.contest.read_out()).cloned().collect(),
            seat_views: self.seat_views(),
            latest_match: self.latest_match.clone(),
            reactions_made: self.reactions_made,
            reactions: self.reactions.clone(),
            rounds_finished: self.rounds_finished,
            history: Arc::clone(&self.history),
            removed: self.removed.clone(),
            banned: Arc::clone(&self.banned),
            pulse: self.bulletin.pulse,
        })
    }

    /// Publishes a change, and wakes only the member whom it concerns. The rest see it when they next look.
    pub(super) fn tell(&mut self, member: Option<PlayerId>) {
        self.bulletin.published = None;
        self.bulletin.to_wake.extend(member);
        if let Some(member) = member {
            self.work.members_told += 1;
            self.count_views(|id| id == member);
        }
        self.tell_watchers();
    }

    /// Publishes a change and wakes `members`. That counts as work, for which the caller is charged.
    pub(super) fn tell_each(&mut self, members: Vec<PlayerId>) {
        self.bulletin.published = None;
        self.work.members_told += members.len();
        self.count_views(|id| members.contains(&id));
        self.bulletin.to_wake.extend(members);
    }

    pub(super) fn tell_each_member(&mut self) {
        self.tell_each(self.roster.seats().map(|seat| seat.id).collect());
    }

    /// Publishes a change, and wakes every member and projector. Waking them does not count as work, since a round
    /// is charged for as a whole when it is dealt.
    pub(super) fn tell_everyone(&mut self) {
        self.bulletin.published = None;
        self.bulletin.to_wake.extend(self.roster.seats().map(|seat| seat.id));
        self.bulletin.to_wake.extend(&self.projectors);
        self.tell_watchers();
    }

    /// Makes a pulse due. Its work is charged to the change that does so, and not to later ones that share the pulse.
    pub(super) fn tell_watchers(&mut self) {
        let is_watched = || !self.projectors.is_empty() || self.roster.seats().any(|seat| seat.is_watching);
        if !self.bulletin.is_pulse_due && is_watched() {
            self.bulletin.is_pulse_due = true;
            self.count_views(|_| true);
        }
    }

    pub(super) fn next_pulse(&self) -> Option<Duration> {
        self.bulletin.is_pulse_due.then_some(self.bulletin.next_pulse)
    }

    pub(super) fn tick_pulse(&mut self, now: Duration) {
        let bulletin = &mut self.bulletin;
        if bulletin.is_pulse_due && bulletin.next_pulse <= now {
            let watchers = self.roster.seats().filter(|seat| seat.is_watching).map(|seat| seat.id);
            bulletin.to_wake.extend(watchers);
            bulletin.to_wake.extend(&self.projectors);
            bulletin.published = None;
            bulletin.pulse = bulletin.pulse.wrapping_add(1);
            bulletin.next_pulse = now + BETWEEN_PULSES;
            bulletin.is_pulse_due = false;
        }
    }

    /// Adds to its work one view for each watcher or projector that `is_told` picks.
    pub(super) fn count_views(&mut self, is_told: impl Fn(PlayerId) -> bool) {
        self.work.views.count += self.projectors.iter().filter(|&&id| is_told(id)).count();
        let members = self.roster.seats().count();
        for watcher in self.roster.seats().filter(|seat| seat.is_watching && is_told(seat.id)) {
            let sees_all = !self.policy.shows_only_leaders || self.host == Some(watcher.id);
            let who = if sees_all { members } else { members.min(MAX_LEADERS + 1) };
            // Between rounds, a view also has the last standings, which are about as long.
            let has_standings = self.running.is_none() && !self.history.is_empty();
            self.work.views.count += 1;
            self.work.views.rows += if has_standings { 2 * who } else { who };
        }
    }
}
