//! The words of one length, indexed by a bitset for each letter at each position.

use std::collections::BTreeMap;

use super::query::{Glob, Query, Rack};
use super::subset::{BLOCK, Subset};
use crate::words::{LetterSet, set_bits};

const ALPHABET: usize = 26;

/// The tier of names, places and contractions, which follows the seven of ordinary words.
pub const NAME_TIER: u8 = 7;

/// A dictionary word. The order of the fields is the order of search results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word<'a> {
    /// Rarer or lower-scored words have higher ranks. It is 0 in the embedded tier 0, which is therefore alphabetical.
    pub rank: u16,
    /// The word in the letters a to z alone, which is what searches match.
    pub key: &'a str,
    /// With its accents and its apostrophe.
    pub spelling: &'a str,
    /// 0 is the commonest.
    pub tier: u8,
}

impl<'a> Word<'a> {
    /// A word of a list that says nothing of commonness.
    pub fn unranked(key: &'a str, spelling: &'a str) -> Self {
        Self { rank: 0, key, spelling, tier: 0 }
    }
}

#[derive(Debug)]
pub struct Shelf {
    length: usize,
    /// All keys end to end.
    keys: String,
    ranks: Vec<u16>,
    tiers: Vec<u8>,
    /// The names are at the end, from here on.
    first_name: usize,
    /// The spellings that differ from their keys.
    spellings: BTreeMap<usize, Box<str>>,
    /// Rows of one bit a word: 26 for each position, then 26 for "anywhere in the word".
    rows: Vec<u64>,
}

