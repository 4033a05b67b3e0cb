//! What a member knows of their room, and the board that they hold in it.

mod dictation;
mod news;
mod shared_board;

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::practice::Practice;
use super::refusals::explain;
use super::{matches, notices, report, tables, watching, welcome};
use crate::games::Step;
use crate::protocol::{Message, Outcome, RoomView};
use crate::rooms::{Comeback, PlayerId, Refusal, Request, Response, SeatView, Snapshot, Stopwatch, Welcome};
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::help;
use crate::session::join_link::JoinLink;
use crate::session::playing::{Player, Playing};
use crate::words::Secret;

#[derive(Clone, Serialize, Deserialize)]
pub struct RoomClient {
    me: PlayerId,
    /// Gives the room's time. It is the room that saves this.
    #[serde(skip)]
    clock: Stopwatch,
    seen: Arc<Snapshot>,
    /// What join links start with. It is not saved, since the next server may be at another address.
    #[serde(skip)]
    pub page: Option<Arc<str>>,
    activity: Activity,
    /// In a test, the latest copy of their answers. The room has the paper itself.
    #[serde(default)]
    answers: Vec<Option<String>>,
    is_watching: bool,
    /// Their client gets views, which take the place of what a watcher is told.
    pub has_view: bool,
    /// How many games the visit had begun, and how many rounds the room had finished, when they came in.
    pub games_before: u32,
    rounds_before: u32,
    /// A board of theirs has just ended, so a word that they type was probably meant for it.
    pub may_be_guessing: bool,
    /// The word of a round that ended while they were still guessing. It is kept until their next line.
    pub cut_off_from: Option<Arc<Secret>>,
    /// `disband` has asked whether they are sure.
    pub is_asked_to_confirm: bool,
    /// The reply being made has opened a round, and has said how long it lasts.
    has_told_time: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Activity {
    #[default]
    Waiting,
    /// A board in this round. The room plays the game, and this is its latest copy.
    Race(u32, Playing),
    Practice(Practice),
}

impl RoomClient {
    pub fn enter(welcome: Welcome, player: &mut Player, now: Moment, out: &mut Output) -> Self {
        welcome::tell(&welcome, out);
        let Welcome { member: me, clock, snapshot, view, page, .. } = welcome;
        let mut client = Self {
            me,
            clock,
            seen: Arc::clone(&snapshot),
            page,
            activity: Activity::Waiting,
            answers: Vec::new(),
            is_watching: false,
            has_view: false,
            games_before: player.score.started,
            rounds_before: snapshot.rounds_finished,
            may_be_guessing: false,
            cut_off_from: None,
            is_asked_to_confirm: false,
            has_told_time: false,
        };
        if client.is_host()
            && let Some(link) = client.link()
        {
            out.say(link.message());
        }
        out.say_if_any(matches::turn(&snapshot, me, client.room_time(now)));
        client.tell_missed_marks(out);
        if let Some(round) = &snapshot.running
            && (round.is_playing(me) || round.test.is_some() || round.commentary.is_some())
        {
            if round.is_open {
                client.join_round(round, view, player, now, out);
            } else {
                out.say(notices::countdown(round, client.room_time(now)));
            }
        }
        client
    }

    pub fn leave(mut self, player: &mut Player, now: Moment, out: &mut Output) {
        match std::mem::take(&mut self.activity) {
            Activity::Waiting => {}
            Activity::Race(_, playing) => self.end_race(playing, Outcome::Abandoned, None, player, now, out),
            Activity::Practice(practice) => practice.abandon(player, now, out),
        }
        // A review would give away the word of a round that goes on without them.
        if self.is_round_running() {
            player.last_game = None;
        }
        out.request(Effect::LeaveRoom);
    }

