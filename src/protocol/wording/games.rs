//! The longer sentences of the games.

use unicode_width::UnicodeWidthStr;

use super::grammar::{counted, spaced_board};
use super::sentence::{Sentence, bad, good, plain, refusal};
use super::speech::{clear_guess, clear_letter, clear_spelling};
use crate::protocol::cases::{CannotFit, Repeat, TurningPoint};
use crate::protocol::play::Outcome;
use crate::protocol::printer::SCREEN_WIDTH;
use crate::protocol::state::Misspelling;
use crate::words::{BLANKED, Letter, Slip};

const MAX_COLUMNS: usize = 4;
const GAP: &str = "  ";

pub fn how_to_play(
    letters: usize,
    letters_spelled_out: usize,
    is_in_a_to_z: bool,
    has_jamo: bool,
    has_hint: bool,
) -> Sentence {
    let length = counted(letters, "letter", "letters");
    let alphabet = if is_in_a_to_z { "" } else { ", some outside A to Z" };
    let stuck = if has_hint { "/hint" } else { "/help" };
    let mut text = format!("{length}{alphabet}. Type a letter or the word. Stuck? Try {stuck}.");
    // These change which guesses are refused. They are said at the start, so that a refusal gives nothing away.
    if letters_spelled_out != letters {
        text += &format!(
            "\nIt has a joined letter, which you may type as two. That makes {letters_spelled_out}."
        );
    }
    if has_jamo {
        text += "\nSome are parts of a Korean syllable.";
    }
    plain(text)
}

pub fn hint(hint: &str, shuffled: Option<&[String]>) -> Sentence {
    let spoken = match shuffled {
        Some(letters) => format!("Hint: {}.", clear_spelling(&letters.concat())),
        None => format!("Hint: {}", hint.replace(BLANKED, "blank")),
    };
    plain(format!("Hint: {hint}")).spoken(spoken)
}

pub fn letter_tried(letter: Letter, is_hit: bool, tries_left: usize) -> Sentence {
    let verdict = if is_hit { "Yes, there is at least one" } else { "No, there is no" };
    let left = counted(tries_left, "try", "tries");
    let text = format!("{verdict} '{}' in the word. ({left} left)", letter.lower());
    let sentence = if is_hit { good(text) } else { bad(text) };
    sentence.spoken(format!("{verdict} {}. {left} left.", clear_letter(letter)))
}

/// `words` under a heading, in as many columns as fit.
pub fn in_columns(heading: &str, words: &[String]) -> Sentence {
    let widest = words.iter().map(|word| word.width()).max().unwrap_or(0);
    let mut text = heading.to_owned();
    for row in words.chunks((SCREEN_WIDTH / (GAP.len() + widest)).clamp(1, MAX_COLUMNS)) {
        let padded = row.iter().map(|word| format!("{GAP}{word}{}", " ".repeat(widest - word.width())));
        text.push('\n');
        text.push_str(padded.collect::<String>().trim_end());
    }
    plain(text).spoken(format!("{heading} {}.", words.join(", ")))
}

pub fn ask_spelling(letters: usize, words: usize, is_shuffled: bool, tries_left: usize) -> Sentence {
    let words = if words == 1 { String::new() } else { format!(" in {words} words") };
    let order = if is_shuffled { ", shuffled" } else { "" };
    let (length, left) = (counted(letters, "letter", "letters"), counted(tries_left, "try", "tries"));
    plain(format!("{length}{words}{order}. Type the whole word. ({left} left)"))
}

pub fn slip(misspelling: &Misspelling) -> String {
    let next = misspelling.right + 1;
    match misspelling.slip {
        Slip::Accent => format!("Look at the accent or mark on letter {next}."),
        Slip::TooShort => "It stops too soon.".to_owned(),
        Slip::TooLong => "It goes on too long.".to_owned(),
        Slip::Digit => "Look at the number.".to_owned(),
        Slip::Apostrophe => "The letters are right. Think about an apostrophe.".to_owned(),
        Slip::Gap => "The letters are right. Look at the spaces.".to_owned(),
        Slip::Letter => format!("Letter {next} is wrong."),
    }
}

