//! Coming in, dropping, coming back and leaving; who hosts; and when the room closes.

use std::time::Duration;

use super::Room;
use crate::rooms::contest::SeatView;
use crate::rooms::messages::{Departure, Entrance, MAX_MEMBERS, Refusal};
use crate::rooms::name::Name;
use crate::rooms::roster::{Attendance, Roster};
use crate::rooms::round::{NOBODY, PlayerId};
use crate::rooms::snapshot::Removal;

/// How long a dropped member who has a key is waited for, by a round and as the host.
const GRACE: Duration = Duration::from_secs(20);

impl Room {
    /// Whoever has the key becomes the host. Returns their view of any round that they play in.
    pub fn join(&mut self, entrance: Entrance, now: Duration) -> Result<Option<SeatView>, Refusal> {
        self.tick(now);
        if self.policy.is_public && !self.is_kept_for(entrance.name.as_ref()) {
            return Err(Refusal::NoSuchRoom);
        }
        self.come_in(entrance, now)
    }

    pub(super) fn come_in(&mut self, entrance: Entrance, now: Duration) -> Result<Option<SeatView>, Refusal> {
        let (id, has_key) = (entrance.id, entrance.has_key);
        // After a dropped link, the owner's old connection can linger. Her key always replaces it.
        let old_owner = self.owner.as_ref().map(|&(id, _)| id).filter(|_| has_key);
        let name = self.admit(entrance, old_owner)?;

        let known = self.roster.named(&name);
        let (is_new, namesake) = (known.is_none(), known.and_then(|person| person.id()));
        if is_new && !has_key {
            self.free_a_name_if_full();
        }
        if namesake.is_none()
            && !has_key
            && self.is_full()
            && let Some(away) = self.longest_away()
        {
            self.remove(away, Removal::Lapsed, now);
        }
        // After a restart, a host to whom the role had passed may have nothing but a name to come back by.
        // The owner has the host key, so her name alone gives nobody her role.
        let inherits_hosting =
            namesake.is_some_and(|id| self.is_host(id) && self.is_expected(id) && !self.is_owner(id));
        // The board changes hands first, or its old holder's going could end the round.
        self.transfer_board(id, &name);
        for replaced in [old_owner, namesake].into_iter().flatten() {
            self.remove(replaced, Removal::Replaced, now);
        }
        self.roster.seat(id, name.clone());
        self.closes = None;
        if inherits_hosting {
            self.host = Some(id);
        }
        if has_key {
            self.owner = Some((id, name.clone()));
            self.owner_awaited_until = Duration::ZERO;
            self.has_owner_stepped_down = false;
        } else if let Some((owner, _)) = &mut self.owner
            && *owner == id
        {
            // The owner has come in by the code and not the key, so she is a member like any other.
            *owner = NOBODY;
        }
        self.enrol(&name, has_key, is_new);
        self.arrive(id, !is_new, now);
        Ok(self.view_of(id))
    }

    /// The name that `entrance` may come in under. `replaced` is the member whose place they may take.
    fn admit(&mut self, entrance: Entrance, replaced: Option<PlayerId>) -> Result<Name, Refusal> {
        let Entrance { id, name, has_key } = entrance;
        if self.is_closed {
            return Err(Refusal::NoSuchRoom);
        }
        if self.roster.was_kicked(id) && !(has_key && self.policy.host_needs_key) {
            return Err(Refusal::Banned);
        }
        // Someone who has dropped cannot be told from someone else who gives their name.
        let is_taken = |name: &Name| {
            let seat = self.roster.named(name).and_then(|person| person.seat);
            seat.is_some_and(|seat| seat.attendance == Attendance::Here && Some(seat.id) != replaced)
        };
        if name.as_ref().is_some_and(is_taken) {
            return Err(Refusal::NameTaken);
        }
        let owners_name = self.owner.as_ref().map(|(_, name)| name).filter(|name| has_key && !is_taken(name));
        let name = match &self.class {
            Some(class) => Some(class.admit(name, has_key, &self.roster)?),
            None => name.or_else(|| owners_name.cloned()),
        };
        if name.as_ref().is_some_and(|name| self.banned.contains(name)) {
            return Err(Refusal::Banned);
        }
        let known = name.as_ref().and_then(|name| self.roster.named(name));
        // Neither a lock nor a full room can keep the owner out.
        if !has_key && self.settings.is_locked && known.is_none() {
            return Err(Refusal::Locked);
        }
        let needs_seat = known.is_none_or(|person| person.seat.is_none());
        if !has_key && needs_seat && self.is_full() && self.longest_away().is_none() {
            return Err(Refusal::Full);
        }
        Ok(name.unwrap_or_else(|| self.roster.default_name(&self.banned)))
    }

