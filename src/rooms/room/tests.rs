use super::*;
use crate::games::race_named;
use crate::rooms::{Deal, Departure, Entrance, Entry, News, SeatView, news};
use crate::testing::library_of;
use crate::words::Secret;

mod classes;
mod dictation;
mod dropping;
mod hosting;
mod matches;
mod restarting;
mod shared_board;

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// Members 1, 2, ... with these names; the first hosts.
fn room_of(names: &[&str]) -> Room {
    let mut room = Room::new("CODE", Arc::new(library_of(&["otter"])), Deck::new(1, 1));
    for (id, name) in (1..).zip(names) {
        join(&mut room, id, name, id == 1, 0).unwrap();
    }
    room
}

fn ask(room: &mut Room, id: PlayerId, request: Request, seconds: u64) -> Result<(), Refusal> {
    room.ask(id, request, at(seconds)).map(drop)
}

fn start() -> Request {
    Request::Deal(Deal::ToEveryone("".into()))
}

/// Makes each of the moves that `|` divides, in the running round or else the last.
fn play(room: &mut Room, id: PlayerId, lines: &str, seconds: u64) {
    let round = room.rounds_finished + u32::from(room.running.is_some());
    for line in lines.split_terminator('|') {
        ask(room, id, Request::Move { round, line: line.into() }, seconds).unwrap();
    }
}

/// Solves `otter` after so many misses.
fn win(room: &mut Room, id: PlayerId, misses: usize, seconds: u64) {
    play(room, id, &format!("{}otter", &"a|b|c|d|"[..2 * misses]), seconds);
}

/// With no name if `name` is empty. Returns the misses on the board that they are given, if any.
fn join(
    room: &mut Room,
    id: PlayerId,
    name: &str,
    has_key: bool,
    seconds: u64,
) -> Result<Option<u8>, Refusal> {
    let view = room.join(Entrance { id, name: Name::new(name), has_key }, at(seconds))?;
    Ok(view.map(misses_in))
}

fn misses_in(view: SeatView) -> u8 {
    match view {
        SeatView::Game(game) => game.progress().misses,
        SeatView::Paper(_) => 0,
    }
}

fn kick(name: &str) -> Request {
    Request::Kick(Name::new(name).unwrap())
}

fn standings(room: &Room) -> Vec<String> {
    let line = |entry: &Entry| {
        format!("{} {} {}s", entry.member.name, entry.outcome.unwrap().name(), entry.time.as_secs())
    };
    room.fresh_snapshot().history.back().unwrap().entries.iter().map(line).collect()
}

fn scores(room: &Room) -> Vec<String> {
    room.fresh_snapshot().members.iter().map(|member| format!("{} {}", member.name, member.score)).collect()
}

#[test]
fn solvers_rank_by_misses_then_time_and_the_rest_by_letters() {
    let mut room = room_of(&["Gone", "Few", "Many", "Slow", "Quick", "Sloppy"]);
    ask(&mut room, 1, start(), 10).unwrap();
    for (id, lines) in [(1, "o|t|e"), (2, "o"), (3, "o|t")] {
        play(&mut room, id, lines, 11);
    }
    win(&mut room, 6, 3, 12);
    win(&mut room, 5, 1, 13);
    win(&mut room, 4, 1, 14);
    room.leave(1, Departure::Left, at(15));
    ask(&mut room, 2, Request::Stop, 30).unwrap();
    assert_eq!(
        standings(&room),
        [
            "Quick won 3s",
            "Slow won 4s",
            "Sloppy won 2s",
            "Many lost 20s",
            "Few lost 20s",
            "Gone abandoned 5s"
        ]
    );
}

#[test]
fn the_last_player_leaving_ends_the_round() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, start(), 0).unwrap();
    win(&mut room, 1, 0, 1);
    room.leave(2, Departure::Left, at(2));
    assert_eq!(standings(&room), ["A won 1s", "B abandoned 2s"]);
}

