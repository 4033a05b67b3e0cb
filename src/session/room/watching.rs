//! The whole state of a room, for a client that has asked to watch it.

use std::time::Duration;

use serde_json::{Value, json};

use super::tables;
use crate::protocol::{Code, Notice};
use crate::rooms::{PlayerId, Round, Snapshot};
use crate::session::effect::Output;

/// `clock` is the room's time.
pub fn tell(snapshot: &Snapshot, me: PlayerId, clock: Duration, out: &mut Output) {
    let (settings, is_host) = (&snapshot.settings, snapshot.is_host(me));
    let topic = settings.topic.as_deref();
    let text =
        format!("Room {}: {} on {}.", snapshot.code, settings.game.name, topic.unwrap_or("all topics"));
    let state = Notice::new(Code::RoomState, text)
        .field("room", &*snapshot.code)
        .field("class", snapshot.is_class())
        .field("host", snapshot.host_name().map(|name| name.as_str()))
        .field("host_present", snapshot.host.is_some())
        .field("is_host", is_host)
        .field("game", settings.game.name)
        .field("topic", topic)
        .field("timer", settings.timer.map(|timer| timer.as_secs()))
        .field("locked", settings.is_locked)
        .field("own_words", snapshot.own_words)
        .field("members", snapshot.members.len())
        .field("round", snapshot.running.as_ref().map(|round| describe(round, me, is_host, clock)))
        .field("last_round", snapshot.history.back().map(|round| progress(round)));
    out.say(state);
    tables::who(snapshot, me, out);
}

fn describe(round: &Round, me: PlayerId, is_host: bool, clock: Duration) -> Value {
    let mut object = progress(round);
    object["game"] = round.game.name.into();
    object["open"] = round.is_open.into();
    object["seconds"] = round.limit.map(|limit| limit.as_secs()).into();
    object["seconds_left"] = round.seconds_left(clock).into();
    // For the projector. A host with a board of her own has to ask for the hint like anyone else.
    let may_see_hint = is_host && round.is_open && round.entry(me).is_none();
    object["hint"] = round.word.secret.safe_hint().filter(|_| may_see_hint).into();
    object
}

/// What anyone in a class may be shown.
fn progress(round: &Round) -> Value {
    let leaders: Vec<&str> = round.leaders().into_iter().map(|entry| entry.member.name.as_str()).collect();
    json!({
        "number": round.number,
        "players": round.entries.len(),
        "playing": round.still_playing(),
        "solved": round.solved(),
        "leaders": leaders,
    })
}
