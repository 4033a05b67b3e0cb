//! One visitor's task: the loop that drives a session. The whole path of a line is in this file.
//!
//! ```text
//! link.receive -> session.handle -> perform each effect -> link.send
//!                        ^------------- its answer
//! ```

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use futures::FutureExt;
use tokio::time::{Instant, sleep_until, timeout};
use tracing::{debug, info};

use super::admission::Admitted;
use super::idle::IdleClock;
use super::link::{End, Link, Received, flush_and_close, flush_in_time};
use super::reports::millis;
use super::shared::Shared;
use crate::rooms::{Name, Refusal, Room, Snapshot, Welcome};
use crate::services::{Lane, RateLimiter, Seat};
use crate::session::{Answer, Effect, Event, Farewell, Input, Moment, Output, Search, Session};
use crate::words::Deck;

/// A long reply counts toward the rate limit as one more line for each this many bytes.
const BYTES_A_LINE: usize = 2048;

/// A reply with more rows than this is too large to write on an I/O thread.
const SMALL_REPLY_ROWS: usize = 300;

/// How long a large reply waits for the others at its address to read theirs.
const LARGE_REPLY_PATIENCE: Duration = Duration::from_secs(30);

/// A gap between lines that a script does not leave.
const HUMAN_PAUSE: Duration = Duration::from_secs(1);

/// Drives one session over any link, and applies the limits, the log and shutdown to it.
///
/// - **Order.** A line gets its whole reply, and that reply is written, before anything else is
///   looked at. So replies come in order, and a client that does not read stops being read.
/// - **Cancel safety.** Shutdown or a panic can end the loop at any `await`. The session is never
///   lent out, so it is always there to end its game and say goodbye.
/// - **Size.** Ten thousand of these may sit idle, and a future is as large as its largest branch.
///   So every wait that is rare is boxed.
pub struct Visit<L> {
    id: u64,
    link: L,
    session: Session,
    seat: Option<Seat>,
    out: Output,
    shared: Arc<Shared>,
    admitted: Admitted,
    idle: IdleClock,
    rate: RateLimiter,
    /// When the next line may be read, if the rate limit is holding it back.
    throttled_until: Option<Instant>,
    /// A health check is logged only if it turns out to play.
    is_logged: bool,
}

impl<L: Link> Visit<L> {
    pub fn new(id: u64, link: L, admitted: Admitted, shared: Arc<Shared>) -> Self {
        let (now, deck) = (Instant::now(), Deck::new(shared.seed, id));
        Self {
            id,
            link,
            session: Session::new(Arc::clone(&shared.library), deck, shared.config.style, true),
            seat: None,
            out: Output::default(),
            admitted,
            idle: IdleClock::new(now),
            rate: RateLimiter::new(shared.config.rate_limit, now),
            throttled_until: None,
            is_logged: false,
            shared,
        }
    }

    pub async fn run(&mut self, is_health_check: bool) {
        let connected = Instant::now();
        if !is_health_check {
            self.log_connected();
        }
        // A token of its own, so that polling it never contends with another connection.
        let stop = self.shared.shutdown.child_token();
        let end = tokio::select! {
            biased;
            () = stop.cancelled() => End::Farewell(Farewell::Shutdown),
            ended = AssertUnwindSafe(self.converse()).catch_unwind() => match ended {
                Ok(Ok(())) => End::Farewell(Farewell::Quit),
                Ok(Err(end)) => end,
                Err(_) => End::Farewell(Farewell::Panic),
            },
        };
        self.end_session(end);
        if self.is_logged {
            let (duration_ms, games) = (millis(connected.elapsed()), self.session.games_started());
            info!(reason = end.reason(), duration_ms, games, "disconnected");
        }
        Box::pin(self.close(end)).await;
    }

