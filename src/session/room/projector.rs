//! A connection that only shows a class to those in it. It is told what the whole class may see, and nothing else.

use std::sync::Arc;

use super::watching;
use crate::protocol::{Message, RoomState, RoomView};
use crate::rooms::{PlayerId, Snapshot, Stopwatch, Welcome};
use crate::session::commands::{Action, RoomAction};
use crate::session::effect::Output;
use crate::session::event::Moment;
use crate::session::join_link::JoinLink;
use crate::session::search::Search;

/// It is never saved: the host key leads back to all that it had.
#[derive(Clone)]
pub struct Projector {
    id: PlayerId,
    /// Gives the room's time.
    clock: Stopwatch,
    seen: Arc<Snapshot>,
    page: Option<Arc<str>>,
}

impl Projector {
    pub fn open(welcome: Welcome, now: Moment, out: &mut Output) -> Self {
        let Welcome { member: id, clock, snapshot, page, .. } = welcome;
        let projector = Self { id, clock, seen: snapshot, page };
        out.say(Message::Projecting { room: projector.seen.code.to_string() });
        projector.show(now, out);
        projector
    }

    /// The commands that a projector may give. None of them changes the class.
    pub fn allows(action: Action) -> bool {
        use Action as A;
        use RoomAction as R;
        matches!(
            action,
            A::Room(R::Who | R::Link | R::Leave)
                | A::Score
                | A::Style
                | A::View
                | A::Help
                | A::Menu
                | A::Quit
        )
    }

    /// Tells of any change that the class would see. If the projector has been ended, returns the message that says so.
    pub fn observe(&mut self, snapshot: Arc<Snapshot>, now: Moment, out: &mut Output) -> Option<Message> {
        if let Some(reason) = snapshot.removal_of(self.id) {
            return Some(Message::Kicked { reason, banned: false });
        }
        let shown = |projector: &Self| (projector.state(now), projector.seen.current_match().is_some());
        let before = shown(self);
        self.seen = snapshot;
        if shown(self) != before {
            self.show(now, out);
        }
        None
    }

    pub fn show(&self, now: Moment, out: &mut Output) {
        out.say(Message::Projection(Box::new(self.state(now))));
    }

    pub fn tell_link(&self, out: &mut Output) {
        match &self.page {
            Some(page) => out.search(Search::Qr(JoinLink::new(page, &self.seen.code))),
            None => out.say(JoinLink::no_link_message()),
        }
    }

    pub fn view(&self, now: Moment) -> RoomView {
        watching::projectors_view(&self.seen, self.clock.read(now.instant))
    }

    fn state(&self, now: Moment) -> RoomState {
        watching::state(&self.seen, None, self.clock.read(now.instant))
    }
}
