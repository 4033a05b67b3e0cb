//! The race: everyone plays the same word on a board of their own.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contest::{Consequences, Contest, Played, SeatView};
use super::round::{Ending, Entry, Round};
use crate::games::{GIVE_UP, Game, Step};
use crate::protocol::{Block, Outcome};
use crate::words::Secret;

#[derive(Debug, Serialize, Deserialize)]
pub struct Race {
    secret: Arc<Secret>,
    /// The game before any move, of which each player gets a copy.
    unplayed: Box<dyn Game>,
    /// One for each player.
    games: Vec<Box<dyn Game>>,
}

impl Race {
    pub fn new(secret: Arc<Secret>, unplayed: Box<dyn Game>) -> Self {
        Self { secret, unplayed, games: Vec::new() }
    }
}

impl Contest for Race {
    fn player_count(&self) -> usize {
        self.games.len()
    }

    fn add_player(&mut self) {
        self.games.push(self.unplayed.clone());
    }

    fn remove_player(&mut self, player: usize) {
        self.games.remove(player);
    }

    fn play(
        &mut self,
        round: &mut Round,
        player: usize,
        line: &str,
        _now: Duration,
        out: &mut Vec<Block>,
    ) -> Option<Consequences> {
        let game = &mut self.games[player];
        let finished = match game.play(line, out) {
            // A game that can be raced has no slow moves.
            Step::Unchanged | Step::Slow => return None,
            Step::Played => Vec::new(),
            Step::Ended(outcome) => vec![(player, outcome)],
        };
        let entry = &mut round.entries[player];
        entry.progress = game.progress();
        entry.penalty = game.penalty();
        entry.has_given_up = line == GIVE_UP;
        Some(Consequences { finished, ..Consequences::default() })
    }

    fn common_view(&self) -> SeatView {
        SeatView::Game(self.unplayed.clone())
    }

    fn view(&self, player: usize) -> SeatView {
        SeatView::Game(self.games[player].clone())
    }

    fn next_deadline(&self, round: &Round) -> Option<Duration> {
        round.deadline()
    }

    fn tick(&mut self, _round: &mut Round, _now: Duration) -> Consequences {
        Consequences { ending: Some(Ending::TimeUp), ..Consequences::default() }
    }

    fn secrets(&self) -> &[Arc<Secret>] {
        std::slice::from_ref(&self.secret)
    }

    fn results(&self, round: &Round, player: usize) -> Vec<Played> {
        let entry = &round.entries[player];
        vec![Played {
            game: round.game,
            secret: Arc::clone(&self.secret),
            outcome: entry.outcome.unwrap_or(Outcome::Abandoned),
            progress: entry.progress,
            time: entry.time,
            wrong_answers: self.games[player].wrong_answers(),
        }]
    }

    /// A solver gets a point, and another for each ranked player below them.
    fn conclude(&self, round: &mut Round) -> Vec<u32> {
        round.answer = Some(Arc::clone(&self.secret));
        round.entries.sort_by_key(|entry| (entry.rank(), entry.time));
        let ranked = round.entries.iter().filter(|entry| entry.is_ranked).count() as u32;
        let points =
            |(above, entry): (u32, &Entry)| if entry.has_won() { ranked.saturating_sub(above) } else { 0 };
        (0..).zip(&round.entries).map(points).collect()
    }
}
