//! The messages for what happens in a room.

use std::time::Duration;

use super::{matches, tables};
use crate::protocol::Message;
use crate::rooms::{Ending, Entry, Member, Response, Round, seconds_until};
use crate::session::effect::Output;

/// Says that a host's command has been carried out.
pub fn confirm(response: Response, out: &mut Output) {
    out.say(match response {
        Response::TimerSet(limit) => Message::Timer { seconds: limit.map(|limit| limit.as_secs()) },
        Response::GameSet(game, without_hint) => Message::GameSet { game: game.name, without_hint },
        Response::TopicSet(topic) => Message::TopicSet { topic: topic.as_deref().map(str::to_owned) },
        Response::Locked(locked) => Message::LockSet { locked },
        Response::TitleSet(title) => Message::TitleSet { title: title.to_string() },
        Response::LanguageSet(tag) => Message::LanguageSet { language: tag.to_string() },
        Response::HintCharged => Message::HintCharged,
        Response::HouseSeated(name, level) => {
            Message::BotSeated { name: name.to_string(), level: level.into() }
        }
        Response::Kicked(name) => Message::MemberKicked { name: name.to_string() },
        Response::Banned(name) => Message::MemberBanned { name: name.to_string() },
        Response::Unbanned(name) => Message::MemberUnbanned { name: name.to_string() },
        Response::HostSet(name) => Message::HostSet { name: name.to_string() },
        Response::KeyOffered(key) => Message::KeyOffered { key },
        Response::PupilRemoved(name) => Message::PupilRemoved { name: name.to_string() },
        Response::Rekeyed(key) => Message::Rekeyed { key },
        Response::Recoded(room) => Message::Recoded { room },
        Response::Done
        | Response::Moved(_)
        | Response::Who(_)
        | Response::Watching(_)
        | Response::NotWatching
        | Response::SameWord
        | Response::List(..)
        | Response::Practice(..)
        | Response::Progress(_)
        | Response::PupilWords(..)
        | Response::Report(..) => return,
    });
}

pub fn joined(member: &Member, members: usize) -> Message {
    Message::MemberJoined { name: member.name.to_string(), members }
}

pub fn finished(round: &Round, entry: &Entry) -> Message {
    Message::MemberFinished {
        name: entry.member.name.to_string(),
        status: tables::status(entry),
        misses: entry.progress.misses,
        players: round.still_playing(),
    }
}

pub fn round_started(round: &Round) -> Message {
    Message::RoundStarted {
        round: round.number,
        players: round.entries.len(),
        seconds: round.limit.map(|limit| limit.as_secs()),
        game: round.game.name,
        label: matches::label(round),
    }
}

/// Why a player who had guesses left has lost.
pub fn cut_off(ending: Ending) -> Option<Message> {
    match ending {
        Ending::AllDone => None,
        Ending::TimeUp => Some(Message::TimeUp),
        Ending::Stopped => Some(Message::RoundStopped),
    }
}

pub fn countdown(round: &Round, room_time: Duration) -> Message {
    Message::Countdown {
        round: round.number,
        seconds: seconds_until(round.opens, room_time),
        game: round.game.name,
        label: matches::label(round),
    }
}

pub fn round_ended(round: &Round, has_read_word: bool) -> Message {
    Message::RoundEnded {
        round: round.number,
        word: round.revealed_answer(),
        has_read_word,
        label: matches::label(round),
        is_puzzle: round.game.has_puzzles(),
    }
}
