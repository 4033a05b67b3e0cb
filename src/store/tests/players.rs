use std::io::{BufRead, BufReader};

use super::support::{
    TestDatabase, WIN, expire_after, key, new_player, new_players, settle, victims_store, wins,
};
use crate::protocol::{Guess, Outcome, Style};
use crate::records::{Change, Dailies, DailyTry, Key, Record};
use crate::store::{Database, Store, StoreError};
use crate::testing::daily_try;

on_both_engines!(
    a_record_comes_back_whole_after_a_restart,
    a_forgotten_player_stays_forgotten,
    writes_are_batched_and_keep_their_order,
    two_instances_lose_none_of_each_others_changes,
    a_second_daily_on_another_instance_counts_for_nothing,
    of_two_guesses_at_once_one_is_taken,
    a_row_of_schema_3_keeps_its_daily_streak_and_the_day_that_was_played,
    a_record_is_erased_after_400_days_unused,
    a_committed_result_survives_kill_9,
);

async fn a_record_comes_back_whole_after_a_restart(test: TestDatabase) {
    let mut unfinished = DailyTry { has_seen_hint: true, ..daily_try(20_001, "ж", None) };
    unfinished.guesses.push(Guess::Word("OFFER".into()));
    let mut record = Record {
        played: u32::MAX,
        wins: 40,
        losses: 30,
        streak: 9,
        best_streak: 20,
        wins_by_misses: [1, 2, 3, 4, 5, 6, 7, 8],
        dailies: Some(Box::new(Dailies {
            closed_through: Some(20_000),
            closed_streak: 11,
            tries: vec![daily_try(20_002, "zoter", Some(Outcome::Won)), unfinished],
        })),
        style: Some(Style::Spoken),
    };
    let store = test.open();
    assert!(store.is_lasting());
    store.create_player(key(1), record.clone()).await.unwrap();
    store.record(key(1), WIN);
    new_player(&store, 1).await;
    new_player(&store, 2).await;
    store.close().await;
    assert!(!store.record(key(1), WIN).await);

    let store = test.open();
    record.apply(WIN);
    assert_eq!(store.load_player(key(1)).await, Ok(Some(record)));
    assert_eq!(store.load_player(key(2)).await, Ok(Some(Record::default())));
    assert_eq!(store.load_player(key(3)).await, Ok(None));
}

async fn a_forgotten_player_stays_forgotten(test: TestDatabase) {
    let store = test.open();
    let (forgotten, other) = (new_player(&store, 1).await, new_player(&store, 2).await);
    store.forget_player(forgotten).await.unwrap();
    assert!(!store.record(forgotten, WIN).await);
    assert_eq!(store.load_player(forgotten).await, Ok(None));
    assert_eq!(wins(&store, other).await, 0);
    assert_eq!(store.statistics().failures, 0);
}

async fn writes_are_batched_and_keep_their_order(test: TestDatabase) {
    let store = test.open();
    let mut expected = Record::default();
    new_player(&store, 1).await;
    for game in 0..600_u32 {
        let outcome = if game.count_ones() == 3 { Outcome::Lost } else { Outcome::Won };
        let change = Change::Finished { outcome, misses: Some(0), has_guessed: true };
        expected.apply(change.clone());
        store.record(key(1), change);
    }
    settle(&store).await;
    assert!(store.statistics().commits < 100);
    assert_eq!(store.load_player(key(1)).await, Ok(Some(expected)));
}

async fn two_instances_lose_none_of_each_others_changes(test: TestDatabase) {
    let (one, other) = (test.open(), test.open());
    let player = new_player(&one, 1).await;
    for _ in 0..30 {
        let commits = [one.record(player, WIN), other.record(player, WIN)];
        futures_util::future::join_all(commits).await;
    }
    settle(&other).await;
    assert_eq!(wins(&one, player).await, 60);
}

async fn a_second_daily_on_another_instance_counts_for_nothing(test: TestDatabase) {
    let (one, other) = (test.open(), test.open());
    let player = new_player(&one, 1).await;
    let (lost, won) = (daily_try(5, "z", Some(Outcome::Lost)), daily_try(5, "oter", Some(Outcome::Won)));
    assert_eq!(one.record_daily(player, lost.clone()).await, Ok(()));
    assert_eq!(other.record_daily(player, won).await, Err(StoreError::Overtaken));
    let record = one.load_player(player).await.unwrap().unwrap();
    assert_eq!((record.played, record.wins, &record.dailies().tries), (1, 0, &vec![lost]));
    assert_eq!(other.statistics().failures, 0);
}

