//! One room while it is in memory.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Notify, OwnedSemaphorePermit, mpsc};
use tokio::time::{Instant, sleep_until};
use tracing::warn;

use super::costs::{stored_bytes, trim_history};
use crate::limits::{PerAddress, Place, Quota};
use crate::records::{ClassChange, ClassId, KeyHash};
use crate::rooms::{PlayerId, Removal, Room, Snapshot, Stopwatch};
use crate::store::{Commit, Lease, Store};
use crate::sync::lock;

/// Rows of results in all the rooms that one address has opened: 100 rounds each for 15 classes of 28.
const MAX_HISTORY_ROWS: usize = 50_000;

/// What all the open rooms share.
pub struct Directory {
    /// Each room is here twice: under the hash of its code, and of its key.
    /// This lock is never taken while a room's is held.
    pub rooms: Mutex<HashMap<KeyHash, Arc<OpenRoom>>>,
    pub store: Store,
}

pub struct OpenRoom {
    /// For the log, which must not hold its code.
    pub number: u64,
    pub class: Option<ClassId>,
    /// When it came into this server's memory, and what the room's own clock read then.
    started: (Instant, Duration),
    pub directory: Arc<Directory>,
    /// The address that is charged for its memory.
    opener: Arc<PerAddress>,
    state: Mutex<State>,
    /// Tells the room's timer task to look at the deadline again.
    reschedule: Notify,
}

pub struct State {
    pub room: Room,
    pub listing: Listing,
    pub inboxes: HashMap<PlayerId, Inbox>,
    /// The right to serve it. Dropping this tells other instances that they may.
    pub lease: Option<Lease>,
    pub list_memory: Option<ListMemory>,
    /// Whether others can find it. Until they can, nothing that happens in it is stored.
    pub is_listed: bool,
    /// The rows of its history that are charged to the opener's address.
    history_rows: usize,
    /// Its place among the empty rooms, while it waits for someone to come back.
    waiting: Option<Place>,
}

/// The memory reserved for a class's list, and the address that is charged for it.
pub type ListMemory = (OwnedSemaphorePermit, Arc<PerAddress>);

/// The hashes that a room is found by.
#[derive(Clone, Copy)]
pub struct Listing {
    pub code: KeyHash,
    pub key: KeyHash,
}

pub struct Inbox {
    /// Holds one wake-up, which is all that any amount of news needs.
    pub wake: mpsc::Sender<()>,
    /// The write of this member's latest result in a class.
    pub commit: Option<Commit>,
    /// The address that is charged for this member's results.
    pub address: Arc<PerAddress>,
    /// At a public table, their address had its share of seats among strangers already.
    pub is_apart: bool,
}

impl Inbox {
    pub fn new(wake: mpsc::Sender<()>, address: &Arc<PerAddress>) -> Self {
        Self { wake, commit: None, address: Arc::clone(address), is_apart: false }
    }
}

impl Directory {
    pub fn new(store: Store) -> Self {
        Self { rooms: Mutex::default(), store }
    }
}

impl OpenRoom {
    pub fn new(
        number: u64,
        (room, time): (Room, Duration),
        listing: Listing,
        class: Option<ClassId>,
        directory: Arc<Directory>,
        opener: Arc<PerAddress>,
    ) -> Self {
        let state = State {
            room,
            listing,
            inboxes: HashMap::new(),
            lease: None,
            list_memory: None,
            is_listed: false,
            history_rows: 0,
            waiting: None,
        };
        Self {
            number,
            class,
            started: (Instant::now(), time),
            directory,
            opener,
            state: Mutex::new(state),
            reschedule: Notify::new(),
        }
    }

    /// The room's time, which stands still while the room is handed over.
    pub fn now(&self) -> Duration {
        self.started.1 + self.started.0.elapsed()
    }

    pub fn instant_at(&self, time: Duration) -> Instant {
        self.started.0 + time.saturating_sub(self.started.1)
    }

    /// The room's clock, for a member's session.
    pub fn clock(&self) -> Stopwatch {
        let mut clock = Stopwatch::stopped_at(self.started.1);
        clock.start(self.started.0.into_std());
        clock
    }

    /// Looks at the room, and changes nothing.
    pub fn read<T>(&self, look: impl FnOnce(&State) -> T) -> T {
        look(&lock(&self.state))
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        lock(&self.state).room.snapshot()
    }

    /// The write of a member's latest result in a class, unless it has been taken already.
    pub fn take_commit(&self, member: PlayerId) -> Option<Commit> {
        lock(&self.state).inboxes.get_mut(&member)?.commit.take()
    }

    pub fn remove_inbox(&self, member: PlayerId) {
        lock(&self.state).inboxes.remove(&member);
    }

