//! Runs several annealing chains in parallel, and keeps the best result.

use super::anneal::{Energy, anneal};
use super::budget::{Budget, Heat, Meter};
use super::lattice::{Lattices, Shape};
use super::periodic;
use super::points::Points;
use crate::common::parallel;
use crate::common::random::Random;

/// The kind of design from which an annealing chain starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    Random,
    Lattice,
    Periodic,
    /// The annealing starts from the design as it was passed in, with no rearranging first.
    Given,
    /// As `Given`, but the annealing is hot enough to forget that design.
    Heated,
}

/// The number of new runs above which a search with only one annealing chain starts from a lattice
/// design. Such a chain is short, and is likely to do better from a lattice than from a random
/// design.
const MANY_RUNS: usize = 1000;

/// The share of the annealing's work that is spent on finding a lattice to start from.
const LATTICE_SHARE: f64 = 1.0 / 32.0;

#[derive(Clone, Copy)]
pub(super) struct Chains<'a> {
    pub budget: &'a Budget,
    pub meter: &'a Meter<'a>,
}

impl Chains<'_> {
    /// Spreads a design's runs evenly by simulated annealing.
    ///
    /// Most annealing chains start from a random design. The first chain may start from a regular
    /// design of the kind `pattern`, periodic or lattice. If a periodic design does not suit these
    /// runs, a lattice may be used instead. If the budget is too small for any chain, the runs are
    /// just arranged as a lattice, provided that there are enough of them.
    pub(super) fn spread<E: Energy>(
        self,
        mut points: Points,
        energy: impl Fn(&Points) -> E + Sync,
        pattern: Start,
        random: &mut Random,
    ) -> Points {
        let mut starts = vec![Start::Random; self.budget.chains];
        match &mut starts[..] {
            [first, _, ..] if pattern == Start::Periodic && periodic::suits(&points) => {
                *first = Start::Periodic;
            }
            _ if pattern == Start::Random || !suits_lattice(&points) => {}
            [] => self.start_as_lattice(&mut points, random),
            [only] if pattern == Start::Lattice && points.new.len() > MANY_RUNS => *only = pattern,
            [_] => {}
            [first, ..] => *first = Start::Lattice,
        }
        self.best(points, energy, &starts, random)
    }

    /// Refines a design that is nearly right, by annealing it at a low temperature from its present
    /// arrangement.
    pub(super) fn mend<E: Energy>(
        self,
        points: Points,
        energy: impl Fn(&Points) -> E + Sync,
        random: &mut Random,
    ) -> Points {
        self.best(points, energy, &vec![Start::Given; self.budget.chains], random)
    }

    /// Spreads the runs by annealing them from their present arrangement, for a design that a
    /// shuffle would spoil.
    pub(super) fn reheat<E: Energy>(
        self,
        points: Points,
        energy: impl Fn(&Points) -> E + Sync,
        random: &mut Random,
    ) -> Points {
        self.best(points, energy, &vec![Start::Heated; self.budget.chains], random)
    }

    fn start_as_lattice(self, points: &mut Points, random: &mut Random) {
        let work = self.budget.work * LATTICE_SHARE;
        let lattices = Lattices { shape: Shape::Unfolded, work, meter: self.meter };
        lattices.one_for_each_stage(points, random);
    }

    /// Runs one annealing chain from each of `starts`, and returns the best result. Each chain has
    /// its own seed, so the result does not depend on which thread runs which chain.
    fn best<E: Energy>(
        self,
        points: Points,
        energy: impl Fn(&Points) -> E + Sync,
        starts: &[Start],
        random: &mut Random,
    ) -> Points {
        let Budget { work, schedule, .. } = *self.budget;
        let seeds: Vec<u64> = starts.iter().map(|_| random.bits()).collect();
        let chain = |index: usize| {
            if self.meter.is_stopped() {
                return None;
            }
            let mut points = points.clone();
            let mut random = Random::new(seeds[index]);
            match starts[index] {
                Start::Random => points.shuffle(&mut random),
                Start::Lattice => self.start_as_lattice(&mut points, &mut random),
                Start::Periodic => periodic::arrange(&mut points, work / 4.0, &mut random),
                Start::Given | Start::Heated => {}
            }
            let is_hot = matches!(starts[index], Start::Random | Start::Heated);
            let heat = if is_hot { Heat::Hot } else { Heat::Cold };
            let energy = energy(&points);
            Some(anneal(points, energy, schedule, heat, random, self.meter))
        };
        let each = (work / 16.0) as usize / starts.len().max(1);
        let results = parallel::map(starts.len(), each, chain).into_iter().flatten();
        results.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(points, |(_, best)| best)
    }
}

/// Whether an annealing chain should start from a lattice. With fewer runs, there are too few good
/// steps to give each factor a different one.
fn suits_lattice(points: &Points) -> bool {
    points.new.len() >= 4 * points.axes.len().pow(2)
}
