//! A session with no server.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::{Input, Moment, Session, Turn};
use crate::library::Library;
use crate::screen::{LineEnd, Style};
use crate::words::Deck;

/// The whole dialogue, less rooms, as text with LF line ends.
///
/// ```
/// use std::time::SystemTime;
/// use wordhall::{Dialogue, Library, Style};
///
/// let mut dialogue = Dialogue::new(Library::embedded().into(), 7, Style::Plain);
/// assert!(dialogue.greeting().ends_with("menu> "));
/// assert!(dialogue.say("hangman", SystemTime::now()).contains("Guesses left: 8"));
/// ```
pub struct Dialogue {
    session: Session,
    /// Durations are only for a server's log, so time may stand still here.
    started: Instant,
    is_over: bool,
}

impl Dialogue {
    /// Deals the same words as the first connection to a server with the same `seed`.
    pub fn new(library: Arc<Library>, seed: u64, style: Style) -> Self {
        let session = Session::new(library, Deck::new(seed, 1), style, false);
        Self { session, started: Instant::now(), is_over: false }
    }

    /// The welcome and the menu.
    pub fn greeting(&self) -> String {
        let mut turn = self.turn_at(SystemTime::UNIX_EPOCH);
        self.session.greet(&mut turn);
        self.session.reply(turn, false).render(LineEnd::Lf)
    }

    /// The reply to `line`. The daily word goes by `now`.
    pub fn say(&mut self, line: &str, now: SystemTime) -> String {
        self.hear(&Input::Line(line.to_owned()), now)
    }

    /// Whether the player has quit.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub(crate) fn hear(&mut self, input: &Input, now: SystemTime) -> String {
        let mut turn = self.turn_at(now);
        self.session.hear(input, &mut turn);
        self.is_over |= turn.is_last;
        self.session.reply(turn, false).render(LineEnd::Lf)
    }

    fn turn_at(&self, wall: SystemTime) -> Turn {
        Turn::at(Moment { instant: self.started, wall })
    }
}
