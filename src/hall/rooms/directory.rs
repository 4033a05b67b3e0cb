//! The table in which an open room is found by its code or its key.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::open_room::OpenRoom;
use crate::records::{ClassId, KeyHash};
use crate::store::Store;

/// What all the open rooms share.
pub struct Directory {
    /// This lock is never taken while a room's is held.
    pub rooms: Mutex<RoomIndex>,
    pub store: Store,
}

/// The hashes that a room is found by.
#[derive(Clone, Copy)]
pub struct Listing {
    pub code: KeyHash,
    pub key: KeyHash,
}

/// Each room is here twice: under the hash of its code, and under that of its key.
#[derive(Default)]
pub struct RoomIndex(HashMap<KeyHash, Arc<OpenRoom>>);

impl RoomIndex {
    pub fn count(&self) -> usize {
        self.0.len() / 2
    }

    pub fn get(&self, hash: KeyHash) -> Option<&Arc<OpenRoom>> {
        self.0.get(&hash)
    }

    pub fn find_class(&self, class: ClassId) -> Option<&Arc<OpenRoom>> {
        self.0.values().find(|open| open.class == Some(class))
    }

    /// Each room once, in the order in which they were opened.
    pub fn all(&self) -> Vec<Arc<OpenRoom>> {
        let mut rooms: Vec<Arc<OpenRoom>> = self.0.values().cloned().collect();
        rooms.sort_by_key(|open| open.number);
        rooms.dedup_by_key(|open| open.number);
        rooms
    }

    pub fn insert(&mut self, listing: Listing, open: &Arc<OpenRoom>) {
        self.0.insert(listing.code, Arc::clone(open));
        self.0.insert(listing.key, Arc::clone(open));
    }

    /// Removes only `open`. A class may have been opened again already, under the same hashes.
    pub fn remove(&mut self, listing: Listing, open: &Arc<OpenRoom>) {
        for hash in [listing.code, listing.key] {
            if self.get(hash).is_some_and(|listed| Arc::ptr_eq(listed, open)) {
                self.0.remove(&hash);
            }
        }
    }
}
