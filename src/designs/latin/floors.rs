//! The strata that a plain `floor` gives. If no two runs share one, there is nothing to seat or sort.

use std::ops::Range;

/// The stratum of a share. One that is past a bound is in the stratum at that bound.
#[inline]
pub(super) fn floor(share: f64, strata: usize) -> u32 {
    ((share * strata as f64) as u32).min(strata as u32 - 1)
}

/// The strata of runs that each have their own, as a bit for each stratum.
pub(super) struct Floors {
    words: Vec<u64>,
    strata: usize,
}

impl Floors {
    /// `None` as soon as two of the `shares` are in one stratum.
    pub(super) fn distinct(shares: impl Iterator<Item = f64>, strata: usize) -> Option<Self> {
        let mut words = vec![0_u64; strata.div_ceil(64)];
        for stratum in shares.map(|share| floor(share, strata)) {
            let (word, bit) = (&mut words[stratum as usize / 64], 1 << (stratum % 64));
            if *word & bit != 0 {
                return None;
            }
            *word |= bit;
        }
        Some(Self { words, strata })
    }

    /// The stretches of strata with no run, in order.
    pub(super) fn gaps(&self) -> Vec<Range<usize>> {
        let (mut gaps, mut start) = (Vec::new(), 0);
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
