//! Turns the room commands into effects.

use std::sync::Arc;
use std::time::Duration;

use super::client::RoomClient;
use super::notices::explain;
use super::tables;
use crate::rooms::{Deal, MAX_TIMER, Name, Refusal, Request};
use crate::screen::{Code, Notice};
use crate::session::commands::RoomAction;
use crate::session::effect::{Effect, Output};
use crate::words::{Deck, Secret, first_word};

/// The room's words follow from the host's `deck`, so that a seed fixes them too.
pub fn host(name: &str, deck: &mut Deck, out: &mut Output) {
    match optional_name(name) {
        Ok(name) => out.request(Effect::OpenRoom { name, deck: Box::new(Deck::new(deck.random(), 0)) }),
        Err(refusal) => out.say(refusal),
    }
}

pub fn join(arguments: &str, out: &mut Output) {
    let (code, name) = first_word(arguments);
    match optional_name(name) {
        Ok(_) if code.is_empty() => {
            out.refuse(Code::BadArguments, "Ask the host for the code: join CODE NAME")
        }
        Ok(name) => out.request(Effect::JoinRoom { code_or_key: code.into(), name }),
        Err(refusal) => out.say(refusal),
    }
}

/// For any room command but `leave`, which ends the client.
pub fn run(room: &RoomClient, action: RoomAction, arguments: &str, out: &mut Output) {
    let request = match action {
        RoomAction::Leave => return,
        RoomAction::Who => Ok(Request::Who),
        _ if !room.is_host() => Err(explain(Refusal::NotHost)),
        RoomAction::Results => return out.say(tables::results(room.snapshot())),
        RoomAction::Start => Ok(Request::Deal(Deal::ToEveryone(arguments.into()))),
        RoomAction::Deal => Ok(Request::Deal(Deal::ToOthers(arguments.into()))),
        RoomAction::Set => own_word(arguments).map(Deal::HostsOwn).map(Request::Deal),
        RoomAction::Timer => limit(arguments).map(Request::Timer),
        RoomAction::Stop => Ok(Request::Stop),
        RoomAction::Kick => {
            Name::new(arguments).map(Request::Kick).ok_or_else(|| explain(Refusal::NoSuchMember))
        }
    };
    match request {
        Ok(request) => out.request(Effect::AskRoom(request)),
        Err(refusal) => out.say(refusal),
    }
}

fn optional_name(name: &str) -> Result<Option<Name>, Notice> {
    if name.is_empty() {
        return Ok(None);
    }
    match Name::new(name) {
        Some(name) => Ok(Some(name)),
        None => Err(Notice::refusal(Code::BadName, "A name is 1 to 16 letters and digits, with no spaces.")),
    }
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
