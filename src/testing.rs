//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::library::Library;
use crate::words::Secret;

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4000), failure_persistence: None, ..Config::default() }
}

pub fn library_of(words: &[&str]) -> Library {
    Library::embedded().with_secrets(words.iter().map(|word| Secret::new(word, "", "").unwrap()).collect())
}
