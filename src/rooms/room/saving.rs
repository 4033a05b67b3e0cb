//! Writing a room down, and building it again in another process.
//!
//! The form is JSON, derived from the fields of [`Room`] and of all that it holds. Later releases must read
//! it: see "Saved sessions and rooms" in `docs/architecture.md`.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::de::Error;

use super::Room;
use crate::library::Library;
use crate::rooms::running::Running;
use crate::rooms::stopwatch::Stopwatch;

impl Room {
    /// All of the room at its time `now`, but for a class's own list, which the store has already.
    /// Take a class's changes first. The text holds names and words, so it must not be logged.
    pub fn save(&self, now: Duration) -> String {
        serde_json::to_string(&(now, self)).expect("every map in a room has strings for keys")
    }

    /// Builds a room from what [`Self::save`] gave, with its clock, which is stopped at the time of saving.
    /// `wall` is the time of day at which that clock will start again.
    ///
    /// A class's own list is still to be given to [`Self::load_list`].
    pub fn restore(
        saved: &str,
        library: Arc<Library>,
        wall: SystemTime,
    ) -> serde_json::Result<(Self, Stopwatch)> {
        let (now, mut room): (Duration, Self) = serde_json::from_str(saved)?;
        if !room.settings.game.is_for_rooms() || !room.running.as_ref().is_none_or(Running::is_whole) {
            return Err(Error::custom("the room cannot be played"));
        }
        room.library = library;
        if let Some(class) = &mut room.class {
            class.opened = wall.checked_sub(now).unwrap_or(wall);
        }
        Ok((room, Stopwatch::stopped_at(now)))
    }
}
