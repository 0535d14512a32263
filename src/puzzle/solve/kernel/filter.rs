//! Finds two rooks that share a cell, on a board of any size, using about a byte of memory for each
//! rook.
//!
//! A Bloom filter never misses a repeat, and wrongly suspects about one cell in a hundred. A second
//! pass gathers the rooks on suspected cells, and sorting those settles it. Cells chosen to defeat
//! the hash all become suspects, which costs one whole sort: O(n log n) at worst.

use super::{Rook, sweep};
use crate::Cell;
use crate::common::memory;
use crate::common::parallel;
use crate::common::random::Random;

/// A Bloom filter of this many 64-bit words stays in the cache. The filter gets one word for each
/// rook until it reaches this size. It grows further only to keep one byte for each rook.
const CHEAP_WORDS: usize = 1 << 14;

/// How many rooks' cells a thread hashes at a time, before it inserts the hashes that it is
/// responsible for into its own Bloom filter.
const BATCH: usize = 1 << 13;

/// Finds the first rook that stands on an earlier rook's cell, and returns `[earlier, later]`.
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

/// Returns the hashes of the cells that a Bloom filter suspects of holding more than one rook. The
/// hashes are divided into `shares` parts, one for each thread, and this looks only at part number
/// `share`.
fn suspects(rooks: &[impl Rook], share: usize, shares: usize) -> Vec<u64> {
    let words = (rooks.len() / 8).max(rooks.len().min(CHEAP_WORDS));
    let mut seen = Filter::with_words(words / shares);
    let mut suspects = Vec::new();
    let mut hashes = vec![0; rooks.len().min(BATCH)];
    for batch in rooks.chunks(BATCH) {
        let hashes = &mut hashes[..];
        let mut kept = 0;
        sweep::for_each(batch, |rook| {
            // Every hash is stored, but only those in this share are counted as kept. That avoids a
            // branch that no processor could predict.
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

/// Packs a rook's cell into one number, laid out as most processors already hold the cell in
/// memory.
#[inline]
fn key(rook: &impl Rook) -> u64 {
    let Cell { row, col } = rook.cell();
    u64::from(col) << 32 | u64::from(row)
}

/// Hashes a packed cell for the Bloom filter. The top 32 bits of the hash pick a word of the
/// filter, the next 16 pick a pattern of bits, and the lowest 16 pick the thread that handles it.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "the two halves of a product")]
fn hash(key: u64) -> u64 {
    let product = u128::from(key) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// The bit patterns that a hash can set in a word of the Bloom filter: random words with up to four
/// bits set. Looking up a pattern is quicker than setting four bits.
static PATTERNS: [u64; 1024] = {
    let mut patterns = [0; 1024];
    let mut random = Random::new(0);
    let mut bits = 0;
    while bits < 4 * patterns.len() {
        patterns[bits / 4] |= 1 << (random.bits() % 64);
        bits += 1;
    }
    patterns
};

/// A Bloom filter that keeps all the bits of a hash in one word, so a hash costs one cache miss.
struct Filter(Vec<u64>);

impl Filter {
    fn with_words(words: usize) -> Self {
        Self(memory::table(0, words.max(8)))
    }

    /// Inserts each hash into the Bloom filter, and adds the hash to `suspects` if the filter seems
    /// to hold it already.
    fn insert(&mut self, hashes: &[u64], suspects: &mut Vec<u64>) {
        let ask = sweep::asker(&self.0);
        let count = self.0.len();
        let words = &mut self.0[..];
        sweep::for_each_ahead(
            hashes,
            |&hash| ask(word(hash, count)),
            |&hash| {
                let word = &mut words[word(hash, count)];
                let bits = bits(hash);
                if *word & bits == bits {
                    sweep::push_seldom(suspects, hash);
                }
                *word |= bits;
            },
        );
    }

    /// Returns the cells, each packed into one number, of those `rooks` whose hashes the Bloom
    /// filter seems to hold.
    fn keys_among(&self, rooks: &[impl Rook]) -> Vec<u64> {
        let ask = sweep::asker(&self.0);
        let words = &self.0[..];
        let mut keys = Vec::new();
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
