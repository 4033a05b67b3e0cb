//! `wordhall find` and `wordhall best`.

use std::io::{self, Write};
use std::process::ExitCode;

use super::arguments::LookupArguments;
use super::output::{Failure, complain, unless_closed};
use crate::finder::{Advice, Finder, Phrase, Subject};
use crate::protocol::{LineEnd, Reply};
use crate::session::advice;

pub fn find(arguments: &LookupArguments) -> Result<ExitCode, Failure> {
    // In a pipe, a note about skipped entries would be noise on every run.
    let library = arguments.dictionary.library(|_| {})?;
    let finder = library.finder();
    let query = finder.parse_find(&arguments.query.join(" "))?;
    let code = match &query.subject {
        Subject::Word(word) => {
            let words = finder.dictionary().find(word).spellings();
            print(&lines(&words), !words.is_empty())?
        }
        Subject::Phrase(phrase) => print_answers(finder, phrase)?,
        Subject::Slashed(phrase) => print_each_word(finder, phrase)?,
    };
    if let Some(tip) = query.tip {
        complain(tip.to_string().replace('\n', " "));
    }
    Ok(code)
}

fn print_answers(finder: &Finder, phrase: &Phrase) -> Result<ExitCode, Failure> {
    let answers = finder.answers(phrase);
    let texts: Vec<&str> = answers.likeliest.iter().map(|answer| answer.text.as_str()).collect();
    let code = print(&lines(&texts), answers.unfilled.is_empty())?;
    name_unmatched(phrase, &answers.unfilled);
    Ok(code)
}

fn print_each_word(finder: &Finder, phrase: &Phrase) -> Result<ExitCode, Failure> {
    let lists: Vec<Vec<&str>> =
        phrase.words.iter().map(|word| finder.dictionary().find(word).spellings()).collect();
    let unmatched: Vec<usize> = (0..lists.len()).filter(|&index| lists[index].is_empty()).collect();
    let code = print(&lines(&lists.concat()), unmatched.is_empty())?;
    name_unmatched(phrase, &unmatched);
    Ok(code)
}

fn name_unmatched(phrase: &Phrase, indices: &[usize]) {
    for &index in indices {
        complain(format!("nothing fits word {}, {}", index + 1, phrase.board_of(index)));
    }
}

fn lines(items: &[&str]) -> String {
    items.iter().flat_map(|&item| [item, "\n"]).collect()
}

pub fn best(arguments: &LookupArguments) -> Result<ExitCode, Failure> {
    let library = arguments.dictionary.library(|_| {})?;
    let advised = library.finder().advise(&library.finder().parse_best(&arguments.query.join(" "))?);
    let reply = Reply { blocks: vec![advice(advised).into()], ..Reply::default() };
    print(&reply.render(LineEnd::Lf), matches!(advised, Advice::Guess { .. }))
}

fn print(text: &str, is_found: bool) -> Result<ExitCode, Failure> {
    unless_closed(io::stdout().write_all(text.as_bytes()))?;
    Ok(if is_found { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
