//! The session itself: it hands each event to the part that deals with it.

mod account;
mod commanding;
mod listening;
mod projecting;
mod saving;
mod viewing;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::daily;
use super::effect::{Effect, Output};
use super::event::{Answer, Event, Input, Moment};
use super::finder::FinderState;
use super::help::{self, Scene};
use super::lookup::LookedUp;
use super::mode::Mode;
use super::playing::Player;
use super::room::{self, RoomClient};
use super::routing::{Route, route};
use super::search::{Found, Search};
use super::solo;
use crate::games::{Dealer, Kind};
use crate::library::Library;
use crate::protocol::{Doubt, Farewell, Message, Outcome, Removal, Reply, Style};
use crate::rooms::Snapshot;
use crate::words::{Deck, tidy};

/// One visitor's dialogue. It does no I/O, has no clock, and does nothing slow.
///
/// # Driving it
///
/// 1. Give an event to [`Self::handle`].
/// 2. Carry out each of [`Output::next_effect`] in turn. Give any answer to `handle`, with the same
///    `Output`, before any other event.
/// 3. When no effect is left, send [`Output::reply`] if it has blocks. The next reply gets a new `Output`.
///
/// A driver may stop waiting for an answer, since a session is consistent between any two events.
#[derive(Clone, Serialize, Deserialize)]
pub struct Session {
    player: Player,
    mode: Mode,
    finder: FinderState,
    style: Style,
    /// The client has asked for views.
    has_view: bool,
    has_server: bool,
    has_ended: bool,
    #[serde(default)]
    has_public_tables: bool,
    /// Their connection ended while they hosted a class, which `resume` cannot give back.
    was_teaching: bool,
}

impl Session {
    pub fn new(library: Arc<Library>, deck: Deck, style: Style, has_server: bool) -> Self {
        Self {
            player: Player::new(Dealer::new(library, deck)),
            mode: Mode::Menu,
            finder: FinderState::default(),
            style,
            has_view: false,
            has_server,
            has_ended: false,
            has_public_tables: false,
            was_teaching: false,
        }
    }

    pub fn handle(&mut self, event: Event, now: Moment, out: &mut Output) {
        // An answer goes on with the reply that its effect was part of.
        if !matches!(event, Event::Answer(_)) {
            let is_push =
                matches!(event, Event::News(_) | Event::Goodbye(_) | Event::Parked(_) | Event::HandedOver(_));
            let had_no_enter = matches!(event, Event::Input(Input::Interrupt | Input::AreYouThere));
            out.reply.is_push = is_push;
            out.reply.breaks_line = (is_push || had_no_enter) && self.style != Style::Json;
        }
        let can_be_told = !matches!(event, Event::Disconnected);
        match event {
            Event::Connected { others, has_public_tables } => {
                self.has_public_tables = has_public_tables;
                help::greeting(self.scene(), others, out);
            }
            Event::Input(input) => self.on_input(&input, now, out),
            Event::News(snapshot) => self.on_news(snapshot, now, out),
            Event::Answer(answer) => self.on_answer(answer, now, out),
            Event::Goodbye(farewell) => self.say_goodbye(farewell, now, out),
            Event::Disconnected => {
                self.was_teaching = self.mode.room().is_some_and(RoomClient::is_teaching);
                self.leave_everything(now, out);
            }
            Event::HandedOver(way_back) => self.say_handed_over(*way_back, out),
            Event::Parked(farewell) => {
                self.has_ended = true;
                out.say_if_any(farewell.map(|reason| Message::Goodbye { reason }));
            }
        }
        if out.is_complete() {
            self.tell_time_left(now, out);
            if self.has_view && can_be_told {
                self.add_view(now, out);
            }
        }
        self.add_prompt(&mut out.reply);
    }

    /// Adds what is left of a timed round or game to the end of a reply. A push does not get it.
    fn tell_time_left(&mut self, now: Moment, out: &mut Output) {
        match &mut self.mode {
            Mode::Room(room) => room.tell_time_left(now, out),
            Mode::Solo(playing, _) if !out.reply.is_push => {
                out.say_if_any(playing.seconds_left(now).map(|seconds| Message::TimeLeft { seconds }));
            }
            _ => {}
        }
    }

