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
use crate::services::store::{Store, StoreError};
use crate::sync::lock;
use crate::words::{Deck, Secret, Secrets};

const CODE_LENGTH: usize = 6;

/// Longer than a room's, since it lasts and so can be guessed at for longer.
pub const CLASS_CODE_LENGTH: usize = 8;
pub const KEY_LENGTH: usize = 16;

/// From one address.
const NEW_CLASSES_A_DAY: u32 = 100;

pub struct Rooms {
    pub(super) directory: Arc<Directory>,
    library: Arc<Library>,
    /// Held while a class is read from the store, so that no class is opened twice, or from stale rows.
    pub(super) waking: tokio::sync::Mutex<()>,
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
    pub fn new(library: Arc<Library>, store: Store, shutdown: CancellationToken) -> Self {
        Self {
            directory: Arc::new(Directory::new(store)),
            library,
            waking: tokio::sync::Mutex::default(),
            new_classes: DailyQuota::new(NEW_CLASSES_A_DAY),
            opened: AtomicU64::new(0),
            shutdown,
        }
    }

    pub fn count(&self) -> usize {
        lock(&self.directory.rooms).len() / 2
    }

    /// Opens a room for friends, which is never stored.
    pub fn open(&self, deck: Deck, host: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        let key = secret_code(KEY_LENGTH);
        loop {
            let code = secret_code(CODE_LENGTH);
            let listing = Listing { code: KeyHash::of(&code), key: KeyHash::of(&key) };
            let room = Room::new(&code, Arc::clone(&self.library), deck.clone());
            let open = self.wrap(room, listing, None, host.address);
            let (seat, welcome) = Seat::take(&open, host.id, host.name.clone(), listing.key)?;
            let mut rooms = lock(&self.directory.rooms);
            if !rooms.contains_key(&listing.code) {
                open.list(listing, &mut rooms);
                self.start_clock(open);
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
        if ![CLASS_CODE_LENGTH, KEY_LENGTH].contains(&code_or_key.len()) {
            return Err(Refusal::NoSuchRoom);
        }
        let found = self.directory.store.find_class(code_or_key).await.map_err(|_| Refusal::Unavailable)?;
        self.wake(found.ok_or(Refusal::NoSuchRoom)?.id, typed, joiner).await
    }

    pub(super) fn find_open(&self, typed: KeyHash) -> Option<Arc<OpenRoom>> {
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
        open.list(listing, &mut lock(&self.directory.rooms));
        self.start_clock(open);
        Ok(joined)
    }

    /// Ranks a class's list off the I/O threads, so that no deal has to.
    pub(super) async fn prepare(&self, entries: Vec<Secret>) -> Result<Arc<Secrets>, Refusal> {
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

    fn start_clock(&self, open: Arc<OpenRoom>) {
        tokio::spawn(self.shutdown.clone().run_until_cancelled_owned(open.keep_time()));
    }
}
