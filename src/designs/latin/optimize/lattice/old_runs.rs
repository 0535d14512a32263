//! Finds the lattice of a design's old runs from their values, so that new runs can continue it.
//! Nothing needs to be recorded for this, and the rows may be in any order.

use crate::designs::latin::whole::{gcd, times};

/// How the old runs go round one factor's circle: the run that has point *i* in the first factor
/// has point `start` + *i* · `step` in this one.
#[derive(Clone, Copy)]
pub(super) struct Progression {
    pub start: usize,
    pub step: usize,
}

impl Progression {
    /// Finds the progression that most runs follow, given each run's point in the first factor and
    /// in another. A few runs may have left it, when they were moved away from a close neighbour.
    pub(super) fn find(first: &[usize], other: &[usize]) -> Option<Self> {
        let runs = first.len();
        let mut in_order = vec![0; runs];
        first.iter().zip(other).for_each(|(&index, &point)| in_order[index] = point);
        let gap = |from: usize, to: usize| (to + runs - from) % runs;
        let step = majority(in_order.windows(2).map(|pair| gap(pair[0], pair[1])), runs)?;
        let starts = (0..runs).map(|index| gap(times(index, step, runs), in_order[index]));
        let start = majority(starts, runs)?;
        (gcd(step, runs) == 1).then_some(Self { start, step })
    }
}

/// The number that occurs over `runs` / 2 times, if there is one. All are below `runs`.
fn majority(mut numbers: impl Iterator<Item = usize>, runs: usize) -> Option<usize> {
    let mut counts = vec![0; runs];
    numbers.find(|&number| {
        counts[number] += 1;
        counts[number] > runs / 2
    })
}
