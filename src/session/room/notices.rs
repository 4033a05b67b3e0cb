//! The words for what happens in a room.

use std::time::Duration;

use super::tables;
use crate::protocol::{Code, Notice, Outcome, Tone, clear_spelling, counted, spelled_out};
use crate::rooms::{Ending, Entry, Member, Removal, Response, Round};
use crate::session::effect::Output;

/// Says that a host's command has been carried out.
pub fn confirm(response: Response, out: &mut Output) {
    out.say(match response {
        Response::TimerSet(limit) => {
            let seconds = limit.map(|limit| limit.as_secs());
            let text = match seconds {
                Some(seconds) => {
                    format!("New rounds last {}.", counted(seconds as usize, "second", "seconds"))
                }
                None => "New rounds have no time limit.".to_owned(),
            };
            Notice::new(Code::Timer, text).field("seconds", seconds)
        }
        Response::GameSet(game, without_hint) => {
            let mut text = format!("The game is {} from the next round.", game.name);
            if without_hint > 0 {
                let words = counted(without_hint, "word has", "words have");
                text += &format!("\n{words} no hint, so the clue will be the letters, shuffled.");
            }
            Notice::new(Code::GameSet, text).field("game", game.name).field("without_hint", without_hint)
        }
        Response::TopicSet(topic) => {
            let text = format!("Words now come from {}.", topic.as_deref().unwrap_or("all topics"));
            Notice::new(Code::TopicSet, text).field("topic", topic.as_deref())
        }
        Response::Locked(is_locked) => {
            let text = if is_locked {
                "Locked: only names that have been here can join."
            } else {
                "Unlocked: anyone with the code can join."
            };
            Notice::new(Code::LockSet, text).field("locked", is_locked)
        }
        Response::Kicked(name) => Notice::new(Code::MemberKicked, format!("{name} is out of the room."))
            .field("name", name.as_str()),
        Response::PupilRemoved(name) => {
            Notice::new(Code::PupilRemoved, format!("{name} and their results are erased."))
                .field("name", name.as_str())
        }
        Response::Rekeyed(key) => {
            let text = format!("Host key: {key}\nWrite it down now. The old key no longer works.");
            let spoken = format!("{text}\nThe key is spelled {}.", spelled_out(&key));
            Notice::new(Code::Rekeyed, text).spoken(spoken).field("key", key)
        }
        Response::Recoded(code) => {
            let text = format!("Room code: {code}\nThe old code no longer works. Those who are in stay in.");
            let spoken = format!("{text}\nThe code is spelled {}.", spelled_out(&code));
            Notice::new(Code::Recoded, text).spoken(spoken).field("room", code)
        }
        Response::Done
        | Response::Who(_)
        | Response::Watching(_)
        | Response::NotWatching
        | Response::List(_)
        | Response::Practice(..)
        | Response::Report(..) => return,
    });
}

pub fn removed(why: Removal) -> Notice {
    let (reason, text) = match why {
        Removal::Kicked => ("kicked", "The host has removed you from the room."),
        Removal::Replaced => {
            ("replaced", "You have joined the room from elsewhere, so this seat is given up.")
        }
        Removal::Disbanded => ("disbanded", "The class has been erased, with all its names and results."),
        Removal::Lapsed => ("lapsed", "The room filled up while you were away. Try joining it again."),
        Removal::Moved => ("moved", "This server can no longer hold the room. Join it again."),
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
        "did not get it".to_owned()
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
        .field("game", round.game.name)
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

pub fn called_off() -> Notice {
    Notice::new(Code::CalledOff, "That round is called off.")
}

/// `clock` is the room's time.
pub fn countdown(round: &Round, clock: Duration) -> Notice {
    let seconds = round.opens.saturating_sub(clock).as_secs_f32().ceil() as usize;
    let text =
        format!("Get ready: round {} opens in {}.", round.number, counted(seconds, "second", "seconds"));
    Notice::new(Code::Countdown, text)
        .tone(Tone::Title)
        .field("round", round.number)
        .field("seconds", seconds)
        .field("game", round.game.name)
}

/// Someone who has just been told their own outcome has had the word already.
pub fn round_ended(round: &Round, tells_word: bool) -> Notice {
    let (word, mut text) = (round.word.secret.revealed(), format!("Round {} is over.", round.number));
    let mut spoken = text.clone();
    if tells_word {
        text += &format!(" The word was {word}.");
        spoken = format!("{text}\nIt is spelled {}.", clear_spelling(&word));
    }
    Notice::new(Code::RoundEnded, text)
        .tone(Tone::Title)
        .spoken(spoken)
        .field("round", round.number)
        .field("word", word)
}
