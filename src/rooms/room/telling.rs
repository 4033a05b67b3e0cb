//! Publishing the room's changes: what a snapshot holds, whom a change wakes, and the work that this counts as.

use std::sync::Arc;

use super::Room;
use crate::rooms::round::{MAX_LEADERS, PlayerId};
use crate::rooms::snapshot::Snapshot;

impl Room {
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

    /// Publishes news that one member's line has made for these others, which that member pays for.
    pub(super) fn tell_all_of(&mut self, members: Vec<PlayerId>) {
        self.bulletin.published = None;
        self.work.members_told += members.len();
        self.count_views(|id| members.contains(&id));
        self.bulletin.to_wake.extend(members);
    }

    pub(super) fn tell_everyone(&mut self) {
        self.bulletin.published = None;
        self.bulletin.to_wake.extend(self.roster.seats().map(|seat| seat.id));
        self.bulletin.to_wake.extend(&self.projectors);
        self.tell_watchers();
    }

    /// Whoever makes a pulse due answers for it. Later changes within its second add nothing.
    pub(super) fn tell_watchers(&mut self) {
        let is_watched = || !self.projectors.is_empty() || self.roster.seats().any(|seat| seat.is_watching);
        if !self.bulletin.is_pulse_due && is_watched() {
            self.bulletin.is_pulse_due = true;
            self.count_views(|_| true);
        }
    }

    /// Adds to its work one view for each watcher or projector that `is_told` picks.
    pub(super) fn count_views(&mut self, is_told: impl Fn(PlayerId) -> bool) {
        self.work.views.count += self.projectors.iter().filter(|&&id| is_told(id)).count();
        let members = self.roster.seats().count();
        for watcher in self.roster.seats().filter(|seat| seat.is_watching && is_told(seat.id)) {
            let who = match self.host == Some(watcher.id) {
                false if self.policy.shows_only_leaders => members.min(MAX_LEADERS + 1),
                _ => members,
            };
            // Between rounds, a view also has the last standings, which are about as long.
            let has_standings = self.running.is_none() && !self.history.is_empty();
            self.work.views.count += 1;
            self.work.views.rows += if has_standings { 2 * who } else { who };
        }
    }
}