    /// The one way to change the room. Whatever `change` did, this does what follows from it: stores a
    /// class's changes, wakes the members concerned, and unlists a room that has closed.
    pub fn change<T>(self: &Arc<Self>, change: impl FnOnce(&mut State, Duration) -> T) -> T {
        let mut state = lock(&self.state);
        let (deadline, rounds) = (state.room.next_deadline(), state.room.rounds_finished());
        // A process that was frozen may get here before its timer task has heard.
        if state.lease.as_ref().is_some_and(Lease::is_lost) {
            warn!(parent: None, room = self.number, class = self.class.map(display), "lost the lease on a room");
            state.room.close(Removal::Moved);
        }
        let result = change(&mut state, self.now());
        if state.room.rounds_finished() != rounds {
            self.account_for_history(&mut state);
        }
        self.account_for_waiting(&mut state);
        self.store_changes(&mut state);
        if let Some(library) = state.room.library_to_prepare() {
            tokio::task::spawn_blocking(move || library.finder().prepare_phrases());
        }
        // Work that is still uncharged came from a deadline or from someone leaving. The next caller must not pay.
        state.room.take_work();
        for member in state.room.take_members_to_wake() {
            if let Some(inbox) = state.inboxes.get(&member) {
                let _ = inbox.wake.try_send(());
            }
        }
        let has_closed = state.is_listed && state.room.is_closed();
        if has_closed || state.room.next_deadline() != deadline {
            self.reschedule.notify_one();
        }
        if has_closed {
            (state.is_listed, state.lease) = (false, None);
            self.opener.allowances().history_rows.fetch_sub(state.history_rows, Relaxed);
            let listing = state.listing;
            drop(state);
            self.unlist(listing, &mut lock(&self.directory.rooms));
        }
        result
    }

    /// Any change closes a room whose lease is lost, even one that does nothing.
    pub fn close_if_lease_lost(self: &Arc<Self>) {
        if lock(&self.state).lease.as_ref().is_some_and(Lease::is_lost) {
            self.change(|_, _| {});
        }
    }

    pub fn is_another_listed_under(self: &Arc<Self>, hash: KeyHash) -> bool {
        lock(&self.directory.rooms).get(&hash).is_some_and(|listed| !Arc::ptr_eq(listed, self))
    }

    /// Lists it under a new code or key, in place of the old.
    pub fn relist(self: &Arc<Self>, change: impl FnOnce(&mut Listing)) {
        let mut rooms = lock(&self.directory.rooms);
        let mut state = lock(&self.state);
        if state.is_listed {
            self.unlist(state.listing, &mut rooms);
            change(&mut state.listing);
            self.list(state.listing, &mut rooms);
        }
    }

    pub fn list(self: &Arc<Self>, listing: Listing, rooms: &mut HashMap<KeyHash, Arc<Self>>) {
        rooms.extend([(listing.code, Arc::clone(self)), (listing.key, Arc::clone(self))]);
    }

    /// A class may have been opened again already, and that listing stays.
    fn unlist(self: &Arc<Self>, listing: Listing, rooms: &mut HashMap<KeyHash, Arc<Self>>) {
        for hash in [listing.code, listing.key] {
            if rooms.get(&hash).is_some_and(|listed| Arc::ptr_eq(listed, self)) {
                rooms.remove(&hash);
            }
        }
    }

    /// Queues the writes under the room's lock, so that they reach the store in order.
    fn store_changes(&self, state: &mut State) {
        let Some(class) = self.class.filter(|_| state.is_listed) else { return };
        for (change, awaited_by) in state.room.take_changes() {
            let inbox = awaited_by.and_then(|member| state.inboxes.get_mut(&member));
            let payer = inbox.as_ref().map_or(&self.opener, |inbox| &inbox.address);
            let commit = match &change {
                ClassChange::Result(result)
                    if payer.take_quota(Quota::ResultBytes, stored_bytes(result)).is_none() =>
                {
                    Commit::refused()
                }
                _ => self.directory.store.change_class(class, change),
            };
            if let Some(inbox) = inbox {
                inbox.commit = Some(commit);
            }
        }
    }

    /// Keeps as much history as the opener's other rooms leave space for.
    fn account_for_history(&self, state: &mut State) {
        let total = &self.opener.allowances().history_rows;
        let elsewhere = total.fetch_sub(state.history_rows, Relaxed) - state.history_rows;
        state.history_rows = trim_history(&mut state.room, MAX_HISTORY_ROWS.saturating_sub(elsewhere));
        total.fetch_add(state.history_rows, Relaxed);
    }

    /// An empty room waits only if the limits allow.
    fn account_for_waiting(&self, state: &mut State) {
        if !state.room.is_waiting() {
            state.waiting = None;
        } else if state.waiting.is_none() {
            state.waiting = self.opener.reserve_waiting_room();
        }
        let has_place = state.waiting.as_ref().is_some_and(|place| !place.eviction().is_cancelled());
        if state.room.is_waiting() && !has_place {
            state.room.close(Removal::Disbanded);
            state.waiting = None;
        }
    }

    /// The room's only task. It ticks the room at its deadlines, and at the loss of its lease, until it closes.
    pub async fn keep_time(self: Arc<Self>, lease_lost: impl Future<Output = ()>) {
        let mut lease_lost = pin!(lease_lost);
        loop {
            self.change(|state, now| state.room.tick(now));
            let (is_closed, deadline, eviction) = {
                let state = lock(&self.state);
                let eviction = state.waiting.as_ref().map(|place| place.eviction().clone());
                (state.room.is_closed(), state.room.next_deadline(), eviction.unwrap_or_default())
            };
            if is_closed {
                return;
            }
            tokio::select! {
                () = self.reschedule.notified() => {}
                () = eviction.cancelled() => {}
                () = &mut lease_lost => return self.close_if_lease_lost(),
                () = sleep_until(self.instant_at(deadline.unwrap_or_default())), if deadline.is_some() => {}
            }
        }
    }
}
