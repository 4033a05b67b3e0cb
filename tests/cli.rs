//! The subcommands that need no server, and failures at start-up.

use std::io::Write;
use std::process::Stdio;

use assert_cmd::Command;

const WORDHALL: &str = env!("CARGO_BIN_EXE_wordhall");

/// Returns the exit code, stdout and stderr.
fn run(arguments: &[&str], stdin: &str) -> (i32, String, String) {
    let output = Command::new(WORDHALL).args(arguments).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn file_of(text: &str) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}

#[test]
fn find_prints_only_words_and_exits_like_grep() {
    let (code, words, errors) = run(&["find", "5", "pattern", "pp"], "");
    assert_eq!((code, errors.as_str()), (0, ""));
    assert!(words.starts_with("apple\napply\nhappy\n"), "{words}");
    assert_eq!(run(&["find", "_qq_"], ""), (1, String::new(), String::new()));
    let complaint = "wordhall: \"cat\" is not a length or a board. Try: find 5 letters at\n";
    assert_eq!(run(&["find", "5 cat"], ""), (2, String::new(), complaint.to_owned()));
    assert_eq!(run(&["find", "5", "--dictionary", "missing.txt"], "").0, 2);
}

#[test]
fn a_classroom_that_no_pupil_could_reach_does_not_start() {
    for web in ["4081", "127.0.0.1:4081", "[::1]:4081"] {
        let (code, said, errors) = run(&["classroom", "--web", web], "");
        assert_eq!((code, said.as_str()), (1, ""));
        assert!(errors.contains("--web 0.0.0.0:4081"), "{errors}");
    }
}

#[test]
fn with_no_server_the_help_for_rooms_says_that_they_need_one() {
    assert!(run(&["play"], "help class\n").1.contains("That needs a server."));
}

#[test]
fn a_board_as_it_is_shown_prints_whole_answers() {
    let (code, answers, errors) = run(&["find", "__N'T ST__ _EL_E__N_!", "called", "rstlne"], "");
    assert_eq!((code, answers.lines().next(), errors.as_str()), (0, Some("don't stop believing!"), ""));
    let (code, answers, _) = run(&["find", "___", "____"], "");
    assert_eq!((code, answers.lines().count()), (0, 100));
    assert!(run(&["best", "SALT & _E__ER called rstlne"], "").1.starts_with("Best letter: P\n"));
}

#[test]
fn a_word_that_nothing_fits_is_named_and_is_a_failure() {
    let dictionary = file_of("cot\ncat\ndog\n");
    let find = |query| run(&["find", query, "--dictionary", dictionary.path().to_str().unwrap()], "");
    let complaint = "wordhall: nothing fits word 2, _qq_\n".to_owned();
    assert_eq!(find("c_t/__g"), (0, "cat\ncot\ndog\n".to_owned(), String::new()));
    assert_eq!(find("c_t/_qq_"), (1, "cat\ncot\n".to_owned(), complaint.clone()));
    assert_eq!(find("c_t _qq_"), (1, "cat _qq_\ncot _qq_\n".to_owned(), complaint));
}

#[test]
fn a_tip_goes_to_stderr() {
    for (query, word, tip) in [("6 letters banana", "branch", "anagram banana"), ("_a_ __t", "cat", "called")]
    {
        let (code, words, errors) = run(&["find", query], "");
        assert_eq!((code, words.lines().next()), (0, Some(word)));
        assert!(errors.contains(tip) && errors.lines().count() == 1, "{errors}");
    }
}

#[test]
fn best_prints_its_reply() {
    let dictionary = file_of("2\nhappy/S\nHarpy\n");
    let best = |board| run(&["best", board, "--dictionary", dictionary.path().to_str().unwrap()], "");
    assert_eq!(best("_app_"), (0, "Best letter: H\n1 word fits.\n".to_owned(), String::new()));
    assert_eq!((best("_z_").0, best("letters a").0), (1, 2));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for arguments in [&["find", "not", "q"][..], &["best", "_app_"], &["play"], &["licences"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(WORDHALL);
        let output = command.args(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn play_uses_lf_and_no_colour_in_a_pipe_and_answers_an_unfinished_last_line() {
    let words = file_of("otter\n");
    let (code, screen, errors) =
        run(&["play", "--words", words.path().to_str().unwrap()], "1\r\n\u{feff}OTTER");
    assert_eq!((code, errors.as_str()), (0, ""));
    assert!(screen.contains("You won!") && screen.ends_with("\nagain> ") && !screen.contains(['\r', '\x1b']));
}

#[test]
fn a_flag_can_come_from_the_environment() {
    let output = Command::new(WORDHALL).arg("play").env("WORDHALL_STYLE", "json").output().unwrap();
    assert!(output.stdout.starts_with(b"{\"prompt\":\"menu\""));
}

#[test]
fn a_start_up_failure_is_one_line_with_a_remedy() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, empty) = (taken.local_addr().unwrap().to_string(), file_of(""));
    for (arguments, expected) in [
        (&["--listen", &address][..], "the port is in use"),
        (&["serve", "--listen", "0", "--words", empty.path().to_str().unwrap()], "empty"),
    ] {
        let (code, _, errors) = run(arguments, "");
        assert!(code == 1 && errors.lines().count() == 1 && errors.contains(expected), "{errors}");
    }
}

#[test]
fn licences_has_ours_the_word_lists_and_those_of_what_is_linked() {
    let (code, notices, errors) = run(&["licences"], "");
    assert_eq!((code, errors.as_str()), (0, ""));
    assert!(
        notices.contains(include_str!("../LICENSE")) && notices.contains(include_str!("../data/NOTICES.txt"))
    );
    for expected in
        ["tokio 1.", "ring 0.", "BoringSSL", "\nSQLite\n", "Rust standard library", "END OF TERMS"]
    {
        assert!(notices.contains(expected), "{expected}");
    }
    assert!(!notices.contains("proptest") && notices.len() < 120_000, "{}", notices.len());
    assert_eq!(run(&["licenses"], "").1, notices);
}
