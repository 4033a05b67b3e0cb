use proptest::prelude::*;

use super::classes::class_of;
use super::restarting::{restarted, resume};
use super::*;
use crate::games::house::Level;
use crate::protocol::Reaction;
use crate::rooms::{Format, Stage};
use crate::testing::seeded;

fn start_match(format: Format) -> Request {
    Request::Match(Some(format))
}

fn set_otter() -> Request {
    Request::Deal(Deal::OwnWord(Secret::new("otter", "", "").unwrap().into()))
}

/// Each as `PLACE NAME POINTS`.
fn totals(room: &Room) -> Vec<String> {
    let latest = room.latest_match.as_ref().unwrap();
    latest
        .totals
        .iter()
        .map(|total| format!("{} {} {}", latest.place_of(total), total.name, total.points))
        .collect()
}

fn stage(room: &Room) -> Stage {
    room.latest_match.as_ref().unwrap().stage.clone()
}

fn setter(room: &Room) -> Option<&str> {
    room.latest_match.as_ref()?.setter().map(Name::as_str)
}

fn names(room: &Room) -> Vec<String> {
    room.members().map(|member| member.name.to_string()).collect()
}

/// A public table at which 1, 2, ... sat down together.
fn table_of(names: &[&str]) -> Room {
    let mut room = Room::public("CODE", library_of(&["otter"]).into(), Deck::new(1, 1));
    for (id, name) in (1..).zip(names) {
        room.seat_stranger(id, Name::new(name), at(0)).unwrap();
    }
    room
}

#[test]
fn a_match_runs_itself_from_totals_of_nothing_and_equals_share_a_place() {
    let mut room = room_of(&["A", "B", "C"]);
    ask(&mut room, 1, start(), 0).unwrap();
    win(&mut room, 3, 0, 0);
    ask(&mut room, 1, Request::Stop, 0).unwrap();

    ask(&mut room, 1, start_match(Format::Rounds(2)), 0).unwrap();
    (1..=3).for_each(|id| win(&mut room, id, id as usize, 10));
    assert_eq!((stage(&room), totals(&room)[0].as_str()), (Stage::Break { until: at(15) }, "1 A 3"));
    for request in [start(), start_match(Format::USUAL), set_otter(), Request::Stop] {
        assert_eq!(ask(&mut room, 1, request, 14), Err(Refusal::MatchRunning));
    }
    room.tick(at(15));
    win(&mut room, 2, 0, 16);
    win(&mut room, 1, 0, 17);
    room.tick(at(1000));
    assert_eq!(totals(&room), ["1 A 5", "1 B 5", "3 C 1"]);
    assert_eq!((stage(&room), room.next_deadline()), (Stage::Over { next: None }, None));

    ask(&mut room, 1, Request::Match(None), 1000).unwrap();
    assert_eq!((room.latest_match.as_ref().unwrap().rounds, totals(&room).len()), (2, 0));
    ask(&mut room, 1, Request::StopMatch, 1001).unwrap();
    assert_eq!(ask(&mut room, 1, Request::StopMatch, 1001), Err(Refusal::NoMatch));
    assert_eq!((room.running.is_none(), room.next_deadline()), (true, None));
}

#[test]
fn those_who_fail_alike_share_a_place_in_any_round() {
    let mut room = room_of(&["Solver", "Close", "A", "B", "C"]);
    ask(&mut room, 1, start(), 0).unwrap();
    win(&mut room, 1, 0, 1);
    for (id, lines) in [(2, "o|/giveup"), (3, "/giveup"), (4, "/giveup"), (5, "/giveup")] {
        play(&mut room, id, lines, id);
    }
    assert_eq!((0..5).map(|index| room.history[0].place(index)).collect::<Vec<_>>(), [1, 2, 3, 3, 3]);
}

#[test]
fn a_hint_ranks_as_one_miss_in_a_match_unless_the_game_shows_it_anyway() {
    let first_after_hint = |request: Request, game: &str| {
        let mut room = room_of(&["Hinted", "Unaided"]);
        ask(&mut room, 1, Request::Game(race_named(game).unwrap()), 0).unwrap();
        ask(&mut room, 1, request, 0).unwrap();
        (0..2).for_each(|_| ask(&mut room, 1, Request::TookHint { round: 1 }, 0).unwrap());
        (1..=2).for_each(|id| play(&mut room, id, "/guess otter", id));
        standings(&room)[0].clone()
    };
    assert_eq!(first_after_hint(start_match(Format::USUAL), "hangman"), "Unaided won 2s");
    assert_eq!(first_after_hint(start_match(Format::USUAL), "hello"), "Hinted won 1s");
    assert_eq!(first_after_hint(start(), "hangman"), "Hinted won 1s");
}

