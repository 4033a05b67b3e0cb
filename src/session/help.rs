//! The greeting, the menu, help and the list of topics.

use serde_json::Value;

use super::commands::{self, Action, Command, KeyAction, NUMBERED, RoomAction};
use super::effect::Output;
use super::finder;
use super::mode::Mode;
use super::room::RoomClient;
use crate::protocol::{Block, Code, Notice, Table, Tone};
use crate::words::{Letter, Secrets};

const LINE_WIDTH: usize = 78;

/// More letters than this, as in Chinese, make no keyboard.
const MAX_ALPHABET: usize = 120;

/// What decides which commands are worth listing.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub mode: &'a Mode,
    /// The finder is asking its questions.
    pub is_finding: bool,
    pub has_server: bool,
    pub is_saved: bool,
    /// The reader is a program.
    pub is_json: bool,
}

impl Scene<'_> {
    fn offers(self, action: Action) -> bool {
        use Action as A;
        let playing = self.mode.playing();
        match (action, self.mode) {
            _ if action.needs_server() && !self.has_server => false,
            _ if self.is_finding => matches!(action, A::Find | A::Menu | A::Quit),
            (A::Score | A::Style | A::Quit, _) => true,
            (A::Hint | A::Board | A::GiveUp, _) => playing.is_some(),
            (A::Key(KeyAction::Hold), _) => self.is_json,
            (_, Mode::Room(room)) => self.offers_in_room(action, room),
            (A::Key(KeyAction::Save), _) => !self.is_saved || playing.is_none(),
            (A::Find | A::More | A::Best, Mode::Solo(playing, _)) => playing.game.position().is_some(),
            (_, Mode::Solo(..)) => matches!(action, A::Menu),
            _ => !matches!(action, A::Room(_) | A::Menu | A::Help),
        }
    }

    fn offers_in_room(self, action: Action, room: &RoomClient) -> bool {
        use RoomAction as R;
        let (is_host, is_class, is_free) =
            (room.is_host(), room.snapshot().is_class(), room.playing().is_none());
        match action {
            Action::Room(R::Who | R::Leave) => true,
            Action::Room(R::Link) => is_free && room.link().is_some(),
            Action::Room(R::Watch) => self.is_json,
            Action::Room(R::Practice) => is_class && !is_host && is_free,
            Action::Room(R::Stop) => is_host || room.is_practising(),
            Action::Room(R::Timer | R::Kick | R::Results) => is_host,
            Action::Room(action) => is_host && is_free && (is_class || !action.needs_class()),
            Action::Topics => is_free && (is_host || is_class),
            Action::Review => is_free && !(is_host && is_class),
            Action::Key(KeyAction::Save) => !(self.is_saved || is_host && is_class),
            _ => false,
        }
    }

    fn introduction(self) -> Notice {
        let text = match (self.mode, self.mode.playing()) {
            _ if self.is_finding => {
                "Give the length, then either letters that the word has in any order (at),\n\
                 or a pattern: a run of letters (pp), a board (_app_) or a slot (?app?)."
            }
            (_, Some(playing)) => playing.kind.rules,
            (Mode::Room(_), _) => "In each round, everyone races on the same word. The fewest misses wins.",
            (Mode::Again(..), _) => "Type yes to play again, no for the menu, or one of these.",
            _ => {
                let text = "Type one of these. Brackets mean optional. LEVEL is easy, medium or hard.";
                let spoken = "Here is what you can type. A level is easy, medium or hard.";
                return Notice::new(Code::Help, text).spoken(spoken.into());
            }
        };
        Notice::new(Code::Help, text)
    }

    fn slash(self) -> &'static str {
        if self.is_finding || self.mode.playing().is_some() { "/" } else { "" }
    }
}

pub fn greeting(has_server: bool, out: &mut Output) {
    out.say(Notice::new(Code::Welcome, "Welcome to Wordhall!").tone(Tone::Title));
    // Before the menu, so that a listener hears it without sitting through a table.
    out.say(Notice::new(
        Code::Styles,
        "For a screen reader, type style spoken. For colour, type style color.",
    ));
    menu(has_server, out);
}

pub fn menu(has_server: bool, out: &mut Output) {
    let number =
        |command: &Command| (1..).zip(NUMBERED).find(|&(_, name)| name == command.name).map(|(n, _)| n);
    let is_listed = |command: &Command| {
        matches!(command.action, Action::Start(_) | Action::Find)
            || (has_server && matches!(command.action, Action::Host | Action::Class | Action::Join))
    };
    let mut listed: Vec<Command> = commands::all().filter(is_listed).collect();
    listed.sort_by_key(|command| number(command).unwrap_or(u8::MAX));
    let row = |command: &Command| vec![number(command).into(), command.name.into(), command.summary.into()];
    out.say(Block::Table(Table::new(
        Code::Menu,
        &["number", "command", "summary"],
        listed.iter().map(row).collect(),
    )));
    out.say(Notice::new(Code::Choose, "Type 1 to start playing, help for more, or quit."));
}

pub fn help(scene: Scene<'_>, out: &mut Output) {
    out.say(scene.introduction());
    let row = |command: Command| -> Vec<Value> {
        let usage = format!("{}{} {}", scene.slash(), command.name, command.arguments);
        vec![usage.trim_end().into(), command.summary.into()]
    };
    let rows = commands::all().filter(|command| scene.offers(command.action)).map(row).collect();
    out.say(Block::Table(Table::new(Code::Commands, &["command", "summary"], rows)));
    if !scene.is_finding && matches!(scene.mode, Mode::Menu | Mode::Again(..)) {
        out.say(finder::examples());
    }
}

pub fn topics(secrets: &Secrets, out: &mut Output) {
    let names: Vec<&str> = secrets.topics().collect();
    let mut lines = vec![if names.is_empty() { "This list has no topics." } else { "Topics:" }.to_owned()];
    for (number, name) in (1..).zip(&names) {
        let item = format!(" {name}{}", if number < names.len() { "," } else { "" });
        match lines.last_mut().filter(|line| line.chars().count() + item.chars().count() <= LINE_WIDTH) {
            Some(line) => line.push_str(&item),
            None => lines.push(format!("       {item}")),
        }
    }
    if secrets.topic_count() > names.len() {
        lines.push(format!("There are {} more.", secrets.topic_count() - names.len()));
    }
    let alphabet: Option<Vec<String>> = Some(secrets.alphabet())
        .filter(|letters| letters.len() <= MAX_ALPHABET)
        .map(|letters| letters.iter().map(Letter::to_string).collect());
    lines.push("Levels: easy, medium, hard".to_owned());
    lines.push(format!("For example: hangman easy {}", names.first().unwrap_or(&"")).trim_end().to_owned());
    out.say(
        Notice::new(Code::Topics, lines.join("\n"))
            .field("topics", names)
            .field("total", secrets.topic_count())
            .field("alphabet", alphabet),
    );
}
