//! One room's state, and the methods that drive it. Its rules are in these files:
//!
//! | File | Rules |
//! |---|---|
//! | `seats`, `hosting` | Joining and leaving; kicks, bans and changing hosts |
//! | `rounds`, `matches`, `deadlines` | Dealing and moves; a run of rounds; what the clock sets off |
//! | `dictation`, `shared_board` | A spelling test; a puzzle at the wheel |
//! | `house`, `reactions` | House players; what members can say to each other |
//! | `class`, `projectors`, `public` | What a class and a public table have besides |
//! | `keeping` | What a class sends to the store |
//! | `telling` | Snapshots, and whom a change wakes |
//! | `saving`, `restart` | Being written down at a stop, and waiting for members afterwards |

mod class;
mod deadlines;
mod dictation;
mod hosting;
mod house;
mod keeping;
mod matches;
mod projectors;
mod public;
mod reactions;
mod restart;
mod rounds;
mod saving;
mod seats;
mod shared_board;
mod telling;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use class::Class;
use house::HousePlayer;
use telling::Bulletin;

use super::matches::{Format, Match};
use super::messages::{Deal, Refusal, Request, Response};
use super::name::Name;
use super::policy::{FRIENDS, Policy};
use super::roster::Roster;
use super::round::{Ending, Member, PlayerId, Round};
use super::running::Running;
use super::snapshot::{Reacted, Removal, Settings};
use super::work::Work;
use crate::games::wheel;
use crate::library::Library;
use crate::words::{Deck, Secrets, Selection, UnknownTopic};

/// One room. It has no clock: every call is told the time since the room opened, and [`Self::tick`] is to be
/// called at [`Self::next_deadline`]. After any call, the `take_` methods say what it needs done.
#[derive(Debug, Serialize, Deserialize)]
pub struct Room {
    #[serde(skip, default = "Library::placeholder")]
    library: Arc<Library>,
    deck: Deck,
    code: Arc<str>,
    policy: &'static Policy,
    settings: Settings,
    /// A class's own words, or `None` for the server's.
    #[serde(skip)]
    list: Option<Arc<Secrets>>,
    class: Option<Class>,
    roster: Roster,
    #[serde(skip)]
    projectors: Vec<PlayerId>,
    #[serde(default)]
    house: Vec<HousePlayer>,
    host: Option<PlayerId>,
    /// Whoever opened the room or last used its key, present or not.
    owner: Option<(PlayerId, Name)>,
    /// The owner has made someone else the host, so coming back from a drop does not make her the host again.
    #[serde(default)]
    has_owner_stepped_down: bool,
    /// Those who were sent out, and whose visits have not yet called [`Self::leave`].
    removed: Vec<(PlayerId, Removal)>,
    /// In the order in which they were banned.
    #[serde(default)]
    banned: Arc<Vec<Name>>,
    running: Option<Running>,
    #[serde(default)]
    latest_match: Option<Arc<Match>>,
    #[serde(default)]
    reactions_made: u64,
    /// Those that still count toward the limits, oldest first.
    #[serde(default)]
    reactions: Vec<Reacted>,
    rounds_finished: u32,
    history: Arc<VecDeque<Arc<Round>>>,
    last_used: Duration,
    /// If its owner has dropped, the room stays open until this time, even with nobody in it.
    owner_awaited_until: Duration,
    /// When it closes, if it is empty and waiting.
    closes: Option<Duration>,
    is_closed: bool,
    bulletin: Bulletin,
    #[serde(skip)]
    work: Work,
}

impl Room {
    pub fn new(code: &str, library: Arc<Library>, deck: Deck) -> Self {
        Self {
            library,
            deck,
            code: code.into(),
            policy: &FRIENDS,
            settings: Settings::default(),
            list: None,
            class: None,
            roster: Roster::default(),
            projectors: Vec::new(),
            house: Vec::new(),
            host: None,
            owner: None,
            has_owner_stepped_down: false,
            removed: Vec::new(),
            banned: Arc::default(),
            running: None,
            latest_match: None,
            reactions_made: 0,
            reactions: Vec::new(),
            rounds_finished: 0,
            history: Arc::default(),
            last_used: Duration::ZERO,
            owner_awaited_until: Duration::ZERO,
            closes: None,
            is_closed: false,
            bulletin: Bulletin::default(),
            work: Work::default(),
        }
    }

