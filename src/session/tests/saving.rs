//! Sessions and rooms that are written down and built again go on as if nothing had happened.

use std::time::Duration;

use super::world::World;
use super::*;
use crate::rooms::Room;
use crate::words::Secret;

const PEOPLE: usize = 4;

#[derive(Clone, Debug)]
enum Act {
    Say(String),
    Wait(Duration),
    /// Parks their session, or resumes it if it is parked.
    DropOrReturn,
    /// The word list is the other one afterwards.
    Restart,
}

/// Two lists that share no word, and a dictionary with several pages of matches.
fn list(number: usize) -> Vec<Secret> {
    let entry = |(word, hint)| Secret::new(word, hint, "things").unwrap().with_also(["cot"]);
    let lists = [
        [("cat", "Purrs"), ("straße", ""), ("ice cream", "Cold")],
        [("tab", ""), ("кот", "Purrs"), ("a", "")],
    ];
    lists[number % 2].map(entry).into()
}

fn library(number: usize) -> Arc<Library> {
    let words = ('a'..='t').flat_map(|first| ["at", "ot", "ab"].map(|rest| format!("{first}{rest}")));
    Library::embedded().with_secrets(list(number)).with_dictionary_words(words.collect()).into()
}

fn moves() -> impl Strategy<Value = String> {
    "[a-z]|[catb]|к|a-|/?guess|(guess )?(cat|tab|cot|кот|strasse|ice cream)|/giveup|/board|/hint"
}

fn acts(
    lines: impl Strategy<Value = String> + 'static,
    people: usize,
) -> impl Strategy<Value = Vec<(usize, Act)>> {
    let act = prop_oneof![
        10 => lines.prop_map(Act::Say),
        10 => moves().prop_map(Act::Say),
        3 => prop_oneof![1..4_000_u64, 1..40_000_u64].prop_map(|millis| Act::Wait(Duration::from_millis(millis))),
        1 => Just(Act::DropOrReturn),
        3 => Just(Act::Restart),
    ];
    prop::collection::vec((0..people, act), 1..120)
}

fn solo_lines() -> impl Strategy<Value = String> {
    let games: Vec<String> = CATALOGUE.iter().map(|kind| format!("/{}", kind.name)).collect();
    prop_oneof![
        3 => prop::sample::select(games),
        3 => "yes|no|/review|/share|/score|/stats|/save|/forget|/best|/menu|/view|/listen|/style (json|spoken)",
        4 => "spin|spin|buy [ae]|pass|cdma|/done",
        3 => "/find|/find 3|/more|/more|3|2|at",
    ]
}

fn room_lines() -> impl Strategy<Value = String> {
    let races =
        CATALOGUE.iter().filter(|kind| kind.is_for_rooms()).map(|kind| format!("/game {}", kind.name));
    prop_oneof![
        1 => prop::sample::select(races.collect::<Vec<_>>()),
        3 => "/join CODE P[1-4]|/join CODE|/join KEY",
        4 => "spin|spin|buy [ae]|pass",
        3 => "/match (2|turns|off)|/rematch|/bot|/kick Pip|/react wow",
        4 => "/start|/deal|/set tab: Key|/practice",
        2 => "/test|/next|/next [12]|/answer [12] (cat|tab)",
        5 => "/stop|/timer (0|5)|/topic things|/(kick|ban|unban|handover) P[1-4]|/lock|/unlock|\
              /results|/who|/watch|/view|/listen|/leave|/disband|no|/review",
    ]
}

/// Plays `acts`, and returns all that was heard. At each restart it writes everything down and builds it
/// again, or else keeps it in memory and only reloads the list.
fn play(mut world: World, acts: &[(usize, Act)], is_written_down: bool) -> Vec<String> {
    let mut restarts = 0;
    for (who, act) in acts {
        match act {
            Act::Say(line) => world.say(*who, line),
            Act::Wait(time) => world.wait(*time),
            Act::DropOrReturn if world.sessions[*who].has_ended() => world.resume(*who),
            Act::DropOrReturn => world.park(*who),
            Act::Restart => {
                restarts += 1;
                // A member has to resume. Anyone else does not, so that even an open question is compared.
                let is_present = |session: &Session| session.member_id().is_some() && !session.has_ended();
                let members: Vec<usize> =
                    (0..world.sessions.len()).filter(|&who| is_present(&world.sessions[who])).collect();
                members.iter().for_each(|&who| world.park(who));
                if is_written_down {
                    world.restore(&world.save(), library(restarts));
                } else {
                    world.library.replace_secrets(list(restarts));
                }
                members.iter().for_each(|&who| world.resume(who));
            }
        }
        world.heard.push(format!("{:?}", world.room.next_deadline()));
    }
    world.heard
}

