//! Which page of `help` each command is on. There are too many commands for one screen.

use super::commands::{self, Action, RoomAction};
use crate::protocol::HelpPage;

/// The page that `help` was asked for, by its own name or by a command that is on it.
pub fn named(typed: &str) -> Option<HelpPage> {
    let typed = typed.trim_start_matches('/');
    typed.parse().ok().or_else(|| page_of(commands::named(typed)?.action))
}

/// `None` for the few commands that need no more telling than the first page gives.
pub fn page_of(action: Action) -> Option<HelpPage> {
    use {Action as A, RoomAction as R};
    Some(match action {
        A::Start(_) | A::Hint | A::Board | A::GiveUp | A::Review | A::Topics | A::Listen => HelpPage::Games,
        A::Find | A::More | A::Best => HelpPage::Find,
        A::Score | A::Stats | A::Share | A::Key(_) => HelpPage::Record,
        A::Class | A::Projector => HelpPage::Class,
        A::Room(action) if action.needs_class() => HelpPage::Class,
        A::Room(R::Game | R::Topic | R::Timer | R::Results | R::Lock | R::Unlock) => HelpPage::Host,
        A::Room(R::Kick | R::Ban | R::Unban | R::Handover) => HelpPage::Host,
        A::Race | A::Host | A::Join | A::Room(_) => HelpPage::Rooms,
        A::Style | A::View | A::Help | A::Menu | A::Quit => return None,
    })
}

/// Whether the first page explains it even when that is crowded. The rest are then only named there.
pub fn is_essential(action: Action) -> bool {
    use {Action as A, RoomAction as R};
    match action {
        A::Start(_) | A::Find | A::Hint | A::Board | A::GiveUp | A::Class => true,
        A::Room(R::Practice | R::Test | R::Next | R::Answer | R::Report | R::Progress) => true,
        A::Room(R::Link) => false,
        _ => matches!(page_of(action), None | Some(HelpPage::Rooms)),
    }
}