    /// Returns `Ok` when the visitor quits.
    async fn converse(&mut self) -> Result<(), End> {
        // Moving a timer is costly, so a line does not. When this one rings early, it is set again.
        let mut idle_timer = pin!(sleep_until(self.idle_deadline()));
        let mut event = Some(Event::Connected);
        loop {
            if let Some(event) = event {
                self.respond(event).await?;
                if self.session.has_ended() {
                    return Ok(());
                }
                // Being dealt a board is all that can bring the deadline forward.
                if self.seat.is_some() && self.idle_deadline() < idle_timer.deadline() {
                    idle_timer.as_mut().reset(self.idle_deadline());
                }
            }
            if self.link.has_unsent() {
                Box::pin(flush_in_time(&mut self.link)).await?;
            }
            // Otherwise a pipelining client would never wait, and would keep the thread to itself.
            if self.link.has_buffered_input() {
                tokio::task::yield_now().await;
            }
            // Each branch is cancel safe. News goes before input, so a guess meets the current round.
            event = tokio::select! {
                biased;
                () = &mut idle_timer => {
                    if self.idle_deadline() <= Instant::now() {
                        return Err(End::Farewell(Farewell::Idle));
                    }
                    idle_timer.as_mut().reset(self.idle_deadline());
                    None
                }
                snapshot = room_news(self.seat.as_ref()) => Some(Event::News(snapshot)),
                received = receive(&mut self.link, &mut self.throttled_until) => match received? {
                    Received::Input(input) => Some(Event::Input(input)),
                    Received::Noise => {
                        self.charge(0, Instant::now());
                        None
                    }
                },
            };
        }
    }

    /// Carries one event through the session and its effects, and sends the reply.
    async fn respond(&mut self, event: Event) -> Result<(), End> {
        let mut now = Instant::now();
        let is_input = matches!(event, Event::Input(_));
        if let Event::Input(input) = &event {
            self.note_input(input, now);
        }
        self.session.handle(event, moment(now), &mut self.out);
        while let Some(effect) = self.out.next_effect() {
            if let Some(answer) = self.perform(effect).await? {
                now = Instant::now();
                self.session.handle(Event::Answer(answer), moment(now), &mut self.out);
            }
        }
        let size = if self.out.reply.row_count() > SMALL_REPLY_ROWS {
            Box::pin(self.send_large()).await?
        } else {
            self.send()
        };
        self.idle.set_waiting(self.session.is_waiting_in_room(), now);
        if is_input {
            self.charge(size, now);
        }
        Ok(())
    }

    async fn perform(&mut self, effect: Effect) -> Result<Option<Answer>, End> {
        Ok(match effect {
            Effect::Log(event) => {
                self.shared.reports.log(event);
                None
            }
            Effect::Search(search) => Some(Box::pin(self.search(search)).await?),
            Effect::OpenRoom { name, deck } => {
                let room = Room::new(Arc::clone(&self.shared.library), *deck);
                let opened = self.shared.rooms.open(room, self.id, name, Arc::clone(&self.admitted.address));
                Some(self.take_seat(opened))
            }
            Effect::JoinRoom { code_or_key, name } => Some(Box::pin(self.join(code_or_key, name)).await),
            Effect::AskRoom(request) => self.seat.as_mut().map(|seat| {
                let (response, snapshot) = seat.ask(request);
                Answer::Room(response, snapshot)
            }),
            Effect::LeaveRoom => {
                self.seat = None;
                None
            }
        })
    }

    async fn search(&mut self, search: Box<Search>) -> Result<Answer, End> {
        let lane = if search.is_move() { Lane::Move } else { Lane::Advice };
        let library = Arc::clone(&self.shared.library);
        let (work, has_hung_up) = (move || search.run(&library), &mut || self.link.has_hung_up());
        let found = self.shared.searches.run(lane, &self.admitted.address, has_hung_up, work).await;
        // Time in the server's queues is not the player's idling.
        self.idle.restart(Instant::now());
        found.map(|found| Answer::Found(Box::new(found))).map_err(|_| End::Farewell(Farewell::Panic))
    }

    async fn join(&mut self, code_or_key: Box<str>, name: Option<Name>) -> Answer {
        let guessing = self.admitted.address.turn_to_guess(&mut || self.link.has_hung_up()).await;
        let joined = self.shared.rooms.join(self.id, name, &code_or_key);
        if matches!(joined, Err(Refusal::NoSuchRoom)) {
            guessing.fail().await;
        }
        self.idle.restart(Instant::now());
        self.take_seat(joined)
    }

    fn take_seat(&mut self, entered: Result<(Seat, Welcome), Refusal>) -> Answer {
        Answer::Entered(Box::new(match entered {
            Ok((seat, welcome)) => {
                info!(members = welcome.snapshot.members.len(), "entered room");
                self.seat = Some(seat);
                Ok(welcome)
            }
            Err(refusal) => Err(refusal),
        }))
    }

