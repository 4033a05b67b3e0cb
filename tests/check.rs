//! Runs `wordhall check` on lists as various programs save them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{io, process};

use assert_cmd::Command;
use assert_cmd::assert::Assert;

const WORDHALL: &str = env!("CARGO_BIN_EXE_wordhall");

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lists").join(name)
}

fn check(path: &Path) -> Assert {
    Command::new(WORDHALL).arg("check").arg(path).assert()
}

/// The stderr of a check that must fail and print no entry.
fn refusal(path: &Path) -> String {
    String::from_utf8(check(path).code(1).stdout("").get_output().stderr.clone()).unwrap()
}

#[test]
fn every_export_gives_the_same_entries() {
    for name in [
        "google-sheets.csv",
        "excel-semicolons.csv",
        "excel-unicode.txt",
        "anki.txt",
        "workbook.xlsx",
        "workbook.ods",
    ] {
        check(&fixture(name)).success().stdout(
            "heron\tWades, then stabs a fish\tbirds\n\
             jalapeño\tGreen and hot\tfood\n\
             sea lion\tBarks \"arf\" on the rocks\tmammals\n",
        );
    }
}

#[test]
fn the_encoding_and_the_columns_are_reported() {
    check(&fixture("excel-semicolons.csv")).stderr(
        "encoding: windows-1252\n\
         layout: semicolon-separated, header on line 3, word in column 3, hint in column 4, topic in column 2\n\
         3 usable, 0 skipped\n",
    );
}

#[test]
fn skipped_lines_are_explained_without_their_words() {
    check(&fixture("notepad.txt"))
        .success()
        .stdout("newt\tHas a crest, in spring\t\nwater boatman\tRows on its back\t\n")
        .stderr(
            "encoding: UTF-8\n\
             layout: dash-separated, word in column 1, hint in column 2\n\
             line 1: taken for a title and passed over\n\
             line 4: repeats line 2\n\
             line 5: the word has no letter to guess\n\
             2 usable, 3 skipped\n",
        );
}

#[test]
fn a_list_with_nothing_usable_fails_and_still_explains_its_lines() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("years.txt");
    fs::write(&path, "\n1066\n").unwrap();
    let stderr = refusal(&path);
    assert!(stderr.starts_with("line 2: the word has no letter to guess\nwordhall: "), "{stderr}");
}

#[test]
fn a_refusal_is_one_line_with_the_file_the_cause_and_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("blank.txt"), "").unwrap();
    fs::write(path("book.xlsx"), b"PK\x03\x04\x14\0").unwrap();
    fs::create_dir(path("lists")).unwrap();
    File::create(path("huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();

    for (name, cause, remedy) in [
        ("blank.txt", "is empty", "one word on each line"),
        ("book.xlsx", "spreadsheet", "save the words as CSV"),
        ("lists", "is a folder", "name the file"),
        ("huge.txt", "64 MiB", "shorten it"),
        ("missing.txt", "cannot be read", "check its name"),
    ] {
        let stderr = refusal(&path(name));
        assert!(stderr.starts_with("wordhall: ") && stderr.lines().count() == 1, "{stderr}");
        assert!([name, cause, remedy].iter().all(|part| stderr.contains(part)), "{stderr}");
    }
}

/// A command that runs in a new folder with these files.
fn beside(files: &[(&str, &str)]) -> (Command, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(WORDHALL);
    command.current_dir(folder.path());
    (command, folder)
}

#[test]
fn a_doubt_shows_the_columns_and_the_flag_that_settles_it() {
    let files = [("quiz.csv", "Quiz item,Question,Answer\n1,What lays eggs and clucks all day?,hen\n")];
    for subcommand in [&["check"][..], &["play", "--words"], &["serve", "--listen", "0", "--words"]] {
        let (mut command, _folder) = beside(&files);
        command.args(subcommand).arg("quiz.csv").assert().code(1).stdout("").stderr(concat!(
            "wordhall: \"quiz.csv\" names its columns at line 1, but it is not clear which one holds the words. ",
            "Its first rows, by column:\n\n",
            "  column | 1         | 2                        | 3\n",
            "  line 1 | Quiz item | Question                 | Answer\n",
            "  line 2 | 1         | What lays eggs and cl... | hen\n\n",
            "If the top row names the columns, and these are the ones, add: --columns word=Answer,hint=Question\n",
            "Any column can be chosen with --columns, and any text between cells with --separator.\n",
        ));
    }
    let (mut command, _folder) = beside(&files);
    command.args(["check", "quiz.csv", "--columns", "word=Answer,hint=Question"]);
    command.assert().success().stdout("hen\tWhat lays eggs and clucks all day?\t\n");
}

#[test]
fn several_files_are_one_list_with_their_names_for_topics() {
    let files =
        [("birds.txt", "hen\nowl\n"), ("week 2.csv", "word,topic,also\nhen,,chicken/fowl\nelk,deer,\n")];
    for arguments in [&["birds.txt", "week 2.csv"][..], &["--words", "birds.txt", "--words", "week 2.csv"]] {
        let (mut command, _folder) = beside(&files);
        let entries = "hen\t\tbirds\nowl\t\tbirds\nhen\t\tweek 2\tchicken;fowl\nelk\t\tdeer\n";
        command.arg("check").args(arguments).assert().success().stdout(entries);
    }
}

#[test]
fn the_environment_gives_flags_but_a_named_file_is_checked_alone() {
    for (arguments, entries) in [(&["check"][..], "hen\tLays\t\n"), (&["check", "b"], "owl\tWise\t\n")] {
        let (mut command, _folder) = beside(&[("a", "Lays/hen"), ("b", "Wise/owl")]);
        command.envs([
            ("WORDHALL_WORDS", "a"),
            ("WORDHALL_SEPARATOR", "/"),
            ("WORDHALL_COLUMNS", "word=2,hint=1"),
        ]);
        command.args(arguments).assert().success().stdout(entries);
    }
}

#[test]
fn a_file_name_cannot_drive_the_terminal() {
    assert!(!refusal(Path::new("a\x1b[2J\nb")).trim_end().contains(char::is_control));
}

#[test]
fn closed_pipes_are_no_failure() {
    let closed_pipe = || io::pipe().unwrap().1;
    let mut command = process::Command::new(WORDHALL);
    command.arg("check").arg(fixture("notepad.txt")).stdout(closed_pipe()).stderr(closed_pipe());
    assert!(command.status().unwrap().success());
}
