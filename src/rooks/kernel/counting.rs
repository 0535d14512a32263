//! The counting method: the surplus of rooks before each border must cross it.

use super::prefetch::prefetch;

/// Up to here the counters stay in the cache, and asking for them early only costs time.
const CACHED_LINES: u32 = 1 << 20;

/// How many rooks early a counter is asked for.
const LOOK_AHEAD: usize = 48;

/// The fewest moves that put one of `values` on each of as many lines, in O(n).
///
/// Every value must be below `lines`. Counters are single bytes, so that four times as many stay
/// in the cache; one that wraps leaves a carry in a list.
pub(crate) fn cost(values: impl Iterator<Item = u32> + Clone, lines: u32) -> u64 {
    let mut counts = vec![0_u8; lines as usize];
    let mut carries = Vec::new();
    let mut upcoming = values.clone();
    upcoming.nth(LOOK_AHEAD);
    for line in values {
        if lines > CACHED_LINES {
            prefetch(&counts, upcoming.next().unwrap_or(0) as usize);
        }
        // Python lends us its arrays, and another thread may write to one that was checked.
        let Some(count) = counts.get_mut(line as usize) else { break };
        *count = count.wrapping_add(1);
        if *count == 0 {
            carries.push(line as usize);
        }
    }
    // At most n / 256 of them, and 256 > log n, so this sort stays within O(n).
    carries.sort_unstable();

    let (mut flow, mut total, mut start) = (0_i64, 0, 0);
    for end in carries.into_iter().chain([counts.len()]) {
        for &count in &counts[start..end] {
            flow += i64::from(count) - 1;
            total += flow.unsigned_abs();
        }
        flow += 256;
        start = end;
    }
    total
}
