//! Some of a design's runs, as a design of their own.

use std::ops::Range;

use super::{Design, Precision};

/// A copy of runs that need not follow each other.
#[derive(Debug)]
pub(crate) struct Part<'a> {
    whole: Design<'a>,
    values: Vec<f64>,
    tolerances: Vec<f64>,
}

impl Part<'_> {
    pub(crate) fn design(&self) -> Design<'_> {
        let precision = match self.whole.precision {
            Precision::Printed(_) => Precision::Printed(&self.tolerances),
            other => other,
        };
        Design { values: &self.values, precision, ..self.whole }
    }
}

impl<'a> Design<'a> {
    pub(crate) fn part(&self, runs: &[usize]) -> Part<'a> {
        let width = self.factors.len();
        let picked = |each: &[f64]| -> Vec<f64> {
            runs.iter().flat_map(|run| &each[run * width..][..width]).copied().collect()
        };
        let tolerances = match self.precision {
            Precision::Printed(each) => picked(each),
            _ => Vec::new(),
        };
        Part { whole: *self, values: picked(self.values), tolerances }
    }

    /// Runs that follow each other, which need no copy.
    pub(crate) fn slice(&self, runs: Range<usize>) -> Self {
        let values = runs.start * self.factors.len()..runs.end * self.factors.len();
        let precision = match self.precision {
            Precision::Printed(each) => Precision::Printed(&each[values.clone()]),
            other => other,
        };
        Self { values: &self.values[values], precision, ..*self }
    }
}