async fn of_two_guesses_at_once_one_is_taken(test: TestDatabase) {
    let (one, other) = (test.open(), test.open());
    let player = new_player(&one, 1).await;
    for day in 0..10 {
        let tries = [daily_try(day, "z", None), daily_try(day, "o", None)];
        let verdicts = tokio::join!(
            one.record_daily(player, tries[0].clone()),
            other.record_daily(player, tries[1].clone())
        );
        assert_ne!(verdicts.0.is_ok(), verdicts.1.is_ok());
        let record = one.load_player(player).await.unwrap().unwrap();
        assert_eq!(record.dailies().try_on(day), Some(&tries[usize::from(verdicts.1.is_ok())]));
    }
}

async fn a_row_of_schema_3_keeps_its_daily_streak_and_the_day_that_was_played(test: TestDatabase) {
    let store = test.open();
    let player = new_player(&store, 1).await;
    // The last day, 50, was won; was lost or left; and was cut off by a crash.
    for (is_open, won, streak, is_over, streak_after_next_win) in
        [(0, 50, 30, true, 31), (0, 49, 0, true, 1), (1, 49, 30, false, 31)]
    {
        test.execute(format!(
            "UPDATE players SET daily_started = 50, daily_is_open = {is_open}, daily_won = {won},
                daily_streak = {streak}, daily_tries = NULL"
        ))
        .await;
        let record = store.load_player(player).await.unwrap().unwrap();
        assert_eq!((record.dailies().streak(50), record.dailies().is_over(50)), (streak, is_over));
        assert!(record.dailies().is_over(49));
        store
            .record_daily(player, daily_try(50 + i32::from(is_over), "oter", Some(Outcome::Won)))
            .await
            .unwrap();
        assert_eq!(
            store.load_player(player).await.unwrap().unwrap().dailies().streak(50),
            streak_after_next_win
        );
    }
}

async fn a_record_is_erased_after_400_days_unused(test: TestDatabase) {
    let store = test.open();
    new_players(&store, 600).await;
    test.execute("UPDATE players SET used = used - 10 * 86400000").await;
    assert!(store.record(key(1), WIN).await);
    assert_eq!(wins(&store, key(2)).await, 0);

    expire_after(&store, 389).await;
    assert_eq!(test.rows("players").await, 600);
    expire_after(&store, 391).await;
    assert_eq!(test.rows("players").await, 2);
    expire_after(&store, 401).await;
    assert_eq!(test.rows("players").await, 0);
}

async fn a_committed_result_survives_kill_9(test: TestDatabase) {
    if let Some(store) = victims_store() {
        for _ in 0..10_000 {
            if store.record(key(1), WIN).await {
                println!("committed");
            }
        }
        return;
    }
    let store = test.open();
    let player = new_player(&store, 1).await;
    store.close().await;
    let mut victim = test.start_victim();
    let lines = BufReader::new(victim.stdout.take().unwrap()).lines();
    let mut commits = lines.filter(|line| line.as_ref().unwrap().ends_with("committed"));
    assert_eq!(commits.by_ref().take(20).count(), 20);
    victim.kill().unwrap();
    victim.wait().unwrap();
    let shown = 20 + commits.count();
    assert!(wins(&test.open(), player).await as usize >= shown);
}

#[tokio::test]
async fn the_file_never_holds_a_key_and_keeps_no_trace_of_a_forgotten_hash() {
    let (test, key) = (TestDatabase::sqlite(), Key::generate(&mut rand::rng()));
    let store = test.open();
    store.create_player(key.hash(), Record::default()).await.unwrap();
    assert!(store.record(key.hash(), WIN).await);
    assert!(test.holds(key.hash().as_bytes()) && !test.holds(key.as_str().as_bytes()));
    store.forget_player(key.hash()).await.unwrap();
    assert!(!test.holds(key.hash().as_bytes()));
}

#[tokio::test]
async fn with_no_database_records_last_until_the_store_is_dropped() {
    let store = Store::open(Database::None).unwrap();
    assert_eq!(store.load_player(key(1)).await, Ok(None));
    let player = new_player(&store, 1).await;
    store.record(player, WIN);
    assert_eq!(wins(&store.clone(), player).await, 1);
    assert!(!store.is_lasting());

    let other = Store::open(Database::None).unwrap();
    new_player(&other, 2).await;
    assert_eq!(other.load_player(player).await, Ok(None));
}