#[test]
fn a_setter_scores_for_each_guesser_who_is_stumped_unless_the_word_beats_them_all() {
    let lose = "a|b|c|d|f|g|h|i";
    for (lines, points) in [
        (["a|b|otter", "otter"], 0),
        (["a|b|c|otter", "otter"], 1),
        (["a|b|c|otter", lose], 2),
        (["/giveup", lose], 2),
        ([lose, lose], 0),
    ] {
        let mut room = room_of(&["Setter", "B", "C"]);
        ask(&mut room, 1, start_match(Format::Turns), 0).unwrap();
        assert_eq!(ask(&mut room, 2, set_otter(), 0), Err(Refusal::NotHost));
        ask(&mut room, 1, set_otter(), 0).unwrap();
        (2..).zip(lines).for_each(|(id, lines)| play(&mut room, id, lines, 1));
        let total = room.latest_match.as_ref().unwrap().points_of(&Name::new("Setter").unwrap());
        assert_eq!(total, points, "{lines:?}");
    }
}

#[test]
fn a_setter_who_dawdles_leaves_or_is_banned_stalls_nothing() {
    let mut room = room_of(&["Slow", "Gone", "Leaver", "Banned", "Last"]);
    ask(&mut room, 1, start_match(Format::Turns), 0).unwrap();
    room.leave(2, Departure::Dropped, at(1));
    room.tick(at(60));
    assert!(!room.running.as_ref().unwrap().round.is_playing(1));
    (3..=5).for_each(|id| play(&mut room, id, "/giveup", 60));
    room.tick(at(65));
    assert_eq!(setter(&room), Some("Leaver"));
    room.leave(3, Departure::Left, at(66));
    assert_eq!(setter(&room), Some("Banned"));
    ask(&mut room, 1, Request::Ban(Name::new("Banned").unwrap()), 67).unwrap();
    ask(&mut room, 5, set_otter(), 68).unwrap();
    win(&mut room, 1, 0, 69);
    assert_eq!(totals(&room), ["1 Slow 1", "2 Leaver 0", "2 Last 0"]);
    assert!(!room.is_in_match());
}

#[test]
fn a_match_goes_on_after_a_restart() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, Request::SeatHousePlayer(Level::Hard), 0).unwrap();
    ask(&mut room, 1, start_match(Format::Turns), 0).unwrap();
    ask(&mut room, 1, set_otter(), 0).unwrap();
    win(&mut room, 2, 0, 1);
    room.tick(at(40));
    let (before, mut room) = (totals(&room), restarted(room, 40));
    resume(&mut room, 1, "A", 40).unwrap();
    join(&mut room, 12, "B", false, 41).unwrap();
    assert_eq!((totals(&room), setter(&room)), (before, Some("B")));
    ask(&mut room, 12, set_otter(), 42).unwrap();
    win(&mut room, 1, 0, 43);
    room.tick(at(80));
    assert!(!room.is_in_match());
}

#[test]
fn in_a_class_the_teacher_deals_and_each_round_opens_five_seconds_after_the_last() {
    let mut room = class_of(&["Ann"], &["otter"]);
    for request in
        [start_match(Format::Turns), Request::SeatHousePlayer(Level::Easy), Request::React(Reaction::Gg)]
    {
        assert_eq!(ask(&mut room, 1, request, 0), Err(Refusal::FriendsOnly));
    }
    ask(&mut room, 1, start_match(Format::USUAL), 0).unwrap();
    room.tick(at(3));
    win(&mut room, 2, 0, 10);
    room.tick(at(12));
    let snapshot = room.fresh_snapshot();
    let round = snapshot.running.as_ref().unwrap();
    assert_eq!((round.opens, round.entries.len(), snapshot.seat_views.len()), (at(15), 1, 0));
}

#[test]
fn a_pupil_who_is_erased_leaves_the_totals_of_a_finished_match() {
    let mut room = class_of(&["Ann", "Bob"], &["otter"]);
    ask(&mut room, 1, start_match(Format::Rounds(2)), 0).unwrap();
    room.tick(at(3));
    win(&mut room, 2, 0, 4);
    win(&mut room, 3, 1, 4);
    ask(&mut room, 1, Request::StopMatch, 5).unwrap();
    assert_eq!(totals(&room), ["1 Ann 2", "2 Bob 1"]);

    room.remove_pupil(&Name::new("Ann").unwrap(), at(6));
    assert_eq!(totals(&room), ["1 Bob 1"]);
    assert!(!room.save(at(6)).contains("Ann"));
}

#[test]
fn a_house_player_takes_its_time_never_hosts_and_keeps_no_room_open() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, Request::SeatHousePlayer(Level::Hard), 0).unwrap();
    ask(&mut room, 1, Request::SeatHousePlayer(Level::Easy), 0).unwrap();
    ask(&mut room, 1, start(), 0).unwrap();
    ask(&mut room, 1, kick("cog"), 1).unwrap();
    room.tick(at(9));
    assert_eq!(room.running.as_ref().unwrap().round.still_playing(), 3);
    room.leave(1, Departure::Left, at(10));
    assert_eq!((room.host, names(&room)), (Some(2), vec!["B".into(), "Pip (bot)".into()]));
    room.leave(2, Departure::Left, at(11));
    assert!(room.is_closed());
}

