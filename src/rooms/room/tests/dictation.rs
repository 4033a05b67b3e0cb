use std::time::SystemTime;

use super::classes::{class_of, deal, results};
use super::*;
use crate::protocol::Outcome;
use crate::records::{MAX_PUPILS, ResultKind};

const WORDS: [&str; 4] = ["otter", "heron", "badger", "stoat"];

/// The teacher is 1, and the pupils 2, 3, ...
fn test_of(pupils: &[&str]) -> Room {
    let mut room = class_of(pupils, &WORDS);
    ask(&mut room, 1, Request::Test("".into()), 0).unwrap();
    room
}

fn next(room: &mut Room, seconds: u64) {
    let host = room.host.unwrap();
    ask(room, host, Request::NextWord(None), seconds).unwrap();
}

fn answer_rightly(room: &mut Room, id: PlayerId, number: usize, seconds: u64) {
    let line = format!("{number} {}", room.snapshot().read_out[number - 1].word());
    play(room, id, &line, seconds);
}

/// Each pupil's name, and for each word that counts its number and whether it was right.
fn papers(room: &Room) -> Vec<String> {
    let paper = |entry: &Entry| {
        let marks = entry
            .corrections
            .iter()
            .map(|word| format!(" {}{}", word.index + 1, if word.is_right { '+' } else { '-' }));
        format!("{}{}", entry.member.name, marks.collect::<String>())
    };
    room.history.back().unwrap().entries.iter().map(paper).collect()
}

#[test]
fn a_test_has_up_to_twenty_different_words() {
    let many: Vec<String> = ('a'..='z').map(|letter| format!("{letter}ing")).collect();
    for (list, expected) in [(many.iter().map(String::as_str).collect(), 20), (vec!["cat", "dog", "cat"], 2)]
    {
        let mut room = class_of(&["Ann"], &list);
        ask(&mut room, 1, Request::Test("".into()), 0).unwrap();
        while room.running.is_some() {
            next(&mut room, 1);
        }
        let mut words: Vec<String> = results(&mut room).into_iter().map(|result| result.word).collect();
        assert_eq!(words.len(), expected);
        words.sort();
        words.dedup();
        assert_eq!(words.len(), expected);
    }
}

#[test]
fn a_pupil_is_marked_on_the_words_that_they_were_there_for_or_answered() {
    let mut room = test_of(&["Stayed", "Left", "Returned"]);
    answer_rightly(&mut room, 4, 1, 1);
    room.leave(4, Departure::Left, at(1));
    next(&mut room, 2);
    room.leave(3, Departure::Dropped, at(3));
    next(&mut room, 4);
    for (id, name) in [(5, "Late"), (6, "Keen"), (7, "Returned"), (8, "Peeped")] {
        join(&mut room, id, name, false, 5).unwrap();
    }
    answer_rightly(&mut room, 6, 1, 6);
    room.leave(8, Departure::Left, at(6));
    ask(&mut room, 1, Request::Stop, 7).unwrap();
    assert_eq!(papers(&room), ["Keen 1+ 3-", "Late 3-", "Left 1-", "Returned 1+ 2- 3-", "Stayed 1- 2- 3-"]);
}

#[test]
fn results_are_kept_only_at_the_end_each_once_and_all_at_one_time() {
    let mut room = test_of(&["Ann", "Bob"]);
    answer_rightly(&mut room, 3, 1, 4);
    play(&mut room, 2, "1 first|1 second", 5);
    room.leave(3, Departure::Dropped, at(6));
    next(&mut room, 10);
    assert_eq!(results(&mut room), []);
    ask(&mut room, 1, Request::Stop, 20).unwrap();
    let kept = results(&mut room);
    let facts: Vec<_> = kept
        .iter()
        .map(|result| {
            (result.pupil.name.as_str(), result.outcome, result.seconds, result.wrong_answers.concat())
        })
        .collect();
    let (won, lost) = (Outcome::Won, Outcome::Lost);
    assert_eq!(
        facts,
        [("Ann", lost, 5, "second".into()), ("Ann", lost, 0, String::new()), ("Bob", won, 4, String::new())]
    );
    assert!(kept.iter().all(|result| (result.kind, result.time) == (ResultKind::Test, kept[0].time)));
    assert!(kept[0].id != kept[1].id && kept[0].id != kept[2].id);
    assert_eq!(scores(&room), ["Mrs Patel 0", "Ann 0"]);
}

