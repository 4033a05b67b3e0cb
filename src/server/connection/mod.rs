//! One player's task: it waits for whatever comes next, and drives the session with it.
//!
//! Ten thousand of these futures may sit idle, so whatever is large and rare is boxed.

mod turns;

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::{Instant, sleep_until};
use tracing::info;

use super::Shared;
use super::admission::{Neighbours, Place};
use super::codec::Item;
use super::idle::IdleClock;
use super::pace::Pace;
use super::wire::Wire;
use crate::rooms::Seat;
use crate::session::{Farewell, Session};
use crate::words::Deck;

/// A long reply counts toward the rate limit as one more line for each this many bytes.
const BYTES_A_LINE: usize = 2048;

pub struct Connection {
    id: u64,
    shared: Arc<Shared>,
    neighbours: Arc<Neighbours>,
    /// Given up early, so that a player who is leaving keeps nobody out.
    place: Option<Place>,
    wire: Wire,
    session: Session,
    seat: Option<Box<Seat>>,
    idle: IdleClock,
    pace: Pace,
    /// A health check is logged only if it turns out to play.
    is_logged: bool,
}

/// Why a connection ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    /// The player is told why.
    Farewell(Farewell),
    Closed,
    WriteTimeout,
    Broken,
}

impl End {
    fn reason(self) -> &'static str {
        match self {
            Self::Farewell(farewell) => farewell.reason(),
            Self::Closed => "closed",
            Self::WriteTimeout => "write_timeout",
            Self::Broken => "reset",
        }
    }

    fn of_write(error: io::Error) -> Self {
        if error.kind() == ErrorKind::TimedOut { Self::WriteTimeout } else { Self::Broken }
    }
}

const SHUTDOWN: End = End::Farewell(Farewell::Shutdown);

enum Wake {
    Item(Item),
    RoomNews,
    Alarm,
}

impl Connection {
    pub fn new(id: u64, wire: Wire, place: Place, shared: Arc<Shared>) -> Self {
        let now = Instant::now();
        let deck = Deck::new(shared.seed, id);
        Self {
            id,
            neighbours: Arc::clone(&place.neighbours),
            place: Some(place),
            wire,
            session: Session::new(Arc::clone(&shared.library), deck, shared.config.style, true),
            seat: None,
            idle: IdleClock::new(now),
            pace: Pace::new(shared.config.rate_limit, now),
            is_logged: false,
            shared,
        }
    }

    pub async fn serve(&mut self, is_health_check: bool) {
        let connected = Instant::now();
        if !is_health_check {
            self.log_connected();
        }
        let end = match AssertUnwindSafe(self.converse()).catch_unwind().await {
            Ok(Err(end)) => end,
            Err(_) => End::Farewell(Farewell::Panic),
        };
        self.part(end);
        if self.is_logged {
            let (duration_ms, games) = (millis(connected.elapsed()), self.session.games_started());
            info!(reason = end.reason(), duration_ms, games, "disconnected");
        }
        let permit = self.shared.admission.linger();
        self.place.take_if(|_| permit.is_some());
        match end {
            End::Farewell(_) | End::Closed => Box::pin(self.wire.close()).await,
            End::WriteTimeout | End::Broken => self.wire.reset(),
        }
    }

    async fn converse(&mut self) -> Result<Infallible, End> {
        self.greet();
        // A token of its own, so that polling it never contends with another connection.
        let mut shutdown = pin!(self.shared.shutdown.child_token().cancelled_owned());
        // One timer serves the idle timeout and the rate limit. A line does not move it: when it
        // rings early, it is set again.
        let mut alarm = pin!(sleep_until(self.idle_deadline()));
        let mut is_throttled = false;
        loop {
            if !self.wire.try_flush().map_err(End::of_write)? {
                Box::pin(self.flush_slowly()).await?;
            }
            if self.wire.has_more() {
                tokio::task::yield_now().await;
            }
            let wake = tokio::select! {
                biased;
                () = &mut shutdown => return Err(SHUTDOWN),
                () = &mut alarm => Wake::Alarm,
                () = room_news(&mut self.seat) => Wake::RoomNews,
                item = self.wire.next(), if !is_throttled => {
                    Wake::Item(item.unwrap_or(Ok(Item::Eof)).map_err(|_| End::Broken)?)
                }
            };
            let now = Instant::now();
            match wake {
                Wake::Item(item) => {
                    if let Some(wait) = self.take(item, now)? {
                        Box::pin(self.finish(*wait)).await?;
                    }
                    let cost = 1 + (self.wire.queued() / BYTES_A_LINE) as u32;
                    if let Some(resume) = self.pace.charge(cost, now) {
                        is_throttled = true;
                        alarm.as_mut().reset(resume);
                    }
                }
                Wake::RoomNews => {
                    self.push_news(now);
                    let earliest = alarm.deadline().min(self.idle_deadline());
                    alarm.as_mut().reset(earliest);
                }
                Wake::Alarm if self.idle_deadline() <= now => return Err(End::Farewell(Farewell::Idle)),
                Wake::Alarm => {
                    is_throttled = false;
                    alarm.as_mut().reset(self.idle_deadline());
                }
            }
        }
    }

    async fn flush_slowly(&mut self) -> Result<(), End> {
        let flushed = self.shared.shutdown.run_until_cancelled(self.wire.flush()).await;
        flushed.ok_or(SHUTDOWN)?.map_err(End::of_write)
    }

    fn idle_deadline(&self) -> Instant {
        self.idle.deadline(self.shared.config.idle_timeout, self.seat.as_deref().map(Seat::last_used))
    }

    fn log_connected(&mut self) {
        if !std::mem::replace(&mut self.is_logged, true) {
            self.shared.reports.connections.fetch_add(1, Relaxed);
            info!("connected");
        }
    }
}

async fn room_news(seat: &mut Option<Box<Seat>>) {
    match seat {
        Some(seat) => Box::pin(seat.changed()).await,
        None => std::future::pending().await,
    }
}

fn millis(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}
