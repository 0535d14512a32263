//! The runs that a search rearranges. Only new runs swap values, so every factor stays Latin.

use std::ops::Range;

use crate::common::parallel;
use crate::common::random::Random;
use crate::common::vector::LANES;
use crate::designs::latin::Design;
use crate::designs::latin::cube::{Kind, unit_ranks};
use crate::designs::latin::space::levels::Weights;
use crate::designs::latin::stages::Stages;

/// A factor that is not constant, with every run's coordinate in it, as the optimisation of a
/// design holds it.
#[derive(Clone)]
pub(super) struct Axis {
    pub factor: usize,
    pub kind: Kind,
    /// How many runs were made before this factor was added. Those runs come first, and their
    /// coordinates in this factor mean nothing.
    pub before: usize,
    /// The coordinate of each run in this factor, padded with zeros to a multiple of `LANES`, the
    /// SIMD width.
    pub places: Vec<f32>,
    /// The permutation that the search has applied to this factor: for each run, the run that held
    /// its present value when the search began.
    sources: Vec<u32>,
    /// In how many of the first stages annealing may swap this factor's values. In any later stages
    /// the factor is part of a lattice.
    pub loose_stages: usize,
}

impl Axis {
    #[inline]
    pub(super) fn swap(&mut self, [a, b]: [usize; 2]) {
        self.places.swap(a, b);
        self.sources.swap(a, b);
    }

    /// Reorders the values among `runs`, so that a run with a smaller `key` has a smaller value.
    pub(super) fn arrange(&mut self, runs: Range<usize>, key: impl Fn(usize) -> f64) {
        let runs = runs.start.max(self.before)..runs.end;
        let mut takers: Vec<_> = runs.clone().map(|run| (key(run), run)).collect();
        takers.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.hand_out(runs, takers.into_iter().map(|(_, run)| run));
    }

    /// Reorders the values among `runs`, so that a run with a lower stratum has a smaller value.
    /// `of_runs` gives each run a different one of `strata` strata, so no sort of them is needed.
    pub(super) fn arrange_by_strata(
        &mut self,
        runs: Range<usize>,
        of_runs: impl Iterator<Item = usize>,
        strata: usize,
    ) {
        const NOBODY: u32 = u32::MAX;
        let mut takers = vec![NOBODY; strata];
        runs.clone().zip(of_runs).for_each(|(run, stratum)| takers[stratum] = run as u32);
        self.hand_out(
            runs,
            takers.into_iter().filter(|&run| run != NOBODY).map(|run| run as usize),
        );
    }

    /// Gives the values of `runs`, from the least to the greatest, to the runs that `takers` lists.
    fn hand_out(&mut self, runs: Range<usize>, takers: impl Iterator<Item = usize>) {
        let mut values: Vec<_> = runs.map(|run| (self.places[run], self.sources[run])).collect();
        values.sort_unstable_by_key(|&(place, source)| {
            u64::from(sortable_bits(place)) << 32 | u64::from(source)
        });
        for (run, value) in takers.zip(values) {
            (self.places[run], self.sources[run]) = value;
        }
    }

    /// Ranks the `runs`, which must be in rising order, by their values in this factor. Returns a
    /// list of length `all` with the rank of each ranked run, and 0 for every other run. The ranks
    /// are centred and scaled to a vector of length 1.
    pub(super) fn unit_ranks(&self, runs: &[usize], all: usize) -> Vec<f64> {
        let runs = &runs[runs.partition_point(|&run| run < self.before)..];
        let ranks = unit_ranks(runs.iter().map(|&run| f64::from(self.places[run])).collect());
        let mut column = vec![0.0; all];
        runs.iter().zip(ranks).for_each(|(&run, rank)| column[run] = rank);
        column
    }
}

#[derive(Clone)]
pub(super) struct Points {
    pub axes: Vec<Axis>,
    /// The new runs, which come last. Only these runs may swap values.
    pub new: Range<usize>,
    /// For a design that is run in batches, called stages: the stage of each run, and the total
    /// number of runs at the end of each stage. Values are swapped only within a stage.
    pub stages: Vec<u8>,
    pub sizes: Vec<usize>,
}

impl Points {
    pub(super) fn of(old: &Design, stages: &Stages, new_values: &[f64]) -> Self {
        let added = old.with_values(new_values);
        let new = old.runs()..old.runs() + added.runs();
        let axis = |factor| {
            let places =
                [old, &added].into_iter().flat_map(|part| part.steady_column(factor).places);
            let mut places: Vec<f32> = places.map(|place| place as f32).collect();
            places.resize(new.end.next_multiple_of(LANES), 0.0);
            let kind = Kind::of(old.scale(factor));
            let sources = (0..new.end as u32).collect();
            Axis {
                factor,
                kind,
                before: old.before(factor),
                places,
                sources,
                loose_stages: stages.sizes.len(),
            }
        };
        let axes = parallel::each(old.varying(), new.end, axis);
        Self { axes, new, stages: stages.of_runs(), sizes: stages.sizes.clone() }
    }

