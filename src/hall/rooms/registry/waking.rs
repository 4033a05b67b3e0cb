//! Making a class, bringing one from the store into memory, and giving one its list.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, SystemTime};

use tokio::sync::OwnedMutexGuard;
use tokio::time::timeout;

use super::{CLASS_CODE_LENGTH, Joiner, KEY_LENGTH, Rooms, secret_code};
use crate::hall::rooms::open_room::{ListMemory, Listing, OpenRoom};
use crate::hall::rooms::seat::Seat;
use crate::limits::{Need, PerAddress, Quota};
use crate::records::{ClassId, KeyHash};
use crate::rooms::{Refusal, Room, Welcome};
use crate::store::{NewClass, RoomId, StoreError};
use crate::sync::lock;
use crate::words::{Secret, Secrets};

/// What an entry of a list takes in memory, apart from its text.
const BYTES_AN_ENTRY: usize = 256;

/// The same in the database.
const STORED_BYTES_AN_ENTRY: usize = 16;

/// How long to wait for a class's lock, which a list that the database has not confirmed holds.
const LOCK_DEADLINE: Duration = Duration::from_secs(10);

/// A waking class's list queues behind the joiner's other searches, and everyone else waits for the class.
const PREPARE_DEADLINE: Duration = Duration::from_secs(5);

/// A class's lock is held while it is read from the store or given a list, so that it is never
/// opened twice, or from stale rows.
#[derive(Default)]
pub struct ClassLocks(Mutex<HashMap<ClassId, Weak<tokio::sync::Mutex<()>>>>);

impl ClassLocks {
    async fn lock(&self, class: ClassId) -> Result<OwnedMutexGuard<()>, Refusal> {
        let mutex = {
            let mut locks = lock(&self.0);
            locks.retain(|_, mutex| mutex.strong_count() > 0);
            let mutex = locks.get(&class).and_then(Weak::upgrade).unwrap_or_default();
            locks.insert(class, Arc::downgrade(&mutex));
            mutex
        };
        timeout(LOCK_DEADLINE, mutex.lock_owned()).await.map_err(|_| Refusal::Unavailable)
    }
}

impl Rooms {
    /// Cancel safe, though it may leave an empty class in the store, to expire there.
    pub async fn open_class(&self, teacher: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        let made_before =
            teacher.address.take_quota(Quota::Classes, 1).ok_or(Refusal::TooManyClassesToday)?;
        let key = secret_code(KEY_LENGTH);
        let created = loop {
            let (code, settings) =
                (secret_code(CLASS_CODE_LENGTH), Room::new_class_settings(teacher.name.as_ref()));
            let class = NewClass { code, key: KeyHash::of(&key), settings, made_before };
            let created = self.directory.store.create_class(class).await;
            if created != Err(StoreError::CodeInUse) {
                break created;
            }
        };
        let class = created.map_err(|error| {
            teacher.address.give_back_quota(Quota::Classes, 1);
            if error == StoreError::TooManyClasses { Refusal::TooManyClasses } else { Refusal::Unavailable }
        })?;
        let (seat, welcome) = self.wake(class, KeyHash::of(&key), teacher).await?;
        Ok((seat, Welcome { key: Some(key), ..welcome }))
    }

    /// Gives a class its own list, whether or not it is open. Cancel safe.
    pub async fn set_class_list(
        self: &Arc<Self>,
        class: ClassId,
        entries: Vec<Secret>,
        sender: Arc<PerAddress>,
    ) -> Result<(), Refusal> {
        let bytes = entries.iter().map(|entry| STORED_BYTES_AN_ENTRY + text_bytes(entry)).sum();
        sender.take_quota(Quota::ListBytes, bytes).ok_or(Refusal::TooManyListsToday)?;
        let replaced = self.replace_list(class, entries, &sender).await;
        replaced.inspect_err(|_| sender.give_back_quota(Quota::ListBytes, bytes))
    }

