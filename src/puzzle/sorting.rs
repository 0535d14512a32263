//! The sorting method: rooks keep their order, so the i-th lowest takes the i-th line in use.

use super::solve::spare_lines;

/// The fewest moves that put `values` on distinct lines below `lines`, in O(k log k).
pub(crate) fn cost(values: impl Iterator<Item = u32>, lines: u32) -> u64 {
    let mut sorted: Vec<u32> = values.collect();
    sorted.sort_unstable();
    let targets = targets(spare_lines::skipped(sorted.iter().copied(), lines));
    let distances = sorted.iter().zip(targets);
    distances.map(|(value, target)| u64::from(value.abs_diff(target))).sum()
}

/// One rook's way along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub rook: usize,
    pub from: u32,
    pub to: u32,
}

/// Each rook with its target, from the lowest target up. Ties go by the rooks' order.
pub(crate) fn assign(
    values: impl Iterator<Item = u32>,
    lines: u32,
) -> impl Iterator<Item = Assignment> {
    // One integer sorts faster than a pair.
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

/// The line for each rank: the rank itself, plus the lines left empty before it.
fn targets(skipped: Vec<u32>) -> impl Iterator<Item = u32> {
    (0..u32::MAX).map(move |rank| rank + skipped.get(rank as usize).unwrap_or(&0))
}
