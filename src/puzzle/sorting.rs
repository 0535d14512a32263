//! The sorting method, which finds the fewest moves along one axis. Rooks keep their order along
//! the axis, so the i-th rook in sorted order goes to the i-th of the rows (or columns) that end up
//! occupied.

use super::solve::spare_lines;

/// Returns the fewest moves that put k rooks on distinct lines (rows, or columns) numbered below
/// `lines`, in O(k log k). `values` gives the line that each rook starts on.
pub(crate) fn cost(values: impl Iterator<Item = u32>, lines: u32) -> u64 {
    let mut sorted: Vec<u32> = values.collect();
    sorted.sort_unstable();
    let targets = targets(spare_lines::skipped(sorted.iter().copied(), lines));
    let distances = sorted.iter().zip(targets);
    distances.map(|(value, target)| u64::from(value.abs_diff(target))).sum()
}

/// The row that one rook starts on and the row that it ends on, or the same for columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub rook: usize,
    pub from: u32,
    pub to: u32,
}

/// Gives each rook the line (row, or column) that it should end on, and yields the rooks from the
/// lowest target up. Among rooks that start on the same line, the rook with the lower index comes
/// first.
pub(crate) fn assign(
    values: impl Iterator<Item = u32>,
    lines: u32,
) -> impl Iterator<Item = Assignment> {
    // A rook's line and its index are packed into one integer, which sorts faster than a pair.
    let mut ranked: Vec<u64> =
        values.zip(0..).map(|(value, rook)| u64::from(value) << 32 | rook).collect();
    ranked.sort_unstable();
    let value = |entry: u64| (entry >> 32) as u32;
    let targets = targets(spare_lines::skipped(ranked.iter().copied().map(value), lines));
    ranked.into_iter().zip(targets).map(move |(entry, to)| Assignment {
        rook: (entry & 0xffff_ffff) as usize,
        from: value(entry),
        to,
    })
}

/// Yields the target row (or column) of each rook in sorted order: the rook's rank in that order,
/// plus the number of rows left empty before it, which `skipped` gives.
fn targets(skipped: Vec<u32>) -> impl Iterator<Item = u32> {
    (0..u32::MAX).map(move |rank| rank + skipped.get(rank as usize).unwrap_or(&0))
}
