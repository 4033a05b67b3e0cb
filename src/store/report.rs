//! Sums up a class's results.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use sqlx::{AnyConnection, query_as};

use super::Store;
use super::connections::Lane;
use super::pending::Pending;
use crate::records::{ClassId, PupilRow, Report, Tries, WordRow};

/// A report covers this many of the latest tries, so that no amount of practice can put it out of reach.
const MAX_TRIES: i64 = 200_000;

pub const MAX_WORDS: usize = 200;

/// Wrong answers for a word, and hard words for a pupil.
const MAX_EXAMPLES: usize = 5;

/// Nothing that is stored holds a tab.
const SEPARATOR: char = '\t';

/// One row, in which each column of the tries is joined into one text. A row for each try would take far
/// longer to fetch, and SQLite would sort them all for each `GROUP BY`.
const COLUMNS: &str = "
    SELECT string_agg(word, $4), string_agg(pupil, $4), string_agg(wrong_answers, $4),
        string_agg(CASE WHEN outcome <> 'won' THEN 'unsolved' WHEN misses > 0 THEN 'solved' ELSE 'first' END, $4)
    FROM (SELECT word, pupil, outcome, misses, wrong_answers FROM results
        WHERE class_id = $1 AND has_guessed = 1 AND ($2 IS NULL OR folded_topic = $2)
        ORDER BY played_at DESC LIMIT $3) AS latest";

/// Each is null if there are no tries.
type Columns = (Option<String>, Option<String>, Option<String>, Option<String>);

impl Store {
    /// Over rounds and practice, on one topic in any case, or on all.
    pub fn report(&self, id: ClassId, topic: Option<&str>) -> Pending<Report> {
        let topic = topic.map(str::to_lowercase);
        self.worker.read(Lane::Reports, move |db| Box::pin(report(db, id, topic)))
    }
}

async fn report(db: &mut AnyConnection, id: ClassId, topic: Option<String>) -> sqlx::Result<Report> {
    let select = query_as(COLUMNS).bind(id.0).bind(topic).bind(MAX_TRIES).bind(SEPARATOR.to_string());
    let columns = select.fetch_one(&mut *db).await?;
    let names =
        query_as("SELECT pupil, name FROM pupils WHERE class_id = $1").bind(id.0).fetch_all(db).await?;
    // Counting takes long enough to hold up other reads.
    let counting = tokio::task::spawn_blocking(move || summarize(columns, names));
    Ok(counting.await.map_err(std::io::Error::other)?)
}

#[derive(Default)]
struct WordTally<'a> {
    tries: Tries,
    wrong_answers: HashMap<&'a str, u32>,
}

#[derive(Default)]
struct PupilTally<'a> {
    tries: Tries,
    /// For each word, the tries that did not solve it, and those that missed at all.
    trouble: HashMap<&'a str, (u32, u32)>,
}

/// `names` has each pupil's key and name.
fn summarize((words, pupils, wrong_answers, endings): Columns, names: Vec<(String, String)>) -> Report {
    let wrong_answers = wrong_answers.map(|answers| answers.to_lowercase());
    let mut by_word: HashMap<&str, WordTally> = HashMap::new();
    let mut by_pupil: HashMap<&str, PupilTally> = HashMap::new();
    let tries = cells(&words).zip(cells(&pupils)).zip(cells(&wrong_answers)).zip(cells(&endings));
    for (((word, pupil), wrong_answers), ending) in tries {
        let (word_tally, pupil_tally) =
            (by_word.entry(word).or_default(), by_pupil.entry(pupil).or_default());
        for tries in [&mut word_tally.tries, &mut pupil_tally.tries] {
            tries.tries += 1;
            tries.first_try += u32::from(ending == "first");
            tries.solved += u32::from(ending != "unsolved");
        }
        for answer in wrong_answers.lines() {
            *word_tally.wrong_answers.entry(answer).or_default() += 1;
        }
        if ending != "first" {
            let (unsolved, missed) = pupil_tally.trouble.entry(word).or_default();
            *unsolved += u32::from(ending == "unsolved");
            *missed += 1;
        }
    }
    let words_left_out = by_word.len().saturating_sub(MAX_WORDS);
    Report { words: word_rows(by_word), words_left_out, pupils: pupil_rows(by_pupil, names) }
}

fn cells(column: &Option<String>) -> impl Iterator<Item = &str> {
    column.iter().flat_map(|text| text.split(SEPARATOR))
}

fn word_rows(by_word: HashMap<&str, WordTally>) -> Vec<WordRow> {
    let mut words: Vec<(&str, WordTally)> = by_word.into_iter().collect();
    words.sort_by(|one, other| hardest_first(one.1.tries, other.1.tries).then(one.0.cmp(other.0)));
    let row = |(word, tally): (&str, WordTally)| WordRow {
        word: word.to_owned(),
        tries: tally.tries,
        wrong_answers: highest(tally.wrong_answers),
    };
    words.into_iter().take(MAX_WORDS).map(row).collect()
}

fn pupil_rows(mut by_pupil: HashMap<&str, PupilTally>, names: Vec<(String, String)>) -> Vec<PupilRow> {
    let mut pupils = Vec::with_capacity(names.len());
    for (key, name) in names {
        let tally = by_pupil.remove(key.as_str()).unwrap_or_default();
        let hard_words = highest(tally.trouble).into_iter().map(|(word, _)| word).collect();
        pupils.push(PupilRow { name, tries: tally.tries, hard_words });
    }
    pupils.sort_by(|one, other| hardest_first(one.tries, other.tries).then(one.name.cmp(&other.name)));
    pupils
}

/// Between equal shares, more tries are more evidence. No tries at all come last.
fn hardest_first(one: Tries, other: Tries) -> Ordering {
    let share =
        |part: u32, of: Tries| if of.tries == 0 { 1.0 } else { f64::from(part) / f64::from(of.tries) };
    (share(one.first_try, one).total_cmp(&share(other.first_try, other)))
        .then(share(one.solved, one).total_cmp(&share(other.solved, other)))
        .then(other.tries.cmp(&one.tries))
}

fn highest<T: Copy + Ord>(counts: HashMap<&str, T>) -> Vec<(String, T)> {
    let mut counts: Vec<(&str, T)> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(text, count)| (Reverse(count), text));
    counts.into_iter().take(MAX_EXAMPLES).map(|(text, count)| (text.to_owned(), count)).collect()
}
