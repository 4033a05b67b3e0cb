//! Erases what nobody has used for a long time.

use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use futures::future::BoxFuture;
use sqlx::{AnyConnection, query};
use tokio::time::sleep;

use super::error::StoreError;
use super::schema::millis;
use super::worker::Worker;
use super::writer::{Applied, Write, found};

const DAY: Duration = Duration::from_secs(86_400);

/// Over a year, so that what is used once a year is still there.
const LIFETIME: Duration = DAY.saturating_mul(400);

/// For a class with no results and no list, which was probably only a trial.
const BARE_CLASS_LIFETIME: Duration = DAY.saturating_mul(14);

/// Each statement erases a little of what was last used before `$1`, so that other writes go on meanwhile.
const RULES: [(Duration, &str); 4] = [
    (
        LIFETIME,
        "DELETE FROM players WHERE used < $1 AND key_hash IN (SELECT key_hash FROM players WHERE used < $1 LIMIT 500)",
    ),
    (
        LIFETIME,
        "DELETE FROM classes WHERE used < $1 AND id IN (SELECT id FROM classes WHERE used < $1 LIMIT 1)",
    ),
    (
        BARE_CLASS_LIFETIME,
        "DELETE FROM classes WHERE used < $1 AND id IN (SELECT id FROM classes AS bare WHERE used < $1
            AND NOT EXISTS (SELECT 1 FROM results WHERE class_id = bare.id)
            AND NOT EXISTS (SELECT 1 FROM lists WHERE class_id = bare.id) LIMIT 50)",
    ),
    // Left by an instance that died. The day allows for any difference between the clocks.
    (DAY, "DELETE FROM leases WHERE expires < $1"),
];

/// The first sweep waits, to stay out of the way of everyone who reconnects after a restart.
const FIRST_SWEEP: Duration = Duration::from_secs(60);
const SWEEP_INTERVAL: Duration = Duration::from_secs(3600);

pub fn run_hourly(worker: Weak<Worker>) -> BoxFuture<'static, ()> {
    Box::pin(async move {
        sleep(FIRST_SWEEP).await;
        while let Some(worker) = worker.upgrade() {
            if let Some(connections) = worker.backend().opened() {
                // The writer has logged any failure, and the next sweep will finish the work.
                let _ = expire(&worker, SystemTime::now()).await;
                connections.rebuild_if_erased().await;
            }
            drop(worker);
            sleep(SWEEP_INTERVAL).await;
        }
    })
}

/// Erases everything that has expired by `now`.
pub async fn expire(worker: &Arc<Worker>, now: SystemTime) -> Result<(), StoreError> {
    for (lifetime, sql) in RULES {
        let cutoff = millis(now.checked_sub(lifetime).unwrap_or(UNIX_EPOCH));
        loop {
            match worker.write(Write::new(move |db| Box::pin(erase(db, sql, cutoff))).erasing()).await {
                Ok(()) => {}
                Err(StoreError::NotFound) => break,
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

async fn erase(db: &mut AnyConnection, sql: &'static str, cutoff: i64) -> Applied {
    Ok(found(query(sql).bind(cutoff).execute(db).await?.rows_affected()))
}
