//! Whole rooms under random play, through the real visit and an in-memory link.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use serde_json::Value;

use super::config::Config;
use super::memory::MemoryClient;
use super::shared::Shared;
use crate::store::{Database, Store};
use crate::testing::{library_of, seeded};

const PEOPLE: usize = 4;

#[derive(Clone, Debug)]
enum Act {
    /// CODE, KEY and NAME stand for the room's and the speaker's.
    Say(String),
    Reconnect,
    /// Takes their own visit over from a new connection.
    Resume,
    Wait(u64),
}

fn script() -> impl Strategy<Value = Vec<(usize, Act)>> {
    let act = prop_oneof![
        6 => "/join CODE NAME|/join CODE NAME|/join CODE|/join KEY".prop_map(Act::Say),
        6 => "/start|/deal|/set otter: Swims|/stop|/timer (0|5)|/kick P[0-3]|/results".prop_map(Act::Say),
        3 => "/who|/leave|/board|/hint|/best|/find|/help|/score".prop_map(Act::Say),
        14 => "[a-z]|[oter]|otter|offer".prop_map(Act::Say),
        1 => Just(Act::Reconnect),
        2 => Just(Act::Resume),
        1 => (1..200_u64).prop_map(Act::Wait),
    ];
    prop::collection::vec((0..PEOPLE, act), 1..120)
}

struct Person {
    client: MemoryClient,
    prompt: String,
    /// Their name, while they are in the room.
    name: Option<String>,
    has_board: bool,
}

impl Person {
    fn connect(shared: &Arc<Shared>) -> Self {
        Self { client: MemoryClient::connect(shared, 1), prompt: String::new(), name: None, has_board: false }
    }

    /// Checks what has arrived, and returns the replies that a line asked for.
    fn read(&mut self) -> Vec<Value> {
        let replies = self.client.take_replies();
        let replies: Vec<Value> =
            replies.iter().map(|reply| serde_json::from_str(&reply.to_json()).unwrap()).collect();
        for reply in &replies {
            self.prompt = reply["prompt"].as_str().unwrap().to_owned();
            let blocks = reply["blocks"].as_array().unwrap();
            let may_know = blocks.iter().any(|block| {
                block["result"] == "won" || block["code"] == "round_ended" || block["code"] == "results"
            });
            assert!(may_know || !reply.to_string().to_lowercase().contains("otter"), "{reply}");
            blocks.iter().for_each(|block| self.follow(block));
        }
        replies.into_iter().filter(|reply| reply["push"] == false).collect()
    }

    /// Every board that is dealt ends exactly once.
    fn follow(&mut self, block: &Value) {
        match block["code"].as_str() {
            Some("room_opened" | "room_joined") => self.name = block["name"].as_str().map(str::to_owned),
            Some("left_room" | "kicked") => self.name = None,
            Some("how_to_play") => assert!(!std::mem::replace(&mut self.has_board, true)),
            _ if block["type"] == "outcome" => assert!(std::mem::take(&mut self.has_board)),
            _ => {}
        }
    }

    async fn say(&mut self, line: &str) -> Value {
        self.client.send(line);
        // On a paused clock this ends only when every task is idle. It also outlasts a wrong code's delay.
        tokio::time::sleep(Duration::from_millis(300)).await;
        let mut replies = self.read();
        assert_eq!(replies.len(), 1, "{line}: {replies:?}");
        replies.remove(0)
    }
}

/// The room's own account of everyone agrees with what their screens show.
async fn assert_everyone_agrees(people: &mut [Person]) {
    let Some(member) = people.iter().position(|person| person.name.is_some()) else { return };
    people[member].client.send("/who");
    tokio::time::sleep(Duration::from_millis(1)).await;
    let who = people.iter_mut().flat_map(Person::read).next().unwrap();
    let rows = who["blocks"][0]["rows"].as_array().unwrap();
    assert_eq!(rows.iter().filter(|row| row["role"] == "host").count(), 1);
    assert_eq!(rows.len(), people.iter().filter(|person| person.name.is_some()).count());
    for person in people {
        let row = rows.iter().find(|row| row["player"].as_str() == person.name.as_deref());
        let is_playing = row.is_some_and(|row| row["status"] == "playing");
        assert_eq!((person.has_board, person.prompt == "hangman"), (is_playing, is_playing), "{who}");
    }
}

async fn play(script: Vec<(usize, Act)>) {
    let config = Config { idle_timeout: Duration::ZERO, ..Config::default() };
    let shared =
        Arc::new(Shared::new(config, library_of(&["otter"]).into(), Store::open(Database::None).unwrap()));
    let mut people: Vec<Person> = (0..PEOPLE).map(|_| Person::connect(&shared)).collect();
    tokio::time::sleep(Duration::from_millis(1)).await;
    assert!(people.iter_mut().all(|person| person.read().len() == 1));
    let opened = people[0].say("host P0").await["blocks"][0].clone();
    let (code, key) = (opened["room"].as_str().unwrap(), opened["key"].as_str().unwrap());
    for (who, act) in script {
        if shared.rooms.count() == 0 {
            break;
        }
        match act {
            Act::Say(line) => {
                let line = line.replace("NAME", &format!("P{who}")).replace("KEY", key).replace("CODE", code);
                // Outside the room, a word could start a game of their own.
                if people[who].name.is_some() || line.starts_with("/join") {
                    people[who].say(&line).await;
                }
            }
            Act::Reconnect => people[who] = Person::connect(&shared),
            Act::Resume => {
                let held = people[who].say("/hold").await;
                let old = std::mem::replace(&mut people[who], Person::connect(&shared));
                tokio::time::sleep(Duration::from_millis(1)).await;
                people[who].read();
                people[who].say(&format!("resume {}", held["blocks"][0]["key"].as_str().unwrap())).await;
                assert_eq!((&people[who].name, people[who].has_board), (&old.name, old.has_board));
                // Without a key, a later drop frees the seat at once.
                people[who].say("/forget").await;
            }
            Act::Wait(seconds) => tokio::time::sleep(Duration::from_secs(seconds)).await,
        }
        tokio::time::sleep(Duration::from_millis(1)).await;
        people.iter_mut().for_each(|person| drop(person.read()));
        assert_everyone_agrees(&mut people).await;
    }
    drop(people);
    tokio::time::sleep(Duration::from_secs(3600)).await;
    assert_eq!(
        (shared.rooms.count(), shared.admission.addresses().parking_usage().used, shared.admission.players()),
        (0, 0, 0)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_line_gets_one_reply_the_word_stays_secret_and_screens_agree_with_the_room(script in script()) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        runtime.block_on(play(script));
    }
}
