//! How far a player has got, in the counts that any game can give.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub has_guessed: bool,
    pub misses: u8,
    /// Cells revealed.
    pub found: u8,
}
