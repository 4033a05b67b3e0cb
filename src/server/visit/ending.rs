//! The end of a connection: the visitor's game ends with it, unless they have a key to come back by.

use std::sync::Arc;

use tokio::time::Instant;
use tracing::{Instrument, Span};

use super::{Visit, new_visitor};
use crate::limits::Place;
use crate::server::link::{End, Link, flush_and_close};
use crate::server::visitor::{Sinks, moment};
use crate::session::{Event, Farewell, Output};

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

    pub(super) fn end_visitor(&mut self, event: Event) {
        let key = self.key.as_ref().map(|key| key.lock.key());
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
        let end_unless_fetched = async move {
            if let Some(mut visitor) = expiry.await {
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
