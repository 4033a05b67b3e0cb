//! The words for a room's refusals.

use crate::games::unknown_topic;
use crate::protocol::{Code, Notice};
use crate::records::MAX_PUPILS;
use crate::rooms::{MAX_MEMBERS, Refusal};

pub fn explain(refusal: Refusal) -> Notice {
    let (code, text) = match refusal {
        Refusal::UnknownTopic(unknown) => return unknown_topic(unknown),
        Refusal::Elsewhere(address) => return elsewhere(address),
        Refusal::Full => {
            return Notice::refusal(
                Code::RoomFull,
                format!("That room is full: it holds {MAX_MEMBERS}. Try again later."),
            );
        }
        Refusal::TooManyPupils => {
            let text =
                format!("That class has its {MAX_PUPILS} names. Ask the teacher to remove an old one.");
            return Notice::refusal(Code::RoomFull, text);
        }
        Refusal::NoSuchRoom => (Code::NoSuchRoom, "No room has that code. Check it with the host."),
        Refusal::NameTaken => (Code::NameTaken, "That name is taken in this room. Join with another."),
        Refusal::NameNeeded => (Code::BadName, "A class needs your name. Type: join CODE YOURNAME"),
        Refusal::Banned => (Code::Banned, "The host sent you out of that room, so you cannot rejoin."),
        Refusal::Locked => {
            (Code::Locked, "That room is locked to new names. Use your usual one, or ask the host.")
        }
        Refusal::NotHost => (Code::NotHost, "Only the host can do that. Type /help to see what you can do."),
        Refusal::NotAClass => {
            (Code::NoClass, "That works only in a class, which a teacher opens with class.")
        }
        Refusal::RoundRunning => {
            (Code::RoundRunning, "A round is still going. It ends by itself, or when the host types /stop.")
        }
        Refusal::NoRound => (Code::NoRound, "There is no round to stop. Type start to begin one."),
        Refusal::NobodyToPlay => {
            (Code::NobodyToPlay, "Nobody else is here to play. Wait for someone, or type start.")
        }
        Refusal::NoSuchMember => (Code::NoSuchMember, "Nobody here has that name. Type /who for the list."),
        Refusal::OwnName => (Code::OwnName, "You cannot send yourself out. Type /leave to go."),
        Refusal::TooManyClasses => {
            (Code::TooMany, "This server holds all the classes that it can. Tell whoever runs it.")
        }
        Refusal::TooManyLists => {
            (Code::TooMany, "Too many classes with long lists are open from here. Try again later.")
        }
        Refusal::TooManyClassesToday => {
            (Code::TooMany, "No more classes can be opened from here today. Try again tomorrow.")
        }
        Refusal::Unavailable => {
            (Code::Unavailable, "The server cannot reach its records just now. Try again in a moment.")
        }
    };
    Notice::refusal(code, text)
}

fn elsewhere(address: Option<String>) -> Notice {
    let text = match address.as_deref().and_then(|address| address.rsplit_once(':')) {
        Some((host, port)) => {
            let host = host.trim_matches(['[', ']']);
            format!("That room is open elsewhere. Type quit, run this, and join again:\nnc {host} {port}")
        }
        None => "That room is open elsewhere, on another server. Ask the host which.".to_owned(),
    };
    Notice::refusal(Code::Elsewhere, text).field("address", address)
}