#[test]
fn a_finish_after_the_timer_changes_nothing() {
    let mut room = room_of(&["A"]);
    ask(&mut room, 1, start(), 0).unwrap();
    win(&mut room, 1, 0, 180);
    assert_eq!((standings(&room), scores(&room)), (vec!["A lost 180s".into()], vec!["A 0".into()]));
}

#[test]
fn a_finish_for_an_earlier_round_or_a_second_finish_changes_nothing() {
    let mut room = room_of(&["A", "B"]);
    for request in [start(), Request::Stop, start(), Request::Move { round: 1, line: "otter".into() }] {
        ask(&mut room, 1, request, 1).unwrap();
    }
    assert_eq!(room.fresh_snapshot().running.as_ref().unwrap().still_playing(), 2);
    win(&mut room, 1, 0, 2);
    win(&mut room, 1, 0, 3);
    assert_eq!(scores(&room), ["A 1", "B 0"]);
}

#[test]
fn each_player_sees_only_their_own_moves_and_a_refused_line_changes_nothing() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, start(), 0).unwrap();
    let mut misses_after = |id, line: &str| {
        let Ok(Response::Moved(reply)) = room.ask(id, Request::Move { round: 1, line: line.into() }, at(1))
        else {
            panic!("{line}")
        };
        assert_eq!(reply.blocks.len(), 1);
        reply.view.map(misses_in)
    };
    let seen = [(1, "z"), (1, "z"), (1, "y"), (2, "z")].map(|(id, line)| misses_after(id, line));
    assert_eq!(seen, [Some(1), None, Some(2), Some(1)]);
    let Some(SeatView::Game(common)) = &room.fresh_snapshot().common_view else { panic!() };
    assert!(!common.progress().has_guessed);
}

#[test]
fn without_a_timer_a_round_goes_on() {
    let mut room = room_of(&["A"]);
    ask(&mut room, 1, Request::Timer(None), 0).unwrap();
    ask(&mut room, 1, start(), 0).unwrap();
    room.tick(at(1_000_000));
    assert!(room.fresh_snapshot().running.is_some());
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    let mut room = room_of(&["A"]);
    let own_word = Request::Deal(Deal::OwnWord(Arc::new(Secret::new("cat", "", "").unwrap())));
    assert_eq!(ask(&mut room, 1, own_word, 0), Err(Refusal::NobodyToPlay));
    assert_eq!(ask(&mut room, 1, Request::Stop, 0), Err(Refusal::NoRound));
    assert_eq!(ask(&mut room, 1, kick("a"), 0), Err(Refusal::OwnName));
    assert_eq!(ask(&mut room, 1, kick("b"), 0), Err(Refusal::NoSuchMember));
    assert_eq!(join(&mut room, 2, "a", false, 0), Err(Refusal::NameTaken));
    join(&mut room, 2, "", false, 0).unwrap();
    for request in [start(), Request::Stop, Request::Timer(None), kick("a")] {
        assert_eq!(ask(&mut room, 2, request, 0), Err(Refusal::NotHost));
    }
    ask(&mut room, 1, start(), 0).unwrap();
    assert_eq!(ask(&mut room, 1, start(), 0), Err(Refusal::RoundRunning));
}

#[test]
fn a_latecomer_waits_and_a_returning_name_keeps_its_score() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, start(), 0).unwrap();
    win(&mut room, 2, 0, 1);
    room.leave(2, Departure::Left, at(2));
    join(&mut room, 3, "b", false, 3).unwrap();
    join(&mut room, 4, "", false, 3).unwrap();
    assert_eq!(scores(&room), ["A 0", "b 1", "Player1 0"]);
    assert!([3, 4].iter().all(|&id| !room.snapshot().running.as_ref().unwrap().is_playing(id)));
}

#[test]
fn the_eldest_hosts_until_the_key_returns() {
    let mut room = room_of(&["Teacher", "B", "C"]);
    room.leave(1, Departure::Left, at(1));
    assert_eq!(room.fresh_snapshot().host, Some(2));
    join(&mut room, 4, "", true, 2).unwrap();
    assert_eq!((room.fresh_snapshot().host, scores(&room)[2].as_str()), (Some(4), "Teacher 0"));
}

