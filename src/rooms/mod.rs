//! One room's rules.
//!
//! A member sends a [`Request`], and sees the room in whole [`Snapshot`]s, from two of which
//! [`news`] works out what happened. All are plain data, with times counted from the room's opening.

mod messages;
mod name;
mod news;
mod room;
mod round;
mod snapshot;

pub use messages::{Deal, MAX_MEMBERS, MAX_TIMER, Refusal, Request, Response, Welcome};
pub use name::Name;
pub use news::{News, news};
pub use room::Room;
pub use round::{Ending, Entry, Member, PlayerId, Round};
pub use snapshot::{Removal, Snapshot};
