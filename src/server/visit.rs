//! One connection's task: the loop that drives a session. `docs/architecture.md` follows a line on from here.
//!
//! ```text
//! link.receive -> session.handle -> perform each effect -> link.send
//!                        ^------------- its answer
//! ```
//!
//! The effects that have to wait are in `waits`, `rooms`, `keys`, `resuming` and `daily`. The end of a visit is in
//! `ending`.

mod daily;
mod ending;
mod keys;
mod resuming;
mod rooms;
mod waits;

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::OptionFuture;
use keys::HeldKey;
use tokio::time::{Instant, Sleep, sleep_until};
use tokio_util::sync::CancellationToken;
use tracing::debug;

use super::admission::Admitted;
use super::idle::IdleClock;
use super::link::{End, Link, Received, flush_in_time};
use super::shared::Shared;
use super::visitor::{Visitor, moment};
use crate::hall::Seat;
use crate::limits::{RateLimiter, cost_of_work};
use crate::protocol::Reply;
use crate::rooms::Snapshot;
use crate::session::{Answer, Effect, Event, Farewell, Input, LogEvent, Output, Session};
use crate::store::Commit;
use crate::words::Deck;

/// A long reply counts toward the rate limit as one more line for each this many bytes.
const BYTES_A_LINE: usize = 2048;

/// A reply with more rows than this is too large to write on an I/O thread.
const SMALL_REPLY_ROWS: usize = 150;

/// A gap this long between lines means that a person is typing, and has read what was sent.
const HUMAN_PAUSE: Duration = Duration::from_secs(1);

/// Drives one session over any link, and applies the limits, the log and shutdown to it.
///
/// - **Order.** A line gets its whole reply, and that reply is written, before anything else is
///   looked at. So replies come in order, and a client that does not read stops being read.
/// - **Cancel safety.** Shutdown, a panic or a takeover can end the loop at any `await`. The session
///   is never lent out, so it is always there to end its game, or to be parked.
/// - **Size.** Ten thousand of these may sit idle, and a future is as large as its largest branch.
///   So whatever is needed only while a line is being answered is boxed, and so is every rare wait.
pub struct Visit<L> {
    /// The connection's number. A visitor who has resumed keeps the number of their first connection.
    id: u64,
    link: L,
    visitor: Visitor,
    key: Option<Box<HeldKey>>,
    /// `None` between replies.
    draft: Option<Box<Draft>>,
    shared: Arc<Shared>,
    admitted: Admitted,
    /// Cancelled by shutdown, or by a connection that takes this one's key.
    stop: CancellationToken,
    idle: IdleClock,
    rate: RateLimiter,
    /// Fires when the next line may be read, if the rate limit is holding it back.
    throttle: Option<Pin<Box<Sleep>>>,
    games: u32,
    /// Whether `connected` has been logged. A proxy's health check is logged only if it sends a line.
    is_logged: bool,
}

/// A reply that is being put together. It belongs to the visit, and not to the future that fills it, so that
/// a result is still logged and kept if the visit ends half way through.
#[derive(Default)]
struct Draft {
    out: Output,
    /// The writes that the reply may have to wait for.
    commits: Vec<Commit>,
    /// How long the session has worked on it, on the I/O thread.
    work: Duration,
}

impl<L: Link> Visit<L> {
    pub fn new(id: u64, link: L, admitted: Admitted, shared: Arc<Shared>) -> Self {
        let now = Instant::now();
        Self {
            id,
            link,
            visitor: new_visitor::<L>(id, &shared),
            key: None,
            draft: None,
            admitted,
            stop: shared.shutdown.child_token(),
            idle: IdleClock::new(now),
            rate: RateLimiter::new(shared.config.rate_limit, now),
            throttle: None,
            games: 0,
            is_logged: false,
            shared,
        }
    }

