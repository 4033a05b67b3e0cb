//! The session's part in `projector`.

use super::Session;
use crate::protocol::Message;
use crate::rooms::Welcome;
use crate::session::commands::{Action, RoomAction};
use crate::session::effect::Output;
use crate::session::event::Moment;
use crate::session::mode::Mode;
use crate::session::room::Projector;

impl Session {
    pub(super) fn begin_projecting(&mut self, welcome: Welcome, now: Moment, out: &mut Output) {
        self.leave_everything(now, out);
        self.mode = Mode::Projector(Box::new(Projector::open(welcome, now, out)));
    }

    /// Deals with a projector's command, unless it is one that works as it does anywhere else. Returns whether it did.
    pub(super) fn run_as_projector(&mut self, action: Action, now: Moment, out: &mut Output) -> bool {
        let Mode::Projector(projector) = &self.mode else { return false };
        match action {
            Action::Room(RoomAction::Who) => projector.show(now, out),
            Action::Room(RoomAction::Link) => projector.tell_link(out),
            Action::Room(RoomAction::Leave) => self.go_to_menu(now, out),
            _ if Projector::allows(action) => return false,
            _ => out.say(Message::ReadOnly),
        }
        true
    }
}
