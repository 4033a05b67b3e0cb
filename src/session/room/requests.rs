//! Turns the room commands into effects.

use std::sync::Arc;
use std::time::Duration;

use super::client::RoomClient;
use super::refusals::explain;
use super::{tables, welcome};
use crate::games::{CATALOGUE, Kind, race_named};
use crate::protocol::{Code, Notice};
use crate::rooms::{ClassRequest, Deal, MAX_TIMER, Name, Refusal, Request, is_rude};
use crate::session::commands::RoomAction;
use crate::session::effect::{Effect, Enter, Output, RoomChoice};
use crate::session::join_link::JoinLink;
use crate::session::search::Search;
use crate::words::{Deck, Secret, first_word};

/// The room's words follow from the host's `deck`, so that a seed fixes them too.
pub fn host(name: &str, deck: &mut Deck, out: &mut Output) {
    enter(name, || RoomChoice::NewRoom(Deck::new(deck.random(), 0)), out);
}

pub fn open_class(name: &str, out: &mut Output) {
    enter(name, || RoomChoice::NewClass, out);
}

pub fn join(arguments: &str, out: &mut Output) {
    match first_word(arguments) {
        ("", _) => out.refuse(Code::BadArguments, "Ask the host for the code: join CODE NAME"),
        (code_or_key, name) => enter(name, || RoomChoice::Existing(code_or_key.into()), out),
    }
}

fn enter(typed: &str, room: impl FnOnce() -> RoomChoice, out: &mut Output) {
    let name = Name::new(typed);
    if name.is_none() && !typed.is_empty() {
        let text = "A name is up to 16 letters and digits, with no dots: Ann, Mrs Patel, O'Neil.";
        out.refuse(Code::BadName, text);
    } else if is_rude(typed) {
        out.refuse(Code::BadName, "That name cannot be used here. Please choose another.");
    } else {
        out.request(Effect::Enter(Box::new(Enter { room: room(), name })));
    }
}

/// For the room commands that change nothing in the session itself.
pub fn run(room: &mut RoomClient, action: RoomAction, arguments: &str, out: &mut Output) {
    use RoomAction as A;
    let optional = |text: &str| (!text.is_empty() && !text.eq_ignore_ascii_case("all")).then(|| text.into());
    let name = || match arguments {
        "" => Err(Notice::refusal(Code::NoSuchMember, "Type a name after that. For the names, type /who.")),
        _ => Name::new(arguments).ok_or_else(|| explain(Refusal::NoSuchMember)),
    };
    let ask = |request: Result<Request, Notice>| request.map(Effect::AskRoom);
    let effect = match action {
        A::Leave => return,
        A::Link => match room.link() {
            Some(link) => return out.search(Search::Qr(link)),
            None => return out.say(JoinLink::none()),
        },
        A::Who => ask(Ok(Request::Who)),
        A::Watch => ask(Ok(Request::Watch(!arguments.eq_ignore_ascii_case("off")))),
        _ if action.needs_class() && !room.snapshot().is_class() => Err(explain(Refusal::NotAClass)),
        A::Practice => Ok(Effect::AskClass(ClassRequest::Practice(arguments.into()))),
        _ if !room.is_host() => Err(explain(Refusal::NotHost)),
        A::Results => return out.say(tables::results(room.snapshot())),
        A::About => return out.say(welcome::for_teacher(room.snapshot())),
        A::Start => ask(Ok(Request::Deal(Deal::ToEveryone(arguments.into())))),
        A::Deal => ask(Ok(Request::Deal(Deal::ToOthers(arguments.into())))),
        A::Set => ask(own_word(arguments).map(Deal::HostsOwn).map(Request::Deal)),
        A::Timer => ask(limit(arguments).map(Request::Timer)),
        A::Game => ask(game(arguments).map(Request::Game)),
        A::Topic if arguments.is_empty() => Err(Notice::refusal(
            Code::BadArguments,
            "Type topic NAME, or topic all. For the names, type topics.",
        )),
        A::Topic => ask(Ok(Request::Topic(optional(arguments)))),
        A::Lock => ask(Ok(Request::Lock(true))),
        A::Unlock => ask(Ok(Request::Lock(false))),
        A::Stop => ask(Ok(Request::Stop)),
        A::Kick => ask(name().map(Request::Kick)),
        A::Remove => name().map(ClassRequest::RemovePupil).map(Effect::AskClass),
        A::Report => Ok(Effect::AskClass(ClassRequest::Report(optional(arguments)))),
        A::Rekey => Ok(Effect::AskClass(ClassRequest::Rekey)),
        A::Recode => Ok(Effect::AskClass(ClassRequest::Recode)),
        A::Disband if arguments.eq_ignore_ascii_case("yes") => Ok(Effect::AskClass(ClassRequest::Disband)),
        A::Disband if arguments.eq_ignore_ascii_case("no") => {
            return out.say(Notice::new(Code::WhatNext, "The class stays as it is."));
        }
        A::Disband => {
            room.is_asked_to_confirm = true;
            let text = "This erases the class for good, with its list, its names and every result.\n\
                        Are you sure? (yes or no)";
            return out.say(Notice::new(Code::ConfirmDisband, text));
        }
    };
    match effect {
        Ok(effect) => out.request(effect),
        Err(refusal) => out.say(refusal),
    }
}

fn game(name: &str) -> Result<&'static Kind, Notice> {
    // Hello Word is often given in full.
    race_named(first_word(name).0).ok_or_else(|| {
        let names: Vec<&str> =
            CATALOGUE.iter().filter(|kind| kind.race.is_some()).map(|kind| kind.name).collect();
        Notice::refusal(Code::BadArguments, format!("Type game and one of these: {}.", names.join(", ")))
    })
}

fn own_word(arguments: &str) -> Result<Arc<Secret>, Notice> {
    let (word, hint) = arguments.split_once(':').unwrap_or((arguments, ""));
    let refusal =
        |flaw| Notice::refusal(Code::BadWord, format!("Sorry, {flaw}. Try: set otter: Floats on its back"));
    Secret::new(word, hint, "").map(Arc::new).map_err(refusal)
}

fn limit(seconds: &str) -> Result<Option<Duration>, Notice> {
    match seconds.parse().map(Duration::from_secs) {
        Ok(limit) if limit <= MAX_TIMER => Ok((!limit.is_zero()).then_some(limit)),
        _ => {
            let text =
                format!("Give up to {} seconds, as in timer 60, or 0 for no limit.", MAX_TIMER.as_secs());
            Err(Notice::refusal(Code::BadArguments, text))
        }
    }
}
