//! What a teacher learns from a class's results.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub words: HardWords,
    /// Every pupil, those who most need help first. Any who have tried nothing come last.
    pub pupils: Vec<PupilRow>,
    /// The topics that the tries were on, the latest first. The list may no longer have them.
    pub topics: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HardWords {
    /// Hardest first, by [`Tries::difficulty`].
    pub rows: Vec<WordRow>,
    /// How many easier words were tried, but left out to keep the table short.
    pub left_out: usize,
}

/// A try is one pupil's game on one word, if it was won or lost. A word that they gave up, or that the clock or
/// the teacher ended, is lost even if they typed nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tries {
    pub tries: u32,
    /// Won with no miss.
    pub first_try: u32,
    pub solved: u32,
}

impl Tries {
    /// How hard a word surely is, or how much help a pupil surely needs, from 0 to 1.
    ///
    /// It is the share of the tries that went wrong, less what could be chance: the lower end of the Wilson score
    /// interval at 95%. So one bad try weighs less than nine bad tries of 23.
    pub fn difficulty(self) -> f64 {
        /// What a win after a miss counts for, where a loss counts for 1. In hangman most wins have a miss.
        const WIN_AFTER_MISS: f64 = 1.0 / 3.0;
        const Z: f64 = 1.96;

        if self.first_try == self.tries {
            return 0.0;
        }
        let tries = f64::from(self.tries);
        let wrong =
            f64::from(self.tries - self.solved) + WIN_AFTER_MISS * f64::from(self.solved - self.first_try);
        let margin = Z * (wrong * (tries - wrong) / tries + Z * Z / 4.0).sqrt();
        (wrong + Z * Z / 2.0 - margin) / (tries + Z * Z)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordRow {
    pub word: String,
    pub tries: Tries,
    /// The commonest few, each with the number of times that it was given.
    pub wrong_answers: Vec<(String, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PupilRow {
    pub name: String,
    pub tries: Tries,
    /// The few words on which this pupil went wrong most.
    pub hard_words: Vec<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn difficulty_weighs_how_much_evidence_there_is() {
        let hardest_first = [
            ("nobody of 23 got it", [23, 0, 0]),
            ("nobody of 3 got it", [3, 0, 0]),
            ("failed 9 times of 23", [23, 14, 14]),
            ("failed in its one try", [1, 0, 0]),
            ("always solved, but after a miss", [23, 0, 23]),
            ("solved after a miss, in its one try", [1, 0, 1]),
            ("never missed", [23, 23, 23]),
        ];
        let difficulty =
            |[tries, first_try, solved]: [u32; 3]| Tries { tries, first_try, solved }.difficulty();
        for [(harder, one), (easier, other)] in hardest_first.array_windows() {
            assert!(difficulty(*one) > difficulty(*other), "{harder}, then {easier}");
        }
        assert_eq!(difficulty([0; 3]), 0.0);
    }
}
