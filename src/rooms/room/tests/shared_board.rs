use proptest::prelude::*;

use super::classes::class_of;
use super::restarting::{restarted, resume};
use super::*;
use crate::games::house::Level;
use crate::games::room_game_named;
use crate::protocol::WheelBoard;
use crate::rooms::Format;
use crate::testing::seeded;
use crate::words::letters;

const PHRASE: &str = "jukebox waltz";

fn choose_wheel() -> Request {
    Request::Game(room_game_named("wheel").unwrap())
}

/// A room of friends that has been set to the wheel.
fn wheel_room(names: &[&str]) -> Room {
    let mut room = room_of(names);
    let library = library_of(&["otter"]).with_dictionary_words(vec!["jukebox".into(), "waltz".into()]);
    room.library = library.with_puzzle_list(vec![Secret::new(PHRASE, "", "Thing").unwrap()]).into();
    ask(&mut room, 1, choose_wheel(), 0).unwrap();
    room
}

fn board(room: &Room) -> WheelBoard {
    room.running.as_ref().unwrap().round.commentary.as_ref().unwrap().board.clone()
}

fn turn(room: &Room) -> String {
    board(room).turn.unwrap()
}

#[test]
fn each_puzzle_has_another_first_player_and_banked_money_decides_the_match() {
    let mut room = wheel_room(&["Ann", "Bob"]);
    ask(&mut room, 1, start(), 0).unwrap();
    for (first, id, second) in [("Ann", 1, 0), ("Bob", 2, 5), ("Ann", 1, 10)] {
        room.tick(at(second));
        assert_eq!(turn(&room), first);
        assert_eq!(board(&room).players[0].banked, if second == 0 { 0 } else { 1000 });
        play(&mut room, id, "solve jukebox waltz", second);
    }
    let latest = room.latest_match.as_ref().unwrap();
    assert!(latest.is_over());
    assert_eq!(latest.totals.iter().map(|total| total.points).collect::<Vec<u32>>(), [2000, 1000]);
}

#[test]
fn nobody_who_is_slow_leaves_drops_or_is_banned_holds_the_turn() {
    let mut room = wheel_room(&["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]);
    ask(&mut room, 1, start(), 0).unwrap();
    assert_eq!(board(&room).players.len(), 6);
    play(&mut room, 1, "buy e|nonsense", 19);
    room.tick(at(20));
    assert_eq!(turn(&room), "Bob");
    room.leave(2, Departure::Left, at(21));
    room.leave(3, Departure::Dropped, at(22));
    ask(&mut room, 1, Request::Ban(Name::new("Di").unwrap()), 23).unwrap();
    play(&mut room, 5, "/giveup", 24);
    assert_eq!((turn(&room).as_str(), room.next_round_deadline()), ("Flo", Some(at(44))));

    // Cy comes back, and has the turn when it next reaches her.
    join(&mut room, 13, "Cy", false, 25).unwrap();
    play(&mut room, 6, "pass", 26);
    play(&mut room, 1, "pass", 27);
    assert_eq!(turn(&room), "Cy");
}

#[test]
fn a_puzzle_survives_a_restart_and_goes_on_without_those_who_stay_away() {
    let mut room = wheel_room(&["Ann", "Bob", "Cy"]);
    ask(&mut room, 1, start(), 0).unwrap();
    play(&mut room, 1, "pass", 1);
    let before = board(&room);
    let mut room = restarted(room, 2);
    resume(&mut room, 3, "Cy", 2).unwrap();
    assert_eq!(board(&room), before);
    room.tick(at(62));
    assert_eq!((board(&room).players.len(), turn(&room).as_str()), (1, "Cy"));
    play(&mut room, 3, "solve jukebox waltz", 63);
    assert_eq!(standings(&room), ["Cy won 63s"]);
}

#[test]
fn it_needs_friends_two_players_and_its_own_puzzles() {
    assert_eq!(ask(&mut class_of(&["Ann"], &["otter"]), 1, choose_wheel(), 0), Err(Refusal::FriendsOnly));
    let mut room = wheel_room(&["Ann"]);
    assert_eq!(ask(&mut room, 1, start(), 0), Err(Refusal::TooFewForWheel));
    ask(&mut room, 1, Request::SeatHousePlayer(Level::Easy), 0).unwrap();
    for request in [Request::Deal(Deal::ToOthers("".into())), Request::Match(Some(Format::Turns))] {
        assert_eq!(ask(&mut room, 1, request, 0), Err(Refusal::NotInWheel));
    }
    ask(&mut room, 1, start(), 0).unwrap();
    assert_eq!(ask(&mut room, 1, Request::Game(race_named("hello").unwrap()), 0), Err(Refusal::MatchRunning));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_snapshot_holds_a_hidden_letter_and_an_idle_match_ends(
        bots in 0..3_usize,
        acts in prop::collection::vec(
            (1..=3_u64, "spin|spin|[jkbxwltzs]|[jkbxwltzs]|buy [aeiou]|solve jukebox walts|pass|/giveup|GO|COME",
            0..25_u64),
            0..80,
        ),
    ) {
        let names = ["Ann", "Bob", "Cy"];
        let (mut room, mut now) = (wheel_room(&names), 0);
        for _ in 0..bots {
            ask(&mut room, 1, Request::SeatHousePlayer(Level::Hard), 0).unwrap();
        }
        ask(&mut room, 1, start(), 0).unwrap();
        for (id, line, wait) in acts {
            now += wait;
            match line.as_str() {
                "GO" if id > 1 => room.leave(id, Departure::Dropped, at(now)),
                "COME" if room.name_of(id).is_none() => drop(join(&mut room, id, names[id as usize - 1], false, now)),
                _ => play(&mut room, id, &line, now),
            }
            if let Some(round) = &room.fresh_snapshot().running {
                let (told, shown) = (serde_json::to_string(round).unwrap().to_lowercase(), board(&room));
                let words = PHRASE.split(' ').zip(shown.board.split(' '));
                prop_assert!(words.filter(|(_, tiles)| tiles.contains('_')).all(|(word, _)| !told.contains(word)));
                prop_assert!(letters(&shown.board).all(|letter| shown.called.contains(letter.upper())));
                let mover = round.entries.iter().find(|entry| Some(entry.member.name.to_string()) == shown.turn);
                prop_assert!(mover.is_some_and(|entry| entry.outcome.is_none()));
            }
        }
        room.tick(at(now + 7200));
        prop_assert!(room.running.is_none() && !room.is_in_match());
    }
}
