//! One player's membership of a room.

use std::sync::Arc;
use std::task::{Context, Poll};

use serde::{Deserialize, Serialize};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::Instant;

use super::costs::take_cost;
use super::open_room::{Inbox, OpenRoom, State};
use super::registry::Joiner;
use crate::limits::PerAddress;
use crate::records::{ClassId, KeyHash};
use crate::rooms::{
    Comeback, Departure, Entrance, Name, PlayerId, Refusal, Request, Response, Snapshot, Welcome,
};
use crate::store::Commit;

/// A visit's handle to the open room that it is in. A projector has one too, though it is no member.
///
/// Dropping it counts as a dropped connection. To leave by choice, call [`Self::leave`].
pub struct Seat {
    pub(super) open: Arc<OpenRoom>,
    pub(super) member: PlayerId,
    news: mpsc::Receiver<()>,
    /// The cost of the work that this member has caused, such as pushes, and not yet paid for.
    pub(super) unpaid: usize,
    /// The host key of a friends' room, if this member came in by it. The goodbye at a restart gives it back to them.
    pub host_key: Option<Box<str>>,
    /// Set for a projector, which it counts toward the limit of its address.
    projector: Option<OwnedSemaphorePermit>,
}

/// What a visit that is handed over needs to find its seat again. Later releases must read it.
#[derive(Serialize, Deserialize)]
pub struct SeatTicket {
    /// A class is found by its id, since its code may be replaced meanwhile.
    pub(super) class: Option<i64>,
    pub(super) code: String,
    member: PlayerId,
    name: Name,
}

impl Seat {
    /// `typed` is the hash of the room's code or of its key.
    pub(super) fn take(
        open: &Arc<OpenRoom>,
        joiner: &Joiner<'_>,
        typed: KeyHash,
    ) -> Result<(Self, Welcome), Refusal> {
        let (member, name) = (joiner.id, joiner.name.clone());
        open.change(|state, now| {
            let view = state.room.join(Entrance { id: member, name, has_key: is_key(typed, state)? }, now)?;
            let seat = Self::new(open, state, member, joiner.address);
            let welcome = seat.welcome(state);
            Ok((seat, Welcome { view, ..welcome }))
        })
    }

    /// `is_apart` says that its address has its share of seats among strangers already.
    pub(super) fn take_public(
        table: &Arc<OpenRoom>,
        joiner: &Joiner<'_>,
        is_apart: bool,
    ) -> Result<(Self, Welcome), Refusal> {
        table.change(|state, now| {
            let view = state.room.seat_stranger(joiner.id, joiner.name.clone(), now)?;
            let seat = Self::new(table, state, joiner.id, joiner.address);
            state.inboxes.entry(joiner.id).and_modify(|inbox| inbox.is_apart = is_apart);
            let welcome = seat.welcome(state);
            Ok((seat, Welcome { view, ..welcome }))
        })
    }

    /// `typed` must be the hash of a class's key.
    pub(super) fn for_projector(
        open: &Arc<OpenRoom>,
        joiner: &Joiner<'_>,
        typed: KeyHash,
    ) -> Result<(Self, Welcome), Refusal> {
        open.change(|state, now| {
            if !is_key(typed, state)? {
                return Err(Refusal::NotHost);
            }
            // A room that is not listed yet is being woken, which would start its clock.
            if !state.is_listed && open.class.is_some() && state.room.snapshot().running.is_some() {
                return Err(Refusal::Paused);
            }
            let permit = joiner.address.admit_projector().ok_or(Refusal::TooManyProjectors)?;
            state.room.add_projector(joiner.id, now)?;
            let mut seat = Self::new(open, state, joiner.id, joiner.address);
            seat.projector = Some(permit);
            let welcome = seat.welcome(state);
            Ok((seat, welcome))
        })
    }

    /// Gives a visit that was handed over its seat again. It must then [`Self::come_back`].
    pub(super) fn reclaim(
        open: &Arc<OpenRoom>,
        ticket: &SeatTicket,
        address: &Arc<PerAddress>,
    ) -> Result<Self, Refusal> {
        open.change(|state, now| {
            if !state.room.reclaim_seat(ticket.member, &ticket.name, now) {
                return Err(Refusal::NameTaken);
            }
            Ok(Self::new(open, state, ticket.member, address))
        })
    }

