//! The round that is under way: its public side, its contest, and whose each entry is.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contest::Contest;
use super::name::Name;
use super::race::Race;
use super::round::{Entry, Member, NOBODY, PlayerId, Round};
use super::shared_board::SharedBoard;
use super::spelling_test::SpellingTest;

#[derive(Debug, Serialize, Deserialize)]
pub struct Running {
    pub round: Round,
    pub contest: AnyContest,
    /// One for each of the round's entries, in the same order.
    pub tickets: Vec<Ticket>,
}

/// Every contest that there is. A new one is a file with an `impl Contest`, and a variant here.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AnyContest {
    Race(Race),
    Test(SpellingTest),
    Wheel(SharedBoard),
}

/// What the room knows of an entry, and shows to nobody.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ticket {
    /// Its player has dropped, and can take it up again.
    pub is_held: bool,
    /// When its player came in or last moved, if that was after the round was dealt.
    #[serde(default)]
    pub last_active: Duration,
    /// Names its result in a class's store, however many times that is written.
    pub result_id: i64,
}

impl Running {
    pub fn deal_in(&mut self, member: Member, is_ranked: bool, result_id: i64) {
        self.round.entries.push(Entry::new(member, is_ranked));
        self.tickets.push(Ticket { is_held: false, last_active: Duration::ZERO, result_id });
        self.contest.add_player();
    }

    /// Whether its parts agree, as they must in one that has been read back.
    pub fn is_whole(&self) -> bool {
        let is_contest_whole = match &self.contest {
            AnyContest::Race(_) => true,
            AnyContest::Test(test) => test.is_whole(),
            AnyContest::Wheel(shared) => shared.wheel.is_whole() && self.round.commentary.is_some(),
        };
        let players = self.round.entries.len();
        is_contest_whole && self.tickets.len() == players && self.contest.player_count() == players
    }

    pub fn index_of_name(&self, name: &Name) -> Option<usize> {
        self.round.entries.iter().position(|entry| entry.member.name == *name)
    }

    /// The index of the entry that `id` is still playing.
    pub fn index_of_player(&self, id: PlayerId) -> Option<usize> {
        self.round.entries.iter().position(|entry| entry.member.id == id && entry.outcome.is_none())
    }

    /// Gives the entry at `index` to `id`, and opens it again if it was being held.
    pub fn transfer(&mut self, index: usize, id: PlayerId) {
        let (entry, ticket) = (&mut self.round.entries[index], &mut self.tickets[index]);
        entry.member.id = id;
        if ticket.is_held {
            entry.outcome = None;
            ticket.is_held = false;
        }
    }

    /// Detaches `id` from any entry, since they may be coming back under another name.
    pub fn disown(&mut self, id: PlayerId) {
        for entry in self.round.entries.iter_mut().filter(|entry| entry.member.id == id) {
            entry.member.id = NOBODY;
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.round.entries.remove(index);
        self.tickets.remove(index);
        self.contest.remove_player(index);
    }
}

impl Deref for AnyContest {
    type Target = dyn Contest;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Race(race) => race,
            Self::Test(test) => test,
            Self::Wheel(shared) => shared,
        }
    }
}

impl DerefMut for AnyContest {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Race(race) => race,
            Self::Test(test) => test,
            Self::Wheel(shared) => shared,
        }
    }
}
