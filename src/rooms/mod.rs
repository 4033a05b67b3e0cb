//! Race rooms: one room's rules, and the registry, which is all that players share and change.
//!
//! A member sends a [`Request`] and hears of the room through whole [`Snapshot`]s. Both are plain
//! data, with times counted from the room's opening.

mod codes;
mod messages;
mod name;
mod registry;
mod room;
mod round;

pub use messages::{
    Answer, Deal, Entry, Errand, MAX_MEMBERS, MAX_TIMER, Member, MemberId, Refusal, Request, Snapshot,
    Welcome,
};
pub use name::Name;
pub use registry::{Registry, Seat};
pub use round::Round;
