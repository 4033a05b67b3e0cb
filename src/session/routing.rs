//! Decides whether a line is a command, a move or an answer. Deciding changes nothing.

use super::commands::{self, Action, Command, KeyAction, NUMBERED, RoomAction};
use super::finder::FinderState;
use super::join_link;
use super::mode::Mode;
use super::phrasing::{self, YesOrNo};
use super::playing::Playing;
use super::room::RoomClient;
use crate::games::DEFAULT_GAME;
use crate::library::Library;
use crate::protocol::{BadArguments, CommandAdvice, Message, Reaction, RoundOver};
use crate::words::{Letter, Secrets, closest, first_word, letters};

pub enum Route<'a> {
    Command(Action, &'a str),
    /// One of the game's own commands keeps its `/`.
    Game(&'a str),
    Finder,
    PlayAgain,
    Refuse(Box<Message>),
}

impl Route<'_> {
    fn refuse(refusal: Message) -> Self {
        Self::Refuse(Box::new(refusal))
    }
}

pub fn route<'a>(line: &'a str, mode: &Mode, finder: &FinderState, library: &Library) -> Route<'a> {
    if let Some(command) = line.strip_prefix('/').map(str::trim_start) {
        let own_commands = mode.playing().map_or(&[][..], |playing| playing.game.kind().commands);
        if own_commands.iter().any(|own| own.eq_ignore_ascii_case(first_word(command).0)) {
            return Route::Game(line);
        }
        return route_command(command, "/", mode, &library.secrets());
    }
    if mode.is_taking_test() {
        // Any word may be in a test, and to take it as a command only when it is not would tell the pupil.
        Route::Game(line)
    } else if finder.takes_any_line() {
        Route::Finder
    } else if finder.prompt().is_some() {
        bare_command(line, None).unwrap_or(Route::Finder)
    } else if let Some(playing) = mode.playing() {
        // Most lines are one letter, which no command is. A game is asked to judge only what could be a command.
        let command = if Letter::parse(line).is_some() { None } else { bare_command(line, Some(playing)) };
        command.filter(|_| !playing.game.claims(line)).unwrap_or(Route::Game(line))
    } else {
        route_at_rest(line, mode, &library.secrets())
    }
}

/// At `menu> `, `again> ` and `room> `.
fn route_at_rest<'a>(line: &'a str, mode: &Mode, secrets: &Secrets) -> Route<'a> {
    match (mode, phrasing::yes_or_no(line)) {
        (Mode::Again(..), Some(YesOrNo::Yes)) => return Route::PlayAgain,
        (Mode::Again(..), Some(YesOrNo::No)) => return Route::Command(Action::Menu, ""),
        (Mode::Room(room), Some(answer)) if room.is_asked_to_confirm => {
            let answer = if answer == YesOrNo::Yes { "yes" } else { "no" };
            return Route::Command(Action::Room(RoomAction::Disband), answer);
        }
        (Mode::Room(room), _) => return route_in_room(line, room, mode, secrets),
        _ => {}
    }
    let (first, arguments) = first_word(line);
    let numbered = (1..).zip(NUMBERED).find(|&(number, _)| first.parse::<u8>() == Ok(number));
    if let Some(command) = numbered.and_then(|(_, name)| commands::named(name)) {
        return Route::Command(command.action, arguments);
    }
    // A bare number is more likely a slip at the menu than a length.
    let is_topic = || letters(line).next().is_some() && secrets.select(line).is_ok();
    match route_command(line, "", mode, secrets) {
        Route::Refuse(_) if is_topic() => Route::Command(Action::Start(DEFAULT_GAME), line),
        Route::Refuse(_) if phrasing::is_room_code(first) || join_link::code_in(first).is_some() => {
            Route::Command(Action::Join, line)
        }
        route => route,
    }
}