    /// Sends the reply if there is one, and returns its size.
    fn send(&mut self) -> usize {
        let size =
            if self.out.reply.blocks.is_empty() { 0 } else { self.link.send(L::encode(&self.out.reply)) };
        self.out.clear();
        size
    }

    /// Keeps within what the address may have unsent, and does the encoding on another thread.
    async fn send_large(&mut self) -> Result<usize, End> {
        let (address, has_hung_up) = (&self.admitted.address, &mut || self.link.has_hung_up());
        let reserve = address.reserve_output(self.out.reply.row_count(), has_hung_up);
        let Ok(_reserved) = timeout(LARGE_REPLY_PATIENCE, reserve).await else {
            self.out.reply.leave_out_tables();
            return Ok(self.send());
        };
        let reply = std::mem::take(&mut self.out.reply);
        let frame =
            self.shared.searches.run(Lane::Advice, address, has_hung_up, move || L::encode(&reply)).await;
        let size = self.link.send(frame.map_err(|_| End::Farewell(Farewell::Panic))?);
        flush_in_time(&mut self.link).await?;
        Ok(size)
    }

    fn note_input(&mut self, input: &Input, now: Instant) {
        self.log_connected();
        debug!(prompt = self.session.prompt(), "turn");
        if matches!(input, Input::Interrupt | Input::AreYouThere) {
            return;
        }
        if self.idle.restart(now) >= HUMAN_PAUSE {
            self.link.note_pause();
        }
        if let Some(seat) = &self.seat {
            seat.touch();
        }
    }

    /// Counts a line, its reply and the pushes that it caused toward the rate limits.
    fn charge(&mut self, reply_size: usize, now: Instant) {
        self.throttled_until = self.rate.charge(1 + reply_size / BYTES_A_LINE, now);
        let pushes = self.seat.as_mut().map_or(0, Seat::take_push_cost);
        if pushes > 0 {
            self.throttled_until =
                self.throttled_until.max(self.admitted.address.pay_for_pushes(pushes, now));
        }
    }

    /// Ends any game, leaves any room, and sends the goodbye if one is owed.
    fn end_session(&mut self, end: End) {
        // Any reply that the end has interrupted is not whole, and is not sent.
        self.out.clear();
        let now = moment(Instant::now());
        match end {
            End::Farewell(Farewell::Quit) => {}
            End::Farewell(farewell) => self.session.handle(Event::Goodbye(farewell), now, &mut self.out),
            End::Closed | End::WriteTimeout | End::Broken => {
                self.session.handle(Event::Disconnected, now, &mut self.out);
                self.out.clear();
            }
        }
        while let Some(effect) = self.out.next_effect() {
            if let Effect::Log(event) = effect {
                self.shared.reports.log(event);
            }
        }
        self.seat = None;
        self.send();
    }

    async fn close(&mut self, end: End) {
        let lingering = self.shared.admission.linger();
        if lingering.is_some() {
            self.admitted.release();
        }
        match end {
            End::Farewell(_) | End::Closed => flush_and_close(&mut self.link).await,
            End::WriteTimeout | End::Broken => self.link.abort(),
        }
    }

    fn idle_deadline(&self) -> Instant {
        self.idle.deadline(self.shared.config.idle_timeout, self.seat.as_ref().map(Seat::last_used))
    }

    fn log_connected(&mut self) {
        if !self.is_logged {
            self.is_logged = true;
            self.shared.reports.log_connected();
        }
    }
}

/// The link's next item, once the rate limit allows. Cancel safe.
async fn receive(link: &mut impl Link, throttled_until: &mut Option<Instant>) -> Result<Received, End> {
    if let Some(deadline) = *throttled_until {
        Box::pin(sleep_until(deadline)).await;
        *throttled_until = None;
    }
    link.receive().await
}

async fn room_news(seat: Option<&Seat>) -> Arc<Snapshot> {
    match seat {
        Some(seat) => seat.news().await,
        None => std::future::pending().await,
    }
}

fn moment(now: Instant) -> Moment {
    Moment { instant: now.into_std(), wall: SystemTime::now() }
}
