//! The part of a visit that can outlive its link.

use std::time::SystemTime;

use tokio::time::Instant;

use super::reports::Reports;
use crate::hall::Seat;
use crate::records::KeyHash;
use crate::rooms::PlayerId;
use crate::session::{Effect, Event, Moment, Output, Session};
use crate::store::Store;

pub struct Visitor {
    pub id: PlayerId,
    pub session: Session,
    pub seat: Option<Box<Seat>>,
}

/// Where the last effects of a visit go.
#[derive(Clone, Copy)]
pub struct Sinks<'a> {
    pub reports: &'a Reports,
    pub store: &'a Store,
    pub key: Option<KeyHash>,
}

impl Visitor {
    /// Gives the session an event that ends its game, when nobody can wait for anything. Results are
    /// still logged and written, and the seat goes as that of a dropped connection.
    pub fn end(&mut self, event: Event, out: &mut Output, sinks: Sinks<'_>) {
        self.session.handle(event, moment(Instant::now()), out);
        self.finish_effects(out, sinks);
        self.seat = None;
    }

    /// Performs the effects in `out` that leave a record, and drops the rest.
    pub fn finish_effects(&mut self, out: &mut Output, sinks: Sinks<'_>) {
        while let Some(effect) = out.next_effect() {
            match (effect, sinks.key, &mut self.seat) {
                (Effect::Log(event), ..) => sinks.reports.log(event),
                (Effect::Keep(change), Some(key), _) => drop(sinks.store.record(key, change)),
                (Effect::AskRoom(request), _, Some(seat)) => drop(seat.ask(request)),
                _ => {}
            }
        }
    }
}

pub fn moment(now: Instant) -> Moment {
    Moment { instant: now.into_std(), wall: SystemTime::now() }
}
