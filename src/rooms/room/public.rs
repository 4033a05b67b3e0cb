//! A public table: a room with no host, where strangers are seated and matches follow one another.

use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::games::house::Level;
use crate::library::Library;
use crate::rooms::contest::SeatView;
use crate::rooms::messages::{Entrance, Refusal};
use crate::rooms::name::Name;
use crate::rooms::policy::PUBLIC;
use crate::rooms::round::PlayerId;
use crate::rooms::snapshot::{Removal, Settings};
use crate::words::Deck;

const SEATS: usize = 8;

/// House players are seated until the table has this many players.
const FEWEST_PLAYERS: usize = 3;

/// In the order in which they sit down. The last is the first to give up its seat.
const HOUSE_LEVELS: [Level; FEWEST_PLAYERS - 1] = [Level::Medium, Level::Easy];

/// Shorter than a friends' round, since one slow stranger holds up the rest.
const ROUND_LIMIT: Duration = Duration::from_secs(90);

/// Someone who holds a board for this long without a move loses their seat.
const IDLE_LIMIT: Duration = Duration::from_secs(45);

impl Room {
    pub fn public(code: &str, library: Arc<Library>, deck: Deck) -> Self {
        let settings = Settings { timer: Some(ROUND_LIMIT), ..Settings::default() };
        Self { policy: &PUBLIC, settings, ..Self::new(code, library, deck) }
    }

    /// How many people are at the table, if it has a seat for another.
    pub fn people_if_open(&self) -> Option<usize> {
        Some(self.roster.seats().count()).filter(|&people| people < SEATS && !self.is_closed)
    }

    /// Seats someone whom the hall has brought here. Returns their view of any round that they play in.
    pub fn seat_stranger(
        &mut self,
        id: PlayerId,
        name: Option<Name>,
        now: Duration,
    ) -> Result<Option<SeatView>, Refusal> {
        self.tick(now);
        // They did not choose the table, so a second Sam is Sam2 rather than being turned away.
        let is_free = |name: &Name| self.roster.named(name).is_none();
        let name = name.and_then(|name| {
            let numbered = (2..).map(|number| name.with_number(number));
            std::iter::once(name.clone()).chain(numbered).find(is_free)
        });
        self.come_in(Entrance { id, name, has_key: false }, now)?;
        if self.latest_match.as_ref().is_none_or(|latest| latest.is_over() && latest.deadline().is_none()) {
            self.start_match(None, now)?;
        }
        Ok(self.view_of(id))
    }

    /// A table's code leads only to a seat that was kept over a restart, so that nobody can follow anyone to it.
    pub(super) fn is_kept_for(&self, name: Option<&Name>) -> bool {
        name.and_then(|name| self.roster.named(name)?.id()).is_some_and(|id| self.is_expected(id))
    }

    /// Seats or removes house players until a public table has just enough. With no people, it closes at once.
    pub(super) fn adjust_house_players(&mut self, now: Duration) {
        if !self.policy.is_public {
            return;
        }
        let people = self.roster.seats().count();
        if people == 0 {
            return self.close(Removal::Disbanded);
        }
        let wanted = FEWEST_PLAYERS.saturating_sub(people);
        while self.house.len() > wanted {
            self.remove_house_player(self.house.len() - 1, now);
        }
        for &level in HOUSE_LEVELS.iter().take(wanted).skip(self.house.len()) {
            self.seat_house_player(level).ok();
        }
    }

    /// Who will next lose their seat for making no move, and when.
    pub(super) fn next_idler(&self) -> Option<(Duration, PlayerId)> {
        let running = self.running.as_ref().filter(|_| self.policy.is_public)?;
        let boards = running.round.entries.iter().zip(&running.tickets);
        let is_watched = |id: PlayerId| self.roster.seated(id).is_some() && !self.is_expected(id);
        let held = boards.filter(|(entry, _)| entry.outcome.is_none() && is_watched(entry.member.id));
        held.map(|(entry, ticket)| {
            (ticket.last_active.max(running.round.opens) + IDLE_LIMIT, entry.member.id)
        })
        .min()
    }

    /// Starts the wait for their next move.
    pub(super) fn note_activity(&mut self, id: PlayerId, now: Duration) {
        if let Some(running) = &mut self.running
            && let Some(index) = running.index_of_player(id)
        {
            running.tickets[index].last_active = now;
        }
    }
}
