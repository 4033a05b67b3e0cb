//! The finder, through the queries that people type.

mod data;
mod index;
mod parsing;
mod phrases;

use std::sync::LazyLock;

use super::Finder;

static EMBEDDED: LazyLock<Finder> = LazyLock::new(Finder::embedded);

fn find(query: &str) -> Vec<&'static str> {
    EMBEDDED.find(query).unwrap()
}

/// Over an operator's dictionary.
fn finder_of(words: &str) -> Finder {
    Finder::from_words(words.split(' ').map(String::from).collect())
}
