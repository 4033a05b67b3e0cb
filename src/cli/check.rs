//! `wordhall check`: shows how a word list is read.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use super::unless_closed;
use crate::words::Secret;
use crate::words::list::{self, ListError, Warning, WordList};

/// Prints the entries of the list at `path` on stdout, and how it was read on stderr.
/// Succeeds if any entry is usable.
pub fn run(path: &Path) -> ExitCode {
    let (report, code) = match list::read_words(path) {
        Err(error) => (refusal(&error), ExitCode::FAILURE),
        Ok(list) => match unless_closed(print_entries(&list.secrets)) {
            Ok(()) => (summary(&list), ExitCode::SUCCESS),
            Err(error) => (format!("wordhall: cannot write the entries: {error}\n"), ExitCode::FAILURE),
        },
    };
    // If stderr is closed, there is nowhere left to say so.
    let _ = io::stderr().write_all(report.as_bytes());
    code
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

fn refusal(error: &ListError) -> String {
    format!("{}wordhall: {error}\n", lines(error.warnings()))
}

fn lines(warnings: &[Warning]) -> String {
    warnings.iter().map(|warning| format!("{warning}\n")).collect()
}
