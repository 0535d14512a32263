//! Finds what the user has changed since a study's record (its saved settings and history) was
//! written, and refuses to add runs while it is unclear which of the old runs were carried out or
//! failed.

use super::planned::{check_none_pending, check_some_result};
use super::states::Progress;
use crate::common::text::Result;
use crate::designs::study::notes::region::check_none_outside;
use crate::designs::study::{Columns, Study};

impl<C: Columns> Study<C> {
    /// Whether the user's options change something that the study's saved record holds: the
    /// factors, the failed runs, the planned runs, or whether rows outside the bounds are kept.
    /// False if there is no record.
    #[doc(hidden)]
    pub fn differs_from_record(&self) -> bool {
        self.record().is_some_and(|record| {
            self.has_other_factors()
                || self.failures.unruled.len() > self.applied.failed.len()
                || self.failures.rules.len() > self.applied.rules()
                || !self.first_edit.dropped.is_empty()
                || self.keeps_outside != record.keep_outside
        })
    }

    /// Returns an error if runs cannot safely be added to the study, because it is unclear which of
    /// its existing runs were carried out, which failed, or what is to become of those outside the
    /// region.
    pub(crate) fn check_old_runs_are_known(&self) -> Result<()> {
        self.check_progress_is_known()?;
        self.check_is_inside()
    }

    /// Returns an error if it is unclear whether a run has failed, or what is to become of one
    /// outside the region.
    pub(crate) fn check_outcomes_are_known(&self) -> Result<()> {
        let progress = Progress::of(&self.columns, &self.roles, &self.applied, &self.failures.rows);
        progress.iter().try_for_each(Progress::check_none_in_doubt)?;
        self.check_is_inside()
    }

    /// Returns an error if a run breaks a constraint, unless the study keeps such runs uncounted.
    pub(crate) fn check_is_inside(&self) -> Result<()> {
        if self.keeps_outside || self.space().region.is_none() {
            return Ok(());
        }
        self.with_runs(|runs| check_none_outside(&runs))
    }

    fn check_progress_is_known(&self) -> Result<()> {
        let failed = &self.failures.rows;
        let Some(progress) = Progress::of(&self.columns, &self.roles, &self.applied, failed) else {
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

    /// Whether the user declares that a factor was added after some of the existing runs, and the
    /// study's saved record does not yet say so.
    fn gains_a_factor(&self) -> bool {
        self.earlier.iter().any(|(factor, rows)| {
            let name = &self.space().names()[*factor];
            let was = self.roles.factors[*factor].was.as_deref().unwrap_or_default();
            !rows.is_empty() && self.applied.rows_before(name, was).is_none()
        })
    }
}
