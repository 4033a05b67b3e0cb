//! Reads a class's results for a report, a page at a time.
//!
//! Each page waits for the connection anew, so the reports and exports of different classes take turns, and
//! a report stops as soon as nobody awaits it.

use sqlx::{AnyConnection, query_as};

use super::Store;
use super::connections::Purpose;
use super::error::StoreError;
use super::results::{AFTER_ALL, BEFORE_ALL, Position, page_start};
use crate::records::{ClassId, Report, Tally, Try};

/// A page holds at most 7 MB of text.
pub const PAGE_ROWS: i64 = 5000;

/// Reports that may be past their first page at once, since each holds a tally in memory. Others wait their turn.
pub const MAX_LONG_REPORTS: usize = 2;

/// Nothing that is stored holds a tab.
const SEPARATOR: char = '\t';

/// One row, in which each column of the page's tries is joined into one text. A row for each try would take far
/// longer to fetch.
const COLUMNS: &str = "
    SELECT string_agg(word, $7), string_agg(pupil, $7), string_agg(wrong_answers, $7),
        string_agg(CASE WHEN outcome <> 'won' THEN 'unsolved' WHEN misses > 0 THEN 'solved' ELSE 'first' END, $7)
    FROM results WHERE class_id = $1 AND (played_at, id) >= ($2, $3) AND (played_at, id) < ($4, $5)
        AND has_guessed = 1 AND ($6 IS NULL OR folded_topic = $6)";

/// Each is null if there are no tries.
type Columns = (Option<String>, Option<String>, Option<String>, Option<String>);

/// A report that is under way.
#[derive(Default)]
struct Reading {
    tally: Tally,
    /// Where the next page begins and ends. Pages go from the latest results to the oldest.
    page: (Position, Position),
    /// It is made with the last page.
    report: Option<Report>,
}

impl Store {
    /// Covers rounds and practice, on one topic in any case, or on all. Cancel safe.
    pub async fn report(&self, class: ClassId, topic: Option<&str>) -> Result<Report, StoreError> {
        let first =
            self.core.read(Purpose::Reports, move |db| Box::pin(page_start(db, class, AFTER_ALL, PAGE_ROWS)));
        let mut reading = Reading { page: (first.await?, AFTER_ALL), ..Reading::default() };
        let is_long = reading.page.0 != BEFORE_ALL;
        let _turn = if is_long { self.core.long_reports.acquire().await.ok() } else { None };
        loop {
            let topic = topic.map(str::to_lowercase);
            let next =
                self.core.read(Purpose::Reports, move |db| Box::pin(read_page(db, class, topic, reading)));
            // With no database at all, a read gives its default.
            reading = next.await?.ok_or(StoreError::NotFound)?;
            if let Some(report) = reading.report {
                return Ok(report);
            }
        }
    }
}

async fn read_page(
    db: &mut AnyConnection,
    class: ClassId,
    topic: Option<String>,
    Reading { mut tally, page: (start, end), .. }: Reading,
) -> sqlx::Result<Option<Reading>> {
    let select = query_as(COLUMNS).bind(class.0).bind(start.0).bind(start.1).bind(end.0).bind(end.1);
    let (words, pupils, wrong_answers, endings): Columns =
        select.bind(topic).bind(SEPARATOR.to_string()).fetch_one(&mut *db).await?;
    let tries = cells(&words).zip(cells(&pupils)).zip(cells(&wrong_answers)).zip(cells(&endings));
    for (((word, pupil), wrong_answers), ending) in tries {
        tally.add(Try {
            word,
            pupil,
            is_solved: ending != "unsolved",
            has_missed: ending != "first",
            wrong_answers,
        });
    }
    if start != BEFORE_ALL && !tally.is_full() {
        let page = (page_start(db, class, start, PAGE_ROWS).await?, start);
        return Ok(Some(Reading { tally, page, report: None }));
    }
    let names =
        query_as("SELECT pupil, name FROM pupils WHERE class_id = $1").bind(class.0).fetch_all(db).await?;
    Ok(Some(Reading { report: Some(tally.into_report(names)), ..Reading::default() }))
}

fn cells(column: &Option<String>) -> impl Iterator<Item = &str> {
    column.iter().flat_map(|text| text.split(SEPARATOR))
}
