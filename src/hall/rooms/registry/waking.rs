//! Bringing a room from the store into memory: a class, or any room that a stopping server handed over.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, SystemTime};

use tokio::sync::OwnedMutexGuard;
use tokio::time::timeout;
use tracing::{info, warn};

use super::{Rooms, enter_if_open};
use crate::hall::rooms::directory::Listing;
use crate::hall::rooms::open_room::OpenRoom;
use crate::limits::{Need, PerAddress};
use crate::records::KeyHash;
use crate::rooms::{Refusal, Room};
use crate::store::{RoomId, Subject};
use crate::sync::lock;
use crate::words::Secret;

/// How long to wait for a room's lock, which a list that the database has not confirmed holds.
const LOCK_DEADLINE: Duration = Duration::from_secs(10);

/// A waking class's list queues behind the joiner's other searches, and everyone else waits for the class.
const PREPARE_DEADLINE: Duration = Duration::from_secs(5);

/// A room's lock is held while it is read from the store or given a list, so that it is never
/// opened twice, or from stale rows.
#[derive(Default)]
pub struct RoomLocks(Mutex<HashMap<RoomId, Weak<tokio::sync::Mutex<()>>>>);

impl RoomLocks {
    pub(super) async fn lock(&self, room: &RoomId) -> Result<OwnedMutexGuard<()>, Refusal> {
        let mutex = {
            let mut locks = lock(&self.0);
            locks.retain(|_, mutex| mutex.strong_count() > 0);
            let mutex = locks.get(room).and_then(Weak::upgrade).unwrap_or_default();
            locks.insert(room.clone(), Arc::downgrade(&mutex));
            mutex
        };
        timeout(LOCK_DEADLINE, mutex.lock_owned()).await.map_err(|_| Refusal::Unavailable)
    }
}

impl Rooms {
    /// Brings a room into memory, if `sit_down` lets its first member in. Until then it stays in the store as it
    /// was, so that neither a refusal nor a cancelled call starts its clock.
    pub(super) async fn wake<T>(
        &self,
        id: RoomId,
        address: &Arc<PerAddress>,
        sit_down: impl Fn(&Arc<OpenRoom>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        // The turn comes first, so that an address has one place in the queue for the lock.
        let _turn = address.turn(Need::Store).await;
        let _lock = self.room_locks.lock(&id).await?;
        let woken_meanwhile = match &id {
            RoomId::Class(class) => self.find_open_class(*class),
            RoomId::Friends { key_hash, .. } => self.find_open(*key_hash),
        };
        if let Some(entered) = enter_if_open(woken_meanwhile, &sit_down) {
            return entered;
        }
        let lease = self.claim(id.clone()).await?;
        let subject = Subject::Room(id.clone());
        let handed_over = self.restore(&subject).await?;
        let was_handed_over = handed_over.is_some();
        let (open, list) = self.build(id, handed_over, address).await?;
        let entered = sit_down(&open)?;
        // The list is ranked only now, so that a refusal costs little.
        if let Some(entries) = list {
            let prepared = timeout(PREPARE_DEADLINE, self.prepare_list(entries, address)).await;
            let (list, memory) = prepared.map_err(|_| Refusal::Unavailable)??;
            open.change(|state, _| {
                state.room.load_list(list);
                state.list_memory = Some(memory);
            });
        }
        let (number, listing) = (open.number, open.read(|state| state.listing));
        if !self.publish(Arc::clone(&open), listing, Some(lease)) {
            return Err(Refusal::Unavailable);
        }
        self.offer_if_public(&open);
        if was_handed_over {
            self.directory.store.erase_handover(&subject);
            info!(room = number, "room taken up");
        }
        Ok(entered)
    }

    /// The room as it was handed over, if it was, with what its clock read.
    async fn restore(&self, subject: &Subject) -> Result<Option<(Room, Duration)>, Refusal> {
        let store = &self.directory.store;
        let Some(saved) = store.find_handover(subject).await.map_err(|_| Refusal::Unavailable)? else {
            return Ok(None);
        };
        let Ok((mut room, clock)) = Room::restore(&saved, Arc::clone(&self.library), SystemTime::now())
        else {
            // The parser's own error could quote a name or a word.
            warn!(kind = "room", "dropped a handover that cannot be read");
            store.erase_handover(subject);
            return Ok(None);
        };
        let time = clock.read(std::time::Instant::now());
        room.expect_members(time);
        Ok(Some((room, time)))
    }

    /// Makes a room that nobody can find yet. A class's own list comes with it, and is always the store's, since
    /// that may have been replaced while the class was handed over.
    async fn build(
        &self,
        id: RoomId,
        handed_over: Option<(Room, Duration)>,
        opener: &Arc<PerAddress>,
    ) -> Result<(Arc<OpenRoom>, Option<Vec<Secret>>), Refusal> {
        let class = match id {
            RoomId::Class(class) => class,
            RoomId::Friends { code, key_hash } => {
                let listing = Listing { code: KeyHash::of(&code), key: key_hash };
                return Ok((
                    self.new_open_room(handed_over.ok_or(Refusal::NoSuchRoom)?, listing, None, opener),
                    None,
                ));
            }
        };
        let stored = self.directory.store.load_class(class).await.map_err(|_| Refusal::Unavailable)?;
        let stored = stored.ok_or(Refusal::NoSuchRoom)?;
        let (mut room, time) = handed_over.unwrap_or_else(|| {
            (
                Room::of_class(&stored, Arc::clone(&self.library), SystemTime::now(), rand::random()),
                Duration::ZERO,
            )
        });
        room.set_code(&stored.code);
        let listing = Listing { code: KeyHash::of(&stored.code), key: stored.key_hash };
        Ok((self.new_open_room((room, time), listing, Some(class), opener), stored.list))
    }
}
