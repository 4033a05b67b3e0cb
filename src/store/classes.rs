//! Classes, with their settings, pupils and lists.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row, query, query_as, query_scalar};

use super::backend::Backend;
use super::connections::Lane;
use super::error::StoreError;
use super::pending::{Commit, Pending};
use super::schema::{as_code, count, is_stale, millis};
use super::writer::{Applied, Write, found};
use super::{Store, directory, lists, results};
use crate::records::{ClassChange, ClassId, ClassSettings, KeyHash, MAX_PUPILS, Pupil, StoredClass};

/// Instances that make their last classes at the same moment may pass it by one each.
pub const MAX_CLASSES: i64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundClass {
    pub id: ClassId,
    /// It was found by its key.
    pub is_host: bool,
}

impl Store {
    /// Refuses with `CodeInUse` or `TooManyClasses`. It is undone unless the caller sees it succeed.
    pub fn create_class(&self, code: &str, key: KeyHash, settings: ClassSettings) -> Pending<ClassId> {
        let (id, code) = (ClassId(rand::random()), code.to_owned());
        let write = Write::new(move |db| Box::pin(insert(db, id, code.clone(), key, settings.clone())));
        let created = self.worker.write_or_undo(write, Write::new(move |db| Box::pin(delete(db, id))));
        Pending::new(async move { created.await.map(|()| id) })
    }

    /// Takes what was typed, in any case.
    pub fn find_class(&self, code_or_key: &str) -> Pending<Option<FoundClass>> {
        let (code, key) = (as_code(code_or_key), KeyHash::of(code_or_key));
        self.worker.read(Lane::Lookups, move |db| {
            Box::pin(async move {
                let select = query_as("SELECT id, key_hash FROM classes WHERE code = $1 OR key_hash = $2");
                let row: Option<(i64, Vec<u8>)> =
                    select.bind(code).bind(key.as_bytes()).fetch_optional(db).await?;
                Ok(row.map(|(id, hash)| FoundClass { id: ClassId(id), is_host: hash == key.as_bytes() }))
            })
        })
    }

    /// Marks the class as used.
    pub fn load_class(&self, id: ClassId) -> Pending<Option<StoredClass>> {
        let worker = Arc::clone(&self.worker);
        self.worker.read(Lane::Lookups, move |db| {
            Box::pin(async move {
                let select = query("SELECT * FROM classes WHERE id = $1").bind(id.0);
                let Some(row) = select.fetch_optional(&mut *db).await? else { return Ok(None) };
                if is_stale(&row)? {
                    drop(worker.write(Write::new(move |db| Box::pin(mark_used(db, id)))));
                }
                let key_hash = <[u8; 32]>::try_from(row.try_get::<&[u8], _>("key_hash")?);
                Ok(Some(StoredClass {
                    id,
                    code: row.try_get("code")?,
                    key_hash: KeyHash::from_bytes(
                        key_hash.map_err(|error| sqlx::Error::Decode(error.into()))?,
                    ),
                    settings: decode_settings(&row)?,
                    pupils: load_pupils(db, id).await?,
                    pupils_with_results: load_pupils_with_results(db, id).await?,
                    list: lists::load(db, id).await?,
                }))
            })
        })
    }

    /// Gives `false` too for a class that is gone, a pupil beyond [`MAX_PUPILS`], or an unknown pupil's result.
    /// Once another instance has claimed the class, only results are taken from this one.
    pub fn change_class(&self, id: ClassId, change: ClassChange) -> Commit {
        let is_erasing = matches!(change, ClassChange::RemovePupil(_));
        let backend = Arc::clone(self.worker.backend());
        let write = Write::new(move |db| Box::pin(apply(db, Arc::clone(&backend), id, change.clone())));
        let write = write.idempotent();
        Commit(self.worker.write(if is_erasing { write.erasing() } else { write }))
    }

