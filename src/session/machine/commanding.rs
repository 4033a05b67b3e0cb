//! Carrying out a command, or refusing one that cannot be given here.

use super::Session;
use crate::finder::Position;
use crate::games::GIVE_UP;
use crate::protocol::{Farewell, Message, NoHint, NoReview};
use crate::rooms::Request;
use crate::session::commands::{Action, RoomAction};
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::mode::Mode;
use crate::session::room::{self, RoomClient};
use crate::session::search::Search;
use crate::session::{daily, finder, help, keys};

impl Session {
    pub(super) fn run(&mut self, action: Action, arguments: &str, now: Moment, out: &mut Output) {
        if self.run_as_projector(action, now, out) {
            return;
        }
        let library = &self.player.dealer.library;
        match action {
            Action::Class if self.mode.room().is_some_and(|room| room.snapshot().is_class()) => {
                self.run_in_room(RoomAction::About, arguments, now, out);
            }
            Action::Start(kind)
                if kind.is_for_rooms() && self.mode.room().is_some_and(RoomClient::is_host) =>
            {
                out.say(Message::ChooseForRoom { game: kind.name })
            }
            Action::Start(_)
            | Action::Race
            | Action::Host
            | Action::Class
            | Action::Join
            | Action::Projector
                if self.mode.room().is_some() =>
            {
                out.say(Message::InRoom)
            }
            _ if action.needs_server() && !self.has_server => out.say(Message::NoRooms),
            Action::Find | Action::More | Action::Best | Action::Review
                if self.mode.room().is_some_and(RoomClient::is_round_running) =>
            {
                out.say(Message::FinderOff);
            }
            Action::Find | Action::Best
                if arguments.is_empty()
                    && let Some(playing) = self.mode.playing()
                    && let room = self.mode.room().map(|room| &**room.snapshot())
                    && let Some(refusal) = finder::refusal_for_foreign_list(playing, room, library) =>
            {
                out.say(refusal);
            }
            Action::Start(kind) => self.start(kind, arguments, now, out),
            Action::Find => self.finder.find(arguments, self.position(), out),
            Action::More => self.finder.more(out),
            Action::Best => finder::best(arguments, self.position(), out),
            Action::Race => room::race(arguments, &mut self.player.dealer.deck, out),
            Action::Host => room::host(arguments, &mut self.player.dealer.deck, out),
            Action::Class => room::open_class(arguments, out),
            Action::Join => room::join(arguments, out),
            Action::Projector => room::project(arguments, out),
            Action::Room(action) => self.run_in_room(action, arguments, now, out),
            Action::Hint | Action::GiveUp if self.mode.is_taking_test() => {
                out.say(Message::NoHint(NoHint::Test))
            }
            Action::Board if let Some(room) = self.mode.room().filter(|room| room.is_taking_test()) => {
                room.show_paper(out);
            }
            Action::Hint => match self.mode.playing_mut() {
                Some(playing) => {
                    out.say(playing.give_hint());
                    let is_given = playing.has_seen_hint;
                    daily::note_hint(&self.mode, &mut self.player, out);
                    if is_given && let Some(room) = self.mode.room() {
                        room.note_hint(out);
                    }
                }
                None => self.refuse_for_no_game(out),
            },
            Action::Board => match self.mode.playing() {
                Some(playing) => {
                    self.finder.cancel();
                    playing.game.show(&mut out.reply.blocks);
                }
                None => self.refuse_for_no_game(out),
            },
            Action::GiveUp if self.mode.playing().is_some() => self.play(GIVE_UP, now, out),
            Action::GiveUp => self.refuse_for_no_game(out),
            Action::Review => self.review(out),
            Action::Share => daily::share(&self.player.dealer.record, now, out),
            Action::Topics => {
                let page = arguments.parse().unwrap_or(1);
                match self.mode.room() {
                    Some(_) => out.request(Effect::AskRoom(Request::List { page })),
                    None => help::topics(&library.secrets(), page, out),
                }
            }
            Action::Stats => out.say(Message::Stats(keys::stats(
                &self.player.dealer.record,
                self.player.is_saved,
                now.wall,
            ))),
            Action::Key(action) => self.ask_about_key(action, arguments, out),
            Action::Score => out.say(self.player.score.message()),
            Action::Style => self.set_style(arguments, out),
            Action::View => self.set_view(arguments, out),
            Action::Listen => self.set_listening(arguments, out),
            Action::Help => help::help(self.scene(), arguments, out),
            Action::Menu => self.go_to_menu(now, out),
            Action::Quit => self.say_goodbye(Farewell::Quit, now, out),
        }
    }

    fn run_in_room(&mut self, action: RoomAction, arguments: &str, now: Moment, out: &mut Output) {
        let Mode::Room(room) = &mut self.mode else {
            return out.say(Message::NoRoom);
        };
        match action {
            RoomAction::Leave => self.go_to_menu(now, out),
            RoomAction::Stop if room.is_practising() => room.stop_practice(&mut self.player, now, out),
            _ => room::run(room, action, arguments, out),
        }
    }

    fn review(&self, out: &mut Output) {
        let last_game = self.player.last_game.as_ref().filter(|_| self.mode.playing().is_none());
        match last_game.map(|last| last.playing.game.review()) {
            Some(Ok(review)) => out.search(Search::Review(review)),
            Some(Err(refusal)) => out.say(refusal),
            None => out.say(Message::NoReview(NoReview::NoGame)),
        }
    }

    fn refuse_for_no_game(&self, out: &mut Output) {
        out.say(Message::NoGame { is_in_room: self.mode.room().is_some() });
    }

    fn position(&self) -> Option<Position> {
        self.mode.playing()?.game.position()
    }
}
