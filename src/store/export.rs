//! A class's results as CSV, a page at a time.

use std::io;

use jiff::Timestamp;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row, query};

use super::Store;
use super::connections::Purpose;
use super::error::StoreError;
use super::results::{BEFORE_ALL, Position};
use crate::protocol::defused;
use crate::records::ClassId;

const HEADER: &str = "time,kind,game,topic,word,player,result,misses,seconds,wrong_answers\n";

const PAGE_ROWS: usize = 1000;

/// Oldest first. It holds nothing of the database's between pages, so a slow reader delays nobody.
pub struct Export {
    store: Store,
    class: ClassId,
    /// In lower case, or `None` for all topics.
    topic: Option<String>,
    next: Next,
}

#[derive(Clone, Copy)]
enum Next {
    First,
    After(Position),
    Done,
}

#[derive(Default)]
struct Page {
    csv: String,
    /// `None` on the last page.
    end: Option<Position>,
}

impl Store {
    pub fn export(&self, id: ClassId) -> Export {
        Export { store: self.clone(), class: id, topic: None, next: Next::First }
    }
}

impl Export {
    /// Keeps to the results on one topic, in any case. A page may then be empty.
    pub fn on_topic(self, topic: Option<&str>) -> Self {
        Self { topic: topic.map(str::to_lowercase), ..self }
    }

    /// Whole lines, with the header at the top of the first page; `None` after the last page.
    /// If it fails or is cancelled, the next call tries the same page again.
    pub async fn next_page(&mut self) -> Result<Option<String>, StoreError> {
        let (header, after) = match self.next {
            Next::First => (HEADER, BEFORE_ALL),
            Next::After(position) => ("", position),
            Next::Done => return Ok(None),
        };
        let (class, topic) = (self.class, self.topic.clone());
        let page = self
            .store
            .core
            .read(Purpose::Reports, move |db| Box::pin(read_page(db, class, topic, after)))
            .await?;
        self.next = page.end.map_or(Next::Done, Next::After);
        Ok(Some(format!("{header}{}", page.csv)))
    }
}

async fn read_page(
    db: &mut AnyConnection,
    class: ClassId,
    topic: Option<String>,
    after: Position,
) -> sqlx::Result<Page> {
    // One more than a page, to learn whether there is another.
    let select = query(
        "SELECT played_at, id, kind, game, topic, folded_topic, word, outcome, misses, seconds, wrong_answers,
            (SELECT name FROM pupils WHERE class_id = $1 AND pupil = results.pupil) AS name
        FROM results WHERE class_id = $1 AND (played_at, id) > ($2, $3) ORDER BY played_at, id LIMIT $4",
    );
    let rows =
        select.bind(class.0).bind(after.0).bind(after.1).bind(PAGE_ROWS as i64 + 1).fetch_all(db).await?;
    let mut csv = csv::Writer::from_writer(Vec::new());
    for row in rows.iter().take(PAGE_ROWS) {
        // The topic is picked here and not in SQL, so that no one query has to search all the results.
        let folded_topic: &str = row.try_get("folded_topic")?;
        if topic.as_ref().is_none_or(|topic| topic == folded_topic) {
            csv.write_record(cells(row)?).map_err(io::Error::other)?;
        }
    }
    csv.flush()?;
    let mut page = Page { csv: String::from_utf8_lossy(csv.get_ref()).into_owned(), end: None };
    if rows.len() > PAGE_ROWS {
        let last = &rows[PAGE_ROWS - 1];
        page.end = Some((last.try_get("played_at")?, last.try_get("id")?));
    }
    Ok(page)
}

fn cells(row: &AnyRow) -> sqlx::Result<[String; 10]> {
    let text = |column| row.try_get(column).map(defused);
    let number = |column| row.try_get::<i64, _>(column);
    Ok([
        Timestamp::from_second(number("played_at")? / 1000).unwrap_or_default().to_string(),
        text("kind")?,
        text("game")?,
        text("topic")?,
        text("word")?,
        text("name")?,
        text("outcome")?,
        number("misses")?.to_string(),
        number("seconds")?.to_string(),
        defused(&row.try_get::<&str, _>("wrong_answers")?.replace('\n', "; ")),
    ])
}
