//! Several instances on one database. Each `Store` is an instance.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use sqlx::query_scalar;

use super::relay::{Network, Relay};
use super::support::{TestDatabase, key, new_class, pupil, result, settings, settle, until, victims_store};
use crate::records::{ClassChange, ClassId, ClassResult, ClassSettings, Pupil};
use crate::store::backend::Location;
use crate::store::connections::Access;
use crate::store::{Database, Lease, RoomId, Store, StoreError, file};

on_both_engines!(
    of_two_claims_at_once_one_wins,
    a_lease_is_released_with_its_last_handle,
    a_claim_that_nobody_waited_for_is_released,
    closing_releases_every_lease,
    two_live_instances_with_no_address_do_not_share_a_class,
    an_instance_restarted_after_kill_9_has_its_classes_back_at_once,
    a_friends_room_is_found_by_its_code_or_key,
    only_results_are_taken_from_an_instance_once_another_has_had_the_class,
);

const ONE: Option<&str> = Some("one.example:4000");
const TWO: Option<&str> = Some("two.example:4000");
const CLASS: RoomId = RoomId::Class(ClassId(1));

fn friends() -> RoomId {
    RoomId::Friends { code: "CDFHJK".into(), key_hash: key(1) }
}

/// The lease, or the address of its holder.
async fn claim(store: &Store, room: RoomId, address: Option<&str>) -> Result<Lease, Option<String>> {
    match store.claim(room, address).await {
        Err(StoreError::Elsewhere(address)) => Err(address),
        claimed => Ok(claimed.unwrap()),
    }
}

async fn is_at(holder: Option<&str>, store: &Store, address: Option<&str>) -> bool {
    claim(store, CLASS, address).await.err() == Some(holder.map(str::to_owned))
}

async fn of_two_claims_at_once_one_wins(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    for id in 0..20 {
        let class = || RoomId::Class(ClassId(id));
        match tokio::join!(claim(&one, class(), ONE), claim(&two, class(), TWO)) {
            (Ok(_), Err(address)) => assert_eq!(address.as_deref(), ONE),
            (Err(address), Ok(_)) => assert_eq!(address.as_deref(), TWO),
            _ => panic!("both or neither have it"),
        }
    }
}

async fn a_lease_is_released_with_its_last_handle(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    new_class(&one, 1, &[]).await;
    test.execute("UPDATE classes SET id = 1").await;
    let first = claim(&one, CLASS, ONE).await.unwrap();
    let second = one.claim(CLASS, ONE);
    drop(first);
    let second = second.await.unwrap();
    settle(&one).await;
    assert!(is_at(ONE, &two, TWO).await);
    drop(second);
    settle(&one).await;
    assert!(claim(&two, CLASS, TWO).await.is_ok());
}

async fn a_claim_that_nobody_waited_for_is_released(test: TestDatabase) {
    let store = test.open();
    let unseen = store.claim(CLASS, ONE);
    settle(&store).await;
    assert_eq!(test.rows("leases").await, 1);
    drop(unseen);
    settle(&store).await;
    assert_eq!(test.rows("leases").await, 0);
}

async fn closing_releases_every_lease(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    let lease = claim(&one, CLASS, ONE).await.unwrap();
    one.close().await;
    lease.lost().await;
    assert!(claim(&two, CLASS, TWO).await.is_ok());
}

async fn two_live_instances_with_no_address_do_not_share_a_class(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    let lease = claim(&one, CLASS, None).await.unwrap();
    assert!(is_at(None, &two, None).await && is_at(None, &two, TWO).await);
    assert!(!lease.is_lost());
}

async fn an_instance_restarted_after_kill_9_has_its_classes_back_at_once(test: TestDatabase) {
    if let Some(store) = victims_store() {
        let _leases =
            (claim(&store, CLASS, None).await.unwrap(), claim(&store, friends(), ONE).await.unwrap());
        println!("claimed");
        // It lives until it is killed, or the test is.
        let _ = std::io::stdin().read(&mut [0]);
        return;
    }
    let (store, mut victim) = (test.open(), test.start_victim());
    let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("claimed")));
    assert!(is_at(None, &store, None).await);
    victim.kill().unwrap();
    victim.wait().unwrap();

    // However long this takes, it is not expiry that frees the class.
    test.execute(format!("UPDATE leases SET expires = {}", i64::MAX)).await;
    until(async || claim(&store, CLASS, None).await.is_ok()).await;
    assert_eq!(store.find_room("CDFHJK", ONE).await, Ok(None));
    if test.is_sqlite() {
        let restarted = test.open();
        let _lease = claim(&restarted, RoomId::Class(ClassId(2)), None).await.unwrap();
        store.close().await;
        assert_eq!(test.rows("leases").await, 1);
        assert_eq!(file::beside(&test.path(), "-instances").read_dir().unwrap().count(), 1);
    }
}

async fn a_friends_room_is_found_by_its_code_or_key(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    let lease = claim(&one, friends(), ONE).await.unwrap();
    for (typed, address) in [("cdfhjk", ONE), ("key1", ONE), ("CDFHJM", None), ("\0", None)] {
        assert_eq!(two.find_room(typed, TWO).await.unwrap().as_deref(), address, "{typed}");
    }
    assert_eq!(one.find_room("CDFHJK", ONE).await, Ok(None));
    assert!(claim(&two, friends(), TWO).await.is_err());
    drop(lease);
    settle(&one).await;
    assert_eq!(two.find_room("CDFHJK", TWO).await, Ok(None));
}

