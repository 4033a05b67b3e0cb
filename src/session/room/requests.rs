//! Turns the room commands into effects.

use std::sync::Arc;
use std::time::Duration;

use super::client::RoomClient;
use super::refusals::explain;
use super::{labels, tables, welcome};
use crate::games::house::Level;
use crate::games::{CATALOGUE, Kind, room_game_named};
use crate::protocol::{BadArguments, BadName, Message, NextStep};
use crate::rooms::{ClassRequest, Deal, Format, MAX_TIMER, Name, Refusal, Request, is_rude};
use crate::session::commands::RoomAction;
use crate::session::effect::{Effect, Enter, Output, RoomChoice};
use crate::session::join_link::{self, JoinLink};
use crate::session::search::Search;
use crate::words::{Deck, Secret, first_word};

/// The room's words follow from the host's `deck`, so that a seed fixes them too.
pub fn host(name: &str, deck: &mut Deck, out: &mut Output) {
    enter(name, || RoomChoice::NewRoom(Deck::new(deck.random(), 0)), out);
}

pub fn race(name: &str, deck: &mut Deck, out: &mut Output) {
    if name.is_empty() || Name::for_public_table(name).is_some() {
        enter(name, || RoomChoice::PublicTable(Deck::new(deck.random(), 0)), out);
    } else {
        out.say(Message::BadName(BadName::NotOneWord));
    }
}

pub fn open_class(name: &str, out: &mut Output) {
    enter(name, || RoomChoice::NewClass, out);
}

pub fn join(arguments: &str, out: &mut Output) {
    match first_word(arguments) {
        ("", _) => out.say(Message::BadArguments(BadArguments::NoCode)),
        (typed, name) => {
            let code_or_key = join_link::code_in(typed).unwrap_or(typed);
            enter(name, || RoomChoice::Existing(code_or_key.into()), out);
        }
    }
}

pub fn project(key: &str, out: &mut Output) {
    if key.is_empty() {
        out.say(Message::BadArguments(BadArguments::NoHostKey));
    } else {
        out.request(Effect::Project(key.into()));
    }
}

fn enter(typed: &str, room: impl FnOnce() -> RoomChoice, out: &mut Output) {
    let name = Name::new(typed);
    if name.is_none() && !typed.is_empty() {
        out.say(Message::BadName(BadName::Malformed));
    } else if is_rude(typed) {
        out.say(Message::BadName(BadName::Rude));
    } else {
        out.request(Effect::Enter(Box::new(Enter { room: room(), name })));
    }
}

