//! What a member is told of the wheel, whether they play or watch.

use super::RoomClient;
use crate::games::wheel::WheelSeat;
use crate::protocol::{Drawing, WheelBoard, WheelEvent, WheelView};
use crate::rooms::{Commentary, SeatView, seconds_until};
use crate::session::effect::Output;
use crate::session::event::Moment;
use crate::session::room::welcome;

impl RoomClient {
    pub(super) fn own_board(&self, commentary: &Commentary) -> WheelBoard {
        WheelBoard { you: Some(welcome::name_of(&self.seen, self.me)), ..commentary.board.clone() }
    }

    pub(super) fn wheel_seat(&self, commentary: &Commentary) -> SeatView {
        SeatView::Game(Box::new(WheelSeat { board: self.own_board(commentary) }))
    }

    /// A terminal gets the whole board only when its player has something to decide. Otherwise it gets one line if
    /// tiles have turned, so that the commentary stays on the screen.
    pub(super) fn tell_moves(&mut self, before: &Commentary, after: &Commentary, out: &mut Output) {
        let board = self.own_board(after);
        for event in after.events_since(before) {
            out.say(WheelEvent::clone(event).told_to(board.you.as_deref().unwrap_or_default()));
        }
        let drawing = if board.is_your_turn() && board.stake.is_none() {
            Drawing::Whole
        } else if board.turn.is_some() && board.board != before.board.board {
            Drawing::Line
        } else {
            Drawing::Nothing
        };
        out.say(board.drawn(drawing));
        self.take_view(Some(self.wheel_seat(after)));
    }

    pub(super) fn wheel_view(&self, now: Moment) -> Option<WheelView> {
        let commentary = self.seen.running.as_ref()?.commentary.as_deref()?;
        Some(WheelView {
            seconds_left: Some(seconds_until(commentary.deadline(), self.room_time(now))),
            ..self.own_board(commentary).into()
        })
    }
}
