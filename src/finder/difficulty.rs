//! Measures how hard each secret is, by counting the misses of simulated players. The levels follow from this.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::candidate::{Candidate, Positions, families, likeliest};
use super::dictionary::Dictionary;
use super::query::{Query, key_of};
use crate::words::{Letter, LetterSet, Secret, cells};

/// The informed player knows the 40,000 commonest of the embedded words.
const KNOWN_TIERS: u8 = 4;

/// The misses of two players; the second only breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty {
    /// Calls the likeliest letter among the dictionary words that fit. When none does, as in
    /// another language, goes on like the second.
    informed: usize,
    /// Calls letters in the order of how many of the list's entries hold them.
    by_rote: usize,
}

pub fn measure(secrets: &[Arc<Secret>], dictionary: &Dictionary) -> Vec<Difficulty> {
    let ranks = letter_ranks(secrets);
    let mut openings: HashMap<usize, Node<'_>> = HashMap::new();
    let measure_one = |secret: &Arc<Secret>| {
        let own = distinct_letters(secret);
        let last_rank = own.iter().map(|letter| ranks[letter]).max().unwrap_or(0);
        let by_rote = last_rank + 1 - own.len();

        let Some(key) = longest_word(secret.word()) else {
            return Difficulty { informed: by_rote, by_rote };
        };
        let opening = openings.entry(key.len()).or_insert_with(|| {
            let words = dictionary.find(&Query::of_length(key.len()));
            let known = words.by_length().filter(|word| word.tier < KNOWN_TIERS);
            Node::new(known.map(|word| Candidate::weighed(word, dictionary)).collect(), LetterSet::NONE)
        });
        let (called, is_solved) = opening.play(Candidate::new(&key));
        let missed = (called - own.iter().copied().collect()).indices().map(Letter::from_index);
        let informed = if is_solved {
            missed.count()
        } else {
            by_rote + missed.filter(|letter| ranks.get(letter).is_none_or(|&rank| rank > last_rank)).count()
        };
        Difficulty { informed, by_rote }
    };
    secrets.iter().map(measure_one).collect()
}

/// A phrase is usually solved once its longest word is, so only that word is played.
fn longest_word(phrase: &str) -> Option<String> {
    let words = phrase.split([' ', '-']);
    words.max_by_key(|word| cells(word).count()).and_then(key_of).filter(|key| !key.is_empty())
}

fn distinct_letters(secret: &Secret) -> Vec<Letter> {
    let mut letters: Vec<Letter> = secret.letters().collect();
    letters.sort_unstable();
    letters.dedup();
    letters
}

/// Each letter's place when ordered by how many secrets hold it.
fn letter_ranks(secrets: &[Arc<Secret>]) -> HashMap<Letter, usize> {
    let mut counts: HashMap<Letter, usize> = HashMap::new();
    for letter in secrets.iter().flat_map(|secret| distinct_letters(secret)) {
        *counts.entry(letter).or_default() += 1;
    }
    let mut letters: Vec<Letter> = counts.keys().copied().collect();
    letters.sort_by_key(|letter| (Reverse(counts[letter]), *letter));
    letters.into_iter().zip(0..).collect()
}

/// The informed player's games as a tree, grown only where a secret leads, so that all
/// secrets share the costly first turns.
struct Node<'a> {
    called: LetterSet,
    letter: Option<usize>,
    undivided: Vec<Candidate<'a>>,
    next: Vec<(Positions, Node<'a>)>,
}

impl<'a> Node<'a> {
    fn new(candidates: Vec<Candidate<'a>>, called: LetterSet) -> Self {
        Self { called, letter: None, undivided: candidates, next: Vec::new() }
    }

    /// The letters called on the way to `secret`, and whether they found all of it.
    fn play(&mut self, secret: Candidate<'_>) -> (LetterSet, bool) {
        self.divide();
        let called = self.letter.map_or(self.called, |letter| self.called.with(letter));
        let positions = self.letter.map(|letter| secret.positions(letter));
        match self.next.iter_mut().find(|(own, _)| Some(*own) == positions) {
            Some((_, next)) => next.play(secret),
            None => (called, (secret.letters - called).is_empty()),
        }
    }

    fn divide(&mut self) {
        if self.letter.is_some() {
            return;
        }
        let mut candidates = std::mem::take(&mut self.undivided);
        if let Some(letter) = likeliest(&candidates, self.called) {
            let node = |(positions, family): (Positions, &mut [Candidate<'a>])| {
                (positions, Self::new(family.to_vec(), self.called.with(letter)))
            };
            self.next = families(&mut candidates, letter).map(node).collect();
            self.letter = Some(letter);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(words: &[&str]) -> Vec<Difficulty> {
        let secrets: Vec<_> = words.iter().map(|word| Arc::new(Secret::new(word, "", "").unwrap())).collect();
        measure(&secrets, &Dictionary::embedded())
    }

    #[test]
    fn difficulty_is_not_length() {
        let [area, jazz, buzzing, elephant] = measured(&["area", "jazz", "buzzing", "elephant"])[..] else {
            panic!("four words give four measures")
        };
        assert!(area < buzzing && elephant < buzzing && elephant < jazz);
    }

    #[test]
    fn other_alphabets_are_measured_by_their_own_letters() {
        let measures = measured(&["кот", "ток", "кто", "щуп"]);
        assert!(measures[0] < measures[3]);
    }
}