#[test]
fn a_test_outlasts_everyone_dropping() {
    let mut room = test_of(&["Ann"]);
    answer_rightly(&mut room, 2, 1, 1);
    for id in [2, 1] {
        room.leave(id, Departure::Dropped, at(2));
    }
    join(&mut room, 3, "", true, 900).unwrap();
    next(&mut room, 901);
    join(&mut room, 4, "Ann", false, 902).unwrap();
    ask(&mut room, 3, Request::Stop, 903).unwrap();
    assert_eq!(papers(&room), ["Ann 1+ 2-"]);
}

#[test]
fn a_forgotten_test_is_marked_after_half_an_hour_on_one_word_and_an_empty_class_then_closes() {
    let mut room = test_of(&["Ann"]);
    next(&mut room, 100);
    for id in [2, 1] {
        room.leave(id, Departure::Left, at(200));
    }
    assert_eq!(room.next_deadline(), Some(at(1900)));
    room.tick(at(1900));
    assert!(room.is_closed());
    assert_eq!(results(&mut room).len(), 1);
}

#[test]
fn after_a_restart_whoever_stays_away_is_marked_as_far_as_they_got() {
    let mut room = test_of(&["Slow", "Gone", "Blank"]);
    for id in [2, 3] {
        answer_rightly(&mut room, id, 1, 1);
    }
    let (mut room, _) =
        Room::restore(&room.save(at(2)), Arc::clone(&room.library), SystemTime::UNIX_EPOCH).unwrap();
    room.expect_members(at(2));
    join(&mut room, 5, "", true, 3).unwrap();
    next(&mut room, 4);
    next(&mut room, 5);
    join(&mut room, 6, "Slow", false, 300).unwrap();
    ask(&mut room, 5, Request::Stop, 301).unwrap();
    assert_eq!(papers(&room), ["Gone 1+", "Slow 1+ 2- 3-"]);
    assert_eq!(results(&mut room).len(), 4);
}

#[test]
fn names_that_come_and_go_in_a_test_cannot_outnumber_the_class() {
    let mut room = test_of(&["Ann"]);
    for id in 10..10 + 2 * MAX_PUPILS as u64 {
        if join(&mut room, id, &format!("P{id}"), false, 1).is_ok() {
            room.leave(id, Departure::Left, at(1));
        }
    }
    assert_eq!(room.running.as_ref().unwrap().round.entries.len(), MAX_PUPILS);
}

#[test]
fn a_test_is_a_running_round() {
    let mut room = test_of(&["Ann"]);
    for request in [deal(), Request::Test("".into())] {
        assert_eq!(ask(&mut room, 1, request, 1), Err(Refusal::RoundRunning));
    }
    assert_eq!(ask(&mut room, 2, Request::NextWord(None), 1), Err(Refusal::NotHost));
    room.leave(1, Departure::Dropped, at(1));
    let practice = Request::Practice { topic: "".into(), solved: Box::default() };
    assert_eq!(ask(&mut room, 2, practice, 2), Err(Refusal::RoundRunning));
}

#[test]
fn an_answer_is_marked_as_a_try_at_spell_is() {
    for (word, right, wrong) in [
        ("élève", "Élève", "eleve"),
        ("it's", "it’s", "its"),
        ("a lot", "a-lot", "alot"),
        ("(to) knit", "knit", "to"),
    ] {
        let mut room = class_of(&["Right", "Wrong"], &[word]);
        ask(&mut room, 1, Request::Test("".into()), 0).unwrap();
        play(&mut room, 2, &format!("1 {wrong}|1 {right}"), 1);
        play(&mut room, 3, &format!("1 {right}|1 {wrong}"), 1);
        next(&mut room, 2);
        assert_eq!(papers(&room), ["Right 1+", "Wrong 1-"], "{word}");
    }
}
