//! Results going in, and reports and exports coming out.

use std::collections::HashSet;
use std::pin::pin;

use sqlx::Connection;

use super::support::{TestDatabase, add, exported, new_class, result, series};
use crate::protocol::Outcome::{self, Abandoned, Lost, Won};
use crate::records::{ClassChange, ClassResult, MAX_WORDS, PupilRow, ResultKind, Tries, WordRow};
use crate::store::connections::Purpose;
use crate::store::results::MAX_RESULTS;
use crate::store::tries::{MAX_LONG_REPORTS, PAGE_ROWS};
use crate::words::{Secret, Secrets};

on_both_engines!(
    a_result_written_again_is_updated_and_not_doubled,
    a_pupils_oldest_practice_goes_first,
    solved_words_are_one_pupils_own,
    a_report_tells_what_is_hard_and_for_whom,
    a_try_is_whatever_the_export_calls_won_or_lost,
    a_topic_narrows_the_export,
    progress_has_each_pupil_on_each_topic,
    a_report_is_bounded,
    a_long_report_counts_every_page_and_holds_up_no_short_one,
    a_backlog_trims_each_pupil_to_the_limit,
    a_report_and_a_write_do_not_wait_for_each_other,
    wrong_answers_stay_text_and_are_bounded,
    an_export_gives_each_result_once_in_order,
);

const HEADER: &str = "time,kind,game,topic,word,player,result,misses,seconds,wrong_answers\n";

fn ending(base: ClassResult, outcome: Outcome, wrong_answers: &[&str]) -> ClassResult {
    let wrong_answers: Vec<String> = wrong_answers.iter().map(|&answer| answer.to_owned()).collect();
    ClassResult { outcome, misses: wrong_answers.len() as u8, wrong_answers, ..base }
}

async fn a_result_written_again_is_updated_and_not_doubled(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    assert_eq!(exported(&store, id).await, HEADER);
    let dropped = ending(result(1, "Ann", "cat"), Abandoned, &["kat"]);
    let finished = ClassResult { seconds: 31, ..ending(dropped.clone(), Won, &["kat", "catt"]) };
    add(&store, id, [dropped, finished.clone(), finished]).await;
    let row = "2026-01-01T00:00:01Z,round,spell,Pets,cat,Ann,won,2,31,kat; catt\n";
    assert_eq!(exported(&store, id).await, format!("{HEADER}{row}"));
    assert_eq!(test.rows("pupils WHERE result_count = 1").await, 1);
}

async fn a_pupils_oldest_practice_goes_first(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann", "Bob"]).await;
    let practice =
        |number, name, word| ClassResult { kind: ResultKind::Practice, ..result(number, name, word) };
    let firsts = [practice(0, "Bob", "bobs"), result(1, "Ann", "round"), practice(2, "Ann", "older")];
    add(&store, id, firsts.into_iter().chain([practice(3, "Ann", "newer")])).await;
    let filler = format!("{}, n, 9e12, 'round', '', '', '', 'filler', 'ANN', 'lost', 0, 0, 0, ''", id.0);
    test.execute(format!(
        "{} INSERT INTO results SELECT {filler} FROM series;
        UPDATE pupils SET result_count = {MAX_RESULTS} WHERE pupil = 'ANN'",
        series(MAX_RESULTS - 3)
    ))
    .await;

    for (number, goes) in [(4, "older"), (5, "newer"), (6, "round")] {
        assert!(store.solved_words(id, "ANN").await.unwrap().contains(goes));
        add(&store, id, [result(number, "Ann", "latest")]).await;
        assert!(!store.solved_words(id, "ANN").await.unwrap().contains(goes));
        assert_eq!(test.rows("results").await, MAX_RESULTS + 1);
    }
}

async fn solved_words_are_one_pupils_own(test: TestDatabase) {
    let store = test.open();
    let (id, other) = (new_class(&store, 1, &["Ann", "Bob"]).await, new_class(&store, 2, &["Ann"]).await);
    let lost = ending(result(3, "Ann", "dog"), Lost, &["dug"]);
    add(&store, id, [result(1, "Ann", "cat"), result(2, "Ann", "cat"), lost, result(4, "Bob", "eel")]).await;
    add(&store, other, [result(1, "Ann", "fox")]).await;
    assert_eq!(store.solved_words(id, "ANN").await, Ok(HashSet::from(["cat".to_owned()])));
}

