//! Finds two rooks on one cell of any board, in about a byte a rook.
//!
//! A Bloom filter never misses a repeat, and wrongly suspects about one cell in a hundred. A second
//! pass gathers the rooks on suspected cells, and sorting those settles it. Cells chosen to defeat
//! the hash all become suspects, which costs one whole sort: O(n log n) at worst.

use super::{Rook, sweep};
use crate::Cell;
use crate::common::memory;
use crate::common::parallel;
use crate::common::random::Random;

/// A filter of this many words stays in the cache, so a small board may as well be generous.
const CHEAP_WORDS: usize = 1 << 14;

/// A thread picks its share of so many hashes before it enters them.
const BATCH: usize = 1 << 13;

/// The first rook that repeats a cell, after the rook that it repeats.
pub(super) fn shared_cell<R: Rook>(rooks: &[R]) -> Option<[usize; 2]> {
    // Equal cells have equal hashes, so each thread can look at a share of the hashes alone.
    let shares = sweep::pieces(rooks.len());
    let suspects = parallel::map(shares, rooks.len(), |share| suspects(rooks, share, shares));
    let suspects = suspects.concat();
    if suspects.is_empty() {
        return None;
    }

    let mut suspected = Filter::with_words(suspects.len() / 2);
    suspected.insert(&suspects, &mut Vec::new());
    let mut keys = sweep::in_pieces(rooks, |piece| suspected.keys_among(piece), sweep::concat);
    keys.sort_unstable();
    let repeated: Vec<u64> =
        keys.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect();
    if repeated.is_empty() { None } else { first_repeat(rooks, &repeated) }
}

/// The hashes in one share that may have come before.
fn suspects(rooks: &[impl Rook], share: usize, shares: usize) -> Vec<u64> {
    let words = (rooks.len() / 8).max(rooks.len().min(CHEAP_WORDS));
    let (mut seen, mut suspects) = (Filter::with_words(words / shares), Vec::new());
    let mut hashes = vec![0; rooks.len().min(BATCH)];
    for batch in rooks.chunks(BATCH) {
        let (hashes, mut kept) = (&mut hashes[..], 0);
        sweep::for_each(batch, |rook| {
            // No branch, since no processor could guess it.
            let hash = hash(key(rook));
            hashes[kept] = hash;
            kept += usize::from(((hash & 0xffff) as usize * shares) >> 16 == share);
        });
        seen.insert(&hashes[..kept], &mut suspects);
    }
    suspects
}

fn first_repeat(rooks: &[impl Rook], repeated: &[u64]) -> Option<[usize; 2]> {
    let mut occupants = vec![None; repeated.len()];
    rooks.iter().enumerate().find_map(|(rook, cell)| {
        let slot = repeated.binary_search(&key(cell)).ok()?;
        Some([occupants[slot].replace(rook)?, rook])
    })
}

/// One number for each cell, which is how most processors see it in memory.
#[inline]
fn key(rook: &impl Rook) -> u64 {
    let Cell { row, col } = rook.cell();
    u64::from(col) << 32 | u64::from(row)
}

/// From the top, 32 bits pick a word, 16 a pattern, and 16 a share.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the two halves of a product")]
fn hash(key: u64) -> u64 {
    let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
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

/// A Bloom filter that keeps all the bits of a hash in one word, so each costs one cache miss.
struct Filter(Vec<u64>);

impl Filter {
    fn with_words(words: usize) -> Self {
        Self(memory::table(0, words.max(8)))
    }

    /// Enters each hash, and adds it to `suspects` if it seems to be there already.
    fn insert(&mut self, hashes: &[u64], suspects: &mut Vec<u64>) {
        let (ask, count, words) = (sweep::asker(&self.0), self.0.len(), &mut self.0[..]);
        sweep::for_each_ahead(
            hashes,
            |&hash| ask(word(hash, count)),
            |&hash| {
                let (word, bits) = (&mut words[word(hash, count)], bits(hash));
                if *word & bits == bits {
                    sweep::push_seldom(suspects, hash);
                }
                *word |= bits;
            },
        );
    }

    /// The keys of the rooks that seem to be there.
    fn keys_among(&self, rooks: &[impl Rook]) -> Vec<u64> {
        let (ask, words, mut keys) = (sweep::asker(&self.0), &self.0[..], Vec::new());
        sweep::for_each_ahead(
            rooks,
            |rook| ask(word(hash(key(rook)), words.len())),
            |rook| {
                let hash = hash(key(rook));
                if words[word(hash, words.len())] & bits(hash) == bits(hash) {
                    sweep::push_seldom(&mut keys, key(rook));
                }
            },
        );
        keys
    }
}

#[inline]
fn word(hash: u64, words: usize) -> usize {
    (((hash >> 32) * words as u64) >> 32) as usize
}

#[inline]
fn bits(hash: u64) -> u64 {
    PATTERNS[(hash >> 16) as usize % PATTERNS.len()]
}
