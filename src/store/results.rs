//! Pupils' results, a row for each game.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row, query, query_as, query_scalar};

use super::Store;
use super::calls::Pending;
use super::connections::Purpose;
use super::schema::{for_rows, millis};
use crate::records::{ClassId, ClassResult};
use crate::words::{MAX_WORD_CHARS, tidy};

/// For each pupil: 25 words on every day of a school year. Beyond it the oldest practice goes, and then the
/// oldest rounds.
pub const MAX_RESULTS: i64 = 5000;

/// For each result: as many as lose a game of hangman.
const MAX_WRONG_ANSWERS: usize = 8;

/// A result's time and id, by which a class's results are in order. Neither ever changes.
pub type Position = (i64, i64);

pub const BEFORE_ALL: Position = (i64::MIN, i64::MIN);
pub const AFTER_ALL: Position = (i64::MAX, i64::MAX);

const COLUMNS: &str = "class_id BIGINT, id BIGINT, pupil TEXT, played_at BIGINT, kind TEXT, game TEXT, topic TEXT,
    folded_topic TEXT, word TEXT, outcome TEXT, misses BIGINT, seconds BIGINT, has_guessed BIGINT, wrong_answers TEXT";

impl Store {
    /// The words that the pupil with this key has ever won, in a round or in practice.
    pub fn solved_words(&self, id: ClassId, pupil: &str) -> Pending<HashSet<String>> {
        let select = query_scalar(
            "SELECT DISTINCT word FROM results WHERE class_id = $1 AND pupil = $2 AND outcome = 'won'",
        );
        let select = select.bind(id.0).bind(pupil.to_owned());
        self.core.read(Purpose::Lookups, move |db| {
            Box::pin(async move { Ok(select.fetch_all(db).await?.into_iter().collect()) })
        })
    }
}

/// Adds results, or updates those that are stored already. A result of an unknown pupil is left out.
pub async fn save(
    db: &mut AnyConnection,
    results: HashMap<(ClassId, i64), &ClassResult>,
) -> sqlx::Result<()> {
    // Rows that are stored in the order of their times are quicker to read in that order.
    let mut results: Vec<_> = results.into_iter().map(|((class, _), result)| (class, result)).collect();
    results.sort_by_key(|(_, result)| result.time);
    let owners = results.iter().map(|(class, result)| json!([class.0, result.id, result.pupil.key]));
    let count_new = "UPDATE pupils SET result_count = result_count + added
        FROM (SELECT class_id AS in_class, pupil AS of_pupil, count(*) AS added FROM batch
            WHERE NOT EXISTS (SELECT 1 FROM results WHERE id = batch.id AND class_id = batch.class_id)
            GROUP BY class_id, pupil) AS counts
        WHERE class_id = in_class AND pupil = of_pupil RETURNING class_id, pupil, result_count";
    let counts = for_rows(db, "class_id BIGINT, id BIGINT, pupil TEXT", owners, count_new).await?;
    // This comes before the new results are added, so that they are never the ones to go.
    delete_oldest(db, &counts).await?;

    let upsert = "INSERT INTO results (class_id, id, pupil, played_at, kind, game, topic, folded_topic, word, outcome,
            misses, seconds, has_guessed, wrong_answers)
        SELECT * FROM batch WHERE EXISTS (SELECT 1 FROM pupils WHERE class_id = batch.class_id AND pupil = batch.pupil)
        ON CONFLICT (id, class_id) DO UPDATE SET outcome = excluded.outcome, misses = excluded.misses,
            seconds = excluded.seconds, has_guessed = excluded.has_guessed, wrong_answers = excluded.wrong_answers";
    for_rows(db, COLUMNS, results.iter().map(|&(class, result)| encode(class, result)), upsert)
        .await
        .map(drop)
}

/// In the order of [`COLUMNS`].
fn encode(class: ClassId, result: &ClassResult) -> Value {
    json!([
        class.0,
        result.id,
        result.pupil.key,
        millis(result.time),
        result.kind.name(),
        result.game,
        result.topic,
        result.topic.to_lowercase(),
        result.word,
        result.outcome.name(),
        result.misses,
        result.seconds,
        i64::from(result.has_guessed),
        lines(&result.wrong_answers),
    ])
}

/// Brings each pupil back to [`MAX_RESULTS`]. A row of `counts` has a class, a pupil and their number of results.
async fn delete_oldest(db: &mut AnyConnection, counts: &[AnyRow]) -> sqlx::Result<()> {
    let (mut overfull, mut selects) = (Vec::new(), Vec::new());
    for row in counts {
        let (class, pupil, count): (i64, &str, i64) = (row.try_get(0)?, row.try_get(1)?, row.try_get(2)?);
        if count > MAX_RESULTS {
            overfull.push((class, pupil));
            let (parameter, excess) = (overfull.len(), count - MAX_RESULTS);
            // 'practice' sorts before 'round'.
            selects.push(format!(
                "SELECT * FROM (SELECT id, class_id FROM results WHERE class_id = {class} AND pupil = ${parameter}
                    ORDER BY kind, played_at LIMIT {excess}) AS oldest"
            ));
        }
    }
    if overfull.is_empty() {
        return Ok(());
    }
    let sql = format!("DELETE FROM results WHERE (id, class_id) IN ({})", selects.join(" UNION ALL "));
    let mut delete = query(AssertSqlSafe(sql)).persistent(false);
    for &(_, pupil) in &overfull {
        delete = delete.bind(pupil);
    }
    delete.execute(&mut *db).await?;
    let recount = format!(
        "UPDATE pupils SET result_count = {MAX_RESULTS} WHERE (class_id, pupil) IN (SELECT * FROM batch)"
    );
    for_rows(db, "class_id BIGINT, pupil TEXT", overfull.iter().map(|pupil| json!(pupil)), &recount)
        .await
        .map(drop)
}

/// Where the latest `count` results before `end` begin, or [`BEFORE_ALL`] if there are fewer.
/// Work on a large class goes from one such position to the next, so that other work can go in between.
pub async fn page_start(
    db: &mut AnyConnection,
    class: ClassId,
    end: Position,
    count: i64,
) -> sqlx::Result<Position> {
    let select = query_as(
        "SELECT played_at, id FROM results WHERE class_id = $1 AND (played_at, id) < ($2, $3)
        ORDER BY played_at DESC, id DESC LIMIT 1 OFFSET $4",
    );
    let start = select.bind(class.0).bind(end.0).bind(end.1).bind(count - 1).fetch_optional(db).await?;
    Ok(start.unwrap_or(BEFORE_ALL))
}

/// Tidy text holds no control character, so no line break either.
fn lines(wrong_answers: &[String]) -> String {
    let shortened =
        wrong_answers.iter().map(|answer| tidy(answer).chars().take(MAX_WORD_CHARS).collect::<String>());
    shortened.filter(|answer| !answer.is_empty()).take(MAX_WRONG_ANSWERS).collect::<Vec<_>>().join("\n")
}
