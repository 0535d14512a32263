//! Some of a design's runs, as a design of their own.

use std::ops::Range;

use super::design::Past;
use super::{Design, Precision};

/// A copy of some of a design's runs, which need not be consecutive.
#[derive(Debug)]
pub(crate) struct Part<'a> {
    whole: Design<'a>,
    values: Vec<f64>,
    tolerances: Vec<f64>,
    before: Vec<usize>,
}

impl Part<'_> {
    pub(crate) fn design(&self) -> Design<'_> {
        let precision = match self.whole.precision {
            Precision::Printed(_) => Precision::Printed(&self.tolerances),
            other => other,
        };
        let past = Past { before: &self.before, ..self.whole.past };
        Design { values: &self.values, precision, past, ..self.whole }
    }
}

impl<'a> Design<'a> {
    /// Copies the given runs. If a factor was added later, `runs` must be in rising order.
    pub(crate) fn part(&self, runs: &[usize]) -> Part<'a> {
        let width = self.factors.len();
        let picked = |each: &[f64]| -> Vec<f64> {
            runs.iter().flat_map(|run| &each[run * width..][..width]).copied().collect()
        };
        let tolerances = match self.precision {
            Precision::Printed(each) => picked(each),
            _ => Vec::new(),
        };
        let among = |&before: &usize| runs.partition_point(|&run| run < before);
        let before = self.past.before.iter().map(among).collect();
        Part { whole: *self, values: picked(self.values), tolerances, before }
    }

    /// Borrows consecutive runs as a design, without copying them.
    ///
    /// If the range starts at run 0, the result still knows where runs have failed, and which runs
    /// were made before a factor was added. Otherwise it forgets both, and every run counts for
    /// every factor.
    pub(crate) fn slice(&self, runs: Range<usize>) -> Self {
        let values = runs.start * self.factors.len()..runs.end * self.factors.len();
        let precision = match self.precision {
            Precision::Printed(each) => Precision::Printed(&each[values.clone()]),
            other => other,
        };
        let past = if runs.start == 0 { self.past } else { Past::default() };
        Self { values: &self.values[values], precision, past, ..*self }
    }

    /// How many of the first runs were made before `factor` was added.
    pub(crate) fn before(&self, factor: usize) -> usize {
        self.past.before.get(factor).map_or(0, |&before| before.min(self.runs()))
    }

    /// The indices of the factors that were added to the study after some of its runs had been
    /// made.
    pub(crate) fn added_factors(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.past.before.len()).filter(|&factor| self.before(factor) > 0)
    }

    /// The runs that count for `factor`, and the number of strata that this factor has when the
    /// whole design has `strata`. Both leave out the runs from before the factor was added.
    pub(super) fn judged(&self, factor: usize, strata: usize) -> (Self, usize) {
        let before = self.before(factor);
        (self.slice(before..self.runs()), strata - before)
    }
}
