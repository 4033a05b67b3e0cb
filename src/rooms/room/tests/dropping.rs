use super::*;

fn racing(names: &[&str]) -> Room {
    let mut room = room_of(names);
    ask(&mut room, 1, start(), 0).unwrap();
    play(&mut room, 2, "z", 1);
    room
}

fn is_playing(room: &mut Room, id: PlayerId) -> bool {
    room.snapshot().running.as_ref().is_some_and(|round| round.is_playing(id))
}

#[test]
fn a_name_gets_its_board_back_after_a_drop_but_not_after_leaving() {
    for (departure, misses) in [(Departure::Dropped, Some(1)), (Departure::Left, None)] {
        let mut room = racing(&["A", "B"]);
        room.leave(2, departure, at(2));
        assert_eq!(join(&mut room, 3, "b", false, 3), Ok(misses));
        assert_eq!(is_playing(&mut room, 3), departure == Departure::Dropped);
        assert_eq!(room.snapshot().running.as_ref().unwrap().entries.len(), 2);
    }
}

#[test]
fn a_finished_board_is_not_dealt_again() {
    let mut room = racing(&["A", "B"]);
    play(&mut room, 2, "/giveup", 2);
    room.leave(2, Departure::Dropped, at(2));
    join(&mut room, 3, "B", false, 3).unwrap();
    assert!(!is_playing(&mut room, 3));
}

#[test]
fn a_round_waits_twenty_seconds_for_a_key_and_for_nobody_else() {
    let mut room = racing(&["A", "B", "C"]);
    room.leave(3, Departure::Dropped, at(2));
    assert!(room.step_away(2, at(2)));
    win(&mut room, 1, 0, 3);
    assert_eq!(room.next_deadline(), Some(at(22)));
    room.tick(at(30));
    assert_eq!(standings(&room), ["A won 3s", "C abandoned 2s", "B abandoned 22s"]);
}

#[test]
fn someone_who_is_no_longer_waited_for_can_still_finish_while_the_round_runs() {
    let mut room = racing(&["A", "B"]);
    room.step_away(2, at(2));
    room.come_back(2, at(100));
    win(&mut room, 2, 1, 101);
    assert_eq!(scores(&room), ["A 0", "B 1"]);
}

#[test]
fn a_name_is_free_once_its_holder_has_dropped_and_the_seat_that_was_kept_is_given_up() {
    let mut room = racing(&["A", "B"]);
    assert_eq!(join(&mut room, 3, "B", false, 2), Err(Refusal::NameTaken));
    room.step_away(2, at(2));
    assert_eq!(join(&mut room, 3, "B", false, 3), Ok(Some(1)));
    room.come_back(2, at(4));
    assert_eq!(room.snapshot().removed, [(2, Removal::Replaced)]);
    assert!(is_playing(&mut room, 3) && !is_playing(&mut room, 2));
}

#[test]
fn the_key_takes_over_the_last_open_board_without_ending_the_round() {
    let mut room = racing(&["A", "B"]);
    win(&mut room, 2, 0, 2);
    join(&mut room, 3, "", true, 3).unwrap();
    assert!(is_playing(&mut room, 3));
}

#[test]
fn a_host_with_a_key_keeps_the_room_for_twenty_seconds_and_gets_it_back() {
    let mut room = room_of(&["A", "B"]);
    room.step_away(1, at(0));
    room.tick(at(19));
    assert!(room.is_host(1));
    room.tick(at(20));
    assert_eq!((room.is_host(2), scores(&room)), (true, vec!["B 0".into()]));
    room.come_back(1, at(21));
    assert!(room.is_host(1));
}

#[test]
fn an_owner_who_comes_back_by_the_code_is_an_ordinary_member() {
    let mut room = room_of(&["A", "B"]);
    room.leave(1, Departure::Left, at(0));
    join(&mut room, 1, "A", false, 0).unwrap();
    assert!(room.is_host(2));
}

#[test]
fn an_empty_room_waits_ten_minutes_for_its_last_member_or_its_owner_if_they_dropped() {
    use Departure::{Dropped, Left};
    for (owner, last, closes) in [(Left, Left, 5), (Left, Dropped, 605), (Dropped, Left, 600)] {
        let mut room = room_of(&["A", "B"]);
        room.leave(1, owner, at(0));
        room.leave(2, last, at(5));
        assert_eq!(room.next_deadline().unwrap_or(at(5)), at(closes));
        assert_eq!(join(&mut room, 3, "", true, closes), Err(Refusal::NoSuchRoom));
    }
    let mut room = room_of(&["A"]);
    room.leave(1, Dropped, at(0));
    join(&mut room, 2, "", true, 599).unwrap();
    room.tick(at(9999));
    assert!(!room.is_closed() && room.is_host(2));
}
