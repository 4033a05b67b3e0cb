//! The effects that wait for a queue, another thread or the store.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout};
use tracing::info;

use super::Visit;
use crate::hall::{ClassAnswer, Found, Joiner, Seat};
use crate::limits::{Need, Turn};
use crate::rooms::{ClassRequest, Refusal, Welcome};
use crate::server::link::{End, Link, flush_in_time};
use crate::session::{Answer, Enter, Farewell, RoomChoice, Search};

/// How long a large reply waits for the others at its address to read theirs.
const LARGE_REPLY_DEADLINE: Duration = Duration::from_secs(30);

const PANIC: End = End::Farewell(Farewell::Panic);

impl<L: Link> Visit<L> {
    /// Waits in one of the address's queues. Cancel safe.
    ///
    /// A client that has hung up goes last, so that a flood of requests from closed connections holds up
    /// nobody who is still there. It is still served, since a script that has sent all its lines and is
    /// reading the replies looks just the same.
    pub(super) async fn wait_for_turn(&mut self, need: Need) -> Turn {
        self.admitted.address.turn_or_last(need, || self.link.has_hung_up()).await
    }

    pub(super) async fn search(&mut self, search: Box<Search>) -> Result<Answer, End> {
        let need = if search.is_move() { Need::Move } else { Need::Advice };
        let (shared, queued) = (Arc::clone(&self.shared), std::time::Instant::now());
        let work = move || {
            shared.telemetry.metrics.search_waits.observe(queued.elapsed().as_secs_f64());
            search.run(&shared.library)
        };
        let turn = self.wait_for_turn(need).await;
        let found = self.shared.searches.run(turn, work).await;
        self.excuse_wait();
        Ok(Answer::Found(Box::new(found.map_err(|_| PANIC)?)))
    }

    pub(super) async fn enter(&mut self, enter: Box<Enter>) -> Answer {
        let (rooms, address) = (Arc::clone(&self.shared.rooms), Arc::clone(&self.admitted.address));
        let Enter { room, name } = *enter;
        let joiner = Joiner { id: self.shared.player_id(self.visitor.id), name, address: &address };
        let mut typed = None;
        let entered = match room {
            RoomChoice::NewRoom(deck) => rooms.open(deck, joiner).await,
            RoomChoice::NewClass => rooms.open_class(joiner).await,
            RoomChoice::PublicTable(_) if !self.shared.config.public_tables => Err(Refusal::NoPublicTables),
            RoomChoice::PublicTable(deck) => rooms.take_public_seat(&deck, &joiner),
            RoomChoice::Existing(code_or_key) => {
                typed = Some(code_or_key.to_ascii_uppercase());
                match self.find_room(&code_or_key).await {
                    Ok(found) => rooms.join(found, joiner).await,
                    Err(refusal) => Err(refusal),
                }
            }
        };
        self.excuse_wait();
        Answer::Entered(Box::new(match entered {
            Ok((mut seat, welcome)) => {
                // A class's key lasts, and a teacher's screen may be on the wall, so that is never shown again.
                let key = welcome.key.clone().or(typed.filter(|typed| **typed != *welcome.snapshot.code));
                seat.host_key = key.filter(|_| seat.class().is_none()).map(Box::from);
                let members = welcome.snapshot.members.len();
                let public = welcome.snapshot.policy.is_public.then_some(true);
                info!(
                    room = seat.room_number(),
                    class = seat.class().map(display),
                    public,
                    members,
                    "entered room"
                );
                self.visitor.seat = Some(Box::new(seat));
                let page = self.shared.page.for_links(self.link.origin()).filter(|_| public.is_none());
                Ok(Welcome { page, ..welcome })
            }
            Err(refusal) => Err(refusal),
        }))
    }

    pub(super) async fn project(&mut self, key: Box<str>) -> Answer {
        let (rooms, address) = (Arc::clone(&self.shared.rooms), Arc::clone(&self.admitted.address));
        let joiner = Joiner { id: self.shared.player_id(self.visitor.id), name: None, address: &address };
        let opened = match self.find_room(&key).await {
            Ok(found) => rooms.project(found, joiner).await,
            Err(refusal) => Err(refusal),
        };
        self.excuse_wait();
        Answer::Projecting(Box::new(opened.map(|(seat, welcome)| {
            info!(room = seat.room_number(), class = seat.class().map(display), "opened a projector");
            self.visitor.seat = Some(Box::new(seat));
            Welcome { page: self.shared.page.for_links(self.link.origin()), ..welcome }
        })))
    }

    /// A wrong code or key delays the address's next try.
    async fn find_room(&mut self, code_or_key: &str) -> Result<Found, Refusal> {
        let guessing = self.wait_for_turn(Need::Code).await;
        let found = guessing.attempt(self.shared.rooms.find(code_or_key)).await;
        if matches!(found, Err(Refusal::NoSuchRoom)) {
            self.shared.telemetry.metrics.wrong_codes.inc();
        }
        found
    }

    /// An address asks the store one thing at a time, so that it cannot fill the store's queue.
    /// A report can be long, so it takes its turn with the address's downloads instead.
    pub(super) async fn ask_class(&mut self, request: ClassRequest) -> Option<Answer> {
        let need = if request.reads_results() { Need::Transfer } else { Need::Store };
        let _turn = self.wait_for_turn(need).await;
        self.excuse_wait();
        let seat = self.visitor.seat.as_mut()?;
        Some(match seat.ask_class(request).await {
            Ok(ClassAnswer { response, is_confirmed: false }) => {
                Answer::Unconfirmed(Box::new(Answer::Room(Ok(response), seat.snapshot())))
            }
            answer => Answer::Room(answer.map(|answer| answer.response), seat.snapshot()),
        })
    }

    /// Each commit gives up by itself, two seconds after its write was queued.
    pub(super) async fn await_commits(&mut self) -> Answer {
        let mut commits = std::mem::take(&mut self.draft().commits);
        commits.extend(self.visitor.seat.as_deref().and_then(Seat::take_commit));
        let mut is_kept = true;
        for commit in commits {
            is_kept &= commit.await;
        }
        Answer::Kept(is_kept)
    }

    /// Keeps within what the address may have unsent, and does the encoding on another thread.
    pub(super) async fn send_large(&mut self) -> Result<usize, End> {
        let mut reply = self.take_reply();
        let reserve = self.wait_for_turn(Need::Rows(reply.row_count()));
        let Ok(_reserved) = timeout(LARGE_REPLY_DEADLINE, reserve).await else {
            reply.leave_out_tables();
            return Ok(self.link.send(L::encode(&reply)));
        };
        let turn = self.wait_for_turn(Need::Advice).await;
        let frame = self.shared.searches.run(turn, move || L::encode(&reply)).await;
        let size = self.link.send(frame.map_err(|_| PANIC)?);
        flush_in_time(&mut self.link).await?;
        Ok(size)
    }

    /// Restarts the idle clock, so that time spent in the server's queues does not count as idle time.
    pub(super) fn excuse_wait(&mut self) {
        self.idle.restart(Instant::now());
    }
}
