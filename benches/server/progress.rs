//! `progress` on a full class at the end of a term.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::time::Instant;

use serde_json::Value;
use sqlx::{AnyConnection, Connection, Executor};
use tempfile::TempDir;

use crate::load::{after, connect, exchange};
use crate::measures::{BOTH_CORES, percentile};
use crate::process::{NO_LIMITS, Process};

const RUNS: usize = 9;

/// 200 pupils, and 40 topics of 10 words. Each pupil loses half of the words once in practice, solves them all, and
/// takes each topic's test. That makes 200,000 results, which would take minutes to play.
const TERM: &str = "
    WITH RECURSIVE pupil (p) AS (SELECT 0 UNION ALL SELECT p + 1 FROM pupil WHERE p < 199)
    INSERT INTO pupils SELECT classes.id, 'PUPIL' || p, 'Pupil' || p, 0, 0, 1000 FROM classes, pupil;

    WITH RECURSIVE try (t) AS (SELECT 0 UNION ALL SELECT t + 1 FROM try WHERE t < 999),
        term AS (SELECT t / 25 AS week, t % 25 AS step, pupils.rowid AS p, pupil, class_id FROM try, pupils)
    INSERT INTO results SELECT class_id, random(),
        1767225600000 + week * 604800000
            + CASE WHEN step < 15 THEN step * 3600000 + p * 1000 ELSE 400000000 END AS time,
        CASE WHEN step < 15 THEN 'practice' ELSE 'test' END, 'spell', 'Week ' || week, 'week ' || week,
        'word' || char(97 + week / 26, 97 + week % 26, 97 + (step + 5) % 10), pupil,
        CASE WHEN step IN (0, 1, 2, 3, 4, 24) THEN 'lost' ELSE 'won' END, 0, 9, 1,
        CASE WHEN step IN (0, 1, 2, 3, 4, 24) THEN 'wurd' ELSE '' END
    FROM term ORDER BY time";

pub fn of_a_term() {
    let folder = TempDir::new().unwrap();
    let (database, words) = (folder.path().join("bench.db"), folder.path().join("words.csv"));
    std::fs::write(&words, list()).unwrap();
    let flags = [format!("--database={}", database.display()), format!("--words={}", words.display())];
    let server = Process::wordhall(BOTH_CORES, &[&NO_LIMITS[..], &[&flags[0], &flags[1]]].concat());
    let mut teacher = connect(server.address);
    let opened = exchange(&mut teacher, "class\n");
    exchange(&mut teacher, "leave\n");
    store_term(&database);
    exchange(&mut teacher, &format!("join {}\n", after("Host key: ", &opened)));

    let mut lines = BufReader::new(teacher.try_clone().unwrap()).lines().map(Result::unwrap);
    let mut ask = |line: &str| {
        let start = Instant::now();
        teacher.write_all(line.as_bytes()).unwrap();
        let reply = lines.find(|line| line.starts_with('{')).unwrap();
        (start.elapsed().as_secs_f64() * 1e3, reply)
    };
    ask("style json\n");
    let (times, replies): (Vec<f64>, Vec<String>) = (0..RUNS).map(|_| ask("progress\n")).unzip();
    let reply: Value = serde_json::from_str(&replies[0]).unwrap();
    let rows = reply["blocks"][1]["rows"].as_array().unwrap();
    assert!(rows.len() == 8000 && rows.iter().all(|row| row["solved"] == 10 && row["mark"] == 9));
    let (median, slowest) = (percentile(times.clone(), 50), percentile(times, 99));
    println!(
        "progress of 200 pupils on 40 topics, from 200,000 results: {median:.0} ms, at worst {slowest:.0} ms"
    );
}

/// The words that [`TERM`] has results on.
fn list() -> String {
    let mut csv = "word,topic\n".to_owned();
    for week in 0..40 {
        for number in 0..10 {
            let ending = [week / 26, week % 26, number].map(|letter: u8| char::from(b'a' + letter));
            csv += &format!("word{},Week {week}\n", String::from_iter(ending));
        }
    }
    csv
}

fn store_term(database: &Path) {
    sqlx::any::install_default_drivers();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut db = AnyConnection::connect(&format!("sqlite://{}", database.display())).await.unwrap();
        db.execute(TERM).await.unwrap();
        db.close().await.unwrap();
    });
}
