//! What is checked when a database is opened, so that one which is not ours to use is refused unchanged.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use sqlx::any::AnyConnectOptions;
use sqlx::{AnyConnection, Connection, Executor, query_scalar};

use super::{Access, connect};
use crate::store::error::{Fault, SQLITE_BUSY};
use crate::store::file;
use crate::store::schema::{self, Engine};

/// Sizes of SQLite's pages, in bytes.
const SMALLEST_PAGE: u64 = 512;
const OUR_PAGE: u64 = 4096;

/// Upgrades a database that is to be written. One that is only to be read must be recent enough already.
pub async fn prepare(db: &mut AnyConnection, access: Access) -> Result<(), Fault> {
    if access == Access::ReadOnly {
        return match schema::version(db).await? {
            0 => Err(Fault::Empty),
            schema::OLDEST_READABLE.. => Ok(()),
            _ => Err(Fault::Older),
        };
    }
    if Engine::of(db) == Engine::Sqlite {
        db.execute("PRAGMA journal_mode = WAL").await?;
    } else {
        check_encoding(db).await?;
    }
    schema::migrate(db).await?;
    // A database that may only be read should be refused now, and not at the first `save`.
    match db.execute("UPDATE wordhall_schema SET version = 0 WHERE 1 = 0").await.map_err(Fault::from) {
        Err(fault) if fault.sqlite_code() != Some(SQLITE_BUSY) => Err(fault),
        _ => Ok(()),
    }
}

/// Any other encoding refuses or mangles some names. A database that is in use already is not locked away for it.
async fn check_encoding(db: &mut AnyConnection) -> Result<(), Fault> {
    let encoding: String =
        query_scalar("SELECT current_setting('server_encoding')").fetch_one(&mut *db).await?;
    if encoding == "UTF8" {
        return Ok(());
    }
    if schema::version(db).await? == 0 {
        return Err(Fault::NotUtf8(encoding));
    }
    tracing::warn!(encoding, "the database is not UTF-8, so some names and words cannot be kept");
    Ok(())
}

/// Refuses a file that is damaged, another program's or a newer Wordhall's, and changes nothing in it.
pub async fn inspect(path: &Path) -> Result<(), Fault> {
    let metadata = fs::metadata(path)?;
    // SQLite would take a file of one byte for an empty one, and write over it.
    if !metadata.is_file() || (1..SMALLEST_PAGE).contains(&metadata.len()) {
        return Err(Fault::NotOurs);
    }
    let mut db = connect(&AnyConnectOptions::from_str(&file::url(path, gentlest_mode(path)?))?).await?;
    let verdict = check(&mut db).await;
    db.close().await?;
    verdict
}

async fn check(db: &mut AnyConnection) -> Result<(), Fault> {
    schema::version(db).await?;
    let finding: String = query_scalar("PRAGMA quick_check(1)").fetch_one(db).await?;
    if finding == "ok" { Ok(()) } else { Err(Fault::Damaged) }
}

/// The mode in which reading a file leaves no trace. A writable connection would move a log that it found
/// into the file. A read-only one would make a log where there was none, and leave it behind.
pub fn gentlest_mode(path: &Path) -> Result<&'static str, Fault> {
    // A journal beside a single page is our own, from a crash while WAL was being turned on.
    let has_journal = file::beside(path, "-journal").exists() && fs::metadata(path)?.len() > OUR_PAGE;
    Ok(if has_journal || file::beside(path, "-wal").exists() { "ro" } else { "rw" })
}
