//! Runs the work that is too slow for the I/O threads.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::task::JoinError;
use tracing::Span;

use crate::limits::{Need, Turn};

/// Limits how many searches run at once. Moves have threads of their own, so that advice never holds up a game.
pub struct Searches {
    advice: Arc<Semaphore>,
    moves: Arc<Semaphore>,
}

impl Searches {
    /// Half the cores for each kind, so that a flood of one leaves cores for I/O.
    pub fn for_this_machine() -> Self {
        Self::new((std::thread::available_parallelism().map_or(1, NonZero::get) / 2).max(1))
    }

    fn new(at_once: usize) -> Self {
        Self { advice: Arc::new(Semaphore::new(at_once)), moves: Arc::new(Semaphore::new(at_once)) }
    }

    /// Runs `work` on a blocking thread, and fails only if it panics.
    ///
    /// `turn` is an address's, for [`Need::Advice`] or [`Need::Move`]. So each address has one place in the
    /// server's queue, and addresses take turns. The work keeps the turn even if nobody waits for it any more.
    pub async fn run<T: Send + 'static>(
        &self,
        turn: Turn,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let threads = if turn.need == Need::Move { &self.moves } else { &self.advice };
        let thread = Arc::clone(threads).acquire_owned().await.expect("the semaphore is never closed");
        let (held, span) = ((turn, thread), Span::current());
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

    use futures_util::FutureExt;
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
            let need = if name == "move" { Need::Move } else { Need::Advice };
            let (gate, opened) = mpsc::channel::<()>();
            gates.push((name, gate));
            let work = move || (began.send(name).unwrap(), opened.recv());
            tokio::spawn(async move { searches.run(address.turn(need).await, work).await });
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
        let turn = connect().turn(Need::Advice).await;
        // One poll starts the work. Then the future is dropped, as it is when its connection ends.
        searches.run(turn, move || opened.recv()).now_or_never();
        assert!(connect().turn(Need::Advice).now_or_never().is_none());
    }
}
