//! The end of a connection: the visitor's game ends with it, unless they have a key to come back by.

use std::sync::Arc;

use futures_util::future::OptionFuture;
use tokio::time::Instant;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::{Instrument, Span};

use super::{Visit, new_visitor};
use crate::limits::Place;
use crate::server::link::{End, Link, flush_and_close};
use crate::server::visitor::{Sinks, moment};
use crate::session::{Event, Farewell, Output, WayBack};

impl<L: Link> Visit<L> {
    /// Sends the goodbye, if one is owed.
    pub(super) fn end_or_park(&mut self, end: End) {
        // Any reply that the end has interrupted is not whole, and is not sent.
        self.draft().out.reply.blocks.clear();
        let farewell = match end {
            End::Farewell(Farewell::Quit) => {
                self.key = None;
                return;
            }
            End::Farewell(farewell) => Some(farewell),
            End::Closed | End::WriteTimeout | End::Broken => None,
        };
        let may_park = self.key.is_some() && !matches!(farewell, Some(Farewell::Shutdown | Farewell::Panic));
        let has_something_to_lose = self.visitor.seat.is_some() || self.visitor.session.is_playing_alone();
        let place =
            if may_park { self.admitted.address.reserve_parking(has_something_to_lose) } else { None };
        if place.is_some() || (may_park && farewell == Some(Farewell::Replaced)) {
            self.park(farewell, place);
        } else {
            self.end_visitor(farewell.map_or(Event::Disconnected, Event::Goodbye));
            self.key = None;
        }
        if farewell.is_some() {
            self.send();
        }
    }

    /// Leaves the visit or its seat for the next server, and says goodbye. See [`crate::server::handover`].
    pub(super) async fn hand_over(&mut self, playing: TaskTrackerToken) {
        let (shared, key) = (Arc::clone(&self.shared), self.key_hash());
        let out = &mut self.draft.get_or_insert_default().out;
        self.visitor.finish_effects(out, Sinks { telemetry: &shared.telemetry, store: &shared.store, key });
        out.reply.blocks.clear();
        let commit = key.and_then(|key| shared.handing.store_visit(&self.visitor, key, &shared.store));
        drop(playing);
        if commit.is_none() && self.visitor.seat.is_none() {
            return self.end_or_park(End::Farewell(Farewell::Shutdown));
        }
        let is_visit_stored = OptionFuture::from(commit).await == Some(true) && shared.store.is_lasting();
        let is_room_stored = shared.handing.are_rooms_stored().await;
        let way_back = match &self.visitor.seat {
            Some(_) if !is_room_stored => WayBack::Unknown,
            _ if is_visit_stored => WayBack::Key(self.key_text()),
            Some(seat) => WayBack::Seat { host_key: seat.host_key.clone() },
            None => WayBack::Unknown,
        };
        self.end_visitor(Event::HandedOver(Box::new(way_back)));
        self.send();
    }

    pub(super) fn end_visitor(&mut self, event: Event) {
        let key = self.key_hash();
        self.visitor.end(
            event,
            &mut self.draft.get_or_insert_default().out,
            Sinks { telemetry: &self.shared.telemetry, store: &self.shared.store, key },
        );
    }

    fn park(&mut self, farewell: Option<Farewell>, place: Option<Place>) {
        if self.visitor.seat.as_ref().is_some_and(|seat| !seat.step_away()) {
            self.end_visitor(Event::Disconnected);
        }
        let Some(held) = self.key.take() else { return };
        let (shared, key) = (Arc::clone(&self.shared), Some(held.lock.key()));
        let mut visitor = std::mem::replace(&mut self.visitor, new_visitor::<L>(self.id, &shared));
        let out = &mut self.draft().out;
        visitor.session.handle(Event::Parked(farewell), moment(Instant::now()), out);
        visitor.finish_effects(out, Sinks { telemetry: &shared.telemetry, store: &shared.store, key });

        let expiry = held.lock.park(visitor, place, shared.shutdown.clone());
        let playing = shared.handing.playing();
        let end_unless_fetched = async move {
            let Some(mut visitor) = expiry.await else { return };
            if let Some(key) = key.filter(|_| shared.can_hand_over()) {
                shared.handing.store_visit(&visitor, key, &shared.store);
                drop(playing);
                shared.handing.are_rooms_stored().await;
            } else {
                let sinks = Sinks { telemetry: &shared.telemetry, store: &shared.store, key };
                visitor.end(Event::Disconnected, &mut Output::default(), sinks);
            }
        };
        self.shared.tasks.spawn(end_unless_fetched.instrument(Span::current()));
    }

    pub(super) async fn close(&mut self, end: End) {
        let lingering = self.shared.admission.linger();
        if lingering.is_some() {
            self.admitted.release();
        }
        match end {
            End::Farewell(_) | End::Closed => flush_and_close(&mut self.link).await,
            End::WriteTimeout | End::Broken => self.link.abort(),
        }
    }
}
