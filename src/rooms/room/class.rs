//! What a class adds to a room: a teacher, pupils known by name, practice, and changes to be kept.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Room;
use crate::games::{RaceWord, race_named};
use crate::library::Library;
use crate::records::{
    Ban, ClassChange, ClassResult, ClassSettings, MAX_PUPILS, Pupil, ResultKind, StoredClass,
};
use crate::rooms::contest::Played;
use crate::rooms::messages::{Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::policy::CLASS;
use crate::rooms::roster::{Person, Roster};
use crate::rooms::round::{Member, PlayerId};
use crate::rooms::snapshot::{Removal, Settings};
use crate::words::{Deck, Secret, Secrets};

const PRACTICE_WORDS: usize = 20;

/// Practice looks for unsolved words among this many. No class's own list is longer.
const PRACTICE_SAMPLE: usize = 5000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Class {
    pub teacher: Name,
    /// The keys of the names that have any result.
    pub(super) with_results: HashSet<String>,
    /// The time of day at which the room's clock read zero.
    #[serde(skip, default = "unix_epoch")]
    pub(super) opened: SystemTime,
    /// Counts up from a random number, so that no two lessons' results share an id.
    last_result_id: i64,
    /// Not yet given to the store. With a change goes any member whose reply must wait for it.
    #[serde(skip)]
    changes: Vec<(ClassChange, Option<PlayerId>)>,
}

fn unix_epoch() -> SystemTime {
    SystemTime::UNIX_EPOCH
}

impl Class {
    /// The name to come in under. The teacher's is hers even while she is away, and she can take no pupil's.
    pub fn admit(&self, name: Option<Name>, has_key: bool, roster: &Roster) -> Result<Name, Refusal> {
        let Some(name) = name else {
            return if has_key { Ok(self.teacher.clone()) } else { Err(Refusal::NameNeeded) };
        };
        match self.pupils(roster).find(|pupil| pupil.name == name) {
            Some(_) if has_key => Err(Refusal::NameTaken),
            // The first spelling stays, so that a report is steady.
            Some(pupil) => Ok(pupil.name.clone()),
            None if has_key => Ok(name),
            None if name.resembles(&self.teacher) => Err(Refusal::NameTaken),
            None if self.is_full(roster) && self.unused_name(roster).is_none() => Err(Refusal::TooManyPupils),
            None => Ok(name),
        }
    }

    fn pupils<'a>(&self, roster: &'a Roster) -> impl Iterator<Item = &'a Person> {
        roster.people().iter().filter(|person| person.name != self.teacher)
    }

    fn is_full(&self, roster: &Roster) -> bool {
        self.pupils(roster).count() >= MAX_PUPILS
    }

    /// A name that nobody is using, and that has nothing to lose.
    fn unused_name<'a>(&self, roster: &'a Roster) -> Option<&'a Name> {
        let is_unused =
            |pupil: &&Person| pupil.seat.is_none() && !self.with_results.contains(pupil.name.key());
        self.pupils(roster).find(is_unused).map(|pupil| &pupil.name)
    }
}

impl Room {
    /// What to store for a class that is about to be made.
    pub fn new_class_settings(teacher: Option<&Name>) -> ClassSettings {
        stored_settings(teacher.unwrap_or(&Name::teacher()), &Settings::default(), 0)
    }

    /// A list of its own is still to be given to [`Self::load_list`].
    /// `luck` must differ each time that the class opens.
    pub fn of_class(stored: &StoredClass, library: Arc<Library>, opened: SystemTime, luck: u64) -> Self {
        let ClassSettings { owner, game, topic, timer, locked, rounds_played, title, language } =
            &stored.settings;
        let game = race_named(game).unwrap_or(Settings::default().game);
        let person = |pupil: &Pupil| Person {
            name: Name::as_stored(&pupil.name, &pupil.key),
            score: pupil.score,
            points: pupil.points,
            seat: None,
        };
        let teacher = Name::new(owner).unwrap_or_else(Name::teacher);
        Self {
            settings: Settings {
                game,
                topic: topic.as_deref().map(Arc::from),
                timer: *timer,
                is_locked: *locked,
                title: title.as_deref().map(Arc::from),
                language: language.as_deref().map(Arc::from),
            },
            policy: &CLASS,
            class: Some(Class {
                teacher,
                with_results: stored.pupils_with_results.clone(),
                opened,
                last_result_id: luck.cast_signed(),
                changes: Vec::new(),
            }),
            roster: Roster::of(stored.pupils.iter().map(person).collect()),
            banned: Arc::new(stored.bans.iter().map(|ban| Name::as_stored(&ban.name, &ban.key)).collect()),
            rounds_finished: *rounds_played,
            ..Self::new(&stored.code, library, Deck::new(luck, 0))
        }
    }

    /// What the store is to be told since the last call, in order.
    pub fn take_changes(&mut self) -> Vec<(ClassChange, Option<PlayerId>)> {
        self.class.as_mut().map(|class| std::mem::take(&mut class.changes)).unwrap_or_default()
    }

    pub fn set_code(&mut self, code: &str) {
        self.code = code.into();
        self.tell(None);
    }

