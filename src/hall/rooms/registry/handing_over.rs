//! Putting every open room in the store, for the next server to take up.

use std::sync::Arc;

use super::Rooms;
use crate::hall::rooms::costs::trim_history;
use crate::hall::rooms::open_room::{OpenRoom, State};
use crate::rooms::Removal;
use crate::store::{Commit, Handover, RoomId, Subject};
use crate::sync::lock;

/// The rows of finished rounds that go with a room: 100 rounds of five friends, or 30 of a class. Totals always go.
const MAX_SAVED_ROWS: usize = 1000;

impl Rooms {
    /// Writes each room down and closes it here, which releases its lease. Returns the commit of each.
    /// Call it once no visit is playing any more.
    pub fn hand_over(&self) -> Vec<Commit> {
        let mut rooms = lock(&self.directory.rooms).all();
        // Those with people in them go first, in case the store runs out of time.
        rooms.sort_by_cached_key(|open| open.read(|state| state.room.is_waiting()));
        rooms.iter().filter_map(|open| self.hand_over_one(open)).collect()
    }

    fn hand_over_one(&self, open: &Arc<OpenRoom>) -> Option<Commit> {
        // Any results that the clock has brought must be queued for the store before the room is.
        open.change(|state, now| state.room.tick(now));
        open.change(|State { room, listing, .. }, now| {
            if room.is_closed() {
                return None;
            }
            trim_history(room, MAX_SAVED_ROWS);
            let friends = || RoomId::Friends { code: room.code().to_owned(), key_hash: listing.key };
            let subject = Subject::Room(open.class.map_or_else(friends, RoomId::Class));
            let commit = self.directory.store.hand_over(Handover { subject, state: room.save(now) });
            room.close(Removal::Moved);
            Some(commit)
        })
    }
}
