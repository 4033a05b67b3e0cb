//! The greeting, the menu, help and the list of topics.

use serde_json::Value;

use super::commands::{self, Action, Command, NUMBERED, RoomAction};
use super::effect::Output;
use super::finder::{self, FinderState};
use super::mode::Mode;
use crate::screen::{Block, Code, Notice, Table, Tone};
use crate::words::Secrets;

const LINE_WIDTH: usize = 78;

/// Where help was asked for.
#[derive(Clone, Copy)]
pub enum Scene {
    Menu,
    Again,
    Finder,
    Game { rules: &'static str, has_board: bool },
    Room { is_host: bool },
    Race { is_host: bool, rules: &'static str },
}

impl Scene {
    pub fn of(mode: &Mode, finder: &FinderState) -> Self {
        match mode {
            _ if finder.prompt().is_some() => Self::Finder,
            Mode::Menu => Self::Menu,
            Mode::Again(_) => Self::Again,
            Mode::Solo(playing, _) => {
                Self::Game { rules: playing.kind.rules, has_board: playing.game.position().is_some() }
            }
            Mode::Room(room) => match room.playing() {
                Some(playing) => Self::Race { is_host: room.is_host(), rules: playing.kind.rules },
                None => Self::Room { is_host: room.is_host() },
            },
        }
    }

    fn offers(self, action: Action) -> bool {
        use Action as A;
        match self {
            Self::Menu | Self::Again => {
                !matches!(action, A::Room(_) | A::Hint | A::Board | A::GiveUp | A::Menu)
            }
            Self::Finder => matches!(action, A::Find | A::Menu | A::Quit),
            Self::Game { has_board, .. } => match action {
                A::Find | A::More | A::Best => has_board,
                _ => {
                    matches!(action, A::Hint | A::Board | A::GiveUp | A::Score | A::Style | A::Menu | A::Quit)
                }
            },
            Self::Room { is_host } | Self::Race { is_host, .. } => {
                let is_racing = matches!(self, Self::Race { .. });
                match action {
                    A::Room(RoomAction::Who | RoomAction::Leave) | A::Score | A::Style | A::Quit => true,
                    A::Room(RoomAction::Start | RoomAction::Deal | RoomAction::Set) | A::Topics => {
                        is_host && !is_racing
                    }
                    A::Room(_) => is_host,
                    A::Hint | A::Board | A::GiveUp => is_racing,
                    A::Review => !is_racing,
                    _ => false,
                }
            }
        }
    }

    fn introduction(self) -> &'static str {
        match self {
            Self::Menu => "Type one of these. Brackets mean optional. LEVEL is easy, medium or hard.",
            Self::Again => "Type yes to play again, no for the menu, or one of these.",
            Self::Finder => {
                "Give the length, then either letters that the word has in any order (at),\n\
                 or a pattern: a run of letters (pp), a board (_app_) or a slot (?app?)."
            }
            Self::Game { rules, .. } | Self::Race { rules, .. } => rules,
            Self::Room { .. } => "In each round, everyone races on the same word. The fewest misses wins.",
        }
    }

    fn slash(self) -> &'static str {
        if matches!(self, Self::Menu | Self::Again | Self::Room { .. }) { "" } else { "/" }
    }
}

pub fn greeting(has_rooms: bool, out: &mut Output) {
    out.say(Notice::new(Code::Welcome, "Welcome to Wordhall!").tone(Tone::Title));
    // Before the menu, so that a listener hears it without sitting through a table.
    out.say(Notice::new(
        Code::Styles,
        "For a screen reader, type style spoken. For colour, type style color.",
    ));
    menu(has_rooms, out);
}

pub fn menu(has_rooms: bool, out: &mut Output) {
    let number =
        |command: &Command| (1..).zip(NUMBERED).find(|&(_, name)| name == command.name).map(|(n, _)| n);
    let is_listed = |command: &Command| {
        matches!(command.action, Action::Start(_) | Action::Find | Action::Host | Action::Join)
    };
    let mut listed: Vec<Command> = available(has_rooms).filter(is_listed).collect();
    listed.sort_by_key(|command| number(command).unwrap_or(u8::MAX));
    let row = |command: &Command| vec![number(command).into(), command.name.into(), command.summary.into()];
    out.say(Block::Table(Table::new(
        Code::Menu,
        &["number", "command", "summary"],
        listed.iter().map(row).collect(),
    )));
    out.say(Notice::new(Code::Choose, "Type 1 to start playing, help for more, or quit."));
}

pub fn help(scene: Scene, has_rooms: bool, out: &mut Output) {
    let mut introduction = Notice::new(Code::Help, scene.introduction());
    if let Scene::Menu = scene {
        introduction =
            introduction.spoken("Here is what you can type. A level is easy, medium or hard.".into());
    }
    out.say(introduction);
    let row = |command: Command| -> Vec<Value> {
        let usage = format!("{}{} {}", scene.slash(), command.name, command.arguments);
        vec![usage.trim_end().into(), command.summary.into()]
    };
    let rows = available(has_rooms).filter(|command| scene.offers(command.action)).map(row).collect();
    out.say(Block::Table(Table::new(Code::Commands, &["command", "summary"], rows)));
    if matches!(scene, Scene::Menu | Scene::Again) {
        out.say(finder::examples());
    }
}

fn available(has_rooms: bool) -> impl Iterator<Item = Command> {
    commands::all().filter(move |command| has_rooms || !matches!(command.action, Action::Host | Action::Join))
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
    lines.push("Levels: easy, medium, hard".to_owned());
    lines.push(format!("For example: hangman easy {}", names.first().unwrap_or(&"")).trim_end().to_owned());
    out.say(
        Notice::new(Code::Topics, lines.join("\n"))
            .field("topics", names)
            .field("total", secrets.topic_count()),
    );
}
