use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::games::CATALOGUE;
use crate::rooms::{Answer, Deal, Errand, Registry, Request};
use crate::screen::LineEnd;
use crate::testing::{library_of, seeded};
use crate::words::Selection;

/// A small dictionary keeps `best` and `evil` quick.
static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let dictionary = "cat cot cut bat bet tab act café face fact quit board hoard";
    let words = ["cat", "quit", "guess", "ice cream", "straße", "кошка", "mp3", "a"];
    library_of(&words).with_dictionary_words(dictionary.split(' ').map(String::from).collect()).into()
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
        4 => "yes|no|1|2|3|guess|guess cat|cat|cot|icecream|_a_|",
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

fn turn() -> Turn {
    Turn::at(Moment { instant: Instant::now(), wall: SystemTime::UNIX_EPOCH })
}

fn shown(session: &Session, turn: Turn) -> String {
    session.reply(turn, false).render(LineEnd::Lf)
}

#[tokio::test(start_paused = true)]
async fn a_member_who_misses_snapshots_still_gets_the_results_and_a_late_win_does_not_count() {
    let (registry, library) = (Arc::new(Registry::default()), Arc::new(library_of(&["cat"])));
    let (host, welcome) = registry.open(1, None, Arc::clone(&library), Deck::new(1, 1)).unwrap();
    let (mut seat, welcome) = registry.join(2, None, &welcome.code).unwrap();
    let mut session = Session::new(library, Deck::new(1, 2), Style::Plain, true);
    session.resume(Ok(Answer::Entered(welcome)), &mut turn());
    let deal = || drop(host.ask(Request::Deal(Deal::ToOthers(Selection::default()))).unwrap());

    deal();
    session.observe(seat.latest(), &mut turn());
    for _ in 0..30 {
        host.ask(Request::Stop).unwrap();
        deal();
    }
    let mut news = turn();
    session.observe(seat.latest(), &mut news);
    let news = shown(&session, news);
    for expected in ["You lost this one.\nRound 1 is over.", "Round 30 is over.", "Round 31 is on"] {
        assert!(news.contains(expected), "{news}");
    }

    tokio::time::advance(Duration::from_secs(180)).await;
    let mut late = turn();
    session.hear(&Input::Line("cat".to_owned()), &mut late);
    let Some(Errand::Ask(report)) = late.errand.take() else { panic!("a guess is reported") };
    session.resume(seat.ask(report), &mut late);
    session.observe(seat.latest(), &mut late);
    let late = shown(&session, late);
    assert!(late.contains("You lost") && !late.contains("won"), "{late}");
}

#[test]
fn only_advice_and_evil_moves_leave_the_io_thread() {
    let mut session = Session::new(Library::embedded().into(), Deck::new(1, 1), Style::Plain, true);
    let mut search_after = |setup: &str, line: &str| {
        session.hear(&Input::Line(setup.to_owned()), &mut turn());
        session.search_for(&Input::Line(line.to_owned()))
    };
    assert_eq!(search_after("", " BEST _a_"), Some(Search::Advice));
    assert_eq!(search_after("hangman", "e"), None);
    assert_eq!(search_after("", "/best"), Some(Search::Advice));
    assert_eq!(search_after("/evil", "e"), Some(Search::Move));
    assert_eq!(search_after("", "quit"), None);
}
