//! Holds the source to what the docs say about it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn is_source(path: &Path) -> bool {
    let is_test =
        path.iter().any(|part| ["tests", "tests.rs", "properties.rs"].iter().any(|name| part == *name));
    path.extension().is_some_and(|end| end == "rs") && !is_test
}

/// A file without its tests and comments.
fn code_of(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("mod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// A module's code, without white space.
fn source(module: &str) -> String {
    let folder = Path::new("src").join(module);
    let paths = if folder.is_dir() { files(&folder) } else { vec![folder.with_extension("rs")] };
    paths
        .into_iter()
        .filter(|path| is_source(path))
        .map(|path| code_of(&path))
        .collect::<String>()
        .split_whitespace()
        .collect()
}

/// The name that follows each `opening`.
fn names_after<'a>(text: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening)
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_lowercase() && c != '_').next())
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

const LAYERS: [&str; 14] = [
    "cli", "server", "hall", "store", "limits", "session", "rooms", "games", "records", "protocol",
    "library", "finder", "lists", "words",
];

#[test]
fn imports_point_down_only() {
    for (depth, layer) in LAYERS.into_iter().enumerate() {
        let source = source(layer);
        assert!(!source.contains("crate::{"), "{layer} imports in a way that this test cannot follow");
        for imported in names_after(&source, "crate::") {
            assert!(LAYERS[depth..].contains(&imported) || imported == "sync", "{layer} imports {imported}");
        }
    }
}

#[test]
fn the_core_has_no_runtime_io_clock_or_luck_of_its_own() {
    let forbidden = "tokio futures sqlx axum hyper tracing net:: thread:: process:: env:: ::now() .elapsed() \
                     rand::rng( rand::random println! fs:: File:: stdin()";
    for layer in LAYERS.into_iter().skip_while(|&layer| layer != "session") {
        // Reading files is the job of `lists`.
        let is_allowed = |name: &str| layer == "lists" && ["fs::", "File::"].contains(&name);
        // `Dialogue` is a driver. It reads the clock once, to have an instant at which time stands still.
        let source = source(layer).replacen("started:Instant::now()", "", 1);
        for name in forbidden.split_whitespace().filter(|name| !is_allowed(name)) {
            assert!(!source.contains(name), "{layer} uses {name}");
        }
    }
}

/// The files of its own folder that `path` imports from, directly or through the folder's re-exports.
fn siblings_imported(path: &Path) -> BTreeSet<PathBuf> {
    let (folder, code) = (path.parent().unwrap(), code_of(path));
    let root = folder.join("mod.rs");
    let (prefix, reexports) =
        if path == root { ("use ", String::new()) } else { ("use super::", code_of(&root)) };
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .map(Into::into)
            .collect()
    };
    let module = |name: &String| {
        [folder.join(format!("{name}.rs")), folder.join(name)].into_iter().find(|path| path.exists())
    };
    let home = |name: &String| {
        let exported =
            reexports.split(';').filter_map(|item| item.split_once("use ")).map(|(_, path)| words(path));
        let through_root =
            exported.filter(|path| path.contains(name)).find_map(|path| path.iter().find_map(module));
        module(name).or(through_root).unwrap_or_else(|| root.clone())
    };
    let mut imported = BTreeSet::new();
    for item in code.split(';').filter_map(|item| item.trim().strip_prefix(prefix)) {
        let names = words(item.strip_prefix("self::").unwrap_or(item));
        imported.extend(names.iter().take(if item.starts_with('{') { usize::MAX } else { 1 }).map(home));
    }
    imported.remove(path);
    imported
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let in_a_folder = |path: &PathBuf| path.with_file_name("mod.rs").exists();
    let sources = files(Path::new("src")).into_iter().filter(|path| is_source(path)).filter(in_a_folder);
    let mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>> =
        sources.map(|path| (path.clone(), siblings_imported(&path))).collect();
    assert!(imports[Path::new("src/server/accept.rs")].contains(Path::new("src/server/visit.rs")));
    // A file in a circle both imports one that is left and is imported by one. Take away all the others.
    loop {
        let left = imports.clone();
        imports.retain(|path, imported| {
            imported.retain(|other| left.contains_key(other));
            !imported.is_empty() && left.values().any(|others| others.contains(path))
        });
        if imports == left {
            break;
        }
    }
    assert!(imports.is_empty(), "{imports:#?}");
}
