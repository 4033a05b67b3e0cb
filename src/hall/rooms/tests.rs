use std::sync::Arc;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio_util::sync::CancellationToken;

use super::*;
use crate::hall::Searches;
use crate::limits::{Addresses, Need, PerAddress, Quota};
use crate::rooms::{ClassRequest, Deal, Name, Refusal, Request, Welcome};
use crate::store::{Database, Store};
use crate::testing::library_of;
use crate::words::{Deck, Secret};

fn rooms_and_address() -> (Rooms, Arc<PerAddress>) {
    let store = Store::open(Database::None).unwrap();
    let searches = Searches::for_this_machine().into();
    let rooms =
        Rooms::new(library_of(&["cat", "dog"]).into(), store, searches, None, CancellationToken::new());
    (rooms, Arc::new(Addresses::new(1, 0)).get([192, 0, 2, 1].into()))
}

fn joiner(id: u64, address: &Arc<PerAddress>) -> Joiner<'_> {
    Joiner { id, name: None, address }
}

async fn join(rooms: &Rooms, code: &str, joiner: Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
    rooms.join(rooms.find(code).await?, joiner).await
}

#[tokio::test]
async fn a_joiner_whose_searches_are_queued_cannot_keep_a_class_shut() {
    let (rooms, school) = rooms_and_address();
    let rooms = Arc::new(rooms);
    let (teacher, welcome) = rooms.open_class(joiner(1, &school)).await.unwrap();
    let list = vec![Secret::new("heron", "", "").unwrap()];
    rooms.set_class_list(teacher.open.class.unwrap(), list, school.clone()).await.unwrap();
    drop(teacher);
    tokio::task::yield_now().await;

    let (key, home) = (welcome.key.unwrap(), Arc::new(Addresses::new(1, 0)).get([192, 0, 2, 2].into()));
    let _endless_search = home.turn(Need::Advice).await;
    let mut stuck = Box::pin(join(&rooms, &key, joiner(2, &home)));
    // Its list is counted just before it queues.
    while home.reserve_list(48 << 20).is_some() {
        assert!(futures_util::FutureExt::now_or_never(&mut stuck).is_none());
        tokio::task::yield_now().await;
    }
    tokio::time::pause();
    assert_eq!(stuck.await.err(), Some(Refusal::Unavailable));
    tokio::time::resume();
    assert!(join(&rooms, &key, joiner(3, &school)).await.is_ok());
}

#[tokio::test]
async fn the_open_classes_of_one_address_share_a_bound_on_their_lists() {
    let (rooms, address) = rooms_and_address();
    let rooms = Arc::new(rooms);
    let (teacher, welcome) = rooms.open_class(joiner(1, &address)).await.unwrap();
    let class = teacher.open.class.unwrap();
    let set_list =
        || rooms.set_class_list(class, vec![Secret::new("heron", "", "").unwrap()], address.clone());
    set_list().await.unwrap();
    assert!(address.reserve_list(48 << 20).is_none());
    drop(teacher);
    tokio::task::yield_now().await;

    let other_classes = address.reserve_list(48 << 20).unwrap();
    let key = welcome.key.unwrap();
    assert_eq!(set_list().await, Err(Refusal::TooManyLists));
    assert_eq!(join(&rooms, &key, joiner(1, &address)).await.err(), Some(Refusal::TooManyLists));
    drop(other_classes);
    let (teacher, _) = join(&rooms, &key, joiner(1, &address)).await.unwrap();
    assert_eq!(teacher.snapshot().own_words, Some(1));
}

#[tokio::test]
async fn the_rooms_of_one_address_share_a_bound_on_their_history() {
    let (rooms, address) = rooms_and_address();
    let play_100_rounds = async || {
        let (mut host, welcome) = rooms.open(Deck::new(1, 1), joiner(0, &address)).await.unwrap();
        let mut members = Vec::new();
        for id in 1..100 {
            members.push(join(&rooms, &welcome.snapshot.code, joiner(id, &address)).await.unwrap());
        }
        for _ in 0..100 {
            assert!(host.ask(Request::Deal(Deal::ToEveryone("".into()))).0.is_ok());
            assert!(host.ask(Request::Stop).0.is_ok());
        }
        host
    };
    let mut hosts = Vec::new();
    for rounds_kept in [100, 100, 100, 100, 76, 1] {
        hosts.push(play_100_rounds().await);
        assert_eq!(hosts.last().unwrap().snapshot().history.len(), rounds_kept);
    }
    hosts.into_iter().for_each(|host| drop(host.leave()));
    assert_eq!(play_100_rounds().await.snapshot().history.len(), 100);
}