async fn only_results_are_taken_from_an_instance_once_another_has_had_the_class(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    let id = new_class(&one, 1, &["Ann", "Bob"]).await;
    let lease = claim(&two, RoomId::Class(id), TWO).await.unwrap();
    two.change_class(id, ClassChange::Settings(ClassSettings { locked: true, ..settings() }));
    two.change_class(id, ClassChange::Pupil(Pupil { points: 30, ..pupil("Ann") }));
    two.change_class(id, ClassChange::RemovePupil("BOB".into()));
    drop(lease);
    let as_it_was_left = two.load_class(id).await.unwrap().unwrap();
    assert_eq!(test.rows("leases").await, 0);

    for change in [
        ClassChange::Settings(settings()),
        ClassChange::Pupil(pupil("Cy")),
        ClassChange::RemovePupil("ANN".into()),
        ClassChange::Result(ClassResult {
            pupil: Pupil { points: 5, ..pupil("Ann") },
            ..result(1, "Ann", "cat")
        }),
        ClassChange::Result(result(2, "Bob", "cat")),
    ] {
        assert!(!one.change_class(id, change).await);
    }
    let list = vec![crate::words::Secret::new("cat", "", "").unwrap()];
    assert!(one.replace_list(id, list, || {}).await.is_err());
    assert!(one.replace_key(id, (key(1), key(2)), || {}).await.is_err());
    assert!(one.replace_code(id, ("CODE1", "CODE2"), || {}).await.is_err());
    assert!(one.disband(id, || {}).await.is_err());
    let mut now = two.load_class(id).await.unwrap().unwrap();
    assert_eq!(now.pupils_with_results.drain().collect::<Vec<_>>(), ["ANN"]);
    assert_eq!((now, test.rows("results").await), (as_it_was_left, 1));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_instance_with_no_address_takes_a_missing_lease_again_unless_another_has_had_the_class() {
    let test = TestDatabase::postgres().await;
    let (alone, other) = (test.open(), test.open());
    let (kept, taken) = (new_class(&alone, 1, &[]).await, new_class(&alone, 2, &[]).await);
    let kept_lease = claim(&alone, RoomId::Class(kept), None).await.unwrap();
    let taken_lease = claim(&alone, RoomId::Class(taken), None).await.unwrap();
    until(async || {
        test.execute("DELETE FROM leases").await;
        claim(&other, RoomId::Class(taken), TWO).await.is_ok()
    })
    .await;
    settle(&other).await;
    assert!(claim(&alone, RoomId::Class(taken), None).await.is_err());
    until(async || taken_lease.is_lost() && test.rows("leases").await == 1).await;
    assert!(!kept_lease.is_lost() && claim(&other, RoomId::Class(kept), TWO).await.is_err());
}

#[tokio::test]
async fn a_single_instance_pays_nothing_for_a_friends_room() {
    let home = tempfile::tempdir().unwrap();
    let default = Location::DefaultFile(Some(home.path().join("wordhall.db")));
    let store = Store::at(default, Access::ReadWrite).unwrap();
    // Each is answered before the store's threads could have done anything.
    assert!(matches!(futures_util::FutureExt::now_or_never(store.claim(friends(), None)), Some(Ok(_))));
    assert_eq!(futures_util::FutureExt::now_or_never(store.find_room("CDFHJK", None)), Some(Ok(None)));
    store.close().await;
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    assert!(claim(&Store::open(Database::None).unwrap(), CLASS, ONE).await.is_ok());
}

#[tokio::test]
async fn a_failing_database_holds_up_a_class_but_not_a_friends_room() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let lock = test.lock("leases").await;
    let (class, room) = tokio::join!(store.claim(CLASS, ONE), store.claim(friends(), ONE));
    assert!(matches!((class, &room), (Err(StoreError::Unavailable), Ok(_))));
    drop(lock);
    settle(&store).await;
    assert_eq!(test.open().find_room("CDFHJK", TWO).await.unwrap().as_deref(), ONE);
    assert_eq!(test.rows("leases").await, 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn renewal_keeps_a_lease_and_tells_of_one_that_was_taken() {
    let test = TestDatabase::postgres().await;
    let store = test.open();
    let (class, room) =
        (claim(&store, CLASS, ONE).await.unwrap(), claim(&store, friends(), ONE).await.unwrap());
    test.execute("UPDATE leases SET expires = 0, holder = CASE WHEN room = 'class 1' THEN 7 ELSE holder END")
        .await;
    until(async || class.is_lost()).await;
    assert!(!room.is_lost());
    let left = "SELECT max(expires) - CAST(extract(epoch FROM now()) * 1000 AS BIGINT) FROM leases";
    let left: i64 = query_scalar(left).fetch_one(&mut test.connect().await).await.unwrap();
    assert!((1..=10_000).contains(&left), "{left}");

    // It can be claimed again while the lost lease is still around.
    let again = claim(&store, CLASS, ONE).await.unwrap();
    drop(class);
    assert!(!again.is_lost() && is_at(ONE, &test.open(), TWO).await);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_instance_that_is_cut_off_gives_up_a_class_before_another_can_take_it() {
    let test = TestDatabase::postgres().await;
    let (relay, other) = (Relay::to(&test).await, test.open());
    let alone = claim(&relay.store, RoomId::Class(ClassId(2)), None).await.unwrap();
    let room = claim(&relay.store, friends(), ONE).await.unwrap();
    let class = claim(&relay.store, CLASS, ONE).await.unwrap();
    relay.set(Network::Silent);
    while is_at(ONE, &other, TWO).await {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    assert!(class.is_lost());
    assert_eq!(other.find_room("CDFHJK", TWO).await, Ok(None));

    relay.set(Network::Up);
    until(async || other.find_room("CDFHJK", TWO).await.unwrap().as_deref() == ONE).await;
    assert!(!room.is_lost() && !alone.is_lost());
}
