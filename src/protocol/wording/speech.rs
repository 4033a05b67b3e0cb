//! Boards, letters and tables in words that can be listened to.

use super::grammar::{capitalised, counted};
use super::spelling_test;
use crate::protocol::grid::Cell;
use crate::protocol::play::{Board, Guess};
use crate::protocol::table::{MenuRow, ReviewRow, Table};
use crate::words::{Letter, cells, first_word};

pub const PHRASES_HEADING: &str = "The whole answer might be one of these.";
pub const CSV_HEADING: &str = "Lines to copy into a spreadsheet follow.";
pub const UNDERSCORE: &str = " underscore ";

const NUMBERS: [&str; 10] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// A run of this many blanks is counted, not recited.
const LONG_RUN: usize = 4;

/// How letters are read out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    /// By name alone, for a board that is heard after every guess.
    Brief,
    /// With a word for each letter that sounds like another.
    Clear,
}

pub fn board(board: &Board) -> String {
    let mut text = match &board.guess {
        Some(Guess::Letter(letter)) if board.is_miss() => format!("No {}. ", clear_letter(*letter)),
        Some(Guess::Letter(letter)) => {
            let (count, name) = (number(board.revealed()), clear_letter(*letter));
            format!("Yes, {count} {name}, at {}. ", places_found(board))
        }
        Some(Guess::Word(word)) if board.is_miss() => format!("No, it is not {word}. "),
        Some(Guess::Word(_)) => "Yes. ".to_owned(),
        None => String::new(),
    };
    // After a guess the listener has just heard what is new; the details are for /board.
    let detail = if board.guess.is_some() { Detail::Brief } else { Detail::Clear };
    let word = spelled(&board.word, detail);
    text += &format!("{}. ", if word.is_ascii() { capitalised(&word) } else { word });
    if detail == Detail::Clear && !board.missed.is_empty() {
        text += &format!(
            "Missed: {}. ",
            board.missed.iter().map(clear_guess).collect::<Vec<String>>().join(", ")
        );
    }
    text + &counted(board.guesses_left, "guess", "guesses") + " left."
}

/// Follows "The word was".
pub fn answer(word: &str) -> String {
    format!("It is spelled {}.", clear_spelling(word))
}

pub fn phrase(phrase: &str) -> String {
    let spoken = phrase.replace('_', " blank ").replace('&', "and");
    format!("{}.", spoken.trim_end_matches([' ', '.', '!', '?']))
}

/// A code or a key, which a screen reader would otherwise try to pronounce: "C, D, 4".
pub fn spelled_out(code: &str) -> String {
    code.chars().map(String::from).collect::<Vec<String>>().join(", ")
}

pub fn clear_guess(guess: &Guess) -> String {
    guess.letter().map_or_else(|| guess.to_string(), clear_letter)
}

/// Where the letter just guessed stands: "letters 3 and 4", and in a phrase, of which word.
fn places_found(board: &Board) -> String {
    let is_phrase = board.word.contains(' ');
    let mut places = Vec::new();
    for (word_number, word) in (1..).zip(board.word.split(' ')) {
        let slots = cells(word).filter(|&cell| cell == "_" || Letter::of_cell(cell).is_some());
        let found = (1..).zip(slots).filter(|(_, cell)| board.is_just_revealed(cell));
        let numbers: Vec<String> = found.map(|(number, _)| format!("{number}")).collect();
        let letters = match &numbers[..] {
            [] => continue,
            [only] => format!("letter {only}"),
            [others @ .., last] => format!("letters {} and {last}", others.join(", ")),
        };
        places.push(if is_phrase { format!("{letters} of word {word_number}") } else { letters });
    }
    places.join(", and ")
}

/// "B as in bravo", for the letters that are easily misheard; any other by its name alone.
pub fn clear_letter(letter: Letter) -> String {
    clear_cell(&letter.to_string())
}

/// `word`, which is in capitals, letter by letter.
pub fn clear_spelling(word: &str) -> String {
    spelled(word, Detail::Clear)
}

fn clear_cell(cell: &str) -> String {
    let word = match cell {
        "B" => "bravo",
        "C" => "charlie",
        "D" => "delta",
        "E" => "echo",
        "F" => "foxtrot",
        "G" => "golf",
        "M" => "mike",
        "N" => "november",
        "P" => "papa",
        "S" => "sierra",
        "T" => "tango",
        "V" => "victor",
        "Z" => "zulu",
        _ => return cell.to_owned(),
    };
    format!("{cell} as in {word}")
}

fn spelled(word: &str, detail: Detail) -> String {
    let cells: Vec<&str> = cells(word).collect();
    let mut names: Vec<String> = Vec::new();
    for run in cells.chunk_by(|one, next| *one == "_" && *next == "_") {
        let name = match run[0] {
            "_" => "blank",
            " " => "space",
            "-" => "hyphen",
            "'" | "’" => "apostrophe",
            "." => "dot",
            "," => "comma",
            "/" => "slash",
            other => other,
        };
        if run.len() >= LONG_RUN {
            names.push(format!("{} blanks", number(run.len())));
        } else if detail == Detail::Clear {
            names.extend(run.iter().map(|_| clear_cell(name)));
        } else {
            names.extend(run.iter().map(|_| name.to_owned()));
        }
    }
    names.join(", ")
}

fn number(count: usize) -> String {
    NUMBERS.get(count).map_or_else(|| count.to_string(), |&name| name.to_owned())
}

