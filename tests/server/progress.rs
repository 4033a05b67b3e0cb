//! What a teacher learns from her class's results: `report` and `progress`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::browser::request;
use crate::harness::Hall;
use crate::http::class;
use crate::script::{after_step, transcript};

const WORDS: &str =
    "word,hint,topic\nnecessary,One collar,Week 1\nélève,A pupil in Paris,Week 2\nrhythm,A beat,Week 3";

const WEEK: &str = "T class|T game spell|T progress|Ann join CODE Ann|Bob join CODE Bob|Cy join CODE Cy|\
                    Ann practice week 1|Ann necesary|Ann necessary|Ann practice week 2|Ann /giveup|Ann /stop|\
                    Bob practice week 1|Bob necessary|Bob leave";

/// Writes DATE for each date, since a result's is the real one.
fn undated(text: &str) -> String {
    let is_date = |word: &str| word.len() == 10 && word.split('-').map(str::len).eq([4, 2, 2]);
    let dates = text
        .split(|character: char| !character.is_ascii_digit() && character != '-')
        .filter(|word| is_date(word));
    dates.fold(text.to_owned(), |text, date| text.replace(date, "DATE"))
}

#[tokio::test(start_paused = true)]
async fn progress_is_read_topic_by_topic() {
    let script = format!(
        "{WEEK}|Ann progress|Ann progress Bob|T progress|T progress ANN|T progress bob|T progress Cy|\
         T progress Teacher|T style spoken|T progress"
    );
    let screens = transcript(&Hall::with_words(WORDS, |_| {}), &script).await;
    assert!(screens.contains("No pupil has joined yet."));
    assert_snapshot!(undated(&screens[screens.find(">>> Ann progress").unwrap()..]));
}

#[tokio::test(start_paused = true)]
async fn a_program_gets_a_row_for_each_pupil_and_topic() {
    let screens =
        transcript(&Hall::with_words(WORDS, |_| {}), &format!("{WEEK}|T style json|T progress")).await;
    let reply: Value = serde_json::from_str(&undated(after_step(&screens, "T progress"))).unwrap();
    let rows = reply["blocks"][1]["rows"].as_array().unwrap();
    assert_eq!((&reply["blocks"][1]["code"], rows.len()), (&json!("progress"), 9));
    let columns = |row: &Value| {
        json!(["player", "topic", "words", "solved", "mark", "out_of", "last"].map(|name| &row[name]))
    };
    assert_eq!(columns(&rows[0]), json!(["Ann", "Week 1", 1, 1, null, null, "DATE"]));
    assert_eq!(columns(&rows[1]), json!(["Ann", "Week 2", 1, 0, null, null, "DATE"]));
    assert_eq!(columns(&rows[8]), json!(["Cy", "Week 3", 1, 0, null, null, null]));
}

#[tokio::test(start_paused = true)]
async fn a_word_that_was_given_up_or_timed_out_with_no_guess_is_in_the_report() {
    let script = "T class|Ann join CODE Ann|Bob join CODE Bob|T deal week 3|3 seconds|Ann /giveup|180 seconds|T report";
    let screens = transcript(&Hall::with_words(WORDS, |_| {}), script).await;
    let report = after_step(&screens, "T report").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        report.contains("rhythm 2 0 0") && report.contains("Ann 1 0 0 rhythm Bob 1 0 0 rhythm"),
        "{report}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_topic_that_has_left_the_list_can_be_reported_and_downloaded_and_is_not_taken_for_a_similar_one() {
    let hall = Hall::start(|_| {});
    let ((mut teacher, code, auth), mut ann) = (class(&hall).await, hall.player().await);
    ann.say(&format!("join {code} Ann")).await;
    for (word, topic) in [("heron", "Hard words"), ("otter", "Words")] {
        let list = format!("word,topic\n{word},{topic}\n");
        assert_eq!(request(hall.page, "PUT /class/words", &auth, list.as_bytes()).await.status, 200);
        ann.say("practice").await;
        ann.say(word).await;
    }
    teacher.pushes().await;
    for (typed, word, other) in [("hard WORDS", "heron", "otter"), ("word", "otter", "heron")] {
        let report = teacher.say(&format!("report {typed}")).await;
        assert!(report.contains(word) && !report.contains(other), "{report}");
    }
    let csv = request(hall.page, "GET /class/results.csv?topic=hard%20words", &auth, b"").await.body;
    assert!(csv.contains("heron") && !csv.contains("otter"), "{csv}");
}
