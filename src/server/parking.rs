//! Passes a visitor from one connection to the next, by their key.
//!
//! Each key in use has a slot with an async lock. The connection that holds the key holds that lock.
//! To take a key over, a connection stops the holder, who leaves the visitor in the slot, and waits
//! for the lock. A connection that drops does the same unasked, and the visitor waits to be fetched.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::OwnedMutexGuard;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::visitor::Visitor;
use crate::limits::Place;
use crate::records::KeyHash;
use crate::sync::lock;

const PARKING_TIME: Duration = Duration::from_secs(600);

/// A visitor who got no place in the pool waits only long enough for a connection that is taking over.
const TAKEOVER_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Parking {
    slots: Mutex<HashMap<KeyHash, Weak<Slot>>>,
}

/// It lasts while a connection or a parked visitor's timer refers to it.
struct Slot {
    parking: Arc<Parking>,
    key: KeyHash,
    /// The latest connection to ask for the key, and how to stop it.
    claimant: Mutex<Option<(u64, CancellationToken)>>,
    parked: Arc<tokio::sync::Mutex<Option<Parked>>>,
}

struct Parked {
    visitor: Visitor,
    /// Ends the timer when the visitor is fetched.
    _timer: DropGuard,
}

/// One connection's hold on a key.
pub struct KeyLock {
    request: LockRequest,
    parked: OwnedMutexGuard<Option<Parked>>,
}

/// Withdraws itself when dropped, so that a later claim does not stop a connection that has let go.
struct LockRequest {
    slot: Arc<Slot>,
    connection: u64,
}

impl Parking {
    /// Takes `key` from whoever holds it. A later claim will cancel `stop`. Cancel safe.
    pub async fn claim(self: &Arc<Self>, key: KeyHash, connection: u64, stop: CancellationToken) -> KeyLock {
        let request = LockRequest { slot: self.slot(key), connection };
        if let Some((_, holder)) = lock(&request.slot.claimant).replace((connection, stop)) {
            holder.cancel();
        }
        KeyLock { parked: Arc::clone(&request.slot.parked).lock_owned().await, request }
    }

    fn slot(self: &Arc<Self>, key: KeyHash) -> Arc<Slot> {
        let mut slots = lock(&self.slots);
        if let Some(slot) = slots.get(&key).and_then(Weak::upgrade) {
            return slot;
        }
        let slot = Arc::new(Slot {
            parking: Arc::clone(self),
            key,
            claimant: Mutex::default(),
            parked: Arc::default(),
        });
        slots.insert(key, Arc::downgrade(&slot));
        slot
    }
}

impl KeyLock {
    pub fn key(&self) -> KeyHash {
        self.request.slot.key
    }

    /// The visitor that the last holder left, if any.
    pub fn parked(&self) -> Option<&Visitor> {
        self.parked.as_ref().map(|parked| &parked.visitor)
    }

    pub fn fetch(&mut self) -> Option<Visitor> {
        self.parked.take().map(|parked| parked.visitor)
    }

    /// Leaves `visitor` for the key's next holder. The future gives them back if nobody comes in time,
    /// if their place goes to another address, or at `shutdown`. It must be run, or they are left for ever.
    pub fn park(
        mut self,
        visitor: Visitor,
        place: Option<Place>,
        shutdown: CancellationToken,
    ) -> impl Future<Output = Option<Visitor>> + use<> {
        let (fetched, slot) = (CancellationToken::new(), Arc::clone(&self.request.slot));
        *self.parked = Some(Parked { visitor, _timer: fetched.clone().drop_guard() });
        let wait = tokio::time::sleep(if place.is_some() { PARKING_TIME } else { TAKEOVER_TIME });
        async move {
            let eviction = place.as_ref().map(|place| place.eviction().clone()).unwrap_or_default();
            let expired = async {
                shutdown.run_until_cancelled(eviction.run_until_cancelled(wait)).await;
                slot.parked.lock().await
            };
            tokio::select! {
                biased;
                () = fetched.cancelled() => None,
                mut parked = expired => parked.take().map(|parked| parked.visitor),
            }
        }
    }
}

impl Drop for LockRequest {
    fn drop(&mut self) {
        let mut claimant = lock(&self.slot.claimant);
        if claimant.as_ref().is_some_and(|&(connection, _)| connection == self.connection) {
            *claimant = None;
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut slots = lock(&self.parking.slots);
        // The key may have been claimed again already, and have a new slot.
        if slots.get(&self.key).is_some_and(|slot| slot.strong_count() == 0) {
            slots.remove(&self.key);
        }
    }
}
