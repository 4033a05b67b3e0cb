//! Writing a session down, and building it again in another process.
//!
//! The form is JSON, derived from the fields of [`Session`] and of all that it holds. Later releases must read
//! it: see "Saved sessions and rooms" in `docs/architecture.md`.

use std::sync::Arc;

use super::Session;
use crate::library::Library;
use crate::protocol::{Doubt, Farewell, Message, NextStep};
use crate::session::effect::Output;
use crate::session::event::{Moment, WayBack};
use crate::session::mode::Mode;
use crate::session::room::RoomClient;

impl Session {
    /// All of the session, between any two replies. The text holds names and words, so it must not be logged.
    pub fn save(&self, now: Moment) -> String {
        let mut copy = self.clone();
        if let Some(playing) = copy.mode.playing_mut() {
            playing.stopwatch.stop(now.instant);
        }
        match &mut copy.mode {
            Mode::Room(room) => room.abridge(),
            Mode::Projector(_) => copy.mode = Mode::Menu,
            _ => {}
        }
        serde_json::to_string(&copy).expect("every map in a session has strings for keys")
    }

    /// Builds a session from what [`Self::save`] gave. The time in between counts for nothing.
    ///
    /// Its first event must be a `Resumed` answer.
    pub fn restore(saved: &str, library: Arc<Library>, now: Moment) -> serde_json::Result<Self> {
        let mut session: Self = serde_json::from_str(saved)?;
        session.player.dealer.library = library;
        if let Some(playing) = session.mode.playing_mut() {
            playing.stopwatch.start(now.instant);
        }
        Ok(session)
    }

    /// What its room knows it by, if it is in one.
    #[cfg(test)]
    pub fn member_id(&self) -> Option<crate::rooms::PlayerId> {
        self.mode.room().map(RoomClient::me)
    }

    /// Whether it is more than a visitor at the menu, whose record is stored or empty.
    pub fn is_worth_handing_over(&self) -> bool {
        let has_unsaved_record = !self.player.is_saved && self.player.dealer.record.has_games();
        !matches!(self.mode, Mode::Menu | Mode::Projector(_)) || has_unsaved_record
    }

    /// Says goodbye without ending any game, since that may go on after the restart.
    pub(super) fn say_handed_over(&mut self, way_back: WayBack, out: &mut Output) {
        let room = self.mode.room();
        let kept = |command| Message::HandedOver { command, is_in_room: room.is_some() };
        out.say(match way_back {
            _ if matches!(self.mode, Mode::Projector(_)) => Message::WhatNext(NextStep::ProjectAgain),
            WayBack::Unknown => Message::NotKept(Doubt::NotHandedOver),
            _ if room.is_some_and(RoomClient::is_teaching) => kept(None),
            WayBack::Key(key) => kept(Some(format!("resume {key}"))),
            WayBack::Seat { host_key } => match room.and_then(|room| room.join_command(host_key)) {
                Some(command) => kept(Some(command)),
                None => Message::NotKept(Doubt::NotHandedOver),
            },
        });
        self.mode = Mode::Menu;
        self.has_ended = true;
        out.say(Message::Goodbye { reason: Farewell::Shutdown });
    }
}