async fn a_report_tells_what_is_hard_and_for_whom(test: TestDatabase) {
    let store = test.open();
    let (id, other) =
        (new_class(&store, 1, &["Ann", "Bob", "Abe"]).await, new_class(&store, 2, &["Ann"]).await);
    add(&store, other, [result(1, "Ann", "fox")]).await;
    let results = [
        result(1, "Ann", "cat"),
        ending(result(2, "Bob", "cat"), Won, &["kat"]),
        ending(result(3, "Ann", "rhythm"), Won, &["Rythm"]),
        ending(result(4, "Bob", "rhythm"), Lost, &["rithm", "rythm"]),
        ClassResult { kind: ResultKind::Practice, topic: "École".into(), ..result(5, "Ann", "stylo") },
        ending(result(6, "Abe", "cat"), Abandoned, &["kat"]),
    ];
    add(&store, id, results).await;

    let tries = |[tries, first_try, solved]: [u32; 3]| Tries { tries, first_try, solved };
    let word = |word: &str, counts, wrong: &[(&str, u32)]| WordRow {
        word: word.into(),
        tries: tries(counts),
        wrong_answers: wrong.iter().map(|&(answer, times)| (answer.into(), times)).collect(),
    };
    let pupil = |name: &str, counts, hard: &[&str]| PupilRow {
        name: name.into(),
        tries: tries(counts),
        hard_words: hard.iter().map(|&word| word.into()).collect(),
    };
    let report = store.report(id, None).await.unwrap();
    let words = [
        word("rhythm", [2, 0, 1], &[("rythm", 2), ("rithm", 1)]),
        word("cat", [2, 1, 2], &[("kat", 1)]),
        word("stylo", [1, 1, 1], &[]),
    ];
    assert_eq!((report.words.rows, report.words.left_out), (words.to_vec(), 0));
    assert_eq!(report.topics, ["École", "Pets"]);
    let pupils = [
        pupil("Bob", [2, 0, 1], &["rhythm", "cat"]),
        pupil("Ann", [3, 2, 3], &["rhythm"]),
        pupil("Abe", [0; 3], &[]),
    ];
    assert_eq!(report.pupils, pupils);

    let on_topic = store.report(id, Some("éCOLE")).await.unwrap();
    assert_eq!(on_topic.words.rows, words[2..]);
    assert_eq!(on_topic.pupils[0], pupil("Ann", [1, 1, 1], &[]));
    assert_eq!(store.report(id, Some("unknown")).await.unwrap().words.rows, []);
}

async fn a_try_is_whatever_the_export_calls_won_or_lost(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann", "Bob", "Cy"]).await;
    let silent = |number, name, word| ClassResult {
        has_guessed: false,
        ..ending(result(number, name, word), Lost, &[])
    };
    let words = ["one", "two", "three", "four", "five"];
    add(&store, id, (10..).zip(words).map(|(number, word)| silent(number, "Cy", word))).await;
    add(&store, id, (20..).zip(&words[1..]).map(|(number, word)| silent(number, "Bob", word))).await;
    add(
        &store,
        id,
        [
            result(1, "Bob", "one"),
            result(2, "Ann", "one"),
            ending(result(3, "Ann", "two"), Abandoned, &["to"]),
        ],
    )
    .await;

    let report = store.report(id, None).await.unwrap();
    let pupils: Vec<_> =
        report.pupils.iter().map(|row| (row.name.as_str(), row.tries.solved, row.tries.tries)).collect();
    assert_eq!(pupils, [("Cy", 0, 5), ("Bob", 1, 5), ("Ann", 1, 1)]);
    let words: Vec<_> = report.words.rows.iter().map(|row| (row.word.as_str(), row.tries.tries)).collect();
    assert_eq!(words, [("five", 2), ("four", 2), ("three", 2), ("two", 2), ("one", 3)]);
    let csv = exported(&store, id).await;
    assert_eq!(csv.matches(",won,").count() + csv.matches(",lost,").count(), 11);
}

