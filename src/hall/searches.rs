//! Runs the work that is too slow for the I/O threads.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinError;
use tracing::Span;

use crate::limits::{HasHungUp, PerAddress, Queue};

/// The kinds of slow work, which queue apart so that advice never holds up a game.
#[derive(Clone, Copy, Debug)]
pub enum Lane {
    Advice,
    Move,
}

pub struct Searches {
    advice: Queue,
    moves: Queue,
}

impl Searches {
    /// Half the cores for each lane, so that a flood in one leaves cores for I/O.
    pub fn for_this_machine() -> Self {
        Self::new((std::thread::available_parallelism().map_or(1, NonZero::get) / 2).max(1))
    }

    fn new(at_once: usize) -> Self {
        Self { advice: Queue::new(at_once, Duration::ZERO), moves: Queue::new(at_once, Duration::ZERO) }
    }

    /// Runs `work` on a blocking thread, and fails only if it panics.
    ///
    /// It queues among its own address first. So each address has one place in the server's queue,
    /// and addresses take turns. The work keeps both permits even if nobody waits for it any more.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        address: &Arc<PerAddress>,
        has_hung_up: HasHungUp<'_>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let (own, everyones) = match lane {
            Lane::Advice => (&address.allowances().advice, &self.advice),
            Lane::Move => (&address.allowances().moves, &self.moves),
        };
        let permits = (own.enter(1, has_hung_up).await, everyones.enter(1, &mut || false).await);
        // The address too is kept, or hanging up would give it a new queue.
        let (held, span) = ((permits, Arc::clone(address)), Span::current());
        tokio::task::spawn_blocking(move || {
            let _held = held;
            span.in_scope(work)
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures::FutureExt;
    use tokio::sync::mpsc::unbounded_channel;

    use super::*;
    use crate::limits::Addresses;

    #[tokio::test]
    async fn one_search_runs_at_a_time_addresses_take_turns_and_moves_do_not_wait_for_advice() {
        let (searches, addresses) = (Arc::new(Searches::new(1)), Arc::new(Addresses::new(9, 0)));
        let (began, mut beginnings) = unbounded_channel();
        let mut gates = Vec::new();
        for (name, host) in [("a1", 1), ("a2", 1), ("a3", 1), ("b1", 2), ("move", 1)] {
            let (searches, address, began) =
                (Arc::clone(&searches), addresses.get([192, 0, 2, host].into()), began.clone());
            let lane = if name == "move" { Lane::Move } else { Lane::Advice };
            let (gate, opened) = mpsc::channel::<()>();
            gates.push((name, gate));
            let work = move || (began.send(name).unwrap(), opened.recv());
            tokio::spawn(async move { searches.run(lane, &address, &mut || false, work).await });
            tokio::task::yield_now().await;
        }
        let mut first = [beginnings.recv().await.unwrap(), beginnings.recv().await.unwrap()];
        first.sort_unstable();
        assert_eq!(first, ["a1", "move"]);
        for (finished, next) in [("a1", "b1"), ("b1", "a2"), ("a2", "a3")] {
            assert!(beginnings.is_empty());
            gates.retain(|&(name, _)| name != finished);
            assert_eq!(beginnings.recv().await, Some(next));
        }
    }

    #[tokio::test]
    async fn a_search_holds_its_address_s_turn_even_after_every_connection_from_there_has_gone() {
        let (searches, addresses) = (Searches::new(2), Arc::new(Addresses::new(9, 0)));
        let connect = || addresses.get([192, 0, 2, 1].into());
        let (_gate, opened) = mpsc::channel::<()>();
        // One poll starts the work. Then the connection goes, and with it the future and the address.
        searches.run(Lane::Advice, &connect(), &mut || false, move || opened.recv()).now_or_never();

        // A queue asks whether the client has hung up when its turn comes.
        let mut has_had_turn = false;
        let mut note_turn = || {
            has_had_turn = true;
            false
        };
        searches.run(Lane::Advice, &connect(), &mut note_turn, || ()).now_or_never();
        assert!(!has_had_turn);
    }
}
