//! Estimates how a function's time grows with the number of rooks, from its times on small and
//! large boards in alternation.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The ratio of the number of rooks on the large boards to that on the small boards, when a
/// solution is timed on both to estimate its complexity.
pub const FACTOR: u32 = 4;

/// The fewest pairs of timings, each of a small and a large board, from which a solution's
/// complexity is estimated. With fewer, one slow call could decide the estimate.
pub const FEWEST_PAIRS: usize = 5;

/// The time complexities that can be reported, each with the range of ratios of a large board's
/// time to a small board's that counts as that complexity. With four times the rooks, n gives 4, n
/// log n about 5, n√n 8, and n² 16.
const KINDS: [(RangeInclusive<f64>, &str); 2] =
    [(2.2..=6.3, "about linear"), (10.5..=24.0, "about n²")];

/// A solution's time on a small board, and its time on the large board that was run right after it.
pub type Pair = [Duration; 2];

/// Names the time complexity that `pairs` of timings on a small and a large board show, such as
/// "about linear". Returns `None` if there are too few pairs, or unless the middle half of their
/// ratios all fit one complexity.
pub fn of(pairs: &[Pair]) -> Option<&'static str> {
    let mut ratios: Vec<f64> =
        pairs.iter().map(|[small, large]| large.div_duration_f64(*small)).collect();
    ratios.sort_by(f64::total_cmp);
    let middle = &ratios[ratios.len() / 4..ratios.len() - ratios.len() / 4];
    let kind = KINDS.iter().find(|(range, _)| middle.iter().all(|ratio| range.contains(ratio)));
    kind.filter(|_| pairs.len() >= FEWEST_PAIRS).map(|&(_, words)| words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_ratios(ratios: &[u64]) -> Option<&'static str> {
        of(&ratios.iter().map(|&ratio| [1, ratio].map(Duration::from_micros)).collect::<Vec<_>>())
    }

    #[test]
    fn a_stray_time_does_not_decide_and_doubt_says_nothing() {
        assert_eq!(of_ratios(&[4, 5, 90, 4, 1]), Some("about linear"));
        assert_eq!(of_ratios(&[16, 4, 15, 17, 60]), Some("about n²"));
        for unclear in [&[][..], &[4; 4], &[8; 9], &[64; 9], &[1; 9], &[4, 4, 4, 16, 16, 16]] {
            assert_eq!(of_ratios(unclear), None);
        }
        assert_eq!(of(&[[Duration::ZERO; 2]; 9]), None);
    }
}
