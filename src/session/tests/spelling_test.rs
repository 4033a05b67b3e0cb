//! Nothing that a pupil is sent during a test depends on its words.

use std::time::Duration;

use super::world::World;
use super::*;
use crate::words::Secret;

const PEOPLE: usize = 4;

/// Two lists of one size that share no word or hint. They do share an alphabet, which `topics` tells anyone.
const LISTS: [[(&str, &str); 4]; 2] = [
    [("listen", "Listen to me"), ("quit", ""), ("help", "Aid"), ("it's", "")],
    [("silent", ""), ("the lip", "By the teeth"), ("quilt", ""), ("its", "Its own")],
];

#[derive(Clone, Debug)]
enum Act {
    Teacher(String),
    Pupil(usize, String),
    Wait(u64),
    /// Parks a pupil's session, or resumes it if it is parked.
    DropOrReturn(usize),
    Restart,
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let words = "listen|quit|help|it's|silent|the lip|quilt|its|lisen|";
    // The rest either leave the class for a game of their own, or end the visit.
    let is_allowed = |command: &commands::Command| {
        command.name != "quit" && !matches!(command.action, commands::Action::Start(_))
    };
    let names: Vec<&str> = commands::all().filter(is_allowed).map(|command| command.name).collect();
    let line = prop_oneof![
        4 => prop::string::string_regex(words).unwrap(),
        3 => prop::string::string_regex(&format!("/answer [0-5] ({words})")).unwrap(),
        4 => prop::sample::select(names).prop_map(|name| format!("/{name}")),
        2 => "/join CODE P[1-4]|/style (plain|spoken|json)|/find _i____",
    ];
    let act = prop_oneof![
        20 => (1..PEOPLE, line).prop_map(|(who, line)| Act::Pupil(who, line)),
        3 => "next|next [1-4]|next [1-4]|who|kick P1|leave|/join KEY".prop_map(Act::Teacher),
        2 => (1..100_u64).prop_map(Act::Wait),
        2 => (1..PEOPLE).prop_map(Act::DropOrReturn),
        1 => Just(Act::Restart),
    ];
    prop::collection::vec(act, 1..80)
}

/// All that the pupils are sent, from the start of a test until the act that ends it.
fn heard_by_pupils(list: [(&str, &str); 4], seed: u64, acts: &[Act]) -> Vec<String> {
    let secrets = list.map(|(word, hint)| Secret::new(word, hint, "").unwrap());
    let library = Library::embedded().with_secrets(secrets.into()).with_dictionary_words(vec!["cat".into()]);
    let mut world = World::new(library.into(), PEOPLE as u64, true, seed);
    world.say(0, "join KEY");
    for who in 1..PEOPLE {
        world.say(who, &format!("join CODE P{who}"));
        world.say(who, "view");
    }
    world.say(0, "test");
    for act in acts {
        let heard_before = world.heard.len();
        let is_in_class = |world: &World, who: usize| world.sessions[who].member_id().is_some();
        match *act {
            Act::Teacher(ref line) => world.say(0, line),
            Act::Pupil(who, ref line) if is_in_class(&world, who) || line.starts_with("/join") => {
                world.say(who, line)
            }
            Act::Pupil(..) => {}
            Act::Wait(seconds) => world.wait(Duration::from_secs(seconds)),
            Act::DropOrReturn(who) if world.sessions[who].has_ended() => world.resume(who),
            Act::DropOrReturn(who) => world.park(who),
            Act::Restart => {
                (1..PEOPLE).for_each(|who| world.park(who));
                world.restore(&world.save(), Arc::clone(&world.library));
                (0..PEOPLE).for_each(|who| world.resume(who));
            }
        }
        if world.room.snapshot().running.is_none() {
            world.heard.truncate(heard_before);
            break;
        }
    }
    assert!(!world.heard.concat().contains("Result("), "a result was stored before the end");
    world.heard.retain(|heard| (1..PEOPLE).any(|who| heard.starts_with(&format!("{who}: "))));
    world.heard
}

proptest! {
    #![proptest_config(seeded(200))]

    /// An answer that is right on one list is wrong on the other, so this covers verdicts as well as words.
    #[test]
    fn until_a_test_ends_no_pupil_can_tell_which_list_it_is_on(seed: u64, acts in acts()) {
        let [one, other] = LISTS.map(|list| heard_by_pupils(list, seed, &acts));
        prop_assert!(one.concat().contains("test_question"));
        prop_assert_eq!(one, other);
    }
}
