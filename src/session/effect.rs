//! What comes out of a session: a reply, and the effects that it needs from its driver.

use std::collections::VecDeque;
use std::time::Duration;

use super::daily::DailyStep;
use super::keys::KeyRequest;
use super::search::Search;
use crate::protocol::{Block, Message, Outcome, Reply};
use crate::records::{Change, Day};
use crate::rooms::{ClassRequest, Name, Request};
use crate::words::Deck;

/// Something that a session cannot do for itself. No `Debug`: it may hold a key.
pub enum Effect {
    /// Needs no answer.
    Log(LogEvent),
    /// Answered by `Answer::Found`.
    Search(Box<Search>),
    /// Answered by `Answer::Entered`.
    Enter(Box<Enter>),
    /// With the host key that was typed. Answered by `Answer::Projecting`.
    Project(Box<str>),
    /// Answered by `Answer::Room`.
    AskRoom(Request),
    /// Answered by `Answer::Room`.
    AskClass(ClassRequest),
    /// Needs no answer.
    LeaveRoom,
    /// Answered by `Answer::Key`.
    Key(Box<KeyRequest>),
    /// Writes to a saved player's record. Needs no answer.
    Keep(Change),
    /// Writes a saved player's daily, and waits for the verdict. Answered by `Answer::DailyKept`.
    KeepDaily(Box<DailyStep>),
    /// Answered by `Answer::DailyScores`.
    ReadDailyScores(Day),
    /// Comes last, when a kept game has ended. Answered by `Answer::Kept`.
    AwaitCommit,
}

pub struct Enter {
    pub room: RoomChoice,
    pub name: Option<Name>,
}

pub enum RoomChoice {
    NewRoom(Deck),
    NewClass,
    /// The deck is for a new table, should one be needed.
    PublicTable(Deck),
    /// By its code or its key.
    Existing(Box<str>),
}

/// What the operator's log should say. Nothing here is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogEvent {
    GameStarted { game: &'static str },
    GameEnded { game: &'static str, outcome: Outcome, misses: u8, duration: Duration },
}

/// Gathers one reply, over as many events as that takes.
#[derive(Default)]
pub struct Output {
    /// It is whole once there is no effect left. With no blocks, there is nothing to send.
    pub reply: Reply,
    effects: VecDeque<Effect>,
    awaits_commit: bool,
    /// The room has changed in a way that only a view shows.
    pub(super) is_view_stale: bool,
}

impl Output {
    pub fn has_effects(&self) -> bool {
        self.awaits_commit || !self.effects.is_empty()
    }

    pub fn next_effect(&mut self) -> Option<Effect> {
        self.effects
            .pop_front()
            .or_else(|| std::mem::take(&mut self.awaits_commit).then_some(Effect::AwaitCommit))
    }

    /// Whether no answer is still to come, so that the next block would be the reply's last.
    pub(super) fn is_complete(&self) -> bool {
        let needs_no_answer =
            |effect: &Effect| matches!(effect, Effect::Log(_) | Effect::LeaveRoom | Effect::Keep(_));
        !self.awaits_commit && self.effects.iter().all(needs_no_answer)
    }

    /// Holds the reply back until the results that it shows are in the store.
    pub(super) fn await_commit(&mut self) {
        self.awaits_commit = true;
    }

    pub(super) fn say(&mut self, block: impl Into<Block>) {
        self.reply.blocks.push(block.into());
    }

    pub(super) fn say_if_any(&mut self, message: Option<Message>) {
        if let Some(message) = message {
            self.say(message);
        }
    }

    pub(super) fn request(&mut self, effect: Effect) {
        self.effects.push_back(effect);
    }

    pub(super) fn search(&mut self, search: Search) {
        self.request(Effect::Search(Box::new(search)));
    }
}
