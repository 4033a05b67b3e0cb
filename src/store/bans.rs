//! The names that a class keeps out, which are written and read whole.

use std::collections::HashMap;

use serde_json::json;
use sqlx::{AnyConnection, query_scalar};

use super::schema::for_rows;
use crate::records::{Ban, ClassId};

pub async fn save(db: &mut AnyConnection, lists: HashMap<ClassId, &[Ban]>) -> sqlx::Result<()> {
    let rows = lists.iter().map(|(class, bans)| {
        let names: Vec<[&str; 2]> = bans.iter().map(|ban| [ban.name.as_str(), ban.key.as_str()]).collect();
        json!([class.0, json!(names).to_string()])
    });
    // SQLite needs a `WHERE` to tell this `ON` from that of a join.
    let upsert = "INSERT INTO bans (class_id, names) SELECT * FROM batch WHERE true
        ON CONFLICT (class_id) DO UPDATE SET names = excluded.names";
    for_rows(db, "class_id BIGINT, names TEXT", rows, upsert).await.map(drop)
}

pub async fn load(db: &mut AnyConnection, id: ClassId) -> sqlx::Result<Vec<Ban>> {
    let select = query_scalar::<_, String>("SELECT names FROM bans WHERE class_id = $1").bind(id.0);
    let Some(json) = select.fetch_optional(db).await? else { return Ok(Vec::new()) };
    // The parser's own error could quote a name.
    let Ok(names) = serde_json::from_str::<Vec<(String, String)>>(&json) else {
        return Err(sqlx::Error::Decode("a class's bans are damaged".into()));
    };
    Ok(names.into_iter().map(|(name, key)| Ban { key, name }).collect())
}
