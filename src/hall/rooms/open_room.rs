//! One room while it is in memory.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tokio::sync::{Notify, OwnedSemaphorePermit, mpsc};
use tokio::time::{Instant, sleep_until};
use tracing::warn;

use super::costs::{stored_bytes, trim_history};
use super::directory::{Directory, Listing};
use crate::limits::{HistoryCharge, PerAddress, Place, Quota};
use crate::records::{ClassChange, ClassId, KeyHash};
use crate::rooms::{PlayerId, Removal, Room, Snapshot, Stopwatch};
use crate::store::{Commit, Lease};
use crate::sync::lock;

pub struct OpenRoom {
    /// For the log, which must not hold its code.
    pub number: u64,
    pub class: Option<ClassId>,
    /// When it came into this server's memory.
    started: Instant,
    /// What the room's own clock read then.
    time_at_start: Duration,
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
    /// What its finished rounds cost the opener's address.
    history: HistoryCharge,
    /// Its place among the empty rooms, while it waits for someone to come back.
    waiting: Option<Place>,
}

/// The memory reserved for a class's list, and the address that is charged for it.
pub type ListMemory = (OwnedSemaphorePermit, Arc<PerAddress>);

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

impl State {
    fn has_lost_lease(&self) -> bool {
        self.lease.as_ref().is_some_and(Lease::is_lost)
    }

    /// Keeps as much history as the opener's other rooms leave space for.
    fn limit_history(&mut self) {
        let rows = trim_history(&mut self.room, self.history.limit());
        self.history.set(rows);
    }

    /// An empty room stays open only while it has a place in the pool of waiting rooms.
    fn limit_waiting(&mut self, opener: &PerAddress) {
        if !self.room.is_waiting() {
            self.waiting = None;
            return;
        }
        let place = self.waiting.take().or_else(|| opener.reserve_waiting_room());
        self.waiting = place.filter(|place| !place.eviction().is_cancelled());
        if self.waiting.is_none() {
            self.room.close(Removal::Disbanded);
        }
    }

    /// Has another thread read the phrases, if the room's house players are going to need them.
    fn prepare_phrases(&self) {
        if let Some(library) = self.room.library_to_prepare() {
            tokio::task::spawn_blocking(move || library.finder().prepare_phrases());
        }
    }

    fn wake_members(&mut self) {
        // Work that is still uncharged came from a deadline or from someone leaving. The next caller must not pay.
        self.room.take_work();
        for member in self.room.take_members_to_wake() {
            if let Some(inbox) = self.inboxes.get(&member) {
                // A full channel holds a wake-up already.
                let _ = inbox.wake.try_send(());
            }
        }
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
            history: HistoryCharge::new(Arc::clone(&opener)),
            waiting: None,
        };
        Self {
            number,
            class,
            started: Instant::now(),
            time_at_start: time,
            directory,
            opener,
            state: Mutex::new(state),
            reschedule: Notify::new(),
        }
    }

    /// The room's time, which stands still while the room is handed over.
    pub fn now(&self) -> Duration {
        self.time_at_start + self.started.elapsed()
    }

    pub fn instant_at(&self, time: Duration) -> Instant {
        self.started + time.saturating_sub(self.time_at_start)
    }

    /// The room's clock, for a member's session.
    pub fn clock(&self) -> Stopwatch {
        let mut clock = Stopwatch::stopped_at(self.time_at_start);
        clock.start(self.started.into_std());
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

    /// The one way to change the room. It runs `change` under the room's lock, and then does all that follows from it.
    pub fn change<T>(self: &Arc<Self>, change: impl FnOnce(&mut State, Duration) -> T) -> T {
        let mut state = lock(&self.state);
        let old_deadline = state.room.next_deadline();
        let old_rounds = state.room.rounds_finished();
        // A process that was frozen may get here before its timer task has heard of the loss.
        if state.has_lost_lease() {
            warn!(parent: None, room = self.number, class = self.class.map(display), "lost the lease on a room");
            state.room.close(Removal::Moved);
        }

        let result = change(&mut state, self.now());

        if state.room.rounds_finished() != old_rounds {
            state.limit_history();
        }
        state.limit_waiting(&self.opener);
        self.store_changes(&mut state);
        state.prepare_phrases();
        state.wake_members();
        if state.is_listed && state.room.is_closed() {
            self.unlist(state);
        } else if state.room.next_deadline() != old_deadline {
            self.reschedule.notify_one();
        }
        result
    }

    /// Gives up what a room that has closed still holds, and ends its timer task.
    fn unlist(self: &Arc<Self>, mut state: MutexGuard<'_, State>) {
        state.is_listed = false;
        state.lease = None;
        state.history.set(0);
        self.reschedule.notify_one();
        let listing = state.listing;
        drop(state);
        lock(&self.directory.rooms).remove(listing, self);
    }

    pub fn close_if_lease_lost(self: &Arc<Self>) {
        if self.read(State::has_lost_lease) {
            // Any change closes such a room, even one that does nothing.
            self.change(|_, _| {});
        }
    }

    pub fn is_another_listed_under(self: &Arc<Self>, hash: KeyHash) -> bool {
        lock(&self.directory.rooms).get(hash).is_some_and(|listed| !Arc::ptr_eq(listed, self))
    }

    /// Lists it under a new code or key, in place of the old.
    pub fn relist(self: &Arc<Self>, change: impl FnOnce(&mut Listing)) {
        let mut rooms = lock(&self.directory.rooms);
        let mut state = lock(&self.state);
        if state.is_listed {
            rooms.remove(state.listing, self);
            change(&mut state.listing);
            rooms.insert(state.listing, self);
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
