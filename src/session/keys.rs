//! A player's key and record: what `save`, `hold`, `resume` and `forget` ask for, and `stats`.

use std::sync::Arc;
use std::time::SystemTime;

use crate::games::daily;
use crate::protocol::{Stats, Style};
use crate::records::Record;
use crate::rooms::Comeback;

/// No `Debug`: it may hold a key.
pub enum KeyRequest {
    /// Keep this record under a new key, or show the key that it has.
    Save(Record),
    /// A key that only reconnects, for which nothing is stored.
    Hold,
    Resume(Box<str>),
    Forget,
}

pub enum KeyAnswer {
    Saved {
        key: String,
        is_lasting: bool,
    },
    Held {
        key: String,
    },
    /// If the key had a visit waiting, this answer goes to that visit's session.
    Resumed(Resumed),
    Forgotten,
    NoSuchKey,
    /// The key's visit was handed over in a room that another instance has taken up, at this address if it has one.
    Elsewhere(Option<String>),
    TooManyKeys,
    Unavailable,
}

pub struct Resumed {
    /// The key had a visit waiting, which now goes on. Otherwise only its record has come back.
    pub is_same_visit: bool,
    /// As the store has it, if it could be read.
    pub record: Option<Record>,
    /// The style of the connection that asked.
    pub style: Style,
    /// Whether that connection has asked for views, and for words to speak.
    pub has_view: bool,
    pub is_listening: bool,
    /// What join links start with, for that connection.
    pub page: Option<Arc<str>>,
    pub room: Option<Comeback>,
    /// The visit was handed over from a room, and its seat could not be given back.
    pub is_seat_lost: bool,
}

pub fn stats(record: &Record, is_saved: bool, now: SystemTime) -> Stats {
    let Record { played, wins, losses, streak, best_streak, wins_by_misses, .. } = *record;
    Stats {
        played,
        wins,
        losses,
        streak,
        best_streak,
        daily_streak: record.dailies().streak(*daily::current_days(now).start()),
        daily_played: record.dailies().has_begun(daily::today(now)),
        wins_by_misses,
        saved: is_saved,
    }
}
