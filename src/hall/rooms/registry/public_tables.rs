//! Finding a stranger a seat at one of this instance's public tables.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::{CODE_LENGTH, Joiner, KEY_LENGTH, Rooms, secret_code};
use crate::hall::rooms::costs::cost_of_finding_table;
use crate::hall::rooms::directory::Listing;
use crate::hall::rooms::open_room::OpenRoom;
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
        table.read(|state| {
            let mut offer = Self {
                table: Arc::clone(&table),
                people: state.room.people_if_open(),
                own_seats_among_strangers: 0,
                has_other_addresses: false,
                is_closed_to_strangers: false,
            };
            for inbox in state.inboxes.values() {
                if !Arc::ptr_eq(&inbox.address, address) {
                    offer.has_other_addresses = true;
                } else if !inbox.is_apart {
                    offer.own_seats_among_strangers += 1;
                }
                offer.is_closed_to_strangers |= inbox.is_apart;
            }
            offer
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
        let fullest = offers.iter().filter(suits).max_by_key(|offer| offer.people);
        let (mut seat, welcome) = match fullest.map(|offer| Seat::take_public(&offer.table, joiner, is_apart))
        {
            Some(Ok(seated)) => seated,
            // There is no such table, or it has closed since it was looked at.
            None | Some(Err(_)) => {
                let (seat, welcome) = self.open_table(deck, joiner, is_apart)?;
                tables.push(Arc::downgrade(&seat.open));
                (seat, welcome)
            }
        };
        seat.unpaid += cost_of_finding_table(offers.len());
        Ok((seat, welcome))
    }

    fn open_table(
        &self,
        deck: &Deck,
        joiner: &Joiner<'_>,
        is_apart: bool,
    ) -> Result<(Seat, Welcome), Refusal> {
        loop {
            let code = secret_code(CODE_LENGTH);
            // Nobody is told the key, so nobody can host.
            let listing = Listing { code: KeyHash::of(&code), key: KeyHash::of(&secret_code(KEY_LENGTH)) };
            let room = Room::public(&code, Arc::clone(&self.library), deck.clone());
            let table = self.new_open_room((room, Duration::ZERO), listing, None, joiner.address);
            let seated = Seat::take_public(&table, joiner, is_apart)?;
            if self.publish(table, listing, None) {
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
