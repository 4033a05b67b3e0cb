//! The words that the finder, the solver and the evil host know.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::OnceLock;

use super::embedded::{CONTRACTIONS, Entry, FAMILIAR, FIELDS_WIDTH, WORDS, first_index, lines_of_width};
use super::query::{Query, key_of};
use super::shelf::{NAME_TIER, Shelf, Word};
use super::subset::Subset;
use crate::words::MAX_LENGTH;

/// More than any word's cost, so that names rank after every word.
const NAME_RANK: u16 = 1000;

/// An embedded shelf is indexed on first use, so that a one-off query pays only for its own length.
#[derive(Debug)]
pub struct Dictionary {
    source: Source,
    shelves: Vec<OnceLock<Shelf>>,
    /// By the number of letters, like `shelves`.
    contractions: Vec<OnceLock<Shelf>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Embedded,
    Familiar,
    Operator,
}

/// Where a word is in the dictionary. It is the cursor from which the next page of matches starts.
#[derive(Clone, Copy, Debug)]
pub struct WordId {
    length: usize,
    index: usize,
}

/// The words that meet a query.
#[derive(Debug)]
pub struct Matches<'a> {
    found: Vec<(usize, &'a Shelf, Subset)>,
    is_longest_first: bool,
}

impl Dictionary {
    pub fn embedded() -> Self {
        Self::lazy(Source::Embedded)
    }

    /// The part of the embedded dictionary that any class may be shown.
    pub fn familiar() -> Self {
        Self::lazy(Source::Familiar)
    }

    fn lazy(source: Source) -> Self {
        let unbuilt = || (0..MAX_LENGTH).map(|_| OnceLock::new()).collect();
        Self { source, shelves: unbuilt(), contractions: unbuilt() }
    }

    /// A dictionary of one tier, from lower-case words of Latin letters. The best score comes first, words with none
    /// come last, and equals are alphabetical.
    pub fn from_words(words: impl IntoIterator<Item = String>, scores: &HashMap<String, i32>) -> Self {
        let mut best_first: Vec<Reverse<i32>> = scores.values().copied().map(Reverse).collect();
        best_first.sort_unstable();
        best_first.dedup();
        let rank = |word: &str| {
            let place = scores.get(word).and_then(|&score| best_first.binary_search(&Reverse(score)).ok());
            place.and_then(|place| u16::try_from(place).ok()).unwrap_or(u16::MAX)
        };
        let mut entries: Vec<(u16, String, String)> =
            words.into_iter().filter_map(|word| Some((rank(&word), key_of(&word)?, word))).collect();
        entries.sort_unstable();
        entries.dedup();
        let shelf = |length: usize| {
            let entries = entries.iter().filter(|(_, key, _)| key.len() == length);
            Shelf::new(
                length,
                entries.map(|(rank, key, spelling)| Word { rank: *rank, key, spelling, tier: 0 }),
            )
        };
        let shelves = (1..=MAX_LENGTH).map(|length| shelf(length).into()).collect();
        Self { shelves, ..Self::lazy(Source::Operator) }
    }

    /// Indexes every shelf of words now. The shelves of contractions are small, and are still indexed on first use.
    pub fn prepare(&self) {
        for length in 1..=MAX_LENGTH {
            self.shelf(length);
        }
    }

    /// Only the embedded dictionary has tiers, names, contractions and frequencies.
    pub fn is_embedded(&self) -> bool {
        self.source == Source::Embedded
    }

    pub fn count_of_length(&self, length: usize) -> usize {
        if (1..=MAX_LENGTH).contains(&length) { self.shelf(length).len() } else { 0 }
    }

