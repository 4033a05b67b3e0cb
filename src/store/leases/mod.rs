//! Leases: of all the instances on one database, only the one that holds a room's lease serves the room.
//!
//! On SQLite, a lease lasts exactly as long as its holder's process, so it is never renewed. On PostgreSQL it
//! lasts for [`LEASE_TIME`] after each renewal. This file keeps the leases that this instance holds, `table` has
//! the SQL, and `instance` tells whether another holder is still running.

mod instance;
mod table;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

pub use instance::Instance;
use table::LEASE_TIME;
pub use table::{Claim, claim, release};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::calls::Pending;
use super::connections::Purpose;
use super::error::{Fault, StoreError};
use super::schema::as_code;
use super::writer::Write;
use super::{Core, Store};
use crate::records::{ClassId, KeyHash};
use crate::sync::lock;

/// Both the pause between renewals and the most that one may take, so two in a row can fail and do no harm.
const RENEWAL_TIME: Duration = Duration::from_millis(1500);

/// A holder that cannot renew gives up this long after it last asked to, before anyone else can take over.
const GIVE_UP_TIME: Duration = LEASE_TIME.saturating_sub(Duration::from_secs(1));
const GIVE_UP_CHECK: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RoomId {
    Class(ClassId),
    Friends { code: String, key_hash: KeyHash },
}

impl RoomId {
    /// Its name in the table.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Class(id) => format!("class {}", id.0),
            Self::Friends { code, .. } => format!("room {code}"),
        }
    }
}

/// The right to serve a room. The store renews it, and releases it when the room's last `Lease` is dropped,
/// after every write that was queued before. The default is for a room that no other instance could ask for.
#[derive(Default)]
pub struct Lease(Option<Arc<Held>>);

/// The leases that this instance holds, by their rooms' names.
#[derive(Default)]
pub struct HeldLeases(Mutex<HashMap<String, Weak<Held>>>);

struct Held {
    core: Arc<Core>,
    claim: Claim,
    lost: CancellationToken,
    /// When the last claim or renewal that succeeded was asked for.
    confirmed: Mutex<Option<Instant>>,
}

impl Store {
    /// Refuses with `Elsewhere`. `address` is this instance's `--advertise`. Claim a class before loading or
    /// changing it, which also marks it as used. Claiming a room again gives another handle to the same lease.
    ///
    /// A friends' room exists only where it was opened, so its lease only tells other instances where it is.
    /// With no `address` none is written, and if the database fails the claim still succeeds.
    pub fn claim(&self, room: RoomId, address: Option<&str>) -> Pending<Lease> {
        let is_class = matches!(room, RoomId::Class(_));
        if !is_class && address.is_none() {
            return Pending::new(async { Ok(Lease::default()) });
        }
        let mut claim = Claim { room, address: address.map(str::to_owned), is_retaking: false };
        // It is held from now, so that a claim which is committed after its caller has gone is released again.
        let (held, asked) = (hold(&self.core, &claim), Instant::now());
        claim.is_retaking = lock(&held.confirmed).is_some();
        let claimed = if is_class {
            self.core.write_or_withdraw(Write::Claim(claim), || {})
        } else {
            self.core.write(Write::Claim(claim))
        };
        Pending::new(async move {
            match claimed.await {
                Ok(()) => held.confirm(asked),
                Err(StoreError::Unavailable) if !is_class => {}
                Err(error) => return Err(error),
            }
            Ok(Lease(Some(held)))
        })
    }

    /// The address of another instance that serves the friends' room with this code or key, in any case.
    /// `address` is this instance's `--advertise`; with none, it is alone and nothing is read.
    pub fn find_room(&self, code_or_key: &str, address: Option<&str>) -> Pending<Option<String>> {
        let (Some(code), Some(address)) = (as_code(code_or_key), address.map(str::to_owned)) else {
            return Pending::new(async { Ok(None) });
        };
        let (core, key) = (Arc::clone(&self.core), KeyHash::of(code_or_key));
        self.core.read(Purpose::Lookups, move |db| {
            Box::pin(async move {
                let Some(connections) = core.backend.opened() else { return Ok(None) };
                table::find(db, &connections.instance, (code, key), &address).await
            })
        })
    }
}

impl Lease {
    /// Looks at the clock itself: a process that was frozen may read a player's line before any timer rings.
    pub fn is_lost(&self) -> bool {
        self.0.as_ref().is_some_and(|held| {
            held.give_up_if_lapsed();
            held.lost.is_cancelled()
        })
    }

    /// Ends when the room must no longer be served here. Cancel safe, and it does not keep the lease alive.
    pub fn lost(&self) -> impl Future<Output = ()> + Send + Sync + use<> {
        self.0.as_ref().map(|held| held.lost.clone()).unwrap_or_default().cancelled_owned()
    }
}

