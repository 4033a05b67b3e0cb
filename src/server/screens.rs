//! Every command in every kind of room, through the real visit, held to a terminal's width.

use std::collections::BTreeSet;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::config::Config;
use super::memory::MemoryClient;
use super::shared::Shared;
use crate::games::CATALOGUE;
use crate::library::Library;
use crate::protocol::{LineEnd, Reply};
use crate::session::command_names;
use crate::store::{Database, Store};
use crate::words::Secret;

const TERMINAL_WIDTH: usize = 80;

/// The host's and two members', each with as many letters as a name may have.
const NAMES: [&str; 3] = ["Wilhelmina Warner", "Maximilian Mercer", "Bartholomew Birch"];

const WORD: &str = "hippopotamus";
const TOPIC: &str = "Animals of Africa";

/// Long enough for a class's countdown, and too short for a round's timer.
const PAUSE: Duration = Duration::from_secs(5);

/// A room with a host and two members, and the lines that were too wide for any of them.
struct Scene<'a> {
    people: Vec<MemoryClient>,
    too_wide: &'a mut BTreeSet<String>,
}

impl<'a> Scene<'a> {
    /// `opening` is `host` or `class`.
    async fn open(opening: &str, shared: &Arc<Shared>, too_wide: &'a mut BTreeSet<String>) -> Self {
        // Each scene has an address of its own, since an address may make only so many classes a day.
        let address = shared.next_id() as u8;
        let mut people: Vec<MemoryClient> = NAMES.map(|_| MemoryClient::connect(shared, address)).into();
        for person in &mut people {
            person.next_reply().await;
        }
        let mut scene = Self { people, too_wide };
        let opened = scene.say(0, &format!("{opening} {}", NAMES[0])).await;
        let opened: Value = serde_json::from_str(&opened.to_json()).unwrap();
        let code = opened["blocks"][0]["room"].as_str().unwrap();
        for (member, name) in NAMES.iter().enumerate().skip(1) {
            assert_eq!(scene.say(member, &format!("join {code} {name}")).await.prompt, Some("room"));
        }
        scene
    }

    /// Measures the reply, and whatever is pushed to anyone in the next few seconds.
    async fn say(&mut self, person: usize, line: &str) -> Reply {
        self.people[person].send(line);
        let reply = loop {
            let reply = self.people[person].next_reply().await;
            self.measure(&reply);
            if !reply.is_push {
                break reply;
            }
        };
        tokio::time::advance(PAUSE).await;
        for _ in 0..10 {
            tokio::task::yield_now().await;
        }
        let pushes: Vec<Reply> = self.people.iter_mut().flat_map(MemoryClient::take_replies).collect();
        pushes.iter().for_each(|push| self.measure(push));
        reply
    }

    fn measure(&mut self, reply: &Reply) {
        let screen = reply.render(LineEnd::Lf);
        self.too_wide.extend(screen.lines().filter(|line| line.width() >= TERMINAL_WIDTH).map(str::to_owned));
    }
}

/// The lines, each with who types it, that bring a room to each of its states.
fn states() -> Vec<Vec<(usize, String)>> {
    let in_test = [(0, "test"), (1, "hippopotamas")].map(|(person, line)| (person, line.to_owned()));
    let mut states = vec![Vec::new(), in_test.into()];
    for game in CATALOGUE.iter().filter(|kind| kind.is_for_rooms()) {
        let playing = vec![(0, format!("game {}", game.name)), (0, "start".to_owned())];
        let ending = [(1, "/guess hippopotamas"), (2, &format!("/guess {WORD}")), (0, "/stop")];
        let ended = [playing.clone(), ending.map(|(person, line)| (person, line.to_owned())).into()].concat();
        states.extend([playing, ended]);
    }
    states
}

/// Each command alone, and with what it takes, if anything.
fn lines() -> Vec<String> {
    let arguments = |name: &str| match name {
        "start" | "deal" | "topic" | "practice" | "report" => Some(TOPIC),
        "kick" | "remove" | "progress" => Some(NAMES[2]),
        "set" => Some("rhinoceros: It has a horn"),
        "game" => Some("spell"),
        "title" => Some("Year 4, the top spelling set, on Fridays"),
        "language" => Some("fr-FR"),
        "answer" => Some("1 hippopotamus"),
        "match" => Some("turns"),
        "react" => Some("gg"),
        "timer" => Some("600"),
        "disband" => Some("yes"),
        "watch" => Some("off"),
        "find" | "best" => Some("_app_"),
        _ => None,
    };
    let with_arguments = command_names().filter_map(|name| Some(format!("/{name} {}", arguments(name)?)));
    command_names().map(|name| format!("/{name}")).chain(with_arguments).collect()
}

async fn assert_every_screen_fits(opening: &str) {
    // The store answers in real time. A running blocking task stops paused time from skipping ahead meanwhile.
    let (_clock_stopper, stopped) = mpsc::channel::<()>();
    tokio::task::spawn_blocking(move || stopped.recv_timeout(Duration::from_secs(300)));
    let secret = Secret::new(WORD, "It wallows in rivers", TOPIC).unwrap();
    let library = Library::embedded().with_secrets(vec![secret]).with_dictionary_words(vec![WORD.to_owned()]);
    let library = Arc::new(library);

    let mut too_wide = BTreeSet::new();
    for state in states() {
        let config = Config { rate_limit: 0, ..Config::default() };
        let store = Store::open(Database::None).unwrap();
        let shared = Arc::new(Shared::new(config, Arc::clone(&library), store));
        for line in lines() {
            for speaker in [0, 1] {
                let mut scene = Scene::open(opening, &shared, &mut too_wide).await;
                for (person, line) in &state {
                    scene.say(*person, line).await;
                }
                scene.say(speaker, &line).await;
            }
        }
    }
    assert!(too_wide.is_empty(), "{too_wide:#?}");
}

#[tokio::test(start_paused = true)]
async fn every_screen_in_a_room_of_friends_fits_a_terminal() {
    assert_every_screen_fits("host").await;
}

#[tokio::test(start_paused = true)]
async fn every_screen_in_a_class_fits_a_terminal() {
    assert_every_screen_fits("class").await;
}
