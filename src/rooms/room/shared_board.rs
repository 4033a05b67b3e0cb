//! Dealing a puzzle for the wheel, and its house players' moves.

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::Room;
use crate::games::wheel::{Wheel, choose_move};
use crate::library::Library;
use crate::rooms::messages::Refusal;
use crate::rooms::round::{Member, Round};
use crate::rooms::running::{AnyContest, Running};
use crate::rooms::shared_board::{MAX_PLAYERS, MIN_PLAYERS, SharedBoard};

/// How long a house player takes over a move. It leaves time to read the last one, or to watch the wheel stop.
const PACE: Duration = Duration::from_secs(3);

impl Room {
    /// Deals the match's next puzzle. The longest-standing members play it, and each in turn moves first.
    pub(super) fn deal_puzzle(&mut self, now: Duration) -> Result<(), Refusal> {
        let players: Vec<Member> = self.members().take(MAX_PLAYERS).collect();
        let latest = self.latest_match.as_deref().ok_or(Refusal::NoMatch)?;
        if players.len() < MIN_PLAYERS {
            return Err(Refusal::TooFewForWheel);
        }
        let banked = players.iter().map(|member| (member.name.to_string(), latest.points_of(&member.name)));
        let secret = self.library.deal_puzzle(&mut self.deck);
        let wheel = Wheel::new(secret, banked.collect(), latest.rounds_played as usize, self.deck.random());
        let mut round = Round::new(self.next_round_number(), self.settings.game, now);
        let shared = SharedBoard::new(wheel, (latest.rounds_played + 1, latest.rounds), &mut round);
        self.begin_round(round, AnyContest::Wheel(shared), players);
        Ok(())
    }

    /// The library, if house players here will need its phrases and those are still to be read. That is too slow for
    /// a move, so the caller has another thread do it first.
    pub fn library_to_prepare(&self) -> Option<Arc<Library>> {
        let is_needed = !self.house.is_empty() && self.settings.game.shares_board();
        (is_needed && self.library.finder().lacks_phrases()).then(|| Arc::clone(&self.library))
    }

    /// If a house player has the turn at the wheel, when it will move, and its index.
    pub(super) fn house_turn(&self) -> Option<(Duration, usize)> {
        let Running { round, contest: AnyContest::Wheel(shared), .. } = self.running.as_ref()? else {
            return None;
        };
        let id = round.entries.get(shared.wheel.turn())?.member.id;
        let index = self.house.iter().position(|seated| seated.member.id == id)?;
        Some((round.commentary.as_ref()?.last_move + PACE, index))
    }

    pub(super) fn take_house_turn(&mut self, index: usize, now: Duration) {
        let Some(Running { round, contest: AnyContest::Wheel(shared), .. }) = &self.running else { return };
        let seated = &self.house[index];
        let rng = &mut ChaCha8Rng::seed_from_u64(self.deck.random());
        let made = choose_move(seated.level, &shared.wheel, self.library.finder(), rng);
        self.play(seated.member.id, round.number, &made.line(), now);
    }
}
