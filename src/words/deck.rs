//! Deals secrets to one player or room without repeats.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Secret, Secrets};

/// Holds a seed and the entries seen, which is far smaller than a generator and a shuffled list.
#[derive(Clone, Debug)]
pub struct Deck {
    seed: u64,
    /// Sorted.
    seen: Vec<u32>,
    last: Option<u32>,
}

impl Deck {
    /// Each `stream` of a `seed` deals in an order of its own.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self { seed: generator.random(), seen: Vec::new(), last: None }
    }

    pub fn random(&mut self) -> u64 {
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        self.seed = generator.random();
        generator.random()
    }

    /// An unseen secret of `pool`, which holds places in `secrets`. When the pool is used up it starts afresh, but not with the last one.
    pub fn deal(&mut self, secrets: &Secrets, pool: &[u32]) -> Arc<Secret> {
        let (before, after) = pool.split_at((self.random() % pool.len() as u64) as usize);
        let mut shuffled = after.iter().chain(before).copied();
        let unseen = shuffled.clone().find(|&index| self.is_new(index));
        let index = unseen.unwrap_or_else(|| {
            let mut used_up = pool.to_vec();
            used_up.sort_unstable();
            self.seen.retain(|index| used_up.binary_search(index).is_err());
            shuffled.find(|&index| Some(index) != self.last).unwrap_or(pool[0])
        });
        self.take(secrets, index)
    }

    /// Deals one particular entry, which then counts as seen.
    pub fn take(&mut self, secrets: &Secrets, index: u32) -> Arc<Secret> {
        if let Err(place) = self.seen.binary_search(&index) {
            self.seen.insert(place, index);
        }
        self.last = Some(index);
        secrets.get(index)
    }

    fn is_new(&self, index: u32) -> bool {
        self.seen.binary_search(&index).is_err()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::library::Library;
    use crate::testing::library_of;
    use crate::words::Selection;

    fn dealt(library: &Library, mut deck: Deck, count: usize) -> Vec<String> {
        let secrets = library.secrets();
        let pool = library.pool(&secrets, Selection::default());
        (0..count).map(|_| deck.deal(&secrets, &pool).word().to_owned()).collect()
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
