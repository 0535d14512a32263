//! Keeps new runs away from the points at which runs have failed.

use std::collections::HashSet;
use std::ops::Range;

use super::cube::{spacing, squared_distance};
use super::stages::Stages;
use super::{Criterion, Design, Sampler};
use crate::common::random::Random;

/// Limits the work of keeping new runs away from failed runs: the most differences between a new
/// value and a failed run's value to compute.
const MAX_TERMS: usize = 200_000_000;

/// The work of measuring one rank correlation or testing a region, for each run, in the unit of
/// `MAX_TERMS`.
const RANKING_TERMS: usize = 50;

/// In the search that moves new runs away from failed runs, how many other runs each run tries to
/// swap a value with, for each factor in one pass.
const PARTNERS: usize = 32;
/// How many starting arrangements are tried in the search that moves new runs away from failed
/// runs, when the new runs only replace the failed ones.
const ATTEMPTS: usize = 32;

/// A run is *near* a failed run if their distance is below this fraction of the typical distance
/// between neighbouring runs.
const BERTH: f64 = 0.7;

/// To keep new runs away from failed ones, a correlation that was asked for may be missed by this
/// much.
const MAX_MISS: f64 = 0.03;

/// Moves new runs away from failed runs, by swapping values within each stage. No swap is made that
/// would spoil a correlation that the sampler asks for, or take a run out of the design's region.
///
/// Normally, swaps are made only for the runs that are near a failed run. But a stage's runs go as
/// far from the failed runs as they can if both of these hold: the stage adds no more runs than
/// have failed, and the sampler has no criterion, correlations or region to meet.
pub(super) fn avoid(
    old: &Design,
    stages: &Stages,
    sampler: &Sampler,
    new_values: &mut [f64],
    random: &mut Random,
) {
    let failed = old.with_values(old.past.failed);
    let width = old.varying().count();
    let added = old.with_values(new_values);
    let terms = (added.runs() * width).saturating_mul(failed.runs());
    if width < 2 || !(1..MAX_TERMS).contains(&terms) {
        return;
    }
    let is_guarded = !sampler.correlations.is_empty() || old.region.is_some();
    let is_free = sampler.criterion == Criterion::None && !is_guarded;
    let places = added.steady_rows();
    let failed_places = failed.steady_rows();
    let berth = BERTH * spacing(stages.last() as f64, width);
    let misses = |new_values: &[f64]| -> Vec<f64> {
        let reached = old.correlations_with(new_values, &sampler.correlations);
        reached
            .iter()
            .zip(&sampler.correlations)
            .map(|(got, (_, asked))| (got - asked).abs())
            .collect()
    };
    let allowed: Vec<f64> = misses(new_values).iter().map(|miss| miss.max(MAX_MISS)).collect();
    let mut budget = MAX_TERMS;
    for batch in stages.batches() {
        let goes_far = is_free && batch.len() <= failed.runs();
        let spoils_nothing = |sources: &[usize]| {
            let mut values = new_values.to_vec();
            rearrange(old, &mut values, batch.clone(), sources);
            match old.region {
                Some(region) => {
                    values.chunks_mut(old.factors.len()).all(|run| region.rules.admit(run))
                }
                None => misses(&values).iter().zip(&allowed).all(|(miss, allowed)| miss <= allowed),
            }
        };
        let guard = Guard {
            allows: &spoils_nothing,
            cost: RANKING_TERMS * stages.last() * sampler.correlations.len().max(1),
        };
        let mut field = Field {
            failed: &failed_places,
            width,
            reach: if goes_far { width as f64 } else { berth * berth },
            guard: is_guarded.then_some(guard),
            budget,
        };
        let attempts = if goes_far { ATTEMPTS } else { 1 };
        let sources = field.farthest(&places, batch.clone(), attempts, random);
        budget = field.budget;
        rearrange(old, new_values, batch, &sources);
    }
}

/// Rearranges the values of the new `runs`. `sources` has an entry for each of those runs and each
/// factor that varies, which names the run among them from which the value is taken.
fn rearrange(old: &Design, new_values: &mut [f64], runs: Range<usize>, sources: &[usize]) {
    let width = old.factors.len();
    let factors: Vec<usize> = old.varying().collect();
    let batch = &mut new_values[runs.start * width..runs.end * width];
    let dealt = batch.to_vec();
    for (run, sources) in batch.chunks_mut(width).zip(sources.chunks(factors.len())) {
        for (&factor, source) in factors.iter().zip(sources) {
            run[factor] = dealt[source * width + factor];
        }
    }
}

