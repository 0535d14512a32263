//! The counting method, which finds the fewest moves along one axis. If the lines (rows, or
//! columns) before a border between two lines hold more than one rook each on average, the surplus
//! must cross that border, and a shortfall must cross it the other way.

/// Returns the fewest moves that put exactly one rook on each of `lines` lines (rows, or columns),
/// in O(n). `values` gives the line that each rook starts on, and there must be as many values as
/// lines.
///
/// Every value must be below `lines`. The code in `solve/kernel/` gives the same number faster, and
/// is tested against this function.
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
