//! How the saved players did at one day's word.

use super::dailies::DailyTry;
use crate::protocol::Outcome;
use crate::words::GUESSES;

/// A percentage of fewer players than this says little, and too much about each of them.
const FEWEST_TO_COMPARE: u64 = 5;

/// How many players finished with each score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DailyScores(pub [u32; GUESSES as usize + 1]);

impl DailyTry {
    /// The misses of a win. A loss scores worse than any win, however early it was given up. `None` if unfinished.
    pub fn score(&self) -> Option<u8> {
        self.outcome
            .map(|outcome| if outcome == Outcome::Won { self.misses.min(GUESSES - 1) } else { GUESSES })
    }
}

impl DailyScores {
    pub fn players(&self) -> u64 {
        self.0.iter().copied().map(u64::from).sum()
    }

    /// The percentage of the players who did worse than `score`, rounded down.
    pub fn beaten_by(&self, score: u8) -> Option<u8> {
        let worse: u64 = self.0.iter().skip(usize::from(score) + 1).copied().map(u64::from).sum();
        (self.players() >= FEWEST_TO_COMPARE).then(|| (100 * worse / self.players()) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_are_not_beaten_and_four_players_are_too_few() {
        let scores = DailyScores([1, 0, 3, 0, 0, 0, 0, 0, 2]);
        assert_eq!([0, 1, 2, 7, 8].map(|score| scores.beaten_by(score)), [83, 83, 33, 33, 0].map(Some));
        assert_eq!(DailyScores([1, 0, 0, 0, 0, 0, 0, 0, 3]).beaten_by(0), None);
    }
}