/// How many new runs share every stratum with some failed run, or are near one.
pub(super) fn retries(old: &Design, new_values: &[f64], strata: usize) -> usize {
    let width = old.varying().count();
    if old.past.failed.is_empty() || width == 0 {
        return 0;
    }
    let cells = |values| {
        let runs = old.with_values(values);
        let of_factor = |factor| runs.steady_column(factor).cells(strata - old.before(factor));
        let columns: Vec<Vec<u64>> = old.varying().map(of_factor).collect();
        (0..runs.runs()).map(move |run| columns.iter().map(|cells| cells[run]).collect())
    };
    let failed: HashSet<Vec<u64>> = cells(old.past.failed).collect();
    let [places, failed_places] =
        [new_values, old.past.failed].map(|values| old.with_values(values).steady_rows());
    let can_measure = (places.len() / width).saturating_mul(failed_places.len()) < MAX_TERMS;
    let berth = BERTH * spacing(strata as f64, width);
    let is_near = |point: &[f64]| {
        let mut failed = failed_places.chunks_exact(width);
        can_measure && failed.any(|failed| squared_distance(point, failed) < berth * berth)
    };
    let runs = cells(new_values).zip(places.chunks_exact(width));
    runs.filter(|(cell, places)| failed.contains(cell) || is_near(places)).count()
}

/// A penalty on new runs for lying near failed runs, called their *push*, and the state of the
/// search that lowers it.
struct Field<'a> {
    failed: &'a [f64],
    width: usize,
    /// The squared distance beyond which a new run is not penalized for being near a failed run.
    reach: f64,
    guard: Option<Guard<'a>>,
    budget: usize,
}

/// A test that each swap must pass before it is kept.
#[derive(Clone, Copy)]
struct Guard<'a> {
    /// Takes the `sources` of a [`Batch`].
    allows: &'a dyn Fn(&[usize]) -> bool,
    /// What one test takes from the budget.
    cost: usize,
}

/// One way to assign the values drawn for a stage to its new runs, listed run after run.
#[derive(Clone)]
struct Batch {
    places: Vec<f64>,
    /// For each value, the index of the new run that held it before any swaps.
    sources: Vec<usize>,
}

impl Batch {
    fn swap(&mut self, [a, b]: [usize; 2]) {
        self.places.swap(a, b);
        self.sources.swap(a, b);
    }
}

impl Field<'_> {
    /// Moves `runs` away from the failed runs, by swapping each factor's values among them. The
    /// search starts `attempts` times, and the best arrangement is kept.
    ///
    /// The returned list has an entry for each run and each factor. An entry names the run from
    /// which that value was taken.
    fn farthest(
        &mut self,
        places: &[f64],
        runs: Range<usize>,
        attempts: usize,
        random: &mut Random,
    ) -> Vec<usize> {
        let width = self.width;
        let places = places[runs.start * width..runs.end * width].to_vec();
        let mut batch = Batch { sources: (0..places.len()).map(|at| at / width).collect(), places };
        let mut best = (self.descend(&mut batch, random), batch.clone());
        for _ in 1..attempts {
            if self.budget == 0 {
                break;
            }
            for at in width..batch.places.len() {
                let other = random.below((at / width) as u32 + 1) as usize;
                batch.swap([at, other * width + at % width]);
            }
            let push = self.descend(&mut batch, random);
            if push < best.0 {
                best = (push, batch.clone());
            }
        }
        best.1.sources
    }

    /// Swaps values among new runs to lower their total penalty for lying near failed runs, until a
    /// pass finds no such swap or the limit on work is reached. Returns the penalty that remains.
    fn descend(&mut self, batch: &mut Batch, random: &mut Random) -> f64 {
        let width = self.width;
        let runs = batch.places.len() / self.width;
        let mut pushes: Vec<f64> = (0..runs).map(|run| self.push(batch, run)).collect();
        let mut has_gained = true;
        while std::mem::take(&mut has_gained) {
            for (a, factor) in (0..runs * width).map(|at| (at / width, at % width)) {
                let first = random.below(runs as u32) as usize;
                for b in (first..first + PARTNERS.min(runs)).map(|b| b % runs) {
                    if pushes[a] <= 0.0 || self.budget == 0 {
                        break;
                    }
                    let values = [a, b].map(|run| run * width + factor);
                    batch.swap(values);
                    let after = [a, b].map(|run| self.push(batch, run));
                    if after[0] + after[1] < pushes[a] + pushes[b] && self.allows(batch) {
                        [pushes[a], pushes[b]] = after;
                        has_gained = true;
                    } else {
                        batch.swap(values);
                    }
                }
            }
        }
        pushes.iter().sum()
    }

    fn allows(&mut self, batch: &Batch) -> bool {
        self.guard.is_none_or(|guard| {
            self.budget = self.budget.saturating_sub(guard.cost);
            (guard.allows)(&batch.sources)
        })
    }

    /// One new run's penalty for lying near failed runs, summed over those runs. Each term falls
    /// with the 32nd power of the distance, so the nearest failed run dominates.
    fn push(&mut self, batch: &Batch, run: usize) -> f64 {
        self.budget = self.budget.saturating_sub(self.failed.len());
        let point = &batch.places[run * self.width..][..self.width];
        let of_one = |failed| {
            let nearness = self.reach / squared_distance(point, failed).max(1e-12 * self.reach);
            ((0..4).fold(nearness, |power, _| power * power) - 1.0).max(0.0)
        };
        self.failed.chunks_exact(self.width).map(of_one).sum()
    }
}
