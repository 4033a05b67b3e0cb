//! The whole room at one moment.

use std::collections::VecDeque;
use std::sync::Arc;

use super::round::{Member, PlayerId, Round};

/// A member may never see some snapshots, so each stands alone.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// Longest-standing first.
    pub members: Vec<Member>,
    pub host: Option<PlayerId>,
    pub running: Option<Round>,
    /// The last finished rounds, oldest first.
    pub history: Arc<VecDeque<Arc<Round>>>,
    /// Those who were sent out, until they have gone.
    pub removed: Vec<(PlayerId, Removal)>,
}

/// Why a member was sent out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    Kicked,
    /// The same person has come in on another connection.
    Replaced,
}

impl Snapshot {
    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn is_host(&self, id: PlayerId) -> bool {
        self.host == Some(id)
    }

    pub fn rounds_finished(&self) -> u32 {
        self.history.back().map_or(0, |round| round.number)
    }
}
