use std::sync::{Arc, LazyLock};
use std::time::{Instant, SystemTime};

use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::games::CATALOGUE;
use crate::library::Library;
use crate::protocol::Style;
use crate::testing::{library_of, seeded};
use crate::words::{Deck, Secret};

mod saving;
mod spelling_test;
mod world;

/// A small dictionary keeps `best` and `evil` quick.
static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let dictionary = "cat cot cut bat bet tab act café face fact quit board hoard";
    let words = ["cat", "quit", "guess", "skip", "ice cream", "straße", "кошка", "mp3", "a"];
    let puzzles =
        ["ice cream", "cat", "quit the board"].map(|phrase| Secret::new(phrase, "", "Thing").unwrap());
    library_of(&words)
        .with_puzzle_list(puzzles.into())
        .with_dictionary_words(dictionary.split(' ').map(String::from).collect())
        .into()
});

fn transcript(seed: u64, style: Style, lines: &[String]) -> Vec<String> {
    let mut dialogue = Dialogue::new(Arc::clone(&LIBRARY), seed, style);
    let say = |line: &String| (!dialogue.is_over()).then(|| dialogue.say(line, SystemTime::UNIX_EPOCH));
    lines.iter().map_while(say).collect()
}

/// Reaches every game in the catalogue, and every command that keeps the style.
fn script() -> impl Strategy<Value = Vec<String>> {
    let games: Vec<String> = CATALOGUE.iter().map(|kind| format!("/{}", kind.name)).collect();
    let names: Vec<&str> =
        commands::all().map(|command| command.name).filter(|&name| name != "quit").collect();
    let command = ("/?", prop::sample::select(names), "( (3|easy|_a_|not e|cat))?");
    let line = prop_oneof![
        2 => prop::sample::select(games),
        4 => command.prop_map(|(slash, name, arguments)| format!("{slash}{name}{arguments}")),
        16 => "[a-z]",
        4 => "yes|no|1|2|3|/?guess|/?guess cat|/guess 42|cat|cot|icecream|_a_|give up|skip|clue|play|[?]",
        4 => "spin|spin|buy [ae]|solve (cat|icecream)|pass|cdma|/done",
        2 => ".{0,8}",
    ];
    prop::collection::vec(line, 1..80)
}

fn is_prompt(line: &str) -> bool {
    line.split_once("> ").is_some_and(|(name, _)| name.bytes().all(|byte| byte.is_ascii_lowercase()))
}

fn without_ink(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    let bare = parts.fold(first, |bare, part| bare + part.split_once('m').unwrap().1);
    bare.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn refused_input_changes_nothing(seed: u64, lines in script()) {
        let is_refused = |reply: &String| {
            serde_json::from_str::<Value>(reply).unwrap()["blocks"][0]["refused"] == true
        };
        let replies = transcript(seed, Style::Json, &lines);
        let (accepted, expected): (Vec<_>, Vec<_>) =
            lines.into_iter().zip(replies).filter(|(_, reply)| !is_refused(reply)).unzip();
        prop_assert_eq!(transcript(seed, Style::Json, &accepted), expected);
    }

    #[test]
    fn a_view_ends_each_reply_and_changes_no_fact_in_it(seed: u64, lines in script()) {
        let facts = |first: &str| -> Vec<Vec<Value>> {
            let others = lines.iter().filter(|line| !line.contains("view") || line.contains("review"));
            let lines: Vec<String> = [first.to_owned()].into_iter().chain(others.cloned()).collect();
            let blocks_without_text = |reply: &String| {
                let mut blocks: Vec<Value> =
                    serde_json::from_value(serde_json::from_str::<Value>(reply).unwrap()["blocks"].take()).unwrap();
                blocks.iter_mut().for_each(|block| block["text"] = Value::Null);
                blocks
            };
            transcript(seed, Style::Json, &lines)[1..].iter().map(blocks_without_text).collect()
        };
        for (mut with_view, without) in facts("view").into_iter().zip(facts("score")) {
            prop_assert_eq!(with_view.pop().map(|mut block| block["type"].take()), Some("view".into()));
            prop_assert_eq!(with_view, without);
        }
    }

    #[test]
    fn the_same_seed_gives_the_same_transcript_with_or_without_colour(seed: u64, lines in script()) {
        let bare = |style| transcript(seed, style, &lines).iter().map(|reply| without_ink(reply)).collect::<Vec<_>>();
        prop_assert_eq!(bare(Style::Plain), bare(Style::Color));
    }

    #[test]
    fn every_reply_fits_a_terminal_and_has_one_prompt(seed: u64, lines in script()) {
        for style in [Style::Plain, Style::Spoken] {
            for reply in transcript(seed, style, &lines) {
                let lines: Vec<&str> = reply.lines().collect();
                prop_assert_eq!(lines.iter().position(|line| is_prompt(line)), Some(lines.len() - 1), "{}", reply);
                prop_assert!(lines.len() > 1 && !reply.contains(|c: char| c.is_control() && c != '\n'));
                prop_assert!(!(reply.contains("won") && reply.contains("lost")));
                if style == Style::Spoken {
                    prop_assert!(!reply.contains(['_', '|']), "{reply}");
                } else {
                    prop_assert!(lines.len() <= 24 && lines.iter().all(|line| line.chars().count() < 80), "{reply}");
                }
            }
        }
    }
}

