//! What a class adds to a room: a teacher, pupils known by name, a list of its own, and practice.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Room;
use crate::games::{RaceWord, race_named};
use crate::library::Library;
use crate::records::{ClassChange, ClassSettings, MAX_PUPILS, Pupil, StoredClass};
use crate::rooms::messages::{Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::policy::CLASS;
use crate::rooms::roster::{Person, Roster};
use crate::rooms::round::PlayerId;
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
    pub(super) last_result_id: i64,
    /// Not yet given to the store. With a change goes any member whose reply must wait for it.
    #[serde(skip)]
    pub(super) changes: Vec<(ClassChange, Option<PlayerId>)>,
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
    /// A list of its own is still to be given to [`Self::load_list`].
    /// `seed` must differ each time that the class opens.
    pub fn of_class(stored: &StoredClass, library: Arc<Library>, opened: SystemTime, seed: u64) -> Self {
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
                last_result_id: seed.cast_signed(),
                changes: Vec::new(),
            }),
            roster: Roster::of(stored.pupils.iter().map(person).collect()),
            banned: Arc::new(stored.bans.iter().map(|ban| Name::as_stored(&ban.name, &ban.key)).collect()),
            rounds_finished: *rounds_played,
            ..Self::new(&stored.code, library, Deck::new(seed, 0))
        }
    }

    pub(super) fn require_class(&self) -> Result<&Class, Refusal> {
        self.class.as_ref().ok_or(Refusal::NotAClass)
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
    pub(super) fn free_a_name_if_full(&mut self) {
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
        let mut pupils = self.require_class()?.pupils(&self.roster);
        Ok(pupils.find(|pupil| pupil.name == *name).ok_or(Refusal::NoSuchMember)?.name.clone())
    }

    /// The class's own spelling of a name that the teacher wants to remove.
    pub fn pupil_to_remove(&self, name: &Name) -> Result<Name, Refusal> {
        if self.require_class()?.teacher == *name {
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
        self.require_class()?;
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
}