    /// Carries out a member's request. The order of the arms matters: every request below the `is_host` guard
    /// is for the host only.
    pub fn ask(&mut self, id: PlayerId, request: Request, now: Duration) -> Result<Response, Refusal> {
        self.tick(now);
        match request {
            Request::Who => Ok(Response::Who(self.fresh_snapshot())),
            Request::List { page } => Ok(Response::List(self.secrets(), page)),
            Request::Move { round, line } => Ok(self.play(id, round, &line, now)),
            Request::Watch(is_watching) => {
                if let Some(seat) = self.roster.seat_mut(id) {
                    seat.is_watching = is_watching;
                }
                Ok(if is_watching {
                    Response::Watching(self.fresh_snapshot())
                } else {
                    Response::NotWatching
                })
            }
            Request::Practice { topic, solved } => self.choose_practice(id, &topic, &solved),
            Request::Practised(practised) => {
                self.record_practice(id, *practised, now);
                Ok(Response::Done)
            }
            Request::TookHint { round } => Ok(self.charge_for_hint(id, round)),
            Request::React(reaction) => self.react(id, reaction, now),
            Request::Deal(Deal::OwnWord(word)) if self.is_setter(id) => {
                self.deal_for_match(Some(word), now);
                Ok(Response::Done)
            }
            _ if !self.is_host(id) => Err(Refusal::NotHost),
            Request::StopMatch => self.stop_match(now),
            Request::Deal(_) | Request::Test(_) | Request::Match(_) if self.is_in_match() => {
                Err(Refusal::MatchRunning)
            }
            Request::Stop if self.is_in_match() && self.running.is_none() => Err(Refusal::MatchRunning),
            Request::Deal(Deal::ToEveryone(_)) if self.settings.game.shares_board() => {
                self.start_match(Some(Format::Rounds(wheel::PUZZLES)), now)
            }
            Request::Deal(deal @ Deal::ToEveryone(_)) => self.deal(deal, None, now),
            Request::Deal(deal) => self.deal(deal, self.host, now),
            Request::Match(format) => self.start_match(format, now),
            Request::SeatHousePlayer(level) => self.seat_house_player(level),
            Request::Test(topic) => self.start_test(&topic, now),
            Request::NextWord(from) => self.next_word(from, now),
            Request::Stop if self.running.is_none() => Err(Refusal::NoRound),
            Request::Stop => {
                self.end_round(Ending::Stopped, now);
                Ok(Response::Done)
            }
            Request::Kick(name) => self.kick(&name, now),
            Request::Ban(name) => self.ban(&name, now),
            Request::Unban(name) => self.unban(&name),
            Request::MakeHost(name) => self.make_host(&name),
            Request::Timer(limit) => {
                self.change_settings(|settings| settings.timer = limit);
                Ok(Response::TimerSet(limit))
            }
            Request::Game(game) if game.shares_board() && !self.policy.is_social => Err(Refusal::FriendsOnly),
            // The wheel's money and a race's points cannot be summed in one match.
            Request::Game(game)
                if self.is_in_match() && game.shares_board() != self.settings.game.shares_board() =>
            {
                Err(Refusal::MatchRunning)
            }
            Request::Game(game) => {
                self.change_settings(|settings| settings.game = game);
                Ok(Response::GameSet(game, if game.needs_hints { self.secrets().without_hint() } else { 0 }))
            }
            Request::Topic(typed) => {
                let topic = if self.secrets().means_every_topic(&typed) {
                    None
                } else {
                    Some(self.topic_named(&typed)?)
                };
                self.change_settings(|settings| settings.topic = topic.clone());
                Ok(Response::TopicSet(topic))
            }
            Request::Lock(is_locked) => {
                self.change_settings(|settings| settings.is_locked = is_locked);
                Ok(Response::Locked(is_locked))
            }
            Request::Title(title) => {
                self.change_settings(|settings| settings.title = Some(Arc::clone(&title)));
                Ok(Response::TitleSet(title))
            }
            Request::Language(tag) => {
                self.change_settings(|settings| settings.language = Some(Arc::clone(&tag)));
                Ok(Response::LanguageSet(tag))
            }
        }
    }

    /// Acts on every deadline that has passed. A call that depends on the time does this first.
    pub fn tick(&mut self, now: Duration) {
        self.stop_expecting(now);
        self.tick_seats(now);
        self.tick_play(now);
        self.tick_pulse(now);
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        [self.next_seat_deadline(), self.expected_until(), self.next_play_deadline(), self.next_pulse()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn policy(&self) -> &'static Policy {
        self.policy
    }

    pub fn is_host(&self, id: PlayerId) -> bool {
        self.host == Some(id)
    }

    pub fn name_of(&self, id: PlayerId) -> Option<&Name> {
        self.roster.seated(id).map(|person| &person.name)
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// When a member last did something. A running round or match counts as use.
    pub fn last_used(&self, now: Duration) -> Duration {
        if self.running.is_some() || self.is_in_match() { now } else { self.last_used }
    }

    /// Notes that a member has done something.
    pub fn touch(&mut self, now: Duration) {
        self.tick(now);
        self.last_used = now;
    }

    /// The list that it deals from.
    pub fn secrets(&self) -> Arc<Secrets> {
        self.list.clone().unwrap_or_else(|| self.library.secrets())
    }

    /// The list's own spelling of a topic.
    pub fn topic_named(&self, typed: &str) -> Result<Arc<str>, Refusal> {
        let secrets = self.secrets();
        let selection = secrets.select(typed).map_err(Refusal::UnknownTopic)?;
        let name = secrets
            .topic_name(selection)
            .ok_or(Refusal::UnknownTopic(UnknownTopic { suggestion: None, nearest_length: None }))?;
        Ok(name.into())
    }

    /// Reads `[LEVEL] [TOPIC]`. With no topic it takes the room's, if the list still has that.
    fn select(&self, secrets: &Secrets, request: &str) -> Result<Selection, Refusal> {
        let selection = secrets.select(request).map_err(Refusal::UnknownTopic)?;
        Ok(self.settings.topic.as_ref().map_or(selection, |topic| secrets.with_usual_topic(selection, topic)))
    }

    /// In a class, the host's reply waits for the store.
    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.keep_settings(self.host);
        self.tell(None);
    }

    /// The people who count as being in the room, longest-standing first, and then the house players.
    fn members(&self) -> impl Iterator<Item = Member> {
        self.roster.members().chain(self.house.iter().map(|seated| seated.member.clone()))
    }
}

#[cfg(test)]
mod tests;