async fn a_topic_narrows_the_export(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    add(
        &store,
        id,
        [result(1, "Ann", "cat"), ClassResult { topic: "École".into(), ..result(2, "Ann", "stylo") }],
    )
    .await;
    let csv = store.export(id).on_topic(Some("éCOLE")).next_page().await.unwrap().unwrap();
    assert_eq!(csv, format!("{HEADER}2026-01-01T00:00:02Z,round,spell,École,stylo,Ann,won,0,9,\n"));
}

async fn progress_has_each_pupil_on_each_topic(test: TestDatabase) {
    let store = test.open();
    let (id, other) = (new_class(&store, 1, &["Bob", "Ann"]).await, new_class(&store, 2, &["Bob"]).await);
    add(&store, other, [result(1, "Bob", "cat")]).await;
    let in_test = |number, word| ClassResult {
        kind: ResultKind::Test,
        time: result(9, "", "").time,
        ..result(number, "Ann", word)
    };
    let results = [
        result(1, "Ann", "cat"),
        result(2, "Ann", "cat"),
        in_test(3, "dog"),
        ending(in_test(4, "cat"), Lost, &["kat"]),
    ];
    add(&store, id, results).await;

    let list = [("cat", "Pets"), ("dog", "Pets"), ("stylo", "École")]
        .map(|(word, topic)| Secret::new(word, "", topic).unwrap());
    let gradebook = store.gradebook(id, Secrets::new(list.into()).into()).await.unwrap();
    let cells: Vec<_> = gradebook
        .cells()
        .map(|(pupil, topic, cell)| {
            (&**pupil, topic.words, cell.solved, cell.mark().map(|mark| (mark.right, mark.out_of)), cell.last)
        })
        .collect();
    let untouched = |pupil, words| (pupil, words, 0, None, None);
    let ann = ("Ann", 2, 1, Some((1, 2)), Some(1_767_225_609_000));
    assert_eq!(cells, [ann, untouched("Ann", 1), untouched("Bob", 2), untouched("Bob", 1)]);

    let words = store.pupil_words(id, "ANN").await.unwrap().rows;
    assert_eq!((words.len(), &words[0].wrong_answers[..]), (2, &[("kat".to_owned(), 1)][..]));
    assert_eq!(store.pupil_words(id, "BOB").await.unwrap().rows, []);
}

async fn a_report_is_bounded(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    let wrong = ["a", "b", "c", "d", "e", "f", "g"];
    let lost = (1..=MAX_WORDS as u32)
        .map(|number| ending(result(number, "Ann", &format!("w{number}")), Lost, &wrong));
    add(&store, id, lost.chain([result(0, "Ann", "easy")])).await;
    let report = store.report(id, None).await.unwrap();
    assert_eq!((report.words.rows.len(), report.words.left_out), (MAX_WORDS, 1));
    assert!(report.words.rows.iter().all(|row| row.wrong_answers.len() == 5));
    assert_eq!(report.pupils[0].hard_words.len(), 5);
}

async fn a_long_report_counts_every_page_and_holds_up_no_short_one(test: TestDatabase) {
    let store = test.open();
    let (long, short) = (new_class(&store, 1, &["Ann"]).await, new_class(&store, 2, &["Ann"]).await);
    add(&store, short, [result(1, "Ann", "fox")]).await;
    // Seven share each time, so a page ends in the middle of one.
    let values = format!("{}, n, n / 7, 'round', '', '', '', 'cat', 'ANN', 'won', 0, 0, 1, ''", long.0);
    test.execute(format!("{} INSERT INTO results SELECT {values} FROM series", series(PAGE_ROWS * 2 + 1)))
        .await;

    let other_long_reports = store.core.long_reports.acquire_many(MAX_LONG_REPORTS as u32).await;
    let mut waiting = pin!(store.report(long, None));
    tokio::select! {
        biased;
        _ = &mut waiting => panic!("it did not wait for its turn"),
        report = store.report(short, None) => assert_eq!(report.unwrap().words.rows[0].word, "fox"),
    }
    drop(other_long_reports);
    assert_eq!(i64::from(waiting.await.unwrap().words.rows[0].tries.tries), PAGE_ROWS * 2 + 1);
}

