//! A class's projectors, which watch it without being members. One keeps the class open, as a member does.

use std::time::Duration;

use super::Room;
use crate::rooms::messages::Refusal;
use crate::rooms::round::PlayerId;
use crate::rooms::snapshot::Removal;

impl Room {
    /// The caller has checked the host key. As for a member, it must call [`Self::leave`] in the end.
    pub fn add_projector(&mut self, id: PlayerId, now: Duration) -> Result<(), Refusal> {
        self.tick(now);
        if self.is_closed {
            return Err(Refusal::NoSuchRoom);
        }
        self.require_class()?;
        self.projectors.push(id);
        // Progress that nobody was watching has not been published.
        self.bulletin.published = None;
        Ok(())
    }

    pub fn dismiss_projectors(&mut self, why: Removal) {
        self.removed.extend(self.projectors.iter().map(|&id| (id, why)));
        self.bulletin.published = None;
        self.bulletin.to_wake.extend(&self.projectors);
    }

    pub(super) fn remove_projector(&mut self, id: PlayerId, now: Duration) {
        if let Some(index) = self.projectors.iter().position(|&projector| projector == id) {
            self.projectors.swap_remove(index);
            self.close_if_empty(now, now);
        }
    }
}
