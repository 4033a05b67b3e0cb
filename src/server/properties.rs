//! Whole rooms and classes under random play, through the real visit and an in-memory link.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use serde_json::Value;
use tokio::time::{advance, timeout};

use super::config::Config;
use super::memory::MemoryClient;
use super::shared::Shared;
use crate::games::CATALOGUE;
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
    let races = CATALOGUE.iter().filter(|kind| kind.race.is_some());
    let games: Vec<Act> = races.map(|kind| Act::Say(format!("/game {}", kind.name))).collect();
    let act = prop_oneof![
        2 => prop::sample::select(games),
        6 => "/join CODE NAME|/join CODE NAME|/join CODE|/join KEY".prop_map(Act::Say),
        6 => "/start|/deal|/set otter: Swims|/stop|/timer (0|5)|/(kick|ban|unban|handover) P[0-3]|/results"
            .prop_map(Act::Say),
        2 => "/match (2|turns|off)|/rematch|/react gg".prop_map(Act::Say),
        3 => "/who|/leave|/board|/hint|/best|/find|/help|/score".prop_map(Act::Say),
        14 => "[a-z]|[oter]|(guess )?(otter|offer)".prop_map(Act::Say),
        1 => Just(Act::Reconnect),
        2 => Just(Act::Resume),
        3 => prop_oneof![1..5_u64, 1..200_u64].prop_map(Act::Wait),
    ];
    prop::collection::vec((0..PEOPLE, act), 1..120)
}

struct Person {
    client: MemoryClient,
    prompt: String,
    /// Their name, while they are in the room.
    name: Option<String>,
    has_board: bool,
    /// They have been told that a round is about to open.
    is_in_countdown: bool,
    is_host: bool,
}

impl Person {
    async fn connect(shared: &Arc<Shared>) -> Self {
        let mut client = MemoryClient::connect(shared, 1);
        client.next_reply().await;
        Self {
            client,
            prompt: String::new(),
            name: None,
            has_board: false,
            is_in_countdown: false,
            is_host: false,
        }
    }

    /// Checks every push that comes before the reply to `line`, and that reply, and returns its blocks.
    async fn say(&mut self, line: &str) -> Vec<Value> {
        self.client.send(line);
        loop {
            let reply = timeout(Duration::from_secs(60), self.client.next_reply()).await.expect(line);
            let reply: Value = serde_json::from_str(&reply.to_json()).unwrap();
            let blocks = reply["blocks"].as_array().unwrap();
            let is_push = reply["push"] == true;
            // Hello Word repeats a word that was typed without `guess`.
            let is_echo = !is_push && line == "otter" && blocks[0]["suggestion"] == "guess otter";
            let may_know = blocks.iter().any(|block| {
                let is_own_win =
                    |row: &Value| row["player"].as_str() == self.name.as_deref() && row["status"] == "solved";
                let has_solved = block["rows"].as_array().is_some_and(|rows| rows.iter().any(is_own_win));
                has_solved
                    || block["result"] == "won"
                    || block["code"] == "round_ended"
                    || block["code"] == "results"
            });
            assert!(may_know || is_echo || !reply.to_string().to_lowercase().contains("otter"), "{reply}");
            self.prompt = reply["prompt"].as_str().unwrap().to_owned();
            for (index, block) in blocks.iter().enumerate() {
                self.follow(block, blocks.get(index + 1));
            }
            if !is_push {
                return blocks.clone();
            }
        }
    }

    /// Every board that is dealt ends exactly once.
    fn follow(&mut self, block: &Value, next: Option<&Value>) {
        match block["code"].as_str() {
            Some("room_opened" | "room_joined") => self.name = block["name"].as_str().map(str::to_owned),
            Some("left_room" | "kicked") => (self.name, self.is_in_countdown) = (None, false),
            Some("countdown") => self.is_in_countdown = true,
            Some("called_off" | "round_ended") => self.is_in_countdown = false,
            Some("round_started") => {
                assert!(!self.has_board);
                // Someone who is not dealt in is told what to do instead.
                self.has_board = next.is_some_and(|next| next["code"] != "what_next");
                self.is_in_countdown = false;
            }
            _ if block["type"] == "outcome" => assert!(std::mem::take(&mut self.has_board)),
            _ => {}
        }
    }

