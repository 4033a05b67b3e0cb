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
    for name in ["google-sheets.csv", "excel-semicolons.csv", "excel-unicode.txt", "anki.txt"] {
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
    fs::write(path("grid.csv"), "hen,owl,elk\nbee,ant,fly\n").unwrap();
    fs::create_dir(path("lists")).unwrap();
    File::create(path("huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();

    for (name, cause, remedy) in [
        ("blank.txt", "is empty", "one word on each line"),
        ("book.xlsx", "spreadsheet", "save the words as CSV"),
        ("grid.csv", "two ways", "add a header"),
        ("lists", "is a folder", "name the file"),
        ("huge.txt", "64 MiB", "shorten it"),
        ("missing.txt", "cannot be read", "check its name"),
    ] {
        let stderr = refusal(&path(name));
        assert!(stderr.starts_with("wordhall: ") && stderr.lines().count() == 1, "{stderr}");
        assert!([name, cause, remedy].iter().all(|part| stderr.contains(part)), "{stderr}");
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
