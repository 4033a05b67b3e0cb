//! The wheel among friends: one puzzle, on one board, with a clock on each move.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contest::{Consequences, Contest, Played, SeatView};
use super::round::{Ending, Round};
use crate::games::GIVE_UP;
use crate::games::wheel::{Move, Wheel, WheelSeat};
use crate::protocol::{Block, Drawing, Outcome, Passing, WheelBoard, WheelEvent};
use crate::words::Secret;

pub const MIN_PLAYERS: usize = 2;
pub const MAX_PLAYERS: usize = 6;

const TIME_A_MOVE: Duration = Duration::from_secs(20);

/// A member who has fallen further behind than this misses some commentary, but still gets the board.
const MAX_EVENTS: usize = 12;

/// The public side of a shared board, which the round carries to every member.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Commentary {
    /// Its `you` is `None`, for each session to fill in.
    pub board: WheelBoard,
    /// The latest, oldest first.
    pub events: VecDeque<WheelEvent>,
    pub events_so_far: usize,
    /// When the time for the next move began.
    pub last_move: Duration,
}

impl Commentary {
    pub fn deadline(&self) -> Duration {
        self.last_move + TIME_A_MOVE
    }

    pub fn events_since(&self, earlier: &Self) -> impl Iterator<Item = &WheelEvent> {
        let new = self.events_so_far.saturating_sub(earlier.events_so_far);
        self.events.iter().skip(self.events.len().saturating_sub(new))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SharedBoard {
    pub wheel: Wheel,
    /// Its place in the match, and how many puzzles that has.
    place: (u32, u32),
}

impl SharedBoard {
    /// The wheel's players must be the round's entries, in the same order.
    pub fn new(wheel: Wheel, place: (u32, u32), round: &mut Round) -> Self {
        let shared = Self { wheel, place };
        shared.publish(round, Vec::new(), round.opens);
        shared
    }

    fn block(&self) -> WheelBoard {
        WheelBoard { puzzle: self.place.0, puzzles: self.place.1, ..self.wheel.block() }
    }

    fn block_for(&self, player: usize) -> WheelBoard {
        WheelBoard { you: Some(self.wheel.players()[player].name.clone()), ..self.block() }
    }

    /// Puts the board and `events` where members see them, and starts the time for the next move.
    fn publish(&self, round: &mut Round, events: Vec<WheelEvent>, now: Duration) -> Consequences {
        let commentary = Arc::make_mut(round.commentary.get_or_insert_default());
        commentary.board = self.block();
        commentary.last_move = now;
        commentary.events_so_far += events.len();
        commentary.events.extend(events);
        commentary.events.drain(..commentary.events.len().saturating_sub(MAX_EVENTS));
        Consequences {
            finished: self.wheel.solver().map(|solver| (solver, Outcome::Won)).into_iter().collect(),
            concerns_everyone: true,
            ending: self.wheel.is_over().then_some(Ending::AllDone),
            ..Consequences::default()
        }
    }

    fn note_who_has_left(&mut self, round: &Round) -> Vec<WheelEvent> {
        let mut events = Vec::new();
        self.wheel.set_left(|player| round.entries[player].outcome.is_some(), &mut events);
        events
    }
}

impl Contest for SharedBoard {
    fn player_count(&self) -> usize {
        self.wheel.players().len()
    }

    /// The wheel is made with its players, and nobody is dealt in later.
    fn add_player(&mut self) {}

    fn remove_player(&mut self, player: usize) {
        self.wheel.remove(player);
    }

    fn skip_absent_player(&mut self, round: &mut Round, now: Duration) -> Option<Consequences> {
        let events = self.note_who_has_left(round);
        let is_unchanged = round.commentary.as_ref().is_some_and(|told| told.board == self.block());
        (!is_unchanged).then(|| self.publish(round, events, now))
    }

    fn play(
        &mut self,
        round: &mut Round,
        player: usize,
        line: &str,
        now: Duration,
        out: &mut Vec<Block>,
    ) -> Option<Consequences> {
        if line == GIVE_UP {
            return Some(Consequences { finished: vec![(player, Outcome::Lost)], ..Consequences::default() });
        }
        let mut events = self.note_who_has_left(round);
        match Move::read(line).and_then(|made| self.wheel.play(player, &made, &mut events)) {
            Ok(()) => Some(self.publish(round, events, now)),
            Err(refusal) => {
                out.extend([refusal.into(), self.block_for(player).drawn(Drawing::Nothing)]);
                None
            }
        }
    }

    fn common_view(&self) -> SeatView {
        SeatView::Game(Box::new(WheelSeat { board: self.block() }))
    }

    fn view(&self, player: usize) -> SeatView {
        SeatView::Game(Box::new(WheelSeat { board: self.block_for(player) }))
    }

    fn next_deadline(&self, round: &Round) -> Option<Duration> {
        round.commentary.as_deref().map(Commentary::deadline)
    }

    fn tick(&mut self, round: &mut Round, now: Duration) -> Consequences {
        let mut events = self.note_who_has_left(round);
        // The player who has the turn may always pass.
        self.wheel.play(self.wheel.turn(), &Move::Pass(Passing::TooSlow), &mut events).ok();
        self.publish(round, events, now)
    }

    fn secrets(&self) -> &[Arc<Secret>] {
        std::slice::from_ref(self.wheel.puzzle().secret())
    }

    /// A class does not play it.
    fn results(&self, _round: &Round, _player: usize) -> Vec<Played> {
        Vec::new()
    }

    /// The solver earns what they have banked.
    fn conclude(&self, round: &mut Round) -> Vec<u32> {
        round.answer = Some(Arc::clone(self.wheel.puzzle().secret()));
        round.entries.sort_by_key(|entry| entry.rank());
        round.entries.iter().map(|entry| if entry.has_won() { self.wheel.prize() } else { 0 }).collect()
    }
}
