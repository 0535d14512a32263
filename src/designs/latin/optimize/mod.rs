//! The search for a good design, which rearranges each factor's values among the new runs, to
//! spread the runs out and to reach the wanted correlations.
//!
//! By default the runs become a [`lattice`] where they can. Simulated annealing does the rest:
//! small designs, the factors that a lattice has no room for, runs that join other designs,
//! correlations, and the other criteria. `docs/algorithms.md` explains both.

#![expect(clippy::inline_always, reason = "`vector::widest` reaches only what is inlined into it")]

mod anneal;
mod budget;
mod chains;
mod confined;
mod correlate;
mod discrepancy;
mod lattice;
mod likeness;
mod maximin;
mod maxpro;
mod neighbours;
mod pairs;
mod periodic;
mod points;
#[cfg(test)]
mod tests;
mod weights;
mod wraparound;

use std::collections::HashSet;

use super::cube::Kind;
use super::fold::Folds;
use super::space::region::Region;
use super::space::region::pool::Pool;
use super::stages::Stages;
use super::{Criterion, Design, Error, Sampler, confine};
use crate::common::random::Random;
use budget::{Budget, Meter};
use chains::{Chains, Start};
use confined::Confined;
use correlate::{Correlations, Targets};
use discrepancy::Discrepancy;
use lattice::{Lattices, Shape};
use likeness::{Likeness, Model};
use maximin::Maximin;
use maxpro::MaxPro;
use points::{Axis, Points};
use wraparound::Wraparound;

/// The most factors whose correlations among the existing runs are preserved when runs are added to
/// a design. The cost of completing the correlation matrix grows with the fourth power of the
/// number of factors.
const MAX_KEPT_FACTORS: usize = 40;

/// The fewest runs in each stage for which a lattice for each stage gives better estimates than
/// annealing all the stages together.
const MIN_STAGE_RUNS: usize = 200;

/// If every factor is discrete, annealing gives better estimates than a lattice up to about this
/// many runs, because it can make each pair of values occur exactly as often as it should.
const MAX_ANNEALED_DISCRETE: usize = 300;

/// The optimisation of a design's new runs, as a `Sampler` configures it, after the requested
/// correlations were checked against the factors.
pub(super) struct Search<'a> {
    pub sampler: &'a Sampler,
    /// The correlations among the existing runs that the new runs should preserve, each as a pair
    /// of factors and a target value. Without these targets, the new runs would cancel those
    /// correlations.
    pub kept: Vec<([usize; 2], f64)>,
    targets: Targets,
    /// The source of points of the design's region, if it has one.
    pub pool: Option<&'a Pool>,
}

impl<'a> Search<'a> {
    pub(super) fn new(design: &Design<'a>, sampler: &'a Sampler) -> Result<Self, Error> {
        sampler.check_effort()?;
        if design.region.is_some() {
            sampler.check_suits_region()?;
        }
        let pool = design.region.map(Region::pool).transpose()?;
        let asked = Targets::new(design, &sampler.correlations)?;
        let mut kept = match sampler.criterion {
            Criterion::None => Vec::new(),
            // A region brings correlations of its own, which new runs get anyway.
            _ if pool.is_some() => Vec::new(),
            _ => design.evident_correlations(&sampler.correlations),
        };
        let mut factors = HashSet::new();
        kept.retain(|(pair, _)| {
            factors.extend(*pair);
            factors.len() <= MAX_KEPT_FACTORS
        });
        // If no design can have both the requested and the old correlations, the requested win.
        Ok(match Targets::new(design, &[&sampler.correlations[..], &kept].concat()) {
            Ok(targets) => Self { sampler, kept, targets, pool },
            Err(_) => Self { sampler, kept: Vec::new(), targets: asked, pool },
        })
    }

    /// Whether the search has a target for the correlation between this factor and any other
    /// factor.
    pub(super) fn ties(&self, factor: usize) -> bool {
        self.targets.involves(factor)
    }

    /// Optimises the design by rearranging each factor's values among the new runs. A value moves
    /// only within its stage, the batch of runs that are added together. `folds` tells where the
    /// values came from, if they were dealt from folds.
    pub(super) fn run(
        &self,
        old: &Design,
        stages: &Stages,
        folds: Option<&Folds>,
        new_values: &mut [f64],
        random: &mut Random,
    ) {
        let Sampler { criterion, effort, ref watcher, .. } = *self.sampler;
        if let Some(pool) = self.pool {
            confine::arrange(old, pool, stages, new_values, random);
        }
        let is_idle = criterion == Criterion::None && self.targets.is_empty();
        if is_idle || new_values.len() < 2 * old.factors.len() || old.varying().count() < 2 {
            return;
        }
        let mut points = Points::of(old, stages, new_values);
        if let Some(pool) = self.pool {
            if criterion == Criterion::Wraparound {
                points.spread_uneven_levels(old, new_values, random);
            }
            return self.spread_within(pool, points, new_values, random).write(new_values);
        }
        let budget = Budget::of_pairs(&points, criterion, effort);
        let meter = Meter::new(watcher.as_deref(), budget.work + self.tying(&points).work);

        // The runs are first spread out as if the factors were independent. The correlations are
        // imposed afterwards.
        if criterion == Criterion::Wraparound {
            points.spread_uneven_levels(old, new_values, random);
            if self.targets.is_empty() {
                self.lay_lattice(&mut points, folds, &budget, &meter, random);
            }
        }
        self.targets.unmix_old(&mut points);
        let chains = Chains { budget: &budget, meter: &meter };
        points = match criterion {
            _ if points.has_lattice() => self.complete_lattice(points, &meter, random),
            Criterion::None => points,
            Criterion::Wraparound => chains.spread(points, Wraparound::new, Start::Lattice, random),
            Criterion::Discrepancy | Criterion::Correlation => {
                chains.spread(points, Discrepancy::new, Start::Lattice, random)
            }
            Criterion::MaxPro => chains.spread(points, MaxPro::new, Start::Lattice, random),
            Criterion::Maximin => chains.spread(points, Maximin::new, Start::Periodic, random),
        };
        self.targets.mix_new(&mut points);
        points.write(new_values);
        if criterion == Criterion::Correlation || !self.targets.is_empty() {
            self.tie(Points::of(old, stages, new_values), &meter, new_values, random);
        }
    }