pub fn misspelt(misspelling: &Misspelling) -> Sentence {
    let Misspelling { right, word, tries_left, .. } = misspelling;
    let advice = slip(misspelling);
    let left = counted(*tries_left, "try", "tries");
    let spoken = match word.split('_').next().filter(|_| *right > 0) {
        Some(start) => format!("Not quite. {advice} Right so far: {}. {left} left.", clear_spelling(start)),
        None => format!("Not quite. {advice} {left} left."),
    };
    plain(format!("Not quite. {advice} ({left} left)\nRight so far: {}", spaced_board(word))).spoken(spoken)
}

/// `number` counts the guesses from 1.
pub fn turning_point(number: usize, turn: &TurningPoint) -> Sentence {
    let (guess, why) = match turn {
        TurningPoint::Breakthrough { guess, before, after } => {
            (guess, format!("a good call that cut {} to {after}.", counted(*before, "word", "words")))
        }
        TurningPoint::Gamble { guess, chance, was_ruled_out, best, best_chance } => {
            let risk = match chance {
                _ if *was_ruled_out => "the board had already ruled it out".to_owned(),
                0 => "its chance was under 1%".to_owned(),
                _ => format!("its chance was only {chance}%"),
            };
            let odds = match best_chance {
                100 => "a safe bet".to_owned(),
                _ => format!("with a chance of {best_chance}%"),
            };
            (guess, format!("{risk}.\nThe solver would have tried {best}, {odds}."))
        }
        TurningPoint::NoWordFitted => {
            return plain("No dictionary word fitted, so the solver was stumped too.");
        }
        TurningPoint::PlainWin => {
            return plain("No single guess turned this game: you simply saw the word. Well done!");
        }
        TurningPoint::PlainLoss => {
            return plain("No single guess turned this game, and none was a blunder. Better luck next time!");
        }
    };
    let name = guess.letter().map_or_else(|| format!("guess {number}"), |letter| letter.to_string());
    let spoken = guess.letter().map_or_else(|| name.clone(), clear_letter);
    plain(format!("The turning point was {name}: {why}"))
        .spoken(format!("The turning point was {spoken}: {why}"))
}

pub fn last_game(result: Outcome, word: Option<&str>, is_puzzle: bool) -> Sentence {
    let how = match (result == Outcome::Won, is_puzzle) {
        (true, false) => "You solved your last word",
        (false, false) => "Your last word beat you",
        (true, true) => "Your last game was a win",
        (false, true) => "Your last game was a loss",
    };
    plain(match word {
        Some(word) => format!("{how}: {word}."),
        None => format!("{how}."),
    })
}

pub fn already_guessed(repeat: &Repeat) -> Sentence {
    let text = |name: String| format!("You have already tried {name}. Pick another.");
    match repeat {
        Repeat::Guess(guess) => refusal(text(guess.to_string())).spoken(text(clear_guess(guess))),
        Repeat::Try(letter) => refusal(text(format!("'{}'", letter.lower()))),
        Repeat::Spelling => refusal("You have already tried that. Try another spelling."),
    }
}

pub fn cannot_fit(case: CannotFit) -> Sentence {
    let why = match case {
        CannotFit::Length { expected, given } => {
            format!("the word has {}, not {given}", counted(expected, "letter", "letters"))
        }
        CannotFit::Board => "it differs from the letters shown".to_owned(),
        CannotFit::GuessedLetter(letter) => format!("no hidden letter is {letter}"),
        CannotFit::Lineup => return refusal("That is not in the line-up. Type /board to see it."),
    };
    refusal(format!("That cannot be it: {why}. Try a letter."))
}
