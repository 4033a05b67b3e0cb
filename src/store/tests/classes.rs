use std::time::Duration;

use sqlx::{Connection, Executor};

use super::support::{
    TestDatabase, add, expire_after, key, new_class, pupil, result, series, settings, settle, until,
};
use crate::records::{ClassChange, ClassId, ClassResult, ClassSettings, MAX_PUPILS, Pupil, StoredClass};
use crate::store::classes::MAX_CLASSES;
use crate::store::lists::MAX_QUEUED_LISTS;
use crate::store::{FoundClass, Store, StoreError};
use crate::words::Secret;

on_both_engines!(
    a_class_comes_back_whole_after_a_restart,
    a_class_is_found_by_its_code_or_its_key,
    a_code_and_a_key_can_be_replaced,
    what_the_teacher_was_not_shown_is_undone,
    classes_have_a_limit_that_disbanding_frees,
    pupils_have_a_limit_that_removing_frees,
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
    let id = store.create_class("CDFHJKMN", key(1), settings()).await.unwrap();
    let new = StoredClass {
        pupils_with_results: Default::default(),
        id,
        code: "CDFHJKMN".into(),
        key_hash: key(1),
        settings: settings(),
        pupils: vec![],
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
    };
    let pupils = vec![pupil("Ann"), Pupil { score: 2, points: 15, ..pupil("ZOË") }];
    store.change_class(id, ClassChange::Settings(settings.clone()));
    for pupil in [pupil("Zoë"), pupils[0].clone(), pupils[1].clone()] {
        store.change_class(id, ClassChange::Pupil(pupil));
    }
    store.replace_list(id, list()[..1].to_vec()).await.unwrap();
    store.replace_list(id, list()).await.unwrap();
    store.close().await;

    let store = test.open();
    assert_eq!(load(&store, id).await, StoredClass { settings, pupils, list: Some(list()), ..new });
}

async fn a_class_is_found_by_its_code_or_its_key(test: TestDatabase) {
    let store = test.open();
    let (id, _other) = (new_class(&store, 1, &[]).await, new_class(&store, 2, &[]).await);
    assert_eq!(store.find_class("code1").await, Ok(Some(FoundClass { id, is_host: false })));
    assert_eq!(store.find_class("key1").await, Ok(Some(FoundClass { id, is_host: true })));
    for wrong in ["", "CODE", "CODE3", "CODE%", "CODE1\0", "' OR ''='"] {
        assert_eq!(store.find_class(wrong).await, Ok(None));
    }
    assert_eq!(store.create_class("CODE1", key(3), settings()).await, Err(StoreError::CodeInUse));
    assert_eq!(test.rows("classes").await, 2);
}

async fn a_code_and_a_key_can_be_replaced(test: TestDatabase) {
    let store = test.open();
    let (id, _other) = (new_class(&store, 1, &[]).await, new_class(&store, 2, &[]).await);
    assert_eq!(store.replace_code(id, "CODE1", "CODE2").await, Err(StoreError::CodeInUse));
    store.replace_code(id, "CODE1", "CODE3").await.unwrap();
    store.replace_key(id, key(1), key(3)).await.unwrap();
    assert_eq!(store.replace_key(id, key(1), key(4)).await, Err(StoreError::NotFound));
    for (typed, found) in [("CODE1", None), ("KEY1", None), ("CODE3", Some(id)), ("KEY3", Some(id))] {
        assert_eq!(store.find_class(typed).await.unwrap().map(|class| class.id), found, "{typed}");
    }
}

async fn what_the_teacher_was_not_shown_is_undone(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &[]).await;
    let before = load(&store, id).await;

    // She has gone by the time that it is committed.
    let unseen = store.replace_key(id, key(1), key(2));
    assert_eq!(load(&store, id).await.key_hash, key(2));
    drop(unseen);
    assert_eq!(load(&store, id).await, before);

    // She is told that it failed.
    let lock = test.lock("classes").await;
    let (new_key, code, list, class) = tokio::join!(
        store.replace_key(id, key(1), key(2)),
        store.replace_code(id, "CODE1", "CODE2"),
        store.replace_list(id, list()),
        store.create_class("CODE3", key(3), settings()),
    );
    assert!([new_key, code, list, class.map(drop)].iter().all(|told| *told == Err(StoreError::Unavailable)));
    let failures = store.statistics().failures;
    until(async || store.statistics().failures > failures + 2).await;
    lock.close().await.unwrap();
    settle(&store).await;
    assert_eq!(load(&store, id).await, before);
    assert_eq!(test.rows("classes").await, 1);
}