    pub async fn run(&mut self, is_health_check: bool) {
        let connected = Instant::now();
        if !is_health_check {
            self.log_connected();
        }
        let playing = self.shared.handing.playing();
        let end = tokio::select! {
            biased;
            () = self.stop.clone().cancelled_owned() => {
                let is_shutdown = self.shared.shutdown.is_cancelled();
                End::Farewell(if is_shutdown { Farewell::Shutdown } else { Farewell::Replaced })
            }
            ended = AssertUnwindSafe(self.converse()).catch_unwind() => match ended {
                Ok(Ok(())) => End::Farewell(Farewell::Quit),
                Ok(Err(end)) => end,
                Err(_) => End::Farewell(Farewell::Panic),
            },
        };
        if matches!(end, End::Farewell(Farewell::Shutdown)) && self.shared.can_hand_over() {
            Box::pin(self.hand_over(playing)).await;
        } else {
            self.end_or_park(end);
            drop(playing);
        }
        if self.is_logged {
            self.shared.telemetry.log_disconnected(
                L::TRANSPORT,
                end.reason(),
                connected.elapsed(),
                self.games,
            );
        }
        Box::pin(self.close(end)).await;
    }

    /// Returns `Ok` when the visitor quits.
    async fn converse(&mut self) -> Result<(), End> {
        // Resetting a timer at every line would be costly. Instead this one fires early, and is then set again.
        let mut idle_timer = pin!(sleep_until(self.idle_deadline()));
        let others = self.shared.admission.players().saturating_sub(1);
        self.handle(Event::Connected { others, has_public_tables: self.shared.config.public_tables });
        self.send();
        while !self.visitor.session.has_ended() {
            // Being dealt a board is all that can bring the deadline forward.
            if self.visitor.seat.is_some() && self.idle_deadline() < idle_timer.deadline() {
                idle_timer.as_mut().reset(self.idle_deadline());
            }
            if self.link.has_unsent() {
                Box::pin(flush_in_time(&mut self.link)).await?;
            }
            // Otherwise a pipelining client would never wait, and would keep the thread to itself.
            if self.link.has_buffered_input() {
                tokio::task::yield_now().await;
            }
            // Each branch is cancel safe. News goes before input, so a guess meets the current round.
            let event = tokio::select! {
                biased;
                () = &mut idle_timer => {
                    if self.idle_deadline() <= Instant::now() {
                        return Err(End::Farewell(Farewell::Idle));
                    }
                    idle_timer.as_mut().reset(self.idle_deadline());
                    continue;
                }
                snapshot = room_news(&mut self.visitor.seat) => Event::News(snapshot),
                Some(()) = OptionFuture::from(self.throttle.as_mut()) => {
                    self.throttle = None;
                    continue;
                }
                received = self.link.receive(), if self.throttle.is_none() => match received? {
                    Received::Input(input) => Event::Input(input),
                    Received::Noise => {
                        self.charge(0, Duration::ZERO, Instant::now());
                        continue;
                    }
                },
            };
            self.handle(event);
            Box::pin(self.respond()).await?;
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) {
        let now = Instant::now();
        if let Event::Input(input) = &event {
            self.note_input(input, now);
        }
        let draft = self.draft.get_or_insert_default();
        self.visitor.session.handle(event, moment(now), &mut draft.out);
        draft.work += now.elapsed();
    }

    fn draft(&mut self) -> &mut Draft {
        self.draft.get_or_insert_default()
    }

    /// Performs the effects of the event just handled, and sends the reply.
    async fn respond(&mut self) -> Result<(), End> {
        while self.draft().out.has_effects() {
            if let Some(answer) = self.perform_next_effect().await? {
                self.handle(Event::Answer(answer));
            }
        }
        let (is_push, work) = (self.draft().out.reply.is_push, self.draft().work);
        let is_large = self.draft().out.reply.row_count() > SMALL_REPLY_ROWS;
        let size = if is_large { Box::pin(self.send_large()).await? } else { self.send() };
        let now = Instant::now();
        self.idle.set_waiting(self.visitor.session.is_waiting_in_room(), now);
        if !is_push {
            self.charge(size, work, now);
        }
        Ok(())
    }

    async fn perform_next_effect(&mut self) -> Result<Option<Answer>, End> {
        match self.draft().out.next_effect() {
            None => {}
            Some(Effect::Log(event)) => {
                if matches!(event, LogEvent::GameStarted { .. }) {
                    self.games = self.games.saturating_add(1);
                }
                self.shared.telemetry.log(event);
            }
            Some(Effect::Keep(change)) => {
                if let Some(key) = self.key_hash() {
                    let commit = self.shared.store.record(key, change);
                    self.draft().commits = vec![commit];
                }
            }
            Some(Effect::LeaveRoom) => {
                let commit = self.visitor.seat.take().and_then(|seat| seat.leave());
                self.draft().commits.extend(commit);
            }
            Some(Effect::AskRoom(request)) => {
                if let Some(seat) = &mut self.visitor.seat {
                    let (response, snapshot) = seat.ask(request);
                    return Ok(Some(Answer::Room(response, snapshot)));
                }
            }
            Some(Effect::KeepDaily(step)) => return Ok(Some(Box::pin(self.keep_daily(step)).await)),
            Some(Effect::ReadDailyScores(day)) => return Ok(Some(Box::pin(self.daily_scores(day)).await)),
            Some(Effect::AwaitCommit) => return Ok(Some(Box::pin(self.await_commits()).await)),
            Some(Effect::Search(search)) => return Box::pin(self.search(search)).await.map(Some),
            Some(Effect::Enter(entry)) => return Ok(Some(Box::pin(self.enter(entry)).await)),
            Some(Effect::Project(key)) => return Ok(Some(Box::pin(self.project(key)).await)),
            Some(Effect::AskClass(request)) => return Ok(Box::pin(self.ask_class(request)).await),
            Some(Effect::Key(request)) => return Ok(Some(Box::pin(self.use_key(request)).await)),
        }
        Ok(None)
    }

    /// Sends the reply if there is one, and returns its size.
    fn send(&mut self) -> usize {
        let reply = self.take_reply();
        if reply.blocks.is_empty() { 0 } else { self.link.send(L::encode(&reply)) }
    }

    fn take_reply(&mut self) -> Reply {
        self.draft.take().unwrap_or_default().out.reply
    }

    fn note_input(&mut self, input: &Input, now: Instant) {
        self.log_connected();
        debug!(prompt = self.visitor.session.prompt(), "turn");
        if matches!(input, Input::Interrupt | Input::AreYouThere) {
            return;
        }
        if self.idle.restart(now) >= HUMAN_PAUSE {
            self.link.note_pause();
        }
        if let Some(seat) = &self.visitor.seat {
            seat.touch();
        }
    }

    /// Counts a line and its reply toward the connection's rate limit. Its pushes and any slow `work` count
    /// toward the address's, since many connections could otherwise fill the I/O threads between them.
    fn charge(&mut self, reply_size: usize, work: Duration, now: Instant) {
        let mut until = self.rate.charge(1 + reply_size / BYTES_A_LINE, now);
        let pushes = self.visitor.seat.as_deref_mut().map_or(0, Seat::take_push_cost);
        let lines = pushes + cost_of_work(work);
        if lines > 0 {
            until = until.max(self.admitted.address.pay_for_work(lines, now));
        }
        if let Some(until) = until {
            self.throttle = Some(Box::pin(sleep_until(until)));
            self.shared.telemetry.metrics.throttled.inc();
        }
    }

    fn idle_deadline(&self) -> Instant {
        self.idle.deadline(self.shared.config.idle_timeout, self.visitor.seat.as_deref().map(Seat::last_used))
    }

    fn log_connected(&mut self) {
        if !self.is_logged {
            self.is_logged = true;
            self.shared.telemetry.log_connected(L::TRANSPORT);
        }
    }
}

fn new_visitor<L: Link>(id: u64, shared: &Shared) -> Visitor {
    let deck = Deck::new(shared.seed, id);
    Visitor {
        id,
        session: Session::new(
            Arc::clone(&shared.library),
            deck,
            L::STYLE.unwrap_or(shared.config.style),
            true,
        ),
        seat: None,
    }
}

/// Waits for the room to change, which outside a room is for ever. Cancel safe.
fn room_news(seat: &mut Option<Box<Seat>>) -> impl Future<Output = Arc<Snapshot>> {
    poll_fn(move |context| match seat {
        Some(seat) => seat.poll_news(context),
        None => Poll::Pending,
    })
}