#[test]
fn the_key_replaces_its_owners_dead_connection() {
    let mut room = room_of(&["Teacher", "B"]);
    assert_eq!(join(&mut room, 3, "B", true, 1), Err(Refusal::NameTaken));
    for (id, name, expected) in [(3, "Teacher", "Teacher 0"), (4, "", "Teacher 0"), (5, "Miss", "Miss 0")] {
        join(&mut room, id, name, true, 1).unwrap();
        assert_eq!(
            (room.fresh_snapshot().host, scores(&room)),
            (Some(id), vec!["B 0".into(), expected.into()])
        );
    }
    assert_eq!(room.fresh_snapshot().removed, [1, 3, 4].map(|id| (id, Removal::Replaced)));
}

#[test]
fn not_even_the_key_reopens_a_room_that_has_emptied() {
    let mut room = room_of(&["A"]);
    room.leave(1, Departure::Left, at(1));
    assert_eq!(join(&mut room, 2, "", true, 1), Err(Refusal::NoSuchRoom));
}

#[test]
fn a_kicked_connection_cannot_return() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, kick("b"), 0).unwrap();
    assert_eq!(join(&mut room, 2, "Other", false, 1), Err(Refusal::Banned));
}

#[test]
fn a_full_room_still_lets_its_owner_back() {
    let mut room = room_of(&["Teacher"]);
    (2..=100).for_each(|id| assert_eq!(join(&mut room, id, "", false, 0), Ok(None)));
    assert_eq!(join(&mut room, 101, "", false, 0), Err(Refusal::Full));
    room.leave(1, Departure::Left, at(0));
    join(&mut room, 101, "", false, 0).unwrap();
    assert_eq!(join(&mut room, 102, "", true, 0), Ok(None));
}

#[test]
fn history_past_names_and_bans_are_bounded() {
    let mut room = room_of(&["A"]);
    for round in 1..=1100 {
        let (id, name) = (round + 1, format!("N{round}"));
        join(&mut room, id, &name, false, 0).unwrap();
        ask(&mut room, 1, Request::Deal(Deal::ToOthers("".into())), 0).unwrap();
        win(&mut room, id, 0, 0);
        ask(&mut room, 1, kick(&name), 0).unwrap();
    }
    assert_eq!((room.history.len(), room.roster.people().len()), (100, 201));
    assert!(!room.roster.was_kicked(101) && room.roster.was_kicked(102));
    assert_eq!(room.fresh_snapshot().history[0].number, 1001);
}

#[test]
fn a_guess_that_finishes_nothing_wakes_nobody() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, start(), 0).unwrap();
    assert!(room.take_members_to_wake().contains(&2));
    play(&mut room, 1, "z", 1);
    assert!(room.take_members_to_wake().is_empty());
}

#[test]
fn a_member_who_skips_snapshots_gets_their_own_result_and_the_last_ten() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, start(), 0).unwrap();
    let before = room.snapshot();
    let mut rounds_later = |rounds: usize| {
        for request in std::iter::repeat_n([Request::Stop, start()], rounds).flatten() {
            ask(&mut room, 1, request, 0).unwrap();
        }
        let told = |item: News<'_>| match item {
            News::RoundEnded(round) => round.number.to_string(),
            News::RoundStarted(round) => format!("{} is on", round.number),
            other => format!("{other:?}"),
        };
        news(2, Some(1), &before, &room.snapshot()).into_iter().map(told).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rounds_later(30), "1 21 22 23 24 25 26 27 28 29 30 31 is on");
    assert!(rounds_later(100).starts_with("OwnRoundForgotten 121 122"));
}

#[test]
fn a_join_or_a_finish_wakes_only_the_host() {
    let mut room = room_of(&["A", "B", "C"]);
    ask(&mut room, 1, start(), 0).unwrap();
    room.take_members_to_wake();
    join(&mut room, 4, "", false, 1).unwrap();
    win(&mut room, 2, 0, 1);
    assert_eq!(room.take_members_to_wake(), [1, 1]);
}

