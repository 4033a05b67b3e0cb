//! A class's own word list, which is written and read whole.

use std::sync::Arc;
use std::time::SystemTime;

use sqlx::{AnyConnection, query, query_scalar};

use super::Store;
use super::error::StoreError;
use super::pending::Pending;
use super::schema::millis;
use super::writer::{Applied, Write};
use crate::records::ClassId;
use crate::words::Secret;

/// A list can be megabytes, so far fewer may wait for the database than other writes.
pub const MAX_QUEUED_LISTS: usize = 16;

/// The word, the hint, the topic and the other answers.
type Entry = (String, String, String, Vec<String>);

impl Store {
    /// It is skipped if the caller has given up before its turn.
    pub fn replace_list(&self, id: ClassId, list: Vec<Secret>) -> Pending<()> {
        let Ok(permit) = Arc::clone(&self.queued_lists).try_acquire_owned() else {
            return Pending::new(async { Err(StoreError::Unavailable) });
        };
        let write = Write::new(move |db| {
            let _held_until_the_write_is_dropped = &permit;
            Box::pin(save(db, id, encode(&list)))
        });
        self.worker.write(write.idempotent().erasing().only_if_awaited())
    }
}

fn encode(list: &[Secret]) -> String {
    let entry = |secret: &Secret| {
        serde_json::json!([secret.word(), secret.hint(), secret.topic(), secret.also().collect::<Vec<_>>()])
    };
    list.iter().map(entry).collect::<serde_json::Value>().to_string()
}

async fn save(db: &mut AnyConnection, id: ClassId, entries: String) -> Applied {
    let update =
        query("UPDATE classes SET used = $2 WHERE id = $1").bind(id.0).bind(millis(SystemTime::now()));
    if update.execute(&mut *db).await?.rows_affected() == 0 {
        return Ok(Err(StoreError::NotFound));
    }
    query("DELETE FROM lists WHERE class_id = $1").bind(id.0).execute(&mut *db).await?;
    query("INSERT INTO lists (class_id, entries) VALUES ($1, $2)")
        .bind(id.0)
        .bind(entries)
        .execute(db)
        .await?;
    Ok(Ok(()))
}

/// Entries are checked as any others are, and one that cannot be played is left out. A list is never empty.
pub async fn load(db: &mut AnyConnection, id: ClassId) -> sqlx::Result<Option<Vec<Secret>>> {
    let select = query_scalar::<_, String>("SELECT entries FROM lists WHERE class_id = $1").bind(id.0);
    let Some(json) = select.fetch_optional(db).await? else { return Ok(None) };
    // The parser's own error could quote a word.
    let Ok(entries) = serde_json::from_str::<Vec<Entry>>(&json) else {
        return Err(sqlx::Error::Decode("a class's list is damaged".into()));
    };
    let mut list = Vec::with_capacity(entries.len());
    for (word, hint, topic, also) in entries {
        if let Ok(secret) = Secret::new(&word, &hint, &topic) {
            list.push(secret.with_also(also.iter().map(String::as_str)));
        }
    }
    Ok(if list.is_empty() { None } else { Some(list) })
}
