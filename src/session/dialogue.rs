//! A session with no server.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::effect::{Effect, Output};
use super::event::{Answer, Event, Input, Moment};
use super::help;
use super::machine::Session;
use crate::library::Library;
use crate::protocol::{LineEnd, Style};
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
    library: Arc<Library>,
    /// An instant that stands for the time of the first line. Later ones follow from the times that the caller gives.
    started: Instant,
    first_line: Option<SystemTime>,
}

impl Dialogue {
    /// Deals the same words as the first connection to a server with the same `seed`.
    #[allow(clippy::disallowed_methods, reason = "a driver may read the clock")]
    pub fn new(library: Arc<Library>, seed: u64, style: Style) -> Self {
        let session = Session::new(Arc::clone(&library), Deck::new(seed, 1), style, false);
        Self { session, library, started: Instant::now(), first_line: None }
    }

    /// The welcome and the menu.
    pub fn greeting(&self) -> String {
        let mut out = Output::default();
        help::greeting(self.session.scene(), 0, &mut out);
        self.session.add_prompt(&mut out.reply);
        out.reply.render(LineEnd::Lf)
    }

    /// The reply to `line`. The daily word and any game's clock go by `now`.
    pub fn say(&mut self, line: &str, now: SystemTime) -> String {
        self.hear(Input::Line(line.to_owned()), now)
    }

    /// Whether the player has quit.
    pub fn is_over(&self) -> bool {
        self.session.has_ended()
    }

    /// The simplest driver of a session: it runs searches on this thread, and has no log and no rooms.
    pub(crate) fn hear(&mut self, input: Input, wall: SystemTime) -> String {
        let elapsed = wall.duration_since(*self.first_line.get_or_insert(wall)).unwrap_or_default();
        let instant = self.started.checked_add(elapsed).unwrap_or(self.started);
        let (now, mut out) = (Moment { instant, wall }, Output::default());
        self.session.handle(Event::Input(input), now, &mut out);
        while let Some(effect) = out.next_effect() {
            let answer = match effect {
                Effect::Search(search) => Answer::Found(Box::new(search.run(&self.library))),
                Effect::ReadDailyScores(day) => Answer::DailyScores(day, Box::default()),
                _ => continue,
            };
            self.session.handle(Event::Answer(answer), now, &mut out);
        }
        out.reply.render(LineEnd::Lf)
    }
}
