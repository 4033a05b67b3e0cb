use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use sqlx::{Connection, Executor};

use super::support::{
    TestDatabase, add, class, expire_after, exported, key, new_class, pupil, result, series, settings, until,
};
use crate::records::{Ban, ClassChange, ClassId, ClassResult, ClassSettings, Pupil, StoredClass};
use crate::store::classes::MAX_CLASSES;
use crate::store::expiry::PURGE_ROWS;
use crate::store::{FoundClass, NewClass, RoomId, Store, StoreError};
use crate::words::Secret;

on_both_engines!(
    a_class_comes_back_whole_after_a_restart,
    a_class_is_found_by_its_code_or_its_key,
    a_code_and_a_key_can_be_replaced,
    what_the_teacher_is_told_has_failed_never_happens,
    memory_follows_a_change_that_was_committed_after_its_caller_went,
    in_a_full_pool_the_unused_classes_of_those_who_made_most_give_way,
    the_last_places_go_to_those_who_have_made_fewest_and_disbanding_frees_one,
    a_batch_of_changes_ends_as_they_would_one_by_one,
    a_large_class_is_out_of_reach_at_once_and_is_deleted_between_other_writes,
    removing_and_disbanding_erase_that_much_and_no_more,
    a_class_is_erased_after_400_days_unused_or_14_if_it_is_bare,
);

fn list() -> Vec<Secret> {
    let cafe = Secret::new("Café au lait", "A \"hot\" drink", "Unit 1").unwrap();
    vec![cafe.with_also(["latte", "crème"]), Secret::new("кот", "", "").unwrap()]
}

async fn load(store: &Store, id: ClassId) -> StoredClass {
    store.load_class(id).await.unwrap().unwrap()
}

async fn a_class_comes_back_whole_after_a_restart(test: TestDatabase) {
    let store = test.open();
    let id = store.create_class(class("CDFHJKMN", 1)).await.unwrap();
    let new = StoredClass {
        pupils_with_results: Default::default(),
        id,
        code: "CDFHJKMN".into(),
        key_hash: key(1),
        settings: settings(),
        pupils: vec![],
        bans: vec![],
        list: None,
    };
    assert_eq!(load(&store, id).await, new);

    let settings = ClassSettings {
        owner: "Mr O'Neil".into(),
        game: "spell".into(),
        topic: Some("Unit 1".into()),
        timer: Some(Duration::from_secs(90)),
        locked: true,
        rounds_played: 7,
        title: Some("Français 5e".into()),
        language: Some("fr-FR".into()),
    };
    let pupils = vec![pupil("Ann"), Pupil { score: 2, points: 15, ..pupil("ZOË") }];
    store.change_class(id, ClassChange::Settings(settings.clone()));
    for pupil in [pupil("Zoë"), pupils[0].clone(), pupils[1].clone()] {
        store.change_class(id, ClassChange::Pupil(pupil));
    }
    let bans = ["O'Neil", "Zoë"].map(|name| Ban { key: name.to_uppercase(), name: name.into() }).to_vec();
    assert!(store.change_class(id, ClassChange::Bans(bans[1..].to_vec())).await);
    store.change_class(id, ClassChange::Bans(vec![]));
    store.change_class(id, ClassChange::Bans(bans.clone()));
    store.replace_list(id, list()[..1].to_vec(), || {}).await.unwrap();
    store.replace_list(id, list(), || {}).await.unwrap();
    store.close().await;

    let store = test.open();
    assert_eq!(load(&store, id).await, StoredClass { settings, pupils, bans, list: Some(list()), ..new });
}

async fn a_class_is_found_by_its_code_or_its_key(test: TestDatabase) {
    let store = test.open();
    let (id, _other) = (new_class(&store, 1, &[]).await, new_class(&store, 2, &[]).await);
    assert_eq!(store.find_class("code1").await, Ok(Some(FoundClass { id, is_host: false })));
    assert_eq!(store.find_class("key1").await, Ok(Some(FoundClass { id, is_host: true })));
    for wrong in ["", "CODE", "CODE3", "CODE%", "CODE1\0", "' OR ''='"] {
        assert_eq!(store.find_class(wrong).await, Ok(None));
    }
    assert_eq!(store.create_class(class("CODE1", 3)).await, Err(StoreError::CodeInUse));
    assert_eq!(test.rows("classes").await, 2);
}

