//! A clean stop: the visits and rooms go into the store, and the next server takes them up.
//!
//! 1. Each visit stops where it is. If it has a key and something to lose, it queues itself for the store.
//! 2. Once none is playing any more, the rooms are queued too.
//! 3. When the store has answered, each visit says goodbye, with the line that leads back.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::SetOnce;
use tokio::time::{Instant, timeout};
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::{info, warn};

use super::visitor::{Visitor, moment};
use crate::hall::{Rooms, Seat, SeatTicket};
use crate::library::Library;
use crate::records::KeyHash;
use crate::session::Session;
use crate::store::{Commit, Handover, Store, Subject};

/// How long the rooms wait for the visits to stop. On two cores, 10,000 take well under half of this.
const STOPPING_DEADLINE: Duration = Duration::from_secs(1);

/// What the visits and the stopping server tell each other.
#[derive(Default)]
pub struct Handing {
    playing: TaskTracker,
    visits: AtomicUsize,
    are_rooms_stored: SetOnce<bool>,
}

/// A visit as it is stored. Later releases must read it.
#[derive(Serialize, Deserialize)]
struct SavedVisit {
    seat: Option<SeatTicket>,
    session: String,
}

impl Handing {
    /// A visit holds this for as long as it may still change a room.
    pub fn playing(&self) -> TaskTrackerToken {
        self.playing.token()
    }

    /// Returns `None` if the visitor has nothing to lose.
    pub fn store_visit(&self, visitor: &Visitor, key: KeyHash, store: &Store) -> Option<Commit> {
        if !visitor.session.is_worth_handing_over() {
            return None;
        }
        let seat = visitor.seat.as_deref().and_then(Seat::ticket);
        let saved = SavedVisit { seat, session: visitor.session.save(moment(Instant::now())) };
        let state = serde_json::to_string(&saved).expect("a saved visit holds no map");
        self.visits.fetch_add(1, Relaxed);
        Some(store.hand_over(Handover { subject: Subject::Visit(key), state }))
    }

    /// Call this once, after telling the visits to stop.
    pub async fn store_rooms(&self, rooms: &Rooms, store: &Store) {
        self.playing.close();
        let _ = timeout(STOPPING_DEADLINE, self.playing.wait()).await;
        let commits = futures_util::future::join_all(rooms.hand_over()).await;
        let are_stored = !commits.contains(&false) && store.is_lasting();
        let _ = self.are_rooms_stored.set(are_stored);
        let (visits, rooms) = (self.visits.load(Relaxed), commits.len());
        if visits + rooms == 0 {
            return;
        }
        // The visits were queued before the rooms, but there may have been no rooms.
        if are_stored && store.flush().await.is_ok() && !store.statistics().is_failing {
            info!(visits, rooms, "handed over");
        } else {
            warn!(visits, rooms, "the database did not confirm the handover");
        }
    }

    /// A seat must be held until this is known, or its room would see it drop.
    pub async fn are_rooms_stored(&self) -> bool {
        *self.are_rooms_stored.wait().await
    }
}

/// Reads what [`Handing::store_visit`] wrote. Returns `None` if it cannot be read.
pub fn restore_visit(state: &str, library: &Arc<Library>) -> Option<(Session, Option<SeatTicket>)> {
    let SavedVisit { seat, session } = serde_json::from_str(state).ok()?;
    Some((Session::restore(&session, Arc::clone(library), moment(Instant::now())).ok()?, seat))
}
