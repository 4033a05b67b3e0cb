use std::time::SystemTime;

use super::classes::{class_of, deal, results};
use super::restarting::{restarted, resume};
use super::*;
use crate::rooms::messages::MAX_BANS;

fn ban(name: &str) -> Request {
    Request::Ban(Name::new(name).unwrap())
}

fn unban(name: &str) -> Request {
    Request::Unban(Name::new(name).unwrap())
}

fn make_host(name: &str) -> Request {
    Request::MakeHost(Name::new(name).unwrap())
}

#[test]
fn a_ban_keeps_out_every_form_of_a_name_until_one_unban_and_the_board_is_kept() {
    let mut room = room_of(&["Ann", "Bob Cat"]);
    ask(&mut room, 1, start(), 0).unwrap();
    play(&mut room, 2, "a", 1);
    assert_eq!(ask(&mut room, 2, ban("Ann"), 1), Err(Refusal::NotHost));
    assert_eq!(ask(&mut room, 1, ban("ANN"), 1), Err(Refusal::OwnName));
    for _ in 0..2 {
        ask(&mut room, 1, ban("bobcat"), 2).unwrap();
    }
    assert_eq!(room.snapshot().removed, [(2, Removal::Kicked)]);
    room.leave(2, Departure::Left, at(2));
    for (name, has_key) in [("Bob Cat", false), ("BOB-CAT", false), ("Bоb Cаt", false), ("Bob Cat", true)] {
        assert_eq!(join(&mut room, 3, name, has_key, 3), Err(Refusal::Banned), "{name}");
    }
    assert_eq!(ask(&mut room, 1, unban("Bob"), 4), Err(Refusal::NotBanned));
    ask(&mut room, 1, unban("BobCat"), 4).unwrap();
    assert_eq!(join(&mut room, 2, "Bob Cat", false, 5), Ok(Some(1)));
}

#[test]
fn a_banned_name_is_never_given_out_and_the_list_is_bounded() {
    let mut room = room_of(&["Ann"]);
    for number in 1..=MAX_BANS {
        ask(&mut room, 1, ban(&format!("Player{number}")), 0).unwrap();
    }
    assert_eq!(ask(&mut room, 1, ban("One more"), 0), Err(Refusal::TooManyBans));
    assert_eq!(ask(&mut room, 1, ban("Player1"), 0), Ok(()));
    join(&mut room, 2, "", false, 0).unwrap();
    assert_eq!(room.name_of(2).unwrap().as_str(), "Player201");
}

#[test]
fn a_ban_stops_a_parked_visit_and_one_that_was_handed_over() {
    let mut room = room_of(&["Ann", "Parked", "Expected", "Lapsed"]);
    room.step_away(2, at(0));
    ask(&mut room, 1, ban("Parked"), 30).unwrap();
    room.come_back(2, at(31));
    assert!(room.snapshot().member(2).is_none());

    let mut room = restarted(room, 40);
    resume(&mut room, 1, "Ann", 40).unwrap();
    ask(&mut room, 1, ban("Expected"), 41).unwrap();
    ask(&mut room, 1, ban("Lapsed"), 200).unwrap();
    for (id, name) in [(2, "Parked"), (3, "Expected"), (4, "Lapsed")] {
        assert_eq!(resume(&mut room, id, name, 201), Err(()), "{name}");
    }
}

#[test]
fn a_ban_of_the_last_player_ends_a_class_round_and_erases_no_result() {
    let mut room = class_of(&["Ann", "Bob"], &["otter"]);
    ask(&mut room, 1, deal(), 0).unwrap();
    win(&mut room, 2, 0, 5);
    ask(&mut room, 1, ban("Ann"), 6).unwrap();
    ask(&mut room, 1, ban("Bob"), 7).unwrap();
    assert_eq!(standings(&room), ["Ann won 2s", "Bob abandoned 4s"]);
    assert_eq!(results(&mut room).len(), 2);
    assert_eq!(ask(&mut room, 1, make_host("Ann"), 8), Err(Refusal::FriendsOnly));
}

#[test]
fn an_owner_who_has_handed_over_does_not_host_again_by_reconnecting_but_only_by_her_key() {
    let mut room = room_of(&["Ann", "Bob", "Cy"]);
    assert_eq!(ask(&mut room, 1, make_host("Di"), 0), Err(Refusal::NoSuchMember));
    ask(&mut room, 1, make_host("cy"), 0).unwrap();
    assert_eq!(ask(&mut room, 1, make_host("Bob"), 0), Err(Refusal::NotHost));
    let (mut room, _) = Room::restore(&room.save(at(0)), room.library, SystemTime::now()).unwrap();
    room.step_away(1, at(1));
    room.come_back(1, at(2));
    assert!(room.is_host(3));

    join(&mut room, 11, "", true, 3).unwrap();
    assert_eq!(scores(&room), ["Bob 0", "Cy 0", "Ann 0"]);
    room.step_away(11, at(4));
    room.come_back(11, at(60));
    assert!(room.is_host(11));
}
