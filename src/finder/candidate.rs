//! The words that a secret may still be, and how a guess divides them.

use super::dictionary::Dictionary;
use super::query::Query;
use super::shelf::Word;
use crate::words::LetterSet;

/// How likely a word of each embedded tier is to be someone's secret. The last is the names'.
const TIER_WEIGHTS: [u32; 8] = [3000, 3000, 3000, 1500, 120, 40, 10, 10];

/// People choose "cat" and "walk" far more often than "cats" and "walked".
const INFLECTION_DIVISOR: u32 = 10;

/// The positions at which a guess is revealed, as bits. Zero is a miss.
pub type Positions = u64;

#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    pub key: &'a str,
    pub letters: LetterSet,
    pub weight: u32,
    /// Where this word has the letter that [`families`] last split by. It is stored to serve as a sort key.
    family: Positions,
}

impl<'a> Candidate<'a> {
    pub fn new(key: &'a str) -> Self {
        Self { key, letters: LetterSet::of_key(key), weight: 1, family: 0 }
    }

    /// An operator's dictionary says nothing of commonness, so its words all weigh the same.
    pub fn weighed(word: Word<'a>, dictionary: &Dictionary) -> Self {
        Self { weight: if dictionary.is_embedded() { weight(word) } else { 1 }, ..Self::new(word.key) }
    }

    pub fn positions(&self, letter: usize) -> Positions {
        if (self.letters & LetterSet::NONE.with(letter)).is_empty() {
            return 0;
        }
        let byte = b'a' + letter as u8;
        self.key.bytes().rev().fold(0, |positions, own| positions << 1 | Positions::from(own == byte))
    }
}

pub fn candidates<'a>(dictionary: &'a Dictionary, query: &Query) -> Vec<Candidate<'a>> {
    dictionary.find(query).by_length().map(|word| Candidate::weighed(word, dictionary)).collect()
}

fn weight(word: Word<'_>) -> u32 {
    let looks_inflected = match word.key.as_bytes() {
        [.., before, b's'] => !matches!(before, b's' | b'u' | b'i'),
        [_, _, .., before, b'e', b'd'] => *before != b'e',
        _ => false,
    };
    TIER_WEIGHTS[usize::from(word.tier)] / if looks_inflected { INFLECTION_DIVISOR } else { 1 }
}

pub fn total_weight(candidates: &[Candidate<'_>]) -> u64 {
    candidates.iter().map(|candidate| u64::from(candidate.weight)).sum()
}

/// For each letter not yet `guessed`, the weight of the candidates that hold it.
pub fn letter_weights(candidates: &[Candidate<'_>], guessed: LetterSet) -> [u64; 26] {
    let mut weights = [0; 26];
    for candidate in candidates {
        for letter in (candidate.letters - guessed).indices() {
            weights[letter] += u64::from(candidate.weight);
        }
    }
    weights
}

/// The greedy player's choice: the letter most likely to be there, the earliest of equals.
pub fn likeliest(candidates: &[Candidate<'_>], guessed: LetterSet) -> Option<usize> {
    let weights = letter_weights(candidates, guessed);
    (0..26).rev().filter(|&letter| weights[letter] > 0).max_by_key(|&letter| weights[letter])
}

/// Reorders `candidates` into families that have `letter` in the same positions, the misses first.
pub fn families<'a, 'b>(
    candidates: &'b mut [Candidate<'a>],
    letter: usize,
) -> impl Iterator<Item = (Positions, &'b mut [Candidate<'a>])> {
    for candidate in candidates.iter_mut() {
        candidate.family = candidate.positions(letter);
    }
    candidates.sort_unstable_by_key(|candidate| candidate.family);
    candidates.chunk_by_mut(|one, next| one.family == next.family).map(|family| (family[0].family, family))
}
