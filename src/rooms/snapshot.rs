//! The whole room at one moment.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contest::SeatView;
use super::matches::Match;
use super::name::Name;
use super::policy::Policy;
use super::round::{Member, PlayerId, Round};
use crate::games::{FIRST_RACE, Kind};
use crate::protocol::Reaction;
pub use crate::protocol::Removal;
use crate::words::Secret;

/// A member may never see some snapshots, so each stands alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub code: Arc<str>,
    pub policy: &'static Policy,
    /// Set if this is a class.
    pub teacher: Option<Name>,
    pub settings: Settings,
    /// The size of a class's own list. The list itself is not here, or an idle member would keep an old one alive.
    pub own_words: Option<usize>,
    /// Whether the dictionary lacks most of that list's words.
    pub is_own_list_foreign: Option<bool>,
    /// The language in which to speak its words: the one that is set, or else a guess.
    #[serde(default)]
    pub spoken_language: Option<Arc<str>>,
    /// Longest-standing first.
    pub members: Vec<Member>,
    pub host: Option<PlayerId>,
    pub running: Option<Round>,
    /// What a player sees of the running round before any move of their own.
    #[serde(skip)]
    pub common_view: Option<SeatView>,
    /// The words of a running test that have been asked, which only the host is told.
    #[serde(skip)]
    pub read_out: Vec<Arc<Secret>>,
    /// In a match outside a class, what each of the round's players sees. See [`Self::shows_boards_to`].
    #[serde(skip)]
    pub seat_views: Vec<SeatView>,
    #[serde(default)]
    pub latest_match: Option<Arc<Match>>,
    #[serde(default)]
    pub reactions_made: u64,
    /// The latest few, oldest first.
    #[serde(skip)]
    pub reactions: Vec<Reacted>,
    pub rounds_finished: u32,
    /// The last finished rounds, oldest first.
    #[serde(skip)]
    pub history: Arc<VecDeque<Arc<Round>>>,
    /// Those who were sent out, until they have gone.
    #[serde(skip)]
    pub removed: Vec<(PlayerId, Removal)>,
    /// The names that are kept out, which only the host is told.
    #[serde(skip)]
    pub banned: Arc<Vec<Name>>,
    /// Goes up, at most once a second, when there is anything new for those who watch.
    pub pulse: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reacted {
    /// Counts the room's reactions, from 1.
    pub number: u64,
    pub member: PlayerId,
    pub name: Name,
    pub reaction: Reaction,
    pub at: Duration,
}

/// What the host has chosen for the room, and for the rounds to come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub game: &'static Kind,
    /// `None` for all topics.
    pub topic: Option<Arc<str>>,
    /// `None` for no limit.
    pub timer: Option<Duration>,
    pub is_locked: bool,
    /// What a class is called.
    #[serde(default)]
    pub title: Option<Arc<str>>,
    /// The language of a class's list, as a tag such as `fr-FR`.
    #[serde(default)]
    pub language: Option<Arc<str>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: FIRST_RACE,
            topic: None,
            timer: Some(Duration::from_secs(180)),
            is_locked: false,
            title: None,
            language: None,
        }
    }
}

impl Snapshot {
    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn is_host(&self, id: PlayerId) -> bool {
        self.host == Some(id)
    }

    /// Why `id` was sent out, if they were.
    pub fn removal_of(&self, id: PlayerId) -> Option<Removal> {
        self.removed.iter().find(|&&(removed, _)| removed == id).map(|&(_, why)| why)
    }

    /// Pupils are shown only the leaders and themselves, so that nobody is seen to come last.
    pub fn shows_only_leaders_to(&self, id: PlayerId) -> bool {
        self.policy.shows_only_leaders && !self.is_host(id)
    }

    /// Whether `id` may see the other players' boards in the running round.
    pub fn shows_boards_to(&self, id: PlayerId) -> bool {
        let (Some(round), Some(member)) = (&self.running, self.member(id)) else { return false };
        self.policy.is_social && round.shows_boards_to(member)
    }

    /// Only as much as [`super::news()`] needs of the last snapshot that `id` saw. This is what their saved
    /// session holds, so that its size does not depend on the room's. Only a host hears of other members.
    pub fn abridged_for(&self, id: PlayerId) -> Self {
        let mut abridged = self.clone();
        if !self.is_host(id) {
            abridged.members.retain(|member| member.id == id);
            if let Some(round) = &mut abridged.running {
                round.entries.retain(|entry| entry.member.id == id);
            }
        }
        abridged
    }

    /// The match that is under way, if one is.
    pub fn current_match(&self) -> Option<&Match> {
        self.latest_match.as_deref().filter(|latest| !latest.is_over())
    }

    pub fn is_class(&self) -> bool {
        self.teacher.is_some()
    }

    /// A class goes by its teacher's name even while she is away.
    pub fn host_name(&self) -> Option<&Name> {
        self.teacher.as_ref().or_else(|| Some(&self.member(self.host?)?.name))
    }
}