fn assert_saving_changes_nothing(world: impl Fn() -> World, acts: &[(usize, Act)]) {
    let (kept, written_down) = (play(world(), acts, false), play(world(), acts, true));
    kept.iter().zip(&written_down).for_each(|(kept, written_down)| assert_eq!(kept, written_down));
    assert_eq!(kept.len(), written_down.len());
}

/// The host is 0, and the others are P1, P2 and so on.
fn full_room(people: usize, is_class: bool, seed: u64) -> World {
    let mut world = World::new(library(0), people as u64, is_class, seed);
    world.say(0, "join KEY Host");
    (1..people).for_each(|who| world.say(who, &format!("join CODE P{who}")));
    world
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_session_built_again_at_any_step_gives_the_same_replies(seed: u64, acts in acts(solo_lines(), 1)) {
        assert_saving_changes_nothing(|| World::new(library(0), 1, false, seed), &acts);
    }

    #[test]
    fn a_room_built_again_at_any_step_gives_the_same_replies(
        seed: u64,
        is_class: bool,
        acts in acts(room_lines(), PEOPLE),
    ) {
        assert_saving_changes_nothing(|| full_room(PEOPLE, is_class, seed), &acts);
    }
}

#[test]
fn a_members_saved_session_does_not_grow_with_the_room_and_a_result_takes_under_100_bytes() {
    let sizes = |people, rounds| {
        let mut world = full_room(people, false, 1);
        for line in ["set tab", "stop"].repeat(rounds).into_iter().chain(["set tab"]) {
            world.say(0, line);
        }
        let saved = world.save();
        (saved[0].len(), saved[1 + 1].len())
    };
    let [(_, in_small_room), (new_room, _), (old_room, in_large_room)] =
        [sizes(2, 1), sizes(51, 1), sizes(51, 9)];
    assert!(in_large_room < in_small_room + 20, "{in_small_room} then {in_large_room}");
    assert!(old_room - new_room < 100 * 50 * 8, "{new_room} then {old_room}");
}

#[test]
fn text_that_is_cut_short_or_does_not_add_up_is_an_error() {
    let mut world = full_room(2, false, 1);
    world.say(0, "start");
    let (saved, now) = (world.save(), world.now);
    assert!(Session::restore(&saved[1][..100], library(0), now).is_err());
    let no_tickets = saved[0].replace("\"tickets\":", "\"tickets\":[],\"unknown\":");
    let unknown_field = saved[0].replace("\"tickets\":", "\"unknown\":0,\"tickets\":");
    let rooms = [
        &saved[0][..100],
        &no_tickets,
        &saved[0].replace("hangman\",\"topic", "evil\",\"topic"),
        &unknown_field,
    ];
    let world_library = library(0);
    let are_read = rooms.map(|saved| Room::restore(saved, Arc::clone(&world_library), now.wall).is_ok());
    assert_eq!(are_read, [false, false, false, true]);
}

/// `saved.jsonl` is a class in its second round and then ten sessions, as this form was first written. It is
/// never edited: if this fails, a restart after an upgrade would lose those players' games.
#[test]
fn what_was_once_saved_can_still_be_read() {
    let saved: Vec<String> = include_str!("saved.jsonl").lines().map(String::from).collect();
    let mut world = World::new(library(1), 0, true, 0);
    world.restore(&saved, library(1));
    let mut reply_to = |who: usize, line: &str| {
        world.resume(who);
        world.say(who, "/style json");
        world.heard.clear();
        world.say(who, line);
        world.heard.concat()
    };
    for (who, line, expected) in [
        (0, "results", "1,tab,Ann,won,1,0"),
        (1, "o", r#""missed":["Z","OFFER"]"#),
        (2, "who", r#""status":"unsolved""#),
        (3, "more", r#""remaining":20"#),
        (4, "/board", r#""letter":"Z""#),
        (5, "guess cat", r#""result":"won""#),
        (6, "z", "already_guessed"),
        (7, "cat", r#""date":"2004-01-10","misses":1"#),
        (8, "/board", r#""attempt":"zzz""#),
        (9, "/board", r#""occasion":"practice""#),
    ] {
        let reply = reply_to(who, line);
        assert!(reply.contains(expected), "{who}: {reply}");
    }
}
