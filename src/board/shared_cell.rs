//! Finds two rooks on one cell, in about two bytes a rook.
//!
//! A Bloom filter never misses a repeat, and wrongly suspects only a few cells in a thousand. A
//! second pass settles those exactly. Cells chosen to defeat the hash all become suspects, which
//! costs one sort: O(n log n) at worst.

use crate::Cell;

/// The first rook that repeats a cell, after the rook that it repeats.
pub(super) fn find<R: Copy + Into<Cell>>(rooks: &[R]) -> Option<[usize; 2]> {
    let keys = || rooks.iter().map(|&rook| rook.into().key());

    let mut seen = Filter::with_words(rooks.len() / 4);
    let mut suspects: Vec<u64> = keys().filter(|&key| seen.insert(key)).collect();
    drop(seen);
    if suspects.is_empty() {
        return None;
    }
    suspects.sort_unstable();
    suspects.dedup();

    let mut suspected = Filter::with_words(suspects.len());
    for &key in &suspects {
        suspected.insert(key);
    }
    let mut occupants = vec![None; suspects.len()];
    keys().enumerate().filter(|&(_, key)| suspected.may_contain(key)).find_map(|(rook, key)| {
        let suspect = suspects.binary_search(&key).ok()?;
        Some([occupants[suspect].replace(rook)?, rook])
    })
}

/// A Bloom filter that keeps all four bits of a key in one word, so a key costs one cache miss.
struct Filter(Vec<u64>);

impl Filter {
    fn with_words(words: usize) -> Self {
        Self(vec![0; words.max(8)])
    }

    /// Adds `key`, and says whether it may have been there already.
    #[inline]
    fn insert(&mut self, key: u64) -> bool {
        let (word, bits) = self.locate(key);
        let before = self.0[word];
        self.0[word] = before | bits;
        before & bits == bits
    }

    #[inline]
    fn may_contain(&self, key: u64) -> bool {
        let (word, bits) = self.locate(key);
        self.0[word] & bits == bits
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "folding a product, and an index")]
    fn locate(&self, key: u64) -> (usize, u64) {
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = ((hash >> 32) * self.0.len() as u64) >> 32;
        let bit = |shift: u32| 1 << (hash >> shift & 63);
        (word as usize, bit(8) | bit(14) | bit(20) | bit(26))
    }
}
