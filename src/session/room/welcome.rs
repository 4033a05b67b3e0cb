//! What a member is told on coming in, and what to type next.

use super::matches;
use crate::protocol::{Lasting, Message, NextStep};
use crate::rooms::{PlayerId, Snapshot, Welcome};
use crate::session::effect::Output;

pub fn tell(Welcome { member, key, snapshot, is_lasting, .. }: &Welcome, out: &mut Output) {
    let Some(key) = key else {
        out.say(joined(snapshot, *member));
        if snapshot.policy.is_public {
            out.say(Message::WhatNext(NextStep::AtPublicTable));
        }
        if let Some(current) = snapshot.current_match() {
            out.say(matches::started(current, snapshot));
        }
        out.say_if_any(advice_on_joining(snapshot, *member));
        return;
    };
    let (code, name, class) = (snapshot.code.to_string(), name_of(snapshot, *member), snapshot.is_class());
    out.say(Message::RoomOpened { room: code.clone(), key: key.to_string(), name: name.clone(), class });
    if !class {
        return out.say(Message::WhatNext(NextStep::InviteFriends { name, code }));
    }
    out.say(Message::WhatNext(NextStep::KeepHostKey));
    out.say(for_teacher(snapshot));
    if !is_lasting {
        out.say(Message::NotLasting(Lasting::Class));
    }
}

pub fn joined(snapshot: &Snapshot, me: PlayerId) -> Message {
    Message::RoomJoined {
        room: snapshot.code.to_string(),
        name: name_of(snapshot, me),
        host: snapshot.host_name().map(|host| host.to_string()).unwrap_or_default(),
        class: snapshot.is_class(),
        public: snapshot.policy.is_public,
        title: title_of(snapshot),
    }
}

/// What to pass on to the class, and what to type next.
pub fn for_teacher(snapshot: &Snapshot) -> Message {
    Message::WhatNext(NextStep::InvitePupils { code: snapshot.code.to_string() })
}

pub fn after_round(snapshot: &Snapshot) -> Message {
    Message::WhatNext(if snapshot.is_class() { NextStep::AnotherClassRound } else { NextStep::AnotherRound })
}

/// `None` for someone who is about to be shown a board, or a test.
fn advice_on_joining(snapshot: &Snapshot, me: PlayerId) -> Option<Message> {
    let host = snapshot.host_name().map(|host| host.to_string());
    let step = match &snapshot.running {
        Some(round) if round.is_playing(me) || round.test.is_some() => return None,
        None if snapshot.current_match().is_some_and(|current| current.setter().is_some()) => return None,
        None if snapshot.current_match().is_some() && !snapshot.is_host(me) => NextStep::WaitForMatchRound,
        None if snapshot.policy.is_public => NextStep::NextPublicMatch,
        _ if snapshot.is_host(me) && snapshot.is_class() => return Some(for_teacher(snapshot)),
        _ if snapshot.is_host(me) => NextStep::Host,
        Some(_) => NextStep::WaitOutRound,
        None if snapshot.is_class() => NextStep::PractiseOrWait { host },
        None => NextStep::WaitForHost { host },
    };
    Some(Message::WhatNext(step))
}

pub fn name_of(snapshot: &Snapshot, id: PlayerId) -> String {
    snapshot.member(id).map(|member| member.name.to_string()).unwrap_or_default()
}

pub fn title_of(snapshot: &Snapshot) -> Option<String> {
    snapshot.settings.title.as_deref().map(str::to_owned)
}
