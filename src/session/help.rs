//! The greeting, the menu, help and the list of topics.

use strum::VariantArray;

use super::commands::{self, Action, Command, KeyAction, NUMBERED, RoomAction};
use super::effect::Output;
use super::help_pages::{self, is_essential, page_of};
use super::mode::Mode;
use super::room::{Projector, RoomClient};
use crate::games::daily;
use crate::protocol::{CommandRow, HelpFor, HelpPage, MenuGroup, MenuRow, Message, Table, Topics};
use crate::words::{Letter, Secrets};

/// More letters than this, as in Chinese, make no keyboard.
const MAX_ALPHABET: usize = 120;

const TOPICS_A_PAGE: usize = 100;

/// With its other lines, a longer list would not fit a terminal of 24 rows.
const MAX_COMMANDS_A_PAGE: usize = 15;

/// What decides which commands are worth listing.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub mode: &'a Mode,
    /// The finder is asking its questions.
    pub is_finding: bool,
    pub has_server: bool,
    pub has_public_tables: bool,
    pub is_saved: bool,
    /// The reader is a program.
    pub is_json: bool,
    /// The reader is a screen reader, which speaks whatever it is sent.
    pub is_spoken: bool,
}

impl Scene<'_> {
    /// Whether `action` is of any use to this player, anywhere.
    fn has(self, action: Action) -> bool {
        match action {
            Action::Race => self.has_public_tables,
            Action::View => self.is_json,
            Action::Key(KeyAction::Hold) | Action::Room(RoomAction::Watch) => self.is_json && self.has_server,
            Action::Room(_) => self.has_server,
            _ => self.has_server || !action.needs_server(),
        }
    }

    fn offers(self, action: Action) -> bool {
        use Action as A;
        let playing = self.mode.playing();
        match (action, self.mode) {
            _ if !self.has(action) => false,
            _ if self.is_finding => matches!(action, A::Find | A::Menu | A::Quit),
            (A::Score | A::Style | A::Quit, _) => true,
            (A::Board, _) if self.mode.is_taking_test() => true,
            (A::Hint | A::Board | A::GiveUp, _) => playing.is_some(),
            (_, Mode::Projector(_)) => Projector::allows(action),
            (A::Key(KeyAction::Hold) | A::View, _) => true,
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
        let is_host = room.is_host();
        let is_class = room.snapshot().is_class();
        let is_free = room.playing().is_none() && room.running_test().is_none();
        match action {
            Action::Room(R::Who | R::Leave | R::Watch) => true,
            Action::Room(R::React) => !is_class,
            Action::Room(R::Set) if room.is_setter() => true,
            Action::Room(R::Match) => is_host && (is_free || room.snapshot().current_match().is_some()),
            Action::Room(R::Rematch) => is_host && is_free && room.snapshot().latest_match.is_some(),
            Action::Room(R::Bot) => is_host && is_free && !is_class,
            Action::Room(R::Link) => is_free && room.link().is_some(),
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

    fn has_page(self, page: HelpPage) -> bool {
        self.has_server || matches!(page, HelpPage::Games | HelpPage::Find | HelpPage::Record)
    }

    fn table_of(self, commands: impl Iterator<Item = Command>) -> Table {
        let row = |command: Command| {
            let usage = format!("{}{} {}", self.slash(), command.name, command.arguments);
            CommandRow { command: usage.trim_end().to_owned(), summary: command.summary }
        };
        Table::Commands(commands.map(row).collect())
    }

    fn slash(self) -> &'static str {
        if self.is_finding || self.mode.playing().is_some() || self.mode.is_taking_test() { "/" } else { "" }
    }
}

pub fn greeting(scene: Scene<'_>, others: usize, out: &mut Output) {
    out.say(Message::Welcome);
    if others > 0 {
        out.say(Message::Online { players: others });
    }
    // Before the menu, so that a listener hears it without sitting through a table.
    out.say(Message::Styles);
    menu(scene, out);
}

pub fn menu(scene: Scene<'_>, out: &mut Output) {
    let row = |command: Command| {
        let number = (1..).zip(NUMBERED).find(|&(_, name)| name == command.name).map(|(number, _)| number);
        let group = match command.action {
            _ if number.is_some() => MenuGroup::First,
            Action::Race | Action::Host | Action::Class | Action::Join => MenuGroup::Together,
            Action::Start(kind) if kind.name == daily::KIND.name => MenuGroup::Daily,
            Action::Start(_) => MenuGroup::More,
            _ => return None,
        };
        Some(MenuRow { number, command: command.name, summary: command.summary, group })
    };
    let mut rows: Vec<MenuRow> =
        commands::all().filter(|command| scene.has(command.action)).filter_map(row).collect();
    rows.sort_by_key(|row| (row.group, row.number));
    out.say(Table::Menu(rows));
    out.say(Message::Choose);
}

/// With no `page`, tells what can be typed here.
pub fn help(scene: Scene<'_>, page: &str, out: &mut Output) {
    if let Some(page) = help_pages::named(page) {
        if !scene.has_page(page) {
            return out.say(Message::NoRooms);
        }
        out.say(Message::Help(HelpFor::Page(page)));
        let is_on_page =
            |command: &Command| page_of(command.action) == Some(page) && scene.has(command.action);
        out.say(scene.table_of(commands::all().filter(is_on_page)));
        if page == HelpPage::Find {
            out.say(Message::Examples);
        }
        return;
    }
    out.say(scene.introduction());
    let offered: Vec<Command> = commands::all().filter(|command| scene.offers(command.action)).collect();
    // A program has no screen to overflow.
    let is_crowded = offered.len() > MAX_COMMANDS_A_PAGE && !scene.is_json;
    let (explained, named): (Vec<Command>, Vec<Command>) =
        offered.into_iter().partition(|command| !is_crowded || is_essential(command.action));
    out.say(scene.table_of(explained.into_iter()));
    if is_crowded {
        let pages = HelpPage::VARIANTS.iter().copied().filter(|&page| scene.has_page(page));
        let commands = named.iter().map(|command| format!("{}{}", scene.slash(), command.name)).collect();
        out.say(Message::MoreHelp { commands, pages: pages.map(Into::into).collect(), slash: scene.slash() });
    } else if !scene.is_finding && matches!(scene.mode, Mode::Menu | Mode::Again(..)) {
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
