//! The session's part in `style` and `view`.

use super::Session;
use crate::protocol::{Block, Message, Style};
use crate::records::Change;
use crate::rooms::Request;
use crate::session::effect::{Effect, Output};
use crate::session::event::Moment;
use crate::session::mode::Mode;
use crate::session::view;

impl Session {
    pub fn has_view(&self) -> bool {
        self.has_view
    }

    pub(super) fn set_style(&mut self, name: &str, out: &mut Output) {
        let Ok(style) = name.parse::<Style>() else {
            return out.say(Message::UnknownStyle);
        };
        // The first object must not share a line with the last text prompt.
        out.reply.breaks_line = style == Style::Json && self.style != Style::Json;
        self.style = style;
        if self.player.dealer.record.style != Some(style) {
            self.player.change_record(Change::Style(style), out);
        }
        out.say(Message::Style { style });
    }

    pub(super) fn set_view(&mut self, arguments: &str, out: &mut Output) {
        self.has_view = !arguments.eq_ignore_ascii_case("off");
        out.say(Message::ViewSet { on: self.has_view });
        self.watch_for_view(out);
    }

    /// A view has the room in it, so the room must wake this member at each change, as it does those who watch.
    pub(super) fn watch_for_view(&mut self, out: &mut Output) {
        if let Mode::Room(room) = &mut self.mode
            && room.has_view != self.has_view
        {
            room.has_view = self.has_view;
            out.request(Effect::AskRoom(Request::Watch(self.has_view)));
        }
    }

    /// Ends a reply with the view. News that has nothing to say and changes no view still sends nothing.
    pub(super) fn add_view(&self, now: Moment, out: &mut Output) {
        let is_due = std::mem::take(&mut out.is_view_stale) || !out.reply.blocks.is_empty();
        if is_due && self.style == Style::Json && !self.has_ended {
            out.say(Block::View(Box::new(view::of(&self.mode, &self.player, self.has_public_tables, now))));
        }
    }
}
