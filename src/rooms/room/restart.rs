//! A room that has been taken up after a restart: it keeps its seats for a while, and those who stay away lose nothing.

use std::time::Duration;

use super::Room;
use crate::protocol::Outcome;
use crate::rooms::messages::Departure;
use crate::rooms::name::Name;
use crate::rooms::roster::{Attendance, Occupant};
use crate::rooms::round::PlayerId;

/// How long every seat is kept, from the return of the first member.
const KEPT_FOR: Duration = Duration::from_secs(60);

impl Room {
    /// Call this on a restored room, before anyone comes in. Nobody is connected to it any more.
    pub fn expect_members(&mut self, now: Duration) {
        self.removed.clear();
        self.last_used = now;
        for Occupant { id, attendance, .. } in self.roster.seats().collect::<Vec<_>>() {
            if matches!(attendance, Attendance::Away(_)) {
                self.roster.unseat(id);
            } else if let Some(seat) = self.roster.seat_mut(id) {
                seat.attendance = Attendance::Expected(now + KEPT_FOR);
                seat.is_watching = false;
            }
        }
        // The words that a test asks from now on must not count against a pupil who never comes back.
        if self.does_round_end_together() {
            self.excuse_expected();
        }
    }

    /// For a visit that was handed over with a seat here. Returns whether it has one now, to which it must then
    /// [`Self::come_back`]. If its seat was not kept for long enough it gets another, unless it was sent out or
    /// its name is in use.
    pub fn reclaim_seat(&mut self, id: PlayerId, name: &Name, now: Duration) -> bool {
        self.tick(now);
        if self.is_expected(id) {
            return true;
        }
        let was_sent_out = self.roster.was_kicked(id)
            || self.banned.contains(name)
            || self.removed.iter().any(|&(removed, _)| removed == id);
        let free_name = self.roster.named(name).filter(|person| person.seat.is_none());
        match free_name.map(|person| person.name.clone()) {
            Some(name) if !was_sent_out && !self.is_full() && self.roster.seated(id).is_none() => {
                self.roster.seat(id, name);
                self.closes = None;
                true
            }
            _ => false,
        }
    }

    pub(super) fn is_expected(&self, id: PlayerId) -> bool {
        self.expected().any(|(expected, _)| expected == id)
    }

    pub(super) fn expected_until(&self) -> Option<Duration> {
        self.expected().map(|(_, until)| until).min()
    }

    /// Frees the seats of those who have not come back in time.
    pub(super) fn stop_expecting(&mut self, now: Duration) {
        let Some(until) = self.expected_until().filter(|&until| until <= now) else { return };
        self.tick_play(until);
        for (id, _) in self.expected().collect::<Vec<_>>() {
            self.depart(id, Departure::Dropped, until);
        }
    }

    /// Stops the round from waiting for any who have yet to come back.
    pub(super) fn excuse_expected(&mut self) {
        for (id, _) in self.expected().collect::<Vec<_>>() {
            self.excuse(id);
        }
    }

    /// Takes a player out of the round at no cost to them. Their board is dropped, and leaves no result. In a test,
    /// their paper is held as after a drop, and is marked as far as it got.
    pub(super) fn excuse(&mut self, id: PlayerId) {
        let Some(running) = &mut self.running else { return };
        let Some(index) = running.index_of_player(id) else { return };
        if running.contest.ends_together() {
            running.tickets[index].is_held = true;
            running.round.entries[index].outcome = Some(Outcome::Abandoned);
            self.reserve_name(index);
        } else {
            running.remove(index);
        }
    }

    fn expected(&self) -> impl Iterator<Item = (PlayerId, Duration)> {
        self.roster.seats().filter_map(|seat| match seat.attendance {
            Attendance::Expected(until) => Some((seat.id, until)),
            _ => None,
        })
    }
}