    /// After `resume`: says where they are, and what they missed. Returns the message if they are out.
    /// There is no `comeback` if they never left.
    pub fn resume(
        &mut self,
        comeback: Option<Comeback>,
        player: &mut Player,
        now: Moment,
        out: &mut Output,
    ) -> Option<Message> {
        self.is_watching = false;
        self.has_view = false;
        let Comeback { clock, snapshot, view } = comeback.unwrap_or_else(|| Comeback {
            clock: self.clock,
            snapshot: Arc::clone(&self.seen),
            view: None,
        });
        self.clock = clock;
        // Saving abridges the snapshot. Doing so here too gives them the same news whether or not they were saved.
        self.abridge();
        if snapshot.member(self.me).is_some() {
            out.say(welcome::joined(&snapshot, self.me));
        }
        if self.was_excused_in(&snapshot) {
            self.set_game_aside(player, now, out);
        }
        let games_before = player.score.started;
        let round_and_word_before = self.round_and_word();
        // If there is no news of a turn, the last that they were sent may still have been lost.
        let stage_of = |snapshot: &Snapshot| snapshot.current_match().map(|current| current.stage.clone());
        if stage_of(&snapshot) == stage_of(&self.seen) {
            out.say_if_any(matches::turn(&snapshot, self.me, self.room_time(now)));
        }
        let removal = self.observe(snapshot, player, now, out);
        if removal.is_none() && player.score.started == games_before {
            self.take_view(view);
            // If there is no news of a test, the last that they were sent may still have been lost.
            if self.round_and_word() == round_and_word_before && !self.is_practising() {
                self.tell_missed_marks(out);
                self.tell_word(out);
            }
            match (&self.activity, &self.seen.running) {
                (Activity::Race(_, playing), Some(round)) => {
                    out.say(notices::round_started(round));
                    playing.game.open(&mut out.reply.blocks);
                }
                (Activity::Practice(practice), _) => practice.show(out),
                _ => {}
            }
        }
        removal
    }

    /// How many rounds have finished, and the number of the word in a running test.
    fn round_and_word(&self) -> (u32, Option<usize>) {
        (self.seen.rounds_finished, self.dictation().map(|test| test.number))
    }

    /// Whether the round of their board has gone on without it, because they were slow to return after a restart.
    fn was_excused_in(&self, snapshot: &Snapshot) -> bool {
        let Activity::Race(own, _) = self.activity else { return false };
        let mut rounds = snapshot.running.iter().chain(snapshot.history.iter().map(Arc::as_ref));
        snapshot.member(self.me).is_some()
            && rounds.any(|round| round.number == own && round.entry(self.me).is_none())
    }

    /// Cuts the last snapshot down to what a saved session needs. [`Self::resume`] must come before any other use.
    pub fn abridge(&mut self) {
        self.seen = Arc::new(self.seen.abridged_for(self.me));
    }

    pub fn me(&self) -> PlayerId {
        self.me
    }

    pub fn is_host(&self) -> bool {
        self.seen.is_host(self.me)
    }

    /// Whether it is their turn to set a word in a match.
    pub fn is_setter(&self) -> bool {
        let setter = self.seen.current_match().and_then(|current| current.setter());
        setter.is_some() && setter == self.seen.member(self.me).map(|me| &me.name)
    }

    /// Tells the room that they have been given the hint, if that matters to it.
    pub fn note_hint(&self, out: &mut Output) {
        if let Activity::Race(round, _) = self.activity
            && self.seen.current_match().is_some()
        {
            out.request(Effect::AskRoom(Request::TookHint { round }));
        }
    }

    /// Whether they host a class, to which only its host key leads back.
    pub fn is_teaching(&self) -> bool {
        self.is_host() && self.seen.policy.host_needs_key
    }

    /// The line that leads back to their seat, unless they have been sent out.
    pub fn join_command(&self, host_key: Option<Box<str>>) -> Option<String> {
        let name = &self.seen.member(self.me)?.name;
        Some(format!("join {} {name}", host_key.as_deref().unwrap_or(&self.seen.code)))
    }

    /// Ends any board or practice of theirs, at no cost to them.
    pub fn set_game_aside(&mut self, player: &mut Player, now: Moment, out: &mut Output) {
        match std::mem::take(&mut self.activity) {
            Activity::Waiting => {}
            Activity::Race(_, playing) | Activity::Practice(Practice { playing, .. }) => {
                player.set_aside(playing, now, out);
            }
        }
    }

    pub fn is_round_running(&self) -> bool {
        self.seen.running.is_some()
    }

    pub fn is_practising(&self) -> bool {
        matches!(self.activity, Activity::Practice(_))
    }

    pub fn playing(&self) -> Option<&Playing> {
        match &self.activity {
            Activity::Waiting => None,
            Activity::Race(_, playing) => Some(playing),
            Activity::Practice(practice) => Some(&practice.playing),
        }
    }

    pub fn playing_mut(&mut self) -> Option<&mut Playing> {
        match &mut self.activity {
            Activity::Waiting => None,
            Activity::Race(_, playing) | Activity::Practice(Practice { playing, .. }) => Some(playing),
        }
    }

    pub fn view(&self, now: Moment) -> RoomView {
        RoomView {
            test: self.test_view(),
            wheel: self.wheel_view(now),
            ..watching::view(&self.seen, self.me, self.rounds_before, self.room_time(now))
        }
    }

