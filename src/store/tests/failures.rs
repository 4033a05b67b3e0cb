//! Databases that are slow, full, locked or gone.

use std::fs;
use std::time::Duration;

use sqlx::Connection;
use tokio::time::Instant;

use super::relay::{Network, Relay};
use super::support::{
    TestDatabase, WIN, key, new_class, new_player, new_players, pupil, result, settle, until, wins,
};
use crate::records::{ClassChange, Record};
use crate::store::queue::MAX_QUEUED;
use crate::store::writer::Write;
use crate::store::{Database, Store, StoreError};

on_both_engines!(
    a_locked_database_delays_writes_and_loses_none,
    an_erasure_that_was_given_up_is_not_done_later,
    a_write_that_is_withdrawn_in_mid_transaction_takes_no_other_with_it,
    one_bad_write_does_not_sink_its_batch
);

async fn is_failing(store: &Store) {
    until(async || store.statistics().is_failing).await;
}

async fn a_locked_database_delays_writes_and_loses_none(test: TestDatabase) {
    let store = test.open();
    let player = new_player(&store, 1).await;
    let lock = test.lock("players").await;
    assert!(!store.record(player, WIN).await);
    is_failing(&store).await;

    lock.close().await.unwrap();
    settle(&store).await;
    assert!(store.record(player, WIN).await);
    assert!(!store.statistics().is_failing);
    assert_eq!(wins(&store, player).await, 2);
}

async fn an_erasure_that_was_given_up_is_not_done_later(test: TestDatabase) {
    let store = test.open();
    let (player, class) = (new_player(&store, 1).await, new_class(&store, 1, &[]).await);
    let lock = test.lock("players").await;
    // The erasures queue behind this write.
    assert!(!store.record(player, WIN).await);
    drop((store.forget_player(player), store.disband(class, || {})));
    lock.close().await.unwrap();
    settle(&store).await;
    assert_eq!(wins(&store, player).await, 1);
    assert!(store.load_class(class).await.unwrap().is_some());
}

async fn a_write_that_is_withdrawn_in_mid_transaction_takes_no_other_with_it(test: TestDatabase) {
    let store = test.open();
    let (stays, goes) = (new_player(&store, 1).await, new_player(&store, 2).await);
    let lock = test.lock("players").await;
    let (withdrawn, awaited) = (store.forget_player(stays), store.forget_player(goes));
    store.record(stays, WIN);
    // By the time that another connection has been made, the writer has taken the first of these.
    test.connect().await.close().await.unwrap();
    drop(withdrawn);
    lock.close().await.unwrap();
    assert_eq!((awaited.await, wins(&store, stays).await), (Ok(()), 1));
}

async fn one_bad_write_does_not_sink_its_batch(test: TestDatabase) {
    let store = test.open();
    let player = new_player(&store, 1).await;
    // The lock lets the writes gather into one batch.
    let lock = test.lock("players").await;
    let before = [store.record(player, WIN), store.record(player, WIN)];
    let bad = store.core.write(Write::Sql("UPDATE players SET wins = 100; UPDATE players SET wins = NULL"));
    let after = store.record(player, WIN);
    lock.close().await.unwrap();
    assert_eq!(futures_util::future::join_all(before).await, [true, true]);
    assert_eq!((bad.await, after.await), (Err(StoreError::Unavailable), true));
    assert_eq!(wins(&store, player).await, 3);
}

#[tokio::test]
async fn a_call_gives_up_after_two_seconds_of_the_callers_clock() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let _lock = test.lock("players").await;
    tokio::time::pause();
    let called = Instant::now();
    let (commit, read) = (store.record(key(1), WIN), store.load_player(key(1)));
    assert_eq!((commit.await, read.await), (false, Err(StoreError::Unavailable)));
    assert_eq!(called.elapsed().as_secs(), 2);
}

#[tokio::test(start_paused = true)]
async fn the_store_works_while_the_callers_clock_stands_still() {
    // A paused clock leaps ahead when its runtime is idle, unless a blocking task is running.
    let (_running, stop) = std::sync::mpsc::channel::<()>();
    tokio::task::spawn_blocking(move || stop.recv());
    let (store, started) = (Store::open(Database::None).unwrap(), Instant::now());
    assert_eq!(wins(&store, new_player(&store, 1).await).await, 0);
    assert_eq!(started.elapsed(), Duration::ZERO);
}

#[tokio::test]
async fn a_full_queue_refuses_writes_at_once() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let _lock = test.lock("players").await;
    store.record(key(1), WIN);
    is_failing(&store).await;
    for _ in 0..MAX_QUEUED {
        store.record(key(1), WIN);
    }
    tokio::time::pause();
    let called = Instant::now();
    assert!(!store.record(key(1), WIN).await);
    assert_eq!(called.elapsed(), Duration::ZERO);
}

#[tokio::test]
async fn a_full_database_is_still_read_and_is_written_again_once_there_is_room() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    // SQLite raises this to the present size, and then fails as it does on a full disk.
    store.core.write(Write::Sql("PRAGMA max_page_count = 1")).await.unwrap();
    let mut kept = 0;
    while store.create_player(key(kept), Record::default()).await.is_ok() {
        kept += 1;
        assert!(kept < 1000);
    }
    assert!(store.statistics().is_failing);
    assert_eq!(store.load_player(key(kept)).await, Ok(None));
    assert_eq!(wins(&store, key(kept - 1)).await, 0);

    store.core.write(Write::Sql("PRAGMA max_page_count = 1000")).await.unwrap();
    new_player(&store, kept).await;
    assert!(!store.statistics().is_failing);
}

