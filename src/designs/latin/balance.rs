//! Judges a discrete factor by how many runs each of its levels (possible values) has. The factor
//! is *balanced* if these counts differ by at most one, and any user would call a balanced factor
//! Latin.
//!
//! Requiring a separate stratum for each run is too strict a test by itself. Take 22 runs at six
//! levels, with counts of 4, 4, 4, 4, 3, 3. The first four levels have 16 runs but overlap only 15
//! of the 22 strata, so that test refuses them. It needs the larger counts to be spread over the
//! range.

use std::cmp::Reverse;

use super::Design;
use super::space::levels::Weights;
use crate::common::random::Random;

/// The number of runs at each level (possible value) of a discrete factor whose levels are equally
/// likely. The factor is *balanced*, and counts as Latin, if these numbers differ by at most one.
pub(crate) struct Counts(pub Vec<usize>);

impl Design<'_> {
    /// Counts the runs at each level of a factor. Returns `None` unless the levels are equally
    /// likely, and either are categories or do not outnumber the strata.
    pub(crate) fn counts(&self, factor: usize, strata: usize) -> Option<Counts> {
        let (judged, strata) = self.judged(factor, strata);
        let levels = self.scale(factor).levels().filter(|levels| {
            levels.weights == Weights::Even
                && (levels.labels().is_some() || levels.count() <= strata as u64)
        })?;
        let mut counts = vec![0; levels.count() as usize];
        judged.column(factor).for_each(|value| counts[levels.level(value) as usize] += 1);
        Some(Counts(counts))
    }

    /// Whether a discrete factor can be balanced in a design of `strata` runs: once any missing
    /// runs are added, the numbers of runs at its values can differ by at most one.
    pub(super) fn can_balance(&self, factor: usize, strata: usize) -> bool {
        self.counts(factor, strata).is_some_and(|Counts(counts)| {
            let strata = strata - self.before(factor);
            let each = strata / counts.len();
            let extra = strata % counts.len();
            counts.iter().all(|&count| count <= each + 1)
                && counts.iter().filter(|&&count| count > each).count() <= extra
        })
    }
}

impl Counts {
    /// Chooses a level for each of `runs` new runs, and counts them. Each run in turn takes a level
    /// that has the fewest runs so far.
    pub(super) fn take_rarest(&mut self, runs: usize, random: &mut Random) -> Vec<u64> {
        let mut taken = Vec::with_capacity(runs);
        while taken.len() < runs {
            let fewest = self.0.iter().min();
            let rarest = (0..self.0.len()).filter(|&level| Some(&self.0[level]) == fewest);
            for level in spread_evenly(rarest.collect(), runs - taken.len(), random) {
                self.0[level] += 1;
                taken.push(level as u64);
            }
        }
        taken
    }

    /// Makes the numbers of runs at a discrete factor's levels differ by at most one, by changing
    /// as few entries of `levels`, the level of each run, as possible. Where a level has too many
    /// runs, its last runs are the ones that change.
    pub(super) fn relabel(&self, levels: &mut [u64]) {
        let each = levels.len() / self.0.len();
        let extra = levels.len() % self.0.len();
        let mut fullest: Vec<usize> = (0..self.0.len()).collect();
        fullest.sort_by_key(|&level| Reverse(self.0[level]));
        let mut room = vec![each; self.0.len()];
        fullest[..extra].iter().for_each(|&level| room[level] += 1);

        let mut homeless = Vec::new();
        for level in levels {
            match &mut room[*level as usize] {
                0 => homeless.push(level),
                left => *left -= 1,
            }
        }
        let free =
            room.into_iter().zip(0..).flat_map(|(left, level)| std::iter::repeat_n(level, left));
        homeless.into_iter().zip(free).for_each(|(level, free)| *level = free);
    }
}

/// Picks `wanted` of the `levels`, which are in rising order, or all if there are no more than that.
/// Each is as likely to be picked, but high picks are offset by low ones. Picks at random would
/// shift the factor's mean, by enough to be most of the error of an estimate.
///
/// As in a [fold](super::fold), the levels are put round a circle, up one side and down the other.
/// The picks are evenly spaced on it.
fn spread_evenly(levels: Vec<usize>, wanted: usize, random: &mut Random) -> Vec<usize> {
    if wanted >= levels.len() {
        return levels;
    }
    let [rising, falling] = [0, 1].map(|first| levels.iter().copied().skip(first).step_by(2));
    random.evenly_spaced(rising.chain(falling.rev()).collect(), wanted)
}
