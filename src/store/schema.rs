//! The tables, and how values are written in them.
//!
//! Columns are `BIGINT`, `TEXT` or `BYTEA` only, which sqlx reads in the same way from both engines.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::Value;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Executor, Row, query, query_scalar};

use super::error::Fault;
use crate::records::KeyHash;

/// A database's version is the number of these that it has had. A released one is never edited: add another.
pub const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1_players.sql"),
    include_str!("migrations/2_classes.sql"),
    include_str!("migrations/3_leases.sql"),
    include_str!("migrations/4_holders.sql"),
    include_str!("migrations/5_handovers.sql"),
    include_str!("migrations/6_dailies.sql"),
    include_str!("migrations/7_bans.sql"),
    include_str!("migrations/8_titles.sql"),
    include_str!("migrations/9_daily_scores.sql"),
];

pub const LATEST: i64 = MIGRATIONS.len() as i64;

/// The oldest schema that `wordhall export` can read without upgrading it, as it must for a backup.
pub const OLDEST_READABLE: i64 = 3;

/// The PostgreSQL advisory lock that is held while migrating.
const MIGRATION_LOCK: i64 = i64::from_be_bytes(*b"wordhall");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

impl Engine {
    pub fn of(db: &AnyConnection) -> Self {
        if db.backend_name() == "SQLite" { Self::Sqlite } else { Self::Postgres }
    }

    /// SQLite takes its write lock at once, since it cannot wait for it in the middle of a transaction.
    pub fn begin(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            Self::Postgres => "BEGIN",
        }
    }
}

/// 0 for a database that is ours to set up. Refuses another program's, and a newer Wordhall's.
pub async fn version(db: &mut AnyConnection) -> Result<i64, Fault> {
    // A PostgreSQL database may be shared with other programs, but a file may not.
    let survey = match Engine::of(db) {
        Engine::Sqlite => {
            "SELECT (SELECT count(*) FROM sqlite_schema WHERE name = 'wordhall_schema'),
                (SELECT count(*) FROM sqlite_schema) + (SELECT application_id <> 0 FROM pragma_application_id)"
        }
        Engine::Postgres => {
            "SELECT count(*), count(*) FROM pg_tables
                WHERE schemaname = current_schema() AND tablename = 'wordhall_schema'"
        }
    };
    let (ours, all): (i64, i64) = sqlx::query_as(survey).fetch_one(&mut *db).await?;
    if ours == 0 {
        return if all == 0 { Ok(0) } else { Err(Fault::NotOurs) };
    }
    match query_scalar("SELECT version FROM wordhall_schema").fetch_optional(db).await? {
        Some(found @ 1..=LATEST) => Ok(found),
        Some(found) if found > LATEST => Err(Fault::Newer { found, known: LATEST }),
        _ => Err(Fault::Damaged),
    }
}

/// Applies every missing migration, or none. Instances that start together take turns.
/// After a failure the transaction is still open, so the connection must be dropped.
pub async fn migrate(db: &mut AnyConnection) -> Result<(), Fault> {
    if version(db).await? == LATEST {
        return Ok(());
    }
    let engine = Engine::of(db);
    db.execute(engine.begin()).await?;
    if engine == Engine::Postgres {
        db.execute("SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0").await?;
        query("SELECT pg_advisory_xact_lock($1)").bind(MIGRATION_LOCK).execute(&mut *db).await?;
    }
    let found = version(db).await?;
    if found == 0 {
        db.execute("CREATE TABLE wordhall_schema (version BIGINT NOT NULL)").await?;
        db.execute("INSERT INTO wordhall_schema VALUES (0)").await?;
    }
    for (number, &migration) in (1..).zip(MIGRATIONS) {
        if number > found {
            db.execute(migration).await?;
        }
    }
    query("UPDATE wordhall_schema SET version = $1").bind(LATEST).execute(&mut *db).await?;
    db.execute("COMMIT").await?;
    Ok(())
}

/// Runs `statement` with `rows` as a table named `batch`, and returns what the statement returns.
/// With no rows, nothing is run.
///
/// `columns` names and types the table's columns, as in `"id BIGINT, name TEXT"`. Each row is a JSON array, with
/// a `BYTEA` in hex. The rows travel as one parameter, so any number of them cost one round trip.
pub async fn for_rows(
    db: &mut AnyConnection,
    columns: &str,
    rows: impl Iterator<Item = Value>,
    statement: &str,
) -> sqlx::Result<Vec<AnyRow>> {
    let rows: Vec<Value> = rows.collect();
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let engine = Engine::of(db);
    let mut cells = Vec::new();
    for (index, (name, kind)) in
        columns.split(',').filter_map(|column| column.trim().split_once(' ')).enumerate()
    {
        cells.push(match (kind, engine) {
            ("BYTEA", Engine::Sqlite) => format!("unhex(value ->> {index}) AS {name}"),
            ("BYTEA", Engine::Postgres) => format!("decode(value ->> {index}, 'hex') AS {name}"),
            _ => format!("CAST(value ->> {index} AS {kind}) AS {name}"),
        });
    }
    let elements = match engine {
        Engine::Sqlite => "json_each($1)",
        Engine::Postgres => "jsonb_array_elements(CAST($1 AS jsonb))",
    };
    let sql = format!("WITH batch AS (SELECT {} FROM {elements}) {statement}", cells.join(", "));
    query(AssertSqlSafe(sql)).bind(Value::Array(rows).to_string()).fetch_all(db).await
}

/// A key's hash, as [`for_rows`] takes it.
pub fn hex(hash: &KeyHash) -> String {
    hash.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Reads the column `key_hash`.
pub fn key_hash(row: &AnyRow) -> sqlx::Result<KeyHash> {
    let bytes = <[u8; 32]>::try_from(row.try_get::<&[u8], _>("key_hash")?);
    Ok(KeyHash::from_bytes(bytes.map_err(|error| sqlx::Error::Decode(error.into()))?))
}

/// What was typed, as a room's code is stored. `None` if it cannot be one: PostgreSQL would fail on a NUL.
pub fn as_code(typed: &str) -> Option<String> {
    let typed = typed.trim();
    typed.bytes().all(|byte| byte.is_ascii_alphanumeric()).then(|| typed.to_ascii_uppercase())
}

/// A time as it is stored.
pub fn millis(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis().try_into().unwrap_or(i64::MAX)
}

/// A column that holds a count, kept within the range of one.
pub fn count(row: &AnyRow, column: &str) -> sqlx::Result<u32> {
    Ok(row.try_get::<i64, _>(column)?.max(0).try_into().unwrap_or(u32::MAX))
}
