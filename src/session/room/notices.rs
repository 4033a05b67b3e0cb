//! The words for what happens in a room.

use super::tables;
use crate::games::unknown_topic;
use crate::rooms::{Ending, Entry, MAX_MEMBERS, Member, Refusal, Removal, Response, Round, Welcome};
use crate::screen::{Code, Notice, Outcome, Tone, counted};
use crate::session::effect::Output;

pub fn welcome(Welcome { member, code, key, snapshot }: &Welcome, out: &mut Output) {
    let name_of = |id| snapshot.member(id).map(|member| member.name.as_str());
    let (name, host) =
        (name_of(*member).unwrap_or_default(), snapshot.host.and_then(name_of).unwrap_or_default());
    let next = if let Some(key) = key {
        let text = format!("Room code: {code}\nHost key: {key}");
        let spoken =
            format!("{text}\nThe code is spelled {}.\nThe key is spelled {}.", spaced(code), spaced(key));
        let opened = Notice::new(Code::RoomOpened, text).tone(Tone::Title).spoken(spoken);
        out.say(opened.field("room", code.as_str()).field("key", key.as_str()).field("name", name));
        format!(
            "You are {name}. Tell the others to connect and type: join {code} THEIRNAME\n\
             Keep the key to yourself. If you drop out, join with it to be host again.\n\
             When they are in, type start to race them, or set WORD to deal your own."
        )
    } else {
        let joined =
            Notice::new(Code::RoomJoined, format!("You are in room {code} as {name}.")).tone(Tone::Title);
        out.say(joined.field("room", code.as_str()).field("name", name).field("host", host));
        match (snapshot.is_host(*member), &snapshot.running) {
            (true, _) => "You are the host. Type who to see the room, or help.".to_owned(),
            (false, Some(_)) => "A round is under way. You will play in the next one.".to_owned(),
            (false, None) => format!("The word will appear when {host} starts a round."),
        }
    };
    out.say(Notice::new(Code::WhatNext, next));
}

fn spaced(code: &str) -> String {
    code.chars().map(String::from).collect::<Vec<String>>().join(", ")
}

pub fn tell_response(response: Result<Response, Refusal>, out: &mut Output) {
    match response {
        Ok(Response::Done) => {}
        Ok(Response::TimerSet(limit)) => {
            let seconds = limit.map(|limit| limit.as_secs());
            let text = match seconds {
                Some(seconds) => {
                    format!("New rounds last {}.", counted(seconds as usize, "second", "seconds"))
                }
                None => "New rounds have no time limit.".to_owned(),
            };
            out.say(Notice::new(Code::Timer, text).field("seconds", seconds));
        }
        Ok(Response::Kicked(name)) => {
            let kicked = Notice::new(Code::MemberKicked, format!("{name} is out of the room."));
            out.say(kicked.field("name", name.as_str()));
        }
        Ok(Response::Who(snapshot)) => out.say(tables::who(&snapshot)),
        Err(refusal) => out.say(explain(refusal)),
    }
}

pub fn removed(why: Removal) -> Notice {
    let (reason, text) = match why {
        Removal::Kicked => ("kicked", "The host has removed you from the room."),
        Removal::Replaced => {
            ("replaced", "You have joined the room from elsewhere, so this seat is given up.")
        }
    };
    Notice::new(Code::Kicked, text).tone(Tone::Bad).field("reason", reason)
}

pub fn joined(member: &Member, members: usize) -> Notice {
    Notice::new(Code::MemberJoined, format!("{} has joined. {members} in the room.", member.name))
        .field("name", member.name.as_str())
        .field("members", members)
}

pub fn finished(round: &Round, entry: &Entry) -> Notice {
    let how = if entry.outcome == Some(Outcome::Won) {
        format!("solved it with {}", counted(entry.progress.misses.into(), "miss", "misses"))
    } else {
        "is out of guesses".to_owned()
    };
    let text = format!("{} {how}. {} still playing.", entry.member.name, round.still_playing());
    Notice::new(Code::MemberFinished, text)
        .field("name", entry.member.name.as_str())
        .field("status", tables::status(entry))
        .field("misses", entry.progress.misses)
        .field("players", round.still_playing())
}

pub fn round_started(round: &Round) -> Notice {
    let seconds = round.limit.map(|limit| limit.as_secs());
    let limit = seconds.map_or("no time limit".to_owned(), |n| counted(n as usize, "second", "seconds"));
    let players = counted(round.entries.len(), "player", "players");
    Notice::new(Code::RoundStarted, format!("Round {} is on: {players}, {limit}.", round.number))
        .tone(Tone::Title)
        .field("round", round.number)
        .field("players", round.entries.len())
        .field("seconds", seconds)
}

pub fn waiting(round: &Round) -> Notice {
    let others = counted(round.still_playing(), "player", "players");
    let text = format!("Waiting for {others} to finish. Type who to see how they are doing.");
    Notice::new(Code::Waiting, text).field("players", round.still_playing())
}

/// Why a player who had guesses left has lost.
pub fn cut_off(ending: Ending) -> Option<Notice> {
    match ending {
        Ending::AllDone => None,
        Ending::TimeUp => Some(Notice::new(Code::TimeUp, "Time is up.")),
        Ending::Stopped => Some(Notice::new(Code::RoundStopped, "The host has stopped the round.")),
    }
}

pub fn explain(refusal: Refusal) -> Notice {
    match refusal {
        Refusal::NoSuchRoom => {
            Notice::refusal(Code::NoSuchRoom, "No room has that code. Check it with the host.")
        }
        Refusal::Full => Notice::refusal(
            Code::RoomFull,
            format!("That room is full: it holds {MAX_MEMBERS}. Try again later."),
        ),
        Refusal::NameTaken => {
            Notice::refusal(Code::NameTaken, "That name is taken in this room. Join with another.")
        }
        Refusal::Banned => {
            Notice::refusal(Code::Banned, "The host sent you out of that room, so you cannot rejoin.")
        }
        Refusal::NotHost => {
            Notice::refusal(Code::NotHost, "Only the host can do that. Type /who to see who that is.")
        }
        Refusal::RoundRunning => {
            Notice::refusal(Code::RoundRunning, "A round is still going. Wait for it, or end it with /stop.")
        }
        Refusal::NoRound => {
            Notice::refusal(Code::NoRound, "There is no round to stop. Type start to begin one.")
        }
        Refusal::NobodyToPlay => Notice::refusal(
            Code::NobodyToPlay,
            "Nobody else is here to play. Wait for someone, or type start.",
        ),
        Refusal::NoSuchMember => {
            Notice::refusal(Code::NoSuchMember, "Nobody here has that name. Type /who for the list.")
        }
        Refusal::UnknownTopic(unknown) => unknown_topic(unknown),
        Refusal::OwnName => Notice::refusal(Code::OwnName, "You cannot kick yourself. Type /leave to go."),
    }
}
