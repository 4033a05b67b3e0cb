//! How far a player has got, in the counts that any game can give.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub has_guessed: bool,
    pub misses: u8,
    /// Cells revealed.
    pub found: u8,
}
