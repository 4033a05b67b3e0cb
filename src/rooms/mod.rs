//! One room's rules. A class is the same room with another policy, and its changes go to the store.
//!
//! A member sends a [`Request`], and sees the room in whole [`Snapshot`]s, from two of which
//! [`news()`] works out what happened. All are plain data, with times counted from the room's opening.

mod contest;
mod matches;
mod messages;
mod name;
mod news;
mod policy;
mod race;
mod room;
mod roster;
mod round;
mod rudeness;
mod running;
mod shared_board;
mod snapshot;
mod spelling_test;
mod stopwatch;
mod strategy;
mod work;

pub use contest::{Played, SeatView};
pub use matches::{Format, Match, Stage, Total};
pub use messages::{
    ClassRequest, Comeback, Deal, Departure, Entrance, MAX_MEMBERS, MAX_TIMER, Refusal, Request, Response,
    Welcome,
};
pub use name::Name;
pub use news::{News, news};
pub use room::Room;
pub use round::{Dictation, Ending, Entry, MAX_LEADERS, Member, NOBODY, PlayerId, Round};
pub use rudeness::is_rude;
pub use shared_board::Commentary;
pub use snapshot::{Removal, Snapshot};
pub use stopwatch::{Stopwatch, seconds_until};
pub use work::Work;