    /// Keeps the seat of a member who has dropped and has a key to resume by. Returns false if it
    /// cannot be kept: only the host key leads back to a teacher's seat.
    pub fn step_away(&mut self, id: PlayerId, now: Duration) -> bool {
        self.tick(now);
        if self.policy.host_needs_key && self.is_host(id) {
            return false;
        }
        if let Some(seat) = self.roster.seat_mut(id) {
            seat.attendance = Attendance::Awaited(now);
            seat.is_watching = false;
        }
        true
    }

    /// Returns their view of any round that they play in. Does nothing for one who was sent out meanwhile.
    pub fn come_back(&mut self, id: PlayerId, now: Duration) -> Option<SeatView> {
        self.tick(now);
        self.roster.seat_mut(id)?.attendance = Attendance::Here;
        if let Some(name) = self.name_of(id).cloned() {
            self.transfer_board(id, &name);
        }
        self.arrive(id, true, now);
        self.view_of(id)
    }

    fn arrive(&mut self, id: PlayerId, is_known: bool, now: Duration) {
        self.last_used = now;
        self.tell(self.host);
        let takes_role_back = self.is_owner(id) && !self.has_owner_stepped_down;
        if takes_role_back || (self.host.is_none() && !self.policy.host_needs_key) {
            self.host = Some(id);
        } else if self.policy.deals_in_latecomers {
            self.deal_in_late(id, is_known);
        }
        self.note_activity(id, now);
        self.on_members_changed(now);
    }

    pub(super) fn is_owner(&self, id: PlayerId) -> bool {
        self.owner.as_ref().is_some_and(|&(owner, _)| owner == id)
    }

    /// Call this once for every member and projector, even one that was sent out.
    pub fn leave(&mut self, id: PlayerId, departure: Departure, now: Duration) {
        self.tick(now);
        self.removed.retain(|&(removed, _)| removed != id);
        self.remove_projector(id, now);
        self.depart(id, departure, now);
    }

    pub(super) fn depart(&mut self, id: PlayerId, departure: Departure, now: Duration) {
        let Some(seat) = self.roster.seat_mut(id) else { return };
        let dropped = match seat.attendance {
            Attendance::Awaited(since) | Attendance::Away(since) => since,
            Attendance::Here | Attendance::Expected(_) => now,
        };
        let awaited_until =
            if departure == Departure::Dropped { dropped + self.policy.empty_wait } else { now };
        if self.is_owner(id) {
            self.owner_awaited_until = awaited_until;
        }
        self.vacate(id, departure, now);
        self.on_members_changed(now);
        self.close_if_empty(awaited_until, now);
    }

    /// An empty room closes at `awaited_until`, or later if it is waiting for its owner.
    pub(super) fn close_if_empty(&mut self, awaited_until: Duration, now: Duration) {
        if self.roster.seats().next().is_none() && self.projectors.is_empty() && !self.is_closed {
            // A test outlasts a fault that cuts everyone off at once.
            let round_ends = self.next_round_deadline().filter(|_| self.does_round_end_together());
            self.closes =
                Some(awaited_until.max(self.owner_awaited_until).max(round_ends.unwrap_or_default()));
            self.tick_seats(now);
        }
    }