    /// Spreads runs that are all in the region of `pool`, by swaps that keep them there.
    fn spread_within(
        &self,
        pool: &Pool,
        points: Points,
        new_values: &[f64],
        random: &mut Random,
    ) -> Points {
        let Sampler { criterion, effort, ref watcher, .. } = *self.sampler;
        let rules = pool.rules();
        let is_default = criterion == Criterion::Wraparound;
        let model = is_default.then(|| Model::draw(pool, points.runs(), random)).flatten();
        let budget = match &model {
            Some(model) => Budget::of_likeness(&points, model.points, effort),
            None => Budget::of_pairs(&points, criterion, effort),
        };
        let chains =
            Chains { budget: &budget, meter: &Meter::new(watcher.as_deref(), budget.work) };
        match (criterion, &model) {
            (_, Some(model)) => {
                let energy =
                    |of: &Points| Confined::new(Likeness::new(of, model), rules, of, new_values);
                chains.reheat(points, energy, random)
            }
            (Criterion::Maximin, _) => {
                let energy = |of: &Points| Confined::new(Maximin::new(of), rules, of, new_values);
                chains.reheat(points, energy, random)
            }
            (Criterion::MaxPro, _) => {
                let energy = |of: &Points| Confined::new(MaxPro::new(of), rules, of, new_values);
                chains.reheat(points, energy, random)
            }
            _ => points,
        }
    }

    /// Arranges the new runs as a folded lattice, if that gives better estimates than annealing
    /// within `budget` would, and notes the stages in which each factor stays loose.
    fn lay_lattice(
        &self,
        points: &mut Points,
        folds: Option<&Folds>,
        budget: &Budget,
        meter: &Meter,
        random: &mut Random,
    ) {
        let is_all_discrete = points.axes.iter().all(|axis| axis.kind != Kind::Continuous);
        if is_all_discrete && points.runs() <= MAX_ANNEALED_DISCRETE {
            return;
        }
        let work = budget::lattice_work(self.sampler.effort);
        let lattices = Lattices { shape: Shape::Folded, work, meter };
        // Annealing can make up for what the old runs got wrong, which a lattice of new runs
        // cannot. So with old runs, such a lattice is only for a design too large to anneal.
        let suits_each_stage = (points.new.start == 0 || budget.chains == 0)
            && points.batches().iter().all(|runs| runs.len() >= MIN_STAGE_RUNS);
        let loose_stages = folds
            .and_then(|folds| lattices.nested(points, folds, random))
            .or_else(|| suits_each_stage.then(|| lattices.one_for_each_stage(points, random)));
        for (axis, loose_stages) in points.axes.iter_mut().zip(loose_stages.unwrap_or_default()) {
            axis.loose_stages = loose_stages;
        }
    }

    /// Anneals the values that a lattice had no room for, and moves close runs apart.
    fn complete_lattice(&self, mut points: Points, meter: &Meter, random: &mut Random) -> Points {
        if let Some(loose) = points.loose_part() {
            let budget = Budget::of_pairs(&loose, Criterion::Wraparound, self.sampler.effort);
            let chains = Chains { budget: &budget, meter };
            points.take_back(&chains.spread(loose, Wraparound::new, Start::Random, random));
        }
        neighbours::part(&mut points);
        points
    }

    /// Brings the correlations back to their targets, after other swaps have moved them.
    pub(super) fn retie(
        &self,
        old: &Design,
        stages: &Stages,
        new_values: &mut [f64],
        random: &mut Random,
    ) {
        self.tie(Points::of(old, stages, new_values), &Meter::new(None, 0.0), new_values, random);
    }

    /// Swaps values between new runs until the factors' correlations are near their targets, or the
    /// limit on work is reached.
    fn tie(&self, mut points: Points, meter: &Meter, new_values: &mut [f64], random: &mut Random) {
        let budget = self.tying(&points);
        points.axes.retain(|axis| self.is_tied(axis));
        let counts_all = self.sampler.criterion == Criterion::Correlation;
        let energy = |points: &Points| Correlations::new(points, &self.targets, counts_all);
        Chains { budget: &budget, meter }.mend(points, energy, random).write(new_values);
    }

    fn is_tied(&self, axis: &Axis) -> bool {
        let counts_all = self.sampler.criterion == Criterion::Correlation;
        axis.kind.is_ordered() && (counts_all || self.ties(axis.factor))
    }

    /// How much work the search may spend on bringing the factors' correlations to their targets.
    fn tying(&self, points: &Points) -> Budget {
        let tied = points.axes.iter().filter(|axis| self.is_tied(axis)).count();
        Budget::of_correlations(points, tied, self.sampler.criterion, self.sampler.effort)
    }
}
