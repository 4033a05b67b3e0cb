//! What happens in a class as it is played: its settings, its bans, its pupils and their results.
//!
//! Each change is whole in itself, so a later one repairs the loss of an earlier one.

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use serde_json::json;
use sqlx::{AnyConnection, Row};

use super::calls::{Commit, Pending};
use super::error::StoreError;
use super::queue::Verdict;
use super::schema::{for_rows, millis};
use super::writer::Write;
use super::{Store, bans, results};
use crate::records::{Ban, ClassChange, ClassId, ClassResult, ClassSettings, Pupil};

impl Store {
    /// Once another instance has claimed the class, the commit gives `false`, and nothing is taken from this one
    /// but the results of pupils whom the class still knows.
    pub fn change_class(&self, id: ClassId, change: ClassChange) -> Commit {
        Commit(self.core.write(Write::ChangeClass(id, change)))
    }

    /// Erases the pupil with this key, and their results.
    pub fn remove_pupil(
        &self,
        id: ClassId,
        key: &str,
        on_commit: impl FnOnce() + Send + 'static,
    ) -> Pending<()> {
        self.core
            .write_or_withdraw(Write::ChangeClass(id, ClassChange::RemovePupil(key.to_owned())), on_commit)
    }
}

/// A run of changes, of which only the last to each row is kept. The removals are made first.
#[derive(Default)]
struct Merged<'a> {
    removals: HashSet<(ClassId, &'a str)>,
    settings: HashMap<ClassId, &'a ClassSettings>,
    bans: HashMap<ClassId, &'a [Ban]>,
    pupils: HashMap<(ClassId, &'a str), &'a Pupil>,
    results: HashMap<(ClassId, i64), &'a ClassResult>,
}

/// Applies `changes` as if one after another, and returns the verdict on each.
pub async fn apply(
    db: &mut AnyConnection,
    instance: i64,
    changes: &[(ClassId, &ClassChange)],
) -> sqlx::Result<Vec<Verdict>> {
    let holders = lock_classes(db, changes.iter().map(|&(class, _)| class).collect()).await?;
    let (mut merged, mut verdicts) = (Merged::default(), Vec::new());
    for &(class, change) in changes {
        verdicts.push(match holders.get(&class) {
            None => Err(StoreError::NotFound),
            Some(&holder) if holder == instance => {
                merged.add(class, change);
                Ok(())
            }
            Some(_) => {
                // A late result is still true, but anything else would overwrite what the new holder has done.
                if let ClassChange::Result(result) = change {
                    merged.results.insert((class, result.id), result);
                }
                Err(StoreError::Elsewhere(None))
            }
        });
    }
    remove_pupils(db, merged.removals).await?;
    save_settings(db, merged.settings).await?;
    bans::save(db, merged.bans).await?;
    save_pupils(db, merged.pupils).await?;
    results::save(db, merged.results).await?;
    Ok(verdicts)
}

impl<'a> Merged<'a> {
    fn add(&mut self, class: ClassId, change: &'a ClassChange) {
        match change {
            ClassChange::Settings(settings) => {
                self.settings.insert(class, settings);
            }
            ClassChange::Bans(bans) => {
                self.bans.insert(class, bans);
            }
            ClassChange::Pupil(pupil) => {
                self.pupils.insert((class, &pupil.key), pupil);
            }
            ClassChange::Result(result) => {
                self.pupils.insert((class, &result.pupil.key), &result.pupil);
                self.results.insert((class, result.id), result);
            }
            ClassChange::RemovePupil(key) => {
                self.removals.insert((class, key));
                self.pupils.remove(&(class, key.as_str()));
                self.results.retain(|&(of, _), result| of != class || result.pupil.key != *key);
            }
        }
    }
}

/// Marks the classes as used, and returns the holder of each that exists.
/// On PostgreSQL this also locks them, so that no other instance can claim one before the commit.
async fn lock_classes(
    db: &mut AnyConnection,
    classes: HashSet<ClassId>,
) -> sqlx::Result<HashMap<ClassId, i64>> {
    let rows = classes.iter().map(|class| json!([class.0, millis(SystemTime::now())]));
    let update =
        "UPDATE classes SET used = used_at FROM batch WHERE id = class_id AND used > 0 RETURNING id, holder";
    let rows = for_rows(db, "class_id BIGINT, used_at BIGINT", rows, update).await?;
    rows.iter().map(|row| Ok((ClassId(row.try_get(0)?), row.try_get(1)?))).collect()
}

async fn remove_pupils(db: &mut AnyConnection, pupils: HashSet<(ClassId, &str)>) -> sqlx::Result<()> {
    let rows = pupils.iter().map(|(class, key)| json!([class.0, key]));
    let delete = "DELETE FROM pupils WHERE (class_id, pupil) IN (SELECT class_id, pupil FROM batch)";
    for_rows(db, "class_id BIGINT, pupil TEXT", rows, delete).await.map(drop)
}

pub async fn save_settings(
    db: &mut AnyConnection,
    settings: HashMap<ClassId, &ClassSettings>,
) -> sqlx::Result<()> {
    let rows = settings.iter().map(|(class, settings)| {
        let ClassSettings { owner, game, topic, timer, locked, rounds_played, title, language } = settings;
        let timer = timer.map(|timer| i64::try_from(timer.as_millis()).unwrap_or(i64::MAX));
        json!([class.0, owner, game, topic, timer, i64::from(*locked), rounds_played, title, language])
    });
    let columns =
        "id BIGINT, owner TEXT, game TEXT, topic TEXT, timer BIGINT, locked BIGINT, rounds_played BIGINT,
        title TEXT, language TEXT";
    let update =
        "UPDATE classes SET owner = batch.owner, game = batch.game, topic = batch.topic, timer = batch.timer,
        locked = batch.locked, rounds_played = batch.rounds_played, title = batch.title, language = batch.language
        FROM batch WHERE classes.id = batch.id";
    for_rows(db, columns, rows, update).await.map(drop)
}

async fn save_pupils(db: &mut AnyConnection, pupils: HashMap<(ClassId, &str), &Pupil>) -> sqlx::Result<()> {
    let rows = pupils
        .iter()
        .map(|((class, key), pupil)| json!([class.0, key, pupil.name, pupil.score, pupil.points]));
    // SQLite needs a `WHERE` to tell this `ON` from that of a join.
    let upsert = "INSERT INTO pupils (class_id, pupil, name, score, points, result_count)
        SELECT *, 0 FROM batch WHERE true ON CONFLICT (class_id, pupil)
        DO UPDATE SET name = excluded.name, score = excluded.score, points = excluded.points";
    for_rows(db, "class_id BIGINT, pupil TEXT, name TEXT, score BIGINT, points BIGINT", rows, upsert)
        .await
        .map(drop)
}
