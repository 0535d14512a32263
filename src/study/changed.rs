//! What the user has changed in a study since its record was written.

use super::progress::Progress;
use super::{Columns, Study};
use crate::text::Result;

impl<C: Columns> Study<C> {
    /// Whether the user has said something of the factors or the runs that the record lacks.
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

    /// Refuses to add runs under new factors while the old plan has runs that nobody has made.
    pub(super) fn check_plan_is_run(&self) -> Result<()> {
        self.with_runs(|runs| {
            // With no record, only the rows that a change touches show it.
            let outside = if self.record().is_some() { &[] } else { runs.counted.outside() };
            let filled = self.first_edit.changed.iter().map(|own| &own.rows[..]);
            let touched: Vec<&[usize]> = filled.chain([outside]).collect();
            let has_changed = self.has_other_factors();
            if self.is_done_given || !has_changed && touched.iter().all(|rows| rows.is_empty()) {
                return Ok(());
            }
            let is_changed =
                |row| has_changed || touched.iter().any(|rows| rows.binary_search(&row).is_ok());
            Progress::of(&self.columns, &self.roles, &self.recall, &self.failures.rows)
                .map_or(Ok(()), |own| own.check_none_pending(&self.failures.rows, is_changed))
        })
    }
}