async fn a_code_and_a_key_can_be_replaced(test: TestDatabase) {
    let store = test.open();
    let (id, _other) = (new_class(&store, 1, &[]).await, new_class(&store, 2, &[]).await);
    assert_eq!(store.replace_code(id, ("CODE1", "CODE2"), || {}).await, Err(StoreError::CodeInUse));
    store.replace_code(id, ("CODE1", "CODE3"), || {}).await.unwrap();
    assert_eq!(store.replace_key(id, (key(1), key(2)), || {}).await, Err(StoreError::CodeInUse));
    for _ in 0..2 {
        store.replace_key(id, (key(1), key(3)), || {}).await.unwrap();
    }
    assert_eq!(store.replace_key(id, (key(1), key(4)), || {}).await, Err(StoreError::NotFound));
    for (typed, found) in [("CODE1", None), ("KEY1", None), ("CODE3", Some(id)), ("KEY3", Some(id))] {
        assert_eq!(store.find_class(typed).await.unwrap().map(|class| class.id), found, "{typed}");
    }
}

async fn what_the_teacher_is_told_has_failed_never_happens(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    let before = load(&store, id).await;
    let never = || panic!("it was committed");
    let lock = test.lock("classes").await;
    let told = tokio::join!(
        store.replace_key(id, (key(1), key(2)), never),
        store.replace_code(id, ("CODE1", "CODE2"), never),
        store.replace_list(id, list(), never),
        store.remove_pupil(id, "ANN", never),
        store.disband(id, never),
        async { store.create_class(class("CODE3", 3)).await.map(drop) },
    );
    assert!(<[_; 6]>::from(told).iter().all(|told| *told == Err(StoreError::Unavailable)));
    lock.close().await.unwrap();
    assert!(store.change_class(id, ClassChange::Pupil(pupil("Ann"))).await);
    assert_eq!(load(&store, id).await, before);
    assert_eq!(test.rows("classes").await, 1);
}

async fn memory_follows_a_change_that_was_committed_after_its_caller_went(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &[]).await;
    let (committed, heard) = tokio::sync::oneshot::channel();
    let unseen = store.replace_key(id, (key(1), key(2)), || committed.send(()).unwrap());
    assert_eq!(load(&store, id).await.key_hash, key(2));
    drop(unseen);
    heard.await.unwrap();
}

/// Adds classes up to `total`, as if each address had made a hundred. The even ones have a list.
async fn fill_pool(test: &TestDatabase, total: usize) {
    let bytes = if test.is_sqlite() { "BLOB" } else { "BYTEA" };
    let values =
        format!("n, 'C' || n, CAST('K' || n AS {bytes}), 9e12, '', '', NULL, NULL, 0, 0, 0, n % 100");
    let columns =
        "id, code, key_hash, used, owner, game, topic, timer, locked, rounds_played, holder, made_before";
    let added = series(total as i64 - test.rows("classes").await);
    test.execute(format!(
        "{added} INSERT INTO classes ({columns}) SELECT {values} FROM series;
        {added} INSERT INTO lists SELECT n, '[]' FROM series WHERE n % 2 = 0"
    ))
    .await;
}

async fn in_a_full_pool_the_unused_classes_of_those_who_made_most_give_way(test: TestDatabase) {
    let store = test.open();
    let teachers = new_class(&store, 1, &[]).await;
    fill_pool(&test, MAX_CLASSES).await;
    // The classes that would go first are open, or have a list.
    test.execute(
        "INSERT INTO leases SELECT 'class ' || id, NULL, 1, NULL, 0 FROM classes WHERE made_before = 99",
    )
    .await;
    let greedy = NewClass { made_before: 98, ..class("CODE2", 2) };
    assert_eq!(store.create_class(greedy).await, Err(StoreError::TooManyClasses));
    new_class(&store, 2, &[]).await;
    assert_eq!(test.rows("classes WHERE made_before = 97").await, 99);
    load(&store, teachers).await;
    let usage = store.class_usage();
    assert_eq!((usage.used, usage.shortages), (MAX_CLASSES, 2));
}