    /// Whether it is open with nobody in it.
    pub fn is_waiting(&self) -> bool {
        self.closes.is_some()
    }

    /// Sends everyone out, and closes for good.
    pub fn close(&mut self, why: Removal) {
        self.tell_everyone();
        self.dismiss_projectors(why);
        self.removed.extend(self.roster.seats().map(|seat| (seat.id, why)));
        self.roster = Roster::default();
        self.house.clear();
        self.running = None;
        self.latest_match = None;
        self.host = None;
        self.closes = None;
        self.is_closed = true;
    }

    /// Sends a member out. Their board is held as for a drop, since
    /// a kick is also how a dead connection's name is freed.
    pub(super) fn remove(&mut self, id: PlayerId, why: Removal, now: Duration) {
        if self.roster.seated(id).is_some() {
            self.removed.push((id, why));
            self.tell(Some(id));
            self.vacate(id, Departure::Dropped, now);
            // Whoever replaces them is about to sit down, so neither the table nor their turn is to be given up.
            if why != Removal::Replaced {
                self.on_members_changed(now);
            }
        }
    }

    /// Call this whenever someone has come or gone.
    fn on_members_changed(&mut self, now: Duration) {
        if self.is_in_match() && self.policy.is_social {
            self.tell_each_member();
        }
        self.adjust_house_players(now);
        self.skip_absent_setter(now);
    }

    fn vacate(&mut self, id: PlayerId, departure: Departure, now: Duration) {
        self.give_up_board(id, departure, now);
        self.roster.unseat(id);
        if self.is_host(id) {
            self.forget_teacher();
        }
        if let Some(limit) = self.policy.max_absent {
            self.roster.trim_absent(limit);
        }
        self.pass_on_hosting(id);
    }

    /// Among friends, the longest-standing member takes over. In a class nobody does.
    fn pass_on_hosting(&mut self, from: PlayerId) {
        if !self.is_host(from) {
            return self.tell(None);
        }
        let eldest = self.roster.members().next();
        self.host = if self.policy.host_needs_key { None } else { eldest.map(|member| member.id) };
        self.tell(self.host);
    }

    pub(super) fn tick_seats(&mut self, now: Duration) {
        while let Some((since, id)) = self.longest_awaited()
            && since + GRACE <= now
        {
            self.tick_play(since + GRACE);
            if self.policy.is_public {
                self.remove(id, Removal::Idle, since + GRACE);
                continue;
            }
            self.give_up_board(id, Departure::Dropped, since + GRACE);
            if let Some(seat) = self.roster.seat_mut(id) {
                seat.attendance = Attendance::Away(since);
            }
            self.pass_on_hosting(id);
            self.on_members_changed(since + GRACE);
        }
        if self.closes.is_some_and(|closes| closes <= now) {
            self.closes = None;
            self.is_closed = true;
        }
    }

    pub(super) fn next_seat_deadline(&self) -> Option<Duration> {
        self.closes.or_else(|| Some(self.longest_awaited()?.0 + GRACE))
    }

    pub(super) fn is_full(&self) -> bool {
        self.roster.seats().count() + self.house.len() >= MAX_MEMBERS
    }

    /// Who dropped first, of those who are no longer waited for. A full room gives their seat to a newcomer.
    fn longest_away(&self) -> Option<PlayerId> {
        let away = self.roster.seats().filter_map(|seat| match seat.attendance {
            Attendance::Away(since) => Some((since, seat.id)),
            _ => None,
        });
        away.min().map(|(_, id)| id)
    }

    fn longest_awaited(&self) -> Option<(Duration, PlayerId)> {
        let awaited = self.roster.seats().filter_map(|seat| match seat.attendance {
            Attendance::Awaited(since) => Some((since, seat.id)),
            _ => None,
        });
        awaited.min()
    }
}
