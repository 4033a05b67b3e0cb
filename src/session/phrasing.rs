//! The other ways in which people put a command, where only one meaning is plain.

use super::commands::{self, Action, Command};
use crate::games::DEFAULT_GAME;
use crate::words::{Secrets, first_word};

/// What people type, and the command that they mean.
const ALIASES: [(&str, &str); 16] = [
    ("spelling", "spell"),
    ("practise", "practice"),
    ("?", "help"),
    ("exit", "quit"),
    ("bye", "quit"),
    ("clue", "hint"),
    ("give up", "giveup"),
    ("skip", "giveup"),
    ("hang man", "hangman"),
    ("hello word", "hello"),
    ("hello world", "hello"),
    ("helloword", "hello"),
    ("evil hangman", "evil"),
    ("daily word", "daily"),
    ("line up", "lineup"),
    ("line-up", "lineup"),
];

/// The aliases that a stuck player types in a game. They must not be charged as guesses.
const PLEAS: [&str; 4] = ["give up", "skip", "exit", "clue"];

/// These may come before a game, before a topic, or before nothing.
const OPENINGS: [&str; 4] = ["play again", "play", "new game", "new"];

const YES: [&str; 10] = ["yes", "y", "yeah", "yea", "yep", "yup", "ok", "okay", "sure", "again"];
const NO: [&str; 4] = ["no", "n", "nope", "nah"];
const COURTESIES: [&str; 4] = ["", "please", "thanks", "thank you"];

/// A room's code, and a class's.
const CODE_LENGTHS: [usize; 2] = [6, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YesOrNo {
    Yes,
    No,
}

/// The command that `line` gives, and its arguments.
pub fn command<'a>(line: &'a str, secrets: &Secrets) -> Option<(Command, &'a str)> {
    let Some(rest) = OPENINGS.iter().find_map(|opening| after(opening, line)) else {
        return named_or_aliased(line, secrets);
    };
    match named_or_aliased(rest, secrets) {
        Some((game @ Command { action: Action::Start(_), .. }, arguments)) => Some((game, arguments)),
        _ => Some((commands::named(DEFAULT_GAME.name)?, rest)),
    }
}

fn named_or_aliased<'a>(line: &'a str, secrets: &Secrets) -> Option<(Command, &'a str)> {
    let (name, arguments) = first_word(line);
    let named = commands::named(name).map(|command| (command, arguments));
    let aliased = ALIASES.iter().find_map(|(alias, name)| {
        let arguments = after(alias, line)?;
        Some((commands::named(name)?, arguments))
    });
    match (named, aliased) {
        // `hello word classes` asks for the topic "word classes", if the list has one.
        (Some(named), Some(_)) if secrets.select(arguments).is_ok() => Some(named),
        _ => aliased.or(named),
    }
}

/// The command that `line` pleads for, if it is one of those that are never a guess.
pub fn plea(line: &str) -> Option<Command> {
    let plea = PLEAS.iter().find(|plea| plea.eq_ignore_ascii_case(line))?;
    let (_, name) = ALIASES.iter().find(|(alias, _)| alias == plea)?;
    commands::named(name)
}

/// How `line` answers "Would you like to play again?", if it does.
pub fn yes_or_no(line: &str) -> Option<YesOrNo> {
    let line = line.to_ascii_lowercase().replace([',', '.', '!'], "");
    let (answer, courtesy) = first_word(&line);
    if OPENINGS.contains(&line.as_str()) {
        Some(YesOrNo::Yes)
    } else if !COURTESIES.contains(&courtesy) {
        None
    } else if YES.contains(&answer) {
        Some(YesOrNo::Yes)
    } else {
        NO.contains(&answer).then_some(YesOrNo::No)
    }
}

/// Codes have no vowels, so no word looks like one. A miscopied code counts, to be told that it is wrong.
pub fn is_room_code(word: &str) -> bool {
    let is_allowed =
        |byte: u8| byte.is_ascii_alphanumeric() && !b"aeiouy".contains(&byte.to_ascii_lowercase());
    CODE_LENGTHS.contains(&word.len()) && word.bytes().all(is_allowed)
}

/// What follows the whole words `opening` at the start of `line`.
fn after<'a>(opening: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(opening.len())?;
    let rest = if rest.is_empty() { rest } else { rest.strip_prefix(' ')? };
    start.eq_ignore_ascii_case(opening).then_some(rest)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    use super::*;
    use crate::records::random_code;
    use crate::words::Secret;

    #[test]
    fn a_command_may_be_put_in_other_words() {
        let secrets = Secrets::new(vec![Secret::new("noun", "", "word classes").unwrap()]);
        for (line, name, arguments) in [
            ("?", "help", ""),
            ("Give Up", "giveup", ""),
            ("play", "hangman", ""),
            ("new game", "hangman", ""),
            ("play easy animals", "hangman", "easy animals"),
            ("play Hello Word", "hello", ""),
            ("hello word animals", "hello", "animals"),
            ("hello word classes", "hello", "word classes"),
            ("evil hangman 5", "evil", "5"),
        ] {
            let (command, rest) = command(line, &secrets).unwrap();
            assert_eq!((command.name, rest), (name, arguments), "{line}");
        }
        assert!(["playful", "give", "né"].iter().all(|line| command(line, &secrets).is_none()));
    }

    #[test]
    fn every_alias_and_plea_names_a_command() {
        assert!(ALIASES.iter().all(|(_, name)| commands::named(name).is_some()));
        assert!(PLEAS.iter().all(|line| plea(line).is_some()));
    }

    #[test]
    fn yes_and_no_may_be_casual_or_polite() {
        for line in ["yeah", "Yes, please!", "OK", "play again"] {
            assert_eq!(yes_or_no(line), Some(YesOrNo::Yes), "{line}");
        }
        assert_eq!(yes_or_no("no thank you"), Some(YesOrNo::No));
        assert_eq!(["maybe", "yes no", "play hello", ""].map(yes_or_no), [None; 4]);
    }

    #[test]
    fn every_code_looks_like_one_and_words_do_not() {
        let mut generator = ChaCha8Rng::seed_from_u64(1);
        for length in CODE_LENGTHS.repeat(100) {
            assert!(is_room_code(&random_code(&mut generator, length).to_lowercase()));
        }
        assert!(!["rhythm", "hngman", "cdfhj"].into_iter().any(is_room_code));
    }
}
