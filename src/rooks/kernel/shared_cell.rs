//! Finds two rooks on one cell, in about a byte a rook.
//!
//! A Bloom filter never misses a repeat, and wrongly suspects about one cell in a hundred. A second
//! pass gathers the rooks on suspected cells, and sorting those settles it. Cells chosen to defeat
//! the hash all become suspects, which costs one whole sort: O(n log n) at worst.

use super::prefetch::prefetch;
use crate::random::Random;
use crate::{Cell, parallel};

/// Hashing a batch before touching the filter lets the processor overlap the cache misses.
const BATCH: usize = 64;

/// A filter of this many words stays in the cache, so a small board may as well be generous.
const CHEAP_WORDS: usize = 1 << 14;

/// The first rook that repeats a cell, after the rook that it repeats.
pub(crate) fn find<R: Copy + Into<Cell> + Sync>(rooks: &[R]) -> Option<[usize; 2]> {
    let suspects = suspects(rooks);
    if suspects.is_empty() {
        return None;
    }

    let mut suspected = Filter::with_words(suspects.len() / 2);
    for key in suspects {
        suspected.insert(suspected.locate(key));
    }
    let gather = |rooks: &[R]| -> Vec<u64> {
        rooks
            .iter()
            .map(|&rook| rook.into().key())
            .filter(|&key| suspected.may_contain(key))
            .collect()
    };
    let (front, back) = rooks.split_at(rooks.len() / 2);
    let (mut keys, more) = parallel::join(rooks.len(), || gather(front), || gather(back));
    keys.extend(more);
    keys.sort_unstable();
    let repeated: Vec<u64> =
        keys.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect();
    if repeated.is_empty() { None } else { first_repeat(rooks, &repeated) }
}

/// The keys of the cells that may have come before.
fn suspects<R: Copy + Into<Cell>>(rooks: &[R]) -> Vec<u64> {
    let mut seen = Filter::with_words((rooks.len() / 8).max(rooks.len().min(CHEAP_WORDS)));
    let (mut spots, mut suspects) = ([(0, 0); BATCH], Vec::new());
    for batch in rooks.chunks(BATCH) {
        for (spot, &rook) in spots.iter_mut().zip(batch) {
            *spot = seen.locate(rook.into().key());
            prefetch(&seen.0, spot.0);
        }
        for (&spot, &rook) in spots.iter().zip(batch) {
            if seen.insert(spot) {
                suspects.push(rook.into().key());
            }
        }
    }
    suspects
}

fn first_repeat<R: Copy + Into<Cell>>(rooks: &[R], repeated: &[u64]) -> Option<[usize; 2]> {
    let mut occupants = vec![None; repeated.len()];
    rooks.iter().enumerate().find_map(|(rook, &cell)| {
        let slot = repeated.binary_search(&cell.into().key()).ok()?;
        Some([occupants[slot].replace(rook)?, rook])
    })
}

/// Words with up to four bits set. Looking one up is quicker than setting them.
static PATTERNS: [u64; 1024] = {
    let (mut patterns, mut random, mut bits) = ([0; 1024], Random::new(0), 0);
    while bits < 4 * patterns.len() {
        patterns[bits / 4] |= 1 << (random.bits() % 64);
        bits += 1;
    }
    patterns
};

/// A Bloom filter that keeps all the bits of a key in one word, so each costs one cache miss.
struct Filter(Vec<u64>);

/// A word of a filter, and some of its bits.
type Spot = (usize, u64);

impl Filter {
    fn with_words(words: usize) -> Self {
        Self(vec![0; words.max(8)])
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the two halves of a product")]
    fn locate(&self, key: u64) -> Spot {
        let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
        let hash = product as u64 ^ (product >> 64) as u64;
        let word = ((hash >> 32) * self.0.len() as u64) >> 32;
        (word as usize, PATTERNS[(hash >> 16) as usize % PATTERNS.len()])
    }

    /// Sets the bits, and says whether all were set already.
    #[inline]
    fn insert(&mut self, (word, bits): Spot) -> bool {
        let before = self.0[word];
        self.0[word] = before | bits;
        before & bits == bits
    }

    #[inline]
    fn may_contain(&self, key: u64) -> bool {
        let (word, bits) = self.locate(key);
        self.0[word] & bits == bits
    }
}
