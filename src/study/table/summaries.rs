//! Tells runs from rows of means or bounds.

use super::Table;
use crate::sheet::summary::{self, Summaries, Summary};
use crate::text::error::{Advice, Result};

impl Table {
    /// Refuses any of the `labelled` runs whose values are what its label says.
    pub(super) fn check_summaries(
        &self,
        labelled: &[(usize, Summary)],
        notes: &mut Vec<Advice>,
    ) -> Result<()> {
        let Some(&(first, _)) = labelled.first() else { return Ok(()) };
        let (runs, width) = (self.rows.len(), self.columns.len());
        let value = |run: usize, factor: usize| self.values[run * width + factor];
        for &(run, kind) in summary::worth_testing(labelled) {
            let (scope, most) = summary::scope(run, runs);
            let rounding = |factor: usize| self.roundings[run * width + factor];
            let agrees = |factor| {
                let others = Summaries::of(scope.clone().map(|other| value(other, factor)));
                others.agree(kind, value(run, factor), rounding(factor).min(most))
            };
            let is_bound = |factor: usize| {
                let bounds = Summaries::of(self.design().scale(factor).bounds().into_iter());
                bounds.agree(kind, value(run, factor), rounding(factor))
            };
            let place = || self.place(self.rows[run]);
            let is_end = matches!(kind, Summary::Least | Summary::Most);
            if is_end && ((0..width).all(is_bound) || self.enclose_numbered_runs(labelled)) {
                return Err(summary::refusal(place(), "holds bounds"));
            } else if kind.holds((0..width).map(agrees), run + 1 == runs) {
                return Err(summary::refusal(place(), "sums up the others"));
            }
        }
        notes.push(summary::read_as_data(self.label(first)));
        Ok(())
    }

    /// Whether a `min` and a `max` among runs with ids enclose them all, as other bounds would.
    fn enclose_numbered_runs(&self, labelled: &[(usize, Summary)]) -> bool {
        let rows = || self.values.chunks(self.columns.len());
        let row = |wanted| rows().nth(labelled.iter().find(|&&(_, kind)| kind == wanted)?.0);
        let (Some(lows), Some(highs)) = (row(Summary::Least), row(Summary::Most)) else {
            return false;
        };
        let is_inside =
            |row: &[f64]| (0..row.len()).all(|at| (lows[at]..=highs[at]).contains(&row[at]));
        self.ids.is_some() && rows().all(is_inside)
    }
}