/// Reads a room command's arguments, and asks for its effect or refuses it. The session itself has already
/// dealt with `leave`, and with `stop` during a practice.
///
/// The order of the arms matters: every command below the `is_host` guard is for the host only. The room
/// checks that again, since this session's snapshot may be out of date.
pub fn run(room: &mut RoomClient, action: RoomAction, arguments: &str, out: &mut Output) {
    use RoomAction as A;
    let name = || match arguments {
        "" => Err(Message::NoSuchMember { is_name_missing: true }),
        _ => Name::of_member(arguments).ok_or_else(|| explain(Refusal::NoSuchMember)),
    };
    let ask = |request: Result<Request, Message>| request.map(Effect::AskRoom);
    let effect = match action {
        A::Leave => return,
        // A public table's code leads nobody to it.
        A::Link if room.snapshot().policy.is_public => Err(Message::FriendsOnly),
        A::Link => match room.link() {
            Some(link) => return out.search(Search::Qr(link)),
            None => return out.say(JoinLink::no_link_message()),
        },
        A::Who => ask(Ok(Request::Who)),
        A::Watch => ask(Ok(Request::Watch(!arguments.eq_ignore_ascii_case("off")))),
        _ if action.needs_class() && !room.snapshot().is_class() => Err(explain(Refusal::NotAClass)),
        A::Practice => Ok(Effect::AskClass(ClassRequest::Practice(arguments.into()))),
        A::Answer => return room.answer(arguments, out),
        A::React => {
            ask(arguments.parse().map(Request::React).or(Err(Message::BadArguments(BadArguments::Reaction))))
        }
        A::Set
            if !room.is_setter()
                && room.snapshot().current_match().is_some_and(|on| on.format == Format::Turns) =>
        {
            Err(Message::NotSetter)
        }
        A::Set if !room.is_host() && !room.is_setter() => Err(explain(Refusal::NotHost)),
        A::Set => ask(own_word(arguments).map(Deal::OwnWord).map(Request::Deal)),
        _ if !room.is_host() => Err(explain(Refusal::NotHost)),
        A::Results => return out.say(tables::results(room.snapshot())),
        A::About => return out.say(welcome::for_teacher(room.snapshot())),
        A::Start => ask(Ok(Request::Deal(Deal::ToEveryone(arguments.into())))),
        A::Deal => ask(Ok(Request::Deal(Deal::ToOthers(arguments.into())))),
        A::Match => ask(match_request(arguments)),
        A::Rematch => ask(Ok(Request::Match(None))),
        A::Bot => ask(level(arguments).map(Request::SeatHousePlayer)),
        A::Test => ask(Ok(Request::Test(arguments.into()))),
        A::Next => ask(word_number(arguments).map(Request::NextWord)),
        A::Timer => ask(limit(arguments).map(Request::Timer)),
        A::Game => ask(game(arguments).map(Request::Game)),
        A::Topic if arguments.is_empty() => Err(Message::BadArguments(BadArguments::NoTopic)),
        A::Topic => ask(Ok(Request::Topic(arguments.into()))),
        A::Lock => ask(Ok(Request::Lock(true))),
        A::Unlock => ask(Ok(Request::Lock(false))),
        A::Title => ask(labels::title(arguments).map(Request::Title)),
        A::Language => ask(labels::language(arguments).map(Request::Language)),
        A::Stop => ask(Ok(Request::Stop)),
        A::Kick => ask(name().map(Request::Kick)),
        A::Ban if arguments.is_empty() => {
            return out.say(Message::Bans { names: tables::banned_names(room.snapshot(), room.me()) });
        }
        A::Ban => ask(Name::new(arguments).map(Request::Ban).ok_or(Message::BadName(BadName::Malformed))),
        A::Unban => ask(Name::new(arguments).map(Request::Unban).ok_or(Message::NotBanned)),
        A::Handover => ask(name().map(Request::MakeHost)),
        A::Remove => name().map(ClassRequest::RemovePupil).map(Effect::AskClass),
        A::Report if arguments.is_empty() => Ok(Effect::AskClass(ClassRequest::Report(None))),
        A::Report => Ok(Effect::AskClass(ClassRequest::Report(Some(arguments.into())))),
        A::Progress if arguments.is_empty() => Ok(Effect::AskClass(ClassRequest::Progress)),
        A::Progress => name().map(ClassRequest::PupilWords).map(Effect::AskClass),
        A::Rekey if arguments.is_empty() => Ok(Effect::AskClass(ClassRequest::Rekey(None))),
        A::Rekey if arguments.eq_ignore_ascii_case("new") => Ok(Effect::AskClass(ClassRequest::OfferKey)),
        A::Rekey => Ok(Effect::AskClass(ClassRequest::Rekey(Some(arguments.into())))),
        A::Recode => Ok(Effect::AskClass(ClassRequest::Recode)),
        A::Disband if arguments.eq_ignore_ascii_case("yes") => Ok(Effect::AskClass(ClassRequest::Disband)),
        A::Disband if arguments.eq_ignore_ascii_case("no") => {
            return out.say(Message::WhatNext(NextStep::ClassStays));
        }
        A::Disband => {
            room.is_asked_to_confirm = true;
            return out.say(Message::ConfirmDisband { title: welcome::title_of(room.snapshot()) });
        }
    };
    match effect {
        Ok(effect) => out.request(effect),
        Err(refusal) => out.say(refusal),
    }
}

fn game(name: &str) -> Result<&'static Kind, Message> {
    // Hello Word is often given in full.
    room_game_named(first_word(name).0).ok_or_else(|| {
        let choices = CATALOGUE.iter().filter(|kind| kind.is_for_rooms()).map(|kind| kind.name).collect();
        Message::BadArguments(BadArguments::Game { choices })
    })
}

fn match_request(arguments: &str) -> Result<Request, Message> {
    let (fewest, most) = (Format::MIN_ROUNDS, Format::MAX_ROUNDS);
    let format = match arguments.to_lowercase().as_str() {
        "off" => return Ok(Request::StopMatch),
        "" => Some(Format::USUAL),
        "turns" => Some(Format::Turns),
        rounds => rounds.parse().ok().filter(|rounds| (fewest..=most).contains(rounds)).map(Format::Rounds),
    };
    let format = format.ok_or(Message::BadArguments(BadArguments::Match { fewest, most }))?;
    Ok(Request::Match(Some(format)))
}

fn level(typed: &str) -> Result<Level, Message> {
    Level::typed(typed).ok_or(Message::BadArguments(BadArguments::Level { command: "bot" }))
}

fn own_word(arguments: &str) -> Result<Arc<Secret>, Message> {
    let (word, hint) = arguments.split_once(':').unwrap_or((arguments, ""));
    Secret::new(word, hint, "").map(Arc::new).map_err(Message::BadWord)
}

fn word_number(typed: &str) -> Result<Option<usize>, Message> {
    if typed.is_empty() {
        return Ok(None);
    }
    typed.parse().map(Some).map_err(|_| Message::BadArguments(BadArguments::NextWord))
}

fn limit(seconds: &str) -> Result<Option<Duration>, Message> {
    match seconds.parse().map(Duration::from_secs) {
        Ok(limit) if limit <= MAX_TIMER => Ok((!limit.is_zero()).then_some(limit)),
        _ => Err(Message::BadArguments(BadArguments::Timer { max_seconds: MAX_TIMER.as_secs() })),
    }
}
