//! The search for a good design. `docs/algorithms.md` explains it.

#![expect(clippy::inline_always, reason = "`vector::widest` reaches only what is inlined into it")]

mod anneal;
mod budget;
mod chains;
mod correlate;
mod discrepancy;
mod lattice;
mod maximin;
mod maxpro;
mod pairs;
mod periodic;
mod points;
#[cfg(test)]
mod tests;
mod weights;

use super::cube::{dot, unit_ranks};
use super::stages::Stages;
use super::{Criterion, Design, Error, Sampler};
use crate::random::Random;
use budget::{Budget, Meter};
use chains::{Chains, Start};
use correlate::{Correlations, Targets};
use discrepancy::Discrepancy;
use maximin::Maximin;
use maxpro::MaxPro;
use points::{Axis, Points};

/// What a sampler asks for, checked against the factors.
pub(super) struct Search<'a> {
    pub sampler: &'a Sampler,
    targets: Targets,
}

impl<'a> Search<'a> {
    pub(super) fn new(design: &Design, sampler: &'a Sampler) -> Result<Self, Error> {
        sampler.check_effort()?;
        Ok(Self { sampler, targets: Targets::new(design, &sampler.correlations)? })
    }

    /// Rearranges each factor's new values, within each stage.
    pub(super) fn run(
        &self,
        old: &Design,
        stages: &Stages,
        new_values: &mut [f64],
        random: &mut Random,
    ) {
        let Sampler { criterion, effort, ref watcher, .. } = *self.sampler;
        let is_idle = criterion == Criterion::None && self.targets.is_empty();
        if is_idle || new_values.len() < 2 * old.factors.len() || old.varying().count() < 2 {
            return;
        }
        let mut points = Points::of(old, stages, new_values);
        let counts_all = criterion == Criterion::Correlation;
        let is_tied = |axis: &Axis| {
            axis.kind.is_ordered() && (counts_all || self.targets.involves(axis.factor))
        };
        let tied = points.axes.iter().filter(|axis| is_tied(axis)).count();
        let spreading = Budget::of_pairs(&points, criterion, effort);
        let tying = Budget::of_correlations(&points, tied, criterion, effort);
        let meter = Meter::new(watcher.as_deref(), spreading.work + tying.work);

        // Runs are spread as if the factors were independent, and only then made to go together.
        let old_axes = self.targets.unmix_old(&mut points);
        let chains = Chains { budget: &spreading, meter: &meter };
        points = match criterion {
            Criterion::None => points,
            Criterion::Discrepancy | Criterion::Correlation => {
                chains.spread(points, Discrepancy::new, Start::Lattice, random)
            }
            Criterion::MaxPro => chains.spread(points, MaxPro::new, Start::Lattice, random),
            Criterion::Maximin => chains.spread(points, Maximin::new, Start::Periodic, random),
        };
        self.targets.mix_new(&mut points, &old_axes);

        let axes = points.axes.extract_if(.., |axis| is_tied(axis)).collect();
        let tied = points.with(axes);
        let energy = |points: &Points| Correlations::new(points, &self.targets, counts_all);
        let tied = Chains { budget: &tying, meter: &meter }.mend(tied, energy, random);
        points.write(new_values);
        tied.write(new_values);
    }

    /// What each correlation that was asked for comes to.
    pub(super) fn reached(&self, old: &Design, new_values: &[f64]) -> Vec<f64> {
        let parts = [*old, old.with_values(new_values)];
        let ranks =
            |factor| unit_ranks(parts.iter().flat_map(|part| part.cube_column(factor).places));
        let reached = |&([a, b], _): &([usize; 2], f64)| dot(&ranks(a), &ranks(b)).clamp(-1.0, 1.0);
        self.sampler.correlations.iter().map(reached).collect()
    }
}
