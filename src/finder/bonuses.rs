//! What a phrase gains from its word triples, and from the pairs that are too rare for the model.
//!
//! There are too many of these to hold as text, so the file is a hash table that keeps only a short fingerprint of
//! each. It is searched in place. About one run of words in a thousand is taken for another, and gets its bonus.
//! `data/build/bonuses.py` writes the file.

use super::embedded::BONUSES;
use super::model::Cost;
use crate::words::hash_word;

/// A bucket has eight slots of two bytes.
const BUCKET_BYTES: usize = 16;
/// A slot has a fingerprint in its high bits, and a number of steps in the others.
const FINGERPRINT_BITS: u32 = 13;
const STEP_BITS: u32 = u16::BITS - FINGERPRINT_BITS;
const STEP: Cost = 40;

/// How much less a whole phrase costs than the model's pairs alone would say.
pub fn of_phrase<'a>(words: impl IntoIterator<Item = &'a str>) -> Cost {
    // The hash of a run is three times that of the run without its last word, plus that of the word.
    let longer = |run: u64, word: u64| run.wrapping_mul(3).wrapping_add(word);
    let (mut last_word, mut last_pair) = (hash_word("^"), None);
    let mut total = 0;
    for word in words.into_iter().map(hash_word) {
        let pair = longer(last_word, word);
        total += of_run(pair);
        if let Some(last_pair) = last_pair {
            total += of_run(longer(last_pair, word));
        }
        (last_word, last_pair) = (word, Some(pair));
    }
    total
}

/// Reads every page of the table, so that no later search waits for the disk.
pub fn prepare() {
    std::hint::black_box(std::hint::black_box(BONUSES).iter().step_by(4096).max());
}

fn of_run(hash: u64) -> Cost {
    let (buckets, _) = BONUSES.as_chunks::<BUCKET_BYTES>();
    let (slots, _) = buckets[(hash % buckets.len() as u64) as usize].as_chunks();
    let fingerprint = (hash >> (u64::BITS - FINGERPRINT_BITS)) as u16;
    let slot = slots.iter().copied().map(u16::from_le_bytes).find(|slot| slot >> STEP_BITS == fingerprint);
    slot.map_or(0, |slot| STEP * Cost::from(slot % (1 << STEP_BITS)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finder::embedded::SENSITIVE;

    #[test]
    fn a_usual_triple_gains_more_than_its_pairs() {
        let gain = |[first, second, third]: [&str; 3]| {
            of_phrase(["", first, second, third])
                - of_phrase(["", first, second])
                - of_phrase(["", second, third])
        };
        assert!(gain(["side", "of", "town"]) >= 100);
        assert_eq!(gain(["town", "of", "side"]), 0);
    }

    #[test]
    fn sensitive_words_gain_only_by_a_rare_mistake() {
        let phrases =
            SENSITIVE.lines().flat_map(|word| ["the", "a", "of", "my", "and"].map(|before| [before, word]));
        let gains: Vec<Cost> =
            phrases.map(|[before, word]| of_phrase([before, word]) - of_phrase([before])).collect();
        assert!(gains.iter().filter(|&&gain| gain > 0).count() < gains.len() / 100);
    }
}
