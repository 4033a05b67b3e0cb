//! What is played in a round, as the room sees it.

use std::sync::Arc;
use std::time::Duration;

use super::round::{Ending, Round};
use crate::games::{Game, Kind, Progress};
use crate::protocol::{Block, Outcome};
use crate::words::Secret;

/// The rules of one round: what a move does, what each seat may see, when the clock is next needed, and
/// who won. It holds whatever is secret.
///
/// The room does the rest, alike for every contest: the countdown, who is dealt in, drops and returns,
/// totals, telling the members and keeping a class's results.
///
/// A `player` is an index into the round's entries. A contest updates an entry's `progress` and `penalty`,
/// and leaves its outcome to the room, which also sets that when someone leaves. Times are the room's.
pub trait Contest {
    fn player_count(&self) -> usize;

    /// The round has one more entry, at the end.
    fn add_player(&mut self);

    /// The round has lost an entry, so those after it move up.
    fn remove_player(&mut self, player: usize);

    /// Whether it ends for everyone at once, when the host or the clock says. If so, nobody has a result before
    /// then, whoever goes may come back to their place, and it goes on even with nobody playing.
    fn ends_together(&self) -> bool {
        false
    }

    /// In a contest with turns, moves on if the player whose turn it is has gone. Returns `None` if nothing changed.
    fn skip_absent_player(&mut self, _round: &mut Round, _now: Duration) -> Option<Consequences> {
        None
    }

    /// Takes a line from someone who is still playing, and answers them in `out`.
    /// Returns `None` if the line changed nothing.
    fn play(
        &mut self,
        round: &mut Round,
        player: usize,
        line: &str,
        now: Duration,
        out: &mut Vec<Block>,
    ) -> Option<Consequences>;

    /// What any player sees on being dealt in, and after a change that concerns everyone.
    fn common_view(&self) -> SeatView;

    /// What one player sees, with their own moves.
    fn view(&self, player: usize) -> SeatView;

    /// The words that the host has had to read out so far. Nobody else may see them.
    fn read_out(&self) -> &[Arc<Secret>] {
        &[]
    }

    /// When [`Self::tick`] is next needed, once the round is open.
    fn next_deadline(&self, round: &Round) -> Option<Duration>;

    /// Acts on the deadline, which is `now`. It must end the round or move the deadline on.
    fn tick(&mut self, round: &mut Round, now: Duration) -> Consequences;

    /// The words in play, which practice must not give away.
    fn secrets(&self) -> &[Arc<Secret>];

    /// What a class keeps of a player who has an outcome: one result for each word.
    fn results(&self, round: &Round, player: usize) -> Vec<Played>;

    /// Ends a round in which everyone has an outcome. Sets its answer, puts its entries in the order of
    /// the standings, and returns the points that each has earned.
    fn conclude(&self, round: &mut Round) -> Vec<u32>;
}

/// What the room must do after a move or a deadline.
#[derive(Debug, Default)]
pub struct Consequences {
    /// The players for whom the round is now over.
    pub finished: Vec<(usize, Outcome)>,
    /// Whether the common view has changed, so that every member must be told.
    pub concerns_everyone: bool,
    /// Whether there is news for the host alone.
    pub concerns_host: bool,
    /// Set if the round ends now, for those still playing too.
    pub ending: Option<Ending>,
}

/// A contest as a seat sees it. A session draws this, and never changes it: its moves go to the room.
#[derive(Clone, Debug)]
pub enum SeatView {
    /// A copy of the player's own game.
    Game(Box<dyn Game>),
    /// A pupil's own answers in a test, from its first word on.
    Paper(Vec<Option<String>>),
}

/// How one pupil's game on one word went.
#[derive(Clone, Debug)]
pub struct Played {
    pub game: &'static Kind,
    pub secret: Arc<Secret>,
    pub outcome: Outcome,
    pub progress: Progress,
    pub time: Duration,
    pub wrong_answers: Vec<String>,
}
