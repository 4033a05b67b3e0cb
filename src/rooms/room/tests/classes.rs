use std::collections::HashSet;
use std::time::SystemTime;

use super::*;
use crate::records::{ClassChange, ClassId, ClassResult, KeyHash, MAX_PUPILS, StoredClass};

/// The teacher is 1, and the pupils 2, 3, ...
pub fn class_of(pupils: &[&str], words: &[&str]) -> Room {
    let settings = Room::new_class_settings(Name::new("Mrs Patel").as_ref());
    let stored = StoredClass {
        id: ClassId(1),
        code: "CODE".into(),
        key_hash: KeyHash::of(""),
        settings,
        pupils: Vec::new(),
        pupils_with_results: HashSet::new(),
        bans: Vec::new(),
        list: None,
    };
    let mut room = Room::of_class(&stored, library_of(words).into(), SystemTime::UNIX_EPOCH, 7);
    join(&mut room, 1, "", true, 0).unwrap();
    for (id, name) in (2..).zip(pupils) {
        join(&mut room, id, name, false, 0).unwrap();
    }
    room
}

pub fn deal() -> Request {
    Request::Deal(Deal::ToOthers("".into()))
}

pub fn results(room: &mut Room) -> Vec<ClassResult> {
    let result = |(change, _)| if let ClassChange::Result(result) = change { Some(result) } else { None };
    room.take_changes().into_iter().filter_map(result).collect()
}

#[test]
fn nobody_hosts_or_takes_her_name_while_the_teacher_is_away() {
    let mut room = class_of(&["Ann"], &["otter"]);
    assert!(!room.step_away(1, at(0)));
    room.leave(1, Departure::Dropped, at(0));
    for name in ["Mrs Patel", "mrspatel", "Mrs Pаtel", "Mrs PateI"] {
        assert_eq!(join(&mut room, 3, name, false, 0), Err(Refusal::NameTaken));
    }
    assert_eq!(join(&mut room, 3, "", false, 0), Err(Refusal::NameNeeded));
    join(&mut room, 1, "Her own connection", false, 0).unwrap();
    room.step_away(2, at(0));
    room.come_back(2, at(30));
    assert_eq!(room.snapshot().host, None);
    assert_eq!(ask(&mut room, 2, deal(), 30), Err(Refusal::NotHost));
    assert_eq!(join(&mut room, 4, "Ann", true, 30), Err(Refusal::NameTaken));
}

#[test]
fn a_round_opens_after_its_countdown_and_a_new_name_is_dealt_in_unranked() {
    let mut room = class_of(&["Ann", "Late"], &["otter"]);
    room.leave(3, Departure::Left, at(0));
    ask(&mut room, 1, deal(), 0).unwrap();
    assert_eq!(room.next_deadline(), Some(at(3)));
    join(&mut room, 4, "Early", false, 2).unwrap();
    for (id, name) in [(5, "New"), (6, "Late")] {
        join(&mut room, id, name, false, 4).unwrap();
        win(&mut room, id, 0, 5);
    }
    room.tick(at(183));
    assert_eq!(standings(&room), ["Late won 2s", "Ann lost 180s", "Early lost 180s", "New won 2s"]);
    let points: Vec<_> = room.history[0].entries.iter().map(|entry| entry.member.points).collect();
    assert_eq!(points, [3, 0, 0, 0]);
}

#[test]
fn a_drop_and_a_return_write_one_result_twice_and_the_teachers_own_are_not_kept() {
    let mut room = class_of(&["Ann", "Bob"], &["otter"]);
    ask(&mut room, 1, start(), 0).unwrap();
    win(&mut room, 1, 0, 4);
    room.leave(2, Departure::Dropped, at(4));
    join(&mut room, 4, "ANN", false, 5).unwrap();
    win(&mut room, 4, 2, 6);
    ask(&mut room, 1, Request::Stop, 7).unwrap();
    let results = results(&mut room);
    let kept: Vec<_> =
        results.iter().map(|result| (result.pupil.key.as_str(), result.outcome.name())).collect();
    assert_eq!(kept, [("ANN", "abandoned"), ("ANN", "won"), ("BOB", "lost")]);
    assert!(results[0].id == results[1].id && results[1].id != results[2].id);
}

#[test]
fn taking_up_a_dropped_board_is_reported_as_work() {
    let mut room = class_of(&["Ann", "Bob"], &["otter"]);
    ask(&mut room, 1, deal(), 0).unwrap();
    room.leave(1, Departure::Dropped, at(4));
    room.leave(2, Departure::Dropped, at(4));
    room.take_work();
    join(&mut room, 4, "Ann", false, 5).unwrap();
    assert_eq!(room.take_work().boards_resumed, 1);
}

#[test]
fn a_round_stopped_in_its_countdown_is_called_off() {
    let mut room = class_of(&["Ann"], &["otter"]);
    ask(&mut room, 1, deal(), 0).unwrap();
    let before = room.snapshot();
    ask(&mut room, 1, Request::Stop, 1).unwrap();
    assert_eq!((results(&mut room), room.history.len()), (Vec::new(), 0));
    assert!(matches!(news(2, None, &before, &room.snapshot())[..], [News::CalledOff]));
}

