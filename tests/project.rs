//! Holds the source to what the docs say about it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// A module's source without its tests, and without white space.
fn source(module: &str) -> String {
    let is_source =
        |path: &PathBuf| path.extension().is_some_and(|end| end == "rs") && !path.ends_with("tests.rs");
    let read = |path| fs::read_to_string(path).unwrap().split("mod tests {").next().unwrap().to_owned();
    let text: String =
        files(&Path::new("src").join(module)).into_iter().filter(is_source).map(read).collect();
    text.split_whitespace().collect()
}

/// The name that follows each `opening`.
fn names_after<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_lowercase() && c != '_').next())
}

#[test]
fn the_protocol_page_lists_every_block_and_field() {
    let all = source("");
    let openings = [".field(\"", "\"type\":\""];
    let mut names: BTreeSet<&str> = openings.iter().flat_map(|opening| names_after(&all, opening)).collect();
    let json = fs::read_to_string("src/screen/json.rs").unwrap();
    names.extend(json.split('"').skip(1).step_by(2));
    for list in source_lists(&all) {
        names.extend(list.split('"').skip(1).step_by(2));
    }
    assert!(["csv", "guesses_left", "tries_left", "role"].iter().all(|name| names.contains(name)));

    let page = include_str!("../docs/protocol.md");
    names.retain(|name| !page.contains(&format!("`{name}`")));
    assert_eq!(names, BTreeSet::new());
}

/// Tables name their columns in a slice of literals.
fn source_lists(source: &str) -> impl Iterator<Item = &str> {
    let lists = source.split("columns=&[").skip(1);
    let inline =
        source.split("Table::new(").skip(1).filter_map(|call| call.split_once(',')?.1.strip_prefix("&["));
    lists.chain(inline).filter_map(|rest| rest.split(']').next())
}

#[test]
fn the_operating_page_lists_every_flag() {
    let help = std::process::Command::new(env!("CARGO_BIN_EXE_wordhall")).arg("--help").output().unwrap();
    let help = String::from_utf8(help.stdout).unwrap();
    let flags: Vec<&str> =
        help.lines().filter_map(|line| line.trim().split_once(" <")).map(|(flag, _)| flag).collect();
    assert!(flags.contains(&"--listen"));
    for flag in flags.into_iter().filter(|flag| flag.starts_with("--")) {
        assert!(include_str!("../docs/operating.md").contains(&format!("| `{flag} ")), "{flag}");
    }
}

#[test]
fn imports_point_down_only() {
    let layers = ["cli", "server", "session", "rooms", "games", "screen", "finder", "lists", "words"];
    for (depth, layer) in layers.into_iter().enumerate() {
        for imported in names_after(&source(layer), "crate::") {
            assert!(!layers[..depth].contains(&imported), "{layer} imports {imported}");
        }
    }
}
