//! Making, finding, loading and erasing classes.
//!
//! A class whose `used` is 0 has been erased. Nothing finds it, and [`expiry`] is deleting its rows.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row, query, query_as, query_scalar};

use super::calls::Pending;
use super::connections::Purpose;
use super::error::StoreError;
use super::schema::{as_code, count, key_hash, millis};
use super::writer::{Applied, Write, found};
use super::{Store, bans, changes, expiry, lists};
use crate::limits::Meter;
use crate::records::{ClassId, ClassSettings, KeyHash, Pupil, StoredClass};

/// Instances that make their last classes at the same moment may pass it by one each.
pub const MAX_CLASSES: usize = 10_000;

/// Once the pool is nearly full, an address must leave this many places free for each class that it has made today.
const FREE_FOR_EACH_MADE: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundClass {
    pub id: ClassId,
    /// It was found by its key.
    pub is_host: bool,
}

pub struct NewClass {
    pub code: String,
    pub key: KeyHash,
    pub settings: ClassSettings,
    /// How many classes the same address has made today. When places are short, those who hold least come first.
    pub made_before: usize,
}

impl Store {
    /// Refuses with `CodeInUse` or `TooManyClasses`.
    pub fn create_class(&self, class: NewClass) -> Pending<ClassId> {
        let id = ClassId(rand::random());
        let created = self.core.write_or_withdraw(Write::CreateClass(id, class), || {});
        Pending::new(async move { created.await.map(|()| id) })
    }

    /// Takes what was typed, in any case.
    pub fn find_class(&self, code_or_key: &str) -> Pending<Option<FoundClass>> {
        let (code, key) = (as_code(code_or_key), KeyHash::of(code_or_key));
        self.core.read(Purpose::Lookups, move |db| {
            Box::pin(async move {
                let select = query_as(
                    "SELECT id, key_hash FROM classes WHERE (code = $1 OR key_hash = $2) AND used > 0",
                );
                let row: Option<(i64, Vec<u8>)> =
                    select.bind(code).bind(key.as_bytes()).fetch_optional(db).await?;
                Ok(row.map(|(id, hash)| FoundClass { id: ClassId(id), is_host: hash == key.as_bytes() }))
            })
        })
    }

    pub fn load_class(&self, id: ClassId) -> Pending<Option<StoredClass>> {
        self.core.read(Purpose::Lookups, move |db| Box::pin(load(db, id)))
    }

    /// Refuses with `CodeInUse` if another class has `new`, and with `NotFound` unless the key is `old` or is
    /// `new` already.
    pub fn replace_key(
        &self,
        class: ClassId,
        (old, new): (KeyHash, KeyHash),
        on_commit: impl FnOnce() + Send + 'static,
    ) -> Pending<()> {
        self.core.write_or_withdraw(Write::ReplaceKey { class, old, new }, on_commit)
    }

    /// Refuses with `CodeInUse`, or with `NotFound` unless `old` is still the code.
    pub fn replace_code(
        &self,
        class: ClassId,
        (old, new): (&str, &str),
        on_commit: impl FnOnce() + Send + 'static,
    ) -> Pending<()> {
        self.core.write_or_withdraw(Write::ReplaceCode { class, old: old.into(), new: new.into() }, on_commit)
    }

    /// Erases the class, with its list, pupils and results. A large class is out of reach at once, and its rows are
    /// then deleted a few thousand at a time.
    pub fn disband(&self, id: ClassId, on_commit: impl FnOnce() + Send + 'static) -> Pending<()> {
        let core = Arc::clone(&self.core);
        self.core.write_or_withdraw(Write::Disband(id), move || {
            core.class_erased.notify_one();
            on_commit();
        })
    }
}

pub async fn create(
    db: &mut AnyConnection,
    pool: &Meter,
    holder: i64,
    id: ClassId,
    class: &NewClass,
) -> Applied {
    let stored = count_classes(db).await?;
    pool.set_used(stored);
    let is_short = pool.usage().is_nearly_full()
        && MAX_CLASSES.saturating_sub(stored) <= class.made_before * FREE_FOR_EACH_MADE;
    if is_short {
        pool.count_shortage();
        if !evict_unused(db, class.made_before).await? {
            return Ok(Err(StoreError::TooManyClasses));
        }
    }
    let insert = query(
        "INSERT INTO classes (id, code, key_hash, used, holder, made_before, owner, game, locked, rounds_played)
        VALUES ($1, $2, $3, $4, $5, $6, '', '', 0, 0) ON CONFLICT DO NOTHING",
    );
    let insert =
        insert.bind(id.0).bind(&class.code).bind(class.key.as_bytes()).bind(millis(SystemTime::now()));
    if insert.bind(holder).bind(class.made_before as i64).execute(&mut *db).await?.rows_affected() == 0 {
        return Ok(Err(StoreError::CodeInUse));
    }
    changes::save_settings(db, HashMap::from([(id, &class.settings)])).await?;
    pool.set_used(stored + usize::from(!is_short));
    Ok(Ok(()))
}

