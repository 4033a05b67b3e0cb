use super::*;
use crate::games::Progress;
use crate::rooms::{News, news};
use crate::testing::library_of;
use crate::words::Secret;

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// Members 1, 2, ... with these names; the first hosts.
fn room_of(names: &[&str]) -> Room {
    let mut room = Room::new(Arc::new(library_of(&["otter"])), Deck::new(1, 1));
    for (id, name) in (1..).zip(names) {
        room.join(id, Name::new(name), id == 1, at(0)).unwrap();
    }
    room
}

fn ask(room: &mut Room, id: PlayerId, request: Request, seconds: u64) -> Result<(), Refusal> {
    room.ask(id, request, at(seconds)).map(drop)
}

fn start() -> Request {
    Request::Deal(Deal::ToEveryone("".into()))
}

fn won(round: u32, misses: u8) -> Request {
    report(round, misses, 5, Some(Outcome::Won))
}

fn report(round: u32, misses: u8, found: u8, outcome: Option<Outcome>) -> Request {
    Request::Report { round, progress: Progress { has_guessed: true, misses, found }, outcome }
}

fn kick(name: &str) -> Request {
    Request::Kick(Name::new(name).unwrap())
}

fn standings(room: &Room) -> Vec<String> {
    let line = |entry: &Entry| {
        format!("{} {} {}s", entry.member.name, entry.outcome.unwrap().name(), entry.time.as_secs())
    };
    room.state.history.back().unwrap().entries.iter().map(line).collect()
}

fn scores(room: &Room) -> Vec<String> {
    room.state.members.iter().map(|member| format!("{} {}", member.name, member.score)).collect()
}

#[test]
fn solvers_rank_by_misses_then_time_and_the_rest_by_letters() {
    let mut room = room_of(&["Gone", "Few", "Many", "Slow", "Quick", "Sloppy"]);
    ask(&mut room, 1, start(), 10).unwrap();
    for (id, found) in [(1, 4), (2, 1), (3, 3)] {
        ask(&mut room, id, report(1, 0, found, None), 11).unwrap();
    }
    ask(&mut room, 6, won(1, 3), 12).unwrap();
    ask(&mut room, 5, won(1, 1), 13).unwrap();
    ask(&mut room, 4, won(1, 1), 14).unwrap();
    room.leave(1, at(15));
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
    ask(&mut room, 1, won(1, 0), 1).unwrap();
    room.leave(2, at(2));
    assert_eq!(standings(&room), ["A won 1s", "B abandoned 2s"]);
}

#[test]
fn a_finish_after_the_timer_changes_nothing() {
    let mut room = room_of(&["A"]);
    ask(&mut room, 1, start(), 0).unwrap();
    ask(&mut room, 1, won(1, 0), 180).unwrap();
    assert_eq!((standings(&room), scores(&room)), (vec!["A lost 180s".into()], vec!["A 0".into()]));
}

#[test]
fn a_finish_for_an_earlier_round_or_a_second_finish_changes_nothing() {
    let mut room = room_of(&["A", "B"]);
    for request in [start(), Request::Stop, start(), won(1, 0)] {
        ask(&mut room, 1, request, 1).unwrap();
    }
    assert_eq!(room.state.running.as_ref().unwrap().still_playing(), 2);
    ask(&mut room, 1, won(2, 0), 2).unwrap();
    ask(&mut room, 1, won(2, 0), 3).unwrap();
    assert_eq!(scores(&room), ["A 1", "B 0"]);
}

