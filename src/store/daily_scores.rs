//! The count of saved players by their score at each day's word.

use serde_json::json;
use sqlx::{AnyConnection, query};

use super::Store;
use super::calls::Pending;
use super::connections::Purpose;
use super::schema::{count, for_rows};
use crate::records::{DailyScores, DailyTry, Day};

const ADD: &str = "
    INSERT INTO daily_scores SELECT day, score, count(*) FROM batch WHERE true GROUP BY day, score ORDER BY day, score
    ON CONFLICT (day, score) DO UPDATE SET players = daily_scores.players + excluded.players";

impl Store {
    pub fn daily_scores(&self, day: Day) -> Pending<DailyScores> {
        self.core.read(Purpose::Lookups, move |db| {
            Box::pin(async move {
                let mut scores = DailyScores::default();
                let select =
                    query("SELECT score, players FROM daily_scores WHERE day = $1").bind(i64::from(day));
                for row in select.fetch_all(db).await? {
                    if let Some(players) = scores.0.get_mut(count(&row, "score")? as usize) {
                        *players = count(&row, "players")?;
                    }
                }
                Ok(scores)
            })
        })
    }
}

/// Counts those of `tries` that are finished. Call it in the transaction that first stores them as such, so that a
/// repeated write counts nobody twice.
pub async fn add(db: &mut AnyConnection, tries: &[&DailyTry]) -> sqlx::Result<()> {
    let rows = tries.iter().filter_map(|daily_try| Some(json!([daily_try.day, daily_try.score()?])));
    for_rows(db, "day BIGINT, score BIGINT", rows, ADD).await.map(drop)
}
