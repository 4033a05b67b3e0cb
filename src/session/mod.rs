//! One visitor's dialogue: a line goes in, and blocks and events come out. No I/O, and no clock.

mod commands;
mod dialogue;
mod finder;
mod help;
mod playing;
mod room_commands;
mod room_news;
mod room_tables;
mod routing;
mod turn;

use std::sync::Arc;

use commands::Action;
pub use dialogue::Dialogue;
use finder::Finder;
pub use finder::advice;
use playing::{Playing, Rematch, Score};
use room_news::Membership;
use routing::Route;
pub use turn::{Event, Farewell, Input, Moment, Search, Turn};

use crate::games::Dealer;
use crate::library::Library;
use crate::screen::{Code, Notice, Outcome, Reply, Style};
use crate::words::{Deck, tidy};

pub struct Session {
    dealer: Dealer,
    style: Style,
    has_rooms: bool,
    playing: Option<Playing>,
    /// The game that has just ended, while the question is whether to play again.
    rematch: Option<Rematch>,
    finder: Finder,
    room: Option<Membership>,
    score: Score,
}

impl Session {
    pub fn new(library: Arc<Library>, deck: Deck, style: Style, has_rooms: bool) -> Self {
        Self {
            dealer: Dealer::new(library, deck),
            style,
            has_rooms,
            playing: None,
            rematch: None,
            finder: Finder::default(),
            room: None,
            score: Score::default(),
        }
    }

    pub fn greet(&self, turn: &mut Turn) {
        help::greeting(self.has_rooms, turn);
    }

    /// Takes one input. If that leaves an errand in `turn`, its result goes to [`Self::resume`].
    pub fn hear(&mut self, input: &Input, turn: &mut Turn) {
        turn.breaks_line =
            matches!(input, Input::Interrupt | Input::AreYouThere) && self.style != Style::Json;
        match input {
            Input::Line(line) => self.follow(&tidy(line), turn),
            Input::TooLong => turn.refuse(Code::TooLong, "That line is too long. Keep it to 512 bytes."),
            Input::BadEncoding => {
                turn.refuse(Code::BadEncoding, "That line is not UTF-8 text. Please type it again.")
            }
            Input::Interrupt => {
                turn.say(Notice::new(Code::Interrupted, "Line cleared. To leave, type /quit."))
            }
            Input::AreYouThere => turn.say(Notice::new(Code::StillHere, "Yes, Wordhall is here.")),
        }
    }

    /// The search that [`Self::hear`] may run for `input`, which is too slow for an I/O thread.
    pub fn search_for(&self, input: &Input) -> Option<Search> {
        let Input::Line(line) = input else { return None };
        match self.route(&tidy(line)) {
            Route::Command(Action::Best, _) => Some(Search::Advice),
            Route::Game(_) => self.playing.as_ref()?.game.may_search().then_some(Search::Move),
            _ => None,
        }
    }

    /// Ends the visit, and any game with it.
    pub fn part(&mut self, farewell: Farewell, turn: &mut Turn) {
        self.step_out(turn);
        turn.say(farewell.notice());
        turn.is_last = true;
    }

    /// The reply that a turn has made; `is_push` if no line asked for it.
    pub fn reply(&self, turn: Turn, is_push: bool) -> Reply {
        Reply {
            prompt: (!turn.is_last).then(|| self.prompt()),
            style: self.style,
            is_push,
            breaks_line: turn.breaks_line || (is_push && self.style != Style::Json),
            blocks: turn.blocks,
        }
    }

    pub fn prompt(&self) -> &'static str {
        match (self.finder.prompt(), &self.playing) {
            (Some(prompt), _) => prompt,
            (None, Some(playing)) => playing.game.prompt(),
            (None, None) if self.room.is_some() => "room",
            (None, None) if self.rematch.is_some() => "again",
            (None, None) => "menu",
        }
    }

    pub fn games_started(&self) -> u32 {
        self.score.started
    }

    /// Moves the session out, to lend it to another thread, and leaves an empty one behind.
    pub fn take(&mut self) -> Self {
        let empty = Self::new(Arc::clone(&self.dealer.library), Deck::new(0, 0), self.style, self.has_rooms);
        std::mem::replace(self, empty)
    }

    fn follow(&mut self, line: &str, turn: &mut Turn) {
        match self.route(line) {
            Route::Command(action, arguments) => self.run(action, arguments, turn),
            Route::Game(line) => self.play(line, turn),
            Route::Finder => {
                let next_page = self.spelling_of_more();
                self.finder.answer(line, next_page, &self.dealer.library, turn);
            }
            Route::PlayAgain => self.play_again(turn),
            Route::Refuse(notice) => turn.say(*notice),
        }
    }

    fn run(&mut self, action: Action, arguments: &str, turn: &mut Turn) {
        match action {
            Action::Start(_) | Action::Host | Action::Join if self.room.is_some() => {
                turn.refuse(Code::InRoom, "That is not possible in a room. Type /leave first.");
            }
            Action::Find | Action::More | Action::Best if self.is_round_running() => {
                turn.refuse(Code::FinderOff, "The finder is off until the round ends.");
            }
            Action::Start(kind) => self.start(kind, arguments, turn),
            Action::Find => {
                let (board, next_page) = (self.position(), self.spelling_of_more());
                self.finder.find(arguments, board, next_page, &self.dealer.library, turn);
            }
            Action::More => self.finder.more(self.spelling_of_more(), &self.dealer.library, turn),
            Action::Best => finder::best(arguments, self.position(), &self.dealer.library, turn),
            Action::Host => self.host(arguments, turn),
            Action::Join => self.join(arguments, turn),
            Action::Room(action) => self.run_in_room(action, arguments, turn),
            Action::Hint => self.hint(turn),
            Action::Board => self.show_game(turn),
            Action::Topics => help::topics(&self.dealer.library.secrets(), turn),
            Action::Score => turn.say(self.score.notice()),
            Action::Style => self.set_style(arguments, turn),
            Action::Help => help::help(self.place(), self.has_rooms, turn),
            Action::Menu => self.go_to_menu(turn),
            Action::Quit => self.part(Farewell::Quit, turn),
        }
    }

    /// Leaves any game, room and question behind.
    pub fn step_out(&mut self, turn: &mut Turn) {
        self.end_game(Outcome::Abandoned, turn);
        self.finder.cancel();
        self.rematch = None;
        self.room = None;
    }

    fn go_to_menu(&mut self, turn: &mut Turn) {
        let was_in_room = self.room.is_some();
        self.step_out(turn);
        if was_in_room {
            turn.say(Notice::new(Code::LeftRoom, "You have left the room."));
        }
        help::menu(self.has_rooms, turn);
    }

    fn set_style(&mut self, name: &str, turn: &mut Turn) {
        let Ok(style) = name.parse::<Style>() else {
            return turn.refuse(Code::UnknownStyle, "Choose /style plain, color, spoken or json.");
        };
        turn.breaks_line = style == Style::Json && self.style != Style::Json;
        self.style = style;
        turn.say(
            Notice::new(Code::Style, format!("The style is now {style}.")).field("style", style.to_string()),
        );
    }

    /// How `more` is typed at the prompt that the finder returns to.
    fn spelling_of_more(&self) -> &'static str {
        if self.playing.is_some() { "/more" } else { "more" }
    }
}

#[cfg(test)]
mod tests;