    pub fn load_list(&mut self, list: Arc<Secrets>) {
        self.list = Some(list);
        self.tell(None);
    }

    /// Rounds and practice under way keep their words. A topic that the new list lacks is dropped.
    pub fn set_list(&mut self, list: Arc<Secrets>) {
        self.load_list(list);
        self.settings.topic = self.settings.topic.as_ref().and_then(|topic| self.topic_named(topic).ok());
        self.keep_settings(None);
    }

    /// Stores the name of a new pupil, or the teacher's if it has changed.
    pub(super) fn enrol(&mut self, name: &Name, has_key: bool, is_new: bool) {
        let Some(class) = &mut self.class else { return };
        if has_key && class.teacher.as_str() != name.as_str() {
            class.teacher = name.clone();
            self.keep_settings(None);
        } else if is_new {
            self.keep_pupil(name);
        }
    }

    /// The teacher is not a pupil, so the roster does not keep her name when she goes.
    pub(super) fn forget_teacher(&mut self) {
        if let Some(class) = &self.class {
            self.roster.forget(&class.teacher);
        }
    }

    /// If the class knows all the names that it can, forgets one, so that nobody can use them up by joining.
    pub(super) fn make_way_for_pupil(&mut self) {
        if let Some(class) = &self.class
            && class.is_full(&self.roster)
            && let Some(name) = class.unused_name(&self.roster).cloned()
        {
            self.roster.forget(&name);
            self.keep(ClassChange::RemovePupil(name.key().to_owned()), None);
        }
    }

    /// The class's own spelling of a pupil's name, whether or not they are here.
    pub fn pupil_named(&self, name: &Name) -> Result<Name, Refusal> {
        let mut pupils = self.class.as_ref().ok_or(Refusal::NotAClass)?.pupils(&self.roster);
        Ok(pupils.find(|pupil| pupil.name == *name).ok_or(Refusal::NoSuchMember)?.name.clone())
    }

    /// The class's own spelling of a name that the teacher wants to remove.
    pub fn pupil_to_remove(&self, name: &Name) -> Result<Name, Refusal> {
        if self.class.as_ref().ok_or(Refusal::NotAClass)?.teacher == *name {
            return Err(Refusal::OwnName);
        }
        self.pupil_named(name)
    }

    /// Erases a pupil from memory, finished rounds included. Call it once the store has erased them.
    pub fn remove_pupil(&mut self, name: &Name, now: Duration) {
        self.tick(now);
        let Ok(name) = self.pupil_to_remove(name) else { return };
        let seated = self.roster.named(&name).and_then(Person::id);
        if let Some(running) = &mut self.running
            && let Some(index) = running.index_of_name(&name)
        {
            running.remove(index);
        }
        if let Some(id) = seated {
            self.remove(id, Removal::Kicked, now);
        }
        self.roster.forget(&name);
        self.prune_match_totals();
        for round in Arc::make_mut(&mut self.history) {
            if round.entries.iter().any(|entry| entry.member.name == name) {
                Arc::make_mut(round).entries.retain(|entry| entry.member.name != name);
            }
        }
        if let Some(class) = &mut self.class {
            class.with_results.remove(name.key());
        }
        // They may have finished a game while the store was erasing them, which would enrol them again.
        self.keep(ClassChange::RemovePupil(name.key().to_owned()), None);
        self.tell(None);
        self.end_round_if_all_done(now);
    }

    /// Chooses a pupil's practice words, with those that they have never solved first. During a round this is
    /// refused, unless the teacher has gone and the pupil is not playing in it.
    pub(super) fn choose_practice(
        &mut self,
        id: PlayerId,
        topic: &str,
        solved: &HashSet<String>,
    ) -> Result<Response, Refusal> {
        self.class.as_ref().ok_or(Refusal::NotAClass)?;
        let secrets = self.secrets();
        let pool = self.library.pool(&secrets, self.select(&secrets, topic)?);
        let mut words: Vec<Arc<Secret>> = self.deck.sample(&secrets, pool, PRACTICE_SAMPLE);
        if let Some(running) = &self.running {
            words.retain(|secret| {
                running.contest.secrets().iter().all(|hidden| hidden.word() != secret.word())
            });
            if self.host.is_some() || running.index_of_player(id).is_some() || words.is_empty() {
                return Err(Refusal::RoundRunning);
            }
        }
        words.sort_by_cached_key(|secret| solved.contains(secret.word()));
        let deal = |secret: Arc<Secret>| RaceWord {
            shows_hint: !secret.hint().is_empty(),
            anagrams: self.library.anagrams(&secrets, &secret),
            secret,
            luck: self.deck.random(),
        };
        Ok(Response::Practice(self.settings.game, words.into_iter().take(PRACTICE_WORDS).map(deal).collect()))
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
            // Tickets count up in an id's low half, so the words of one ticket count up in its high half.
            let result_id = first_id.wrapping_add(number << 32);
            self.keep_result(result_id, kind, (id, &name), played, now);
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

    fn keep(&mut self, change: ClassChange, awaited_by: Option<PlayerId>) {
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
