//! The words around a board, an outcome, the finder's results and a table.

use super::grammar::{capitalised, counted};
use crate::protocol::blocks::Words;
use crate::protocol::play::Outcome;
use crate::protocol::table::{MenuGroup, Table};

pub const WORD_LABEL: &str = "Word: ";
pub const MISSED_LABEL: &str = "Missed: ";
pub const NONE_MISSED: &str = "none";
pub const GUESSES_LEFT_LABEL: &str = "Guesses left: ";
pub const UNUSED_LABEL: &str = "Unused:";

/// What comes before and after a letter that was guessed.
pub const LETTER_HIT: [&str; 2] = ["Yes, ", " is in the word."];
pub const LETTER_MISSED: [&str; 2] = ["No, there is no ", "."];
pub const WORD_HIT: &str = "Yes, that is the word.";
pub const WORD_MISSED: &str = "No, that is not the word.";

/// What comes before and after the answer.
pub const THE_WORD_WAS: [&str; 2] = ["The word was ", "."];
pub const THE_PHRASE_WAS: [&str; 2] = ["The phrase was ", "."];

pub const PHRASES_HEADING: &str = "The whole answer might be...";

pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "You won!",
        Outcome::Lost => "You lost this one.",
        Outcome::Abandoned => "That game is left unfinished.",
    }
}

pub fn words_heading(page: &Words) -> &'static str {
    match page.shown() - page.words.len() {
        _ if page.total == 0 => "No words fit that.",
        0 => "It might be any of these...",
        _ => "Or any of these...",
    }
}

pub fn words_footer(page: &Words) -> String {
    let (shown, total) = (page.shown(), counted(page.total, "word", "words"));
    match page.next {
        _ if shown == page.total => format!("{total} in all."),
        Some(next) => format!("That is {shown} of {total}. Type {next} for the next ones."),
        None => format!("That is {shown} of {total}."),
    }
}

pub fn words_on_one_line(page: &Words) -> String {
    match page.total - page.words.len() {
        _ if page.total == 0 => words_heading(page).to_owned(),
        0 => format!("{}.", page.words.join(", ")),
        others => format!("{}, and {others} more.", page.words.join(", ")),
    }
}

pub fn menu_heading(group: MenuGroup) -> Option<&'static str> {
    match group {
        MenuGroup::First => None,
        MenuGroup::Together => Some("Play with others"),
        MenuGroup::Daily => Some("Once a day"),
        MenuGroup::More => Some("More games:"),
    }
}

/// A table with no title is a list whose columns explain themselves, and is shown without their names.
pub fn table_title(table: &Table) -> Option<&'static str> {
    match table {
        Table::Menu(_) | Table::Commands(_) | Table::Results(_) => None,
        Table::Who(_) => Some("In the room"),
        Table::Standings(_) => Some("Standings"),
        Table::MatchStandings(_) => Some("Standings in the match"),
        Table::Audition(_) => Some("The boards"),
        Table::Answers(_) => Some("Your answers so far"),
        Table::Corrections(_) => Some("Your corrections"),
        Table::Marks(_) => Some("Marks"),
        Table::Review(_) => {
            Some("Words that fitted, your chance in percent, the solver's letter, and words left")
        }
        Table::ReportWords(_) => Some("Words, hardest first"),
        Table::Progress(_) => Some("Progress"),
        Table::PupilWords(_) => Some("Their words, hardest first"),
        Table::ReportPupils(_) => Some("Pupils, those who need most help first"),
    }
}

/// The heading over a field of a table's rows.
pub fn column_heading(field: &str) -> String {
    match field {
        // In full, it would make the standings wider than a terminal.
        "letters_tried" => "Tried".to_owned(),
        "gained" => "This round".to_owned(),
        _ => capitalised(&field.replace('_', " ")),
    }
}
