//! The counting method, which finds the fewest moves along one axis.
//!
//! Every row must end with one rook. So if the first k rows hold more than k rooks, the extra rooks
//! must cross the border below those rows. If they hold fewer, the missing rooks must cross it
//! upwards. For example, if three rows hold 3, 0 and 0 rooks, then 2 rooks cross the first border
//! and 1 crosses the second, which makes 3 moves. Columns work the same way.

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