#[tokio::test(start_paused = true)]
async fn only_so_many_of_an_addresss_empty_rooms_wait_and_none_for_long() {
    let (rooms, address) = rooms_and_address();
    for id in 0..100 {
        rooms.open(Deck::new(1, 1), joiner(id, &address)).await.unwrap();
    }
    assert_eq!(rooms.count(), 64);
    tokio::time::sleep(Duration::from_secs(601)).await;
    assert_eq!(rooms.count(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_member_pays_for_the_news_and_the_writes_that_they_cause() {
    let (rooms, address) = rooms_and_address();
    let (mut host, welcome) = rooms.open(Deck::new(1, 1), joiner(0, &address)).await.unwrap();
    let mut members = Vec::new();
    for id in 1..20 {
        members.push(join(&rooms, &welcome.snapshot.code, joiner(id, &address)).await.unwrap().0);
    }
    assert!(host.ask(Request::Deal(Deal::ToEveryone("".into()))).0.is_ok());
    // A joiner wakes the host. A deal is two pushes for each of 20, and two lines' worth of standings.
    assert_eq!((members[0].take_push_cost(), host.take_push_cost()), (1, 80));
}

#[tokio::test(start_paused = true)]
async fn the_views_of_those_who_watch_are_paid_for_by_their_rows() {
    let (rooms, address) = rooms_and_address();
    let (mut host, welcome) = rooms.open(Deck::new(1, 1), joiner(0, &address)).await.unwrap();
    let mut members = Vec::new();
    for id in 1..20 {
        members.push(join(&rooms, &welcome.snapshot.code, joiner(id, &address)).await.unwrap().0);
    }
    for seat in members.iter_mut().chain([&mut host]) {
        assert!(seat.ask(Request::Watch(true)).0.is_ok());
        seat.take_push_cost();
    }
    // A view of 20 rows is four lines. Each of 20 gets three views' worth for the round, and one at the next pulse.
    assert!(host.ask(Request::Deal(Deal::ToEveryone("".into()))).0.is_ok());
    assert_eq!(host.take_push_cost(), 80 + 4 * 20 * 4);

    // The first guess after a pulse pays for the next pulse, and the second shares it.
    let costs = ["a", "b"].map(|line| {
        assert!(members[0].ask(Request::Move { round: 1, line: line.into() }).0.is_ok());
        members[0].take_push_cost()
    });
    assert_eq!(costs, [20 * 4, 0]);
}

#[tokio::test(start_paused = true)]
async fn a_racer_pays_for_looking_through_the_public_tables() {
    let (rooms, school) = rooms_and_address();
    let race = |id| rooms.take_public_seat(&Deck::new(1, id), &joiner(id, &school)).unwrap().0;
    let mut seats: Vec<Seat> = (0..=800).map(race).collect();
    assert_eq!(rooms.count(), 101);
    // Each of these opened a table: after looking at one other, and at a hundred.
    assert_eq!(seats[800].take_push_cost(), seats[8].take_push_cost() + 1);
}

#[tokio::test]
async fn a_pupil_who_takes_up_a_dropped_board_pays_for_the_write_of_the_next_drop() {
    let (rooms, address) = rooms_and_address();
    let (mut teacher, welcome) = rooms.open_class(joiner(1, &address)).await.unwrap();
    let enter = async |id, name| {
        let pupil = Joiner { name: Name::new(name), ..joiner(id, &address) };
        join(&rooms, &welcome.snapshot.code, pupil).await.unwrap().0
    };
    let (ann, _bob) = (enter(2, "Ann").await, enter(3, "Bob").await);
    assert!(teacher.ask(Request::Deal(Deal::ToOthers("".into()))).0.is_ok());
    drop(ann);
    assert_eq!(enter(4, "Ann").await.take_push_cost(), 11);
}

#[tokio::test]
async fn a_class_with_nobody_in_it_holds_no_memory() {
    let (rooms, address) = rooms_and_address();
    let (teacher, welcome) = rooms.open_class(joiner(1, &address)).await.unwrap();
    let open = Arc::downgrade(&teacher.open);
    drop(teacher);
    tokio::task::yield_now().await;
    assert_eq!((rooms.count(), open.strong_count()), (0, 0));
    let pupil = Joiner { name: Name::new("Ann"), ..joiner(2, &address) };
    let (_seat, welcome) = join(&rooms, &welcome.snapshot.code, pupil).await.unwrap();
    assert_eq!((rooms.count(), welcome.snapshot.host), (1, None));
}

#[tokio::test]
async fn an_address_opens_only_so_many_classes_a_day() {
    let (rooms, address) = rooms_and_address();
    for id in 0..100 {
        rooms.open_class(joiner(id, &address)).await.unwrap();
    }
    assert_eq!(rooms.open_class(joiner(100, &address)).await.err(), Some(Refusal::TooManyClassesToday));
}

#[tokio::test]
async fn an_address_that_has_used_up_its_bytes_for_the_day_spoils_nothing_for_others() {
    let (rooms, school) = rooms_and_address();
    let (rooms, home) = (Arc::new(rooms), Arc::new(Addresses::new(1, 0)).get([192, 0, 2, 2].into()));
    let (mut teacher, welcome) = rooms.open_class(joiner(1, &school)).await.unwrap();
    for quota in [Quota::ListBytes, Quota::ResultBytes] {
        home.take_quota(quota, quota.daily_limit() - 10).unwrap();
    }
    let (class, list) = (teacher.class().unwrap(), vec![Secret::new("heron", "", "").unwrap()]);
    assert_eq!(
        rooms.set_class_list(class, list.clone(), home.clone()).await,
        Err(Refusal::TooManyListsToday)
    );
    assert_eq!(rooms.set_class_list(class, list, school.clone()).await, Ok(()));

    let mut pupils = Vec::new();
    for (id, name, address) in [(2, "Ann", &school), (3, "Bob", &home)] {
        let pupil = Joiner { name: Name::new(name), ..joiner(id, address) };
        pupils.push(join(&rooms, &welcome.snapshot.code, pupil).await.unwrap().0);
    }
    assert!(teacher.ask(Request::Deal(Deal::ToOthers("".into()))).0.is_ok());
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(10)).await;
    tokio::time::resume();
    assert!(teacher.ask(Request::Stop).0.is_ok());
    let commits = pupils.iter().map(|pupil| pupil.take_commit().unwrap());
    assert_eq!(futures_util::future::join_all(commits).await, [true, false]);
}

#[tokio::test]
async fn a_class_closes_once_it_is_erased_even_if_the_teacher_has_stopped_waiting() {
    let (rooms, address) = rooms_and_address();
    let (mut teacher, welcome) = rooms.open_class(joiner(1, &address)).await.unwrap();
    let store = teacher.open.directory.store.clone();
    let mut asking = Box::pin(teacher.ask_class(ClassRequest::Disband));
    assert!(futures_util::FutureExt::now_or_never(&mut asking).is_none());
    assert_eq!(store.find_class(&welcome.snapshot.code).await, Ok(None));
    drop(asking);
    tokio::task::yield_now().await;
    assert_eq!(rooms.count(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_thousand_rooms_of_random_comings_and_goings_leave_nothing_behind() {
    let (rooms, address) = rooms_and_address();
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let (mut seats, mut codes, mut opened) = (Vec::new(), Vec::new(), Vec::new());
    for id in 1.. {
        let chosen = random.random_range(..seats.len().max(1));
        match random.random_range(0..10) {
            _ if opened.len() == 1000 => break,
            action if action == 0 || seats.is_empty() => {
                let (seat, welcome) = rooms.open(Deck::new(1, id), joiner(id, &address)).await.unwrap();
                codes.push(Arc::clone(&welcome.snapshot.code));
                opened.push(Arc::downgrade(&seat.open));
                seats.push(seat);
            }
            1..=3 => {
                let code = &codes[random.random_range(codes.len().saturating_sub(10)..codes.len())];
                seats.extend(join(&rooms, code, joiner(id, &address)).await.ok().map(|(seat, _)| seat));
            }
            4 | 5 => drop(seats.swap_remove(chosen)),
            6 => drop(seats.swap_remove(chosen).leave()),
            7 => drop(seats[chosen].ask(Request::Deal(Deal::ToEveryone("".into())))),
            8 => drop(seats[chosen].step_away()),
            _ => drop(seats[chosen].ask(Request::Kick(Name::numbered(2)))),
        }
    }
    assert!(rooms.count() > 0);
    seats.clear();
    tokio::time::sleep(Duration::from_secs(601)).await;
    assert_eq!(rooms.count(), 0);
    assert!(opened.iter().all(|room| room.strong_count() == 0));
}
