//! Carries an input through the session, with whatever it needs from the rooms or another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use tokio::time::{Instant, sleep};
use tracing::{Span, debug, info};

use super::{Connection, End, SHUTDOWN, millis};
use crate::rooms::{Answer, Errand, Name, Refusal, Seat, Welcome};
use crate::server::codec::{Item, Output};
use crate::session::{Event, Farewell, Input, Moment, Search, Turn};

/// What a wrong room code costs. Meanwhile no other `join` from that address is looked at, so
/// neither more connections nor new ones try codes any faster.
const WRONG_CODE_DELAY: Duration = Duration::from_millis(250);

/// A gap between lines that a script does not leave.
const HUMAN_PAUSE: Duration = Duration::from_secs(1);

/// An input that cannot be answered at once.
pub enum Wait {
    Search(Input, Search),
    Join { turn: Turn, code_or_key: String, name: Option<Name> },
}

impl Connection {
    pub(super) fn greet(&mut self) {
        let mut turn = turn_at(Instant::now());
        self.session.greet(&mut turn);
        self.send(turn, false);
    }

    /// Queues the answer to `item`, unless that has to wait for [`Self::finish`].
    pub(super) fn take(&mut self, item: Item, now: Instant) -> Result<Option<Box<Wait>>, End> {
        match item {
            Item::Input(input) => return self.hear(input, now),
            Item::Negotiation(answer) => self.wire.queue(Output::Telnet(answer)),
            Item::Noise => {}
            Item::Overrun => return Err(End::Farewell(Farewell::Protocol)),
            Item::Eof => return Err(End::Closed),
        }
        Ok(None)
    }

    fn hear(&mut self, input: Input, now: Instant) -> Result<Option<Box<Wait>>, End> {
        self.log_connected();
        debug!(prompt = self.session.prompt(), "turn");
        match input {
            Input::Interrupt => self.wire.answer_timing_mark(),
            Input::AreYouThere => {}
            Input::Line(_) | Input::TooLong | Input::BadEncoding => self.note_line(now),
        }
        if let Some(search) = self.session.search_for(&input) {
            return Ok(Some(Box::new(Wait::Search(input, search))));
        }
        let mut turn = turn_at(now);
        self.session.hear(&input, &mut turn);
        match turn.errand.take() {
            Some(Errand::Join { code_or_key, name }) => {
                return Ok(Some(Box::new(Wait::Join { turn, code_or_key, name })));
            }
            Some(Errand::Open { name, deck }) => {
                let opened = self.shared.rooms.open(self.id, name, Arc::clone(&self.shared.library), deck);
                self.take_seat(opened, &mut turn);
            }
            Some(Errand::Ask(request)) => {
                if let Some(seat) = &mut self.seat {
                    self.session.resume(seat.ask(request), &mut turn);
                    self.session.observe(seat.latest(), &mut turn);
                }
            }
            None => {}
        }
        let is_last = turn.is_last;
        self.send(turn, false);
        if is_last { Err(End::Farewell(Farewell::Quit)) } else { Ok(None) }
    }

    fn note_line(&mut self, now: Instant) {
        if self.idle.restart(now) >= HUMAN_PAUSE {
            self.wire.note_pause();
        }
        if let Some(seat) = &self.seat {
            seat.touch();
        }
    }

    pub(super) async fn finish(&mut self, wait: Wait) -> Result<(), End> {
        let turn = match wait {
            Wait::Search(input, search) => self.search(input, search).await?,
            Wait::Join { mut turn, code_or_key, name } => {
                let joined = self.shared.shutdown.run_until_cancelled(self.join(&code_or_key, name)).await;
                self.take_seat(joined.ok_or(SHUTDOWN)?, &mut turn);
                turn
            }
        };
        // Time in the server's queues is not the player's idling.
        self.idle.restart(Instant::now());
        self.send(turn, false);
        Ok(())
    }

    /// Lends the session to a blocking thread. Queueing among its neighbours first keeps one
    /// address from filling the server's queue.
    async fn search(&mut self, input: Input, search: Search) -> Result<Turn, End> {
        let queues = async {
            (self.neighbours.searches.queue(search).await, self.shared.searches.queue(search).await)
        };
        let _permits = self.shared.shutdown.run_until_cancelled(queues).await.ok_or(SHUTDOWN)?;
        let (mut session, mut turn, span) = (self.session.take(), turn_at(Instant::now()), Span::current());
        let searched = tokio::task::spawn_blocking(move || {
            span.in_scope(|| session.hear(&input, &mut turn));
            (session, turn)
        });
        (self.session, turn) = searched.await.map_err(|_| End::Farewell(Farewell::Panic))?;
        Ok(turn)
    }

    async fn join(&self, code_or_key: &str, name: Option<Name>) -> Result<(Seat, Welcome), Refusal> {
        let _turn_to_try = self.neighbours.joining.acquire().await;
        let joined = self.shared.rooms.join(self.id, name, code_or_key);
        if matches!(joined, Err(Refusal::NoSuchRoom)) {
            sleep(WRONG_CODE_DELAY).await;
        }
        joined
    }

    fn take_seat(&mut self, entered: Result<(Seat, Welcome), Refusal>, turn: &mut Turn) {
        let answer = entered.map(|(seat, welcome)| {
            info!(members = welcome.snapshot.members.len(), "entered room");
            self.seat = Some(Box::new(seat));
            Answer::Entered(welcome)
        });
        self.session.resume(answer, turn);
    }

    pub(super) fn push_news(&mut self, now: Instant) {
        let Some(seat) = &mut self.seat else { return };
        let mut turn = turn_at(now);
        self.session.observe(seat.latest(), &mut turn);
        if !turn.is_silent() {
            self.send(turn, true);
        }
    }

    /// Ends any game, leaves any room, and queues the goodbye if one is owed.
    pub(super) fn part(&mut self, end: End) {
        let mut turn = turn_at(Instant::now());
        match end {
            // The session has said that one itself.
            End::Farewell(Farewell::Quit) => {}
            End::Farewell(farewell) => {
                self.session.part(farewell, &mut turn);
                self.send(turn, true);
            }
            End::Closed | End::WriteTimeout | End::Broken => {
                self.session.step_out(&mut turn);
                self.record(&turn);
            }
        }
    }

    fn send(&mut self, turn: Turn, is_push: bool) {
        self.record(&turn);
        self.wire.queue(self.session.reply(turn, is_push));
    }

    /// Brings the log, the seat and the idle clock up to date with the session.
    fn record(&mut self, turn: &Turn) {
        self.seat.take_if(|_| !self.session.is_in_room());
        self.idle.set_waiting(self.session.is_waiting_in_room(), turn.now.instant.into());
        for &event in &turn.events {
            match event {
                Event::GameStarted { game } => {
                    self.shared.reports.games.fetch_add(1, Relaxed);
                    info!(game, "game started");
                }
                Event::GameEnded { game, outcome, misses, duration } => {
                    info!(
                        game,
                        outcome = outcome.name(),
                        misses,
                        duration_ms = millis(duration),
                        "game ended"
                    );
                }
            }
        }
    }
}

fn turn_at(now: Instant) -> Turn {
    Turn::at(Moment { instant: now.into_std(), wall: SystemTime::now() })
}
