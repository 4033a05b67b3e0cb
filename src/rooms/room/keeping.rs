//! The changes that a class lists for the store: its settings, pupils, bans and results. Outside a class, each of
//! the `keep` methods does nothing.

use std::time::Duration;

use super::Room;
use crate::records::{Ban, ClassChange, ClassResult, ClassSettings, Pupil, ResultKind};
use crate::rooms::contest::Played;
use crate::rooms::name::Name;
use crate::rooms::roster::Person;
use crate::rooms::round::{Member, PlayerId};
use crate::rooms::snapshot::Settings;

impl Room {
    /// What to store for a class that is about to be made.
    pub fn new_class_settings(teacher: Option<&Name>) -> ClassSettings {
        stored_settings(teacher.unwrap_or(&Name::teacher()), &Settings::default(), 0)
    }

    /// What the store is to be told since the last call, in order.
    pub fn take_changes(&mut self) -> Vec<(ClassChange, Option<PlayerId>)> {
        self.class.as_mut().map(|class| std::mem::take(&mut class.changes)).unwrap_or_default()
    }

    pub(super) fn record_practice(&mut self, id: PlayerId, practised: Played, now: Duration) {
        let result_id = self.next_result_id();
        if let Some(name) = self.name_of(id).cloned() {
            self.keep_result(result_id, ResultKind::Practice, (id, &name), practised, now);
        }
    }

    /// A round that never opened has no results.
    pub(super) fn keep_round_result(&mut self, index: usize, now: Duration) {
        let Some(running) =
            self.running.as_ref().filter(|running| self.class.is_some() && running.round.is_open)
        else {
            return;
        };
        let Member { id, name, .. } = running.round.entries[index].member.clone();
        let first_id = running.tickets[index].result_id;
        let kind = if running.round.test.is_some() { ResultKind::Test } else { ResultKind::Round };
        for (number, played) in (0..).zip(running.contest.results(&running.round, index)) {
            // A test has a result for each word, and each needs an id. Players' ids are consecutive, so the word's
            // number goes in the high 32 bits, where it cannot run into the next player's.
            let result_id = first_id.wrapping_add(number << 32);
            self.keep_result(result_id, kind, (id, &name), played, now);
        }
    }

    /// Stops a full class from forgetting the name of the entry at `index`, whose results come when the test ends.
    pub(super) fn reserve_name(&mut self, index: usize) {
        if let (Some(class), Some(running)) = (&mut self.class, &self.running) {
            class.with_results.insert(running.round.entries[index].member.name.key().to_owned());
        }
    }

    /// The teacher's own games are not kept.
    fn keep_result(
        &mut self,
        result_id: i64,
        kind: ResultKind,
        (member, name): (PlayerId, &Name),
        played: Played,
        now: Duration,
    ) {
        let Some(pupil) = self.stored_pupil(name) else { return };
        let Some(class) = &mut self.class else { return };
        class.with_results.insert(name.key().to_owned());
        let result = ClassResult {
            id: result_id,
            time: class.opened + now,
            kind,
            game: played.game.name.to_owned(),
            topic: played.secret.topic().to_owned(),
            word: played.secret.word().to_owned(),
            pupil,
            outcome: played.outcome,
            misses: played.progress.misses,
            seconds: played.time.as_secs().try_into().unwrap_or(u32::MAX),
            has_guessed: played.progress.has_guessed,
            wrong_answers: played.wrong_answers,
        };
        self.keep(ClassChange::Result(result), Some(member));
    }

    pub(super) fn keep_pupil(&mut self, name: &Name) {
        if let Some(pupil) = self.stored_pupil(name) {
            self.keep(ClassChange::Pupil(pupil), None);
        }
    }

    /// `None` for the teacher, and outside a class.
    fn stored_pupil(&self, name: &Name) -> Option<Pupil> {
        self.class.as_ref().filter(|class| class.teacher != *name)?;
        let Person { name, score, points, .. } = self.roster.named(name)?;
        Some(Pupil { key: name.key().to_owned(), name: name.to_string(), score: *score, points: *points })
    }

    pub(super) fn keep_settings(&mut self, awaited_by: Option<PlayerId>) {
        if let Some(class) = &self.class {
            self.keep(
                ClassChange::Settings(stored_settings(&class.teacher, &self.settings, self.rounds_finished)),
                awaited_by,
            );
        }
    }

    /// The host's reply waits for the store.
    pub(super) fn keep_bans(&mut self) {
        if self.class.is_some() {
            let bans =
                self.banned.iter().map(|name| Ban { key: name.key().to_owned(), name: name.to_string() });
            self.keep(ClassChange::Bans(bans.collect()), self.host);
        }
    }

    pub(super) fn next_result_id(&mut self) -> i64 {
        let Some(class) = &mut self.class else { return 0 };
        class.last_result_id = class.last_result_id.wrapping_add(1);
        class.last_result_id
    }

    pub(super) fn keep(&mut self, change: ClassChange, awaited_by: Option<PlayerId>) {
        if let Some(class) = &mut self.class {
            class.changes.push((change, awaited_by));
            if awaited_by.is_none() {
                self.work.unawaited_writes += 1;
            }
        }
    }
}

fn stored_settings(teacher: &Name, settings: &Settings, rounds_played: u32) -> ClassSettings {
    ClassSettings {
        owner: teacher.to_string(),
        game: settings.game.name.to_owned(),
        topic: settings.topic.as_deref().map(str::to_owned),
        timer: settings.timer,
        locked: settings.is_locked,
        rounds_played,
        title: settings.title.as_deref().map(str::to_owned),
        language: settings.language.as_deref().map(str::to_owned),
    }
}
