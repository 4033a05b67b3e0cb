//! Holds the page's types and `docs/protocol.md` to the types of a reply.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::json::JsonReply;

const PAGE_TYPES: &str = "src/page/protocol.d.ts";
const HEADER: &str = "// Generated from the types in src/protocol, for the type checker. To update it, run:\n\
                      // UPDATE_TYPES=1 cargo test --lib protocol\n";

/// The TypeScript declaration of each type that a reply can hold, by its name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Built-in types have no declaration, and so no file of their own.
        if T::output_path().is_some()
            && self.by_name.insert(T::ident(&self.config), T::decl(&self.config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

fn declarations() -> BTreeMap<String, String> {
    let mut declarations =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    declarations.visit::<JsonReply<'static>>();
    declarations.by_name.into_iter().map(|(name, declaration)| (name, tidied(&declaration))).collect()
}

/// Drops the comments, and gives each case of a long union its own line, so that a change makes a small diff.
fn tidied(declaration: &str) -> String {
    let code = declaration.split("/**").map(|part| part.split_once("*/").map_or(part, |(_, after)| after));
    let words: Vec<&str> = code.flat_map(str::split_whitespace).collect();
    words.join(" ").replace(", }", " }").replace(" | { \"", "\n\t| { \"")
}

#[test]
fn the_pages_types_are_up_to_date() {
    let exports: Vec<String> =
        declarations().into_values().map(|text| format!("\nexport {text}\n")).collect();
    let expected = HEADER.to_owned() + &exports.concat();
    if std::env::var_os("UPDATE_TYPES").is_some() {
        fs::write(PAGE_TYPES, &expected).unwrap();
    }
    assert!(
        fs::read_to_string(PAGE_TYPES).unwrap() == expected,
        "{PAGE_TYPES} is stale: see its first lines"
    );
}

const MANUAL: &str = include_str!("../../docs/protocol.md");

/// The names of the fields and the fixed values in a piece of TypeScript.
fn names_in(typescript: &str) -> BTreeSet<&str> {
    let values = typescript.split('"').skip(1).step_by(2);
    let fields = typescript.split(' ').filter_map(|word| word.strip_suffix(':'));
    values.chain(fields.map(|field| field.trim_matches(['"', '?']))).collect()
}

fn in_backticks(markdown: &str) -> BTreeSet<&str> {
    markdown.split('`').skip(1).step_by(2).collect()
}

/// Each code that starts a row in one of the manual's tables of codes, with all the names in that row.
fn documented_codes() -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let tables = MANUAL.split("\n\n").filter(|paragraph| paragraph.starts_with("| `code` |"));
    let mut codes: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for row in tables.flat_map(|table| table.lines().skip(2)) {
        for code in in_backticks(row.split('|').nth(1).unwrap()) {
            codes.entry(code).or_default().extend(in_backticks(row));
        }
    }
    codes
}

#[test]
fn the_manual_has_a_row_for_each_code_with_its_fields_and_no_other_row() {
    let (declarations, documented) = (declarations(), documented_codes());
    let mut codes = BTreeSet::new();
    let cases_of = |name: &str| declarations[name].split("{ \"code\": ").skip(1);
    for case in cases_of("Notice").chain(cases_of("TitledTable")) {
        let code = case.split('"').nth(1).unwrap();
        codes.insert(code);
        let row = documented.get(code).unwrap_or_else(|| panic!("{code} has no row"));
        let missing = &(&names_in(case) - row) - &BTreeSet::from(["rows"]);
        assert!(missing.is_empty(), "the row of {code} lacks {missing:?}");
    }
    assert_eq!(documented.into_keys().collect::<BTreeSet<&str>>(), codes);
}

#[test]
fn the_manual_names_every_field_and_fixed_value() {
    let documented: BTreeSet<&str> = MANUAL.lines().flat_map(in_backticks).collect();
    for (name, declaration) in declarations() {
        let missing = &names_in(&declaration) - &documented;
        assert!(missing.is_empty(), "{name} has {missing:?}");
    }
}
