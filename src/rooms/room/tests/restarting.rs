use std::time::SystemTime;

use super::classes::{class_of, deal, results};
use super::*;

/// The room as the next server takes it up, if it was handed over at this time.
pub fn restarted(mut room: Room, seconds: u64) -> Room {
    room.tick(at(seconds));
    room.take_changes();
    let library = library_of(&["changed"]).into();
    let (mut room, _) = Room::restore(&room.save(at(seconds)), library, SystemTime::now()).unwrap();
    room.expect_members(at(seconds));
    room
}

/// Returns the misses on their board, or `Err` if they have no seat.
pub fn resume(room: &mut Room, id: PlayerId, name: &str, seconds: u64) -> Result<Option<u8>, ()> {
    if !room.reclaim_seat(id, &Name::new(name).unwrap(), at(seconds)) {
        return Err(());
    }
    Ok(room.come_back(id, at(seconds)).map(misses_in))
}

#[test]
fn boards_come_back_by_either_key_or_by_name_and_one_who_stays_away_gets_no_result() {
    let mut room = room_of(&["Ann", "Bob", "Cy", "Di"]);
    ask(&mut room, 1, start(), 0).unwrap();
    for (id, lines) in [(1, "a"), (2, "a|b"), (3, "a|b|c"), (4, "a")] {
        play(&mut room, id, lines, 1);
    }
    let mut room = restarted(room, 10);
    assert_eq!(resume(&mut room, 2, "Bob", 10), Ok(Some(2)));
    assert!(room.is_host(1));
    assert_eq!(join(&mut room, 13, "Cy", false, 40), Ok(Some(3)));
    assert_eq!(join(&mut room, 11, "", true, 69), Ok(Some(1)));
    for id in [2, 13, 11] {
        play(&mut room, id, "otter", 69);
    }
    assert_eq!((room.running.is_some(), room.next_deadline()), (true, Some(at(70))));
    room.tick(at(70));
    assert_eq!(standings(&room), ["Ann won 69s", "Bob won 69s", "Cy won 69s"]);
    assert!(room.is_host(11));
    assert_eq!(resume(&mut room, 3, "Cy", 71), Err(()));
    assert_eq!(resume(&mut room, 4, "Di", 500), Ok(None));
}

#[test]
fn a_host_with_no_key_comes_back_by_name_for_a_minute_and_then_the_role_passes_on() {
    for (seconds, host) in [(59, 12), (60, 3)] {
        let mut room = room_of(&["Ann", "Bob", "Cy"]);
        room.leave(1, Departure::Left, at(0));
        let mut room = restarted(room, 0);
        resume(&mut room, 3, "Cy", 0).unwrap();
        join(&mut room, 12, "Bob", false, seconds).unwrap();
        assert!(room.is_host(host), "{seconds}");
    }
}

#[test]
fn the_name_of_a_host_who_has_the_key_does_not_give_her_role() {
    let mut room = restarted(room_of(&["Ann", "Bob"]), 0);
    join(&mut room, 11, "Ann", false, 0).unwrap();
    assert!(!room.is_host(11));
}

#[test]
fn a_class_keeps_no_result_for_a_pupil_who_is_not_back_however_the_round_ends() {
    let endings: [fn(&mut Room); 4] = [
        |room| room.tick(at(200)),
        |room| ask(room, 11, Request::Stop, 171).unwrap(),
        |room| ask(room, 11, kick("Bob"), 171).unwrap(),
        |room| room.tick(at(500)),
    ];
    for end in endings {
        let mut room = class_of(&["Ann", "Bob"], &["otter"]);
        ask(&mut room, 1, deal(), 0).unwrap();
        play(&mut room, 3, "a", 5);
        let mut room = restarted(room, 170);
        assert_eq!(join(&mut room, 12, "Mrs Patel", false, 170), Err(Refusal::NameTaken));
        join(&mut room, 11, "", true, 170).unwrap();
        resume(&mut room, 2, "Ann", 170).unwrap();
        win(&mut room, 2, 0, 170);
        end(&mut room);
        assert_eq!(standings(&room), ["Ann won 167s"]);
        assert_eq!(results(&mut room).iter().map(|result| &result.pupil.name).collect::<Vec<_>>(), ["Ann"]);
    }
}

#[test]
fn one_who_was_sent_out_meanwhile_cannot_reclaim_a_seat_and_a_room_that_all_have_left_closes() {
    let mut room = restarted(room_of(&["Ann", "Bob", "Cy"]), 0);
    resume(&mut room, 1, "Ann", 0).unwrap();
    ask(&mut room, 1, kick("Bob"), 1).unwrap();
    assert_eq!(resume(&mut room, 2, "Bob", 2), Err(()));
    room.leave(1, Departure::Left, at(3));
    while let Some(deadline) = room.next_deadline() {
        room.tick(deadline);
    }
    assert!(room.is_closed());
}
