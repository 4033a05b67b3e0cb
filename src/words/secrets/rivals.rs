//! Finds the other words of a list that one word's clue fits just as well.

use std::sync::Arc;

use crate::words::anagram::sorted_letters;
use crate::words::hash::hash_word;
use crate::words::secret::Secret;

/// A hint that more words than this share, such as "an animal", is a category and not a meaning.
const MAX_SHARING_A_HINT: usize = 4;

/// The most anagrams of one word that are looked at.
const MAX_ANAGRAMS: usize = 16;

/// Places in the list, each with a hash, in the order of the hashes.
type Index = Vec<(u64, u32)>;

#[derive(Debug)]
pub struct Rivals {
    by_hint: Index,
    by_letters: Index,
}

impl Rivals {
    pub fn new(entries: &[Arc<Secret>]) -> Self {
        let index = |hash_of: fn(&Secret) -> u64| {
            let mut index: Index = entries.iter().map(|entry| hash_of(entry)).zip(0..).collect();
            index.sort_unstable();
            index
        };
        Self { by_hint: index(|entry| hash_of_hint(entry.hint())), by_letters: index(hash_of_letters) }
    }

    /// The places of the entries that have `hint` as their meaning.
    pub fn with_hint(&self, hint: &str) -> impl Iterator<Item = u32> {
        let sharing = with_hash(&self.by_hint, hash_of_hint(hint));
        let is_meaning = !hint.is_empty() && sharing.len() <= MAX_SHARING_A_HINT;
        sharing.iter().take(if is_meaning { sharing.len() } else { 0 }).map(|&(_, place)| place)
    }

    /// The places of the entries that have the letters of `secret`, its own included.
    pub fn with_same_letters(&self, secret: &Secret) -> impl Iterator<Item = u32> {
        with_hash(&self.by_letters, hash_of_letters(secret))
            .iter()
            .take(MAX_ANAGRAMS)
            .map(|&(_, place)| place)
    }
}

fn with_hash(index: &Index, wanted: u64) -> &[(u64, u32)] {
    let start = index.partition_point(|&(hash, _)| hash < wanted);
    &index[start..index.partition_point(|&(hash, _)| hash <= wanted)]
}

fn hash_of_hint(hint: &str) -> u64 {
    hash_word(hint.to_lowercase().trim_end_matches('.'))
}

fn hash_of_letters(secret: &Secret) -> u64 {
    hash_word(&sorted_letters(&secret.wanted()))
}
