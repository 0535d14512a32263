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
        let is_plain = |run: &usize| labelled.binary_search_by_key(run, |each| each.0).is_err();
        let plain =
            |factor| (0..runs).filter(is_plain).map(move |run| self.values[run * width + factor]);
        let columns: Vec<Summaries> =
            (0..width).map(|factor| Summaries::of(plain(factor))).collect();

        for &(run, kind) in labelled {
            let agrees = |(factor, column): (usize, &Summaries)| {
                column.agree(
                    kind,
                    self.values[run * width + factor],
                    self.roundings[run * width + factor],
                )
            };
            let is_bound = |factor: usize| {
                agrees((factor, &Summaries::of(self.space.factors[factor].bounds().into_iter())))
            };
            let place = || self.place(self.rows[run]);
            if matches!(kind, Summary::Least | Summary::Most) && (0..width).all(is_bound) {
                return Err(summary::refusal(place(), "holds bounds"));
            } else if kind.holds(columns.iter().enumerate().map(agrees), run + 1 == runs) {
                return Err(summary::refusal(place(), "sums up the others"));
            }
        }
        notes.push(summary::read_as_data(self.row(first).cell(0)));
        Ok(())
    }
}
