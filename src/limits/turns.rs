//! The things that an address's connections must queue for, so that having many connections gains it nothing.

use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;

use super::queue::Queue;

/// The delay that follows a wrong room code or host key.
pub const WRONG_CODE_DELAY: Duration = Duration::from_millis(250);

/// Rows of long tables that an address may have on their way at once. A row is under 700 bytes.
const MAX_UNSENT_ROWS: usize = 24_000;

/// Uploads, downloads and reports of a class at once.
const MAX_TRANSFERS: usize = 4;

/// Players' keys that are looked up at once. After a restart, their handovers are then erased in batches.
const MAX_KEY_LOOKUPS: usize = 8;

/// What a turn is for. An address has one queue for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// To try a room's code or its host key.
    Code,
    /// To look a player's key up. A wrong one costs no delay: they are far too long to guess, and after a crash
    /// every open page offers one that is dead.
    PlayerKey,
    /// To run a search that no game is waiting for.
    Advice,
    /// To run the search for a game's move. These queue apart, so that advice never holds up a game.
    Move,
    /// To ask the store for something.
    Store,
    /// To upload or download a class's file, or to make its report.
    Transfer,
    /// To send a reply with this many rows. Hold the turn until the reply is written.
    Rows(usize),
}

pub struct Queues {
    codes: Queue,
    player_keys: Queue,
    advice: Queue,
    moves: Queue,
    store: Queue,
    transfers: Queue,
    rows: Queue,
}

impl Queues {
    pub fn new() -> Self {
        Self {
            codes: Queue::new(1, WRONG_CODE_DELAY),
            player_keys: Queue::new(MAX_KEY_LOOKUPS, Duration::ZERO),
            advice: Queue::new(1, Duration::ZERO),
            moves: Queue::new(1, Duration::ZERO),
            store: Queue::new(1, Duration::ZERO),
            transfers: Queue::new(MAX_TRANSFERS, Duration::ZERO),
            rows: Queue::new(MAX_UNSENT_ROWS, Duration::ZERO),
        }
    }

    /// See [`Queue::enter`].
    pub async fn enter(&self, need: Need, gives_way: impl FnOnce() -> bool) -> OwnedSemaphorePermit {
        let (queue, count) = match need {
            Need::Code => (&self.codes, 1),
            Need::PlayerKey => (&self.player_keys, 1),
            Need::Advice => (&self.advice, 1),
            Need::Move => (&self.moves, 1),
            Need::Store => (&self.store, 1),
            Need::Transfer => (&self.transfers, 1),
            Need::Rows(rows) => (&self.rows, rows.min(MAX_UNSENT_ROWS) as u32),
        };
        queue.enter(count, gives_way).await
    }
}
