//! Matches, house players and public tables, over real sockets.

use insta::assert_snapshot;
use serde_json::Value;
use tokio::net::TcpSocket;

use crate::harness::{Client, Hall, logged};
use crate::script::{after_step, transcript};

#[tokio::test(start_paused = true)]
async fn three_friends_play_a_match() {
    let script = "Ann host Ann|Bob join CODE Bob|Cy join CODE Cy|Bob match|Ann match 1|Ann match 2|Cy hint|Bob otter|\
                  Ann t|Cy z|Bob who|Ann /who|Bob wow|Cy otter|Ann /giveup|Ann start|Di join CODE Di|5 seconds|\
                  Bob /leave|Cy otter|Di otter|Ann otter|Ann rematch|Ann /match off|Ann match off";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn friends_take_turns_to_set_the_word() {
    let script = "Ann host Ann|Ann match turns|Bob join CODE Bob|Ann match turns|Bob set cat|Ann banana|\
                  Ann hello|Ann set ice cream: Cold|\
                  Bob e|Bob x|Bob y|Bob z|Ann who|Bob ice cream|5 seconds|Ann set cat|60 seconds|Ann otter";
    assert_snapshot!(transcript(&Hall::start(|_| {}), script).await);
}

#[tokio::test(start_paused = true)]
async fn a_match_that_the_last_setter_leaves_says_so_and_gives_its_standings() {
    let script = "Ann host Ann|Bob join CODE Bob|Ann match turns|Ann set cat|Bob cat|5 seconds|Bob leave";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    let (_, told) = after_step(&screens, "Bob leave").split_once("pushed to Ann").unwrap();
    assert!(["Bob has left.", "Standings", "Bob wins"].iter().all(|part| told.contains(part)), "{told}");
}

#[tokio::test(start_paused = true)]
async fn a_class_sees_only_the_leaders_of_a_match() {
    let script = "Miss class Miss|Ann join CODE Ann|Bob join CODE Bob|Cy join CODE Cy|Miss match 2|3 seconds|\
                  Ann otter|Ann who|Ann react gg|Bob otter|Cy /giveup|2 seconds|3 seconds|Miss match off";
    let screens = transcript(&Hall::start(|_| {}), script).await;
    assert!(!after_step(&screens, "Ann otter").contains("pushed to Bob"));
    assert_snapshot!(screens);
}

#[tokio::test(start_paused = true)]
async fn strangers_meet_at_a_public_table() {
    let script = "Ann race Ann Lee|Ann race Ann|Bob race|Ann otter|Bob z|Bob /guess hello|Ann who|Ann start|Ann link|\
                  Ann react hello|Bob /react oops|Bob /leave";
    let screens = transcript(&Hall::start(|config| config.seed = Some(1)), script).await;
    assert!(!after_step(&screens, "Ann who").to_lowercase().contains("hello"));
    assert_eq!(logged("entered room", "/fields/public"), [true, true]);
    assert_snapshot!(screens);
}

#[tokio::test(start_paused = true)]
async fn a_school_can_turn_public_tables_off() {
    let hall = Hall::start(|config| config.public_tables = false);
    let mut pupil = hall.player().await;
    pupil.say("style json").await;
    assert!(pupil.say("race").await.contains(r#""code":"no_public""#));
}

#[tokio::test(start_paused = true)]
async fn the_greeting_and_every_page_of_help_fit_24_rows() {
    let hall = Hall::start(|_| {});
    let _other = hall.player().await;
    let mut client = Client(tokio::net::TcpStream::connect(hall.address).await.unwrap());
    let greeting = client.reply().await;
    assert!(greeting.contains("1 other"), "{greeting}");
    let mut screens = vec![greeting];
    for place in ["/menu", "/hangman", "/giveup", "/host", "/start", "/leave", "/class"] {
        client.say(place).await;
        for page in ["", "games", "find", "rooms", "host", "class", "record"] {
            screens.push(client.say(&format!("/help {page}")).await);
        }
    }
    for screen in screens {
        // The line that asked for it takes a row too.
        assert!(screen.lines().count() < 24, "{screen}");
    }
}

/// Sits down from the address 127.0.0.`host`, and adds the table's code to `tables` if it is new.
/// Returns the connection, and the table's index there.
async fn sit_down(hall: &Hall, host: u8, tables: &mut Vec<Value>) -> (Client, usize) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, host], 0).into()).unwrap();
    let mut client = Client(socket.connect(hall.address).await.unwrap());
    client.reply().await;
    client.say("style json").await;
    let reply: Value = serde_json::from_str(client.say("race").await.lines().next().unwrap()).unwrap();
    let code = &reply["blocks"][0]["room"];
    if !tables.contains(code) {
        tables.push(code.clone());
    }
    (client, tables.iter().position(|table| table == code).unwrap())
}

#[tokio::test(start_paused = true)]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the whole of 127.0.0.0/8")]
async fn one_address_holds_only_four_seats_among_strangers() {
    for (hosts, expected) in [
        // Its fifth connection goes apart, and no stranger follows it there.
        ("1222222345", "0000011000"),
        // A school on its own fills a table.
        ("22222222213", "00000000122"),
        ("123456789", "000000001"),
    ] {
        let (hall, mut tables, mut seated) = (Hall::start(|_| {}), Vec::new(), Vec::new());
        for host in hosts.bytes() {
            seated.push(sit_down(&hall, host - b'0', &mut tables).await);
        }
        assert_eq!(seated.iter().map(|(_, table)| table.to_string()).collect::<String>(), expected);
    }
}
