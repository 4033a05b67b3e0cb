//! Some sessions and one room, with the least driver that can join them, and with no runtime.

use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::protocol::LineEnd;
use crate::records::{ClassId, KeyHash, StoredClass};
use crate::rooms::{
    ClassRequest, Comeback, Departure, Entrance, PlayerId, Refusal, Request, Room, Stopwatch, Welcome,
};

pub struct World {
    pub library: Arc<Library>,
    /// A session's index is its id in the room.
    pub sessions: Vec<Session>,
    pub room: Room,
    pub clock: Stopwatch,
    pub now: Moment,
    /// Every reply, log event and write to the store, in order.
    pub heard: Vec<String>,
}

impl World {
    /// The room's code is `CODE` and its key is `KEY`. Nobody is in it yet.
    pub fn new(library: Arc<Library>, people: u64, is_class: bool, seed: u64) -> Self {
        let now =
            Moment { instant: Instant::now(), wall: SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30) };
        let room = if is_class {
            let stored = StoredClass {
                id: ClassId(1),
                code: "CODE".into(),
                key_hash: KeyHash::of("KEY"),
                settings: Room::new_class_settings(None),
                pupils: Vec::new(),
                pupils_with_results: HashSet::new(),
                bans: Vec::new(),
                list: None,
            };
            Room::of_class(&stored, Arc::clone(&library), now.wall, seed)
        } else {
            Room::new("CODE", Arc::clone(&library), Deck::new(seed, 0))
        };
        let session = |id| Session::new(Arc::clone(&library), Deck::new(seed, id), Style::Json, true);
        let sessions = (1..=people).map(session).collect();
        Self { library, sessions, room, clock: Stopwatch::started_at(now.instant), now, heard: Vec::new() }
    }

    pub fn say(&mut self, who: usize, line: &str) {
        if !self.sessions[who].has_ended() {
            self.handle(who, Event::Input(Input::Line(line.to_owned())));
            self.spread_news();
        }
    }

    pub fn wait(&mut self, time: Duration) {
        self.now = Moment { instant: self.now.instant + time, wall: self.now.wall + time };
        self.room.tick(self.room_time());
        self.spread_news();
    }

    /// Their connection ends, and they have a key to resume by.
    pub fn park(&mut self, who: usize) {
        self.room.step_away(who as PlayerId, self.room_time());
        self.handle(who, Event::Parked(None));
    }

    pub fn resume(&mut self, who: usize) {
        let room = self.sessions[who].member_id().map(|id| {
            let view = self.room.come_back(id, self.room_time());
            Comeback { clock: self.clock, snapshot: self.room.snapshot(), view }
        });
        let (style, has_view) = (self.sessions[who].style(), self.sessions[who].has_view());
        let is_listening = self.sessions[who].is_listening();
        let resumed = Resumed {
            is_same_visit: true,
            record: None,
            style,
            has_view,
            is_listening,
            page: None,
            room,
            is_seat_lost: false,
        };
        self.handle(who, Event::Answer(Answer::Key(Box::new(KeyAnswer::Resumed(resumed)))));
        self.spread_news();
    }

    /// The room, and then each session.
    pub fn save(&self) -> Vec<String> {
        let sessions = self.sessions.iter().map(|session| session.save(self.now));
        [self.room.save(self.room_time())].into_iter().chain(sessions).collect()
    }

    /// Replaces everything with what was saved, as a process would whose instants are unrelated to this one's.
    pub fn restore(&mut self, saved: &[String], library: Arc<Library>) {
        self.now.instant += Duration::from_secs(12_345);
        (self.room, self.clock) = Room::restore(&saved[0], Arc::clone(&library), self.now.wall).unwrap();
        self.clock.start(self.now.instant);
        let restore = |saved: &String| Session::restore(saved, Arc::clone(&library), self.now).unwrap();
        self.sessions = saved[1..].iter().map(restore).collect();
        self.library = library;
    }

    fn room_time(&self) -> Duration {
        self.clock.read(self.now.instant)
    }

    fn spread_news(&mut self) {
        for id in self.room.take_members_to_wake() {
            if !self.sessions[id as usize].has_ended() {
                let snapshot = self.room.snapshot();
                self.handle(id as usize, Event::News(snapshot));
            }
        }
        self.note_changes();
    }

    fn note_changes(&mut self) {
        self.heard.extend(self.room.take_changes().iter().map(|change| format!("{change:?}")));
    }

    fn handle(&mut self, who: usize, event: Event) {
        let mut out = Output::default();
        self.sessions[who].handle(event, self.now, &mut out);
        while let Some(effect) = out.next_effect() {
            if let Some(answer) = self.perform(who as PlayerId, effect) {
                self.sessions[who].handle(Event::Answer(answer), self.now, &mut out);
            }
        }
        self.note_changes();
        if !out.reply.blocks.is_empty() {
            self.heard.push(format!("{who}: {}", out.reply.render(LineEnd::Lf)));
        }
    }

    fn perform(&mut self, id: PlayerId, effect: Effect) -> Option<Answer> {
        let time = self.room_time();
        match effect {
            Effect::Log(event) => self.heard.push(format!("{event:?}")),
            Effect::Keep(change) => self.heard.push(format!("{change:?}")),
            Effect::KeepDaily(step) => return Some(Answer::DailyKept(Box::new((*step, DailyVerdict::Kept)))),
            Effect::ReadDailyScores(day) => return Some(Answer::DailyScores(day, Box::default())),
            Effect::LeaveRoom => self.room.leave(id, Departure::Left, time),
            Effect::AwaitCommit => return Some(Answer::Kept(true)),
            Effect::Search(search) => return Some(Answer::Found(search.run(&self.library).into())),
            Effect::Enter(enter) => return Some(Answer::Entered(self.enter(id, *enter).into())),
            Effect::Project(_) => return Some(Answer::Projecting(Box::new(Err(Refusal::Unavailable)))),
            Effect::AskRoom(request) => {
                return Some(Answer::Room(self.room.ask(id, request, time), self.room.snapshot()));
            }
            Effect::AskClass(ClassRequest::Practice(topic)) => {
                return self
                    .perform(id, Effect::AskRoom(Request::Practice { topic, solved: Box::default() }));
            }
            Effect::AskClass(_) => {
                return Some(Answer::Room(Err(Refusal::Unavailable), self.room.snapshot()));
            }
            Effect::Key(request) => {
                let answer = match *request {
                    KeyRequest::Save(_) => KeyAnswer::Saved { key: "PLAYERKEY".into(), is_lasting: true },
                    KeyRequest::Forget => KeyAnswer::Forgotten,
                    KeyRequest::Hold | KeyRequest::Resume(_) => KeyAnswer::Unavailable,
                };
                return Some(Answer::Key(answer.into()));
            }
        }
        None
    }

    fn enter(&mut self, id: PlayerId, Enter { room, name }: Enter) -> Result<Welcome, Refusal> {
        let RoomChoice::Existing(typed) = room else { return Err(Refusal::Unavailable) };
        let view = self.room.join(Entrance { id, name, has_key: &*typed == "KEY" }, self.room_time())?;
        let (clock, snapshot) = (self.clock, self.room.snapshot());
        Ok(Welcome { member: id, key: None, clock, snapshot, view, is_lasting: true, page: None })
    }
}
