//! How a cheating host chooses its word.
//!
//! The host always holds one word that fits all its answers so far, and may exchange it before each guess.
//! For each answer that it could give, it simulates the rest of the game against a greedy player, who always
//! guesses the letter that most words hold. It gives the answer that forces the most misses.

use super::candidate::{Candidate, Positions, families, likeliest};
use super::dictionary::Dictionary;
use super::query::{Query, key_of};
use super::shelf::Word;
use crate::words::{Letter, LetterSet};

/// Bounds the look-ahead on a huge dictionary, which is sampled evenly down to this.
const MAX_CANDIDATES: usize = 20_000;

/// The word that the host holds for now.
#[derive(Debug)]
pub struct Pick<'a> {
    pub word: &'a str,
    /// No other word agrees with the answers.
    pub is_cornered: bool,
}

/// A word to hold before any guess, found without a search.
pub fn opening(
    dictionary: &Dictionary,
    length: usize,
    luck: u64,
    is_wanted: impl Fn(&str) -> bool,
) -> Option<Pick<'_>> {
    let count = dictionary.count_of_length(length);
    let start = luck.checked_rem(count as u64)? as usize;
    let words = (start..count).chain(0..start).map(|index| dictionary.shelf(length).word(index));
    let mut wanted = words.filter(|word| is_wanted(word.spelling));
    let word = wanted.next()?;
    Some(Pick { word: word.spelling, is_cornered: wanted.all(|other| other.key == word.key) })
}

/// The words that agree with the answers so far.
#[derive(Debug)]
pub struct FittingWords<'a> {
    words: Vec<Word<'a>>,
    guessed: LetterSet,
}

impl<'a> FittingWords<'a> {
    pub fn new(dictionary: &'a Dictionary, query: &Query, is_wanted: impl Fn(&str) -> bool) -> Self {
        let matches = dictionary.find(query);
        let stride = matches.len().div_ceil(MAX_CANDIDATES).max(1);
        let words = matches.by_length().filter(|word| is_wanted(word.spelling)).step_by(stride).collect();
        Self { words, guessed: query.guessed() }
    }

    /// One of the words, chosen by the random number `luck`.
    pub fn pick(&self, luck: u64) -> Option<Pick<'a>> {
        let word = self.words[luck.checked_rem(self.words.len() as u64)? as usize];
        Some(Pick { word: word.spelling, is_cornered: self.words.iter().all(|other| other.key == word.key) })
    }

    /// Drops `guess`, unless there is no other word.
    pub fn dodge_word(&mut self, guess: &str) {
        let key = key_of(guess);
        let is_other = |word: &Word<'_>| Some(word.key) != key.as_deref();
        if self.words.iter().any(is_other) {
            self.words.retain(is_other);
        }
    }

    /// Keeps the words that give the most harmful answer to `letter`.
    pub fn dodge_letter(&mut self, letter: Letter, guesses_left: u8) {
        let Some(letter) = letter.index() else { return };
        let mut candidates: Vec<Candidate<'a>> =
            self.words.iter().map(|word| Candidate::new(word.key)).collect();
        let worst = families(&mut candidates, letter)
            .map(|(positions, family)| {
                let is_miss = positions == 0;
                let misses = usize::from(is_miss) + forced_misses(family, self.guessed.with(letter));
                Harm { ends_game: is_miss && guesses_left == 1, misses, words: family.len(), positions }
            })
            .max();
        if let Some(Harm { positions, .. }) = worst {
            self.words.retain(|word| Candidate::new(word.key).positions(letter) == positions);
        }
    }
}

/// What one answer to a letter would cost the player. The host compares these field by field, from the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Harm {
    ends_game: bool,
    /// The misses that the host could force, this one included.
    misses: usize,
    /// The words that would be left to hide among.
    words: usize,
    /// The answer itself, which settles a tie.
    positions: Positions,
}

/// The most misses that a host can force on the greedy player.
fn forced_misses(candidates: &mut [Candidate<'_>], guessed: LetterSet) -> usize {
    if candidates.len() == 1 {
        return 0;
    }
    let Some(letter) = likeliest(candidates, guessed) else { return 0 };
    families(candidates, letter)
        .map(|(positions, family)| usize::from(positions == 0) + forced_misses(family, guessed.with(letter)))
        .max()
        .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(words: &str, letter: char, guesses_left: u8) -> Vec<String> {
        let dictionary = Dictionary::from_words(words.split(' ').map(String::from), &Default::default());
        let mut fitting = FittingWords::new(&dictionary, &Query::of_length(3), |_| true);
        fitting.dodge_letter(Letter::new(letter).unwrap(), guesses_left);
        fitting.words.iter().map(|word| word.spelling.to_owned()).collect()
    }

    #[test]
    fn a_small_hard_family_beats_a_large_easy_one() {
        // The six without an A are anagrams, which fall without another miss.
        assert_eq!(kept("opt otp pot pto top tpo bad fad had lad", 'a', 8), ["bad", "fad", "had", "lad"]);
    }

    #[test]
    fn a_miss_that_ends_the_game_is_always_taken() {
        assert_eq!(kept("top bad fad had lad", 'a', 1), ["top"]);
    }
}
