//! Brings the new runs of one stage into a region, in ways that keep every factor Latin.
//!
//! A run that is outside swaps a value with another run, or a value moves within its stratum. The
//! change stays if it does not add to the runs' violations. Swaps are tried alone at first, because
//! the place that a value was dealt within its stratum makes estimates more accurate.

use super::rooms;
use crate::common::random::Random;
use crate::designs::latin::Design;
use crate::designs::latin::space::region::rules::Rules;
use crate::designs::latin::space::scale::Scale;

/// The search takes up to `STEPS_PER_VALUE` steps for each value, and `STEPS_PER_SMALL_VALUE` more
/// for each of the first `SMALL_VALUES`.
const STEPS_PER_VALUE: usize = 30;
const STEPS_PER_SMALL_VALUE: usize = 3000;
const SMALL_VALUES: usize = 500;

/// Values may move within their strata once one in this many of the steps is spent.
const PATIENCE: usize = 20;

/// One in this many swaps is kept even if it adds a violation, to get out of a dead end. None is in
/// the last quarter of the steps.
const RECKLESS: u32 = 500;

pub(super) struct Batch<'a> {
    rules: &'a Rules,
    /// The runs' values, run after run.
    values: &'a mut [f64],
    columns: Vec<Column<'a>>,
    violations: Vec<f64>,
    /// The runs that are outside, and perhaps some that have since come inside.
    outside: Vec<usize>,
}

/// A factor that the constraints read. A value's *rank* is its position in rising order.
struct Column<'a> {
    factor: usize,
    scale: Scale<'a>,
    /// For each rank, the run that has that value, and the ends between which the value may move.
    holders: Vec<usize>,
    ends: Vec<[f64; 2]>,
    /// For each run, the rank of its value.
    ranks: Vec<usize>,
}

impl<'a> Batch<'a> {
    /// `sizes_of` gives the numbers of strata at which a factor's values must keep their strata.
    pub(super) fn new(
        old: &Design<'a>,
        rules: &'a Rules,
        values: &'a mut [f64],
        sizes_of: impl Fn(usize) -> Vec<usize>,
    ) -> Self {
        let width = old.factors.len();
        let violations: Vec<f64> =
            values.chunks_mut(width).map(|run| rules.violation(run)).collect();
        let runs = 0..violations.len();
        let column = |&factor: &usize| {
            let value = |&run: &usize| values[run * width + factor];
            let mut holders: Vec<usize> = runs.clone().collect();
            holders.sort_by(|a, b| value(a).total_cmp(&value(b)));
            let mut ranks = vec![0; holders.len()];
            holders.iter().enumerate().for_each(|(rank, &run)| ranks[run] = rank);
            let rising: Vec<f64> = holders.iter().map(value).collect();
            let scale = old.scale(factor);
            Column {
                factor,
                scale,
                ends: rooms::ends(scale, &rising, &sizes_of(factor)),
                holders,
                ranks,
            }
        };
        let columns = rules.bound.iter().map(column).collect();
        let outside = runs.filter(|&run| violations[run] > 0.0).collect();
        Self { rules, values, columns, violations, outside }
    }

    /// Searches until every run is inside, or the steps run out.
    pub(super) fn settle(mut self, random: &mut Random) {
        let values = self.violations.len() * self.columns.len();
        let steps = STEPS_PER_VALUE * values + STEPS_PER_SMALL_VALUE * values.min(SMALL_VALUES);
        for step in 0..steps {
            let Some(run) = self.pick_outside(random) else { return };
            let column = pick(self.columns.len(), random);
            let partner = self.columns[column].partner(run, random);
            match random.below(4) {
                0 if step > steps / PATIENCE => self.shift(run, column, random),
                // Moving a neighbour's values may make room for a swap.
                1 if step > steps / PATIENCE => {
                    self.shift(partner, pick(self.columns.len(), random), random);
                }
                _ => {
                    let is_reckless = step < steps / 4 * 3 && random.below(RECKLESS) == 0;
                    self.swap([run, partner], column, is_reckless);
                }
            }
        }
    }

    fn pick_outside(&mut self, random: &mut Random) -> Option<usize> {
        while !self.outside.is_empty() {
            let at = pick(self.outside.len(), random);
            if self.violations[self.outside[at]] > 0.0 {
                return Some(self.outside[at]);
            }
            self.outside.swap_remove(at);
        }
        None
    }

    fn run(&mut self, run: usize) -> &mut [f64] {
        let width = self.rules.domains.len();
        &mut self.values[run * width..][..width]
    }

    fn violation(&mut self, run: usize) -> f64 {
        self.rules.violation(self.run(run))
    }

    /// Swaps the values of two runs in one column, unless that adds to their violations. The first
    /// run is outside.
    fn swap(&mut self, [a, b]: [usize; 2], column: usize, is_reckless: bool) {
        let cell = |run: usize| run * self.rules.domains.len() + self.columns[column].factor;
        let [cell_a, cell_b] = [a, b].map(cell);
        self.values.swap(cell_a, cell_b);
        let after = [a, b].map(|run| self.violation(run));
        // Rounding must not stop a swap that only hands a violation on to another run.
        let allowed = (self.violations[a] + self.violations[b]) * (1.0 + 1e-9);
        if after[0] + after[1] > allowed && !is_reckless {
            return self.values.swap(cell_a, cell_b);
        }
        if self.violations[b] <= 0.0 && after[1] > 0.0 {
            self.outside.push(b);
        }
        [self.violations[a], self.violations[b]] = after;
        let Column { holders, ranks, .. } = &mut self.columns[column];
        holders.swap(ranks[a], ranks[b]);
        ranks.swap(a, b);
    }

    /// Moves a run's value within its strata, unless that adds to the run's violation.
    fn shift(&mut self, run: usize, column: usize, random: &mut Random) {
        let Column { factor, scale, ref ends, ref ranks, .. } = self.columns[column];
        let [low, high] = ends[ranks[run]];
        let value = self.run(run)[factor];
        // Short moves find the way into a thin region.
        let reach = (high - low) / f64::from(1_u32 << (2 * random.below(3).pow(2)));
        let [low, high] = [low.max(value - reach), high.min(value + reach)];
        let moved = low + random.share() * (high - low);
        self.run(run)[factor] =
            scale.levels().map_or(moved, |levels| levels.value(levels.level(moved)));
        let after = self.violation(run);
        if after <= self.violations[run] {
            self.violations[run] = after;
        } else {
            self.run(run)[factor] = value;
        }
    }
}

impl Column<'_> {
    /// A random run whose value is near in rank to that of `run`. Every scale of nearness is
    /// equally likely.
    fn partner(&self, run: usize, random: &mut Random) -> usize {
        let runs = self.holders.len();
        let reach = 1 << random.below(runs.ilog2() + 2);
        let first = self.ranks[run].saturating_sub(reach);
        let end = runs.min(self.ranks[run] + reach + 1);
        self.holders[first + pick(end - first, random)]
    }
}

fn pick(choices: usize, random: &mut Random) -> usize {
    random.below(choices as u32) as usize
}
