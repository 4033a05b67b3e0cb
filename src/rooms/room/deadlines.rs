//! The deadlines of play: which falls next, and what happens then. Those of seats are in `seats.rs` and `restart.rs`.

use std::time::Duration;

use super::Room;
use crate::rooms::round::PlayerId;
use crate::rooms::running::Running;
use crate::rooms::snapshot::Removal;

/// What a deadline is for.
enum Due {
    Round,
    Match,
    /// With the index of the house player.
    HouseMove(usize),
    Idler(PlayerId),
}

impl Room {
    /// Acts on the deadlines of the round, the match, house players and idlers, in the order in which they fell.
    pub(super) fn tick_play(&mut self, now: Duration) {
        while let Some((deadline, due)) = self.next_due()
            && deadline <= now
        {
            match due {
                Due::Round => self.tick_round(deadline),
                Due::Match => self.advance_match(deadline),
                Due::HouseMove(index) => self.make_house_move(index, deadline),
                Due::Idler(id) => self.remove(id, Removal::Idle, deadline),
            }
        }
    }

    pub(super) fn next_play_deadline(&self) -> Option<Duration> {
        self.next_due().map(|(deadline, _)| deadline)
    }

    fn next_due(&self) -> Option<(Duration, Due)> {
        let round = self.next_round_deadline().map(|deadline| (deadline, Due::Round));
        let stage = self.latest_match.as_ref().and_then(|latest| Some((latest.deadline()?, Due::Match)));
        let house = self.next_house_move().map(|(deadline, index)| (deadline, Due::HouseMove(index)));
        let idler = self.next_idler().map(|(deadline, id)| (deadline, Due::Idler(id)));
        [round, stage, house, idler].into_iter().flatten().min_by_key(|&(deadline, _)| deadline)
    }

    /// Acts on the round's deadline, which is `now`: the end of its countdown, or else whatever its contest awaits.
    fn tick_round(&mut self, now: Duration) {
        let Some(Running { round, contest, .. }) = &mut self.running else { return };
        if round.is_open {
            let consequences = contest.tick(round, now);
            self.apply(consequences, now);
        } else {
            round.is_open = true;
            self.tell_everyone();
        }
    }

    pub(super) fn next_round_deadline(&self) -> Option<Duration> {
        let Running { round, contest, .. } = self.running.as_ref()?;
        if round.is_open { contest.next_deadline(round) } else { Some(round.opens) }
    }
}
