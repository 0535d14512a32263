//! The runs that make up a study's design (not failed runs, nor rows outside the bounds), together
//! with the table and the names that messages about them need.

use super::StageColumn;
use super::columns::access::{Columns, Naming};
use super::columns::cells::range_around;
use super::columns::roles::Roles;
use super::record::Recall;
use crate::common::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::common::wording::{counted, listed};
use crate::designs::latin::{Counted, Design, Domain, Error, Space};

#[derive(Clone, Copy)]
pub(crate) struct Runs<'a> {
    pub design: Design<'a>,
    pub space: &'a Space,
    pub counted: &'a Counted<'a>,
    pub columns: &'a dyn Columns,
    pub roles: &'a Roles,
    pub recall: &'a Recall,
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
        recall: &'a Recall,
        counted: &'a Counted,
    ) -> Self {
        let design = counted.design();
        let stages = roles.stages.as_ref().map(|(_, stages)| stages);
        Self { design, space: &roles.space, counted, columns, roles, recall, stages, subset: None }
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

    /// Turns an error of the design into a message that calls the factors by their names.
    pub(crate) fn explain(&self, error: &Error) -> ReadError {
        ReadError::new(self.space.explain(error))
    }

    /// The size of the Latin design that the runs formed before some of them failed or were
    /// deleted. If none is missing, or no such size fits, this is the number of runs.
    pub(crate) fn whole_size(&self) -> usize {
        let runs = self.design.runs();
        let failed = self.counted.failed.len();
        let recorded = self.recall.sizes.last().copied().filter(|&size| size > runs);
        let sizes = [runs].into_iter().chain(recorded).chain(runs + 1..=runs + failed);
        let lacks = failed > 0 || recorded.is_some();
        lacks.then(|| self.design.first_exact_size(sizes)).flatten().unwrap_or(runs)
    }

    /// Describes, for the user, what is left out when the design is judged. There is one line for
    /// the failed rows, one for the rows with values that their factors cannot take, and one for
    /// each factor that was added partway through the study and so is judged only on the later
    /// runs.
    pub(crate) fn uncounted(&self) -> Vec<String> {
        let kinds = [
            ("failed", &self.counted.failed[..]),
            (place_of_outside_rows(self.roles, self.counted), self.counted.outside()),
        ];
        let of_rows = kinds.into_iter().filter(|(_, rows)| !rows.is_empty()).map(|(why, rows)| {
            let count = counted(rows.len(), "row");
            let which = self.roles.listed_rows(self.columns, rows);
            format!("{count} {why}, kept but not counted: {which}")
        });
        let of_factors = self.design.added_factors().map(|factor| {
            let name = &self.space.names()[factor];
            let runs = counted(self.design.before(factor), "run");
            format!(
                "factor {name} had one value in the first {runs}, and is judged on the later ones"
            )
        });
        of_rows.chain(of_factors).collect()
    }

    /// Guards against mistaking a column of results for a factor, which would fill it with invented
    /// results.
    ///
    /// A factor is suspect if the user gave no bounds and it is not Latin on the default ones. That
    /// is an error if a person named the columns, and a warning if the header was only guessed.
    ///
    /// A factor may also lack bounds because its runs were chosen from a table of candidates. It is
    /// always an error if such a factor has values outside the default bounds.
    pub(crate) fn guard_assumed_bounds(&self, notes: &mut Vec<Advice>) -> Result<()> {
        let mut factors = self.roles.factors.iter().enumerate();
        if let Some((factor, _)) =
            factors.find(|(_, factor)| factor.is_unbounded && factor.domain != Domain::UNIT)
        {
            let name = self.roles.typed_name(factor);
            return Err(ReadError::new(format!(
                "factor {name} was chosen from a pool, and has no bounds"
            ))
            .advise([
                Advice::plain("`select` keeps these runs and chooses more from a pool"),
                Advice::plain("to give it bounds").with(Remedy::Factor(Some(name))),
            ]));
        }
        let naming = self.columns.outline().naming;
        let are_unbounded = self.roles.factors.iter().any(|factor| factor.is_unbounded);
        let is_doubted = (self.roles.are_assumed || are_unbounded) && naming != Naming::None;
        let report = is_doubted.then(|| self.design.check_part(self.whole_size()).ok()).flatten();
        let named = self.space.names().iter().zip(report.iter().flat_map(|report| &report.factors));
        let clashing = named.filter(|(_, factor)| !factor.clashes.is_empty());
        let names: Vec<_> = clashing.map(|(name, _)| quoted(name)).collect();
        let (verb, which) = match names.len() {
            0 => return Ok(()),
            1 => ("is", "it"),
            _ => ("are", "one"),
        };
        let names = listed(names.into_iter()).join(", ");
        let cause = format!(
            "{names} {verb} not Latin on the default bounds, so {which} may hold results and not be a factor"
        );
        let advice = [
            Advice::plain("to name each factor").with(Remedy::Factor(None)),
            Advice::plain("to confirm those assumed").with(Remedy::UnitBounds),
        ];
        if naming == Naming::Named {
            let hints = self.misplaced_row_hints(false).into_iter().map(Advice::plain);
            return Err(ReadError::new(cause).advise(hints).advise(advice));
        }
        notes.extend([Advice::warning(cause)].into_iter().chain(advice));
        Ok(())
    }
}

/// Returns the phrase by which a message describes the rows that hold a value which their factor
/// cannot take: outside the bounds, between two steps of a stepped factor, or some of each.
pub(crate) fn place_of_outside_rows(roles: &Roles, counted: &Counted) -> &'static str {
    let is_between = |&&row: &&usize| {
        let mut factors = roles.factors.iter().enumerate();
        factors.any(|(at, factor)| {
            range_around(&factor.domain, counted.whole().value(row, at)).is_some()
        })
    };
    match counted.outside().iter().filter(is_between).count() {
        0 => "outside the bounds",
        all if all == counted.outside().len() => "between two steps",
        _ => "outside the bounds or between two steps",
    }
}
