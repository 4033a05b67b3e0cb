//! What a host may do about other people: send them out, keep their names out, or make one of them the host.

use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::rooms::messages::{MAX_BANS, Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::roster::Person;
use crate::rooms::snapshot::Removal;

impl Room {
    /// Keeps one visit out, and leaves its name free.
    pub(super) fn kick(&mut self, name: &Name, now: Duration) -> Result<Response, Refusal> {
        if let Some(index) = self.house_player_named(name) {
            return Ok(Response::Kicked(self.remove_house_player(index, now)));
        }
        let person = self.roster.named(name).ok_or(Refusal::NoSuchMember)?;
        let (id, name) = (person.id().ok_or(Refusal::NoSuchMember)?, person.name.clone());
        if self.is_host(id) {
            return Err(Refusal::OwnName);
        }
        self.roster.note_kick(id);
        self.remove(id, Removal::Kicked, now);
        Ok(Response::Kicked(name))
    }

    /// Keeps a name out, whether or not the room knows it. Whatever it has scored stays.
    pub(super) fn ban(&mut self, typed: &Name, now: Duration) -> Result<Response, Refusal> {
        let known = self.roster.named(typed);
        let seated = known.and_then(Person::id);
        let name = known.map_or(typed, |person| &person.name).clone();
        if seated.is_some_and(|id| self.is_host(id)) {
            return Err(Refusal::OwnName);
        }
        if !self.banned.contains(&name) {
            if self.banned.len() >= MAX_BANS {
                return Err(Refusal::TooManyBans);
            }
            Arc::make_mut(&mut self.banned).push(name.clone());
        }
        if let Some(id) = seated {
            self.remove(id, Removal::Kicked, now);
        }
        self.keep_bans();
        self.tell(None);
        Ok(Response::Banned(name))
    }

    pub(super) fn unban(&mut self, typed: &Name) -> Result<Response, Refusal> {
        let index = self.banned.iter().position(|name| name == typed).ok_or(Refusal::NotBanned)?;
        let name = Arc::make_mut(&mut self.banned).remove(index);
        self.keep_bans();
        self.tell(None);
        Ok(Response::Unbanned(name))
    }

    pub(super) fn make_host(&mut self, name: &Name) -> Result<Response, Refusal> {
        if self.policy.host_needs_key {
            return Err(Refusal::FriendsOnly);
        }
        let member = self.roster.named(name).and_then(Person::member).ok_or(Refusal::NoSuchMember)?;
        if self.is_owner(member.id) {
            self.has_owner_stepped_down = false;
        } else if self.host.is_some_and(|host| self.is_owner(host)) {
            self.has_owner_stepped_down = true;
        }
        self.host = Some(member.id);
        self.tell(self.host);
        Ok(Response::HostSet(member.name))
    }
}