async fn classes_have_a_limit_that_disbanding_frees(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &[]).await;
    let bytes = if test.is_sqlite() { "BLOB" } else { "BYTEA" };
    let values = format!("n, 'C' || n, CAST('K' || n AS {bytes}), 0, '', '', NULL, NULL, 0, 0");
    test.execute(format!("{} INSERT INTO classes SELECT {values} FROM series", series(MAX_CLASSES - 1)))
        .await;
    assert_eq!(store.create_class("CODE2", key(2), settings()).await, Err(StoreError::TooManyClasses));
    assert!(store.disband(id).await);
    new_class(&store, 2, &[]).await;
}

async fn pupils_have_a_limit_that_removing_frees(test: TestDatabase) {
    let store = test.open();
    let id = new_class(&store, 1, &["Ann"]).await;
    for number in 1..MAX_PUPILS {
        store.change_class(id, ClassChange::Pupil(pupil(&format!("Pupil{number}"))));
    }
    settle(&store).await;
    assert!(!store.change_class(id, ClassChange::Pupil(pupil("Bob"))).await);
    assert!(store.change_class(id, ClassChange::Pupil(Pupil { score: 1, ..pupil("Ann") })).await);
    store.change_class(id, ClassChange::RemovePupil("ANN".into()));
    assert!(store.change_class(id, ClassChange::Pupil(pupil("Bob"))).await);
    assert_eq!(load(&store, id).await.pupils.len(), MAX_PUPILS);
}

async fn removing_and_disbanding_erase_that_much_and_no_more(test: TestDatabase) {
    let store = test.open();
    let classes = [new_class(&store, 1, &["Ann", "Bob"]).await, new_class(&store, 2, &["Ann", "Bob"]).await];
    for id in classes {
        store.replace_list(id, list()).await.unwrap();
        add(&store, id, [result(1, "Ann", "cat"), result(2, "Bob", "cat")]).await;
    }
    let rows = async || [test.rows("lists").await, test.rows("pupils").await, test.rows("results").await];
    let id = classes[0];
    assert!(store.change_class(id, ClassChange::RemovePupil("ANN".into())).await);
    assert!(!store.change_class(id, ClassChange::Result(result(3, "Ann", "dog"))).await);
    assert_eq!(rows().await, [2, 3, 3]);

    assert!(store.disband(id).await);
    assert!(!store.change_class(id, ClassChange::Pupil(pupil("Bob"))).await);
    assert_eq!(store.replace_list(id, list()).await, Err(StoreError::NotFound));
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
    store.replace_list(classes[3], list()).await.unwrap();
    add(&store, classes[4], [result(1, "Ann", "cat")]).await;
    test.execute("UPDATE classes SET used = used - 5 * 86400000").await;
    load(&store, classes[1]).await;
    assert!(store.change_class(classes[2], ClassChange::Settings(settings())).await);

    for (days, left) in [(8, 5), (10, 4), (15, 2), (394, 2), (396, 0)] {
        expire_after(&store, days).await;
        assert_eq!(test.rows("classes").await, left, "{days}");
    }
    assert_eq!(test.rows("results").await + test.rows("pupils").await + test.rows("lists").await, 0);
}

#[tokio::test]
async fn only_a_few_lists_wait_for_the_database() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let id = new_class(&store, 1, &[]).await;
    let lock = test.lock("classes").await;
    let waiting: Vec<_> = (0..MAX_QUEUED_LISTS).map(|_| store.replace_list(id, list())).collect();
    let refused = futures::FutureExt::now_or_never(store.replace_list(id, list()));
    assert_eq!(refused, Some(Err(StoreError::Unavailable)));
    drop((waiting, lock));
    settle(&store).await;
    assert_eq!(store.replace_list(id, list()).await, Ok(()));
}

/// Enough rows that SQLite moves them from page to page, which is where copies could be left.
#[tokio::test]
async fn what_is_erased_leaves_no_trace_in_the_files() {
    let test = TestDatabase::sqlite();
    let store = test.open();
    let names = ["Zebedee", "Quentin", "Ann", "Bob", "Cy"];
    let id = new_class(&store, 1, &names).await;
    store.replace_list(id, list()).await.unwrap();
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
    assert!(store.disband(id).await);
    assert!(holds_any(&["Quentin"]));
    reader.close().await.unwrap();
    until(async || !holds_any(&["Quentin", "QUENTIN", "Mrs Patel", "CODE1", "au lait"])).await;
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
