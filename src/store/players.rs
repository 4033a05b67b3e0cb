//! Players' records, by the hashes of their keys.

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use serde_json::{Value, json};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row, query};

use super::calls::{Commit, Pending};
use super::connections::Purpose;
use super::error::StoreError;
use super::queue::Verdict;
use super::schema::{count, for_rows, hex, key_hash, millis};
use super::writer::Write;
use super::{Store, daily_scores};
use crate::records::{Change, Dailies, DailyTry, Day, KeyHash, Record};

/// Reading a record marks it as used only if that was last done this many milliseconds ago: an hour.
const USE_PRECISION: i64 = 3_600_000;

const COLUMNS: &str = "key_hash BYTEA, used BIGINT, played BIGINT, wins BIGINT, losses BIGINT, streak BIGINT,
    best_streak BIGINT, daily_started BIGINT, daily_is_open BIGINT, daily_won BIGINT, daily_streak BIGINT,
    wins_0 BIGINT, wins_1 BIGINT, wins_2 BIGINT, wins_3 BIGINT, wins_4 BIGINT, wins_5 BIGINT, wins_6 BIGINT,
    wins_7 BIGINT, daily_tries TEXT, style TEXT";

const UPSERT: &str = "
    INSERT INTO players SELECT * FROM batch WHERE true ON CONFLICT (key_hash) DO UPDATE SET used = excluded.used,
        played = excluded.played, wins = excluded.wins, losses = excluded.losses, streak = excluded.streak,
        best_streak = excluded.best_streak, daily_started = excluded.daily_started,
        daily_is_open = excluded.daily_is_open, daily_won = excluded.daily_won, daily_streak = excluded.daily_streak,
        wins_0 = excluded.wins_0, wins_1 = excluded.wins_1, wins_2 = excluded.wins_2, wins_3 = excluded.wins_3,
        wins_4 = excluded.wins_4, wins_5 = excluded.wins_5, wins_6 = excluded.wins_6, wins_7 = excluded.wins_7,
        daily_tries = excluded.daily_tries, style = excluded.style";

pub enum PlayerChange {
    Create(Record),
    Play(Change),
    MarkUsed,
    Forget,
}

impl Store {
    /// Does nothing if there is a record under `key` already.
    pub fn create_player(&self, key: KeyHash, record: Record) -> Pending<()> {
        self.core.write_or_withdraw(Write::ChangePlayer(key, PlayerChange::Create(record)), || {})
    }

    /// Marks the record as used. An unknown key writes nothing.
    pub fn load_player(&self, key: KeyHash) -> Pending<Option<Record>> {
        let core = self.core.clone();
        self.core.read(Purpose::Lookups, move |db| {
            Box::pin(async move {
                let select = query("SELECT * FROM players WHERE key_hash = $1").bind(key.as_bytes());
                let Some(row) = select.fetch_optional(db).await? else { return Ok(None) };
                if row.try_get::<i64, _>("used")? < millis(SystemTime::now()) - USE_PRECISION {
                    drop(core.write(Write::ChangePlayer(key, PlayerChange::MarkUsed)));
                }
                Ok(Some(decode(&row)?))
            })
        })
    }

    /// Applies `change` to the record as it is stored, which other instances may be changing too.
    /// A player who was forgotten stays forgotten, and the commit gives `false`.
    pub fn record(&self, key: KeyHash, change: Change) -> Commit {
        Commit(self.core.write(Write::ChangePlayer(key, PlayerChange::Play(change))))
    }

    /// Goes ahead as [`Self::record`] does, but tells why it failed: [`StoreError::Overtaken`] if `daily_try` does
    /// not follow from the try that is stored.
    pub fn record_daily(&self, key: KeyHash, daily_try: DailyTry) -> Pending<()> {
        self.record(key, Change::Daily(Box::new(daily_try))).0
    }

    pub fn forget_player(&self, key: KeyHash) -> Pending<()> {
        self.core.write_or_withdraw(Write::ChangePlayer(key, PlayerChange::Forget), || {})
    }
}

