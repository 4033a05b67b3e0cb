//! Deals secrets to one player or room without repeats.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::hash::hash_word;
use super::secret::Secret;
use super::secrets::Secrets;

/// The fewest random draws to try before the pool is searched instead.
const MIN_DRAWS: usize = 16;

/// Holds a seed and the words seen, which is far smaller than a generator and a shuffled list.
/// It knows words by their hashes and not by their places, so the list may change between deals.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deck {
    seed: u64,
    seen: HashSet<u64, BuildHasherDefault<DefaultHasher>>,
    last: Option<u64>,
}

impl Deck {
    /// Each `stream` of a `seed` deals in an order of its own.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self { seed: generator.random(), seen: HashSet::default(), last: None }
    }

    pub fn random(&mut self) -> u64 {
        self.generator().random()
    }

    /// One of the unseen secrets of `pool`, which holds places in `secrets`, each as likely as any
    /// other. When the pool is used up it starts afresh, but not with the last one.
    pub fn deal(&mut self, secrets: &Secrets, pool: &[u32]) -> Arc<Secret> {
        let mut generator = self.generator();
        let hash_of = |index: u32| hash_word(secrets.word(index));
        // A search looks at every word, so drawing is the cheaper way until it has looked at as many.
        for _ in 0..pool.len().max(MIN_DRAWS) {
            let index = pool[generator.random_range(..pool.len())];
            if !self.seen.contains(&hash_of(index)) {
                return self.take(secrets, index);
            }
        }
        let mut choices: Vec<u32> =
            pool.iter().copied().filter(|&index| !self.seen.contains(&hash_of(index))).collect();
        if choices.is_empty() {
            let used_up: HashSet<u64> = pool.iter().map(|&index| hash_of(index)).collect();
            self.seen.retain(|hash| !used_up.contains(hash));
            choices = pool.iter().copied().filter(|&index| Some(hash_of(index)) != self.last).collect();
        }
        self.take(secrets, choices.choose(&mut generator).copied().unwrap_or(pool[0]))
    }

    /// Up to `count` of `pool`, shuffled. They do not count as seen.
    pub fn sample(&mut self, secrets: &Secrets, pool: &[u32], count: usize) -> Vec<Arc<Secret>> {
        let chosen = rand::seq::index::sample(&mut self.generator(), pool.len(), count.min(pool.len()));
        chosen.into_iter().map(|position| secrets.for_play(pool[position])).collect()
    }

    /// Deals one particular entry, which then counts as seen.
    pub fn take(&mut self, secrets: &Secrets, index: u32) -> Arc<Secret> {
        let secret = secrets.for_play(index);
        let hash = hash_word(secret.word());
        self.seen.insert(hash);
        self.last = Some(hash);
        secret
    }

    /// A generator for one deal. The next will differ.
    fn generator(&mut self) -> ChaCha8Rng {
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        self.seed = generator.random();
        generator
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::Library;
    use crate::testing::library_of;
    use crate::words::Selection;

    fn dealt(library: &Library, mut deck: Deck, count: usize) -> Vec<String> {
        let secrets = library.secrets();
        let pool = library.pool(&secrets, Selection::default());
        (0..count).map(|_| deck.deal(&secrets, pool).word().to_owned()).collect()
    }

    #[test]
    fn no_word_returns_until_the_list_is_used_up_and_never_twice_running() {
        for words in [&["a", "b"][..], &["a", "b", "c", "d", "e", "f", "g"]] {
            let dealt = dealt(&library_of(words), Deck::new(1, 1), words.len() * 50);
            assert!(
                dealt
                    .chunks(words.len())
                    .all(|pass| pass.iter().collect::<HashSet<_>>().len() == words.len())
            );
            assert!(dealt.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }

    #[test]
    fn the_files_next_word_follows_no_more_often_than_any_other() {
        let words: Vec<String> = ('a'..='t').map(String::from).collect();
        let library = library_of(&words.iter().map(String::as_str).collect::<Vec<_>>());
        let dealt = dealt(&library, Deck::new(1, 1), 10_000);
        let follows = |pair: &&[String]| pair[0].as_bytes()[0] + 1 == pair[1].as_bytes()[0];
        assert!((400..600).contains(&dealt.windows(2).filter(follows).count()));
    }

    #[test]
    fn a_word_stays_seen_when_the_list_changes() {
        for seed in 0..20 {
            let mut deck = Deck::new(seed, 1);
            deck.take(&library_of(&["cat", "dog"]).secrets(), 0);
            assert_eq!(dealt(&library_of(&["dog", "cat"]), deck, 1), ["dog"]);
        }
    }

    #[test]
    fn a_list_of_one_keeps_dealing() {
        assert_eq!(dealt(&library_of(&["cat"]), Deck::new(1, 1), 2), ["cat", "cat"]);
    }

    #[test]
    fn a_seed_and_a_stream_fix_the_order() {
        let library = Library::embedded();
        let order = |seed, stream| dealt(&library, Deck::new(seed, stream), 5);
        assert_eq!(order(7, 1), order(7, 1));
        assert_ne!(order(7, 1), order(7, 2));
        assert_ne!(order(7, 1), order(8, 1));
    }
}
