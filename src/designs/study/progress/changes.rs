//! Finds what the user has changed since a study's record was written, and refuses to add runs
//! while the state of the old runs is unclear.

use super::planned::{check_none_pending, check_some_result};
use super::states::Progress;
use crate::common::text::Result;
use crate::designs::study::{Columns, Study};

impl<C: Columns> Study<C> {
    /// Whether the user has said something about the factors or the runs that the record lacks.
    #[doc(hidden)]
    pub fn differs_from_record(&self) -> bool {
        self.record().is_some_and(|record| {
            self.has_other_factors()
                || self.failures.unruled.len() > self.recall.failed.len()
                || self.failures.rules.len() > self.recall.rules()
                || !self.first_edit.dropped.is_empty()
                || self.keeps_outside != record.keep_outside
        })
    }

    /// Refuses to add runs while it is unclear which of the old ones were made, or which failed.
    pub(crate) fn check_old_runs_are_known(&self) -> Result<()> {
        let failed = &self.failures.rows;
        let Some(progress) = Progress::of(&self.columns, &self.roles, &self.recall, failed) else {
            return Ok(());
        };
        progress.check_none_in_doubt()?;
        if self.is_done_given {
            return Ok(());
        }
        if self.gains_a_factor() {
            check_some_result(&progress)?;
        }
        if self.has_other_factors() {
            return check_none_pending(&progress, failed, |_| true);
        }
        self.with_runs(|runs| {
            // With no record to compare with, a change of factors shows only in the rows that it
            // touches.
            let outside = if self.record().is_some() { &[] } else { runs.counted.outside() };
            let filled = self.first_edit.changed.iter().map(|cells| &cells.rows[..]);
            let touched: Vec<&[usize]> = filled.chain([outside]).collect();
            let is_touched = |row| touched.iter().any(|rows| rows.binary_search(&row).is_ok());
            check_none_pending(&progress, failed, is_touched)
        })
    }

    /// Whether the user says that some rows date from before a factor, and the record does not yet
    /// know it.
    fn gains_a_factor(&self) -> bool {
        self.earlier.iter().any(|(factor, rows)| {
            let name = &self.space().names()[*factor];
            let was = self.roles.factors[*factor].was.as_deref().unwrap_or_default();
            !rows.is_empty() && self.recall.rows_before(name, was).is_none()
        })
    }
}
