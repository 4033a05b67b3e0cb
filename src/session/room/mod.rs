//! A member's side of a room: what they ask of it, and what they are told.
//!
//! | Files | Job |
//! |---|---|
//! | `requests`, `labels` | Turns a room command into an effect, and reads a title or a language |
//! | `client` | Holds the member's state, sends their moves, and takes the room's responses |
//! | `client/news` | Tells what has changed between two snapshots |
//! | `notices`, `refusals` | The message for each response or piece of news, and for each refusal |
//! | `tables`, `report`, `watching`, `welcome` | Standings, a class's report, a watcher's state, and the greeting |
//! | `client/dictation`, `marks` | A spelling test, and its messages and tables |
//! | `client/shared_board` | What is told and shown of the wheel |
//! | `projector` | A connection that only shows a class, and is no member |
//! | `matches` | What is told and shown of a match |
//! | `practice` | A pupil's practice, which is played in the session |

mod client;
mod labels;
mod marks;
mod matches;
mod notices;
mod practice;
mod projector;
mod refusals;
mod report;
mod requests;
mod tables;
mod watching;
mod welcome;

pub use client::RoomClient;
pub use projector::Projector;
pub use refusals::explain;
pub use requests::{host, join, open_class, project, race, run};
