//! Puts each run in the stratum `floor(share × strata)`, where `share` is its value scaled to 0..1,
//! with no allowance for rounding. If no two runs land in the same stratum, the factor is known to
//! be Latin without a matching of runs to strata, and its values can be ranked without a sort.

use std::ops::Range;

/// The index of the stratum that holds `share`, a value scaled to 0..1. A share below 0 goes in the
/// first stratum, and a share of 1 or more in the last.
#[inline]
pub(crate) fn floor(share: f64, strata: usize) -> u32 {
    ((share * strata as f64) as u32).min(strata as u32 - 1)
}

/// Which strata are occupied, one bit for each, when no two runs share a stratum.
pub(super) struct Floors {
    words: Vec<u64>,
    strata: usize,
}

impl Floors {
    /// Builds the set of strata that hold `shares`, which are values scaled to 0..1. Returns `None`
    /// as soon as two of them fall in one stratum.
    pub(super) fn distinct(shares: impl Iterator<Item = f64>, strata: usize) -> Option<Self> {
        let mut words = vec![0_u64; strata.div_ceil(64)];
        for stratum in shares.map(|share| floor(share, strata)) {
            let word = &mut words[stratum as usize / 64];
            let bit = 1 << (stratum % 64);
            if *word & bit != 0 {
                return None;
            }
            *word |= bit;
        }
        Some(Self { words, strata })
    }

    /// The ranges of strata that hold no run, in order.
    pub(super) fn gaps(&self) -> Vec<Range<usize>> {
        let mut gaps = Vec::new();
        let mut start = 0;
        let mut pass = |taken: usize| {
            gaps.extend((start < taken).then_some(start..taken));
            start = taken + 1;
        };
        for (index, mut word) in self.words.iter().copied().enumerate() {
            while word != 0 {
                pass(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        pass(self.strata);
        gaps
    }
}
