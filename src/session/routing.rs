//! Decides whether a line is a command, a move or an answer. Deciding changes nothing.

use super::commands::{self, Action, Command, NUMBERED};
use super::finder::FinderState;
use super::mode::Mode;
use crate::screen::{Code, Notice};
use crate::words::{Letter, closest, first_word};

pub enum Route<'a> {
    Command(Action, &'a str),
    Game(&'a str),
    Finder,
    PlayAgain,
    Refuse(Box<Notice>),
}

impl Route<'_> {
    fn refuse(notice: Notice) -> Self {
        Self::Refuse(Box::new(notice))
    }
}

pub fn route<'a>(line: &'a str, mode: &Mode, finder: &FinderState) -> Route<'a> {
    if let Some(command) = line.strip_prefix('/') {
        return route_command(command.trim_start(), "/", mode);
    }
    if finder.takes_any_line() {
        Route::Finder
    } else if finder.prompt().is_some() {
        bare_command(line).unwrap_or(Route::Finder)
    } else if let Some(playing) = mode.playing() {
        // Most lines are one letter, which no command is.
        let is_move = line.len() == 1 || playing.game.claims(line);
        if is_move { Route::Game(line) } else { bare_command(line).unwrap_or(Route::Game(line)) }
    } else {
        route_at_rest(line, mode)
    }
}

/// At `menu> `, `again> ` and `room> `.
fn route_at_rest<'a>(line: &'a str, mode: &Mode) -> Route<'a> {
    if let Mode::Again(_) = mode {
        let is_any = |answers: [&str; 2]| answers.iter().any(|answer| answer.eq_ignore_ascii_case(line));
        if is_any(["yes", "y"]) {
            return Route::PlayAgain;
        }
        if is_any(["no", "n"]) {
            return Route::Command(Action::Menu, "");
        }
    }
    let (first, arguments) = first_word(line);
    let numbered = (1..).zip(NUMBERED).find(|&(number, _)| first.parse::<u8>() == Ok(number));
    match numbered.and_then(|(_, name)| commands::named(name)) {
        Some(command) if mode.room().is_none() => Route::Command(command.action, arguments),
        _ => route_command(line, "", mode),
    }
}

fn route_command<'a>(line: &'a str, slash: &str, mode: &Mode) -> Route<'a> {
    let (name, arguments) = first_word(line);
    let own_commands = mode.playing().map_or(&[][..], |playing| playing.kind.commands);
    match commands::named(name) {
        Some(command) if command.accepts(arguments) || matches!(command.action, Action::Help) => {
            Route::Command(command.action, arguments)
        }
        Some(Command { name, .. }) => Route::refuse(Notice::refusal(
            Code::BadArguments,
            format!("Type just {slash}{name}, on its own."),
        )),
        None if own_commands.iter().any(|own| own.eq_ignore_ascii_case(name)) => Route::Game(line),
        None => Route::refuse(unknown_command(name, slash, mode)),
    }
}

fn unknown_command(name: &str, slash: &str, mode: &Mode) -> Notice {
    let is_useful = |command: &Command| mode.room().is_some() || !matches!(command.action, Action::Room(_));
    let answers: &[&str] =
        if matches!(mode, Mode::Again(_)) && slash.is_empty() { &["yes", "no"] } else { &[] };
    let names = answers.iter().copied().chain(commands::all().filter(is_useful).map(|command| command.name));
    let suggestion = closest(name, names);
    let advice = match (suggestion, mode) {
        (Some(suggestion), _) => format!("Did you mean {slash}{suggestion}?"),
        (None, _) if !slash.is_empty() => "Type /help for the list.".to_owned(),
        (None, Mode::Again(_)) => "Type yes to play again, or no for the menu.".to_owned(),
        (None, Mode::Room(_)) => "Type who to see the players, or help.".to_owned(),
        (None, _) => "Type 1 for hangman, 2 for Hello Word, 3 to find, or help.".to_owned(),
    };
    let is_waiting = mode.room().is_some() && mode.playing().is_none();
    let problem = match name {
        "" => "",
        _ if is_waiting && Letter::parse(name).is_some() => "You have no word to guess now. ",
        _ => "Unknown command. ",
    };
    Notice::refusal(Code::UnknownCommand, format!("{problem}{advice}")).field("suggestion", suggestion)
}

/// In a game or a question, a command without its `/` is never taken as an answer.
fn bare_command(line: &str) -> Option<Route<'_>> {
    let (name, arguments) = first_word(line);
    let command = commands::named(name).filter(|command| command.accepts(arguments))?;
    if command.runs_bare() {
        return Some(Route::Command(command.action, arguments));
    }
    let text = format!("That is a command. To use it here, type /{}.", command.name);
    Some(Route::refuse(Notice::refusal(Code::NeedsSlash, text).field("suggestion", command.name)))
}