pub async fn count_classes(db: &mut AnyConnection) -> sqlx::Result<usize> {
    let classes: i64 = query_scalar("SELECT count(*) FROM classes WHERE used > 0").fetch_one(db).await?;
    Ok(classes as usize)
}

/// Deletes a class that is not open and has no results and no list. It takes one from the maker who had made most,
/// and never from one who had made fewer than `made_before`.
async fn evict_unused(db: &mut AnyConnection, made_before: usize) -> sqlx::Result<bool> {
    let delete = query(
        "DELETE FROM classes WHERE id = (SELECT id FROM classes AS unused WHERE made_before >= $1 AND used > 0
            AND NOT EXISTS (SELECT 1 FROM results WHERE class_id = unused.id)
            AND NOT EXISTS (SELECT 1 FROM lists WHERE class_id = unused.id)
            AND NOT EXISTS (SELECT 1 FROM leases WHERE room = 'class ' || unused.id)
            ORDER BY made_before DESC, used LIMIT 1)",
    );
    Ok(delete.bind(made_before as i64).execute(db).await?.rows_affected() > 0)
}

pub async fn replace_key(
    db: &mut AnyConnection,
    holder: i64,
    id: ClassId,
    old: &KeyHash,
    new: &KeyHash,
) -> Applied {
    let rival =
        query("SELECT id FROM classes WHERE key_hash = $1 AND id <> $2").bind(new.as_bytes()).bind(id.0);
    if rival.fetch_optional(&mut *db).await?.is_some() {
        return Ok(Err(StoreError::CodeInUse));
    }
    let update =
        query("UPDATE classes SET key_hash = $4 WHERE id = $1 AND holder = $2 AND key_hash IN ($3, $4)");
    let update = update.bind(id.0).bind(holder).bind(old.as_bytes()).bind(new.as_bytes());
    Ok(found(update.execute(db).await?.rows_affected()))
}

pub async fn replace_code(db: &mut AnyConnection, holder: i64, id: ClassId, old: &str, new: &str) -> Applied {
    if query("SELECT id FROM classes WHERE code = $1").bind(new).fetch_optional(&mut *db).await?.is_some() {
        return Ok(Err(StoreError::CodeInUse));
    }
    let update = query("UPDATE classes SET code = $4 WHERE id = $1 AND holder = $2 AND code = $3");
    Ok(found(update.bind(id.0).bind(holder).bind(old).bind(new).execute(db).await?.rows_affected()))
}

pub async fn disband(db: &mut AnyConnection, holder: i64, id: ClassId) -> Applied {
    let erase = query("UPDATE classes SET used = 0 WHERE id = $1 AND holder = $2").bind(id.0).bind(holder);
    let verdict = found(erase.execute(&mut *db).await?.rows_affected());
    if verdict.is_ok() {
        expiry::purge_some_of(db, id).await?;
    }
    Ok(verdict)
}

async fn load(db: &mut AnyConnection, id: ClassId) -> sqlx::Result<Option<StoredClass>> {
    let select = query("SELECT * FROM classes WHERE id = $1 AND used > 0").bind(id.0);
    let Some(class) = select.fetch_optional(&mut *db).await? else { return Ok(None) };
    let (mut pupils, mut pupils_with_results) = (Vec::new(), HashSet::new());
    for row in query("SELECT * FROM pupils WHERE class_id = $1").bind(id.0).fetch_all(&mut *db).await? {
        let (key, name): (String, String) = (row.try_get("pupil")?, row.try_get("name")?);
        if count(&row, "result_count")? > 0 {
            pupils_with_results.insert(key.clone());
        }
        pupils.push(Pupil { key, name, score: count(&row, "score")?, points: count(&row, "points")? });
    }
    // They are sorted here and not in SQL, since the engines order text differently.
    pupils.sort_by(|one, other| one.key.cmp(&other.key));
    Ok(Some(StoredClass {
        id,
        code: class.try_get("code")?,
        key_hash: key_hash(&class)?,
        settings: decode_settings(&class)?,
        pupils,
        pupils_with_results,
        bans: bans::load(db, id).await?,
        list: lists::load(db, id).await?,
    }))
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
        title: row.try_get("title")?,
        language: row.try_get("language")?,
    })
}