/// The line after a round's sudden end was probably typed for that round, even if it spells a command.
fn route_in_room<'a>(line: &'a str, room: &RoomClient, mode: &Mode, secrets: &Secrets) -> Route<'a> {
    let route = match route_command(line, "", mode, secrets) {
        Route::Refuse(_) if room.is_setter() => {
            Route::refuse(Message::BadArguments(BadArguments::SettersWord))
        }
        Route::Refuse(_) if line.parse::<Reaction>().is_ok() && room.snapshot().policy.is_social => {
            Route::Command(Action::Room(RoomAction::React), line)
        }
        route => route,
    };
    let (Some(secret), Route::Command(action, _)) = (&room.cut_off_from, &route) else { return route };
    if secret.is(line) || matches!(action, Action::Key(KeyAction::Forget)) {
        return Route::refuse(Message::RoundOver { suggestion: None, why: RoundOver::MayBeCommand });
    }
    route
}

fn route_command<'a>(line: &'a str, slash: &str, mode: &Mode, secrets: &Secrets) -> Route<'a> {
    match phrasing::command(line, secrets) {
        Some((command, arguments)) if command.accepts(arguments) => Route::Command(command.action, arguments),
        Some((Command { name, .. }, _)) => Route::refuse(Message::BadArguments(BadArguments::Unwanted {
            command: name,
            has_slash: !slash.is_empty(),
        })),
        None => Route::refuse(unknown_command(first_word(line).0, slash, mode, secrets)),
    }
}

fn unknown_command(name: &str, slash: &str, mode: &Mode, secrets: &Secrets) -> Message {
    let is_useful = |command: &Command| match command.action {
        Action::Room(action) => {
            mode.room().is_some_and(|room| room.snapshot().is_class() || !action.needs_class())
        }
        _ => true,
    };
    let answers: &[&str] =
        if matches!(mode, Mode::Again(..)) && slash.is_empty() { &["yes", "no"] } else { &[] };
    let names = answers.iter().copied().chain(commands::all().filter(is_useful).map(|command| command.name));
    let mut suggestion = closest(name, names);
    if suggestion.is_none() && slash.is_empty() && mode.room().is_none() {
        suggestion = closest(name, secrets.topics());
    }
    let advice = match mode {
        _ if !slash.is_empty() => CommandAdvice::Slashed,
        Mode::Again(..) => CommandAdvice::Again,
        Mode::Room(_) | Mode::Projector(_) => CommandAdvice::Room,
        Mode::Menu | Mode::Solo(..) => CommandAdvice::Menu,
    };
    let suggestion = suggestion.map(str::to_owned);
    let is_late = |room: &RoomClient| {
        !name.is_empty() && room.playing().is_none() && is_guess(name, slash, suggestion.is_some(), room)
    };
    match mode.room().filter(|room| is_late(room)) {
        Some(room) if room.is_host() => Message::RoundOver { suggestion, why: RoundOver::Advise(advice) },
        // A pupil's late "elève" must not be answered with "Did you mean leave?".
        Some(_) => Message::RoundOver { suggestion, why: RoundOver::Wait },
        None => Message::UnknownCommand { suggestion, advice, is_blank: name.is_empty() },
    }
}

/// Whether a word that is no command was meant for a board that the member does not have.
fn is_guess(word: &str, slash: &str, is_near_a_command: bool, room: &RoomClient) -> bool {
    if word.eq_ignore_ascii_case("guess") {
        return true;
    }
    let has_had_round = room.is_round_running() || room.snapshot().rounds_finished > 0;
    let is_stray_word = room.may_be_guessing || (has_had_round && !is_near_a_command);
    slash.is_empty() && (Letter::parse(word).is_some() || is_stray_word)
}

/// In a game or a question, a reserved command without its `/` is never taken as an answer.
fn bare_command<'a>(line: &'a str, playing: Option<&Playing>) -> Option<Route<'a>> {
    if line == "?" {
        return Some(Route::Command(Action::Help, ""));
    }
    let (name, arguments) = first_word(line);
    let command = match commands::named(name).filter(|command| command.is_reserved()) {
        Some(command) if !command.accepts_bare(arguments) => return None,
        Some(command) if command.runs_bare() => return Some(Route::Command(command.action, arguments)),
        Some(command) => command,
        None => phrasing::plea(line)?,
    };
    // In a game whose answers must follow `guess`, this word could be the secret, so they are told how to give it.
    let needs_guess =
        playing.is_some_and(|playing| playing.game.needs_guess_command()) && arguments.is_empty();
    let as_answer = needs_guess.then(|| name.to_owned());
    Some(Route::refuse(Message::NeedsSlash { suggestion: command.name, as_answer }))
}