/// Applies `changes` one after another, and returns the verdict on each.
pub async fn apply(
    db: &mut AnyConnection,
    changes: &[(KeyHash, &PlayerChange)],
) -> sqlx::Result<Vec<Verdict>> {
    let keys: HashSet<KeyHash> = changes.iter().map(|&(key, _)| key).collect();
    // This reads by an update, which locks the rows on PostgreSQL, because SQLite has no `FOR UPDATE`.
    let lock = "UPDATE players SET played = played WHERE key_hash IN (SELECT * FROM batch) RETURNING *";
    let mut records: HashMap<KeyHash, Record> = HashMap::new();
    for row in for_rows(db, "key_hash BYTEA", keys.iter().map(|key| json!([hex(key)])), lock).await? {
        records.insert(key_hash(&row)?, decode(&row)?);
    }
    let (mut verdicts, mut new_tries) = (Vec::new(), Vec::new());
    for &(key, change) in changes {
        let mut verdict = Ok(());
        match (change, records.get_mut(&key)) {
            (PlayerChange::Create(record), None) => {
                new_tries.extend(&record.dailies().tries);
                records.insert(key, record.clone());
            }
            (PlayerChange::Play(change), Some(record)) => {
                let new_try = match change {
                    Change::Daily(next) if !record.dailies().is_over(next.day) => Some(next.as_ref()),
                    _ => None,
                };
                if record.apply(change.clone()) {
                    new_tries.extend(new_try);
                } else {
                    verdict = Err(StoreError::Overtaken);
                }
            }
            (PlayerChange::Play(_), None) => verdict = Err(StoreError::NotFound),
            (PlayerChange::Forget, _) => _ = records.remove(&key),
            (PlayerChange::Create(_) | PlayerChange::MarkUsed, _) => {}
        }
        verdicts.push(verdict);
    }
    let gone = keys.iter().filter(|key| !records.contains_key(key)).map(|key| json!([hex(key)]));
    for_rows(db, "key_hash BYTEA", gone, "DELETE FROM players WHERE key_hash IN (SELECT * FROM batch)")
        .await?;
    for_rows(db, COLUMNS, records.iter().map(|(key, record)| encode(key, record)), UPSERT).await?;
    daily_scores::add(db, &new_tries).await?;
    Ok(verdicts)
}

/// In the order of [`COLUMNS`], which is the table's.
fn encode(key: &KeyHash, record: &Record) -> Value {
    let mut row = vec![json!(hex(key)), json!(millis(SystemTime::now()))];
    row.extend(
        [record.played, record.wins, record.losses, record.streak, record.best_streak].map(Value::from),
    );
    let Dailies { closed_through, closed_streak, tries } = record.dailies();
    let won = closed_through.filter(|_| *closed_streak > 0);
    row.extend([json!(closed_through), json!(0), json!(won), json!(closed_streak)]);
    row.extend(record.wins_by_misses.map(Value::from));
    row.push(json!((!tries.is_empty()).then(|| json!(tries).to_string())));
    row.push(json!(record.style.map(|style| style.to_string())));
    Value::Array(row)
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
        dailies: Some(decode_dailies(row)?).filter(|dailies| dailies != Dailies::NONE).map(Box::new),
        style: row.try_get::<Option<&str>, _>("style")?.and_then(|name| name.parse().ok()),
    })
}

/// A row that was last written under schema 3 has no tries, and its streak may have ended before its last day.
fn decode_dailies(row: &AnyRow) -> sqlx::Result<Dailies> {
    let (started, won): (Option<Day>, Option<Day>) =
        (row.try_get("daily_started")?, row.try_get("daily_won")?);
    // Such a row's daily is open only if a crash cut it off. That costs nothing, so the day can still be played.
    let is_open = count(row, "daily_is_open")? > 0;
    let closed_through = started.map(|day| day.saturating_sub(is_open.into()));
    // Tries that cannot be read must not lock the player out, or fail the other writes of a batch.
    let tries =
        row.try_get::<Option<&str>, _>("daily_tries")?.and_then(|text| serde_json::from_str(text).ok());
    Ok(Dailies {
        closed_through,
        closed_streak: if won == closed_through { count(row, "daily_streak")? } else { 0 },
        tries: tries.unwrap_or_default(),
    })
}
