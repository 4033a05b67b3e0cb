//! A room's shared board, as one player's session holds it. The room plays the moves.

use serde::{Deserialize, Serialize};

use super::solo::KIND;
use crate::games::{Game, Kind, Progress, Step};
use crate::protocol::{Block, Drawing, Message, NoHint, Outcome, WheelBoard};

#[derive(Clone, Serialize, Deserialize)]
pub struct WheelSeat {
    pub board: WheelBoard,
}

impl Game for WheelSeat {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn open(&self, out: &mut Vec<Block>) {
        self.show(out);
    }

    fn show(&self, out: &mut Vec<Block>) {
        out.push(self.board.clone().drawn(Drawing::Whole));
    }

    fn hint(&self) -> Message {
        Message::NoHint(NoHint::Puzzle)
    }

    fn claims(&self, _line: &str) -> bool {
        false
    }

    fn play(&mut self, _line: &str, _out: &mut Vec<Block>) -> Step {
        Step::Unchanged
    }

    fn progress(&self) -> Progress {
        Progress { has_guessed: !self.board.called.is_empty(), ..Progress::default() }
    }

    /// The room's news tells the phrase.
    fn reveal(&self, _outcome: Outcome) -> Option<String> {
        None
    }
}
