//! The words of one length, indexed by a bitset for each letter at each position.

use std::collections::BTreeMap;

use super::Query;
use crate::words::LetterSet;
use crate::words::set_bits;

const ALPHABET: usize = 26;
const BLOCK: usize = u64::BITS as usize;

/// A dictionary word. The order of the fields is the order of search results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word<'a> {
    /// 0 is the commonest.
    pub tier: u8,
    /// In a to z.
    pub key: &'a str,
    /// With its accents.
    pub spelling: &'a str,
}

#[derive(Debug)]
pub struct Shelf {
    length: usize,
    /// All keys end to end.
    keys: String,
    tiers: Vec<u8>,
    /// The spellings that differ from their keys.
    accented: BTreeMap<usize, Box<str>>,
    /// Rows of one bit a word: 26 for each position, then 26 for "anywhere in the word".
    rows: Vec<u64>,
}

/// Some of a shelf's words.
#[derive(Debug)]
pub struct Subset(Vec<u64>);

impl Shelf {
    /// `words` are in order, and all have keys of `length`.
    pub fn new<'a>(length: usize, words: impl Iterator<Item = Word<'a>>) -> Self {
        let (mut keys, mut tiers, mut accented) = (String::new(), Vec::new(), BTreeMap::new());
        for (index, word) in words.enumerate() {
            keys.push_str(word.key);
            tiers.push(word.tier);
            if word.spelling.len() != word.key.len() {
                accented.insert(index, word.spelling.into());
            }
        }
        let blocks = tiers.len().div_ceil(BLOCK);
        let mut rows = vec![0; (length + 1) * ALPHABET * blocks];
        for (index, key) in keys.as_bytes().chunks_exact(length).enumerate() {
            for (position, byte) in key.iter().enumerate() {
                for group in [position, length] {
                    let row = group * ALPHABET + usize::from(byte - b'a');
                    rows[row * blocks + index / BLOCK] |= 1 << (index % BLOCK);
                }
            }
        }
        Self { length, keys, tiers, accented, rows }
    }

    pub fn len(&self) -> usize {
        self.tiers.len()
    }

    pub fn word(&self, index: usize) -> Word<'_> {
        Word { tier: self.tiers[index], key: self.key(index), spelling: self.spelling(index) }
    }

    pub fn spellings(&self, subset: &Subset) -> Vec<&str> {
        let mut spellings = Vec::with_capacity(subset.len());
        for (block, &bits) in subset.0.iter().enumerate() {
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
        self.accented.get(&index).map_or_else(|| self.key(index), Box::as_ref)
    }

    /// The words that meet `query`, whose length, if it has one, is this shelf's.
    pub fn select(&self, query: &Query) -> Subset {
        let mut found = self.everything();
        for (position, &allowed) in query.slots.iter().flatten().enumerate() {
            if allowed.len() == 1 {
                allowed.indices().for_each(|letter| found.keep(self.row(position, letter)));
            } else {
                (LetterSet::ALL - allowed)
                    .indices()
                    .for_each(|letter| found.remove(self.row(position, letter)));
            }
        }
        query.required.indices().for_each(|letter| found.keep(self.row(self.length, letter)));
        query.excluded.indices().for_each(|letter| found.remove(self.row(self.length, letter)));
        query.runs.iter().for_each(|run| found.keep(&self.holding(run).0));
        for word in query.rejected.iter().filter(|word| word.len() == self.length) {
            found.remove(&self.holding(word).0);
        }
        found
    }

    fn holding(&self, run: &str) -> Subset {
        let mut found = Subset(vec![0; self.blocks()]);
        for start in 0..(self.length + 1).saturating_sub(run.len()) {
            let mut here = self.everything();
            for (position, byte) in (start..).zip(run.bytes()) {
                here.keep(self.row(position, usize::from(byte - b'a')));
            }
            found.0.iter_mut().zip(here.0).for_each(|(found, here)| *found |= here);
        }
        found
    }

    fn everything(&self) -> Subset {
        let mut bits = vec![u64::MAX; self.blocks()];
        if let Some(last) = bits.last_mut() {
            *last >>= self.blocks() * BLOCK - self.len();
        }
        Subset(bits)
    }

    fn row(&self, position: usize, letter: usize) -> &[u64] {
        &self.rows[(position * ALPHABET + letter) * self.blocks()..][..self.blocks()]
    }

    fn blocks(&self) -> usize {
        self.len().div_ceil(BLOCK)
    }
}

impl Subset {
    pub fn len(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// The members' places on the shelf, in order, from place `first` on.
    pub fn indices_from(&self, first: usize) -> impl Iterator<Item = usize> {
        let blocks = self.0.iter().enumerate().skip(first / BLOCK);
        blocks
            .flat_map(|(block, &bits)| set_bits(bits).map(move |bit| block * BLOCK + bit))
            .filter(move |&index| index >= first)
    }

    fn keep(&mut self, row: &[u64]) {
        self.0.iter_mut().zip(row).for_each(|(bits, row)| *bits &= row);
    }

    fn remove(&mut self, row: &[u64]) {
        self.0.iter_mut().zip(row).for_each(|(bits, row)| *bits &= !row);
    }
}
