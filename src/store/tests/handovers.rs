use super::support::{TestDatabase, expire_after, key, new_class, settle};
use crate::store::{Handover, RoomId, Store, Subject};

on_both_engines!(
    a_handover_is_found_by_any_instance_until_it_is_erased,
    a_handover_lapses_after_ten_minutes,
    a_class_is_handed_over_only_by_its_last_holder,
);

fn friends() -> RoomId {
    RoomId::Friends { code: "CDFHJK".into(), key_hash: key(7) }
}

async fn hand_over(store: &Store, subject: &Subject, state: &str) {
    assert!(store.hand_over(Handover { subject: subject.clone(), state: state.into() }).await);
}

async fn a_handover_is_found_by_any_instance_until_it_is_erased(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    let (visit, room) = (Subject::Visit(key(1)), Subject::Room(friends()));
    for subject in [&visit, &room] {
        hand_over(&one, subject, "older").await;
        hand_over(&one, subject, r#"{"name":"Zoë \"Z\"\n"}"#).await;
        assert_eq!(two.find_handover(subject).await.unwrap().unwrap(), r#"{"name":"Zoë \"Z\"\n"}"#);
    }
    for (typed, found) in [("cdfhjk", true), ("key7", true), ("key1", false), ("\0", false)] {
        assert_eq!(two.find_handed_over_room(typed).await, Ok(found.then(friends)), "{typed}");
    }
    two.erase_handover(&visit);
    settle(&two).await;
    assert_eq!((one.find_handover(&visit).await, test.rows("handovers").await), (Ok(None), 1));
}

async fn a_handover_lapses_after_ten_minutes(test: TestDatabase) {
    let store = test.open();
    let (asked_for, forgotten) = (Subject::Visit(key(1)), Subject::Visit(key(2)));
    for subject in [&asked_for, &forgotten] {
        hand_over(&store, subject, "{}").await;
    }
    test.execute("UPDATE handovers SET saved_at = saved_at - 9 * 60000").await;
    expire_after(&store, 0).await;
    assert!(store.find_handover(&asked_for).await.unwrap().is_some());

    test.execute("UPDATE handovers SET saved_at = saved_at - 60001").await;
    assert_eq!(store.find_handover(&asked_for).await, Ok(None));
    settle(&store).await;
    assert_eq!(test.rows("handovers").await, 1);
    expire_after(&store, 0).await;
    assert_eq!(test.rows("handovers").await, 0);
}

async fn a_class_is_handed_over_only_by_its_last_holder(test: TestDatabase) {
    let (one, two) = (test.open(), test.open());
    let class = RoomId::Class(new_class(&one, 1, &[]).await);
    let _lease = two.claim(class.clone(), None).await.unwrap();
    let subject = Subject::Room(class);
    hand_over(&two, &subject, "fresh").await;
    hand_over(&one, &subject, "stale").await;
    assert_eq!(one.find_handover(&subject).await.unwrap().unwrap(), "fresh");
}
