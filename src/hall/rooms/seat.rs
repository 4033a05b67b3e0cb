//! One player's membership of a room.

use std::sync::Arc;
use std::task::{Context, Poll};

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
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

/// A visit's handle to the open room that it is in.
///
/// Dropping it counts as a dropped connection. To leave by choice, call [`Self::leave`].
pub struct Seat {
    pub(super) open: Arc<OpenRoom>,
    pub(super) member: PlayerId,
    news: mpsc::Receiver<()>,
    /// The cost of the pushes that this member has caused, and not yet paid for.
    unpaid: usize,
    /// The host key of a friends' room, if this member came in by it. The goodbye at a restart gives it back to them.
    pub host_key: Option<Box<str>>,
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
        let (wake, news) = mpsc::channel(1);
        open.change(|state, now| {
            // It may have been replaced since it was looked up.
            if typed != state.listing.code && typed != state.listing.key {
                return Err(Refusal::NoSuchRoom);
            }
            let view =
                state.room.join(Entrance { id: member, name, has_key: typed == state.listing.key }, now)?;
            state.inboxes.insert(member, Inbox { wake, commit: None, address: Arc::clone(joiner.address) });
            let (clock, is_lasting) = (open.clock(), open.directory.store.is_lasting());
            let welcome = Welcome {
                member,
                key: None,
                clock,
                snapshot: state.room.snapshot(),
                view,
                is_lasting,
                page: None,
            };
            Ok((
                Self {
                    open: Arc::clone(open),
                    member,
                    news,
                    unpaid: take_cost(&mut state.room),
                    host_key: None,
                },
                welcome,
            ))
        })
    }

    /// Gives a visit that was handed over its seat again. It must then [`Self::come_back`].
    pub(super) fn reclaim(
        open: &Arc<OpenRoom>,
        ticket: &SeatTicket,
        address: &Arc<PerAddress>,
    ) -> Result<Self, Refusal> {
        let ((wake, news), member) = (mpsc::channel(1), ticket.member);
        open.change(|state, now| {
            if !state.room.reclaim_seat(member, &ticket.name, now) {
                return Err(Refusal::NameTaken);
            }
            state.inboxes.insert(member, Inbox { wake, commit: None, address: Arc::clone(address) });
            Ok(Self { open: Arc::clone(open), member, news, unpaid: 0, host_key: None })
        })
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

    /// Notes that this member has sent a line.
    pub fn touch(&self) {
        self.open.change(|state, now| state.room.touch(now));
    }

    pub fn last_used(&self) -> Instant {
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
        self.open.change(|state, now| state.room.step_away(self.member, now))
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

impl Drop for Seat {
    fn drop(&mut self) {
        // The inbox goes last, since it says who pays for the result of a board that is left.
        self.open.change(|state, now| state.room.leave(self.member, Departure::Dropped, now));
        self.open.remove_inbox(self.member);
    }
}
