//! Opening rooms, and finding them by code or key.
//!
//! `waking` brings a room from the store into memory, and `handing_over` puts every room in the store when the
//! server stops. `public_tables` seats strangers, and `stored_classes` makes classes and gives them lists.

mod handing_over;
mod public_tables;
mod stored_classes;
mod waking;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use waking::RoomLocks;

use super::directory::{Directory, Listing};
use super::open_room::OpenRoom;
use super::seat::{Seat, SeatTicket};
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
    room_locks: RoomLocks,
    /// This lock is taken before any other.
    public_tables: Mutex<Vec<Weak<OpenRoom>>>,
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
    /// To this instance. `typed` is the hash of the code or key. `stored` names the room in the store, in case it is
    /// not in memory.
    Here { typed: KeyHash, stored: Option<RoomId> },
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
            directory: Arc::new(Directory { rooms: Mutex::default(), store }),
            library,
            advertise,
            searches,
            room_locks: RoomLocks::default(),
            public_tables: Mutex::default(),
            opened: AtomicU64::new(0),
            shutdown,
        }
    }

    pub fn count(&self) -> usize {
        lock(&self.directory.rooms).count()
    }

    /// Call this after shutdown. A room and the directory refer to each other, so neither would be freed otherwise.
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
            let open = self.new_open_room((room, Duration::ZERO), listing, None, host.address);
            let (seat, welcome) = Seat::take(&open, &host, listing.key)?;
            if self.publish(open, listing, lease) {
                return Ok((seat, Welcome { key: Some(key), ..welcome }));
            }
        }
    }

    /// Looks a code or a key up. The caller must hold its address's turn for `Need::Code`. Cancel safe.
    pub async fn find(&self, code_or_key: &str) -> Result<Found, Refusal> {
        let typed = KeyHash::of(code_or_key);
        if let Some(open) = self.find_open(typed) {
            return Ok(Found::Here { typed, stored: open.class.map(RoomId::Class) });
        }
        let (store, length) = (&self.directory.store, code_or_key.len());
        let mut stored = None;
        if [CLASS_CODE_LENGTH, KEY_LENGTH].contains(&length) {
            let class = store.find_class(code_or_key).await.map_err(|_| Refusal::Unavailable)?;
            stored = class.map(|class| RoomId::Class(class.id));
        }
        if stored.is_none() && [CODE_LENGTH, KEY_LENGTH].contains(&length) {
            if let Ok(Some(address)) = store.find_room(code_or_key, self.advertise.as_deref()).await {
                return Ok(Found::Elsewhere(address));
            }
            // Nothing can have been handed over to a database in memory.
            if store.is_lasting() {
                stored = store.find_handed_over_room(code_or_key).await.map_err(|_| Refusal::Unavailable)?;
            }
        }
        // Someone else may have taken the room up while the store was being asked.
        if stored.is_none() && self.find_open(typed).is_none() {
            return Err(Refusal::NoSuchRoom);
        }
        Ok(Found::Here { typed, stored })
    }

    /// Cancel safe.
    pub async fn join(&self, found: Found, joiner: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        match found {
            Found::Here { typed, stored } => {
                self.enter(typed, stored, joiner.address, |open| Seat::take(open, &joiner, typed)).await
            }
            Found::Elsewhere(address) => Err(Refusal::Elsewhere(Some(address))),
        }
    }

    /// Opens a projector on a class that was found by its key. Cancel safe.
    pub async fn project(&self, found: Found, joiner: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        match found {
            Found::Here { typed, stored } => {
                self.enter(typed, stored, joiner.address, |open| Seat::for_projector(open, &joiner, typed))
                    .await
            }
            Found::Elsewhere(address) => Err(Refusal::Elsewhere(Some(address))),
        }
    }

    /// Finds the seat of a visit that was handed over. Cancel safe.
    pub async fn reclaim(&self, ticket: &SeatTicket, address: &Arc<PerAddress>) -> Result<Seat, Refusal> {
        let stored = match ticket.class {
            Some(class) => Some(RoomId::Class(ClassId(class))),
            None => match self.find(&ticket.code).await? {
                Found::Here { stored, .. } => stored,
                Found::Elsewhere(address) => return Err(Refusal::Elsewhere(Some(address))),
            },
        };
        self.enter(KeyHash::of(&ticket.code), stored, address, |open| Seat::reclaim(open, ticket, address))
            .await
    }

    /// Calls `sit_down` on the room that is listed under `hash`, or else on the `stored` one once that is awake.
    async fn enter<T>(
        &self,
        hash: KeyHash,
        stored: Option<RoomId>,
        address: &Arc<PerAddress>,
        sit_down: impl Fn(&Arc<OpenRoom>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        match enter_if_open(self.find_open(hash), &sit_down) {
            Some(entered) => entered,
            None => self.wake(stored.ok_or(Refusal::NoSuchRoom)?, address, sit_down).await,
        }
    }

    async fn claim(&self, room: RoomId) -> Result<Lease, Refusal> {
        self.directory.store.claim(room, self.advertise.as_deref()).await.map_err(|error| match error {
            StoreError::Elsewhere(address) => Refusal::Elsewhere(address),
            _ => Refusal::Unavailable,
        })
    }

    fn find_open(&self, typed: KeyHash) -> Option<Arc<OpenRoom>> {
        lock(&self.directory.rooms).get(typed).cloned()
    }

    fn find_open_class(&self, class: ClassId) -> Option<Arc<OpenRoom>> {
        lock(&self.directory.rooms).find_class(class).cloned()
    }

    fn new_open_room(
        &self,
        room: (Room, Duration),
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
        if open.class.is_none() && rooms.get(listing.code).is_some() {
            return false;
        }
        rooms.insert(listing, &open);
        drop(rooms);
        let lost = lease.as_ref().map(Lease::lost);
        open.change(|state, _| (state.lease, state.is_listed) = (lease, true));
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

/// Returns `None` if there is no room, or if it has closed since it was looked up.
fn enter_if_open<T>(
    open: Option<Arc<OpenRoom>>,
    sit_down: impl Fn(&Arc<OpenRoom>) -> Result<T, Refusal>,
) -> Option<Result<T, Refusal>> {
    let open = open?;
    let entered = sit_down(&open);
    let has_closed = entered.is_err() && open.read(|state| state.room.is_closed());
    (!has_closed).then_some(entered)
}
