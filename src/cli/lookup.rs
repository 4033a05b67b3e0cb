//! `wordhall find` and `wordhall best`.

use std::io::{self, Write};
use std::process::ExitCode;

use super::arguments::LookupArguments;
use super::{Failure, unless_closed};
use crate::finder::{Advice, parse_best};
use crate::screen::{LineEnd, Reply};
use crate::session::advice;

/// The end of `--help` for both commands.
pub const QUERY_TERMS: &str = "\
A word must meet every term:
  5             Five letters long
  letters at    Has A and T, in any order
  pattern pp    Has this run of letters
  _app_         A hangman board: _ is never a letter that the board shows
  '?app?'       A crossword slot: ? and . are any letter
  not et        Has neither E nor T
  left 3        For best only: three wrong guesses would lose

Exits with 1 if no word fits, and with 2 if the query is bad.";

pub fn find(arguments: &LookupArguments) -> Result<ExitCode, Failure> {
    // In a pipe, a note about skipped entries would be noise on every run.
    let library = arguments.dictionary.library(|_| {})?;
    let words = library.find(&arguments.query.join(" "))?;
    let lines: String = words.iter().flat_map(|&word| [word, "\n"]).collect();
    print(&lines, !words.is_empty())
}

pub fn best(arguments: &LookupArguments) -> Result<ExitCode, Failure> {
    let position = parse_best(&arguments.query.join(" "))?;
    let advised = arguments.dictionary.library(|_| {})?.finder().advise(&position);
    let reply = Reply { blocks: vec![advice(advised).into()], ..Reply::default() };
    print(&reply.render(LineEnd::Lf), matches!(advised, Advice::Guess { .. }))
}

fn print(text: &str, is_found: bool) -> Result<ExitCode, Failure> {
    unless_closed(io::stdout().write_all(text.as_bytes()))?;
    Ok(if is_found { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
