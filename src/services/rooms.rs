//! The open rooms, by code and by key, and a player's seat in one.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::address::PerAddress;
use crate::records::random_code;
use crate::rooms::{Name, PlayerId, Refusal, Request, Response, Room, Snapshot, Welcome};
use crate::sync::lock;

const CODE_LENGTH: usize = 6;
const KEY_LENGTH: usize = 16;

/// Rows of results in all the rooms that one address has opened: 100 rounds each for 15 classes of 28.
const MAX_HISTORY_ROWS: usize = 50_000;

pub struct Rooms {
    /// Each room is here twice: under its code and under its key.
    table: Mutex<HashMap<String, Arc<OpenRoom>>>,
    shutdown: CancellationToken,
}

/// A [`Room`] with a lock, a clock, and a way to wake its members.
struct OpenRoom {
    rooms: Arc<Rooms>,
    code: String,
    key: String,
    opened: Instant,
    /// The address that answers for its memory.
    opener: Arc<PerAddress>,
    state: Mutex<State>,
    /// Tells the room's timer task to look at the deadline again.
    reschedule: Notify,
}

struct State {
    room: Room,
    inboxes: HashMap<PlayerId, Arc<Notify>>,
    is_listed: bool,
    /// What its history counts for in the opener's account.
    history_rows: usize,
}

/// Membership of a room. Dropping it leaves, and the last to leave closes the room.
pub struct Seat {
    open: Arc<OpenRoom>,
    member: PlayerId,
    inbox: Arc<Notify>,
    /// The cost of the pushes that this member has caused, and not yet paid for.
    unpaid: usize,
}

impl Rooms {
    pub fn new(shutdown: CancellationToken) -> Self {
        Self { table: Mutex::default(), shutdown }
    }

    pub fn count(&self) -> usize {
        lock(&self.table).len() / 2
    }

    pub fn open(
        self: &Arc<Self>,
        room: Room,
        host: PlayerId,
        name: Option<Name>,
        opener: Arc<PerAddress>,
    ) -> Result<(Seat, Welcome), Refusal> {
        // Seeded by the operating system, and never by `--seed`.
        let mut generator = rand::rng();
        let mut table = lock(&self.table);
        let mut code = random_code(&mut generator, CODE_LENGTH);
        while table.contains_key(&code) {
            code = random_code(&mut generator, CODE_LENGTH);
        }
        let open = Arc::new(OpenRoom {
            rooms: Arc::clone(self),
            code,
            key: random_code(&mut generator, KEY_LENGTH),
            opened: Instant::now(),
            opener,
            state: Mutex::new(State { room, inboxes: HashMap::new(), is_listed: true, history_rows: 0 }),
            reschedule: Notify::new(),
        });
        let (seat, welcome) = open.enter(host, name, true)?;
        table.insert(open.code.clone(), Arc::clone(&open));
        table.insert(open.key.clone(), Arc::clone(&open));
        let key = Some(open.key.clone());
        tokio::spawn(self.shutdown.clone().run_until_cancelled_owned(open.keep_time()));
        Ok((seat, Welcome { key, ..welcome }))
    }

    /// The caller is to hold its address's turn to guess.
    pub fn join(
        &self,
        member: PlayerId,
        name: Option<Name>,
        code_or_key: &str,
    ) -> Result<(Seat, Welcome), Refusal> {
        let typed = code_or_key.to_ascii_uppercase();
        let open = lock(&self.table).get(&typed).cloned().ok_or(Refusal::NoSuchRoom)?;
        open.enter(member, name, typed == open.key)
    }
}

impl OpenRoom {
    fn enter(
        self: &Arc<Self>,
        member: PlayerId,
        name: Option<Name>,
        has_key: bool,
    ) -> Result<(Seat, Welcome), Refusal> {
        let inbox = Arc::new(Notify::new());
        let (snapshot, unpaid) = self.change(|state, now| {
            state.room.join(member, name, has_key, now)?;
            state.inboxes.insert(member, Arc::clone(&inbox));
            Ok((state.room.snapshot(), state.room.take_push_cost()))
        })?;
        let welcome = Welcome { member, code: self.code.clone(), key: None, snapshot };
        Ok((Seat { open: Arc::clone(self), member, inbox, unpaid }, welcome))
    }

    /// The one way to the room. Whatever `change` did, this wakes those whom it concerns.
    fn change<T>(&self, change: impl FnOnce(&mut State, Duration) -> T) -> T {
        let mut state = lock(&self.state);
        let (deadline, rounds) = (state.room.next_deadline(), state.room.rounds_finished());
        let result = change(&mut state, self.opened.elapsed());
        if state.room.rounds_finished() != rounds {
            self.account_for_history(&mut state);
        }
        // Any cost that nobody took is the clock's or a leaver's, and is not for the next caller to pay.
        state.room.take_push_cost();
        for member in state.room.take_members_to_wake() {
            if let Some(inbox) = state.inboxes.get(&member) {
                inbox.notify_one();
            }
        }
        let has_closed = state.is_listed && state.room.is_closed();
        if has_closed || state.room.next_deadline() != deadline {
            self.reschedule.notify_one();
        }
        if has_closed {
            state.is_listed = false;
            self.opener.allowances().history_rows.fetch_sub(state.history_rows, Relaxed);
            // The table's lock is always taken before a room's.
            drop(state);
            let mut table = lock(&self.rooms.table);
            table.remove(&self.code);
            table.remove(&self.key);
        }
        result
    }

