//! The words that the finder, the solver and the evil host know.

use std::sync::OnceLock;

use super::Query;
use super::query::key_of;
use super::shelf::{Shelf, Subset, Word};
use crate::words::MAX_LENGTH;

/// Commonest first. Each has one word a line, by length and then alphabetically.
const TIERS: [&str; 7] = [
    include_str!("../../data/dictionary/tier-1.txt"),
    include_str!("../../data/dictionary/tier-2.txt"),
    include_str!("../../data/dictionary/tier-3.txt"),
    include_str!("../../data/dictionary/tier-4.txt"),
    include_str!("../../data/dictionary/tier-5.txt"),
    include_str!("../../data/dictionary/tier-6.txt"),
    include_str!("../../data/dictionary/tier-7.txt"),
];

const FAMILIAR: [&str; 1] = [include_str!("../../data/familiar.txt")];

/// An embedded shelf is indexed on first use, so that a one-off query pays only for its own length.
#[derive(Debug)]
pub struct Dictionary {
    embedded: &'static [&'static str],
    shelves: Vec<OnceLock<Shelf>>,
}

/// Where a word is, for taking up a list of results after it.
#[derive(Clone, Copy, Debug)]
pub struct WordId {
    length: usize,
    index: usize,
}

/// The words that meet a query.
#[derive(Debug)]
pub struct Matches<'a> {
    dictionary: &'a Dictionary,
    found: Vec<(usize, Subset)>,
}

impl Dictionary {
    pub fn embedded() -> Self {
        Self::lazy(&TIERS)
    }

    /// The part of the embedded dictionary that any class may be shown.
    pub fn familiar() -> Self {
        Self::lazy(&FAMILIAR)
    }

    fn lazy(embedded: &'static [&'static str]) -> Self {
        Self { embedded, shelves: (0..MAX_LENGTH).map(|_| OnceLock::new()).collect() }
    }

    /// A dictionary of one tier, from lower-case words of Latin letters.
    pub fn from_words(words: impl IntoIterator<Item = String>) -> Self {
        let mut entries: Vec<(String, String)> =
            words.into_iter().filter_map(|word| Some((key_of(&word)?, word))).collect();
        entries.sort_unstable();
        entries.dedup();
        let shelf = |length: usize| {
            let entries = entries.iter().filter(|(key, _)| key.len() == length);
            Shelf::new(length, entries.map(|(key, spelling)| Word { tier: 0, key, spelling }))
        };
        Self { embedded: &[], shelves: (1..=MAX_LENGTH).map(|length| shelf(length).into()).collect() }
    }

    /// Indexes every shelf now.
    pub fn prepare(&self) {
        for length in 1..=MAX_LENGTH {
            self.shelf(length);
        }
    }

    pub fn has_tiers(&self) -> bool {
        self.embedded.len() > 1
    }

    pub fn count_of_length(&self, length: usize) -> usize {
        if (1..=MAX_LENGTH).contains(&length) { self.shelf(length).len() } else { 0 }
    }

    pub fn find(&self, query: &Query) -> Matches<'_> {
        let found = query
            .length()
            .map_or(1..=MAX_LENGTH, |length| length.max(1)..=length.min(MAX_LENGTH))
            .filter(|&length| self.count_of_length(length) > 0)
            .map(|length| (length, self.shelf(length).select(query)))
            .collect();
        Matches { dictionary: self, found }
    }

    pub(super) fn shelf(&self, length: usize) -> &Shelf {
        self.shelves[length - 1].get_or_init(|| {
            let words = (0..).zip(self.embedded).flat_map(|(tier, text)| {
                let lines = &text[first_line_of_length(text, length)..first_line_of_length(text, length + 1)];
                (0..lines.len()).step_by(length + 1).map(move |start| {
                    let key = &lines[start..start + length];
                    Word { tier, key, spelling: key }
                })
            });
            Shelf::new(length, words)
        })
    }
}

impl<'a> Matches<'a> {
    pub fn len(&self) -> usize {
        self.found.iter().map(|(_, subset)| subset.len()).sum()
    }

    /// All of them: by length, and only then in order.
    pub fn by_length(&self) -> impl Iterator<Item = Word<'a>> {
        self.found.iter().flat_map(|(length, subset)| {
            let shelf = self.dictionary.shelf(*length);
            subset.indices_from(0).map(move |index| shelf.word(index))
        })
    }

    /// All of them, in order: by tier, then alphabetically.
    pub fn spellings(&self) -> Vec<&'a str> {
        if let [(length, subset)] = &self.found[..] {
            return self.dictionary.shelf(*length).spellings(subset);
        }
        let mut words: Vec<Word<'a>> = self.by_length().collect();
        words.sort();
        words.into_iter().map(|word| word.spelling).collect()
    }

    /// The next `size` in order `after` a word. A late page costs no more than the first.
    pub fn page(&self, after: Option<WordId>, size: usize) -> Vec<(Word<'a>, WordId)> {
        let after = after.map(|id| self.dictionary.shelf(id.length).word(id.index));
        let mut page: Vec<(Word<'a>, WordId)> = Vec::new();
        for &(length, ref subset) in &self.found {
            let shelf = self.dictionary.shelf(length);
            let first = first_index(shelf.len(), |index| Some(shelf.word(index)) > after);
            let indices = subset.indices_from(first).take(size);
            page.extend(indices.map(|index| (shelf.word(index), WordId { length, index })));
        }
        page.sort_by_key(|&(word, _)| word);
        page.truncate(size);
        page
    }
}

