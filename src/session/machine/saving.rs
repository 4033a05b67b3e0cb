//! Writing a session down, and building it again in another process.
//!
//! The form is JSON, derived from the fields of [`Session`] and of all that it holds. Later releases must read
//! it: see "Saved sessions and rooms" in `docs/architecture.md`.

use std::sync::Arc;

use super::Session;
use crate::library::Library;
use crate::rooms::PlayerId;
use crate::session::event::Moment;
use crate::session::mode::Mode;
use crate::session::room::RoomClient;

#[cfg_attr(not(test), expect(dead_code, reason = "the server does not store sessions yet"))]
impl Session {
    /// All of the session, between any two replies. The text holds names and words, so it must not be logged.
    pub fn save(&self, now: Moment) -> String {
        let mut copy = self.clone();
        if let Some(playing) = copy.mode.playing_mut() {
            playing.stopwatch.stop(now.instant);
        }
        if let Mode::Room(room) = &mut copy.mode {
            room.abridge();
        }
        serde_json::to_string(&copy).expect("every map in a session has strings for keys")
    }

    /// Builds a session from what [`Self::save`] gave. The time in between counts for nothing.
    ///
    /// If it has a [`Self::member_id`], its first event must be a `Resumed` answer with the room's `Comeback`,
    /// or `Disconnected` if the room is gone.
    pub fn restore(saved: &str, library: Arc<Library>, now: Moment) -> serde_json::Result<Self> {
        let mut session: Self = serde_json::from_str(saved)?;
        session.player.dealer.library = library;
        if let Some(playing) = session.mode.playing_mut() {
            playing.stopwatch.start(now.instant);
        }
        Ok(session)
    }

    /// What its room knows it by, if it is in one.
    pub fn member_id(&self) -> Option<PlayerId> {
        self.mode.room().map(RoomClient::me)
    }
}
