//! Opening rooms and classes, and finding them by code or key.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use tokio_util::sync::CancellationToken;

use super::open_room::{Directory, Listing, OpenRoom};
use super::seat::Seat;
use crate::library::Library;
use crate::records::{ClassId, KeyHash, random_code};
use crate::rooms::{Name, PlayerId, Refusal, Room, Welcome};
use crate::services::address::PerAddress;
use crate::services::quota::DailyQuota;
use crate::services::store::{Claim, Lease, RoomId, Store, StoreError};
use crate::sync::lock;
use crate::words::{Deck, Secret, Secrets};

const CODE_LENGTH: usize = 6;

/// Longer than a room's, since it lasts and so can be guessed at for longer.
pub const CLASS_CODE_LENGTH: usize = 8;
pub const KEY_LENGTH: usize = 16;

/// From one address.
const NEW_CLASSES_A_DAY: u32 = 100;

pub struct Rooms {
    directory: Arc<Directory>,
    library: Arc<Library>,
    /// This instance's address among others, if it is one of several.
    advertise: Option<String>,
    /// Held while a class is read from the store, so that no class is opened twice, or from stale rows.
    waking: tokio::sync::Mutex<()>,
    new_classes: DailyQuota,
    opened: AtomicU64,
    shutdown: CancellationToken,
}

/// Who is coming in.
pub struct Joiner<'a> {
    pub id: PlayerId,
    pub name: Option<Name>,
    pub address: &'a Arc<PerAddress>,
}

/// A code or a key. The generator is seeded by the operating system, and never by `--seed`.
pub fn secret_code(length: usize) -> String {
    random_code(&mut rand::rng(), length)
}

impl Rooms {
    pub fn new(
        library: Arc<Library>,
        store: Store,
        advertise: Option<String>,
        shutdown: CancellationToken,
    ) -> Self {
        Self {
            directory: Arc::new(Directory::new(store)),
            library,
            advertise,
            waking: tokio::sync::Mutex::default(),
            new_classes: DailyQuota::new(NEW_CLASSES_A_DAY),
            opened: AtomicU64::new(0),
            shutdown,
        }
    }

