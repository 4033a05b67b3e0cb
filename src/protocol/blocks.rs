//! What a reply is made of. Games speak only in these, and every writer knows them all.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::code::Code;
use super::notice::Notice;
use crate::words::{Letter, LetterSet, cells};

#[derive(Clone, Debug)]
pub enum Block {
    Notice(Notice),
    Board(Board),
    /// `word` is `None` while it is withheld.
    Outcome {
        outcome: Outcome,
        word: Option<String>,
    },
    Words(Words),
    /// Whole answers for a board, likeliest first.
    Phrases(Vec<String>),
    Table(Table),
    /// A table to be saved and opened in a spreadsheet.
    Csv(LazyTable),
}

impl Block {
    /// A bot is given such a table, but to a person it would be a heading over nothing.
    pub(super) fn is_empty_table(&self) -> bool {
        matches!(self, Self::Table(table) if table.rows.is_empty())
    }
}

impl From<Notice> for Block {
    fn from(notice: Notice) -> Self {
        Self::Notice(notice)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    Abandoned,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Abandoned => "abandoned",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guess {
    Letter(Letter),
    /// Its letters alone, in capitals.
    Word(Box<str>),
}

impl Guess {
    pub fn letter(&self) -> Option<Letter> {
        match self {
            Self::Letter(letter) => Some(*letter),
            Self::Word(_) => None,
        }
    }

    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Letter(_) => None,
            Self::Word(word) => Some(word),
        }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(formatter),
            Self::Word(word) => formatter.write_str(word),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    /// In capitals, with `_` for a hidden letter and a space for a gap.
    pub word: String,
    pub missed: Vec<Guess>,
    pub guesses_left: u8,
    /// The letters of A to Z not yet guessed; `None` if the word has letters of another alphabet.
    pub unused: Option<LetterSet>,
    /// The guess that this board answers.
    pub guess: Option<Guess>,
    /// The whole word, on the last board of a lost game.
    pub answer: Option<String>,
}

impl Board {
    pub(super) fn is_miss(&self) -> bool {
        self.guess.is_some() && self.guess.as_ref() == self.missed.last()
    }

    /// How many cells hold the letter just guessed.
    pub(super) fn revealed(&self) -> usize {
        let guessed = self.guess.as_ref().and_then(Guess::letter);
        cells(&self.word).filter(|cell| Letter::any_of_cell(cell, |letter| Some(letter) == guessed)).count()
    }
}

/// A page of the finder's results.
#[derive(Clone, Debug)]
pub struct Words {
    pub words: Vec<String>,
    pub total: usize,
    /// How many `next` can still show.
    pub remaining: usize,
    /// What to type here for the next page, if there is a way to get one.
    pub next: Option<&'static str>,
    /// Written on one line, so that a phrase's whole answers stay on the screen.
    pub is_brief: bool,
}

impl Words {
    /// On this page and any before it.
    fn shown(&self) -> usize {
        if self.next.is_some() { self.total - self.remaining } else { self.words.len() }
    }

    pub(super) fn heading(&self) -> &'static str {
        match self.shown() - self.words.len() {
            _ if self.total == 0 => "No words fit that.",
            0 => "It might be any of these...",
            _ => "Or any of these...",
        }
    }

    pub(super) fn footer(&self) -> String {
        let total = super::counted(self.total, "word", "words");
        let shown = self.shown();
        match self.next {
            _ if shown == self.total => format!("{total} in all."),
            Some(next) => format!("That is {shown} of {total}. Type {next} for the next ones."),
            None => format!("That is {shown} of {total}."),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) code: Code,
    pub(super) title: Option<&'static str>,
    pub(super) columns: &'static [&'static str],
    /// A cell is a string, a number, or null for nothing.
    pub(super) rows: Vec<Vec<Value>>,
}

impl Table {
    /// A list whose columns explain themselves, so that their names are only for programs.
    pub fn new(code: Code, columns: &'static [&'static str], rows: Vec<Vec<Value>>) -> Self {
        Self { code, title: None, columns, rows }
    }

    /// Gives it a title, and shows the names of its columns.
    pub fn titled(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// One line a row, the names of the columns first.
    pub(super) fn csv(&self) -> String {
        let header = self.columns.iter().map(|&column| column.to_owned()).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| defused(&cell_text(cell))).collect());
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once::<Vec<String>>(header).chain(rows) {
            // Rows are all one length, and writing to a Vec cannot fail.
            let _ = writer.write_record(row);
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// A table that may have thousands of rows, which are not made until it is written.
#[derive(Clone)]
pub struct LazyTable {
    pub(super) row_count: usize,
    build: Arc<dyn Fn() -> Table + Send + Sync>,
}

impl LazyTable {
    pub fn new(row_count: usize, build: impl Fn() -> Table + Send + Sync + 'static) -> Self {
        Self { row_count, build: Arc::new(build) }
    }

    pub(super) fn build(&self) -> Table {
        (self.build)()
    }

    pub(super) fn csv(&self) -> String {
        self.build().csv()
    }
}

impl fmt::Debug for LazyTable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "LazyTable({} rows)", self.row_count)
    }
}

pub(super) fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::Bool(true) => "yes".to_owned(),
        Value::Bool(false) => "no".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Puts `'` before whatever a spreadsheet would run as a formula. Some divide cells at `;` too.
pub fn defused(cell: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    cell.split(';').map(defuse).collect::<Vec<String>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_cells_stay_text_in_a_spreadsheet() {
        let words = ["=sum(a)", "-ish", "+a", "@a", "a;=b", "salt, \"pepper\"", "yo-yo"];
        let table =
            Table::new(Code::Results, &["word"], words.iter().map(|&word| vec![word.into()]).collect());
        assert_eq!(table.csv(), "word\n'=sum(a)\n'-ish\n'+a\n'@a\na;'=b\n\"salt, \"\"pepper\"\"\"\nyo-yo\n");
    }
}
