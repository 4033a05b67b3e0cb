//! Erases what nobody has used for a long time, and deletes the rows of erased classes.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use sqlx::{AnyConnection, query, query_scalar};
use tokio::time::{Instant, sleep_until};

use super::Core;
use super::classes::count_classes;
use super::connections::Purpose;
use super::error::StoreError;
use super::handovers::HANDOVER_TIME;
use super::results::{AFTER_ALL, BEFORE_ALL, page_start};
use super::schema::millis;
use super::writer::{Applied, Write, found};
use crate::records::ClassId;

const DAY: Duration = Duration::from_secs(86_400);

/// Over a year, so that what is used once a year is still there.
const LIFETIME: Duration = DAY.saturating_mul(400);

/// For a class with no results and no list, which was probably only a trial.
const BARE_CLASS_LIFETIME: Duration = DAY.saturating_mul(14);

/// Each statement erases a little of what was last used before `$1`, so that other writes go on meanwhile.
/// A class that may have results is only marked as erased here.
const RULES: [(Duration, &str); 6] = [
    (
        LIFETIME,
        "DELETE FROM players WHERE used < $1 AND key_hash IN (SELECT key_hash FROM players WHERE used < $1 LIMIT 500)",
    ),
    (LIFETIME, "UPDATE classes SET used = 0 WHERE used > 0 AND used < $1"),
    (
        BARE_CLASS_LIFETIME,
        "DELETE FROM classes WHERE used < $1 AND id IN (SELECT id FROM classes AS bare WHERE used < $1
            AND NOT EXISTS (SELECT 1 FROM results WHERE class_id = bare.id)
            AND NOT EXISTS (SELECT 1 FROM lists WHERE class_id = bare.id) LIMIT 50)",
    ),
    (HANDOVER_TIME, "DELETE FROM handovers WHERE saved_at < $1"),
    (DAY.saturating_mul(7), "DELETE FROM daily_scores WHERE day * 86400000 < $1"),
    // Left by an instance that died. The day allows for any difference between the clocks.
    (DAY, "DELETE FROM leases WHERE expires < $1"),
];

/// The first sweep waits, to stay out of the way of everyone who reconnects after a restart.
const FIRST_SWEEP: Duration = Duration::from_secs(60);

/// This is short, so that a handover that nobody took up does not stay long.
const SWEEP_INTERVAL: Duration = Duration::from_secs(600);

/// How soon a sweep that the database cut short is tried again.
const SWEEP_RETRY: Duration = Duration::from_secs(10);

/// The results that one write deletes, which takes about a tenth of a second.
pub const PURGE_ROWS: i64 = 2000;

pub async fn sweep_regularly(core: Arc<Core>) {
    let mut next_sweep = Instant::now() + FIRST_SWEEP;
    loop {
        if let Ok(classes) = core.read(Purpose::Lookups, |db| Box::pin(count_classes(db))).await {
            core.class_pool.set_used(classes);
        }
        let is_due = tokio::select! {
            () = sleep_until(next_sweep) => true,
            () = core.class_erased.notified() => false,
        };
        if is_due {
            next_sweep = Instant::now() + SWEEP_INTERVAL;
        }
        let Some(connections) = core.backend.opened() else { continue };
        let swept = if is_due {
            expire(&core, SystemTime::now()).await
        } else {
            repeat(&core, || Write::Purge).await
        };
        // The writer has logged any failure.
        if swept.is_err() {
            next_sweep = Instant::now() + SWEEP_RETRY;
        } else if is_due {
            connections.rebuild_if_erased().await;
        }
    }
}

/// Erases everything that has expired by `now`.
pub async fn expire(core: &Arc<Core>, now: SystemTime) -> Result<(), StoreError> {
    for (lifetime, rule) in RULES {
        let cutoff = millis(now.checked_sub(lifetime).unwrap_or(UNIX_EPOCH));
        repeat(core, || Write::Expire(rule, cutoff)).await?;
    }
    repeat(core, || Write::Purge).await
}

/// Makes a write again and again, until it finds nothing left to do.
async fn repeat(core: &Arc<Core>, write: impl Fn() -> Write) -> Result<(), StoreError> {
    loop {
        match core.write_or_withdraw(write(), || {}).await {
            Ok(()) => {}
            Err(StoreError::NotFound) => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}

pub async fn apply_rule(db: &mut AnyConnection, rule: &'static str, cutoff: i64) -> Applied {
    Ok(found(query(rule).bind(cutoff).execute(db).await?.rows_affected()))
}

/// Refuses with `NotFound` once no erased class is left.
pub async fn purge_some(db: &mut AnyConnection) -> Applied {
    match query_scalar("SELECT id FROM classes WHERE used = 0 LIMIT 1").fetch_optional(&mut *db).await? {
        Some(id) => purge_some_of(db, ClassId(id)).await.map(Ok),
        None => Ok(Err(StoreError::NotFound)),
    }
}

/// Deletes some of an erased class's results. With the last of them go the class, its list and its pupils.
pub async fn purge_some_of(db: &mut AnyConnection, class: ClassId) -> sqlx::Result<()> {
    let start = page_start(db, class, AFTER_ALL, PURGE_ROWS).await?;
    let delete = query("DELETE FROM results WHERE class_id = $1 AND (played_at, id) >= ($2, $3)");
    delete.bind(class.0).bind(start.0).bind(start.1).execute(&mut *db).await?;
    if start == BEFORE_ALL {
        query("DELETE FROM classes WHERE id = $1").bind(class.0).execute(db).await?;
    }
    Ok(())
}
