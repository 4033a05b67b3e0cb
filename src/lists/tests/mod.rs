//! The rules, each shown on a small list.

mod columns;
mod forms;
mod properties;
mod rules;
mod workbooks;

use super::advice::Advice;
use super::error::Rejection;
use super::list::{Report, read_bytes};
use super::options::Options;
use super::warning::Reason;
use crate::words::Secret;

fn parse(text: &str) -> Result<(Vec<Secret>, Report), Rejection> {
    read_bytes(text.as_bytes(), &Options::default())
}

/// Each entry as `word|hint|topic|also`, with ` / ` between entries.
fn written(secrets: &[Secret]) -> String {
    let one = |secret: &Secret| {
        let also = secret.also().collect::<Vec<_>>().join(";");
        [secret.word(), secret.hint(), secret.topic(), &also].join("|").trim_end_matches('|').to_owned()
    };
    secrets.iter().map(one).collect::<Vec<_>>().join(" / ")
}

/// Checks the entries and every warning.
#[track_caller]
fn assert_warns(text: &str, entries: &str, warnings: &[(usize, Reason)]) {
    let (secrets, report) = parse(text).unwrap();
    assert_eq!(written(&secrets), entries);
    let given: Vec<_> = report.warnings.iter().map(|warning| (warning.line, warning.reason)).collect();
    assert_eq!(given, warnings, "{text}");
}

#[track_caller]
fn assert_reads(text: &str, entries: &str) {
    assert_warns(text, entries, &[]);
}

/// Checks that `text` is refused, and that its first advice is `value` and gives `entries`.
#[track_caller]
fn assert_asks(text: &str, value: &str, entries: &str) {
    let refusal = parse(text).unwrap_err();
    assert!(refusal.is_about_layout() && !refusal.rows.is_empty());
    let (advised, options) = match &refusal.advice[0] {
        Advice::Columns(choice) => (choice.to_string(), columns(&choice.to_string())),
        Advice::Separator(text) => (text.clone(), separator(text)),
    };
    assert_eq!(advised, value);
    assert_eq!(read_with(text, &options), entries);
}

#[track_caller]
fn read_with(bytes: impl AsRef<[u8]>, options: &Options) -> String {
    written(&read_bytes(bytes.as_ref(), options).unwrap().0)
}

fn columns(choice: &str) -> Options {
    Options { columns: Some(choice.parse().unwrap()), ..Options::default() }
}

fn separator(text: &str) -> Options {
    Options { separator: Some(text.parse().unwrap()), ..Options::default() }
}