    /// Spreads out the runs that share a value of a discrete factor, if the factor's values are not
    /// equally likely. Each value owns an interval of the range 0 to 1, as wide as its probability.
    /// The runs with that value get evenly spaced coordinates in the interval.
    ///
    /// If they all stood at the middle of the interval, the search would never put rare values of
    /// two factors in the same run. Once spread out, rare values meet as often as their
    /// probabilities imply.
    pub(super) fn spread_uneven_levels(
        &mut self,
        old: &Design,
        new_values: &[f64],
        random: &mut Random,
    ) {
        let added = old.with_values(new_values);
        for axis in &mut self.axes {
            let levels = old.scale(axis.factor).levels();
            let Some(levels) = levels.filter(|levels| levels.weights != Weights::Even) else {
                continue;
            };
            let values = old.column(axis.factor).chain(added.column(axis.factor));
            let key = |(run, value)| {
                ((run >= self.new.start, self.stages[run], levels.level(value)), run)
            };
            let mut runs: Vec<_> = values.enumerate().skip(axis.before).map(key).collect();
            random.shuffle(&mut runs);
            runs.sort_by_key(|&(key, _)| key);
            for equal in runs.chunk_by(|a, b| a.0 == b.0) {
                let (.., level) = equal[0].0;
                let offset = random.share();
                let [low, high] = [level, level + 1].map(|level| levels.cut(level));
                for (index, &(_, run)) in equal.iter().enumerate() {
                    let depth = (index as f64 + offset) / equal.len() as f64;
                    axis.places[run] = (low + depth * (high - low) - 0.5) as f32;
                }
            }
        }
    }

    /// The index range of the new runs in each stage (batch of runs) that has any.
    pub(super) fn batches(&self) -> Vec<Range<usize>> {
        stretches(self.new.start, &self.stages[self.new.clone()])
    }

    pub(super) fn runs(&self) -> usize {
        self.new.end
    }

    /// Whether any factor is part of a lattice in any stage.
    pub(super) fn has_lattice(&self) -> bool {
        self.axes.iter().any(|axis| axis.loose_stages < self.sizes.len())
    }

    /// A copy without the last stages, if every factor is part of a lattice in those. Returns `None`
    /// if that leaves no new runs.
    pub(super) fn loose_part(&self) -> Option<Self> {
        let stages = self.axes.iter().map(|axis| axis.loose_stages).max()?;
        let is_later = |&run: &usize| usize::from(self.stages[run]) >= stages;
        let end = self.new.clone().find(is_later).unwrap_or(self.new.end);
        if end == self.new.start {
            return None;
        }
        let mut part = self.clone();
        part.new.end = end;
        part.stages.truncate(end);
        part.sizes.truncate(stages);
        for axis in &mut part.axes {
            axis.places.truncate(end);
            axis.places.resize(end.next_multiple_of(LANES), 0.0);
            axis.sources.truncate(end);
        }
        Some(part)
    }

    /// Takes over the arrangement of a copy that [`Points::loose_part`] made.
    pub(super) fn take_back(&mut self, part: &Self) {
        let runs = part.runs();
        for (axis, arranged) in self.axes.iter_mut().zip(&part.axes) {
            axis.places[..runs].copy_from_slice(&arranged.places[..runs]);
            axis.sources[..runs].copy_from_slice(&arranged.sources);
        }
    }

    /// Shuffles each factor's values among the new runs, separately within each stage (batch of
    /// runs) in which the factor is loose.
    pub(super) fn shuffle(&mut self, random: &mut Random) {
        for batch in self.batches() {
            let stage = usize::from(self.stages[batch.start]);
            for axis in self.axes.iter_mut().filter(|axis| stage < axis.loose_stages) {
                for (last, choices) in batch.clone().zip(1..) {
                    axis.swap([last, batch.start + random.below(choices) as usize]);
                }
            }
        }
    }

    /// Applies the search's swaps to `new_values`, which must still be in their original order.
    pub(super) fn write(&self, new_values: &mut [f64]) {
        let width = new_values.len() / self.new.len();
        let columns = parallel::each(self.axes.iter(), self.new.len(), |axis| {
            let dealt: Vec<f64> = new_values.chunks(width).map(|run| run[axis.factor]).collect();
            let sources = axis.sources[self.new.clone()].iter();
            sources.map(|&source| dealt[source as usize - self.new.start]).collect::<Vec<_>>()
        });
        for (index, run) in new_values.chunks_mut(width).enumerate() {
            for (axis, column) in self.axes.iter().zip(&columns) {
                run[axis.factor] = column[index];
            }
        }
    }
}

/// A whole number that rises with `place`. Sorting by it is faster than comparing floats.
fn sortable_bits(place: f32) -> u32 {
    if place.is_sign_negative() { !place.to_bits() } else { place.to_bits() | 1 << 31 }
}

/// Splits the list `stages` into stretches of equal entries, and returns the index range of each
/// stretch. The first entry has the index `start`.
pub(super) fn stretches(mut start: usize, stages: &[u8]) -> Vec<Range<usize>> {
    let stretch = |same: &[u8]| {
        start += same.len();
        start - same.len()..start
    };
    stages.chunk_by(|a, b| a == b).map(stretch).collect()
}
