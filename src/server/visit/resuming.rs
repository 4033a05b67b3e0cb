//! The effect of `resume`: a key leads to a parked visit, to one that was handed over, or only to a record.

use std::sync::Arc;

use tracing::{info, warn};

use super::Visit;
use super::keys::HeldKey;
use crate::hall::Seat;
use crate::limits::Need;
use crate::records::{KeyHash, Record};
use crate::rooms::Refusal;
use crate::server::handover::restore_visit;
use crate::server::link::Link;
use crate::server::visitor::Visitor;
use crate::session::{Event, KeyAnswer, Resumed};
use crate::store::{StoreError, Subject};

impl<L: Link> Visit<L> {
    pub(super) async fn resume(&mut self, typed: &str) -> KeyAnswer {
        let (style, has_view) = (self.visitor.session.style(), self.visitor.session.has_view());
        let is_listening = self.visitor.session.is_listening();
        let mut resumed = Resumed {
            is_same_visit: true,
            record: None,
            style,
            has_view,
            is_listening,
            page: self.shared.page.for_links(self.link.origin()),
            room: None,
            is_seat_lost: false,
        };
        if self.key_hash() == Some(KeyHash::of(typed)) {
            return KeyAnswer::Resumed(resumed);
        }
        let mut key = self.claim(typed).await;
        let (record, visitor) = match self.find_visitor(&mut key).await {
            Ok((None, None)) => {
                self.shared.telemetry.metrics.wrong_codes.inc();
                return KeyAnswer::NoSuchKey;
            }
            Ok(found) => found,
            Err(StoreError::Elsewhere(address)) => return KeyAnswer::Elsewhere(address),
            Err(_) => return KeyAnswer::Unavailable,
        };
        // Nothing is awaited from here on, so the visitor cannot be lost on the way.
        (resumed.record, resumed.is_same_visit) = (record, visitor.is_some());
        if let Some(visitor) = visitor {
            self.end_visitor(Event::Disconnected);
            self.visitor = visitor;
            resumed.room = self.visitor.seat.as_deref_mut().map(Seat::come_back);
            resumed.is_seat_lost = resumed.room.is_none() && self.visitor.session.is_in_room();
        } else if self.visitor.session.is_playing_alone() {
            // That game was begun by whoever they were before, and must not go on the new record.
            self.end_visitor(Event::Disconnected);
        }
        self.key = Some(key);
        info!(player = self.visitor.id, "resumed");
        KeyAnswer::Resumed(resumed)
    }

    /// The key's record and its visitor, either of which may be missing. Cancel safe.
    async fn find_visitor(
        &mut self,
        key: &mut HeldKey,
    ) -> Result<(Option<Record>, Option<Visitor>), StoreError> {
        if key.lock.parked().is_some_and(|visitor| !visitor.session.is_saved()) {
            return Ok((None, key.lock.fetch()));
        }
        let hash = key.lock.key();
        let turn = self.wait_for_turn(Need::PlayerKey).await;
        // Even a parked visitor's record is read again, since another instance may have added to it or erased it.
        let record = self.shared.store.load_player(hash).await;
        if key.lock.parked().is_some() {
            return Ok(match record {
                Ok(Some(record)) => (Some(record), key.lock.fetch()),
                // The player has been forgotten.
                Ok(None) => (None, None),
                // The visit goes on with the record that it has in memory.
                Err(_) => (None, key.lock.fetch()),
            });
        }
        let record = record?;
        let Some(state) = self.shared.store.find_handover(&Subject::Visit(hash)).await? else {
            return Ok((record, None));
        };
        drop(turn);
        let visitor = self.take_up(&state).await?;
        self.shared.store.erase_handover(&Subject::Visit(hash));
        // A saved player whose record has gone was forgotten on another instance.
        let visitor = visitor.filter(|visitor| record.is_some() || !visitor.session.is_saved());
        Ok((record, visitor))
    }

    /// Builds a visitor who was handed over, with their seat if they can have it.
    /// After an error the seat may still be had, later or elsewhere, so the handover is to be left as it is.
    async fn take_up(&mut self, state: &str) -> Result<Option<Visitor>, StoreError> {
        let Some((session, ticket)) = restore_visit(state, &self.shared.library) else {
            warn!(kind = "visit", "dropped a handover that cannot be read");
            return Ok(None);
        };
        let (rooms, address) = (Arc::clone(&self.shared.rooms), Arc::clone(&self.admitted.address));
        let seat = match ticket {
            Some(ticket) => match rooms.reclaim(&ticket, &address).await {
                Ok(seat) => Some(Box::new(seat)),
                Err(Refusal::Elsewhere(address)) => return Err(StoreError::Elsewhere(address)),
                Err(Refusal::Unavailable) => return Err(StoreError::Unavailable),
                Err(_) => None,
            },
            None => None,
        };
        Ok(Some(Visitor { id: self.id, session, seat }))
    }
}