#[test]
fn house_players_make_up_three_at_a_public_table_and_give_way_to_people() {
    let mut room = table_of(&["Sam"]);
    assert_eq!(names(&room), ["Sam", "Pip (bot)", "Cog (bot)"]);
    assert!(room.seat_stranger(2, Name::new("sam"), at(5)).unwrap().is_some());
    assert_eq!(names(&room), ["Sam", "sam2", "Pip (bot)"]);
    let ranked = room.running.as_ref().unwrap().round.entries.iter().map(|entry| entry.is_ranked);
    assert_eq!(ranked.collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(join(&mut room, 3, "Follower", false, 5), Err(Refusal::NoSuchRoom));
    assert_eq!(ask(&mut room, 1, Request::StopMatch, 5), Err(Refusal::NotHost));

    room.leave(1, Departure::Left, at(6));
    assert_eq!(names(&room), ["sam2", "Pip (bot)", "Cog (bot)"]);
    room.leave(2, Departure::Dropped, at(7));
    assert_eq!((room.is_closed(), room.next_deadline()), (true, None));
}

#[test]
fn an_idler_loses_a_public_seat_and_only_a_move_keeps_it() {
    let mut room = table_of(&["Idler", "Mover"]);
    ask(&mut room, 1, Request::Who, 40).unwrap();
    play(&mut room, 2, "o", 40);
    room.tick(at(45));
    assert_eq!(room.fresh_snapshot().removed, [(1, Removal::Idle)]);
    room.tick(at(85));
    assert!(room.is_closed());
}

#[test]
fn a_public_seat_comes_back_after_a_restart() {
    let mut room = table_of(&["Sam"]);
    play(&mut room, 1, "a|b", 1);
    let mut room = restarted(room, 2);
    assert_eq!(join(&mut room, 5, "Other", false, 2), Err(Refusal::NoSuchRoom));
    assert_eq!(join(&mut room, 6, "Sam", false, 2), Ok(Some(2)));
}

#[test]
fn reactions_are_rationed() {
    let mut room = room_of(&["A", "B", "C", "D", "E"]);
    let mut taken = |id, seconds| {
        (0..5).filter(|_| ask(&mut room, id, Request::React(Reaction::Wow), seconds).is_ok()).count()
    };
    assert_eq!([1, 2, 3, 4, 5].map(|id| taken(id, 0)), [3, 3, 3, 3, 0]);
    assert_eq!((taken(1, 29), taken(1, 30)), (0, 3));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Each step is who acts, what they do, and how many seconds have passed since the last.
    #[test]
    fn whatever_people_do_a_match_ends_by_itself(
        has_turns: bool,
        steps in prop::collection::vec((1..5_u64, 0..10_u8, 0..15_u64), 0..40),
    ) {
        let mut room = room_of(&["P1", "P2", "P3"]);
        ask(&mut room, 1, start_match(if has_turns { Format::Turns } else { Format::Rounds(3) }), 0).unwrap();
        let mut now = 0;
        for (id, act, seconds) in steps {
            now += seconds;
            let (name, is_seated) = (format!("P{id}"), room.name_of(id).is_some());
            let host = room.host.unwrap_or(1);
            match act {
                0 if !is_seated => drop(join(&mut room, id, &name, false, now)),
                1 => room.leave(id, Departure::Left, at(now)),
                2 => room.leave(id, Departure::Dropped, at(now)),
                3 => drop(room.step_away(id, at(now))),
                4 => drop(room.come_back(id, at(now))),
                5 => drop(ask(&mut room, host, Request::Ban(Name::new(&name).unwrap()), now)),
                6 => drop(ask(&mut room, host, Request::SeatHousePlayer(Level::Easy), now)),
                7 => drop(ask(&mut room, id, set_otter(), now)),
                _ => win(&mut room, id, 0, now),
            }
        }
        room.tick(at(now + 1000));
        let latest = room.latest_match.as_ref().unwrap();
        prop_assert!(latest.is_over() && latest.rounds_played <= latest.rounds);
    }

    #[test]
    fn a_newcomer_to_a_public_table_has_a_board_within_ten_seconds(arrival in 1..400_u64) {
        let mut room = table_of(&["Regular"]);
        (0..arrival).for_each(|second| play(&mut room, 1, "otter", second));
        room.seat_stranger(2, None, at(arrival)).unwrap();
        let has_board = |second| {
            room.tick(at(second));
            room.view_of(2).is_some()
        };
        prop_assert!((arrival..arrival + 10).any(has_board));
    }
}
