//! `wordhall check`: shows how a word list is read.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::word_list::{ListArguments, WORDS_VARIABLE, explain};
use super::{Failure, unless_closed};
use crate::lists::{self, Report};
use crate::words::Secret;

/// How many warnings are shown when a table of the list's rows follows them.
const WARNINGS_BEFORE_TABLE: usize = 5;

#[derive(Debug, Args)]
pub struct CheckArguments {
    /// The list, as it would be given to --words; several files are one list
    #[arg(value_name = "FILE", required_unless_present = "words")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    list: ListArguments,
}

impl CheckArguments {
    /// The list that the environment names is checked only if the command names none.
    fn paths(&self) -> Vec<PathBuf> {
        let is_from_environment =
            std::env::var_os(WORDS_VARIABLE).is_some_and(|path| self.list.words == [PathBuf::from(path)]);
        if is_from_environment && !self.files.is_empty() {
            return self.files.clone();
        }
        [&self.files[..], &self.list.words].concat()
    }
}

/// Prints the list's entries on stdout, and how it was read on stderr. Succeeds unless it is refused.
pub fn run(arguments: &CheckArguments) -> Result<ExitCode, Failure> {
    let paths = arguments.paths();
    let (secrets, reports) = match lists::read_files(&paths, &arguments.list.options()) {
        Ok(list) => list,
        Err(error) => {
            let refusal = error.refusal();
            let shown = if refusal.is_about_layout() { WARNINGS_BEFORE_TABLE } else { usize::MAX };
            report(
                &refusal
                    .warnings
                    .iter()
                    .take(shown)
                    .map(|warning| format!("{warning}\n"))
                    .collect::<String>(),
            );
            return Err(explain(&error).into());
        }
    };
    unless_closed(print_entries(&secrets)).map_err(|error| format!("cannot write the entries: {error}"))?;
    report(&summary(&paths, &reports, secrets.len()));
    Ok(ExitCode::SUCCESS)
}

/// Writes to stderr. An error is ignored, since there is nowhere left to report it.
fn report(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn print_entries(secrets: &[Secret]) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    for secret in secrets {
        write!(stdout, "{}\t{}\t{}", secret.word(), secret.hint(), secret.topic())?;
        for (place, answer) in secret.also().enumerate() {
            write!(stdout, "{}{answer}", if place == 0 { '\t' } else { ';' })?;
        }
        writeln!(stdout)?;
    }
    stdout.flush()
}

fn summary(paths: &[PathBuf], reports: &[Report], usable: usize) -> String {
    let mut lines = Vec::new();
    for (path, report) in paths.iter().zip(reports) {
        if paths.len() > 1 {
            lines.push(format!("file: {path:?}"));
        }
        lines.push(format!("encoding: {}", report.encoding));
        for (sheet, layout) in (1..).zip(&report.layouts) {
            let sheet = if report.layouts.len() > 1 { format!("sheet {sheet}, ") } else { String::new() };
            lines.push(format!("layout: {sheet}{layout}"));
        }
        lines.extend(report.warnings_with_names());
    }
    let skipped: usize = reports.iter().map(|report| report.skipped).sum();
    format!("{}\n{usable} usable, {skipped} skipped\n", lines.join("\n"))
}
