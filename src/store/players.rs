//! Players' records, by the hashes of their keys.

use std::time::SystemTime;

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row, query};

use super::Store;
use super::connections::Lane;
use super::error::StoreError;
use super::pending::{Commit, Pending};
use super::schema::{count, is_stale, millis};
use super::writer::{Applied, Write, found};
use crate::records::{Change, KeyHash, Record};

impl Store {
    /// Does nothing if there is a record under `key` already.
    pub fn create_player(&self, key: KeyHash, record: Record) -> Commit {
        Commit(self.worker.write(Write::new(move |db| Box::pin(save(db, INSERT, key, record))).idempotent()))
    }

    /// Marks the record as used. An unknown key writes nothing.
    pub fn load_player(&self, key: KeyHash) -> Pending<Option<Record>> {
        let worker = self.worker.clone();
        self.worker.read(Lane::Lookups, move |db| {
            Box::pin(async move {
                let select = query("SELECT * FROM players WHERE key_hash = $1").bind(key.as_bytes());
                let Some(row) = select.fetch_optional(db).await? else { return Ok(None) };
                if is_stale(&row)? {
                    drop(worker.write(Write::new(move |db| Box::pin(mark_used(db, key)))));
                }
                Ok(Some(decode(&row)?))
            })
        })
    }

    /// Applies `change` to the record as it is stored, which other instances may be changing too.
    /// A player who was forgotten stays forgotten, and the commit gives `false`.
    pub fn record(&self, key: KeyHash, change: Change) -> Commit {
        Commit(self.worker.write(Write::new(move |db| Box::pin(apply(db, key, change)))))
    }

    /// It is skipped if the caller has given up, since the player is then told that it failed.
    pub fn forget_player(&self, key: KeyHash) -> Commit {
        let write = Write::new(move |db| Box::pin(delete(db, key)));
        Commit(self.worker.write(write.idempotent().erasing().only_if_awaited()))
    }
}

const INSERT: &str = "
    INSERT INTO players (key_hash, used, played, wins, losses, streak, best_streak, daily_started, daily_is_open,
        daily_won, daily_streak, wins_0, wins_1, wins_2, wins_3, wins_4, wins_5, wins_6, wins_7)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)
    ON CONFLICT DO NOTHING";

const UPDATE: &str = "
    UPDATE players SET used = $2, played = $3, wins = $4, losses = $5, streak = $6, best_streak = $7,
        daily_started = $8, daily_is_open = $9, daily_won = $10, daily_streak = $11, wins_0 = $12, wins_1 = $13,
        wins_2 = $14, wins_3 = $15, wins_4 = $16, wins_5 = $17, wins_6 = $18, wins_7 = $19
    WHERE key_hash = $1";

/// `sql` is [`INSERT`] or [`UPDATE`], which take the same values.
async fn save(db: &mut AnyConnection, sql: &'static str, key: KeyHash, record: Record) -> Applied {
    let mut statement = query(sql).bind(key.as_bytes()).bind(millis(SystemTime::now()));
    for count in [record.played, record.wins, record.losses, record.streak, record.best_streak] {
        statement = statement.bind(i64::from(count));
    }
    statement = statement
        .bind(record.daily_started.map(i64::from))
        .bind(i64::from(record.daily_is_open))
        .bind(record.daily_won.map(i64::from))
        .bind(i64::from(record.daily_streak));
    for wins in record.wins_by_misses {
        statement = statement.bind(i64::from(wins));
    }
    statement.execute(db).await?;
    Ok(Ok(()))
}

fn decode(row: &AnyRow) -> sqlx::Result<Record> {
    let columns = ["wins_0", "wins_1", "wins_2", "wins_3", "wins_4", "wins_5", "wins_6", "wins_7"];
    let mut wins_by_misses = [0; 8];
    for (wins, column) in wins_by_misses.iter_mut().zip(columns) {
        *wins = count(row, column)?;
    }
    Ok(Record {
        played: count(row, "played")?,
        wins: count(row, "wins")?,
        losses: count(row, "losses")?,
        streak: count(row, "streak")?,
        best_streak: count(row, "best_streak")?,
        wins_by_misses,
        daily_started: row.try_get("daily_started")?,
        daily_is_open: count(row, "daily_is_open")? > 0,
        daily_won: row.try_get("daily_won")?,
        daily_streak: count(row, "daily_streak")?,
    })
}

async fn apply(db: &mut AnyConnection, key: KeyHash, change: Change) -> Applied {
    // An update, since that locks the row on PostgreSQL and SQLite has no `FOR UPDATE`.
    let lock =
        query("UPDATE players SET played = played WHERE key_hash = $1 RETURNING *").bind(key.as_bytes());
    let Some(row) = lock.fetch_optional(&mut *db).await? else { return Ok(Err(StoreError::NotFound)) };
    let mut record = decode(&row)?;
    record.apply(change);
    save(db, UPDATE, key, record).await
}

async fn mark_used(db: &mut AnyConnection, key: KeyHash) -> Applied {
    let update = query("UPDATE players SET used = $2 WHERE key_hash = $1");
    Ok(found(update.bind(key.as_bytes()).bind(millis(SystemTime::now())).execute(db).await?.rows_affected()))
}

async fn delete(db: &mut AnyConnection, key: KeyHash) -> Applied {
    query("DELETE FROM players WHERE key_hash = $1").bind(key.as_bytes()).execute(db).await?;
    Ok(Ok(()))
}
