//! Reads a class's tries, a page at a time. A try is a result that was won or lost, with or without a guess.
//!
//! Each page waits for the connection anew, so the reports and exports of different classes take turns, and
//! a reading stops as soon as nobody awaits it.

use std::ops::ControlFlow;

use sqlx::{AnyConnection, AssertSqlSafe, FromRow, Row, any::AnyRow, query_as};

use super::Store;
use super::connections::Purpose;
use super::error::StoreError;
use super::results::{AFTER_ALL, BEFORE_ALL, Position, page_start};
use crate::records::{ClassId, Try};

/// A page holds at most 8 MB of text.
pub const PAGE_ROWS: i64 = 5000;

/// Readings that may be past their first page at once, since each holds a tally in memory. Others wait their turn.
pub const MAX_LONG_REPORTS: usize = 2;

/// Nothing that is stored holds a tab.
const SEPARATOR: char = '\t';

/// One row, in which each column of the tries is joined into one text. A row for each try would take far longer
/// to fetch.
const SELECT_TRIES: &str = "
    SELECT string_agg(word, $2), string_agg(topic, $2), string_agg(pupil, $2), string_agg(wrong_answers, $2),
        string_agg(CAST(played_at AS TEXT), $2), string_agg(kind, $2),
        string_agg(CASE WHEN outcome = 'lost' THEN 'lost' WHEN misses > 0 THEN 'solved' ELSE 'first' END, $2)
    FROM results WHERE class_id = $1 AND outcome IN ('won', 'lost')";

/// The columns of [`SELECT_TRIES`]. Each is null if there are no tries.
#[derive(Default)]
pub struct Page([Option<String>; 7]);

impl FromRow<'_, AnyRow> for Page {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let mut page = Self::default();
        for (index, column) in page.0.iter_mut().enumerate() {
            *column = row.try_get(index)?;
        }
        Ok(page)
    }
}

impl Page {
    /// In no particular order.
    pub fn tries(&self) -> impl Iterator<Item = Try<'_>> {
        let [mut words, mut topics, mut pupils, mut wrong_answers, mut times, mut kinds, mut endings] =
            self.0.each_ref().map(|column| column.iter().flat_map(|text| text.split(SEPARATOR)));
        std::iter::from_fn(move || {
            let ending = endings.next()?;
            Some(Try {
                word: words.next()?,
                topic: topics.next()?,
                pupil: pupils.next()?,
                time: times.next()?.parse().unwrap_or_default(),
                is_in_test: kinds.next()? == "test",
                is_solved: ending != "lost",
                is_first_try: ending == "first",
                wrong_answers: wrong_answers.next()?,
            })
        })
    }
}

impl Store {
    /// Gives `add` each page of the class's tries, from the latest to the oldest, until it breaks. `add` runs on
    /// the store's thread. `topic` narrows the tries to one topic, in any case. Cancel safe.
    pub(super) async fn fold_tries<T: Send + Sync + 'static>(
        &self,
        class: ClassId,
        topic: Option<&str>,
        mut tally: T,
        add: fn(&mut T, &Page) -> ControlFlow<()>,
    ) -> Result<T, StoreError> {
        let first =
            self.core.read(Purpose::Reports, move |db| Box::pin(page_start(db, class, AFTER_ALL, PAGE_ROWS)));
        let (mut start, mut end) = (first.await?, AFTER_ALL);
        let _turn = if start == BEFORE_ALL { None } else { self.core.long_reports.acquire().await.ok() };
        loop {
            let topic = topic.map(str::to_lowercase);
            let read = self.core.read(Purpose::Reports, move |db| {
                Box::pin(async move {
                    let page = read_page(db, class, topic, start, end).await?;
                    let is_last = add(&mut tally, &page).is_break() || start == BEFORE_ALL;
                    let next =
                        if is_last { None } else { Some(page_start(db, class, start, PAGE_ROWS).await?) };
                    Ok(Some((tally, next)))
                })
            });
            // With no database at all, a read gives its default.
            match read.await?.ok_or(StoreError::NotFound)? {
                (whole, None) => return Ok(whole),
                (so_far, Some(next)) => (tally, start, end) = (so_far, next, start),
            }
        }
    }
}

async fn read_page(
    db: &mut AnyConnection,
    class: ClassId,
    folded_topic: Option<String>,
    start: Position,
    end: Position,
) -> sqlx::Result<Page> {
    let sql = format!(
        "{SELECT_TRIES} AND (played_at, id) >= ($3, $4) AND (played_at, id) < ($5, $6)
            AND ($7 IS NULL OR folded_topic = $7)"
    );
    let select = query_as(AssertSqlSafe(sql)).bind(class.0).bind(SEPARATOR.to_string());
    select.bind(start.0).bind(start.1).bind(end.0).bind(end.1).bind(folded_topic).fetch_one(db).await
}

/// All the tries of the pupil with this key. A pupil has no more results than fit one page.
pub async fn of_pupil(db: &mut AnyConnection, class: ClassId, pupil: &str) -> sqlx::Result<Page> {
    let select = query_as(AssertSqlSafe(format!("{SELECT_TRIES} AND pupil = $3")));
    select.bind(class.0).bind(SEPARATOR.to_string()).bind(pupil).fetch_one(db).await
}
