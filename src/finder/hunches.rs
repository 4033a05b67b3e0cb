//! Quick guesses at a board, for house players and for the bonus round's coach. Unlike the solver, they do not look
//! ahead.

use super::{Finder, Position};
use crate::words::{Letter, LetterSet, letters};

impl Finder {
    /// The letter of `choices` that most of the words that fit have, among the commonest `words_in_mind` of them.
    pub fn likeliest_letter(
        &self,
        position: &Position,
        choices: LetterSet,
        words_in_mind: usize,
    ) -> Option<Letter> {
        let mut shares = [0.0_f32; 26];
        for word in position.words.iter().filter(|word| word.has_blanks()) {
            let fitting = self.dictionary.find(word);
            let share = 1.0 / fitting.len().min(words_in_mind) as f32;
            for candidate in fitting.by_length().take(words_in_mind) {
                for letter in (LetterSet::of_key(candidate.key) - word.guessed()).indices() {
                    shares[letter] += share;
                }
            }
        }
        let best = choices.indices().max_by(|&one, &other| shares[one].total_cmp(&shares[other]))?;
        (shares[best] > 0.0).then(|| Letter::from_index(best))
    }

    /// The likeliest whole answer that is not known to be `wrong`, with its chance from 0 to 1.
    pub fn likeliest_answer(&self, position: &Position, wrong: &[String]) -> Option<(String, f64)> {
        let mut answers = self.answers(&position.phrase(&self.dictionary)).likeliest;
        answers.retain(|answer| !answer.text.contains('_') && !wrong.contains(&answer.text));
        let total: f64 = answers.iter().map(|answer| answer.weight).sum();
        answers.into_iter().next().map(|best| (best.text, best.weight / total))
    }

    /// For each of A to Z, how many tiles are expected to hold it.
    pub fn expected_tiles(&self, position: &Position) -> [f64; 26] {
        let answers = self.answers(&position.phrase(&self.dictionary)).likeliest;
        let total: f64 = answers.iter().map(|answer| answer.weight).sum();
        let mut tiles = [0.0; 26];
        for answer in &answers {
            for index in letters(&answer.text).filter_map(Letter::index) {
                tiles[index] += answer.weight / total;
            }
        }
        tiles
    }
}
