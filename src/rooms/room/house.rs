//! House players: seating them, and making their moves when the clock says so.
//!
//! They are members, but are not on the roster. So none of them can host, set a word or keep a room open.

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Room;
use crate::games::GIVE_UP;
use crate::games::house::{Level, NAMES};
use crate::rooms::contest::SeatView;
use crate::rooms::messages::{Refusal, Response};
use crate::rooms::name::Name;
use crate::rooms::round::{Member, NOBODY};
use crate::rooms::strategy::{Sight, choose_move};

/// Once every person who played is done, house players move this quickly, so that nobody waits long for them.
const HURRIED_MOVE: Duration = Duration::from_secs(1);

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct HousePlayer {
    pub member: Member,
    pub level: Level,
    /// `None` while it has no board.
    pub next_move: Option<Duration>,
}

impl Room {
    /// It plays from the next round.
    pub(super) fn seat_house_player(&mut self, level: Level) -> Result<Response, Refusal> {
        if !self.policy.is_social {
            return Err(Refusal::FriendsOnly);
        }
        if self.is_full() {
            return Err(Refusal::TooManyHousePlayers);
        }
        // Their ids count down from the largest, where no person's is.
        let mut identities = (1..).zip(NAMES).map(|(number, name)| (NOBODY - number, Name::of_house(name)));
        let free = identities.find(|(id, _)| self.house.iter().all(|seated| seated.member.id != *id));
        let (id, name) = free.ok_or(Refusal::TooManyHousePlayers)?;
        let member = Member { id, name: name.clone(), score: 0, points: 0 };
        self.house.push(HousePlayer { member, level, next_move: None });
        self.tell(None);
        Ok(Response::HouseSeated(name, level))
    }

    /// Which house player a host means by `typed`. She may leave its label off, unless a person has that name.
    pub(super) fn house_player_named(&self, typed: &Name) -> Option<usize> {
        let labelled = Name::of_house(typed.as_str());
        let is_person = self.roster.named(typed).is_some_and(|person| person.seat.is_some());
        let mut names = self.house.iter().map(|seated| &seated.member.name);
        names.position(|name| name == typed || (*name == labelled && !is_person))
    }

    /// An unfinished board goes with it, as if it had never been dealt.
    pub(super) fn remove_house_player(&mut self, index: usize, now: Duration) -> Name {
        let Member { id, name, .. } = self.house.remove(index).member;
        self.excuse(id);
        self.tell(None);
        self.end_round_if_all_done(now);
        name
    }

    /// Call this when a round has been dealt.
    pub(super) fn plan_first_moves(&mut self, opens: Duration) {
        for index in 0..self.house.len() {
            self.plan_move(index, opens);
        }
    }

    /// The time of the next move, and the index of the house player who makes it.
    pub(super) fn next_house_move(&self) -> Option<(Duration, usize)> {
        if self.running.as_ref()?.round.game.shares_board() {
            return self.house_turn();
        }
        self.house.iter().enumerate().filter_map(|(index, seated)| Some((seated.next_move?, index))).min()
    }

    pub(super) fn make_house_move(&mut self, index: usize, now: Duration) {
        if self.house_turn().is_some() {
            return self.take_house_turn(index, now);
        }
        let (id, level) = (self.house[index].member.id, self.house[index].level);
        let round = self.next_round_number();
        if let Some(SeatView::Game(game)) = self.view_of(id) {
            let rng = &mut ChaCha8Rng::seed_from_u64(self.deck.random());
            let line =
                choose_move(level, &Sight::of(game.as_ref()), self.library.finder(), &self.secrets(), rng);
            // A move that is refused would be refused again, and the round would wait for ever.
            if matches!(self.play(id, round, &line, now), Response::Moved(reply) if reply.view.is_none()) {
                self.play(id, round, GIVE_UP, now);
            }
        }
        self.plan_move(index, now);
    }

    fn plan_move(&mut self, index: usize, now: Duration) {
        let seated = &mut self.house[index];
        let round = self.running.as_ref().map(|running| &running.round);
        let Some(round) = round.filter(|round| round.is_playing(seated.member.id)) else {
            seated.next_move = None;
            return;
        };
        // If only house players are guessing, they keep their usual pace, since the setter is watching them.
        let mut people = round.entries.iter().filter(|entry| !entry.member.name.is_of_house()).peekable();
        let is_awaited = people.peek().is_some() && people.all(|entry| entry.outcome.is_some());
        let mut rng = ChaCha8Rng::seed_from_u64(self.deck.random());
        let usual = Duration::from_millis(rng.random_range(seated.level.milliseconds_a_move()));
        seated.next_move = Some(now + if is_awaited { HURRIED_MOVE } else { usual });
    }
}
