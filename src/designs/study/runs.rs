//! The runs that make up a study's design (not failed runs, nor rows outside the bounds), together
//! with the table and the names that messages about them need.

use super::StageColumn;
use super::columns::access::Columns;
use super::columns::roles::Roles;
use super::record::AppliedRecord;
use crate::common::text::ReadError;
use crate::common::wording::named;
use crate::designs::latin::{Counted, Design, Error, Space};

#[derive(Clone, Copy)]
pub(crate) struct Runs<'a> {
    pub design: Design<'a>,
    pub space: &'a Space,
    pub counted: &'a Counted<'a>,
    pub columns: &'a dyn Columns,
    pub roles: &'a Roles,
    pub applied: &'a AppliedRecord,
    /// The stage of each row, if the table has a column of stages.
    pub stages: Option<&'a StageColumn>,
    /// If `design` holds only some of the study's runs, such as one stage, the index of each in the
    /// whole design.
    pub subset: Option<&'a [usize]>,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(
        columns: &'a dyn Columns,
        roles: &'a Roles,
        applied: &'a AppliedRecord,
        counted: &'a Counted,
    ) -> Self {
        let design = counted.design();
        let stages = roles.stages.as_ref().map(|(_, stages)| stages);
        Self { design, space: &roles.space, counted, columns, roles, applied, stages, subset: None }
    }

    /// Converts a run's index in the design to the index of its row in the table.
    pub(crate) fn index(&self, run: usize) -> usize {
        let run = self.subset.map_or(run, |subset| subset[run]);
        self.counted.row(run).unwrap_or(run)
    }

    /// Names the table's row `index` for a message, as `3` or `3 (id E7)`.
    pub(crate) fn row(&self, index: usize) -> String {
        self.roles.row(self.columns, index)
    }

    /// Names the rows of `runs` for a message, as `row 3` or `rows 3, 4`.
    pub(crate) fn rows(&self, runs: &[usize]) -> String {
        named("row", runs.iter().map(|&run| self.row(self.index(run))))
    }

    /// Turns an error of the design into a message that calls the factors by their names.
    pub(crate) fn explain(&self, error: &Error) -> ReadError {
        self.roles.constraints.explain(error, self.space)
    }

    /// The size of the Latin design that the runs formed before some of them failed or were
    /// deleted. If none is missing, or no such size fits, this is the number of runs.
    pub(crate) fn whole_size(&self) -> usize {
        let runs = self.design.runs();
        let failed = self.counted.failed.len();
        let recorded = self.applied.sizes.last().copied().filter(|&size| size > runs);
        let sizes = [runs].into_iter().chain(recorded).chain(runs + 1..=runs + failed);
        let lacks = failed > 0 || recorded.is_some();
        lacks.then(|| self.design.first_exact_size(sizes)).flatten().unwrap_or(runs)
    }

    /// The rows of the failed runs that are within the bounds and the region. The study is no
    /// longer about any others.
    pub(crate) fn failed_inside(&self) -> Vec<usize> {
        let whole = self.counted.whole();
        let is_inside = |&row: &usize| {
            let is_allowed = |factor| whole.plain().is_allowed(row, factor);
            (0..whole.factors.len()).all(is_allowed) && whole.broken_by(row).is_none()
        };
        self.counted.failed.iter().copied().filter(is_inside).collect()
    }
}
