//! Where a visitor is. The finder's questions can be laid over any of these.

use serde::{Deserialize, Serialize};

use super::playing::Playing;
use super::room::{Projector, RoomClient};
use crate::games::Kind;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Menu,
    Solo(Playing, NextGame),
    /// A solo game has just ended, and the question is whether to play again.
    Again(NextGame),
    Room(Box<RoomClient>),
    /// A session that is saved in this mode is saved as at the menu.
    #[serde(skip)]
    Projector(Box<Projector>),
}

/// What "play again" deals.
#[derive(Clone, Serialize, Deserialize)]
pub struct NextGame {
    pub kind: &'static Kind,
    pub arguments: Box<str>,
}

impl NextGame {
    /// For a game that was started with `arguments`.
    pub fn after(kind: &'static Kind, arguments: &str) -> Self {
        match kind.sequel {
            Some(sequel) => Self { kind: sequel, arguments: Box::default() },
            None => Self { kind, arguments: arguments.into() },
        }
    }
}

impl Mode {
    pub fn playing(&self) -> Option<&Playing> {
        match self {
            Self::Menu | Self::Again(..) | Self::Projector(_) => None,
            Self::Solo(playing, _) => Some(playing),
            Self::Room(room) => room.playing(),
        }
    }

    pub fn playing_mut(&mut self) -> Option<&mut Playing> {
        match self {
            Self::Menu | Self::Again(..) | Self::Projector(_) => None,
            Self::Solo(playing, _) => Some(playing),
            Self::Room(room) => room.playing_mut(),
        }
    }

    pub fn room(&self) -> Option<&RoomClient> {
        match self {
            Self::Room(room) => Some(room),
            Self::Menu | Self::Solo(..) | Self::Again(..) | Self::Projector(_) => None,
        }
    }

    pub fn is_taking_test(&self) -> bool {
        self.room().is_some_and(RoomClient::is_taking_test)
    }

    pub fn prompt(&self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Solo(playing, _) => playing.game.prompt(),
            Self::Again(..) => "again",
            Self::Room(room) if room.is_taking_test() => "test",
            Self::Projector(_) => "projector",
            Self::Room(room) => room.playing().map_or("room", |playing| playing.game.prompt()),
        }
    }
}
