//! Databases as each release wrote them, which every later release must open whole.
//! They are never written again: a new schema adds a file.

use std::time::Duration;

use super::support::{TestDatabase, WIN, exported, key, result};
use crate::records::{ClassChange, ClassSettings, Dailies, Pupil, Record, StoredClass};
use crate::store::{RoomId, Store};
use crate::words::Secret;

/// Its rows were last used in the year 2200, so that they do not expire.
const SCHEMA_3: &[u8] = include_bytes!("schema-3.db");

#[tokio::test]
async fn a_backup_of_schema_3_is_exported_without_being_upgraded() {
    let test = TestDatabase::sqlite();
    std::fs::write(test.path(), SCHEMA_3).unwrap();
    let store = Store::open_to_read(test.database.clone()).unwrap();
    let id = store.find_class("KEY2").await.unwrap().unwrap().id;
    assert_eq!(exported(&store, id).await.lines().count(), 3);
    store.close().await;
    assert!(std::fs::read(test.path()).unwrap() == SCHEMA_3);
}

#[tokio::test]
async fn a_database_of_schema_3_opens_whole() {
    let test = TestDatabase::sqlite();
    std::fs::write(test.path(), SCHEMA_3).unwrap();
    let store = test.open();

    let record = Record {
        played: 70,
        wins: 36,
        losses: 30,
        streak: 9,
        best_streak: 20,
        wins_by_misses: [1, 2, 3, 4, 5, 6, 7, 8],
        dailies: Some(Box::new(Dailies {
            closed_through: Some(20_000),
            closed_streak: 11,
            tries: Vec::new(),
        })),
        style: None,
    };
    assert_eq!(store.load_player(key(1)).await, Ok(Some(record)));
    assert!(store.record(key(1), WIN).await);

    let id = store.find_class("KEY2").await.unwrap().unwrap().id;
    let class = StoredClass {
        id,
        code: "CODE2".into(),
        key_hash: key(2),
        bans: Vec::new(),
        settings: ClassSettings {
            owner: "Mrs Patel".into(),
            game: "spell".into(),
            topic: Some("Café".into()),
            timer: Some(Duration::from_secs(90)),
            locked: true,
            rounds_played: 7,
            title: None,
            language: None,
        },
        pupils: vec![
            Pupil { key: "ANN".into(), name: "Ann".into(), score: 1, points: 10 },
            Pupil { key: "ZOË".into(), name: "Zoë".into(), score: 0, points: 2 },
        ],
        pupils_with_results: ["ANN".into(), "ZOË".into()].into(),
        list: Some(vec![
            Secret::new("crème", "It is \"poured\"", "Café").unwrap().with_also(["lait"]),
            Secret::new("cat", "", "").unwrap(),
        ]),
    };
    assert_eq!(store.load_class(id).await, Ok(Some(class)));
    assert_eq!(
        exported(&store, id).await,
        "time,kind,game,topic,word,player,result,misses,seconds,wrong_answers\n\
        2026-01-01T00:00:01Z,round,spell,Pets,cat,Ann,won,0,9,\n\
        2026-01-01T00:00:02Z,practice,spell,Café,crème,Zoë,lost,3,40,creme; crem; krem\n"
    );
    assert_eq!(store.report(id, Some("CAFÉ")).await.unwrap().words.rows[0].word, "crème");

    let _lease = store.claim(RoomId::Class(id), None).await.unwrap();
    assert!(store.change_class(id, ClassChange::Result(result(9, "Ann", "dog"))).await);
}