async fn a_backlog_trims_each_pupil_to_the_limit(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann", "Bob", "Cy"]).await;
    for (sign, pupil) in [("", "ANN"), ("-", "BOB")] {
        let filler =
            format!("{}, {sign}n, n, 'round', '', '', '', 'old', '{pupil}', 'lost', 0, 0, 0, ''", id.0);
        test.execute(format!(
            "{} INSERT INTO results SELECT {filler} FROM series;
            UPDATE pupils SET result_count = {MAX_RESULTS} - 2 WHERE pupil = '{pupil}'",
            series(MAX_RESULTS - 2)
        ))
        .await;
    }
    // The lock lets the writes gather into one batch.
    let lock = test.lock("classes").await;
    for number in 0..30 {
        let name = ["Ann", "Bob", "Cy"][number as usize % 3];
        store.change_class(id, ClassChange::Result(result(number, name, "new")));
    }
    lock.close().await.unwrap();
    add(&store, id, []).await;
    assert_eq!(test.rows("results WHERE word = 'new'").await, 30);
    assert_eq!(test.rows("results WHERE word = 'old' AND played_at <= 8").await, 0);
    assert_eq!(test.rows("results").await, 2 * MAX_RESULTS + 10);
    assert_eq!(test.rows(&format!("pupils WHERE result_count = {MAX_RESULTS}")).await, 2);
}

async fn a_report_and_a_write_do_not_wait_for_each_other(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    let busy_reporting = store.core.backend.opened().unwrap().lock(Purpose::Reports).await;
    assert!(store.change_class(id, ClassChange::Result(result(1, "Ann", "cat"))).await);
    assert!(store.find_class("CODE1").await.unwrap().is_some());
    drop(busy_reporting);

    let busy_writing = test.lock("results").await;
    assert_eq!(store.report(id, None).await.unwrap().words.rows.len(), 1);
    busy_writing.close().await.unwrap();
}

async fn wrong_answers_stay_text_and_are_bounded(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    let long = "é".repeat(500);
    let wrong = ["=1+1", "\x1b[2Ja\0", "\x07", "@b\r\nc", "d;-e", "f, \"g\"", &long, "h", "i", "ninth"];
    add(&store, id, [ending(result(1, "Ann", "-ish"), Lost, &wrong)]).await;
    let cell = format!("\"'=1+1; a;' @b c; d;'-e; f, \"\"g\"\"; {}; h; i\"", "é".repeat(40));
    let row = format!("2026-01-01T00:00:01Z,round,spell,Pets,'-ish,Ann,lost,10,9,{cell}\n");
    assert_eq!(exported(&store, id).await, format!("{HEADER}{row}"));
}

async fn an_export_gives_each_result_once_in_order(test: TestDatabase) {
    let store = test.open();
    let (id, other) = (new_class(&store, 1, &["Ann"]).await, new_class(&store, 2, &["Ann"]).await);
    add(&store, other, [result(1, "Ann", "fox")]).await;
    // Seven share each time, so a page ends in the middle of one.
    let values =
        format!("{}, n, (2000 - n) / 7, 'round', '', '', '', 'w' || n, 'ANN', 'won', 0, 0, 1, ''", id.0);
    test.execute(format!("{} INSERT INTO results SELECT {values} FROM series", series(2000))).await;

    let (mut export, mut pages) = (store.export(id), Vec::new());
    while let Some(page) = export.next_page().await.unwrap() {
        pages.push(page);
    }
    assert_eq!(pages.iter().map(|page| page.lines().count()).collect::<Vec<_>>(), [1001, 1000]);
    let mut expected: Vec<i32> = (1..=2000).collect();
    expected.sort_by_key(|number| (2000 - number) / 7);
    let number = |line: &str| line.split(',').nth(4).unwrap()[1..].parse::<i32>().unwrap();
    assert_eq!(pages.concat().lines().skip(1).map(number).collect::<Vec<_>>(), expected);
}