    async fn resume(&mut self, shared: &Arc<Shared>, is_class: bool) {
        let held = self.say("/hold").await;
        let old = std::mem::replace(self, Self::connect(shared).await);
        self.say(&format!("resume {}", held[0]["key"].as_str().unwrap())).await;
        if is_class && old.is_host {
            // Only the host key leads back to a teacher's seat.
            assert_eq!((&self.name, self.has_board), (&None, false));
        } else {
            assert_eq!((&self.name, self.has_board), (&old.name, old.has_board));
            self.is_in_countdown = old.is_in_countdown;
        }
        // Without a key, a later drop frees the seat at once.
        self.say("/forget").await;
    }
}

/// The room's own account of everyone agrees with what their screens show. A line that had a second reply
/// would fail here too, since that would be taken for the answer to `who`.
async fn assert_everyone_agrees(people: &mut [Person], is_class: bool) {
    let mut answers = Vec::new();
    for person in &mut *people {
        answers.push(person.say("/who").await.remove(0));
    }
    let members = people.iter().filter(|person| person.name.is_some()).count();
    for (person, who) in people.iter_mut().zip(answers) {
        assert_eq!(who["code"], if person.name.is_some() { "who" } else { "no_room" });
        let rows = who["rows"].as_array().map_or(&[][..], Vec::as_slice);
        let own_row = rows.iter().find(|row| row["player"].as_str() == person.name.as_deref());
        assert_eq!(own_row.is_some(), person.name.is_some());
        person.is_host = own_row.is_some_and(|row| row["role"] == "host");
        let is_playing = own_row.is_some_and(|row| row["status"] == "playing") && !person.is_in_countdown;
        let is_at_game = !["menu", "room", "length"].contains(&person.prompt.as_str());
        assert_eq!((person.has_board, is_at_game), (is_playing, is_playing), "{who}");
        if is_class && !person.is_host {
            // A pupil sees nobody else but the leaders.
            assert!(rows.iter().all(|row| Some(row) == own_row || row["status"] == "solved"), "{who}");
        } else if person.name.is_some() {
            assert_eq!(rows.len(), members, "{who}");
        }
    }
    // Friends always have a host. A class has none while its teacher is away.
    let hosts = people.iter().filter(|person| person.is_host).count();
    assert!(hosts == members.min(1) || (is_class && hosts == 0));
}

async fn play(script: Vec<(usize, Act)>, is_class: bool) {
    // A paused clock skips ahead whenever the runtime waits, as it does for the store's threads, unless a
    // blocking task is running. If a reply never comes, this ends, and so the wait for that reply times out.
    let (clock_stopper, stopped) = std::sync::mpsc::channel::<()>();
    tokio::task::spawn_blocking(move || stopped.recv_timeout(Duration::from_secs(120)));

    let config = Config { idle_timeout: Duration::ZERO, rate_limit: 0, ..Config::default() };
    let shared =
        Arc::new(Shared::new(config, library_of(&["otter"]).into(), Store::open(Database::None).unwrap()));
    let mut people = Vec::new();
    for _ in 0..PEOPLE {
        people.push(Person::connect(&shared).await);
    }
    let opened = people[0].say(if is_class { "class P0" } else { "host P0" }).await.remove(0);
    let (code, key) = (opened["room"].as_str().unwrap(), opened["key"].as_str().unwrap());
    for (who, act) in script {
        assert_everyone_agrees(&mut people, is_class).await;
        // An empty class closes too, but the store has it for whoever joins next.
        if shared.rooms.count() == 0 && !is_class {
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
            Act::Reconnect => people[who] = Person::connect(&shared).await,
            Act::Resume => people[who].resume(&shared, is_class).await,
            Act::Wait(seconds) => advance(Duration::from_secs(seconds)).await,
        }
        advance(Duration::from_millis(300)).await;
    }
    assert_everyone_agrees(&mut people, is_class).await;
    drop((people, clock_stopper));
    tokio::time::sleep(Duration::from_secs(3600)).await;
    assert_eq!(
        (shared.rooms.count(), shared.admission.addresses().parking_usage().used, shared.admission.players()),
        (0, 0, 0)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_line_gets_one_reply_the_word_stays_secret_and_screens_agree_with_the_room(
        script in script(),
        is_class: bool,
    ) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        runtime.block_on(play(script, is_class));
    }
}
