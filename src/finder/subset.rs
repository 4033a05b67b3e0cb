//! Some of a shelf's words, as one bit for each.

use crate::words::set_bits;

/// The words in one element of a row.
pub const BLOCK: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub struct Subset(Vec<u64>);

impl Subset {
    /// The first `count` words of a shelf that has `size`.
    pub fn first(count: usize, size: usize) -> Self {
        let mut bits = vec![0; size.div_ceil(BLOCK)];
        bits[..count / BLOCK].fill(u64::MAX);
        if let Some(partial) = bits.get_mut(count / BLOCK) {
            *partial = (1 << (count % BLOCK)) - 1;
        }
        Self(bits)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    pub fn row(&self) -> &[u64] {
        &self.0
    }

    /// The members' places on the shelf, in order, from place `first` on.
    pub fn indices_from(&self, first: usize) -> impl Iterator<Item = usize> {
        let blocks = self.0.iter().enumerate().skip(first / BLOCK);
        blocks
            .flat_map(|(block, &bits)| set_bits(bits).map(move |bit| block * BLOCK + bit))
            .filter(move |&index| index >= first)
    }

    pub fn keep(&mut self, row: &[u64]) {
        for (bits, row) in self.0.iter_mut().zip(row) {
            *bits &= row;
        }
    }

    pub fn remove(&mut self, row: &[u64]) {
        for (bits, row) in self.0.iter_mut().zip(row) {
            *bits &= !row;
        }
    }

    pub fn add(&mut self, row: &[u64]) {
        for (bits, row) in self.0.iter_mut().zip(row) {
            *bits |= row;
        }
    }

    /// Tests the members one by one, for what the index cannot tell.
    pub fn retain(&mut self, is_wanted: impl Fn(usize) -> bool) {
        for (block, bits) in self.0.iter_mut().enumerate() {
            for bit in set_bits(*bits) {
                if !is_wanted(block * BLOCK + bit) {
                    *bits &= !(1 << bit);
                }
            }
        }
    }
}
