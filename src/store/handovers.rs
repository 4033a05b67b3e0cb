//! The rooms and visits that a stopping server leaves for the next one. Their contents are only text here.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde_json::json;
use sqlx::{AnyConnection, Row, query, query_as};

use super::calls::{Commit, Pending};
use super::connections::Purpose;
use super::schema::{self, as_code, for_rows, hex, millis};
use super::writer::Write;
use super::{RoomId, Store};
use crate::records::{ClassId, KeyHash};

/// How long what was handed over waits to be taken up.
pub const HANDOVER_TIME: Duration = Duration::from_secs(600);

/// What was handed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The visit whose key has this hash.
    Visit(KeyHash),
    Room(RoomId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handover {
    pub subject: Subject,
    pub state: String,
}

impl Subject {
    /// Its name in the table.
    fn name(&self) -> String {
        match self {
            Self::Visit(key) => format!("visit {}", hex(key)),
            Self::Room(room) => room.name(),
        }
    }
}

impl Store {
    /// A class is left out if another instance has claimed it since this one did.
    pub fn hand_over(&self, handover: Handover) -> Commit {
        Commit(self.core.write(Write::HandOver(handover)))
    }

    /// Reads the state that was handed over, and leaves it there. One that has lapsed is erased instead.
    pub fn find_handover(&self, subject: &Subject) -> Pending<Option<String>> {
        let (core, name) = (Arc::clone(&self.core), subject.name());
        self.core.read(Purpose::Lookups, move |db| {
            Box::pin(async move {
                let select = query_as("SELECT saved_at, state FROM handovers WHERE name = $1").bind(&name);
                let Some((saved_at, state)): Option<(i64, String)> = select.fetch_optional(db).await? else {
                    return Ok(None);
                };
                if saved_at < millis(SystemTime::now() - HANDOVER_TIME) {
                    drop(core.write(Write::EraseHandover(name)));
                    return Ok(None);
                }
                Ok(Some(state))
            })
        })
    }

    /// The friends' room that was handed over with this code or host key, in any case.
    pub fn find_handed_over_room(&self, code_or_key: &str) -> Pending<Option<RoomId>> {
        let key_hash = KeyHash::of(code_or_key);
        let name = as_code(code_or_key).map(|code| RoomId::Friends { code, key_hash }.name());
        self.core.read(Purpose::Lookups, move |db| {
            Box::pin(async move {
                let select = query("SELECT name, key_hash FROM handovers WHERE name = $1 OR key_hash = $2");
                let Some(row) = select.bind(name).bind(key_hash.as_bytes()).fetch_optional(db).await? else {
                    return Ok(None);
                };
                let code = row.try_get::<&str, _>("name")?.trim_start_matches("room ").to_owned();
                Ok(Some(RoomId::Friends { code, key_hash: schema::key_hash(&row)? }))
            })
        })
    }

    /// Erases a handover that has been taken up, or cannot be read.
    pub fn erase_handover(&self, subject: &Subject) {
        drop(self.core.write(Write::EraseHandover(subject.name())));
    }
}

pub async fn save(db: &mut AnyConnection, holder: i64, handovers: &[&Handover]) -> sqlx::Result<()> {
    // One statement may not write a row twice, so only the last for each name is taken.
    let mut names = HashSet::new();
    let latest = handovers.iter().rev().filter(|handover| names.insert(handover.subject.name()));
    let rows = latest.map(|Handover { subject, state }| {
        let (key_hash, class) = match subject {
            Subject::Visit(_) => (None, None),
            Subject::Room(RoomId::Friends { key_hash, .. }) => (Some(hex(key_hash)), None),
            Subject::Room(RoomId::Class(ClassId(id))) => (None, Some(id)),
        };
        json!([subject.name(), key_hash, class, millis(SystemTime::now()), state, holder])
    });
    let columns = "name TEXT, key_hash BYTEA, class_id BIGINT, saved_at BIGINT, state TEXT, holder BIGINT";
    let upsert = "INSERT INTO handovers SELECT name, key_hash, class_id, saved_at, state FROM batch
        WHERE class_id IS NULL OR EXISTS (SELECT 1 FROM classes WHERE id = batch.class_id AND holder = batch.holder)
        ON CONFLICT (name) DO UPDATE SET key_hash = excluded.key_hash, saved_at = excluded.saved_at,
            state = excluded.state";
    for_rows(db, columns, rows, upsert).await.map(drop)
}

pub async fn delete(db: &mut AnyConnection, names: &[&str]) -> sqlx::Result<()> {
    let delete = "DELETE FROM handovers WHERE name IN (SELECT * FROM batch)";
    for_rows(db, "name TEXT", names.iter().map(|name| json!([name])), delete).await.map(drop)
}
