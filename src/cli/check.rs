//! `wordhall check`: shows how a word list is read.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use super::{Failure, unless_closed};
use crate::lists::{self, Warning, WordList};
use crate::words::Secret;

/// Prints the entries of the list at `path` on stdout, and how it was read on stderr.
/// Succeeds if any entry is usable.
pub fn run(path: &Path) -> Result<ExitCode, Failure> {
    let list = lists::read_words(path).inspect_err(|error| report(&lines(error.warnings())))?;
    unless_closed(print_entries(&list.secrets))
        .map_err(|error| format!("cannot write the entries: {error}"))?;
    report(&summary(&list));
    Ok(ExitCode::SUCCESS)
}

/// If stderr is closed, there is nowhere left to say so.
fn report(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn print_entries(secrets: &[Secret]) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    for secret in secrets {
        writeln!(stdout, "{}\t{}\t{}", secret.word(), secret.hint(), secret.topic())?;
    }
    stdout.flush()
}

fn summary(list: &WordList) -> String {
    let WordList { secrets, encoding, layout, warnings, skipped } = list;
    let (warnings, usable) = (lines(warnings), secrets.len());
    format!("encoding: {encoding}\nlayout: {layout}\n{warnings}{usable} usable, {skipped} skipped\n")
}

fn lines(warnings: &[Warning]) -> String {
    warnings.iter().map(|warning| format!("{warning}\n")).collect()
}