/// A sentence for each row.
pub fn rows(table: &Table) -> Vec<String> {
    let menu_entry = |row: &MenuRow| match row.number {
        Some(number) => instruction(&number.to_string(), row.summary),
        None => instruction(row.command, row.summary),
    };
    match table {
        Table::Menu(rows) => rows.iter().map(menu_entry).collect(),
        Table::Commands(rows) => rows.iter().map(|row| instruction(&row.command, row.summary)).collect(),
        Table::Progress(rows) => super::progress::spoken(rows),
        Table::Audition(rows) => rows.iter().map(super::wheel::spoken_audition).collect(),
        Table::Answers(rows) => rows.iter().map(spelling_test::spoken_answer).collect(),
        Table::Corrections(rows) => rows.iter().map(spelling_test::spoken_correction).collect(),
        Table::Marks(rows) => rows.iter().map(spelling_test::spoken_mark).collect(),
        Table::Review(rows) => rows.iter().map(reviewed_guess).collect(),
        _ => {
            let grid = table.grid();
            grid.rows.iter().map(|row| listed_cells(&grid.columns, row)).collect()
        }
    }
}

/// "Ann, solved, misses 2." A number is said with the name of its column.
fn listed_cells(columns: &[String], row: &[Cell]) -> String {
    let phrase = |(column, cell): (&String, &Cell)| match cell {
        Cell::Empty => None,
        Cell::Text(board) if column == "board" => Some(format!("board {}", clear_spelling(board))),
        Cell::Text(guesses) if column == "missed" => Some(format!("missed {guesses}")),
        Cell::Number(number) => Some(format!("{} {number}", column.replace('_', " "))),
        Cell::Text(_) | Cell::Flag(_) => Some(cell.text().to_owned()),
    };
    format!("{}.", columns.iter().zip(row).filter_map(phrase).collect::<Vec<String>>().join(", "))
}

/// "To join a room, type join, then the code. You may add the name."
fn instruction(usage: &str, summary: &str) -> String {
    let (verb, object) = first_word(summary);
    let (command, arguments) = first_word(usage);
    let (needed, optional) = arguments.split_once('[').unwrap_or((arguments, ""));
    let purpose = format!("{} {object}", verb.to_lowercase());
    let mut sentence = format!("To {}, type {}", purpose.trim_end(), command.replace('/', "slash "));
    if !needed.is_empty() {
        sentence += &format!(", then the {}", needed.trim_end().to_lowercase());
    }
    sentence.push('.');
    if !optional.is_empty() {
        let names = optional.replace("] [", " and the ").replace(": ", "colon and the ").replace(']', "");
        let names = names.replace('|', " or ");
        sentence += &format!(" You may add the {}.", names.to_lowercase());
    }
    sentence
}

fn reviewed_guess(ReviewRow { guess, hit, fits, chance, best, left }: &ReviewRow) -> String {
    let result = if *hit { "a hit" } else { "a miss" };
    let words = counted(*fits, "word", "words");
    let mut sentence = format!("{} was {result}. {words} fitted", clear_cell(guess));
    if let Some(chance) = chance {
        sentence += &format!(", and its chance was {chance} percent");
    }
    if let Some(left) = left.filter(|_| *fits > 0) {
        sentence += &format!(". It left {}", counted(left, "word", "words"));
    }
    match best {
        Some(letter) if letter == guess => format!("{sentence}. The solver agrees."),
        Some(letter) => format!("{sentence}. The solver's letter was {}.", clear_cell(letter)),
        None => format!("{sentence}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Status, WhoRow};

    fn after_hit(word: &str, letter: char) -> String {
        let guess = Letter::new(letter).map(Guess::Letter);
        board(&Board {
            word: word.into(),
            missed: vec![],
            guesses_left: 8,
            unused: None,
            guess,
            answer: None,
        })
    }

    #[test]
    fn a_board_is_spelled_with_long_runs_counted() {
        assert_eq!(spelled("__PP_", Detail::Brief), "blank, blank, P, P, blank");
        assert_eq!(spelled("_____ O'-", Detail::Brief), "five blanks, space, O, apostrophe, hyphen");
    }

    #[test]
    fn the_letters_just_found_are_placed() {
        assert!(after_hit("__PP_", 'p').starts_with("Yes, two P as in papa, at letters 3 and 4. Blank, "));
        assert!(
            after_hit("_'A __ A_A", 'a').contains("at letter 2 of word 1, and letters 1 and 3 of word 3.")
        );
    }

    #[test]
    fn another_players_board_is_spelled_and_their_misses_are_named() {
        let row = |missed: Vec<String>| WhoRow {
            player: "Bob".into(),
            status: Status::Playing,
            points: Some(2),
            board: Some("_A_".into()),
            missed: Some(missed),
            ..WhoRow::default()
        };
        assert_eq!(
            rows(&Table::Who(vec![row(vec![]), row(vec!["X".into(), "Y".into()])])),
            [
                "Bob, playing, points 2, board blank, A, blank.",
                "Bob, playing, points 2, board blank, A, blank, missed X, Y."
            ]
        );
    }

    #[test]
    fn a_command_is_explained_in_sentences() {
        for (usage, summary, expected) in [
            ("/quit", "Leave", "To leave, type slash quit."),
            (
                "join CODE [NAME]",
                "Join a room",
                "To join a room, type join, then the code. You may add the name.",
            ),
            (
                "set WORD[: HINT]",
                "Deal",
                "To deal, type set, then the word. You may add the colon and the hint.",
            ),
            ("go [LEVEL|TOPIC]", "Go", "To go, type go. You may add the level or topic."),
            ("go [LEVEL] [TOPIC]", "Go", "To go, type go. You may add the level and the topic."),
        ] {
            assert_eq!(instruction(usage, summary), expected);
        }
    }
}
