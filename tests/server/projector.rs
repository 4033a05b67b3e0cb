//! `projector KEY`: what it is shown, what it cannot do, and what ends it.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::harness::{Client, Hall, after, pass};
use crate::script::{after_step, transcript};

/// All that was pushed to `Wall`.
fn on_the_wall(screens: &str) -> String {
    let pushes = screens.split("--- pushed to Wall:").skip(1);
    pushes.map(|push| push.split(">>> ").next().unwrap().split("--- ").next().unwrap()).collect()
}

/// A class that nobody is in, and the line that projects it.
async fn closed_class(hall: &Hall) -> String {
    let mut teacher = hall.player().await;
    let line = format!("projector {}", after("Host key: ", &teacher.say("class").await));
    teacher.say("leave").await;
    line
}

async fn projector(hall: &Hall, line: &str) -> Client {
    let mut wall = hall.player().await;
    assert!(wall.say(line).await.ends_with("projector> "));
    wall
}

#[tokio::test(start_paused = true)]
async fn a_lesson_on_the_projector() {
    let script = "T class|T title Year 4|Wall projector|Wall projector CODE|Wall projector WRONG|Wall projector KEY|\
                  Wall help|Ann join CODE Ann|Bob join CODE Bob|1 seconds|T who|T game spell|T deal|3 seconds|\
                  Bob oter|1 seconds|Ann otter|1 seconds|Wall who|T stop|T rekey|Wall projector KEY|T disband yes";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn in_no_style_or_game_is_it_told_the_word_a_mistake_or_who_is_last() {
    for set_up in ["Wall style plain", "Wall style spoken", "Wall style json", "Wall style json|Wall view"] {
        for game in ["hangman", "hello", "spell"] {
            let script = format!(
                "T class|T game {game}|T ban Eve|{set_up}|Wall projector KEY|Ann join CODE Ann|Bob join CODE Bob|\
                 T set heron: Wades|3 seconds|Bob /guess zebra|Ann /guess heron|1 seconds|T stop|1 seconds"
            );
            let shown = on_the_wall(&transcript(&Hall::start(|_| {}), &script).await).to_lowercase();
            assert!(shown.contains("wades") && shown.contains("ann"), "{shown}");
            assert!(
                !["heron", "zebra", "bob", "\"eve\""].iter().any(|secret| shown.contains(secret)),
                "{shown}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn it_shows_the_shuffled_letters_that_the_pupils_have_once_the_round_opens() {
    let script = "T class|T game spell|Ann join CODE Ann|Ann style json|Wall style json|Wall projector KEY|\
                  T set rhythm|3 seconds|Ann /hint|Wall who";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    let first_block =
        |step| serde_json::from_str::<Value>(after_step(&screens, step)).unwrap()["blocks"][0].take();
    let letters = first_block("Ann /hint")["shuffled"].take();
    assert_eq!(
        (letters.as_array().unwrap().len(), &letters),
        (6, &first_block("Wall who")["round"]["shuffled"])
    );
    let countdown = on_the_wall(after_step(&screens, "T set rhythm"));
    assert_eq!(
        serde_json::from_str::<Value>(&countdown).unwrap()["blocks"][0]["round"]["shuffled"],
        json!(null)
    );
}

#[tokio::test(start_paused = true)]
async fn in_a_test_it_is_told_only_which_word_it_is_and_how_many_have_answered() {
    let shown = async |set_up: &str, anns_answer: &str| {
        let script = format!(
            "T class|{set_up}|Wall projector KEY|Ann join CODE Ann|Bob join CODE Bob|T test|1 seconds|\
             Ann {anns_answer}|1 seconds|Bob heorn|1 seconds|T next|1 seconds"
        );
        let screens = transcript(&Hall::with_words("word,hint\nheron,Wades", |_| {}), &script).await;
        on_the_wall(&screens[screens.find(">>> T test").unwrap()..])
    };
    for set_up in ["Wall style plain", "Wall style spoken", "Wall style json", "Wall style json|Wall view"] {
        let if_right = shown(set_up, "heron").await;
        assert_eq!(if_right, shown(set_up, "herron").await);
        for secret in ["heron", "wades", "heorn", "\"ann\"", "bob"] {
            assert!(!if_right.to_lowercase().contains(secret), "{secret}: {if_right}");
        }
        for news in
            ["Word 1 of 1.", "so far: 0 of 2.", "so far: 1 of 2.", "so far: 2 of 2.", "The test is over."]
        {
            assert!(if_right.contains(news), "{news}: {if_right}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn it_can_change_nothing_and_learn_nothing_more() {
    let lines = [
        "deal",
        "test",
        "next",
        "answer 1 otter",
        "listen",
        "stop",
        "report",
        "progress",
        "results",
        "topics",
        "practice",
        "title X",
        "rekey",
        "disband yes",
        "hangman",
        "find otte_",
        "save",
        "join KEY",
        "projector KEY",
        "animals",
    ];
    let script = format!("T class|Ann join CODE Ann|Wall projector KEY|Wall {}|T who", lines.join("|Wall "));
    let screens = transcript(&Hall::with_words("word,topic\notter,animals", |_| {}), &script).await;
    for line in lines {
        assert!(
            after_step(&screens, &format!("Wall {line}")).contains("only shows the class"),
            "{line}: {screens}"
        );
    }
    assert!(after_step(&screens, "T who").contains("1 pupil is here"), "{screens}");
}

#[tokio::test(start_paused = true)]
async fn a_room_of_friends_has_no_projector_and_a_member_cannot_be_one() {
    let screens = transcript(&Hall::start(|_| {}), "T host|Wall projector KEY|T projector KEY").await;
    assert!(after_step(&screens, "Wall projector KEY").contains("only in a class"), "{screens}");
    assert!(after_step(&screens, "T projector KEY").contains("not possible in a room"), "{screens}");
}

#[tokio::test(start_paused = true)]
async fn it_stays_on_while_everyone_comes_goes_and_idles_out_and_idles_out_itself_once_it_is_ended() {
    let script = "T class|Wall projector KEY|T leave|Ann join CODE Ann|600 seconds|Wall who|600 seconds|Ann drops|\
                  100000 seconds|T drops|T2 join KEY|T2 title Later|1 seconds|T2 rekey|901 seconds";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    assert!(after_step(&screens, "600 seconds").contains("pushed to Ann:\nYou have been idle"), "{screens}");
    let shown = on_the_wall(&screens);
    let (on, ended) = shown.split_once("key has been replaced").unwrap();
    assert!(on.contains("Later") && !on.contains("idle") && ended.contains("idle"), "{shown}");
}

#[tokio::test(start_paused = true)]
async fn an_address_has_only_so_many_and_the_class_closes_with_the_last() {
    let hall = Hall::start(|_| {});
    let (line, mut walls) = (closed_class(&hall).await, Vec::new());
    for _ in 0..64 {
        walls.push(projector(&hall, &line).await);
    }
    let mut one_more = hall.player().await;
    assert!(one_more.say(&line).await.contains("Too many projectors"));
    walls[0].say("leave").await;
    assert!(one_more.say(&line).await.ends_with("projector> "));

    let open_rooms = async || {
        let metrics = crate::browser::request(hall.metrics, "GET /metrics", "", b"").await.body;
        after("\nwordhall_rooms ", &metrics).to_owned()
    };
    drop(walls);
    pass(1).await;
    assert_eq!(open_rooms().await, "1");
    one_more.say("leave").await;
    assert_eq!(open_rooms().await, "0");
}
