//! What a member is told on coming in, and what to type next.

use crate::protocol::{Code, Notice, Tone, spelled_out};
use crate::rooms::{PlayerId, Snapshot, Welcome};
use crate::session::effect::Output;

pub fn tell(Welcome { member, key, snapshot, is_lasting, .. }: &Welcome, out: &mut Output) {
    let (code, name) = (&*snapshot.code, name_of(snapshot, *member));
    let Some(key) = key else {
        out.say(joined(snapshot, *member));
        if let Some(advice) = advice_on_joining(snapshot, *member) {
            out.say(advice);
        }
        return;
    };
    let text = format!("Room code: {code}\nHost key: {key}");
    let spoken = format!(
        "{text}\nThe code is spelled {}.\nThe key is spelled {}.",
        spelled_out(code),
        spelled_out(key)
    );
    let opened = Notice::new(Code::RoomOpened, text).tone(Tone::Title).spoken(spoken);
    out.say(
        opened
            .field("room", code)
            .field("key", key.as_str())
            .field("name", name)
            .field("class", snapshot.is_class()),
    );
    if !snapshot.is_class() {
        let text = format!(
            "You are {name}. Tell the others to connect and type: join {code} THEIRNAME\n\
             Keep the key to yourself. If you drop out, join with it to be host again.\n\
             When they are in, type start to race them, or set WORD to deal your own."
        );
        return out.say(Notice::new(Code::WhatNext, text));
    }
    let text = "Write the key down now, and keep it from the class: it is not shown again.\n\
                To come back, on any day, type: join KEY";
    out.say(Notice::new(Code::WhatNext, text));
    out.say(for_teacher(snapshot));
    if !is_lasting {
        let text = "This server has no database, so the class lasts only until it stops.";
        out.say(Notice::new(Code::NotLasting, text).tone(Tone::Bad));
    }
}

pub fn joined(snapshot: &Snapshot, me: PlayerId) -> Notice {
    let (code, name) = (&*snapshot.code, name_of(snapshot, me));
    let kind = if snapshot.is_class() { "class" } else { "room" };
    Notice::new(Code::RoomJoined, format!("You are in {kind} {code} as {name}."))
        .tone(Tone::Title)
        .field("room", code)
        .field("name", name)
        .field("host", snapshot.host_name().map_or("", |host| host.as_str()))
        .field("class", snapshot.is_class())
}

/// What to pass on to the class, and what to type next.
pub fn for_teacher(snapshot: &Snapshot) -> Notice {
    let text = format!(
        "Pupils connect and type: join {} THEIRNAME\n\
         They can then type practice, at any time. For a lesson, type game spell\n\
         if you like, and then deal. Afterwards, report shows who needs help.",
        snapshot.code
    );
    Notice::new(Code::WhatNext, text)
}

pub fn after_round(snapshot: &Snapshot) -> Notice {
    if snapshot.is_class() {
        Notice::new(
            Code::WhatNext,
            "For another round, type deal or set WORD. To see what was hard, type report.",
        )
    } else {
        Notice::new(Code::WhatNext, "For another round, type start, deal or set WORD.")
    }
}

/// `None` for someone who is about to be shown a board.
fn advice_on_joining(snapshot: &Snapshot, me: PlayerId) -> Option<Notice> {
    let host = snapshot.host_name().map_or("the host", |host| host.as_str());
    let text = match &snapshot.running {
        Some(round) if round.is_playing(me) => return None,
        _ if snapshot.is_host(me) && snapshot.is_class() => return Some(for_teacher(snapshot)),
        _ if snapshot.is_host(me) => "You are the host. Type who to see the room, or help.".to_owned(),
        Some(_) => "A round is under way. You will play in the next one.".to_owned(),
        None if snapshot.is_class() => {
            format!("Type practice to work on the words, or wait for {host} to start a round.")
        }
        None => format!("The word will appear when {host} starts a round."),
    };
    Some(Notice::new(Code::WhatNext, text))
}

fn name_of(snapshot: &Snapshot, id: PlayerId) -> &str {
    snapshot.member(id).map_or("", |member| member.name.as_str())
}
