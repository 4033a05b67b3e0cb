//! A word's letters in another order: as a clue, and as the other words that they spell.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::letter::{Letter, capitals, cells, letters};
use super::rude::holds_unfit_word;
use super::text::is_apostrophe;

/// A short word has few orders, and this many draws all but surely find each of them. Most words need one draw.
const MAX_DRAWS: usize = 64;

/// The letters of `word` in capitals, without what stands between them.
fn tiles(word: &str) -> Vec<String> {
    cells(word).filter(|cell| Letter::of_cell(cell).is_some()).map(capitals).collect()
}

/// The letters of `word` in alphabetical order, with their accents. Anagrams have the same.
pub(super) fn sorted_letters(word: &str) -> String {
    let mut tiles = tiles(word);
    tiles.sort_unstable();
    tiles.concat()
}

/// Whether `other` has the letters of `word` in another order. So `its` is no anagram of `it's`.
pub fn is_anagram(word: &str, other: &str) -> bool {
    tiles(word) != tiles(other) && sorted_letters(word) == sorted_letters(other)
}

/// The letters and apostrophes of `word`, shuffled so that they neither spell it nor hold a rude word.
/// They spell one of `anagrams` only if no other order will do. `None` if no order will do at all.
pub fn shuffle(word: &str, anagrams: &[Box<str>], luck: u64) -> Option<Vec<String>> {
    let mut generator = ChaCha8Rng::seed_from_u64(luck);
    // Without its apostrophe, nothing would tell the clue for `it's` from the one for `its`.
    let mut order = tiles(word);
    order.extend(word.matches(is_apostrophe).map(|_| "'".to_owned()));

    let mut last_resort = None;
    for _ in 0..MAX_DRAWS {
        order.shuffle(&mut generator);
        let shown = order.concat();
        let plain: String = letters(&shown).map(Letter::lower).collect();
        if tiles(&shown) == tiles(word) || holds_unfit_word(&plain) {
            continue;
        }
        if anagrams.iter().all(|anagram| tiles(anagram) != tiles(&shown)) {
            return Some(order);
        }
        last_resort = Some(order.clone());
    }
    last_resort
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Every clue that 300 deals of `word` show.
    fn clues(word: &str, anagrams: &[&str]) -> BTreeSet<String> {
        let anagrams: Vec<Box<str>> = anagrams.iter().map(|&anagram| anagram.into()).collect();
        (0..300).filter_map(|luck| shuffle(word, &anagrams, luck)).map(|order| order.concat()).collect()
    }

    #[test]
    fn a_shuffle_neither_spells_nor_holds_a_rude_word() {
        for (word, rude) in
            [("this", "SHIT"), ("ears", "ARSE"), ("said", "AIDS"), ("thins", "SHIT"), ("pass", "ASS")]
        {
            let clues = clues(word, &[]);
            assert!(clues.len() > 5 && clues.iter().all(|clue| !clue.contains(rude)), "{clues:?}");
        }
        assert!(clues("êxes", &[]).iter().all(|clue| !clue.contains("SÊX")));
        assert_eq!(clues("oh", &[]), [].into());
    }

    #[test]
    fn a_shuffle_spells_another_word_only_if_it_must() {
        assert_eq!(clues("tea", &["ate", "eat", "eta"]), ["AET".into(), "TAE".into()].into());
        assert_eq!(clues("on", &["no"]), ["NO".into()].into());
    }

    #[test]
    fn a_shuffle_shows_an_apostrophe() {
        assert_eq!(clues("i’m", &[]), ["'MI".into(), "M'I".into(), "MI'".into()].into());
    }

    #[test]
    fn an_anagram_has_the_same_letters_and_accents_in_another_order() {
        assert!(is_anagram("quite", "QUIET") && is_anagram("a lot", "alto"));
        assert!(!is_anagram("it's", "its") && !is_anagram("élève", "levee") && !is_anagram("tea", "teat"));
    }
}
