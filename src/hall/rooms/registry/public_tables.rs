//! Finding a stranger a seat at one of this instance's public tables.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::{CODE_LENGTH, Joiner, KEY_LENGTH, Rooms, secret_code};
use crate::hall::rooms::open_room::{Inbox, Listing, OpenRoom};
use crate::hall::rooms::seat::Seat;
use crate::limits::PerAddress;
use crate::records::KeyHash;
use crate::rooms::{Refusal, Room, Welcome};
use crate::sync::lock;
use crate::words::Deck;

/// The most seats that one address may hold where other addresses can be seated too. Its further connections play
/// only with its own, so a school can race itself, and one address can spoil no more than this many seats.
const MAX_SEATS_AMONG_STRANGERS: usize = 4;

/// An open table, as it concerns one address.
struct Offer {
    table: Arc<OpenRoom>,
    /// `None` if it has no free seat.
    people: Option<usize>,
    own_seats_among_strangers: usize,
    has_other_addresses: bool,
    is_closed_to_strangers: bool,
}

impl Offer {
    fn new(table: Arc<OpenRoom>, address: &Arc<PerAddress>) -> Self {
        let is_own = |inbox: &&Inbox| Arc::ptr_eq(&inbox.address, address);
        table.read(|state| Self {
            table: Arc::clone(&table),
            people: state.room.people_if_open(),
            own_seats_among_strangers: state
                .inboxes
                .values()
                .filter(is_own)
                .filter(|own| !own.is_apart)
                .count(),
            has_other_addresses: state.inboxes.values().any(|inbox| !is_own(&inbox)),
            is_closed_to_strangers: state.inboxes.values().any(|inbox| inbox.is_apart),
        })
    }
}

impl Rooms {
    /// Takes a seat at the fullest table that has one for `joiner`, or opens a table that deals from `deck`.
    pub fn take_public_seat(&self, deck: &Deck, joiner: &Joiner<'_>) -> Result<(Seat, Welcome), Refusal> {
        // The lock is held throughout, so that two people who arrive together meet.
        let mut tables = lock(&self.public_tables);
        tables.retain(|table| table.strong_count() > 0);
        let offers: Vec<Offer> =
            tables.iter().filter_map(Weak::upgrade).map(|table| Offer::new(table, joiner.address)).collect();
        let held: usize = offers.iter().map(|offer| offer.own_seats_among_strangers).sum();
        let is_apart = held >= MAX_SEATS_AMONG_STRANGERS;
        let suits = |offer: &&Offer| {
            offer.people.is_some()
                && !(offer.has_other_addresses && (is_apart || offer.is_closed_to_strangers))
        };
        // It may have closed since it was looked at.
        if let Some(fullest) = offers.iter().filter(suits).max_by_key(|offer| offer.people)
            && let Ok(seated) = Seat::take_public(&fullest.table, joiner, is_apart)
        {
            return Ok(seated);
        }
        loop {
            let code = secret_code(CODE_LENGTH);
            // Nobody is told the key, so nobody can host.
            let listing = Listing { code: KeyHash::of(&code), key: KeyHash::of(&secret_code(KEY_LENGTH)) };
            let room = Room::public(&code, Arc::clone(&self.library), deck.clone());
            let table = self.wrap((room, Duration::ZERO), listing, None, joiner.address);
            let seated = Seat::take_public(&table, joiner, is_apart)?;
            if self.publish(Arc::clone(&table), listing, None) {
                tables.push(Arc::downgrade(&table));
                return Ok(seated);
            }
        }
    }

    /// Lets strangers be seated in a room that has been taken up after a restart, if it is a public table.
    pub(super) fn offer_if_public(&self, open: &Arc<OpenRoom>) {
        if open.read(|state| state.room.policy().is_public) {
            lock(&self.public_tables).push(Arc::downgrade(open));
        }
    }
}