#[test]
fn without_a_timer_a_round_goes_on() {
    let mut room = room_of(&["A"]);
    ask(&mut room, 1, Request::Timer(None), 0).unwrap();
    ask(&mut room, 1, start(), 0).unwrap();
    room.tick(at(1_000_000));
    assert!(room.state.running.is_some());
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    let mut room = room_of(&["A"]);
    let own_word = Request::Deal(Deal::HostsOwn(Arc::new(Secret::new("cat", "", "").unwrap())));
    assert_eq!(ask(&mut room, 1, own_word, 0), Err(Refusal::NobodyToPlay));
    assert_eq!(ask(&mut room, 1, Request::Stop, 0), Err(Refusal::NoRound));
    assert_eq!(ask(&mut room, 1, kick("a"), 0), Err(Refusal::OwnName));
    assert_eq!(ask(&mut room, 1, kick("b"), 0), Err(Refusal::NoSuchMember));
    assert_eq!(room.join(2, Name::new("a"), false, at(0)), Err(Refusal::NameTaken));
    room.join(2, None, false, at(0)).unwrap();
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
    ask(&mut room, 2, won(1, 0), 1).unwrap();
    room.leave(2, at(2));
    room.join(3, Name::new("b"), false, at(3)).unwrap();
    room.join(4, None, false, at(3)).unwrap();
    assert_eq!(scores(&room), ["A 0", "b 1", "Player1 0"]);
    assert!(room.state.running.as_ref().unwrap().entry(3).is_none());
}

#[test]
fn the_eldest_hosts_until_the_key_returns() {
    let mut room = room_of(&["Teacher", "B", "C"]);
    room.leave(1, at(1));
    assert_eq!(room.state.host, Some(2));
    room.join(4, None, true, at(2)).unwrap();
    assert_eq!((room.state.host, scores(&room)[2].as_str()), (Some(4), "Teacher 0"));
}

#[test]
fn the_key_replaces_its_owners_dead_connection() {
    let mut room = room_of(&["Teacher", "B"]);
    assert_eq!(room.join(3, Name::new("B"), true, at(1)), Err(Refusal::NameTaken));
    for (id, name, expected) in [(3, "Teacher", "Teacher 0"), (4, "", "Teacher 0"), (5, "Miss", "Miss 0")] {
        room.join(id, Name::new(name), true, at(1)).unwrap();
        assert_eq!((room.state.host, scores(&room)), (Some(id), vec!["B 0".into(), expected.into()]));
    }
    assert_eq!(room.state.removed, [1, 3, 4].map(|id| (id, Removal::Replaced)));
}

#[test]
fn not_even_the_key_reopens_a_room_that_has_emptied() {
    let mut room = room_of(&["A"]);
    room.leave(1, at(1));
    assert_eq!(room.join(2, None, true, at(1)), Err(Refusal::NoSuchRoom));
}

#[test]
fn a_kicked_connection_cannot_return() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, kick("b"), 0).unwrap();
    assert_eq!(room.join(2, Name::new("Other"), false, at(1)), Err(Refusal::Banned));
}

#[test]
fn a_full_room_still_lets_its_owner_back() {
    let mut room = room_of(&["Teacher"]);
    (2..=100).for_each(|id| room.join(id, None, false, at(0)).unwrap());
    assert_eq!(room.join(101, None, false, at(0)), Err(Refusal::Full));
    room.leave(1, at(0));
    room.join(101, None, false, at(0)).unwrap();
    assert_eq!(room.join(102, None, true, at(0)), Ok(()));
}

#[test]
fn history_past_names_and_bans_are_bounded() {
    let mut room = room_of(&["A"]);
    for round in 1..=1100 {
        let (id, name) = (u64::from(round) + 1, format!("N{round}"));
        room.join(id, Name::new(&name), false, at(0)).unwrap();
        ask(&mut room, 1, Request::Deal(Deal::ToOthers("".into())), 0).unwrap();
        ask(&mut room, id, won(round, 0), 0).unwrap();
        ask(&mut room, 1, kick(&name), 0).unwrap();
    }
    assert_eq!((room.state.history.len(), room.past.len(), room.banned.len()), (100, 200, 1000));
    assert_eq!(room.state.history[0].number, 1001);
}

#[test]
fn a_guess_that_finishes_nothing_wakes_nobody() {
    let mut room = room_of(&["A", "B"]);
    ask(&mut room, 1, start(), 0).unwrap();
    assert!(room.take_members_to_wake().contains(&2));
    ask(&mut room, 1, report(1, 1, 0, None), 1).unwrap();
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
    room.join(4, None, false, at(1)).unwrap();
    ask(&mut room, 2, won(1, 0), 1).unwrap();
    assert_eq!(room.take_members_to_wake(), [1, 1]);
}
