//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::library::Library;
use crate::protocol::{Guess, Outcome};
use crate::records::{DailyTry, Day};
use crate::words::{Letter, Secret};

/// A property test that tries the same cases on every run. To stay quick it tries only the first quarter of them,
/// unless `TEST_ALL_CASES` is set, as it is in `.ci/run`.
pub fn seeded(cases: u32) -> Config {
    let cases = if std::env::var_os("TEST_ALL_CASES").is_some() { cases } else { cases / 4 };
    Config { cases, rng_seed: RngSeed::Fixed(4000), failure_persistence: None, ..Config::default() }
}

pub fn library_of(words: &[&str]) -> Library {
    Library::embedded().with_secrets(words.iter().map(|word| Secret::new(word, "", "").unwrap()).collect())
}

/// A try at the word `otter`, in which each of `letters` was guessed.
pub fn daily_try(day: Day, letters: &str, outcome: Option<Outcome>) -> DailyTry {
    DailyTry {
        guesses: letters.chars().filter_map(Letter::new).map(Guess::Letter).collect(),
        misses: letters.chars().filter(|&letter| !"otter".contains(letter)).count() as u8,
        outcome,
        ..DailyTry::new(day, Secret::new("otter", "It swims", "").unwrap().into())
    }
}

/// What `work` logs on this thread.
pub async fn log_of(work: impl Future<Output = ()>) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    let writer = std::sync::Arc::new(file.reopen().unwrap());
    let subscriber = tracing_subscriber::fmt().with_ansi(false).with_writer(writer).finish();
    // With only one subscriber, tracing lets another test's thread decide that a line is never wanted.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let _default = tracing::subscriber::set_default(subscriber);
    work.await;
    std::fs::read_to_string(file.path()).unwrap()
}