    async fn replace_list(
        self: &Arc<Self>,
        class: ClassId,
        entries: Vec<Secret>,
        sender: &Arc<PerAddress>,
    ) -> Result<(), Refusal> {
        let (list, memory) = self.prepare(entries.clone(), sender).await?;
        let class_lock = self.class_locks.lock(class).await?;
        let (lease, rooms) = (self.claim(RoomId::Class(class)).await?, Arc::clone(self));
        let on_commit = move || {
            if let Some(open) = rooms.find_open_class(class) {
                open.change(|state, _| {
                    state.room.set_list(list);
                    state.list_memory = Some(memory);
                });
            }
            // Until now, nobody could open the class with its old list, here or on another instance.
            drop((class_lock, lease));
        };
        self.directory.store.replace_list(class, entries, on_commit).await.map_err(|error| match error {
            StoreError::Unconfirmed => Refusal::Unconfirmed,
            _ => Refusal::Unavailable,
        })
    }

    /// Brings a class from the store into memory, if `joiner` is let in.
    pub(super) async fn wake(
        &self,
        class: ClassId,
        typed: KeyHash,
        joiner: Joiner<'_>,
    ) -> Result<(Seat, Welcome), Refusal> {
        // The turn comes first, so that an address has one place in the queue for the lock.
        let _turn = joiner.address.turn(Need::Store).await;
        let _class = self.class_locks.lock(class).await?;
        if let Some(joined) = self.join_if_open(typed, &joiner) {
            return joined;
        }
        let lease = self.claim(RoomId::Class(class)).await?;
        let stored = self.directory.store.load_class(class).await.map_err(|_| Refusal::Unavailable)?;
        let mut stored = stored.ok_or(Refusal::NoSuchRoom)?;
        let listing = Listing { code: KeyHash::of(&stored.code), key: stored.key_hash };
        // It is open after all, and what was typed is a code or key that is just being replaced.
        let is_open =
            |hash| self.find_open(hash).is_some_and(|open| !open.read(|state| state.room.is_closed()));
        if is_open(listing.code) || is_open(listing.key) {
            return Err(Refusal::NoSuchRoom);
        }
        let room = Room::of_class(&stored, Arc::clone(&self.library), SystemTime::now(), rand::random());
        let open = self.wrap(room, listing, Some(class), joiner.address);
        let joined = Seat::take(&open, &joiner, typed)?;
        // Only now, so that a refusal costs little.
        if let Some(entries) = stored.list.take() {
            let prepared = timeout(PREPARE_DEADLINE, self.prepare(entries, joiner.address)).await;
            let (list, memory) = prepared.map_err(|_| Refusal::Unavailable)??;
            open.change(|state, _| {
                state.room.load_list(list);
                state.list_memory = Some(memory);
            });
        }
        if self.publish(open, listing, Some(lease)) { Ok(joined) } else { Err(Refusal::Unavailable) }
    }

    /// Ranks a class's list off the I/O threads, so that no deal has to. `payer` answers for that work,
    /// and for the list's memory until the permit is dropped.
    async fn prepare(
        &self,
        entries: Vec<Secret>,
        payer: &Arc<PerAddress>,
    ) -> Result<(Arc<Secrets>, ListMemory), Refusal> {
        let bytes = entries.iter().map(|entry| BYTES_AN_ENTRY + text_bytes(entry)).sum();
        let permit = payer.reserve_list(bytes).ok_or(Refusal::TooManyLists)?;
        let library = Arc::clone(&self.library);
        let rank = move || {
            let secrets = Secrets::new(entries);
            library.prepare_list(&secrets);
            Arc::new(secrets)
        };
        let list = self.searches.run(payer.turn(Need::Advice).await, rank).await;
        Ok((list.map_err(|_| Refusal::Unavailable)?, (permit, Arc::clone(payer))))
    }

    fn find_open_class(&self, class: ClassId) -> Option<Arc<OpenRoom>> {
        lock(&self.directory.rooms).values().find(|open| open.class == Some(class)).cloned()
    }
}

fn text_bytes(entry: &Secret) -> usize {
    [entry.word(), entry.hint(), entry.topic()].into_iter().chain(entry.also()).map(str::len).sum()
}
