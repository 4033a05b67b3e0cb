//! The writer for screen readers: short sentences, and nothing that has to be seen.

use serde_json::Value;

use super::blocks::cell_text;
use super::board::is_just_revealed;
use super::page::{NO_INK, Page};
use super::text::{capitalised, write_lines, write_outcome, write_words};
use super::{Block, Board, Code, Guess, Table, counted};
use crate::words::{Letter, cells, first_word};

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

pub fn write(page: &mut Page, blocks: &[Block]) {
    for block in blocks.iter().filter(|block| !block.is_empty_table()) {
        match block {
            Block::Notice(notice) => say(page, notice.spoken.as_deref().unwrap_or(&notice.text)),
            Block::Board(board) => say_board(page, board),
            Block::Outcome { outcome, word } => {
                write_outcome(page, *outcome, word.as_deref());
                if let Some(word) = word {
                    page.put("It is spelled ").put(&clear_spelling(word)).put(".").end_line();
                }
            }
            Block::Words(words) => write_words(page, words),
            Block::Phrases(phrases) => {
                page.put("The whole answer might be one of these.").end_line();
                for phrase in phrases {
                    let spoken = phrase.replace('_', " blank ").replace('&', "and");
                    say(page, &format!("{}.", spoken.trim_end_matches([' ', '.', '!', '?'])));
                }
            }
            Block::Table(table) => say_table(page, table),
            // It is there to be copied, so it stays as it is.
            Block::Csv(table) => write_lines(
                page.put("Lines to copy into a spreadsheet follow.").end_line(),
                NO_INK,
                &table.csv(),
            ),
        }
    }
}

/// Screen readers pass over underscores, but an example of a board needs them.
fn say(page: &mut Page, text: &str) {
    for line in text.replace('_', " underscore ").lines() {
        page.put(&line.split_whitespace().collect::<Vec<&str>>().join(" ")).end_line();
    }
}

fn say_board(page: &mut Page, board: &Board) {
    match &board.guess {
        Some(Guess::Letter(letter)) if board.is_miss() => {
            page.show(format_args!("No {}. ", clear_letter(*letter)))
        }
        Some(Guess::Letter(letter)) => {
            let (count, name) = (number(board.revealed()), clear_letter(*letter));
            page.show(format_args!("Yes, {count} {name}, at {}. ", places_found(board)))
        }
        Some(Guess::Word(word)) if board.is_miss() => page.show(format_args!("No, it is not {word}. ")),
        Some(Guess::Word(_)) => page.put("Yes. "),
        None => page,
    };
    // After a guess the listener has just heard what is new; the details are for /board.
    let detail = if board.guess.is_some() { Detail::Brief } else { Detail::Clear };
    let sentence = spelled(&board.word, detail);
    page.put(&if sentence.is_ascii() { capitalised(&sentence) } else { sentence }).put(". ");
    if detail == Detail::Clear && !board.missed.is_empty() {
        let name = |guess: &Guess| guess.letter().map_or_else(|| guess.to_string(), clear_letter);
        page.put("Missed: ")
            .put(&board.missed.iter().map(name).collect::<Vec<String>>().join(", "))
            .put(". ");
    }
    page.put(&counted(board.guesses_left.into(), "guess", "guesses")).put(" left.").end_line();
}

/// Where the letter just guessed stands: "letters 3 and 4", and in a phrase, of which word.
fn places_found(board: &Board) -> String {
    let is_phrase = board.word.contains(' ');
    let mut places = Vec::new();
    for (word_number, word) in (1..).zip(board.word.split(' ')) {
        let slots = cells(word).filter(|&cell| cell == "_" || Letter::of_cell(cell).is_some());
        let found = (1..).zip(slots).filter(|(_, cell)| is_just_revealed(board, cell));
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

fn say_table(page: &mut Page, table: &Table) {
    if let Some(title) = table.title {
        page.put(title).put(".").end_line();
    }
    for row in &table.rows {
        let sentence = match (table.code, &row[..]) {
            (Code::Menu, [Value::Number(number), _, summary]) => instruction(&number.to_string(), summary),
            (Code::Menu, [_, usage, summary]) | (Code::Commands, [usage, summary]) => {
                instruction(&cell_text(usage), summary)
            }
            (Code::Review, [guess, hit, fits, chance, best]) => {
                reviewed_guess(guess, hit, fits, chance, best)
            }
            _ => listed_cells(table, row),
        };
        say(page, &sentence);
    }
}

fn listed_cells(table: &Table, row: &[Value]) -> String {
    let phrases: Vec<String> = (table.columns.iter().zip(row))
        .filter(|(_, cell)| !cell.is_null())
        .map(|(column, cell)| match table.title {
            Some(_) if cell.is_number() => format!("{} {cell}", column.replace('_', " ")),
            _ => cell_text(cell),
        })
        .collect();
    format!("{}.", phrases.join(", "))
}

/// "To join a room, type join, then the code. You may add the name."
fn instruction(usage: &str, summary: &Value) -> String {
    let summary = cell_text(summary);
    let (verb, object) = first_word(&summary);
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
        sentence += &format!(" You may add the {}.", names.to_lowercase());
    }
    sentence
}

fn reviewed_guess(guess: &Value, hit: &Value, fits: &Value, chance: &Value, best: &Value) -> String {
    let result = if hit == true { "a hit" } else { "a miss" };
    let words = counted(fits.as_u64().unwrap_or(0) as usize, "word", "words");
    let mut sentence = format!("{} was {result}. {words} fitted", clear_cell(&cell_text(guess)));
    if !chance.is_null() {
        sentence += &format!(", and its chance was {chance} percent");
    }
    match best.as_str() {
        Some(_) if best == guess => format!("{sentence}. The solver agrees."),
        Some(letter) => format!("{sentence}. The solver's letter was {}.", clear_cell(letter)),
        None => format!("{sentence}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{LineEnd, Outcome};

    fn said(block: Block) -> String {
        let mut page = Page::new(String::new(), LineEnd::Lf, false);
        write(&mut page, &[block]);
        page.finish()
    }

    fn after_hit(word: &str, letter: char) -> String {
        let guess = Letter::new(letter).map(Guess::Letter);
        let board =
            Board { word: word.into(), missed: vec![], guesses_left: 8, unused: None, guess, answer: None };
        said(Block::Board(board))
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
            ("go [LEVEL] [TOPIC]", "Go", "To go, type go. You may add the level and the topic."),
        ] {
            assert_eq!(instruction(usage, &summary.into()), expected);
        }
    }

    #[test]
    fn the_answer_is_spelled_out_after_the_result() {
        assert_eq!(
            said(Block::Outcome { outcome: Outcome::Won, word: Some("BAY".into()) }),
            "The word was BAY.\nYou won!\nIt is spelled B as in bravo, A, Y.\n"
        );
    }
}
