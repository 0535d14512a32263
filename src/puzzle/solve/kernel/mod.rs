//! The check and the count, tuned for the cache, for vectors and for threads.
//!
//! Nothing here is needed to understand the puzzle: `axis/` has the methods in plain form.
//! `docs/algorithms.md` says why these give the same, and `docs/performance.md` what they gain.
//!
//! Python lends us its arrays, and another thread may write to one between two passes. So a rook
//! that was checked may still be anywhere, which may spoil a result but must not panic.

#![expect(clippy::inline_always, reason = "a loop is only fast once its body is part of it")]

mod bitmap;
mod by_bucket;
mod by_line;
mod counters;
mod extent;
mod filter;
mod rook;
#[cfg(any(test, feature = "tables"))]
mod shared;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use by_line::count_axis;
pub(crate) use extent::Extent;
pub use rook::Rook;

/// Rooks times threads. Buckets take more work than lines, but miss the cache less, and any number
/// of threads can share them.
const LEAST_FOR_BUCKETS: usize = 1 << 27;

/// The fewest moves for *n* rooks on an *n*×*n* board.
pub(crate) fn count(rooks: &[impl Rook]) -> u64 {
    let pays = rooks.len() * sweep::pieces(rooks.len()) >= LEAST_FOR_BUCKETS;
    pays.then(|| by_bucket::count(rooks)).flatten().unwrap_or_else(|| by_line::count(rooks))
}

/// The first rook that repeats a cell, after the rook that it repeats.
pub(crate) fn shared_cell(rooks: &[impl Rook], extent: Extent) -> Option<[usize; 2]> {
    if bitmap::proves_apart(rooks, extent) { None } else { filter::shared_cell(rooks) }
}