    /// Gives `reply` the style and the prompt that now hold.
    pub(super) fn add_prompt(&self, reply: &mut Reply) {
        reply.style = self.style;
        reply.prompt = if self.has_ended { None } else { Some(self.prompt()) };
    }

    pub fn prompt(&self) -> &'static str {
        self.finder.prompt().unwrap_or_else(|| self.mode.prompt())
    }

    /// Whether it has said goodbye.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// In a room with no board to play, or showing one as a projector.
    pub fn is_waiting_in_room(&self) -> bool {
        matches!(self.mode, Mode::Projector(_))
            || self.mode.room().is_some_and(|room| room.playing().is_none())
    }

    pub fn is_in_room(&self) -> bool {
        self.mode.room().is_some()
    }

    pub fn is_playing_alone(&self) -> bool {
        matches!(self.mode, Mode::Solo(..))
    }

    pub fn is_saved(&self) -> bool {
        self.player.is_saved
    }

    pub fn style(&self) -> Style {
        self.style
    }

    fn on_input(&mut self, input: &Input, now: Moment, out: &mut Output) {
        match input {
            Input::Line(line) => self.on_line(&tidy(line), now, out),
            Input::TooLong => out.say(Message::TooLong),
            Input::BadEncoding => out.say(Message::BadEncoding),
            Input::Interrupt => out.say(Message::Interrupted),
            Input::AreYouThere => out.say(Message::StillHere),
        }
    }

    fn on_line(&mut self, line: &str, now: Moment, out: &mut Output) {
        let route = route(line, &self.mode, &self.finder, &self.player.dealer.library);
        if let Mode::Room(room) = &mut self.mode {
            // Only the very next line can confirm.
            room.is_asked_to_confirm = false;
            room.cut_off_from = None;
            if matches!(route, Route::Command(..)) {
                room.may_be_guessing = false;
            }
        }
        match route {
            Route::Command(action, arguments) => self.run(action, arguments, now, out),
            Route::Game(line) => self.play(line, now, out),
            Route::Finder => self.finder.answer(line, out),
            Route::PlayAgain => {
                if let Mode::Again(next_game) = &self.mode {
                    let next_game = next_game.clone();
                    self.start(next_game.kind, &next_game.arguments, now, out);
                }
            }
            Route::Refuse(refusal) => out.say(*refusal),
        }
    }

    fn on_answer(&mut self, answer: Answer, now: Moment, out: &mut Output) {
        match answer {
            Answer::Found(found) => match *found {
                Found::Lookup(found) => {
                    if !matches!(found, LookedUp::BadQuery(_) | LookedUp::BadAnswer) {
                        daily::note_finder(&mut self.player, out);
                    }
                    self.finder.tell(found, self.more_command(), out);
                }
                Found::Compared(comparison) => daily::tell_comparison(comparison, out),
                Found::Qr(link) => out.say(link),
                Found::Review(review) if review.is_done() => review.tell(&mut out.reply.blocks),
                Found::Review(review) => out.search(Search::Review(review)),
                Found::Moved(moved) => {
                    solo::finish_slow_move(moved, &mut self.mode, &mut self.player, now, out)
                }
            },
            Answer::Entered(entered) => match *entered {
                Ok(welcome) => {
                    self.leave_everything(now, out);
                    self.mode = Mode::Room(Box::new(RoomClient::enter(welcome, &mut self.player, now, out)));
                    self.watch_for_view(out);
                }
                Err(refusal) => out.say(room::explain(refusal)),
            },
            Answer::Projecting(opened) => match *opened {
                Ok(welcome) => self.begin_projecting(welcome, now, out),
                Err(refusal) => out.say(room::explain(refusal)),
            },
            Answer::Room(response, snapshot) => {
                if let Mode::Room(room) = &mut self.mode {
                    room.on_response(response, &mut self.player, now, out);
                }
                self.on_news(snapshot, now, out);
            }
            Answer::Key(answer) => self.on_key_answer(*answer, now, out),
            Answer::DailyKept(kept) => {
                let (step, verdict) = *kept;
                daily::take_step(step, verdict, &mut self.mode, &mut self.player, now, out);
            }
            Answer::DailyScores(day, scores) => daily::compare(day, &scores, &self.player, now, out),
            Answer::Kept(true) => {}
            Answer::Kept(false) => out.say(Message::NotKept(Doubt::Late)),
            Answer::Unconfirmed(answer) => {
                self.on_answer(*answer, now, out);
                out.say(Message::NotKept(Doubt::Unconfirmed));
            }
        }
    }

    fn on_news(&mut self, snapshot: Arc<Snapshot>, now: Moment, out: &mut Output) {
        if let Mode::Projector(projector) = &mut self.mode {
            let removal = projector.observe(snapshot, now, out);
            return self.leave_if_removed(removal, now, out);
        }
        let Mode::Room(room) = &mut self.mode else { return };
        let removal = room.observe(snapshot, &mut self.player, now, out);
        if room.is_round_running() {
            self.finder.cancel();
        }
        self.leave_if_removed(removal, now, out);
    }

    fn leave_if_removed(&mut self, removal: Option<Message>, now: Moment, out: &mut Output) {
        if let Some(message) = removal {
            if matches!(message, Message::Kicked { reason: Removal::Moved, .. }) {
                self.set_room_aside(now, out);
            }
            self.leave_everything(now, out);
            out.say(message);
            help::menu(self.scene(), out);
        }
    }

    fn start(&mut self, kind: &'static Kind, arguments: &str, now: Moment, out: &mut Output) {
        if solo::start(kind, arguments, &mut self.mode, &mut self.player, now, out) {
            self.finder.cancel();
        }
    }

    fn play(&mut self, line: &str, now: Moment, out: &mut Output) {
        let has_moved = match &mut self.mode {
            Mode::Solo(..) => solo::play(line, &mut self.mode, &mut self.player, now, out),
            Mode::Room(room) => room.play(line, &mut self.player, now, out),
            Mode::Menu | Mode::Again(..) | Mode::Projector(_) => false,
        };
        if has_moved {
            self.finder.cancel();
        }
    }

    /// Leaves any game, room and question behind.
    fn leave_everything(&mut self, now: Moment, out: &mut Output) {
        self.finder.cancel();
        match std::mem::take(&mut self.mode) {
            Mode::Menu | Mode::Again(..) => {}
            Mode::Solo(playing, _) => self.player.end(playing, Outcome::Abandoned, now, out),
            Mode::Room(room) => room.leave(&mut self.player, now, out),
            Mode::Projector(_) => out.request(Effect::LeaveRoom),
        }
    }

    /// Leaves a room that the server has lost, so that any game in it counts for nothing.
    fn set_room_aside(&mut self, now: Moment, out: &mut Output) {
        if let Mode::Room(room) = &mut self.mode {
            room.set_game_aside(&mut self.player, now, out);
            self.leave_everything(now, out);
        }
    }

    fn go_to_menu(&mut self, now: Moment, out: &mut Output) {
        let was_in_room = self.mode.room().is_some();
        self.leave_everything(now, out);
        if was_in_room {
            out.say(Message::LeftRoom);
        }
        help::menu(self.scene(), out);
    }

    fn say_goodbye(&mut self, farewell: Farewell, now: Moment, out: &mut Output) {
        self.has_ended = true;
        self.leave_everything(now, out);
        out.say(Message::Goodbye { reason: farewell });
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        Scene {
            mode: &self.mode,
            is_finding: self.finder.prompt().is_some(),
            has_server: self.has_server,
            has_public_tables: self.has_public_tables,
            is_saved: self.player.is_saved,
            is_json: self.style == Style::Json,
            is_spoken: self.style == Style::Spoken,
        }
    }

    /// How `more` is typed at the prompt that the finder returns to.
    fn more_command(&self) -> &'static str {
        if self.mode.playing().is_some() { "/more" } else { "more" }
    }
}
