//! The leases that this instance holds: taking them, keeping them, and learning that one is lost.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, Once, Weak};
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::connections::{Connections, Lane};
use super::directory::{self, LEASE_TIME};
use super::error::Fault;
use super::worker::Worker;
use super::writer::Write;
use crate::sync::lock;

/// Both the pause between renewals and the most that one may take, so two in a row can fail and do no harm.
const RENEWAL_TIME: Duration = Duration::from_millis(1500);

/// A holder that cannot renew gives up this long after it last asked to, before anyone else can take over.
const GIVE_UP_TIME: Duration = LEASE_TIME.saturating_sub(Duration::from_secs(1));
const GIVE_UP_CHECK: Duration = Duration::from_millis(500);

/// The right to serve a room. The store renews it, and releases it when the room's last `Lease` is dropped,
/// after every write that was queued before.
#[derive(Default)]
pub struct Lease {
    /// With the room's name. `None` where no other instance could ask for the room.
    holder: Option<(Arc<Leases>, String)>,
    lost: CancellationToken,
}

impl Lease {
    /// Looks at the clock itself: a process that was frozen may read a player's line before any timer rings.
    pub fn is_lost(&self) -> bool {
        if let Some((leases, room)) = &self.holder
            && leases.renewing.is_completed()
            && let Some(entry) = lock(&leases.held).get(room)
        {
            entry.give_up_if_lapsed();
        }
        self.lost.is_cancelled()
    }

    /// Ends when the room must no longer be served here. Cancel safe, and it does not keep the lease alive.
    pub fn lost(&self) -> impl Future<Output = ()> + Send + Sync + use<> {
        self.lost.clone().cancelled_owned()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some((leases, room)) = &self.holder else { return };
        let mut held = lock(&leases.held);
        let Some(entry) = held.get_mut(room) else { return };
        entry.handles -= 1;
        if entry.handles == 0 {
            held.remove(room);
            // Queued under the lock, so that it cannot come after a new claim of the same room.
            leases.release(room.clone());
        }
    }
}

pub(super) struct Leases {
    worker: Arc<Worker>,
    /// By the room's name in the table.
    held: Mutex<HashMap<String, Held>>,
    renewing: Once,
}

#[derive(Default)]
struct Held {
    handles: usize,
    lost: CancellationToken,
    /// When the last claim or renewal that succeeded was asked for.
    confirmed: Option<Instant>,
    /// Whether it is given up if it cannot be renewed. An instance with no address is taken to be alone, and
    /// no other can serve a friends' room, so those play on while the database is away.
    can_lapse: bool,
}

impl Held {
    fn give_up_if_lapsed(&self) {
        if self.can_lapse && self.confirmed.is_some_and(|asked| asked.elapsed() >= GIVE_UP_TIME) {
            self.lost.cancel();
        }
    }
}

impl Leases {
    pub fn new(worker: Arc<Worker>) -> Arc<Self> {
        Arc::new(Self { worker, held: Mutex::default(), renewing: Once::new() })
    }

    /// For a store that is closing.
    pub fn release_all(&self) {
        for (room, entry) in lock(&self.held).iter() {
            entry.lost.cancel();
            self.release(room.clone());
        }
    }

    pub fn hold(self: &Arc<Self>, room: String, can_lapse: bool) -> Lease {
        let mut held = lock(&self.held);
        let entry = held.entry(room.clone()).or_default();
        if entry.lost.is_cancelled() {
            (entry.lost, entry.confirmed) = (CancellationToken::new(), None);
        }
        entry.handles += 1;
        entry.can_lapse = can_lapse;
        Lease { holder: Some((Arc::clone(self), room)), lost: entry.lost.clone() }
    }

    pub fn confirm(self: &Arc<Self>, room: &str, asked: Instant) {
        if let Some(entry) = lock(&self.held).get_mut(room) {
            entry.confirmed = entry.confirmed.max(Some(asked));
        }
        if self.worker.backend().opened().is_some_and(Connections::is_postgres) {
            self.renewing.call_once(|| {
                self.worker.spawn(keep_renewing(Arc::downgrade(self)));
                self.worker.spawn(give_up_lapsed(Arc::downgrade(self)));
            });
        }
    }

    fn release(&self, room: String) {
        let backend = Arc::clone(self.worker.backend());
        let write = Write::new(move |db| {
            let (backend, room) = (Arc::clone(&backend), room.clone());
            Box::pin(async move { directory::release(db, &backend, room).await })
        });
        drop(self.worker.write(write.idempotent()));
    }

    /// Has a connection of its own, since it must not wait behind a queue of writes.
    async fn renew(&self, connections: &Connections) -> Result<(), Fault> {
        // A claim that is committed during the renewal may be missing from its answer, and is not lost.
        let expected: Vec<(String, CancellationToken)> = (lock(&self.held).iter())
            .filter(|(_, entry)| entry.confirmed.is_some())
            .map(|(room, entry)| (room.clone(), entry.lost.clone()))
            .collect();
        let asked = Instant::now();
        let mut connection = connections.lock(Lane::Leases).await;
        let renewed = directory::renew(connection.ready().await?, &connections.presence).await?;
        let renewed: HashSet<String> = renewed.into_iter().collect();

        for (room, lost) in expected {
            if !renewed.contains(&room) {
                lost.cancel();
            }
        }
        let mut held = lock(&self.held);
        for room in renewed {
            match held.get_mut(&room) {
                Some(entry) => entry.confirmed = entry.confirmed.max(Some(asked)),
                // Its release failed, and it would be renewed for ever.
                None => self.release(room),
            }
        }
        Ok(())
    }
}

async fn keep_renewing(leases: Weak<Leases>) {
    loop {
        sleep(RENEWAL_TIME).await;
        let Some(leases) = leases.upgrade() else { return };
        let backend = leases.worker.backend();
        let Some(connections) = backend.opened() else { return };
        if lock(&leases.held).is_empty() {
            continue;
        }
        match timeout(RENEWAL_TIME, leases.renew(connections)).await.unwrap_or(Err(Fault::Slow)) {
            Ok(()) => backend.health.read_succeeded(),
            Err(fault) => backend.health.read_failed(&fault),
        }
    }
}

async fn give_up_lapsed(leases: Weak<Leases>) {
    loop {
        sleep(GIVE_UP_CHECK).await;
        let Some(leases) = leases.upgrade() else { return };
        for entry in lock(&leases.held).values() {
            entry.give_up_if_lapsed();
        }
    }
}
