//! How a function's time grows, from boards of two sizes that it gets in turn.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The larger boards have so many times the rooks.
pub const FACTOR: u32 = 4;

/// With fewer pairs, one slow call could decide.
pub const FEWEST_PAIRS: usize = 5;

/// The ratios of times that pass for each. Here n gives 4, n log n about 5, n√n 8, and n² 16.
const KINDS: [(RangeInclusive<f64>, &str); 2] =
    [(2.2..=6.3, "about linear"), (10.5..=24.0, "about n²")];

/// The time of a smaller board, and that of a larger one just after it.
pub type Pair = [Duration; 2];

/// Nothing, unless the middle half of the pairs agree.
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