async fn the_last_places_go_to_those_who_have_made_fewest_and_disbanding_frees_one(test: TestDatabase) {
    let store = test.open();
    fill_pool(&test, MAX_CLASSES - 2).await;
    test.execute("INSERT INTO lists SELECT id, '[]' FROM classes WHERE id % 2 = 1").await;
    let second_today = NewClass { made_before: 1, ..class("CODE1", 1) };
    assert_eq!(store.create_class(second_today).await, Err(StoreError::TooManyClasses));
    let classes = [new_class(&store, 1, &[]).await, new_class(&store, 2, &[]).await];
    for id in classes {
        store.replace_list(id, list(), || {}).await.unwrap();
    }
    assert_eq!(store.create_class(class("CODE3", 3)).await, Err(StoreError::TooManyClasses));
    store.disband(classes[0], || {}).await.unwrap();
    new_class(&store, 3, &[]).await;
}

async fn a_batch_of_changes_ends_as_they_would_one_by_one(test: TestDatabase) {
    let store = test.open();
    let (gathered, singly) = (new_class(&store, 1, &[]).await, new_class(&store, 2, &[]).await);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let change = |number: u32| {
        let (name, game) = (["Ann", "Bob", "Cy"][random.random_range(0..3)], random.random_range(0..4));
        let pupil = Pupil { points: number, ..pupil(name) };
        let id = i64::from(game) * 256 + i64::from(name.as_bytes()[0]);
        match random.random_range(0..12) {
            0 => ClassChange::RemovePupil(pupil.key),
            1 => ClassChange::Settings(ClassSettings { rounds_played: number, ..settings() }),
            2 => ClassChange::Pupil(pupil),
            _ => ClassChange::Result(ClassResult { id, pupil, seconds: number, ..result(game, name, "cat") }),
        }
    };
    let changes: Vec<ClassChange> = (0..90).map(change).collect();
    for batch in changes.chunks(30) {
        for change in batch {
            assert!(store.change_class(singly, change.clone()).await);
        }
        let lock = test.lock("classes").await;
        for change in batch {
            store.change_class(gathered, change.clone());
        }
        lock.close().await.unwrap();
        let (one, other) = (load(&store, gathered).await, load(&store, singly).await);
        assert_eq!((one.settings, one.pupils), (other.settings, other.pupils));
        assert_eq!(exported(&store, gathered).await, exported(&store, singly).await);
        let miscounted = "pupils WHERE result_count <>
            (SELECT count(*) FROM results WHERE class_id = pupils.class_id AND pupil = pupils.pupil)";
        assert_eq!(test.rows(miscounted).await, 0);
    }
}

async fn a_large_class_is_out_of_reach_at_once_and_is_deleted_between_other_writes(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    let values = format!("{}, n, n / 7, 'round', '', '', '', 'cat', 'ANN', 'won', 0, 0, 1, ''", id.0);
    test.execute(format!("{} INSERT INTO results SELECT {values} FROM series", series(PURGE_ROWS * 4))).await;
    let commits = store.statistics().commits;
    store.disband(id, || {}).await.unwrap();
    assert_eq!(store.find_class("KEY1").await, Ok(None));
    assert!(!store.change_class(id, ClassChange::Result(result(1, "Ann", "dog"))).await);
    until(async || test.rows("classes").await + test.rows("results").await == 0).await;
    assert!(store.statistics().commits > commits + 4);
}

async fn removing_and_disbanding_erase_that_much_and_no_more(test: TestDatabase) {
    let store = test.open();
    let classes = [new_class(&store, 1, &["Ann", "Bob"]).await, new_class(&store, 2, &["Ann", "Bob"]).await];
    for id in classes {
        store.replace_list(id, list(), || {}).await.unwrap();
        add(&store, id, [result(1, "Ann", "cat"), result(2, "Bob", "cat")]).await;
    }
    let rows = async || [test.rows("lists").await, test.rows("pupils").await, test.rows("results").await];
    let id = classes[0];
    assert!(store.change_class(id, ClassChange::RemovePupil("ANN".into())).await);
    assert_eq!(rows().await, [2, 3, 3]);

    store.disband(id, || {}).await.unwrap();
    assert!(!store.change_class(id, ClassChange::Pupil(pupil("Bob"))).await);
    assert_eq!(store.replace_list(id, list(), || {}).await, Err(StoreError::NotFound));
    assert_eq!((store.load_class(id).await, store.find_class("CODE1").await), (Ok(None), Ok(None)));
    assert_eq!(rows().await, [1, 2, 2]);
    assert_eq!(store.statistics().failures, 0);
}

