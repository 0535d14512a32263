//! Chooses which rows (or columns) to leave empty when there are more of them than rooks.

use std::collections::BinaryHeap;

/// Chooses the lines (rows, or columns) to leave empty so that k rooks move least, in O(k log k).
/// `sorted` gives the lines that the rooks start on, in rising order.
///
/// For each rook, the result says how many lines stay empty before its target. For example, three
/// rooks on row 5 of 10 give `[4, 4, 4]`, so they end on rows 4, 5 and 6. The result is an empty
/// list if there are no more lines than rooks.
///
/// These numbers can never fall from one rook to the next. A rook stays where it is if its number
/// equals its starting line minus its index in `sorted`, and each unit of difference costs one
/// move. So this is isotonic regression with least absolute error.
pub(crate) fn skipped(sorted: impl ExactSizeIterator<Item = u32>, lines: u32) -> Vec<u32> {
    let spare = lines - u32::try_from(sorted.len()).unwrap_or(lines);
    if spare == 0 {
        return Vec::new();
    }

    // The heap holds the points where the cost so far changes slope. Its top is the best choice
    // for this rook if no other came after.
    let mut breakpoints = BinaryHeap::with_capacity(sorted.len());
    let best_if_last = sorted.zip(0..).map(|(value, rank)| {
        let wish = value.saturating_sub(rank).min(spare);
        breakpoints.push(wish);
        if let Some(mut top) = breakpoints.peek_mut() {
            *top = wish;
        }
        breakpoints.peek().copied().unwrap_or(wish)
    });
    let mut skipped: Vec<u32> = best_if_last.collect();

    let mut ceiling = spare;
    for choice in skipped.iter_mut().rev() {
        ceiling = ceiling.min(*choice);
        *choice = ceiling;
    }
    skipped
}
