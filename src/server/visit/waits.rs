//! The effects that wait for a queue, another thread or the store.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::Visit;
use crate::hall::Seat;
use crate::limits::{Need, Turn};
use crate::server::link::{End, Link, flush_in_time};
use crate::session::{Answer, Farewell, Search};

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