    /// Unless the caller sees it succeed, `old` stays the key. A key that nobody was shown would lock the
    /// teacher out for good.
    pub fn replace_key(&self, id: ClassId, old: KeyHash, new: KeyHash) -> Pending<()> {
        let swap = |from, to| Write::new(move |db| Box::pin(swap_key(db, id, from, to)));
        self.worker.write_or_undo(swap(old, new), swap(new, old))
    }

    /// Refuses with `CodeInUse`. Unless the caller sees it succeed, `old` stays the code.
    pub fn replace_code(&self, id: ClassId, old: &str, new: &str) -> Pending<()> {
        let swap = |from: &str, to: &str| {
            let (from, to) = (from.to_owned(), to.to_owned());
            Write::new(move |db| Box::pin(swap_code(db, id, from.clone(), to.clone())))
        };
        self.worker.write_or_undo(swap(old, new), swap(new, old))
    }

    /// Erases the class, with its list, pupils and results.
    /// It is skipped if the caller has given up, since the class then stays open.
    pub fn disband(&self, id: ClassId) -> Commit {
        let write = Write::new(move |db| Box::pin(delete(db, id)));
        Commit(self.worker.write(write.idempotent().erasing().only_if_awaited()))
    }
}

async fn insert(
    db: &mut AnyConnection,
    id: ClassId,
    code: String,
    key: KeyHash,
    settings: ClassSettings,
) -> Applied {
    let classes: i64 = query_scalar("SELECT count(*) FROM classes").fetch_one(&mut *db).await?;
    if classes >= MAX_CLASSES {
        return Ok(Err(StoreError::TooManyClasses));
    }
    let insert = query(
        "INSERT INTO classes (id, code, key_hash, used, owner, game, locked, rounds_played)
        VALUES ($1, $2, $3, $4, '', '', 0, 0) ON CONFLICT DO NOTHING",
    );
    let insert = insert.bind(id.0).bind(code).bind(key.as_bytes()).bind(millis(SystemTime::now()));
    if insert.execute(&mut *db).await?.rows_affected() == 0 {
        return Ok(Err(StoreError::CodeInUse));
    }
    save_settings(db, id, settings).await
}

async fn delete(db: &mut AnyConnection, id: ClassId) -> Applied {
    // The cascade would go pupil by pupil, and so visit each page many times.
    query("DELETE FROM results WHERE class_id = $1").bind(id.0).execute(&mut *db).await?;
    query("DELETE FROM classes WHERE id = $1").bind(id.0).execute(db).await?;
    Ok(Ok(()))
}

/// On PostgreSQL this also locks the class, so that instances change it one at a time.
async fn mark_used(db: &mut AnyConnection, id: ClassId) -> Applied {
    let update =
        query("UPDATE classes SET used = $2 WHERE id = $1").bind(id.0).bind(millis(SystemTime::now()));
    Ok(found(update.execute(db).await?.rows_affected()))
}

async fn apply(db: &mut AnyConnection, backend: Arc<Backend>, id: ClassId, change: ClassChange) -> Applied {
    if let Err(refusal) = mark_used(db, id).await? {
        return Ok(Err(refusal));
    }
    // A late result is still true, but anything else would overwrite what the new holder has done.
    if !matches!(change, ClassChange::Result(_))
        && let Err(refusal) = directory::check_holder(db, &backend, id).await?
    {
        return Ok(Err(refusal));
    }
    match change {
        ClassChange::Settings(settings) => save_settings(db, id, settings).await,
        ClassChange::Pupil(pupil) => save_pupil(db, id, pupil).await,
        ClassChange::RemovePupil(key) => {
            query("DELETE FROM pupils WHERE class_id = $1 AND pupil = $2")
                .bind(id.0)
                .bind(key)
                .execute(db)
                .await?;
            Ok(Ok(()))
        }
        ClassChange::Result(result) => results::save(db, id, result).await,
    }
}

