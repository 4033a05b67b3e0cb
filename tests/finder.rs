//! The finder's dialogues, compared with the readable files in `tests/snapshots`.

use std::io::Write;
use std::time::SystemTime;

use insta::assert_snapshot;
use serde_json::Value;
use wordhall::{Dialogue, Library, Style};

const NOW: SystemTime = SystemTime::UNIX_EPOCH;

fn dialogue(secret: &str, style: Style) -> Dialogue {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, "{secret}").unwrap();
    let library = Library::embedded().with_words(file.path(), |warning| panic!("{warning}")).unwrap();
    Dialogue::new(library.into(), 1, style)
}

/// `script` has `|` between its lines.
fn transcript(style: Style, script: &str) -> String {
    let mut dialogue = dialogue("happy", style);
    let turns: String =
        script.split('|').map(|line| format!("{line}\n{}", dialogue.say(line, NOW))).collect();
    format!("menu> {turns}").replace('\x1b', "\\e")
}

fn blocks(dialogue: &mut Dialogue, line: &str) -> Vec<Value> {
    let reply: Value = serde_json::from_str(&dialogue.say(line, NOW)).unwrap();
    reply["blocks"].as_array().unwrap().clone()
}

#[test]
fn a_phrase_in_each_style() {
    let script = "find S_LT & _E__ER _QQ_! called rstlne";
    let styles = [Style::Plain, Style::Color, Style::Spoken, Style::Json];
    assert_snapshot!(styles.map(|style| transcript(style, script)).join("\n\n"));
}

#[test]
fn phrases_and_tips() {
    let script = "find T_E _EST|best T_E _EST called rstlne|find _ood/l_ck|more|find __N'T|\
                  find qu__ __iz|find 4 letters jazz|find T_E called";
    assert_snapshot!(transcript(Style::Plain, script));
}

#[test]
fn each_word_of_a_phrase_shows_five_matches_and_promises_no_more() {
    let mut dialogue = dialogue("happy", Style::Json);
    let reply = blocks(&mut dialogue, "find _app_/_oo_");
    assert_eq!(reply[0]["phrases"].as_array().unwrap().len(), 10);
    for words in [&reply[2], &reply[4]] {
        assert_eq!(words["words"].as_array().unwrap().len(), 5);
        assert!(words["remaining"] == 0 && words["total"].as_u64() > Some(5), "{words}");
    }
    assert_eq!(blocks(&mut dialogue, "more")[0]["code"], "no_more");
}

#[test]
fn a_racks_first_page_is_full_and_longest_first() {
    let reply = blocks(&mut dialogue("happy", Style::Json), "find from retain?");
    let words = reply[0]["words"].as_array().unwrap();
    assert!(words.len() == 20 && words.iter().all(|word| word.as_str().unwrap().len() == 7), "{words:?}");
}

#[test]
fn a_games_phrase_gets_whole_answers() {
    let mut dialogue = dialogue("Don't give up!", Style::Json);
    for line in ["hangman", "t", "n", "e", "g", "u"] {
        blocks(&mut dialogue, line);
    }
    assert_eq!(blocks(&mut dialogue, "/find")[0]["phrases"][0], "don't give up!");
}

#[test]
fn every_example_in_help_finds_something() {
    let mut dialogue = dialogue("happy", Style::Json);
    let help = blocks(&mut dialogue, "help");
    let text = help.iter().find(|block| block["code"] == "examples").unwrap()["text"].as_str().unwrap();
    let pieces = text.lines().flat_map(|line| line.split("  ")).map(str::trim);
    let examples: Vec<&str> = pieces.filter(|piece| piece.starts_with("find ")).collect();
    assert!(examples.len() >= 7);
    for example in examples {
        let reply = blocks(&mut dialogue, example);
        assert!(reply.last().unwrap()["total"].as_u64() > Some(0), "{example}");
    }
}

#[test]
fn a_list_in_another_language_gets_no_advice_on_its_boards() {
    let mut dialogue = dialogue("Eichhörnchen", Style::Json);
    blocks(&mut dialogue, "hangman");
    for line in ["/best", "/find"] {
        assert_eq!(blocks(&mut dialogue, line)[0]["code"], "cannot_help");
    }
    assert_eq!(blocks(&mut dialogue, "/best _app_")[0]["code"], "best");
    blocks(&mut dialogue, "/evil 12");
    assert_eq!(blocks(&mut dialogue, "/best")[0]["code"], "best");
}
