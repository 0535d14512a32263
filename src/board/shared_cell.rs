//! Finds two rooks on one cell, in about a byte a rook.
//!
//! A Bloom filter never misses a repeat, and wrongly suspects about one cell in a hundred. A second
//! pass gathers the rooks on suspected cells, and sorting those settles it. Cells chosen to defeat
//! the hash all become suspects, which costs one whole sort: O(n log n) at worst.

use crate::{Cell, parallel};

/// Hashing a batch before touching the filter lets the processor overlap the cache misses.
const BATCH: usize = 256;

/// A filter of this many words stays in the cache, so a small board may as well be generous.
const CHEAP_WORDS: usize = 1 << 14;

/// The first rook that repeats a cell, after the rook that it repeats.
pub(super) fn find<R: Copy + Into<Cell> + Sync>(rooks: &[R]) -> Option<[usize; 2]> {
    let suspects = if parallel::pays(rooks.len()) {
        // Equal cells have equal hashes, so each thread can take those with one last bit.
        let half = |bit| suspects(rooks, rooks.len() / 2, |hash| hash & 1 == bit);
        <[_; 2]>::from(parallel::join(rooks.len(), || half(0), || half(1))).concat()
    } else {
        suspects(rooks, rooks.len(), |_| true)
    };
    if suspects.is_empty() {
        return None;
    }

    let mut suspected = Filter::with_words(suspects.len() / 2);
    for hash in suspects {
        suspected.insert(hash);
    }
    let gather = |rooks: &[R]| -> Vec<u64> {
        rooks.iter().map(|&rook| rook.into().key()).filter(|&key| suspected.may_contain(hash(key))).collect()
    };
    let (front, back) = rooks.split_at(rooks.len() / 2);
    let (mut keys, more) = parallel::join(rooks.len(), || gather(front), || gather(back));
    keys.extend(more);
    keys.sort_unstable();
    let repeated: Vec<u64> = keys.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect();
    if repeated.is_empty() { None } else { first_repeat(rooks, &repeated) }
}

/// The hashes that may have come before, among the `expected` many that are `wanted`.
fn suspects<R: Copy + Into<Cell>>(rooks: &[R], expected: usize, wanted: impl Fn(u64) -> bool) -> Vec<u64> {
    let mut seen = Filter::with_words((expected / 8).max(expected.min(CHEAP_WORDS)));
    let (mut hashes, mut suspects) = ([0; BATCH], Vec::new());
    for batch in rooks.chunks(BATCH) {
        let mut kept = 0;
        for &rook in batch {
            // No branch here, since it would be a coin toss.
            let hash = hash(rook.into().key());
            hashes[kept] = hash;
            kept += usize::from(wanted(hash));
        }
        suspects.extend(hashes[..kept].iter().filter(|&&hash| seen.insert(hash)));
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

#[inline]
fn hash(key: u64) -> u64 {
    let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 29
}

/// A Bloom filter that keeps all three bits of a hash in one word, so each costs one cache miss.
struct Filter(Vec<u64>);

impl Filter {
    fn with_words(words: usize) -> Self {
        Self(vec![0; words.max(8)])
    }

    /// Adds `hash`, and says whether it may have been there already.
    #[inline]
    fn insert(&mut self, hash: u64) -> bool {
        let (word, bits) = self.locate(hash);
        let before = self.0[word];
        self.0[word] = before | bits;
        before & bits == bits
    }

    #[inline]
    fn may_contain(&self, hash: u64) -> bool {
        let (word, bits) = self.locate(hash);
        self.0[word] & bits == bits
    }

    #[inline]
    fn locate(&self, hash: u64) -> (usize, u64) {
        let word = ((hash >> 32) * self.0.len() as u64) >> 32;
        let bit = |shift: u32| 1 << (hash >> shift & 63);
        (word as usize, bit(8) | bit(14) | bit(20))
    }
}
