//! Checks a board and counts its fewest moves, in code tuned for the cache, for vector instructions
//! and for threads.
//!
//! Nothing here is needed to understand the puzzle: `counting.rs` and `sorting.rs` have the methods
//! in plain form. `docs/algorithms.md` says why the tuned code gives the same results, and
//! `docs/performance.md` says how much faster it is.
//!
//! Python lends us its arrays, and another thread may write to an array between two passes. So a
//! rook that passed the check may later be anywhere. That may spoil a result, but must not cause a
//! panic.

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

/// Once the number of rooks times the number of threads reaches this, the moves are counted with
/// `by_bucket.rs` if possible. That keeps one counter for each group of neighbouring rows or
/// columns. It does more work than keeping one for each row and column, but it misses the cache
/// less, and any number of threads can share the work.
const LEAST_FOR_BUCKETS: usize = 1 << 27;

/// The fewest moves for *n* rooks on an *n*×*n* board.
pub(crate) fn count(rooks: &[impl Rook]) -> u64 {
    let pays = rooks.len() * sweep::pieces(rooks.len()) >= LEAST_FOR_BUCKETS;
    pays.then(|| by_bucket::count(rooks)).flatten().unwrap_or_else(|| by_line::count(rooks))
}

/// Finds the first rook that stands on an earlier rook's cell, and returns `[earlier, later]`.
pub(crate) fn shared_cell(rooks: &[impl Rook], extent: Extent) -> Option<[usize; 2]> {
    if bitmap::proves_apart(rooks, extent) { None } else { filter::shared_cell(rooks) }
}
