//! The fixed reactions, which are all that members can say to each other.

use std::time::Duration;

use super::Room;
use crate::protocol::Reaction;
use crate::rooms::messages::{Refusal, Response};
use crate::rooms::round::PlayerId;
use crate::rooms::snapshot::Reacted;

/// Each reaction is a line on everyone's screen, so only so many are allowed within this time.
const WINDOW: Duration = Duration::from_secs(30);
const MAX_BY_A_MEMBER: usize = 3;
const MAX_IN_A_ROOM: usize = 12;

impl Room {
    pub(super) fn react(
        &mut self,
        id: PlayerId,
        reaction: Reaction,
        now: Duration,
    ) -> Result<Response, Refusal> {
        if !self.policy.is_social {
            return Err(Refusal::FriendsOnly);
        }
        let name = self.name_of(id).ok_or(Refusal::NoSuchMember)?.clone();
        self.reactions.retain(|earlier| earlier.at + WINDOW > now);
        let own = self.reactions.iter().filter(|earlier| earlier.member == id).count();
        if own >= MAX_BY_A_MEMBER || self.reactions.len() >= MAX_IN_A_ROOM {
            return Err(Refusal::TooManyReactions);
        }
        self.reactions_made += 1;
        self.reactions.push(Reacted { number: self.reactions_made, member: id, name, reaction, at: now });
        self.tell_each_member();
        Ok(Response::Done)
    }
}