    /// Keeps as much history as the opener's other rooms leave space for.
    fn account_for_history(&self, state: &mut State) {
        let total = &self.opener.allowances().history_rows;
        let elsewhere = total.fetch_sub(state.history_rows, Relaxed) - state.history_rows;
        state.history_rows = state.room.trim_history(MAX_HISTORY_ROWS.saturating_sub(elsewhere));
        total.fetch_add(state.history_rows, Relaxed);
    }

    /// The room's only task. It does nothing but tick the room at its deadlines, until it closes.
    async fn keep_time(self: Arc<Self>) {
        loop {
            let (is_closed, deadline) = self.change(|state, now| {
                state.room.tick(now);
                (state.room.is_closed(), state.room.next_deadline())
            });
            if is_closed {
                return;
            }
            tokio::select! {
                () = self.reschedule.notified() => {}
                () = sleep_until(self.opened + deadline.unwrap_or_default()), if deadline.is_some() => {}
            }
        }
    }
}

impl Seat {
    /// Also gives the room as the request left it.
    pub fn ask(&mut self, request: Request) -> (Result<Response, Refusal>, Arc<Snapshot>) {
        self.open.change(|state, now| {
            let response = state.room.ask(self.member, request, now);
            self.unpaid += state.room.take_push_cost();
            (response, state.room.snapshot())
        })
    }

    /// The cost, in lines, of the pushes that this member has caused since the last call.
    pub fn take_push_cost(&mut self) -> usize {
        std::mem::take(&mut self.unpaid)
    }

    /// Notes that this member has sent a line.
    pub fn touch(&self) {
        self.open.change(|state, now| state.room.touch(now));
    }

    pub fn last_used(&self) -> Instant {
        self.open.opened + self.open.change(|state, now| state.room.last_used(now))
    }

    /// Waits until there may be news for this member. Cancel safe, and never queues: a slow member
    /// skips to the latest snapshot, and holds nobody up.
    pub async fn news(&self) -> Arc<Snapshot> {
        self.inbox.notified().await;
        self.open.change(|state, _| state.room.snapshot())
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.open.change(|state, now| {
            state.inboxes.remove(&self.member);
            state.room.leave(self.member, now);
        });
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::games::Progress;
    use crate::rooms::Deal;
    use crate::screen::Outcome;
    use crate::services::Addresses;
    use crate::testing::library_of;
    use crate::words::Deck;

    fn address() -> Arc<PerAddress> {
        Arc::new(Addresses::new(1, 0)).get([192, 0, 2, 1].into())
    }

    #[tokio::test]
    async fn the_rooms_of_one_address_share_a_bound_on_their_history() {
        let (registry, library) =
            (Arc::new(Rooms::new(CancellationToken::new())), Arc::new(library_of(&["cat"])));
        let address = address();
        let play_100_rounds = || {
            let room = Room::new(Arc::clone(&library), Deck::new(1, 1));
            let (mut host, welcome) = registry.open(room, 0, None, Arc::clone(&address)).unwrap();
            let _members: Vec<_> =
                (1..100).map(|id| registry.join(id, None, &welcome.code).unwrap()).collect();
            for _ in 0..100 {
                assert!(host.ask(Request::Deal(Deal::ToEveryone("".into()))).0.is_ok());
                assert!(host.ask(Request::Stop).0.is_ok());
            }
            (host.ask(Request::Who).1.history.len(), host)
        };
        let (rounds_kept, hosts): (Vec<usize>, Vec<Seat>) = (0..6).map(|_| play_100_rounds()).unzip();
        assert_eq!(rounds_kept, [100, 100, 100, 100, 76, 1]);
        drop(hosts);
        assert_eq!(play_100_rounds().0, 100);
    }

    #[tokio::test]
    async fn a_thousand_rooms_of_random_comings_and_goings_leave_nothing_behind() {
        let (registry, library) =
            (Arc::new(Rooms::new(CancellationToken::new())), Arc::new(library_of(&["cat", "dog"])));
        let mut random = ChaCha8Rng::seed_from_u64(7);
        let (mut seats, mut codes, mut rooms) = (Vec::new(), Vec::new(), Vec::new());
        let (mut ids, address) = (1.., address());
        while rooms.len() < 1000 {
            let id = ids.next().unwrap();
            let chosen = random.random_range(..seats.len().max(1));
            let request = match random.random_range(0..10) {
                action if action == 0 || seats.is_empty() => {
                    let (seat, welcome) = registry
                        .open(
                            Room::new(Arc::clone(&library), Deck::new(1, id)),
                            id,
                            None,
                            Arc::clone(&address),
                        )
                        .unwrap();
                    codes.extend([welcome.code, welcome.key.unwrap()]);
                    rooms.push(Arc::downgrade(&seat.open));
                    seats.push(seat);
                    continue;
                }
                1..=3 => {
                    let code = &codes[random.random_range(codes.len().saturating_sub(20)..codes.len())];
                    seats.extend(registry.join(id, None, code).ok().map(|(seat, _)| seat));
                    continue;
                }
                4..=6 => {
                    seats.swap_remove(chosen);
                    continue;
                }
                7 => Request::Deal(Deal::ToEveryone("".into())),
                8 => Request::Report { round: 1, progress: Progress::default(), outcome: Some(Outcome::Won) },
                _ => Request::Kick(Name::numbered(2)),
            };
            let _ = seats[chosen].ask(request);
        }
        assert!(registry.count() > 0);
        seats.clear();
        assert!(lock(&registry.table).is_empty());
        while rooms.iter().any(|room| room.strong_count() > 0) {
            tokio::task::yield_now().await;
        }
    }
}
