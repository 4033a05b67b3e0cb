//! The view: the whole screen with each reply, for a client that asks.

use serde_json::{Value, json};

use crate::browser::{Socket, block};
use crate::harness::{Hall, pass};

async fn viewer(hall: &Hall) -> Socket {
    let mut socket = Socket::player(hall.page).await;
    assert_eq!(block(&socket.say("view").await, "view_set")["on"], true);
    socket
}

/// The view after the last of `lines`, which `|` divides.
async fn view_after(socket: &mut Socket, lines: &str) -> Value {
    let mut reply = Value::Null;
    for line in lines.split('|') {
        reply = socket.say(line).await;
    }
    block(&reply, "view").clone()
}

async fn text_of(socket: &mut Socket, line: &str, code: &str, field: &str) -> String {
    block(&socket.say(line).await, code)[field].as_str().unwrap().to_owned()
}

fn has_view(reply: &Value) -> bool {
    reply["blocks"].as_array().unwrap().iter().any(|block| block["type"] == "view")
}

#[tokio::test(start_paused = true)]
async fn each_kind_of_game_has_a_view_and_its_ending_stays() {
    let hall = Hall::start(|_| {});
    let mut socket = viewer(&hall).await;
    let mut views = Vec::new();
    for (lines, part) in [
        ("hangman|t|z|/hint", "game"),
        ("otter", "last_game"),
        ("hello|t|z", "game"),
        ("/spell|ottar", "game"),
        ("/lineup|/giveup", "last_game"),
    ] {
        views.push(format!("{lines}\n{}\n", view_after(&mut socket, lines).await[part]));
    }
    views.push(view_after(&mut socket, "menu").await["games"].to_string());
    insta::assert_snapshot!(views.join("\n"));
}

#[tokio::test(start_paused = true)]
async fn another_connection_gets_the_same_view_if_it_asks_and_none_if_it_does_not() {
    let hall = Hall::start(|_| {});
    let mut first = viewer(&hall).await;
    let resume = format!("resume {}", text_of(&mut first, "hold", "held", "key").await);
    for lines in ["daily|t|z|/hint", "otter"] {
        let before = view_after(&mut first, lines).await;
        let mut plain = Socket::player(hall.page).await;
        assert!(!has_view(&plain.say(&resume).await));
        first = viewer(&hall).await;
        assert_eq!(view_after(&mut first, &resume).await, before);
    }
    let ending = &view_after(&mut first, "score").await["last_game"]["ending"];
    assert!(ending["share"].as_str().unwrap().starts_with("Wordhall daily "), "{ending}");
    assert_eq!(ending["next"], "hangman");
    assert!(!has_view(&first.say("view off").await));
}

#[tokio::test(start_paused = true)]
async fn a_refusal_is_worded_for_a_screen_only_beside_a_view() {
    let hall = Hall::start(|_| {});
    let mut socket = viewer(&hall).await;
    assert_eq!(text_of(&mut socket, "more", "no_more", "text").await, "There are no more words to show.");
    socket.say("view off").await;
    assert!(text_of(&mut socket, "more", "no_more", "text").await.contains("/find"));
}

#[tokio::test(start_paused = true)]
async fn a_room_is_in_the_view_and_its_word_is_not_until_the_round_ends() {
    let hall = Hall::start(|_| {});
    let (mut ann, mut bob, mut late) = (viewer(&hall).await, viewer(&hall).await, viewer(&hall).await);
    let code = text_of(&mut ann, "host Ann", "room_opened", "room").await;
    let view = view_after(&mut bob, &format!("hangman|otter|join {code} Bob")).await;
    assert_eq!((&view["room"]["you"], &view["last_game"]), (&json!("Bob"), &Value::Null));

    let view = view_after(&mut ann, "start|/giveup").await;
    assert_eq!(view["last_game"]["ending"]["result"], "lost");
    assert!(!view.to_string().to_lowercase().contains("otter"), "{view}");

    // Bob's miss is no news in words, so it reaches Ann as a view alone.
    bob.say("z").await;
    pass(1000).await;
    while block(&ann.next().await, "view")["room"]["who"][1]["misses"] != 1 {}

    let result = view_after(&mut bob, "otter").await["room"]["result"].take();
    assert_eq!((&result["word"], &result["standings"][0]["player"]), (&json!("OTTER"), &json!("Bob")));
    assert_eq!(view_after(&mut late, &format!("join {code} Cy")).await["room"]["result"], Value::Null);
    assert_eq!(view_after(&mut bob, "leave").await["last_game"], Value::Null);
}

#[tokio::test(start_paused = true)]
async fn a_pupil_sees_the_word_just_practised_and_no_classmate_who_is_behind() {
    let hall = Hall::start(|_| {});
    let (mut teacher, mut ada, mut ben) = (viewer(&hall).await, viewer(&hall).await, viewer(&hall).await);
    let code = text_of(&mut teacher, "class", "room_opened", "room").await;
    ben.say(&format!("join {code} Ben")).await;
    let view = view_after(&mut ada, &format!("join {code} Ada|practice|/giveup")).await;
    assert_eq!(view["last_game"]["ending"]["word"], "OTTER");
    assert_eq!(view["game"]["practice"], json!({"number": 2, "words": 1, "solved": 0}));
    assert_eq!(view_after(&mut ada, "otter").await["last_game"]["practice"]["solved"], 1);

    assert_eq!(view_after(&mut teacher, "deal").await["room"]["opens_in"], 3);
    pass(3000).await;
    ada.say("otter").await;
    teacher.say("stop").await;
    let view = view_after(&mut ada, "score").await;
    assert_eq!(view["room"]["result"]["standings"][0]["player"], "Ada");
    assert!(!view.to_string().contains("Ben"), "{view}");
}
