//! The counting method: the surplus of rooks before each border must cross it.

/// The fewest moves that put one of `values` on each of as many lines, in O(n).
///
/// Every value must be below `lines`. `kernel/` gives the same number faster, and is tested
/// against this.
pub(crate) fn cost(values: impl Iterator<Item = u32>, lines: u32) -> u64 {
    let mut counts = vec![0_u32; lines as usize];
    for line in values {
        counts[line as usize] += 1;
    }
    let (mut flow, mut moves) = (0_i64, 0);
    for count in counts {
        flow += i64::from(count) - 1;
        moves += flow.unsigned_abs();
    }
    moves
}