impl Shelf {
    /// `words` are in order, and all have keys of `length`.
    pub fn new<'a>(length: usize, words: impl Iterator<Item = Word<'a>>) -> Self {
        let (count, _) = words.size_hint();
        let mut keys = String::with_capacity(count * length);
        let (mut ranks, mut tiers) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut spellings = BTreeMap::new();
        for (index, word) in words.enumerate() {
            keys.push_str(word.key);
            ranks.push(word.rank);
            tiers.push(word.tier);
            if word.spelling.len() != word.key.len() {
                spellings.insert(index, word.spelling.into());
            }
        }
        let first_name = tiers.partition_point(|&tier| tier < NAME_TIER);
        let rows = index(keys.as_bytes(), length);
        Self { length, keys, ranks, tiers, first_name, spellings, rows }
    }

    pub fn len(&self) -> usize {
        self.tiers.len()
    }

    #[inline]
    pub fn word(&self, index: usize) -> Word<'_> {
        let (rank, tier) = (self.ranks[index], self.tiers[index]);
        Word { rank, key: self.key(index), spelling: self.spelling(index), tier }
    }

    pub fn spellings(&self, subset: &Subset) -> Vec<&str> {
        let mut spellings = Vec::with_capacity(subset.len());
        for (block, &bits) in subset.row().iter().enumerate() {
            spellings.extend(set_bits(bits).map(|bit| self.spelling(block * BLOCK + bit)));
        }
        spellings
    }

    #[inline]
    fn key(&self, index: usize) -> &str {
        &self.keys[index * self.length..(index + 1) * self.length]
    }

    #[inline]
    fn spelling(&self, index: usize) -> &str {
        self.spellings.get(&index).map_or_else(|| self.key(index), Box::as_ref)
    }

    /// The words that meet `query`, which allows this shelf's length.
    pub fn select(&self, query: &Query) -> Subset {
        let mut found =
            Subset::first(if query.skips_names { self.first_name } else { self.len() }, self.len());
        if let Some(slots) = &query.slots {
            self.keep_run(&mut found, 0, slots);
        }
        for letter in query.required.indices() {
            found.keep(self.anywhere(letter));
        }
        for letter in (query.excluded | query.unavailable).indices() {
            found.remove(self.anywhere(letter));
        }
        for glob in &query.globs {
            found = self.matching(found, glob);
        }
        for rack in &query.racks {
            self.keep_made_from(&mut found, rack);
        }
        for count in &query.counts {
            found.retain(|index| count.allows(self.key(index)));
        }
        if let Some(position) = query.apostrophe {
            found.retain(|index| self.spelling(index).as_bytes().get(position) == Some(&b'\''));
        }
        for word in query.rejected.iter().filter(|word| word.len() == self.length) {
            let mut same = found.clone();
            for (position, byte) in word.bytes().enumerate() {
                same.keep(self.row(position, usize::from(byte - b'a')));
            }
            found.remove(same.row());
        }
        found
    }

    /// Keeps the words that have one of `run`'s letters at each position from `start` on.
    fn keep_run(&self, found: &mut Subset, start: usize, run: &[LetterSet]) {
        for (position, &allowed) in (start..).zip(run) {
            match allowed.indices().next() {
                Some(letter) if allowed.len() == 1 => found.keep(self.row(position, letter)),
                _ => {
                    for letter in (LetterSet::ALL - allowed).indices() {
                        found.remove(self.row(position, letter));
                    }
                }
            }
        }
    }

    /// Those of `found` that match `glob`.
    fn matching(&self, mut found: Subset, glob: &Glob) -> Subset {
        let nothing = Subset::first(0, self.len());
        let [first, middle @ .., last] = &glob.0[..] else { return nothing };
        // The letters that the stars must take up between them.
        let Some(slack) = self.length.checked_sub(glob.0.iter().map(Vec::len).sum()) else { return nothing };
        self.keep_run(&mut found, 0, first);
        self.keep_run(&mut found, self.length - last.len(), last);

        // `within[n]` has the words that hold the runs so far, with at most n letters under stars.
        let mut within = vec![found; slack + 1];
        let mut start = first.len();
        for run in middle {
            for skipped in 0..=slack {
                let (fewer, rest) = within.split_at_mut(skipped);
                self.keep_run(&mut rest[0], start + skipped, run);
                if let Some(fewer) = fewer.last() {
                    rest[0].add(fewer.row());
                }
            }
            start += run.len();
        }
        within.swap_remove(slack)
    }

    /// Keeps the words that `rack` can make. The index first drops those that need more missing letters than the
    /// rack has blanks, which is nearly all of them. The rest are checked one by one.
    fn keep_made_from(&self, found: &mut Subset, rack: &Rack) {
        if rack.blanks >= self.length {
            return;
        }
        // `more_than[n]` has the words with more than n of the missing letters seen so far.
        let mut more_than = vec![Subset::first(0, self.len()); rack.blanks + 1];
        for letter in rack.lacking().indices() {
            for count in (1..=rack.blanks).rev() {
                let mut one_more = more_than[count - 1].clone();
                one_more.keep(self.anywhere(letter));
                more_than[count].add(one_more.row());
            }
            more_than[0].add(self.anywhere(letter));
        }
        found.remove(more_than[rack.blanks].row());
        found.retain(|index| rack.makes(self.key(index)));
    }

    fn anywhere(&self, letter: usize) -> &[u64] {
        self.row(self.length, letter)
    }

    fn row(&self, position: usize, letter: usize) -> &[u64] {
        let blocks = self.len().div_ceil(BLOCK);
        &self.rows[(position * ALPHABET + letter) * blocks..][..blocks]
    }
}

/// Builds [`Shelf::rows`].
fn index(keys: &[u8], length: usize) -> Vec<u64> {
    let blocks = keys.len().div_ceil(length * BLOCK);
    let mut rows = vec![0; (length + 1) * ALPHABET * blocks];
    if blocks == 0 {
        return rows;
    }
    let (by_position, anywhere) = rows.split_at_mut(length * ALPHABET * blocks);
    for (position, own) in by_position.chunks_exact_mut(ALPHABET * blocks).enumerate() {
        // A plain loop, since this is most of the time that a one-off query takes.
        let (mut offset, mut index) = (position, 0);
        while offset < keys.len() {
            own[usize::from(keys[offset] - b'a') * blocks + index / BLOCK] |= 1 << (index % BLOCK);
            offset += length;
            index += 1;
        }
        for (all, bits) in anywhere.iter_mut().zip(own) {
            *all |= *bits;
        }
    }
    rows
}
