//! The whole state of a room, for a client that has asked to watch it or for views.

use std::time::Duration;

use super::{marks, matches, tables, welcome};
use crate::protocol::{Message, RoomState, RoomView, RoundProgress, RoundResult, RunningRound};
use crate::rooms::{NOBODY, PlayerId, Round, SeatView, Snapshot, seconds_until};
use crate::session::effect::Output;

pub fn tell(snapshot: &Snapshot, me: PlayerId, room_time: Duration, out: &mut Output) {
    out.say(Message::RoomState(Box::new(state(snapshot, Some(me), room_time))));
    tables::who(snapshot, me, out);
}

/// `rounds_before` is how many rounds had finished when `me` came in.
pub fn view(snapshot: &Snapshot, me: PlayerId, rounds_before: u32, room_time: Duration) -> RoomView {
    let running = snapshot.running.as_ref();
    // A newcomer is not told of earlier rounds. A host may ask for them all.
    let is_told = |round: &Round| round.number > rounds_before || snapshot.is_host(me);
    let last =
        snapshot.history.back().filter(|round| running.is_none() && round.test.is_none() && is_told(round));
    RoomView {
        state: state(snapshot, Some(me), room_time),
        you: welcome::name_of(snapshot, me),
        opens_in: opens_in(snapshot, room_time),
        who: tables::who_rows(snapshot, me),
        banned: tables::banned_names(snapshot, me),
        latest_match: matches::view(snapshot, me, room_time),
        result: last.map(|round| RoundResult {
            round: round.number,
            game: round.game.name,
            word: round.revealed_answer(),
            standings: tables::standing_rows(round, snapshot, me),
        }),
        spoken_language: snapshot.spoken_language.as_deref().map(str::to_owned),
        test: None,
        wheel: None,
    }
}

/// It has the room's state and a match's leaders, and none of what a member is told besides.
pub fn projectors_view(snapshot: &Snapshot, room_time: Duration) -> RoomView {
    RoomView {
        state: state(snapshot, None, room_time),
        opens_in: opens_in(snapshot, room_time),
        latest_match: matches::view(snapshot, NOBODY, room_time),
        ..RoomView::default()
    }
}

fn opens_in(snapshot: &Snapshot, room_time: Duration) -> Option<u64> {
    let round = snapshot.running.as_ref().filter(|round| !round.is_open)?;
    Some(seconds_until(round.opens, room_time))
}

/// `me` is `None` for a projector.
pub fn state(snapshot: &Snapshot, me: Option<PlayerId>, room_time: Duration) -> RoomState {
    let (settings, is_host) = (&snapshot.settings, me.is_some_and(|me| snapshot.is_host(me)));
    RoomState {
        room: snapshot.code.to_string(),
        class: snapshot.is_class(),
        public: snapshot.policy.is_public,
        title: welcome::title_of(snapshot),
        language: settings.language.as_deref().map(str::to_owned),
        host: snapshot.host_name().map(|name| name.to_string()),
        host_present: snapshot.host.is_some(),
        is_host,
        game: settings.game.name,
        topic: settings.topic.as_deref().map(str::to_owned),
        timer: settings.timer.map(|timer| timer.as_secs()),
        locked: settings.is_locked,
        own_words: snapshot.own_words,
        members: snapshot.members.len(),
        round: snapshot.running.as_ref().map(|round| describe(round, snapshot, me, room_time)),
        last_round: snapshot.history.back().map(|round| progress(round)),
    }
}

fn describe(round: &Round, snapshot: &Snapshot, me: Option<PlayerId>, room_time: Duration) -> RunningRound {
    // The hint is for the projector. A host with a board of her own has to ask for it like anyone else.
    let may_see_hint = round.is_open && me.is_none_or(|me| snapshot.is_host(me) && round.entry(me).is_none());
    RunningRound {
        progress: progress(round),
        game: round.game.name,
        open: round.is_open,
        seconds: round.limit.map(|limit| limit.as_secs()),
        seconds_left: round.seconds_left(room_time),
        hint: round.hint.as_deref().filter(|_| may_see_hint).map(str::to_owned),
        shuffled: snapshot.common_view.as_ref().filter(|_| may_see_hint).and_then(shuffled_clue),
    }
}

/// The word's letters, if those are the clue that every player has.
fn shuffled_clue(common_view: &SeatView) -> Option<Vec<String>> {
    let SeatView::Game(game) = common_view else { return None };
    match game.hint() {
        Message::Hint { shuffled, .. } => shuffled,
        _ => None,
    }
}

fn progress(round: &Round) -> RoundProgress {
    RoundProgress {
        number: round.number,
        players: round.entries.len(),
        playing: round.still_playing(),
        solved: round.solved(),
        leaders: round.leaders().into_iter().map(|entry| entry.member.name.to_string()).collect(),
        test: marks::progress(round),
    }
}
