//! Opening rooms, and finding them by code or key. What only classes need is in `waking`.

mod waking;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tokio_util::sync::CancellationToken;
use waking::ClassLocks;

use super::open_room::{Directory, Listing, OpenRoom};
use super::seat::Seat;
use crate::hall::searches::Searches;
use crate::library::Library;
use crate::limits::PerAddress;
use crate::records::{ClassId, KeyHash, random_code};
use crate::rooms::{Name, PlayerId, Refusal, Room, Welcome};
use crate::store::{Lease, RoomId, Store, StoreError};
use crate::sync::lock;
use crate::words::Deck;

const CODE_LENGTH: usize = 6;

/// Longer than a room's, since it lasts and so can be guessed at for longer.
pub const CLASS_CODE_LENGTH: usize = 8;
pub const KEY_LENGTH: usize = 16;

pub struct Rooms {
    directory: Arc<Directory>,
    library: Arc<Library>,
    /// This instance's address among others, if it is one of several.
    advertise: Option<String>,
    searches: Arc<Searches>,
    class_locks: ClassLocks,
    opened: AtomicU64,
    shutdown: CancellationToken,
}

/// Who is coming in.
pub struct Joiner<'a> {
    pub id: PlayerId,
    pub name: Option<Name>,
    pub address: &'a Arc<PerAddress>,
}

/// Where a code or a key leads.
pub enum Found {
    /// By the hash of what was typed. A class may have to be woken.
    Here { typed: KeyHash, class: Option<ClassId> },
    /// To the instance with this address.
    Elsewhere(String),
}

/// A code or a key. The generator is seeded by the operating system, and never by `--seed`.
pub fn secret_code(length: usize) -> String {
    random_code(&mut rand::rng(), length)
}

impl Rooms {
    pub fn new(
        library: Arc<Library>,
        store: Store,
        searches: Arc<Searches>,
        advertise: Option<String>,
        shutdown: CancellationToken,
    ) -> Self {
        Self {
            directory: Arc::new(Directory::new(store)),
            library,
            advertise,
            searches,
            class_locks: ClassLocks::default(),
            opened: AtomicU64::new(0),
            shutdown,
        }
    }

    pub fn count(&self) -> usize {
        lock(&self.directory.rooms).len() / 2
    }

    /// For after shutdown. A room that waits for its members holds the directory, which holds the room.
    pub fn clear(&self) {
        let rooms = std::mem::take(&mut *lock(&self.directory.rooms));
        drop(rooms);
    }

    /// Opens a room for friends, which is never stored. Cancel safe.
    pub async fn open(&self, deck: Deck, host: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        let key = secret_code(KEY_LENGTH);
        loop {
            let code = secret_code(CODE_LENGTH);
            let listing = Listing { code: KeyHash::of(&code), key: KeyHash::of(&key) };
            let lease = match self.claim(RoomId::Friends { code: code.clone(), key_hash: listing.key }).await
            {
                Ok(lease) => Some(lease),
                Err(Refusal::Elsewhere(_)) => continue,
                // Other instances cannot point to it, but it can be played here.
                Err(_) => None,
            };
            let room = Room::new(&code, Arc::clone(&self.library), deck.clone());
            let open = self.wrap(room, listing, None, host.address);
            let (seat, welcome) = Seat::take(&open, &host, listing.key)?;
            if self.publish(open, listing, lease) {
                return Ok((seat, Welcome { key: Some(key), ..welcome }));
            }
        }
    }

    /// Looks a code or a key up. The caller is to hold its address's turn to guess. Cancel safe.
    pub async fn find(&self, code_or_key: &str) -> Result<Found, Refusal> {
        let typed = KeyHash::of(code_or_key);
        if let Some(open) = self.find_open(typed) {
            return Ok(Found::Here { typed, class: open.class });
        }
        let (store, length) = (&self.directory.store, code_or_key.len());
        if [CODE_LENGTH, KEY_LENGTH].contains(&length)
            && let Ok(Some(address)) = store.find_room(code_or_key, self.advertise.as_deref()).await
        {
            return Ok(Found::Elsewhere(address));
        }
        if ![CLASS_CODE_LENGTH, KEY_LENGTH].contains(&length) {
            return Err(Refusal::NoSuchRoom);
        }
        let stored = store.find_class(code_or_key).await.map_err(|_| Refusal::Unavailable)?;
        Ok(Found::Here { typed, class: Some(stored.ok_or(Refusal::NoSuchRoom)?.id) })
    }

    /// Cancel safe.
    pub async fn join(&self, found: Found, joiner: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        let (typed, class) = match found {
            Found::Here { typed, class } => (typed, class),
            Found::Elsewhere(address) => return Err(Refusal::Elsewhere(Some(address))),
        };
        match self.join_if_open(typed, &joiner) {
            Some(joined) => joined,
            None => self.wake(class.ok_or(Refusal::NoSuchRoom)?, typed, joiner).await,
        }
    }

    async fn claim(&self, room: RoomId) -> Result<Lease, Refusal> {
        self.directory.store.claim(room, self.advertise.as_deref()).await.map_err(|error| match error {
            StoreError::Elsewhere(address) => Refusal::Elsewhere(address),
            _ => Refusal::Unavailable,
        })
    }

    fn find_open(&self, typed: KeyHash) -> Option<Arc<OpenRoom>> {
        lock(&self.directory.rooms).get(&typed).cloned()
    }

    fn join_if_open(&self, typed: KeyHash, joiner: &Joiner<'_>) -> Option<Result<(Seat, Welcome), Refusal>> {
        match Seat::take(&self.find_open(typed)?, joiner, typed) {
            Err(Refusal::NoSuchRoom) => None,
            joined => Some(joined),
        }
    }

    fn wrap(
        &self,
        room: Room,
        listing: Listing,
        class: Option<ClassId>,
        opener: &Arc<PerAddress>,
    ) -> Arc<OpenRoom> {
        let number = self.opened.fetch_add(1, Relaxed) + 1;
        Arc::new(OpenRoom::new(number, room, listing, class, Arc::clone(&self.directory), Arc::clone(opener)))
    }

    /// Lists a room and starts its clock, unless another room that is open has its code.
    fn publish(&self, open: Arc<OpenRoom>, listing: Listing, lease: Option<Lease>) -> bool {
        let mut rooms = lock(&self.directory.rooms);
        // What a class finds under its code is its own last opening, which has closed.
        if open.class.is_none() && rooms.contains_key(&listing.code) {
            return false;
        }
        open.list(listing, &mut rooms);
        drop(rooms);
        let lost = lease.as_ref().map(Lease::lost);
        open.change(|state, _| state.lease = lease);
        let lease_lost = async move {
            match lost {
                Some(lost) => lost.await,
                None => std::future::pending().await,
            }
        };
        tokio::spawn(self.shutdown.clone().run_until_cancelled_owned(open.keep_time(lease_lost)));
        true
    }
}