#[tokio::test]
async fn a_pupil_whose_joining_was_not_kept_is_enrolled_by_her_next_result() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    let refuse = "CREATE TRIGGER refuse_in BEFORE INSERT ON pupils BEGIN SELECT RAISE(ABORT, 'full'); END;
        CREATE TRIGGER refuse_out BEFORE DELETE ON pupils BEGIN SELECT RAISE(ABORT, 'full'); END";
    test.execute(refuse).await;
    assert!(!store.change_class(id, ClassChange::Pupil(pupil("Bob"))).await);
    assert_eq!(
        store.remove_pupil(id, "ANN", || panic!("she is still there")).await,
        Err(StoreError::Unavailable)
    );

    test.execute("DROP TRIGGER refuse_in; DROP TRIGGER refuse_out").await;
    assert!(store.change_class(id, ClassChange::Result(result(1, "Bob", "cat"))).await);
    store.remove_pupil(id, "ANN", || {}).await.unwrap();
    assert_eq!(store.load_class(id).await.unwrap().unwrap().pupils, [pupil("Bob")]);
    assert_eq!(test.rows("results").await, 1);
}

#[tokio::test]
async fn a_database_in_memory_is_bounded() {
    let store = Store::open(Database::None).unwrap();
    let player = new_player(&store, 1).await;
    let ballast = Write::Sql("CREATE TABLE ballast AS SELECT zeroblob(70000000)");
    assert_eq!(store.core.write(ballast).await, Err(StoreError::Unavailable));
    settle(&store).await;
    assert!(store.core.write(Write::Sql("SELECT 1 FROM ballast")).await.is_err());
    assert!(store.record(player, WIN).await);
}

#[tokio::test]
#[cfg(unix)]
async fn nothing_counts_as_kept_while_the_file_is_gone() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let player = new_player(&store, 1).await;
    let elsewhere = test.folder.path().join("moved.db");
    fs::rename(test.path(), &elsewhere).unwrap();
    fs::write(test.path(), "another file").unwrap();
    let commit = store.record(player, WIN);
    is_failing(&store).await;
    assert_eq!(futures_util::FutureExt::now_or_never(commit), None);
    assert_eq!(fs::read(test.path()).unwrap(), b"another file");

    fs::rename(&elsewhere, test.path()).unwrap();
    assert!(store.record(player, WIN).await);
    assert_eq!(wins(&store, player).await, 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn keeping_resumes_when_postgres_comes_back() {
    for outage in [Network::Down, Network::Silent] {
        let relay = Relay::to(&TestDatabase::postgres().await).await;
        let (store, player) = (&relay.store, new_player(&relay.store, 1).await);
        assert_eq!(wins(store, player).await, 0);
        settle(store).await;
        relay.set(outage);
        let (read, commit) = (store.load_player(player), store.record(player, WIN));
        assert_eq!((read.await, commit.await), (Err(StoreError::Unavailable), false));
        is_failing(store).await;

        relay.set(Network::Up);
        settle(store).await;
        assert!(store.record(player, WIN).await);
        assert!(!store.statistics().is_failing);
        assert_eq!(wins(store, player).await, 2);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_commit_that_was_lost_either_way_counts_exactly_once() {
    for loss in [Network::LosingCommits, Network::LosingAnswersToCommits] {
        let relay = Relay::to(&TestDatabase::postgres().await).await;
        let player = new_player(&relay.store, 1).await;
        relay.set(loss);
        relay.store.record(player, WIN);
        is_failing(&relay.store).await;
        relay.set(Network::Up);
        settle(&relay.store).await;
        assert_eq!(wins(&relay.store, player).await, 1);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_change_whose_commit_is_not_answered_is_called_unconfirmed_and_is_seen_through() {
    let relay = Relay::to(&TestDatabase::postgres().await).await;
    let id = new_class(&relay.store, 1, &[]).await;
    relay.set(Network::LosingCommits);
    let (committed, heard) = tokio::sync::oneshot::channel();
    let told = relay.store.disband(id, || committed.send(()).unwrap()).await;
    assert_eq!(told, Err(StoreError::Unconfirmed));
    relay.set(Network::Up);
    heard.await.unwrap();
    assert_eq!(relay.store.load_class(id).await, Ok(None));
}

/// What a distant database costs is round trips, so this counts them rather than time.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_distant_database_takes_a_whole_class_or_a_backlog_in_a_few_round_trips() {
    let test = TestDatabase::postgres().await;
    let relay = Relay::to(&test).await;
    let (store, id) = (&relay.store, new_class(&relay.store, 1, &[]).await);
    new_players(store, 30).await;
    let finish = |number: u32| {
        let game = result(number, &format!("Pupil{}", number % 30), "cat");
        [store.change_class(id, ClassChange::Result(game)), store.record(key(number % 30), WIN)]
    };
    relay.set(Network::Distant);
    let before = relay.round_trips();
    let kept = futures_util::future::join_all((0..30).flat_map(finish)).await;
    assert_eq!(kept, [true; 60]);
    // Two seconds hold 66 round trips of 30 ms.
    assert!(relay.round_trips() - before < 33, "{}", relay.round_trips() - before);

    relay.set(Network::Down);
    (30..3000).for_each(|number| drop(finish(number)));
    is_failing(store).await;
    relay.set(Network::Distant);
    let before = relay.round_trips();
    settle(store).await;
    assert!(relay.round_trips() - before < 300, "{}", relay.round_trips() - before);
    assert_eq!((test.rows("results").await, test.rows("players WHERE wins = 100").await), (3000, 30));
}
