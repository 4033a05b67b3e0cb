//! The open rooms, by code and by key, and a connection's seat in one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::room::Room;
use super::{Answer, MemberId, Name, Refusal, Request, Round, Snapshot, Welcome, codes};
use crate::library::Library;
use crate::sync::lock;
use crate::words::Deck;

#[derive(Default)]
pub struct Registry {
    /// Each room is here twice: under its code and under its key.
    doors: Mutex<HashMap<String, Arc<Open>>>,
}

struct Open {
    code: String,
    key: String,
    opened: Instant,
    room: Mutex<Room>,
    news: watch::Sender<Arc<Snapshot>>,
}

/// Membership of a room. Dropping it leaves, and the last to leave closes the room.
pub struct Seat {
    registry: Arc<Registry>,
    open: Arc<Open>,
    member: MemberId,
    news: watch::Receiver<Arc<Snapshot>>,
}

impl Registry {
    pub fn room_count(&self) -> usize {
        lock(&self.doors).len() / 2
    }

    pub fn open(
        self: &Arc<Self>,
        member: MemberId,
        name: Option<Name>,
        library: Arc<Library>,
        deck: Deck,
    ) -> Result<(Seat, Welcome), Refusal> {
        // Seeded by the operating system, and never by `--seed`.
        let mut generator = rand::rng();
        let mut doors = lock(&self.doors);
        let mut code = codes::room_code(&mut generator);
        while doors.contains_key(&code) {
            code = codes::room_code(&mut generator);
        }
        let open = Arc::new(Open {
            code,
            key: codes::host_key(&mut generator),
            opened: Instant::now(),
            room: Mutex::new(Room::new(library, deck)),
            news: watch::Sender::default(),
        });
        let (seat, welcome) = self.enter(Arc::clone(&open), member, name, true)?;
        doors.insert(open.code.clone(), Arc::clone(&open));
        doors.insert(open.key.clone(), Arc::clone(&open));
        Ok((seat, Welcome { key: Some(open.key.clone()), ..welcome }))
    }

    pub fn join(
        self: &Arc<Self>,
        member: MemberId,
        name: Option<Name>,
        code_or_key: &str,
    ) -> Result<(Seat, Welcome), Refusal> {
        let door = code_or_key.to_ascii_uppercase();
        let open = lock(&self.doors).get(&door).cloned().ok_or(Refusal::NoSuchRoom)?;
        let has_key = door == open.key;
        self.enter(open, member, name, has_key)
    }

    /// The welcome shows the room at the very moment of joining. A later snapshot could already hold
    /// a round for this member, which they would take for one that began without them.
    fn enter(
        self: &Arc<Self>,
        open: Arc<Open>,
        member: MemberId,
        name: Option<Name>,
        has_key: bool,
    ) -> Result<(Seat, Welcome), Refusal> {
        let news = open.news.subscribe();
        let snapshot =
            open.change(|room, now| room.join(member, name, has_key, now).map(|()| room.snapshot()))?;
        let welcome = Welcome { member, code: open.code.clone(), key: None, snapshot };
        Ok((Seat { registry: Arc::clone(self), open, member, news }, welcome))
    }
}

impl Open {
    /// Publishes under the room's lock, so that snapshots never go out of order.
    fn change<T>(&self, change: impl FnOnce(&mut Room, Duration) -> T) -> T {
        let mut room = lock(&self.room);
        let result = change(&mut room, self.opened.elapsed());
        if let Some(snapshot) = room.take_news() {
            self.news.send_replace(snapshot);
        }
        result
    }
}

impl Seat {
    pub fn ask(&self, request: Request) -> Result<Answer, Refusal> {
        self.open.change(|room, now| room.ask(self.member, request, now))
    }

    /// Notes that this member has sent a line.
    pub fn touch(&self) {
        self.open.change(Room::touch);
    }

    pub fn last_used(&self) -> Instant {
        self.open.opened + self.open.change(|room, now| room.last_used(now))
    }

    pub fn latest(&mut self) -> Arc<Snapshot> {
        Arc::clone(&self.news.borrow_and_update())
    }

    /// Waits until [`Self::latest`] has something new. Cancel safe.
    ///
    /// Every waiting member also watches the round's timer, so a room needs no task of its own.
    pub async fn changed(&mut self) {
        let deadline = self.news.borrow().running.as_ref().and_then(Round::deadline);
        let time_up = async {
            match deadline {
                Some(deadline) => sleep_until(self.open.opened + deadline).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            _ = self.news.changed() => {}
            () = time_up => self.open.change(Room::tick),
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let has_closed = self.open.change(|room, now| {
            let was_closed = room.is_closed();
            room.leave(self.member, now);
            room.is_closed() && !was_closed
        });
        if has_closed {
            let mut doors = lock(&self.registry.doors);
            doors.remove(&self.open.code);
            doors.remove(&self.open.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::rooms::Deal;
    use crate::screen::Outcome;
    use crate::testing::library_of;
    use crate::words::Selection;

    #[test]
    fn a_thousand_rooms_of_random_comings_and_goings_leave_nothing_behind() {
        let (registry, library) = (Arc::new(Registry::default()), Arc::new(library_of(&["cat", "dog"])));
        let mut random = ChaCha8Rng::seed_from_u64(7);
        let (mut seats, mut doors, mut rooms) = (Vec::new(), Vec::new(), Vec::new());
        let mut ids = 1..;
        while rooms.len() < 1000 {
            let id = ids.next().unwrap();
            let chosen = random.random_range(..seats.len().max(1));
            let request = match random.random_range(0..10) {
                action if action == 0 || seats.is_empty() => {
                    let (seat, welcome) =
                        registry.open(id, None, Arc::clone(&library), Deck::new(1, id)).unwrap();
                    doors.extend([welcome.code, welcome.key.unwrap()]);
                    rooms.push(Arc::downgrade(&seat.open));
                    seats.push(seat);
                    continue;
                }
                1..=3 => {
                    let door = &doors[random.random_range(doors.len().saturating_sub(20)..doors.len())];
                    seats.extend(registry.join(id, None, door).ok().map(|(seat, _)| seat));
                    continue;
                }
                4..=6 => {
                    seats.swap_remove(chosen);
                    continue;
                }
                7 => Request::Deal(Deal::ToEveryone(Selection::default())),
                8 => Request::Report { round: 1, misses: 0, found: 3, outcome: Some(Outcome::Won) },
                _ => Request::Kick(Name::numbered(2)),
            };
            let _ = seats[chosen].ask(request);
        }
        assert!(registry.room_count() > 0);
        seats.clear();
        assert!(lock(&registry.doors).is_empty());
        assert!(rooms.iter().all(|room| room.upgrade().is_none()));
    }
}
