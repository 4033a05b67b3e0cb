//! What comes out of a session: a reply, and the effects that it needs from its driver.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::time::Duration;

use super::search::Search;
use crate::rooms::{Name, Request};
use crate::screen::{Block, Code, Notice, Outcome, Reply};
use crate::words::Deck;

/// Something that a session cannot do for itself. No `Debug`: it may hold a key.
pub enum Effect {
    /// Needs no answer.
    Log(LogEvent),
    /// Answered by `Answer::Found`.
    Search(Box<Search>),
    /// Answered by `Answer::Entered`.
    OpenRoom { name: Option<Name>, deck: Box<Deck> },
    /// Answered by `Answer::Entered`.
    JoinRoom { code_or_key: Box<str>, name: Option<Name> },
    /// Answered by `Answer::Room`.
    AskRoom(Request),
    /// Needs no answer.
    LeaveRoom,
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
}

impl Output {
    pub fn next_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    /// Makes ready for the next reply. It keeps room for one block, which is all that most turns need.
    pub fn clear(&mut self) {
        self.reply.blocks.clear();
        self.reply.blocks.shrink_to(1);
        self.effects.shrink_to_fit();
    }

    pub(super) fn say(&mut self, block: impl Into<Block>) {
        self.reply.blocks.push(block.into());
    }

    pub(super) fn refuse(&mut self, code: Code, text: impl Into<Cow<'static, str>>) {
        self.say(Notice::refusal(code, text));
    }

    pub(super) fn request(&mut self, effect: Effect) {
        self.effects.push_back(effect);
    }

    pub(super) fn search(&mut self, search: Search) {
        self.request(Effect::Search(Box::new(search)));
    }
}