/// The offset of the first line with at least `length` bytes, in text whose lines only grow.
fn first_line_of_length(text: &str, length: usize) -> usize {
    first_index(text.len(), |offset| {
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        text[start..].find('\n').is_none_or(|line_length| line_length >= length)
    })
}

/// Binary search for the first index below `end` that has `reached` its goal.
fn first_index(mut end: usize, reached: impl Fn(usize) -> bool) -> usize {
    let mut start = 0;
    while start < end {
        let middle = start.midpoint(end);
        if reached(middle) { end = middle } else { start = middle + 1 }
    }
    start
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::*;
    use crate::finder::parse_find;
    use crate::testing::seeded;

    static EMBEDDED: LazyLock<Dictionary> = LazyLock::new(Dictionary::embedded);

    fn find<'a>(dictionary: &'a Dictionary, query: &str) -> Vec<&'a str> {
        dictionary.find(&parse_find(query).unwrap()[0]).spellings()
    }

    fn every_word() -> impl Iterator<Item = &'static str> {
        TIERS.iter().flat_map(|tier| tier.lines())
    }

    #[test]
    fn the_embedded_files_have_the_order_that_the_index_relies_on() {
        for text in TIERS.iter().chain(&FAMILIAR) {
            assert!(text.ends_with('\n'));
            assert!(
                text.lines().all(|word| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase()))
            );
            assert!(text.lines().is_sorted_by_key(|word| (word.len(), word)));
        }
        let indexed = EMBEDDED.find(&Query::default()).len();
        assert_eq!(indexed, every_word().collect::<HashSet<_>>().len());
        assert!(indexed >= 100_000);
        assert!((900..=1100).contains(&TIERS[0].lines().count()));
    }

    #[test]
    fn offensive_words_are_out_and_innocent_ones_are_in() {
        let words: HashSet<_> = every_word().collect();
        let excluded = include_str!("../../data/excluded.txt");
        assert_eq!(excluded.lines().find(|word| words.contains(word)), None);
        for word in ["boy", "queen", "tool", "fairy", "class", "assassin", "cocktail"] {
            assert!(words.contains(word), "{word}");
        }
        assert_eq!(FAMILIAR[0].lines().find(|word| !words.contains(word)), None);
    }

    #[test]
    fn accents_are_shown_but_not_matched() {
        let dictionary = Dictionary::from_words(["café", "cage", "cafe", "cage"].map(String::from));
        assert_eq!(find(&dictionary, "ca_e"), ["cafe", "café", "cage"]);
    }

    #[test]
    fn impossible_lengths_match_nothing() {
        for query in ["5 6", "5 _a_", "65", "99999999999999999999999", &"_".repeat(70), "3 pattern abcd"] {
            assert_eq!(find(&EMBEDDED, query), [""; 0], "{query}");
        }
    }

    #[test]
    fn pages_join_up_across_lengths() {
        let matches = EMBEDDED.find(&parse_find("pattern zz").unwrap()[0]);
        let (mut paged, mut after) = (Vec::new(), None);
        while let page @ [.., (_, last)] = &matches.page(after, 7)[..] {
            paged.extend(page.iter().map(|(word, _)| word.spelling));
            after = Some(*last);
        }
        assert_eq!(paged, matches.spellings());
        assert_eq!(paged.len(), matches.len());
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_index_agrees_with_a_plain_scan(
            board in prop::option::of("[_?]{1,3}[aeirst_.]{0,3}[_?]{0,4}"),
            required in "[a-z]{0,2}",
            run in "[aeilnrst]{0,2}",
            excluded in "[a-z]{1,3}",
        ) {
            let fits = |word: &str| {
                let on_board = |board: &String| {
                    board.len() == word.len()
                        && board.chars().zip(word.chars()).all(|(cell, letter)| match cell {
                            '_' => !board.contains(letter),
                            '?' | '.' => true,
                            shown => shown == letter,
                        })
                };
                board.as_ref().is_none_or(on_board)
                    && required.chars().all(|letter| word.contains(letter))
                    && word.contains(&run)
                    && !excluded.chars().any(|letter| word.contains(letter))
            };
            let mut scanned: Vec<_> = (0..)
                .zip(TIERS)
                .flat_map(|(tier, text)| text.lines().filter(|word| fits(word)).map(move |word| (tier, word)))
                .collect();
            scanned.sort_unstable();

            let mut query = board.clone().unwrap_or_default();
            for (keyword, letters) in [("not", &excluded), ("letters", &required), ("pattern", &run)] {
                if !letters.is_empty() {
                    query += &format!(" {keyword} {letters}");
                }
            }
            prop_assert!(find(&EMBEDDED, &query).into_iter().eq(scanned.iter().map(|&(_, word)| word)));
        }
    }
}
