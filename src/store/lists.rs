//! A class's own word list, which is written and read whole.

use sqlx::{AnyConnection, query, query_scalar};

use super::Store;
use super::calls::Pending;
use super::writer::{Applied, Write, found};
use crate::records::ClassId;
use crate::words::Secret;

/// The word, the hint, the topic and the other answers.
type Entry = (String, String, String, Vec<String>);

impl Store {
    /// The class must have been claimed.
    pub fn replace_list(
        &self,
        id: ClassId,
        list: Vec<Secret>,
        on_commit: impl FnOnce() + Send + 'static,
    ) -> Pending<()> {
        self.core.write_or_withdraw(Write::ReplaceList(id, list), on_commit)
    }
}

fn encode(list: &[Secret]) -> String {
    let entry = |secret: &Secret| {
        serde_json::json!([secret.word(), secret.hint(), secret.topic(), secret.also().collect::<Vec<_>>()])
    };
    list.iter().map(entry).collect::<serde_json::Value>().to_string()
}

pub async fn replace(db: &mut AnyConnection, holder: i64, id: ClassId, list: &[Secret]) -> Applied {
    let upsert = query(
        "INSERT INTO lists (class_id, entries) SELECT id, $3 FROM classes WHERE id = $1 AND holder = $2 AND used > 0
        ON CONFLICT (class_id) DO UPDATE SET entries = excluded.entries",
    );
    Ok(found(upsert.bind(id.0).bind(holder).bind(encode(list)).execute(db).await?.rows_affected()))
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
