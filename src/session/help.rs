//! The greeting, the menu, help and the list of topics.

use super::commands::{self, Action, Command, KeyAction, NUMBERED, RoomAction};
use super::effect::Output;
use super::mode::Mode;
use super::room::{Projector, RoomClient};
use crate::protocol::{CommandRow, HelpFor, MenuRow, Message, Table, Topics};
use crate::words::{Letter, Secrets};

/// More letters than this, as in Chinese, make no keyboard.
const MAX_ALPHABET: usize = 120;

const TOPICS_A_PAGE: usize = 100;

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
    /// The reader is a screen reader, which speaks whatever it is sent.
    pub is_spoken: bool,
}

impl Scene<'_> {
    fn offers(self, action: Action) -> bool {
        use Action as A;
        let playing = self.mode.playing();
        match (action, self.mode) {
            _ if action.needs_server() && !self.has_server => false,
            _ if self.is_finding => matches!(action, A::Find | A::Menu | A::Quit),
            (A::Score | A::Style | A::Quit, _) => true,
            (A::Board, _) if self.mode.is_taking_test() => true,
            (A::Hint | A::Board | A::GiveUp, _) => playing.is_some(),
            (_, Mode::Projector(_)) => {
                Projector::allows(action) && (self.is_json || !matches!(action, A::View))
            }
            (A::Key(KeyAction::Hold) | A::View, _) => self.is_json,
            (A::Listen, _) => self.is_json || self.is_spoken,
            (_, Mode::Room(room)) => self.offers_in_room(action, room),
            (A::Key(KeyAction::Save), _) => !self.is_saved || playing.is_none(),
            (A::Find | A::More | A::Best, Mode::Solo(playing, _)) => playing.game.position().is_some(),
            (_, Mode::Solo(..)) => matches!(action, A::Menu),
            _ => !matches!(action, A::Room(_) | A::Menu | A::Help),
        }
    }

    /// A room command with no arm of its own is offered only to a host who is not playing.
    fn offers_in_room(self, action: Action, room: &RoomClient) -> bool {
        use RoomAction as R;
        let (is_host, is_class, is_free) = (
            room.is_host(),
            room.snapshot().is_class(),
            room.playing().is_none() && room.running_test().is_none(),
        );
        match action {
            Action::Room(R::Who | R::Leave) => true,
            Action::Room(R::React) => !is_class,
            Action::Room(R::Set) if room.is_setter() => true,
            Action::Room(R::Match) => is_host && (is_free || room.snapshot().current_match().is_some()),
            Action::Room(R::Rematch) => is_host && is_free && room.snapshot().latest_match.is_some(),
            Action::Room(R::Bot) => is_host && is_free && !is_class,
            Action::Room(R::Link) => is_free && room.link().is_some(),
            Action::Room(R::Watch) => self.is_json,
            Action::Room(R::Practice) => is_class && !is_host && is_free,
            Action::Room(R::Next) => is_host && room.running_test().is_some(),
            Action::Room(R::Answer) => room.is_taking_test(),
            Action::Room(R::Stop) => is_host || room.is_practising(),
            Action::Room(R::Timer | R::Kick | R::Ban | R::Unban | R::Results) => is_host,
            Action::Room(R::Handover) => is_host && !is_class,
            Action::Room(action) => is_host && is_free && (is_class || !action.needs_class()),
            Action::Topics => is_free && (is_host || is_class),
            Action::Review => is_free && !(is_host && is_class),
            Action::Key(KeyAction::Save) => !(self.is_saved || is_host && is_class),
            _ => false,
        }
    }

    fn introduction(self) -> Message {
        Message::Help(match (self.mode, self.mode.playing()) {
            _ if self.is_finding => HelpFor::Finder,
            (_, Some(playing)) => HelpFor::Game { rules: playing.game.kind().rules },
            _ if self.mode.is_taking_test() => HelpFor::Test,
            (Mode::Room(room), _) if room.is_host() && room.running_test().is_some() => HelpFor::GivingTest,
            (Mode::Room(_), _) => HelpFor::Room,
            (Mode::Projector(_), _) => HelpFor::Projector,
            (Mode::Again(..), _) => HelpFor::Again,
            _ => HelpFor::Menu,
        })
    }

    fn slash(self) -> &'static str {
        if self.is_finding || self.mode.playing().is_some() || self.mode.is_taking_test() { "/" } else { "" }
    }
}

pub fn greeting(has_server: bool, out: &mut Output) {
    out.say(Message::Welcome);
    // Before the menu, so that a listener hears it without sitting through a table.
    out.say(Message::Styles);
    menu(has_server, out);
}

pub fn menu(has_server: bool, out: &mut Output) {
    let number =
        |command: &Command| (1..).zip(NUMBERED).find(|&(_, name)| name == command.name).map(|(n, _)| n);
    let is_listed = |command: &Command| {
        matches!(command.action, Action::Start(_) | Action::Find)
            || (has_server
                && matches!(command.action, Action::Race | Action::Host | Action::Class | Action::Join))
    };
    let mut listed: Vec<Command> = commands::all().filter(is_listed).collect();
    listed.sort_by_key(|command| number(command).unwrap_or(u8::MAX));
    let row = |command: &Command| MenuRow {
        number: number(command),
        command: command.name,
        summary: command.summary,
    };
    out.say(Table::Menu(listed.iter().map(row).collect()));
    out.say(Message::Choose);
}

pub fn help(scene: Scene<'_>, out: &mut Output) {
    out.say(scene.introduction());
    let row = |command: Command| {
        let usage = format!("{}{} {}", scene.slash(), command.name, command.arguments);
        CommandRow { command: usage.trim_end().to_owned(), summary: command.summary }
    };
    let rows = commands::all().filter(|command| scene.offers(command.action)).map(row).collect();
    out.say(Table::Commands(rows));
    if !scene.is_finding && matches!(scene.mode, Mode::Menu | Mode::Again(..)) {
        out.say(Message::Examples);
    }
}

/// `page` is counted from 1. One past the end is the last.
pub fn topics(secrets: &Secrets, page: usize, out: &mut Output) {
    let alphabet = Some(secrets.alphabet())
        .filter(|letters| letters.len() <= MAX_ALPHABET)
        .map(|letters| letters.iter().map(Letter::to_string).collect());
    let total = secrets.topic_count();
    let pages = total.div_ceil(TOPICS_A_PAGE).max(1);
    let page = page.clamp(1, pages);
    let skipped = (page - 1) * TOPICS_A_PAGE;
    out.say(Message::Topics(Topics {
        topics: secrets.topics_from(skipped).take(TOPICS_A_PAGE).map(str::to_owned).collect(),
        total,
        alphabet,
        beyond_a_to_z: secrets.goes_beyond_a_to_z(),
        skipped,
        next_page: (page < pages).then_some(page + 1),
        needs_quotes: secrets.has_topic_named_like_a_keyword(),
    }));
}
