//! The work that a room counts, so that whoever caused it can be charged.

/// What a room has done for people other than the caller. The hall charges the caller for it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Members who were woken one at a time, such as a host who hears that someone has joined.
    pub members_told: usize,
    /// Writes to the store that no member's reply waits for.
    pub unawaited_writes: usize,
    /// Boards that were taken up again after a drop.
    pub boards_resumed: usize,
    pub dealt: Option<Dealt>,
    /// What those who watch are sent on top of their news.
    pub views: Views,
}

/// Copies of the room's state, each with a table of who is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Views {
    pub count: usize,
    /// In all of them together.
    pub rows: usize,
}

/// The size of a round that was dealt.
#[derive(Debug, PartialEq, Eq)]
pub struct Dealt {
    pub members: usize,
    pub players: usize,
}