async fn save_settings(db: &mut AnyConnection, id: ClassId, settings: ClassSettings) -> Applied {
    let update = query(
        "UPDATE classes SET owner = $2, game = $3, topic = $4, timer = $5, locked = $6, rounds_played = $7
        WHERE id = $1",
    )
    .bind(id.0)
    .bind(settings.owner)
    .bind(settings.game)
    .bind(settings.topic)
    .bind(settings.timer.map(|timer| i64::try_from(timer.as_millis()).unwrap_or(i64::MAX)))
    .bind(i64::from(settings.locked))
    .bind(i64::from(settings.rounds_played));
    Ok(found(update.execute(db).await?.rows_affected()))
}

fn decode_settings(row: &AnyRow) -> sqlx::Result<ClassSettings> {
    let timer: Option<i64> = row.try_get("timer")?;
    Ok(ClassSettings {
        owner: row.try_get("owner")?,
        game: row.try_get("game")?,
        topic: row.try_get("topic")?,
        timer: timer.map(|timer| Duration::from_millis(timer.unsigned_abs())),
        locked: count(row, "locked")? > 0,
        rounds_played: count(row, "rounds_played")?,
    })
}

async fn save_pupil(db: &mut AnyConnection, id: ClassId, pupil: Pupil) -> Applied {
    let upsert = query(
        "INSERT INTO pupils (class_id, pupil, name, score, points, result_count)
        SELECT $1, $2, $3, $4, $5, 0 WHERE (SELECT count(*) FROM pupils WHERE class_id = $1 AND pupil <> $2) < $6
        ON CONFLICT (class_id, pupil) DO UPDATE SET name = $3, score = $4, points = $5",
    )
    .bind(id.0)
    .bind(pupil.key)
    .bind(pupil.name)
    .bind(i64::from(pupil.score))
    .bind(i64::from(pupil.points))
    .bind(MAX_PUPILS as i64);
    Ok(found(upsert.execute(db).await?.rows_affected()).or(Err(StoreError::TooManyPupils)))
}

async fn load_pupils(db: &mut AnyConnection, id: ClassId) -> sqlx::Result<Vec<Pupil>> {
    let mut pupils = Vec::new();
    for row in query("SELECT * FROM pupils WHERE class_id = $1").bind(id.0).fetch_all(db).await? {
        let (key, name) = (row.try_get("pupil")?, row.try_get("name")?);
        pupils.push(Pupil { key, name, score: count(&row, "score")?, points: count(&row, "points")? });
    }
    // Here and not in SQL, since the engines order text differently.
    pupils.sort_by(|one, other| one.key.cmp(&other.key));
    Ok(pupils)
}

async fn load_pupils_with_results(db: &mut AnyConnection, id: ClassId) -> sqlx::Result<HashSet<String>> {
    let select = query_scalar("SELECT pupil FROM pupils WHERE class_id = $1 AND result_count > 0");
    Ok(select.bind(id.0).fetch_all(db).await?.into_iter().collect())
}

async fn swap_key(db: &mut AnyConnection, id: ClassId, from: KeyHash, to: KeyHash) -> Applied {
    let update = query("UPDATE classes SET key_hash = $3 WHERE id = $1 AND key_hash = $2");
    Ok(found(update.bind(id.0).bind(from.as_bytes()).bind(to.as_bytes()).execute(db).await?.rows_affected()))
}

async fn swap_code(db: &mut AnyConnection, id: ClassId, from: String, to: String) -> Applied {
    if query("SELECT id FROM classes WHERE code = $1").bind(&to).fetch_optional(&mut *db).await?.is_some() {
        return Ok(Err(StoreError::CodeInUse));
    }
    let update = query("UPDATE classes SET code = $3 WHERE id = $1 AND code = $2");
    Ok(found(update.bind(id.0).bind(from).bind(to).execute(db).await?.rows_affected()))
}
