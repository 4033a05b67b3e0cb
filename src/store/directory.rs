//! The table of leases, which says which instance serves each open room.
//!
//! On SQLite, a lease lasts exactly as long as its holder's process, so it is never renewed. On PostgreSQL it
//! lasts for [`LEASE_TIME`] after each renewal. Only an instance with the holder's own address may take it
//! sooner, if the holder has no connection left: that is the holder, restarted.

use std::time::Duration;

use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::backend::Backend;
use super::error::StoreError;
use super::presence::Presence;
use super::schema::Engine;
use super::writer::Applied;
use crate::records::{ClassId, KeyHash};

pub const LEASE_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomId {
    Class(ClassId),
    /// A room that is not kept.
    Friends {
        code: String,
        key_hash: KeyHash,
    },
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

/// A lease's holder, address and expiry.
type Row = (i64, Option<String>, i64);

/// Refuses with `Elsewhere`.
pub async fn claim(
    db: &mut AnyConnection,
    backend: &Backend,
    room: RoomId,
    address: Option<String>,
) -> Applied {
    let presence = presence(backend)?;
    if presence.lock_file()? {
        release_for_the_dead(db, presence).await?;
    }
    let key_hash = match &room {
        RoomId::Class(_) => None,
        RoomId::Friends { key_hash, .. } => Some(key_hash.as_bytes()),
    };
    // The row is made or locked first, so that of two claims at once the second waits, and sees the first.
    let upsert = query_as(
        "INSERT INTO leases (room, holder, expires) VALUES ($1, $2, 0)
        ON CONFLICT (room) DO UPDATE SET holder = leases.holder RETURNING holder, address, expires",
    );
    let lease: Row = upsert.bind(room.name()).bind(presence.id).fetch_one(&mut *db).await?;
    if is_anothers(db, presence, &lease, address.as_deref()).await? {
        return Ok(Err(StoreError::Elsewhere(lease.1)));
    }
    let update =
        query("UPDATE leases SET key_hash = $2, holder = $3, address = $4, expires = $5 WHERE room = $1");
    let expires = new_expiry(db).await?;
    update.bind(room.name()).bind(key_hash).bind(presence.id).bind(address).bind(expires).execute(db).await?;
    Ok(Ok(()))
}

/// Renews all of this instance's leases, even any that expired but were not taken, and gives their rooms.
pub async fn renew(db: &mut AnyConnection, presence: &Presence) -> sqlx::Result<Vec<String>> {
    let update = query_scalar("UPDATE leases SET expires = $2 WHERE holder = $1 RETURNING room");
    update.bind(presence.id).bind(new_expiry(db).await?).fetch_all(db).await
}

/// Does nothing if another instance has taken the lease.
pub async fn release(db: &mut AnyConnection, backend: &Backend, room: String) -> Applied {
    let delete = query("DELETE FROM leases WHERE room = $1 AND holder = $2");
    delete.bind(room).bind(presence(backend)?.id).execute(db).await?;
    Ok(Ok(()))
}

/// The address of another instance that serves the friends' room with this code or key.
pub async fn find(
    db: &mut AnyConnection,
    backend: &Backend,
    (code, key_hash): (String, KeyHash),
    own_address: &str,
) -> sqlx::Result<Option<String>> {
    let select = query_as("SELECT holder, address, expires FROM leases WHERE room = $1 OR key_hash = $2");
    let select = select.bind(RoomId::Friends { code, key_hash }.name()).bind(key_hash.as_bytes());
    let Some(lease): Option<Row> = select.fetch_optional(&mut *db).await? else { return Ok(None) };
    let is_open = is_anothers(db, presence(backend)?, &lease, Some(own_address)).await?;
    // Nobody is sent back to where they are.
    Ok(lease.1.filter(|address| is_open && address != own_address))
}

/// Refuses with `Elsewhere` if the last instance to claim the class was another.
pub async fn check_holder(db: &mut AnyConnection, backend: &Backend, class: ClassId) -> Applied {
    let select = query_scalar("SELECT address FROM leases WHERE room = $1 AND holder <> $2");
    match select.bind(RoomId::Class(class).name()).bind(presence(backend)?.id).fetch_optional(db).await? {
        Some(address) => Ok(Err(StoreError::Elsewhere(address))),
        None => Ok(Ok(())),
    }
}

async fn is_anothers(
    db: &mut AnyConnection,
    presence: &Presence,
    (holder, address, expires): &Row,
    own_address: Option<&str>,
) -> sqlx::Result<bool> {
    if *holder == presence.id {
        return Ok(false);
    }
    match Engine::of(db) {
        Engine::Sqlite => presence.sees(db, *holder).await,
        Engine::Postgres if *expires <= postgres_time(db).await? => Ok(false),
        Engine::Postgres if address.as_deref() == own_address => presence.sees(db, *holder).await,
        Engine::Postgres => Ok(true),
    }
}

async fn release_for_the_dead(db: &mut AnyConnection, presence: &Presence) -> sqlx::Result<()> {
    let holders: Vec<i64> = query_scalar("SELECT DISTINCT holder FROM leases").fetch_all(&mut *db).await?;
    for holder in holders {
        if !presence.sees(db, holder).await? {
            query("DELETE FROM leases WHERE holder = $1").bind(holder).execute(&mut *db).await?;
        }
    }
    Ok(())
}

async fn new_expiry(db: &mut AnyConnection) -> sqlx::Result<i64> {
    match Engine::of(db) {
        Engine::Sqlite => Ok(i64::MAX),
        Engine::Postgres => Ok(postgres_time(db).await? + LEASE_TIME.as_millis() as i64),
    }
}

/// One clock for every instance, so that their own need not agree.
async fn postgres_time(db: &mut AnyConnection) -> sqlx::Result<i64> {
    query_scalar("SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)").fetch_one(db).await
}

/// Whoever has a connection has opened the database, so this does not fail.
fn presence(backend: &Backend) -> sqlx::Result<&Presence> {
    backend.opened().map(|connections| &connections.presence).ok_or(sqlx::Error::PoolClosed)
}
