//! The table of leases, which says which instance serves each open room.

use std::time::{Duration, SystemTime};

use serde_json::json;
use sqlx::{AnyConnection, AssertSqlSafe, query, query_as, query_scalar};

use super::{Instance, RoomId};
use crate::records::KeyHash;
use crate::store::error::StoreError;
use crate::store::schema::{Engine, for_rows, millis};
use crate::store::writer::Applied;

pub const LEASE_TIME: Duration = Duration::from_secs(10);

/// A request for the lease on a room.
#[derive(Clone)]
pub struct Claim {
    pub room: RoomId,
    /// This instance's `--advertise`.
    pub address: Option<String>,
    /// This instance took the lease before, and may have the room open. A class is then taken again only if no
    /// other instance has had it meanwhile, since what is in memory here would be out of date.
    pub is_retaking: bool,
}

/// Refuses with `Elsewhere`.
pub async fn claim(db: &mut AnyConnection, instance: &Instance, claim: &Claim) -> Applied {
    if instance.lock_file()? {
        release_for_the_dead(db, instance).await?;
    }
    while !take_if_free(db, instance, claim).await? {
        // The attempt has locked the row, so it cannot change while we look at its holder.
        let select = query_as("SELECT holder, address FROM leases WHERE room = $1").bind(claim.room.name());
        let (holder, address): (i64, Option<String>) = select.fetch_one(&mut *db).await?;
        if is_live(db, instance, holder, address == claim.address).await? {
            return Ok(Err(StoreError::Elsewhere(address)));
        }
        release(db, holder, &[&claim.room.name()]).await?;
    }
    let RoomId::Class(class) = claim.room else { return Ok(Ok(())) };
    // From here on, the writes of any earlier holder are refused, even after this lease has been released.
    let update = query(
        "UPDATE classes SET holder = $2, used = $3 WHERE id = $1 AND used > 0 AND (holder = $2 OR $4 = 0)",
    );
    let update = update.bind(class.0).bind(instance.id).bind(millis(SystemTime::now()));
    let updated = update.bind(i64::from(claim.is_retaking)).execute(&mut *db).await?.rows_affected();
    if claim.is_retaking && updated == 0 {
        release(db, instance.id, &[&claim.room.name()]).await?;
        return Ok(Err(StoreError::Elsewhere(None)));
    }
    Ok(Ok(()))
}

/// Takes a lease that nobody has, that has expired, or that this instance has already.
async fn take_if_free(db: &mut AnyConnection, instance: &Instance, claim: &Claim) -> sqlx::Result<bool> {
    let key_hash = match &claim.room {
        RoomId::Class(_) => None,
        RoomId::Friends { key_hash, .. } => Some(key_hash.as_bytes()),
    };
    let (now, expiry) = now_and_expiry(Engine::of(db));
    let upsert = query(AssertSqlSafe(format!(
        "INSERT INTO leases (room, key_hash, holder, address, expires) VALUES ($1, $2, $3, $4, {expiry})
        ON CONFLICT (room) DO UPDATE SET key_hash = $2, holder = $3, address = $4, expires = {expiry}
        WHERE leases.holder = $3 OR leases.expires <= {now}"
    )));
    let upsert =
        upsert.bind(claim.room.name()).bind(key_hash).bind(instance.id).bind(claim.address.as_deref());
    Ok(upsert.execute(db).await?.rows_affected() > 0)
}

/// Renews all of this instance's leases, even any that expired but were not taken, and returns their rooms.
pub async fn renew(db: &mut AnyConnection, holder: i64) -> sqlx::Result<Vec<String>> {
    let (_, expiry) = now_and_expiry(Engine::of(db));
    let update = format!("UPDATE leases SET expires = {expiry} WHERE holder = $1 RETURNING room");
    query_scalar(AssertSqlSafe(update)).bind(holder).fetch_all(db).await
}

/// Leaves alone any lease that another instance has taken.
pub async fn release(db: &mut AnyConnection, holder: i64, rooms: &[&str]) -> sqlx::Result<()> {
    let rows = rooms.iter().map(|room| json!([room, holder]));
    let delete = "DELETE FROM leases WHERE (room, holder) IN (SELECT * FROM batch)";
    for_rows(db, "room TEXT, holder BIGINT", rows, delete).await.map(drop)
}

/// The address of another instance that serves the friends' room with this code or key.
pub async fn find(
    db: &mut AnyConnection,
    instance: &Instance,
    (code, key_hash): (String, KeyHash),
    own_address: &str,
) -> sqlx::Result<Option<String>> {
    let (now, _) = now_and_expiry(Engine::of(db));
    // Nobody is sent back to the address where they are.
    let select = query_as(AssertSqlSafe(format!(
        "SELECT holder, address FROM leases WHERE (room = $1 OR key_hash = $2) AND address <> $3 AND expires > {now}"
    )));
    let select =
        select.bind(RoomId::Friends { code, key_hash }.name()).bind(key_hash.as_bytes()).bind(own_address);
    let Some((holder, address)) = select.fetch_optional(&mut *db).await? else { return Ok(None) };
    Ok(is_live(db, instance, holder, false).await?.then_some(address))
}

/// Whether the holder of a lease that has not expired still has it.
///
/// On PostgreSQL, a holder that has lost its connections may still be serving the room, so it is waited for.
/// But if it had our own address, then it was this server before a restart.
async fn is_live(
    db: &mut AnyConnection,
    instance: &Instance,
    holder: i64,
    had_our_address: bool,
) -> sqlx::Result<bool> {
    if Engine::of(db) == Engine::Postgres && !had_our_address {
        return Ok(true);
    }
    instance.is_running(db, holder).await
}

async fn release_for_the_dead(db: &mut AnyConnection, instance: &Instance) -> sqlx::Result<()> {
    let holders: Vec<i64> = query_scalar("SELECT DISTINCT holder FROM leases").fetch_all(&mut *db).await?;
    for holder in holders {
        if !instance.is_running(db, holder).await? {
            query("DELETE FROM leases WHERE holder = $1").bind(holder).execute(&mut *db).await?;
        }
    }
    Ok(())
}

/// SQL for the present time, and for the expiry of a lease that is taken now. PostgreSQL's clock serves every
/// instance, so their own need not agree. On SQLite a lease never expires.
fn now_and_expiry(engine: Engine) -> (&'static str, String) {
    const NOW: &str = "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)";
    match engine {
        Engine::Sqlite => ("0", i64::MAX.to_string()),
        Engine::Postgres => (NOW, format!("{NOW} + {}", LEASE_TIME.as_millis())),
    }
}