    /// For someone whom the room has just let in. They pay for the news of that.
    fn new(open: &Arc<OpenRoom>, state: &mut State, member: PlayerId, address: &Arc<PerAddress>) -> Self {
        let (wake, news) = mpsc::channel(1);
        state.inboxes.insert(member, Inbox::new(wake, address));
        let unpaid = take_cost(&mut state.room);
        Self { open: Arc::clone(open), member, news, unpaid, host_key: None, projector: None }
    }

    fn welcome(&self, state: &mut State) -> Welcome {
        Welcome {
            member: self.member,
            key: None,
            clock: self.open.clock(),
            snapshot: state.room.snapshot(),
            view: None,
            is_lasting: self.open.directory.store.is_lasting(),
            page: None,
        }
    }

    /// `None` for someone who has been sent out, and for a teacher, who comes back by her host key.
    pub fn ticket(&self) -> Option<SeatTicket> {
        self.open.read(|State { room, .. }| {
            if room.policy().host_needs_key && room.is_host(self.member) {
                return None;
            }
            let (class, code) = (self.open.class.map(|class| class.0), room.code().to_owned());
            Some(SeatTicket { class, code, member: self.member, name: room.name_of(self.member)?.clone() })
        })
    }

    /// The room's number in the log.
    pub fn room_number(&self) -> u64 {
        self.open.number
    }

    pub fn class(&self) -> Option<ClassId> {
        self.open.class
    }

    /// Runs `Room::ask` under the room's lock, on the caller's task. Returns the response, and a snapshot of the
    /// room as the request left it.
    pub fn ask(&mut self, request: Request) -> (Result<Response, Refusal>, Arc<Snapshot>) {
        self.open.change(|state, now| {
            let response = state.room.ask(self.member, request, now);
            self.unpaid += take_cost(&mut state.room);
            (response, state.room.snapshot())
        })
    }

    /// The cost, in lines, of the pushes that this member has caused since the last call.
    pub fn take_push_cost(&mut self) -> usize {
        std::mem::take(&mut self.unpaid)
    }

    /// The write of this member's latest result in a class, unless it has been taken already.
    pub fn take_commit(&self) -> Option<Commit> {
        self.open.take_commit(self.member)
    }

    /// Notes that this member has sent a line. A projector's lines keep nobody else from idling out.
    pub fn touch(&self) {
        if self.projector.is_none() {
            self.open.change(|state, now| state.room.touch(now));
        }
    }

    /// When the room was last in use. To a projector it always is, so that never idles out.
    pub fn last_used(&self) -> Instant {
        if self.projector.is_some() {
            return Instant::now();
        }
        self.open.instant_at(self.open.read(|state| state.room.last_used(self.open.now())))
    }

    /// Ready when there may be news for this member. News never queues: a slow member skips to the
    /// latest snapshot, and holds nobody up.
    pub fn poll_news(&mut self, context: &mut Context<'_>) -> Poll<Arc<Snapshot>> {
        // The lease is looked at on every wake, so that its loss is told before a waiting guess is judged.
        if self.open.class.is_some() {
            self.open.close_if_lease_lost();
        }
        match self.news.poll_recv(context) {
            Poll::Ready(Some(())) => Poll::Ready(self.snapshot()),
            Poll::Ready(None) | Poll::Pending => Poll::Pending,
        }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.open.snapshot()
    }

    /// For a member who has dropped and may resume. Returns false if the seat cannot be kept.
    pub fn step_away(&self) -> bool {
        self.projector.is_none() && self.open.change(|state, now| state.room.step_away(self.member, now))
    }

    pub fn come_back(&mut self) -> Comeback {
        self.open.change(|state, now| {
            let view = state.room.come_back(self.member, now);
            self.unpaid += take_cost(&mut state.room);
            Comeback { clock: self.open.clock(), snapshot: state.room.snapshot(), view }
        })
    }

    /// Forfeits any board, and gives the write of that result if it is a class's.
    pub fn leave(self) -> Option<Commit> {
        self.open.change(|state, now| state.room.leave(self.member, Departure::Left, now));
        self.take_commit()
    }
}

/// Whether `typed` is the hash of the room's key, and not of its code. Either may have been replaced since it was
/// looked up.
fn is_key(typed: KeyHash, state: &State) -> Result<bool, Refusal> {
    if typed != state.listing.code && typed != state.listing.key {
        return Err(Refusal::NoSuchRoom);
    }
    Ok(typed == state.listing.key)
}

impl Drop for Seat {
    fn drop(&mut self) {
        // The inbox goes last, since it says who pays for the result of a board that is left.
        self.open.change(|state, now| state.room.leave(self.member, Departure::Dropped, now));
        self.open.remove_inbox(self.member);
    }
}