    pub fn find(&self, query: &Query) -> Matches<'_> {
        let mut found = Vec::new();
        for length in query.lengths() {
            let shelf =
                if query.apostrophe.is_some() { self.contractions(length) } else { self.shelf(length) };
            if shelf.len() > 0 {
                found.push((length, shelf, shelf.select(query)));
            }
        }
        Matches { found, is_longest_first: !query.racks.is_empty() }
    }

    pub(super) fn shelf(&self, length: usize) -> &Shelf {
        self.shelves[length - 1].get_or_init(|| {
            if self.is_embedded() {
                let entries = lines_of_width(WORDS, length + FIELDS_WIDTH).map(Entry::parse);
                Shelf::new(length, entries.map(|entry| ranked(entry, entry.spelling)))
            } else {
                Shelf::new(length, lines_of_width(FAMILIAR, length).map(|key| Word::unranked(key, key)))
            }
        })
    }

    fn contractions(&self, length: usize) -> &Shelf {
        self.contractions[length - 1].get_or_init(|| {
            let text = if self.is_embedded() { CONTRACTIONS } else { "" };
            let entries: Vec<(Entry, String)> = lines_of_width(text, length + 1 + FIELDS_WIDTH)
                .map(Entry::parse)
                .map(|entry| (entry, entry.spelling.replace('\'', "")))
                .collect();
            Shelf::new(length, entries.iter().map(|(entry, key)| ranked(*entry, key)))
        })
    }
}

#[inline]
fn ranked(entry: Entry, key: &str) -> Word<'_> {
    let rank = match entry.tier {
        0 => 0,
        NAME_TIER => NAME_RANK + entry.cost,
        _ => entry.cost,
    };
    Word { rank, key, spelling: entry.spelling, tier: entry.tier }
}

impl<'a> Matches<'a> {
    pub fn len(&self) -> usize {
        self.found.iter().map(|(_, _, subset)| subset.len()).sum()
    }

    /// Every match, shortest first, and within a length in the order of search results.
    pub fn by_length(&self) -> impl Iterator<Item = Word<'a>> {
        self.found.iter().flat_map(|(_, shelf, subset)| subset.indices_from(0).map(|index| shelf.word(index)))
    }

    /// Their places on their shelf, in order, for a query that fixes the length.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        self.found.iter().flat_map(|(_, _, subset)| subset.indices_from(0))
    }

    /// All of them, in order: tier 0 alphabetically, other words by frequency, and then names.
    pub fn spellings(&self) -> Vec<&'a str> {
        if let [(_, shelf, subset)] = &self.found[..] {
            return shelf.spellings(subset);
        }
        let mut words = Vec::with_capacity(self.len());
        words.extend(self.by_length());
        // The same order as `place` gives, but quicker on a long list.
        words.sort();
        if self.is_longest_first {
            words.sort_by_key(|word| Reverse(word.key.len()));
        }
        words.into_iter().map(|word| word.spelling).collect()
    }

    /// The `size` matches that come `after` a word. A late page costs no more than the first.
    pub fn page(&self, after: Option<WordId>, size: usize) -> Vec<(Word<'a>, WordId)> {
        let after = after.and_then(|id| {
            let (_, shelf, _) = self.found.iter().find(|(length, ..)| *length == id.length)?;
            Some(self.place(shelf.word(id.index)))
        });
        let mut page: Vec<(Word<'a>, WordId)> = Vec::new();
        for &(length, shelf, ref subset) in &self.found {
            let first = first_index(shelf.len(), |index| Some(self.place(shelf.word(index))) > after);
            let indices = subset.indices_from(first).take(size);
            page.extend(indices.map(|index| (shelf.word(index), WordId { length, index })));
        }
        page.sort_by_key(|&(word, _)| self.place(word));
        page.truncate(size);
        page
    }

    /// The first page stops where the commonest words end, if they lead the list.
    pub fn first_page(&self, size: usize) -> Vec<(Word<'a>, WordId)> {
        let mut page = self.page(None, size);
        if !self.is_longest_first && page.first().is_some_and(|(word, _)| word.tier == 0) {
            page.retain(|(word, _)| word.tier == 0);
        }
        page
    }

    /// The key that results are sorted by.
    fn place(&self, word: Word<'a>) -> (Reverse<usize>, Word<'a>) {
        (Reverse(if self.is_longest_first { word.key.len() } else { 0 }), word)
    }
}