impl Held {
    /// Whether it is given up if it cannot be renewed. An instance with no address is taken to be alone, and
    /// no other can serve a friends' room, so those play on while the database is away.
    fn can_lapse(&self) -> bool {
        self.core.backend.is_postgres()
            && self.claim.address.is_some()
            && matches!(self.claim.room, RoomId::Class(_))
    }

    fn give_up_if_lapsed(&self) {
        if self.can_lapse() && lock(&self.confirmed).is_some_and(|asked| asked.elapsed() >= GIVE_UP_TIME) {
            self.lost.cancel();
        }
    }

    fn confirm(&self, asked: Instant) {
        let mut confirmed = lock(&self.confirmed);
        *confirmed = Some(asked).max(*confirmed);
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let (room, mut leases) = (self.claim.room.name(), lock(&self.core.leases.0));
        // The room may have been claimed again already, and have a new entry.
        if leases.get(&room).is_some_and(|entry| entry.strong_count() == 0) {
            leases.remove(&room);
            // This is queued under the lock, so that it cannot come after a new claim of the same room.
            drop(self.core.write(Write::Release(room)));
        }
    }
}

impl HeldLeases {
    /// Dropping a lease takes the lock, so none is looked at while the lock is held.
    fn all(&self) -> Vec<Arc<Held>> {
        lock(&self.0).values().filter_map(Weak::upgrade).collect()
    }
}

fn hold(core: &Arc<Core>, claim: &Claim) -> Arc<Held> {
    let mut leases = lock(&core.leases.0);
    let earlier = leases.get(&claim.room.name()).and_then(Weak::upgrade);
    let held = earlier.clone().filter(|held| !held.lost.is_cancelled()).unwrap_or_else(|| {
        Arc::new(Held {
            core: Arc::clone(core),
            claim: claim.clone(),
            lost: CancellationToken::new(),
            confirmed: Mutex::new(None),
        })
    });
    leases.insert(claim.room.name(), Arc::downgrade(&held));
    // The lock must go before `earlier` does, in case that is the last handle to a lost lease.
    drop(leases);
    held
}

/// For a store that is closing.
pub(super) fn release_all(core: &Core) {
    for held in core.leases.all() {
        held.lost.cancel();
        drop(core.write(Write::Release(held.claim.room.name())));
    }
}

pub(super) async fn keep_renewing(core: Arc<Core>) {
    let renewing = async {
        loop {
            sleep(RENEWAL_TIME).await;
            if lock(&core.leases.0).is_empty() {
                continue;
            }
            match timeout(RENEWAL_TIME, renew(&core)).await.unwrap_or(Err(Fault::Slow)) {
                Ok(()) => core.backend.health.read_succeeded(),
                Err(fault) => core.backend.health.read_failed(&fault),
            }
        }
    };
    let giving_up = async {
        loop {
            sleep(GIVE_UP_CHECK).await;
            core.leases.all().iter().for_each(|held| held.give_up_if_lapsed());
        }
    };
    tokio::join!(renewing, giving_up);
}

/// Has a connection of its own, since it must not wait behind a queue of writes.
async fn renew(core: &Arc<Core>) -> Result<(), Fault> {
    // A claim that is committed during the renewal may be missing from its answer, and is not lost.
    let (confirmed, unconfirmed): (Vec<_>, Vec<_>) =
        core.leases.all().into_iter().partition(|held| lock(&held.confirmed).is_some());
    let (confirmed, unconfirmed) = (downgrade(confirmed), downgrade(unconfirmed));
    let (connections, asked) = (core.backend.made().await?, Instant::now());
    let mut connection = connections.lock(Purpose::Leases).await;
    let renewed = table::renew(connection.ready().await?, connections.instance.id).await?;
    let renewed: HashSet<String> = renewed.into_iter().collect();

    for held in confirmed.iter().chain(&unconfirmed).filter_map(Weak::upgrade) {
        if renewed.contains(&held.claim.room.name()) {
            held.confirm(asked);
        }
    }
    for held in confirmed.iter().filter_map(Weak::upgrade) {
        if renewed.contains(&held.claim.room.name()) || held.lost.is_cancelled() {
            continue;
        }
        if held.can_lapse() {
            held.lost.cancel();
        } else {
            tokio::spawn(retake(held));
        }
    }
    // A lease whose release failed would otherwise be renewed for ever.
    let leases = lock(&core.leases.0);
    for room in renewed.into_iter().filter(|room| !leases.contains_key(room)) {
        drop(core.write(Write::Release(room)));
    }
    Ok(())
}

/// A slow renewal must not keep a lease from being released.
fn downgrade(leases: Vec<Arc<Held>>) -> Vec<Weak<Held>> {
    leases.iter().map(Arc::downgrade).collect()
}

/// If the database does not answer, the next renewal tries again.
async fn retake(held: Arc<Held>) {
    let claim = Write::Claim(Claim { is_retaking: true, ..held.claim.clone() });
    if let Err(StoreError::Elsewhere(_)) = held.core.write_or_withdraw(claim, || {}).await {
        held.lost.cancel();
    }
}
