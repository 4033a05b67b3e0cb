//! Pupils' results, a row for each game.

use std::collections::HashSet;

use sqlx::{AnyConnection, query, query_scalar};

use super::Store;
use super::connections::Lane;
use super::error::StoreError;
use super::pending::Pending;
use super::schema::millis;
use super::writer::Applied;
use crate::records::{ClassId, ClassResult};
use crate::words::{MAX_WORD_CHARS, tidy};

/// For each pupil: 25 words on every day of a school year. Beyond it the oldest practice goes, and then the
/// oldest rounds.
pub const MAX_RESULTS: i64 = 5000;

/// For each result: as many as lose a game of hangman.
const MAX_WRONG_ANSWERS: usize = 8;

impl Store {
    /// The words that the pupil with this key has ever won, in a round or in practice.
    pub fn solved_words(&self, id: ClassId, pupil: &str) -> Pending<HashSet<String>> {
        let select = query_scalar(
            "SELECT DISTINCT word FROM results WHERE class_id = $1 AND pupil = $2 AND outcome = 'won'",
        );
        let select = select.bind(id.0).bind(pupil.to_owned());
        self.worker.read(Lane::Lookups, move |db| {
            Box::pin(async move { Ok(select.fetch_all(db).await?.into_iter().collect()) })
        })
    }
}

pub async fn save(db: &mut AnyConnection, class: ClassId, result: ClassResult) -> Applied {
    let wrong_answers = lines(&result.wrong_answers);
    let with_outcome = |sql: &'static str| {
        query(sql)
            .bind(class.0)
            .bind(result.id)
            .bind(result.outcome.name())
            .bind(i64::from(result.misses))
            .bind(i64::from(result.seconds))
            .bind(i64::from(result.has_guessed))
            .bind(&wrong_answers)
    };
    let update = with_outcome(
        "UPDATE results SET outcome = $3, misses = $4, seconds = $5, has_guessed = $6, wrong_answers = $7
        WHERE class_id = $1 AND id = $2",
    );
    if update.execute(&mut *db).await?.rows_affected() > 0 {
        return Ok(Ok(()));
    }

    let Some(result_count) = add_to_count(db, class, &result.pupil.key, 1).await? else {
        return Ok(Err(StoreError::NotFound));
    };
    // Before the new one is added, so that it is never the one to go.
    if result_count > MAX_RESULTS {
        delete_oldest(db, class, &result.pupil.key).await?;
    }
    let insert = with_outcome(
        "INSERT INTO results (class_id, id, outcome, misses, seconds, has_guessed, wrong_answers,
            pupil, played_at, kind, game, topic, folded_topic, word)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)",
    )
    .bind(&result.pupil.key)
    .bind(millis(result.time))
    .bind(result.kind.name())
    .bind(&result.game)
    .bind(&result.topic)
    .bind(result.topic.to_lowercase())
    .bind(&result.word);
    insert.execute(db).await?;
    Ok(Ok(()))
}

/// Gives the new count, or `None` if the class does not know the pupil.
async fn add_to_count(
    db: &mut AnyConnection,
    class: ClassId,
    pupil: &str,
    more: i64,
) -> sqlx::Result<Option<i64>> {
    let update = query_scalar(
        "UPDATE pupils SET result_count = result_count + $3 WHERE class_id = $1 AND pupil = $2
        RETURNING result_count",
    );
    update.bind(class.0).bind(pupil).bind(more).fetch_optional(db).await
}

async fn delete_oldest(db: &mut AnyConnection, class: ClassId, pupil: &str) -> sqlx::Result<()> {
    // 'practice' sorts before 'round'.
    let delete = query(
        "DELETE FROM results WHERE class_id = $1
            AND id = (SELECT id FROM results WHERE class_id = $1 AND pupil = $2 ORDER BY kind, played_at LIMIT 1)",
    );
    delete.bind(class.0).bind(pupil).execute(&mut *db).await?;
    add_to_count(db, class, pupil, -1).await?;
    Ok(())
}

/// Tidy text holds no control character, so no line break either.
fn lines(wrong_answers: &[String]) -> String {
    let shortened =
        wrong_answers.iter().map(|answer| tidy(answer).chars().take(MAX_WORD_CHARS).collect::<String>());
    shortened.filter(|answer| !answer.is_empty()).take(MAX_WRONG_ANSWERS).collect::<Vec<_>>().join("\n")
}