#[test]
fn an_early_solver_is_not_a_leader_while_they_could_still_come_last() {
    let mut room = class_of(&["Ann", "Bob"], &["otter"]);
    ask(&mut room, 1, deal(), 0).unwrap();
    win(&mut room, 2, 2, 4);
    for (miss, leaders) in [("y", 0), ("z", 1)] {
        play(&mut room, 3, miss, 5);
        assert_eq!(room.fresh_snapshot().running.as_ref().unwrap().leaders().len(), leaders);
    }
}

#[test]
fn a_full_class_gives_up_the_seat_of_whoever_has_been_away_longest() {
    let mut room = class_of(&[], &["otter"]);
    for id in 2..=100 {
        join(&mut room, id, &format!("P{id}"), false, 0).unwrap();
    }
    room.step_away(7, at(0));
    room.step_away(3, at(1));
    assert_eq!(join(&mut room, 101, "Ann", false, 10), Err(Refusal::Full));
    join(&mut room, 101, "Ann", false, 30).unwrap();
    assert_eq!(room.snapshot().removed, [(7, Removal::Lapsed)]);
}

#[test]
fn names_with_no_results_make_way_for_new_ones() {
    let mut room = class_of(&["Ann"], &["otter"]);
    ask(&mut room, 1, deal(), 0).unwrap();
    win(&mut room, 2, 0, 4);
    room.leave(2, Departure::Left, at(5));
    for id in 3..1000 {
        join(&mut room, id, &format!("P{id}"), false, 5).unwrap();
        room.leave(id, Departure::Left, at(5));
    }
    assert_eq!(room.roster.people().len(), MAX_PUPILS + 1);
    assert!(room.roster.named(&Name::new("Ann").unwrap()).is_some());
}

#[test]
fn a_snapshot_does_not_keep_a_replaced_list_alive() {
    let mut room = class_of(&["Ann"], &["otter"]);
    let list = library_of(&["heron"]).secrets();
    room.set_list(Arc::clone(&list));
    let snapshot = room.snapshot();
    room.set_list(library_of(&["stork"]).secrets());
    assert_eq!((snapshot.own_words, Arc::strong_count(&list)), (Some(1), 1));
}

#[test]
fn leaders_are_at_most_five_and_never_whoever_is_last() {
    for (pupils, leaders) in [(1, 0), (3, 2), (8, 5)] {
        let mut room = class_of(&["A", "B", "C", "D", "E", "F", "G", "H"][..pupils], &["otter"]);
        ask(&mut room, 1, deal(), 0).unwrap();
        for id in (2..).take(pupils) {
            win(&mut room, id, 0, 3 + id);
        }
        assert_eq!(room.history[0].leaders().len(), leaders);
    }
}

#[test]
fn practice_is_twenty_words_with_the_unsolved_first_and_never_the_running_rounds() {
    let words: Vec<String> = ('a'..='z').map(String::from).collect();
    let mut room = class_of(&["Ann", "Bob"], &words.iter().map(String::as_str).collect::<Vec<_>>());
    let practice = |room: &mut Room, solved: &[String], now| {
        let request =
            Request::Practice { topic: "".into(), solved: Box::new(solved.iter().cloned().collect()) };
        let Response::Practice(_, dealt) = room.ask(2, request, at(now))? else { unreachable!() };
        Ok(dealt.iter().map(|word| word.secret.word().to_owned()).collect::<Vec<_>>())
    };
    let dealt = practice(&mut room, &words[3..], 0).unwrap();
    assert_eq!(dealt.iter().collect::<HashSet<_>>().len(), 20);
    assert!(dealt[..3].iter().all(|word| words[..3].contains(word)));

    ask(&mut room, 1, deal(), 0).unwrap();
    play(&mut room, 2, "/giveup", 4);
    assert_eq!(practice(&mut room, &[], 4), Err(Refusal::RoundRunning));
    room.leave(1, Departure::Dropped, at(4));
    let running = room.running.as_ref().unwrap().contest.secrets()[0].word().to_owned();
    let solved: Vec<String> = words.iter().filter(|word| **word != running).cloned().collect();
    assert!(!practice(&mut room, &solved, 5).unwrap().contains(&running));
}

#[test]
fn names_are_bounded_and_removing_one_frees_it_and_erases_its_rounds() {
    let mut room = class_of(&["Ann"], &["otter"]);
    ask(&mut room, 1, deal(), 0).unwrap();
    win(&mut room, 2, 0, 4);
    for id in 3..MAX_PUPILS as u64 + 2 {
        join(&mut room, id, &format!("P{id}"), false, 5).unwrap();
        room.class.as_mut().unwrap().with_results.insert(format!("P{id}"));
        room.leave(id, Departure::Left, at(5));
    }
    assert_eq!(join(&mut room, 999, "Extra", false, 5), Err(Refusal::TooManyPupils));
    room.remove_pupil(&Name::new("ann").unwrap(), at(5));
    assert_eq!(room.take_changes().last().unwrap().0, ClassChange::RemovePupil("ANN".into()));
    assert!(room.history[0].entries.is_empty() && room.snapshot().removed == [(2, Removal::Kicked)]);
    join(&mut room, 999, "Extra", false, 5).unwrap();
}