/// Plays `lines`, and tells for each what kind of search it needed, if any.
fn searches_for<const N: usize>(lines: [&str; N]) -> [Option<&'static str>; N] {
    let library: Arc<Library> = Library::embedded().into();
    let mut session = Session::new(Arc::clone(&library), Deck::new(1, 1), Style::Plain, true);
    lines.map(|line| {
        let (now, mut out) =
            (Moment { instant: Instant::now(), wall: SystemTime::UNIX_EPOCH }, Output::default());
        session.handle(Event::Input(Input::Line(line.to_owned())), now, &mut out);
        let mut kind = None;
        while let Some(effect) = out.next_effect() {
            if let Effect::Search(search) = effect {
                kind = Some(if search.is_move() { "move" } else { "advice" });
                session.handle(Event::Answer(Answer::Found(search.run(&library).into())), now, &mut out);
            }
        }
        kind
    })
}

#[test]
fn advice_and_evil_moves_leave_the_io_thread_and_other_moves_do_not() {
    let lines = [" BEST _a_", "hangman", "e", "/best", "/evil", "e", "7", "quit"];
    let expected = [Some("advice"), None, None, Some("advice"), None, Some("move"), None, None];
    assert_eq!(searches_for(lines), expected);
}

#[test]
fn every_finder_query_leaves_the_io_thread_even_to_be_parsed() {
    let racks = format!("find{}", " from abcdefghijklmnopqrstuvwxyz????".repeat(8));
    let queries = [&racks, "more", "find _a_", "find _a_/_o_", "find [", "best ["];
    assert_eq!(searches_for(queries), [Some("advice"); 6]);
    assert_eq!(searches_for(["find", "5", "letters", "at"]), [None, None, None, Some("advice")]);
    assert_eq!(searches_for(["find", "5", "pattern", "pp"]), [None, None, None, Some("advice")]);
    assert_eq!(searches_for(["hangman", "/find"]), [None, Some("advice")]);
}

#[test]
fn a_review_searches_once_for_each_guess_as_advice() {
    let library: Arc<Library> = library_of(&["cat"]).into();
    let mut session = Session::new(Arc::clone(&library), Deck::new(1, 1), Style::Plain, true);
    let (now, mut out) =
        (Moment { instant: Instant::now(), wall: SystemTime::UNIX_EPOCH }, Output::default());
    for line in ["hangman", "e", "a", "cat", "review"] {
        session.handle(Event::Input(Input::Line(line.to_owned())), now, &mut out);
    }
    let mut searches = 0;
    while let Some(effect) = out.next_effect() {
        if let Effect::Search(search) = effect {
            assert!(!search.is_move());
            searches += 1;
            session.handle(Event::Answer(Answer::Found(search.run(&library).into())), now, &mut out);
        }
    }
    assert_eq!(searches, 3);
}

#[test]
fn a_bare_code_joins_its_room() {
    let mut session = Session::new(Arc::clone(&LIBRARY), Deck::new(1, 1), Style::Plain, true);
    for (line, code) in [("cdf234", "cdf234"), ("CDFHJK79 Ann", "CDFHJK79")] {
        let (now, mut out) =
            (Moment { instant: Instant::now(), wall: SystemTime::UNIX_EPOCH }, Output::default());
        session.handle(Event::Input(Input::Line(line.to_owned())), now, &mut out);
        let Some(Effect::Enter(enter)) = out.next_effect() else { panic!("{line}") };
        let RoomChoice::Existing(code_or_key) = enter.room else { panic!("{line}") };
        assert!(code_or_key.eq_ignore_ascii_case(code));
    }
}

#[test]
fn a_refused_guess_leaves_the_finders_question_open() {
    let lines = ["hello", "/find", "/guess 42", "3"].map(String::from);
    let replies = transcript(1, Style::Plain, &lines);
    assert!(replies[2].ends_with("length> ") && replies[3].ends_with("choice> "), "{replies:?}");
}

#[test]
fn a_new_evil_game_avoids_the_word_of_the_one_that_it_abandons() {
    for seed in 0..50 {
        let mut lines = vec!["/evil 3".to_owned(); 12];
        lines.insert(3, "z".to_owned());
        let replies = transcript(seed, Style::Plain, &lines).concat();
        let words: Vec<&str> = replies.split("The word was ").skip(1).map(|rest| &rest[..3]).collect();
        assert_eq!(words.len(), 11);
        assert!(words.windows(2).all(|pair| pair[0] != pair[1]), "{words:?}");
    }
}