    pub fn count(&self) -> usize {
        lock(&self.directory.rooms).len() / 2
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
            let (seat, welcome) = Seat::take(&open, host.id, host.name.clone(), listing.key)?;
            if self.publish(open, listing, lease) {
                return Ok((seat, Welcome { key: Some(key), ..welcome }));
            }
        }
    }

    /// Cancel safe, though it may leave an empty class in the store, to expire there.
    pub async fn open_class(&self, teacher: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        if !self.new_classes.take(teacher.address) {
            return Err(Refusal::TooManyClasses);
        }
        let key = secret_code(KEY_LENGTH);
        let class = loop {
            let (code, settings) =
                (secret_code(CLASS_CODE_LENGTH), Room::new_class_settings(teacher.name.as_ref()));
            match self.directory.store.create_class(&code, KeyHash::of(&key), settings).await {
                Ok(class) => break class,
                Err(StoreError::CodeInUse) => {}
                Err(StoreError::TooManyClasses) => return Err(Refusal::TooManyClasses),
                Err(_) => return Err(Refusal::Unavailable),
            }
        };
        let (seat, welcome) = self.wake(class, KeyHash::of(&key), teacher).await?;
        Ok((seat, Welcome { key: Some(key), ..welcome }))
    }

    /// The caller is to hold its address's turn to guess. Cancel safe.
    pub async fn join(&self, code_or_key: &str, joiner: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        let typed = KeyHash::of(code_or_key);
        if let Some(joined) = self.join_if_open(typed, &joiner) {
            return joined;
        }
        let (store, length) = (&self.directory.store, code_or_key.len());
        if [CODE_LENGTH, KEY_LENGTH].contains(&length)
            && let Ok(Some(address)) = store.find_room(code_or_key, self.advertise.as_deref()).await
        {
            return Err(Refusal::Elsewhere(Some(address)));
        }
        if ![CLASS_CODE_LENGTH, KEY_LENGTH].contains(&length) {
            return Err(Refusal::NoSuchRoom);
        }
        let found = store.find_class(code_or_key).await.map_err(|_| Refusal::Unavailable)?;
        self.wake(found.ok_or(Refusal::NoSuchRoom)?.id, typed, joiner).await
    }

    /// Gives a class its own list, whether or not it is open. `key` is the hash of its host key.
    pub async fn set_class_list(
        self: &Arc<Self>,
        class: ClassId,
        key: KeyHash,
        entries: Vec<Secret>,
    ) -> Result<(), Refusal> {
        let rooms = Arc::clone(self);
        // A task of its own, so that a client who hangs up cannot leave the store and the room disagreeing.
        let replace = tokio::spawn(async move {
            let list = rooms.prepare(entries.clone()).await?;
            let _waking = rooms.waking.lock().await;
            let _lease = rooms.claim(RoomId::Class(class)).await?;
            rooms
                .directory
                .store
                .replace_list(class, Some(entries))
                .await
                .map_err(|_| Refusal::Unavailable)?;
            if let Some(open) = rooms.find_open(key) {
                open.change(|state, _| state.room.set_list(list));
            }
            Ok(())
        });
        replace.await.map_err(|_| Refusal::Unavailable)?
    }

    async fn claim(&self, room: RoomId) -> Result<Lease, Refusal> {
        match self.directory.store.claim(room, self.advertise.as_deref()).await {
            Ok(Claim::Mine(lease)) => Ok(lease),
            Ok(Claim::Elsewhere { address }) => Err(Refusal::Elsewhere(address)),
            Err(StoreError::NotFound) => Err(Refusal::NoSuchRoom),
            Err(_) => Err(Refusal::Unavailable),
        }
    }

    fn find_open(&self, typed: KeyHash) -> Option<Arc<OpenRoom>> {
        lock(&self.directory.rooms).get(&typed).cloned()
    }

    fn join_if_open(&self, typed: KeyHash, joiner: &Joiner<'_>) -> Option<Result<(Seat, Welcome), Refusal>> {
        match Seat::take(&self.find_open(typed)?, joiner.id, joiner.name.clone(), typed) {
            Err(Refusal::NoSuchRoom) => None,
            joined => Some(joined),
        }
    }

    /// Brings a class from the store into memory, if `joiner` is let in.
    async fn wake(
        &self,
        class: ClassId,
        typed: KeyHash,
        joiner: Joiner<'_>,
    ) -> Result<(Seat, Welcome), Refusal> {
        let _waking = self.waking.lock().await;
        if let Some(joined) = self.join_if_open(typed, &joiner) {
            return joined;
        }
        let lease = self.claim(RoomId::Class(class)).await?;
        let stored = self.directory.store.load_class(class).await.map_err(|_| Refusal::Unavailable)?;
        let mut stored = stored.ok_or(Refusal::NoSuchRoom)?;
        let listing = Listing { code: KeyHash::of(&stored.code), key: stored.key_hash };
        // It is open after all, and what was typed is a code or key that is just being replaced.
        let is_open =
            |hash| self.find_open(hash).is_some_and(|open| !open.change(|state, _| state.room.is_closed()));
        if is_open(listing.code) || is_open(listing.key) {
            return Err(Refusal::NoSuchRoom);
        }
        let list = match stored.list.take() {
            Some(entries) => Some(self.prepare(entries).await?),
            None => None,
        };
        let room =
            Room::of_class(&stored, list, Arc::clone(&self.library), SystemTime::now(), rand::random());
        let open = self.wrap(room, listing, Some(class), joiner.address);
        let joined = Seat::take(&open, joiner.id, joiner.name, typed)?;
        if self.publish(open, listing, Some(lease)) { Ok(joined) } else { Err(Refusal::Unavailable) }
    }

    /// Ranks a class's list off the I/O threads, so that no deal has to.
    async fn prepare(&self, entries: Vec<Secret>) -> Result<Arc<Secrets>, Refusal> {
        let library = Arc::clone(&self.library);
        let prepared = tokio::task::spawn_blocking(move || {
            let secrets = Secrets::new(entries);
            library.prepare_list(&secrets);
            Arc::new(secrets)
        });
        prepared.await.map_err(|_| Refusal::Unavailable)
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