async fn a_class_is_erased_after_400_days_unused_or_14_if_it_is_bare(test: TestDatabase) {
    let store = test.open();
    let mut classes = Vec::new();
    for number in 0..5 {
        classes.push(new_class(&store, number, &["Ann"]).await);
    }
    store.replace_list(classes[3], list(), || {}).await.unwrap();
    add(&store, classes[4], [result(1, "Ann", "cat")]).await;
    test.execute("UPDATE classes SET used = used - 5 * 86400000").await;
    store.claim(RoomId::Class(classes[1]), None).await.unwrap();
    assert!(store.change_class(classes[2], ClassChange::Settings(settings())).await);

    for (days, left) in [(8, 5), (10, 4), (15, 2), (394, 2), (396, 0)] {
        expire_after(&store, days).await;
        assert_eq!(test.rows("classes").await, left, "{days}");
    }
    assert_eq!(test.rows("results").await + test.rows("pupils").await + test.rows("lists").await, 0);
}

/// Enough rows that SQLite moves them from page to page, which is where copies could be left.
#[tokio::test]
async fn what_is_erased_leaves_no_trace_in_the_files() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let names = ["Zebedee", "Quentin", "Ann", "Bob", "Cy"];
    let id = new_class(&store, 1, &names).await;
    store.replace_list(id, list(), || {}).await.unwrap();
    let results = (0..5000).map(|number| {
        let name = names[number as usize % names.len()];
        ClassResult { wrong_answers: vec![format!("{name}'s slip")], ..result(number, name, "cat") }
    });
    add(&store, id, results).await;
    let holds_any = |texts: &[&str]| texts.iter().any(|text| test.holds(text.as_bytes()));

    assert!(holds_any(&["ZEBEDEE"]));
    assert!(store.change_class(id, ClassChange::RemovePupil("ZEBEDEE".into())).await);
    assert!(!holds_any(&["Zebedee"]));
    assert!(!holds_any(&["ZEBEDEE"]));

    // A reader puts off the emptying of the log, but only for as long as it reads.
    let mut reader = test.connect().await;
    reader.execute("BEGIN; SELECT count(*) FROM results").await.unwrap();
    store.disband(id, || {}).await.unwrap();
    assert!(holds_any(&["Quentin"]));
    reader.close().await.unwrap();
    until(async || !holds_any(&["Quentin", "QUENTIN", "Mrs Patel", "CODE1", "au lait"])).await;
}

#[tokio::test]
async fn the_log_is_emptied_even_if_the_queue_of_writes_never_is() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let id = new_class(&store, 1, &["Ann", "Zebedee"]).await;
    let mut reader = test.connect().await;
    reader.execute("BEGIN; SELECT count(*) FROM pupils").await.unwrap();
    store.remove_pupil(id, "ZEBEDEE", || {}).await.unwrap();
    assert!(test.holds(b"Zebedee"));

    let is_done = AtomicBool::new(false);
    let keep_the_queue_busy = async {
        let write = || store.change_class(id, ClassChange::Pupil(pupil("Ann")));
        let mut waiting: VecDeque<_> = (0..2000).map(|_| write()).collect();
        while !is_done.load(Relaxed) {
            waiting.push_back(write());
            waiting.pop_front().unwrap().await;
        }
    };
    let watch = async {
        reader.close().await.unwrap();
        until(async || !test.holds(b"Zebedee")).await;
        is_done.store(true, Relaxed);
    };
    tokio::join!(keep_the_queue_busy, watch);
}

#[tokio::test]
async fn a_scrap_left_in_a_page_is_gone_once_the_file_is_rebuilt() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let id = new_class(&store, 1, &["Ann", "Zebedee", "Bob"]).await;
    // SQLite leaves one only rarely, so this one is planted.
    test.execute("PRAGMA secure_delete = OFF; DELETE FROM pupils WHERE name = 'Zebedee'").await;
    assert!(store.change_class(id, ClassChange::RemovePupil("ZEBEDEE".into())).await);
    assert!(test.holds(b"Zebedee"));
    store.close().await;
    assert!(!test.holds(b"Zebedee") && test.holds(b"Bob"));
}
