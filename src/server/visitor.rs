//! A session and its seat: the part of a visit that can be parked, and so outlive its connection.

use std::time::SystemTime;

use tokio::time::Instant;

use super::telemetry::Telemetry;
use crate::hall::Seat;
use crate::records::KeyHash;
use crate::session::{Effect, Event, Moment, Output, Session};
use crate::store::Store;

pub struct Visitor {
    /// The number of the connection that they first came on.
    pub id: u64,
    pub session: Session,
    pub seat: Option<Box<Seat>>,
}

/// The log and the store, which take a visitor's last effects.
#[derive(Clone, Copy)]
pub struct Sinks<'a> {
    pub telemetry: &'a Telemetry,
    pub store: &'a Store,
    pub key: Option<KeyHash>,
}

impl Visitor {
    /// Gives the session an event that ends its game, and waits for nothing. Results are still logged and
    /// queued for the store. The room sees the seat go as it does for a dropped connection.
    pub fn end(&mut self, event: Event, out: &mut Output, sinks: Sinks<'_>) {
        self.session.handle(event, moment(Instant::now()), out);
        self.finish_effects(out, sinks);
        self.seat = None;
    }

    /// Performs the effects in `out` that need no waiting, and drops the rest.
    pub fn finish_effects(&mut self, out: &mut Output, sinks: Sinks<'_>) {
        while let Some(effect) = out.next_effect() {
            match (effect, sinks.key, &mut self.seat) {
                (Effect::Log(event), ..) => sinks.telemetry.log(event),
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
