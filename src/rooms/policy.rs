//! The rules that differ between a room of friends, a class and a public table.

use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Every rule that depends on the kind of room. The room and its members' sessions ask this for the
/// rule that they need, so a new kind of room is one more value here.
///
/// What a class has besides, such as its pupils and their results, is in `room/class.rs` and `room/keeping.rs`.
#[derive(Debug)]
pub struct Policy {
    /// What a saved room has in place of the rules themselves.
    name: &'static str,
    /// The time between dealing a round and opening it.
    pub countdown: Duration,
    /// Whether someone who arrives in mid-round gets a board. Otherwise they wait for the next round.
    pub deals_in_latecomers: bool,
    /// Whether the host key is the only way to become host. If so, nobody takes over when the host goes,
    /// the host's seat is not kept for `resume`, and a kick does not keep the key out.
    pub host_needs_key: bool,
    /// How long the room stays open, once it is empty, for someone whose connection dropped.
    pub empty_wait: Duration,
    /// How many absent names it remembers, with their scores. `None` keeps every name that was admitted.
    pub max_absent: Option<usize>,
    /// Whether everyone but the host sees only the leaders and their own row, so that nobody is seen to
    /// come last.
    pub shows_only_leaders: bool,
    /// Whether members get news of each other and their boards, reactions, house players, the wheel, and turns at
    /// setting the word.
    pub is_social: bool,
    /// Whether the host has a board in a match, or only deals.
    pub host_plays_matches: bool,
    /// Whether strangers are seated here. `room/public.rs` has what follows from that.
    pub is_public: bool,
    /// Whether its settings and results go to the store. A reply that tells of one waits for the write.
    pub is_stored: bool,
}

pub static FRIENDS: Policy = Policy {
    name: "friends",
    countdown: Duration::ZERO,
    deals_in_latecomers: false,
    host_needs_key: false,
    empty_wait: Duration::from_secs(600),
    max_absent: Some(200),
    shows_only_leaders: false,
    is_social: true,
    host_plays_matches: true,
    is_public: false,
    is_stored: false,
};

pub static CLASS: Policy = Policy {
    name: "class",
    // This lets guesses meant for the last word pass, and warns those who are practising.
    countdown: Duration::from_secs(3),
    deals_in_latecomers: true,
    host_needs_key: true,
    // It can be read from the store again, so it need not wait in memory.
    empty_wait: Duration::ZERO,
    max_absent: None,
    shows_only_leaders: true,
    is_social: false,
    host_plays_matches: false,
    is_public: false,
    is_stored: true,
};

pub static PUBLIC: Policy = Policy {
    name: "public",
    deals_in_latecomers: true,
    // Nobody has its key, so it has no host.
    host_needs_key: true,
    empty_wait: Duration::ZERO,
    // A name here is not an identity: the next Sam is someone else.
    max_absent: Some(0),
    is_public: true,
    ..FRIENDS
};

static POLICIES: [&Policy; 3] = [&FRIENDS, &CLASS, &PUBLIC];

impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Policy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        POLICIES.into_iter().find(|policy| policy.name == name).ok_or_else(|| Error::custom("no such policy"))
    }
}