#[test]
fn points_reward_a_better_place_and_the_game_says_what_is_better() {
    let mut room = room_of(&["First", "Last", "Loser"]);
    ask(&mut room, 1, Request::Game(race_named("hello").unwrap()), 0).unwrap();
    for _ in 0..3 {
        ask(&mut room, 1, start(), 0).unwrap();
        // The later solver has more misses too, but Hello Word ranks by the letters tried.
        play(&mut room, 2, "o|t|guess otter", 0);
        play(&mut room, 1, "z|guess otter", 0);
        ask(&mut room, 1, Request::Stop, 0).unwrap();
    }
    let totals: Vec<_> = room.snapshot().members.iter().map(|member| (member.score, member.points)).collect();
    assert_eq!(totals, [(3, 9), (3, 6), (0, 0)]);
}

#[test]
fn a_locked_room_admits_only_names_that_it_knows_and_its_owner() {
    let mut room = room_of(&["A", "Gone", "Kicked"]);
    room.leave(2, Departure::Left, at(0));
    ask(&mut room, 1, kick("kicked"), 0).unwrap();
    ask(&mut room, 1, Request::Lock(true), 0).unwrap();
    for name in ["New", ""] {
        assert_eq!(join(&mut room, 4, name, false, 0), Err(Refusal::Locked));
    }
    for (id, name, has_key) in [(4, "gone", false), (5, "Kicked", false), (6, "Renamed", true)] {
        join(&mut room, id, name, has_key, 0).unwrap();
    }
    ask(&mut room, 6, Request::Lock(false), 0).unwrap();
    join(&mut room, 7, "New", false, 0).unwrap();
}

#[test]
fn the_game_and_topic_hold_from_the_next_round_unless_a_deal_names_its_own() {
    let words =
        [("otter", "animals"), ("plum", "fruit")].map(|(word, topic)| Secret::new(word, "", topic).unwrap());
    let mut room = Room::new("CODE", Library::embedded().with_secrets(words.into()).into(), Deck::new(1, 1));
    join(&mut room, 1, "A", true, 0).unwrap();
    assert!(matches!(ask(&mut room, 1, Request::Topic("easy".into()), 0), Err(Refusal::UnknownTopic(_))));
    ask(&mut room, 1, Request::Topic("FRUIT".into()), 0).unwrap();
    let spell = Request::Game(race_named("spell").unwrap());
    assert!(matches!(room.ask(1, spell, at(0)), Ok(Response::GameSet(_, 2))));
    for (request, word) in [("", "plum"), ("", "plum"), ("hard", "plum"), ("animals", "otter")] {
        ask(&mut room, 1, Request::Deal(Deal::ToEveryone(request.into())), 0).unwrap();
        ask(&mut room, 1, Request::Stop, 0).unwrap();
        let round = room.history.back().unwrap();
        assert_eq!((round.game.name, round.answer.as_ref().unwrap().word()), ("spell", word));
    }
}

#[test]
fn a_watcher_is_woken_at_most_once_a_second_and_only_by_a_change() {
    let mut room = room_of(&["A", "B", "C"]);
    ask(&mut room, 1, start(), 0).unwrap();
    ask(&mut room, 3, Request::Watch(true), 0).unwrap();
    room.take_members_to_wake();
    let mut woken_at = Vec::new();
    for tenth in 0..60 {
        let now = Duration::from_millis(100 * tenth);
        if tenth < 25 && tenth % 4 == 0 {
            let line = char::from(b'f' + tenth as u8 / 4).to_string().into();
            room.ask(2, Request::Move { round: 1, line }, now).ok().unwrap();
        }
        room.tick(now);
        woken_at.extend(room.take_members_to_wake().into_iter().map(|id| (id, tenth)));
    }
    assert_eq!(woken_at, [(3, 0), (3, 10), (3, 20), (3, 30)]);
}