    pub fn link(&self) -> Option<JoinLink> {
        if self.seen.policy.is_public {
            return None;
        }
        Some(JoinLink::new(self.page.as_deref()?, &self.seen.code))
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.seen
    }

    /// Sends a move in a round to the room, or plays a move of a practice here.
    /// Returns false if the line is known to have changed nothing.
    pub fn play(&mut self, line: &str, player: &mut Player, now: Moment, out: &mut Output) -> bool {
        if self.is_taking_test() {
            self.answer_current_word(line, out);
            return true;
        }
        let practice = match &mut self.activity {
            Activity::Waiting => return false,
            Activity::Race(round, _) => {
                out.request(Effect::AskRoom(Request::Move { round: *round, line: line.into() }));
                return true;
            }
            Activity::Practice(practice) => practice,
        };
        match practice.playing.game.play(line, &mut out.reply.blocks) {
            // A game that a room can play has no slow moves.
            Step::Unchanged | Step::Slow => return false,
            Step::Played => {}
            Step::Ended(outcome) => {
                if let Activity::Practice(practice) = std::mem::take(&mut self.activity) {
                    self.practise(practice.next(outcome, player, now, out));
                }
            }
        }
        true
    }

    pub fn stop_practice(&mut self, player: &mut Player, now: Moment, out: &mut Output) {
        if self.is_practising()
            && let Activity::Practice(practice) = std::mem::take(&mut self.activity)
        {
            practice.abandon(player, now, out);
        }
    }

    /// Adds the room's response to the reply. A response with no arm here goes to `notices::confirm`.
    /// The caller then passes on the snapshot that came with it, which is what ends a member's game.
    pub fn on_response(
        &mut self,
        response: Result<Response, Refusal>,
        player: &mut Player,
        now: Moment,
        out: &mut Output,
    ) {
        match response {
            Ok(Response::Moved(reply)) => {
                out.reply.blocks.extend(reply.blocks);
                self.take_view(reply.view);
            }
            Ok(Response::Who(snapshot)) => tables::who(&snapshot, self.me, out),
            Ok(Response::Watching(snapshot)) => {
                self.is_watching = true;
                self.tell_watcher(&snapshot, now, out);
            }
            Ok(Response::NotWatching) => {
                self.is_watching = false;
                out.say(Message::WatchOff);
            }
            // The round may have opened while the store was being asked.
            Ok(Response::Practice(..))
                if matches!(self.activity, Activity::Race(..)) || self.is_taking_test() =>
            {
                out.say(explain(Refusal::RoundRunning));
            }
            Ok(Response::Practice(game, words)) => {
                self.stop_practice(player, now, out);
                let language = self.seen.spoken_language.clone();
                self.practise(Practice::begin(game, words, language, player, now, out));
            }
            Ok(Response::Report(found, topic)) => report::tell(&found, topic.as_deref(), out),
            Ok(Response::Progress(gradebook)) => report::tell_progress(&gradebook, out),
            Ok(Response::PupilWords(name, words)) => report::tell_pupil_words(&name, &words, out),
            Ok(Response::SameWord) => self.tell_word(out),
            Ok(Response::List(list, page)) => help::topics(&list, page, out),
            Ok(Response::Done) => {}
            Ok(response) => {
                notices::confirm(response, out);
                if self.seen.policy.is_stored {
                    out.await_commit();
                }
            }
            Err(Refusal::RoundRunning) if self.running_test().is_some() => out.say(Message::TestRunning),
            Err(refusal) => out.say(explain(refusal)),
        }
    }

    /// In a timed round, adds the time that is left to the end of a reply. A push does not get it.
    pub fn tell_time_left(&mut self, now: Moment, out: &mut Output) {
        let has_told = std::mem::take(&mut self.has_told_time);
        if has_told || out.reply.is_push {
            return;
        }
        let round = self.seen.running.as_ref().filter(|round| round.is_open);
        if let Some(seconds) = round.and_then(|round| round.seconds_left(self.room_time(now))) {
            out.say(Message::TimeLeft { seconds });
        }
    }

    /// Replaces the session's copy of their game or their paper with the room's.
    fn take_view(&mut self, view: Option<SeatView>) {
        match (&mut self.activity, view) {
            (Activity::Race(_, playing), Some(SeatView::Game(game))) => playing.game = game,
            (_, Some(SeatView::Paper(answers))) => self.answers = answers,
            _ => {}
        }
    }

    fn practise(&mut self, practice: Option<Practice>) {
        self.may_be_guessing = true;
        self.activity = practice.map_or(Activity::Waiting, Activity::Practice);
    }

    fn room_time(&self, now: Moment) -> Duration {
        self.clock.read(now.instant)
    }
}
