//! Reads a table into a `Study`. Afterwards each row is known either to be a valid run, or to be
//! left out of the design, for example because its run failed.

use std::collections::HashSet;

use super::StageColumn;
use super::columns::access::{Columns, FactorColumn, FactorValues, cells_under};
use super::columns::cells::{is_same, label_index, lacks_value};
use super::columns::roles::Roles;
use super::notes::bad_cells::BadCells;
use super::notes::factors as factor_notes;
use super::notes::strata::extent;
use super::operations::edit::{ChangedCells, Edit, NewCells};
use super::progress::failed::Failures;
use super::progress::planned::withdrawn_rows;
use super::record::{AppliedRecord, Record};
use super::runs::Runs;
use super::setup::constraints::Constraints;
use super::setup::given::{Bounds, Changes};
use super::setup::sources::Setup;
use crate::common::text::number::Numeral;
use crate::common::text::{Advice, ReadError, Result, quoted};
use crate::designs::latin::{Counted, Design, Domain, History, Space};

/// A study that has been read: a table of runs, and the design that its factor columns hold.
#[derive(Debug)]
pub struct Study<C> {
    pub(crate) columns: C,
    pub(crate) roles: Roles,
    pub(crate) values: FactorValues,
    pub(crate) applied: AppliedRecord,
    pub(crate) failures: Failures,
    pub(crate) keeps_outside: bool,
    /// For each factor that was added partway through the study: its index, and the rows of the
    /// runs from before it was added.
    pub(crate) earlier: Vec<(usize, Vec<usize>)>,
    /// Whether the user said how many of the planned runs have been carried out.
    pub(crate) is_done_given: bool,
    /// The changes that every operation on this study makes to the table, besides its own. There
    /// are two kinds. A newly added factor gets its earlier fixed value written into the old rows.
    /// Rows that were never run are dropped, if they are to be planned again.
    pub(crate) first_edit: Edit,
    /// Whether the study was created from scratch, with no table to start from. Messages about
    /// existing runs are then left out.
    pub(crate) is_fresh: bool,
    /// The names of the empty columns that were created for results, if the study was created from
    /// scratch.
    pub(crate) made_for_results: Vec<String>,
}

impl<C: Columns> Study<C> {
    /// Reads the table `columns` as a study, using the factors and saved records in `setup`.
    ///
    /// # Errors
    ///
    /// If the record belongs to another table, if the factors or the failed runs are not found, or
    /// if a cell is not a value of its factor.
    #[doc(hidden)]
    pub fn read(columns: C, setup: &Setup, notes: &mut Vec<Advice>) -> Result<Self> {
        Self::read_within(columns, setup, setup, notes)
    }

    /// As `read`, but with the constraints that `region` gives.
    fn read_within(
        mut columns: C,
        setup: &Setup,
        region: &Setup,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let given = setup.changes.clone().unwrap_or_default();
        let applied = AppliedRecord::find(&columns, &setup.records, &setup.factors, notes)?;
        let factors = applied.factors(&columns, &setup.factors)?;
        let Changes { failed, keeps_outside, was, done, .. } = applied.changes(given);
        let was = [applied.freed(&factors), was].concat();
        let failed: Vec<_> = failed.iter().map(|each| each.parsed(&columns)).collect();
        let statuses: Vec<_> =
            failed.iter().filter_map(|each| each.status_column(&columns)).collect();
        let mut roles = Roles::find(&columns, &factors, &was, &statuses, &applied, notes)
            .map_err(|error| error.advise(factor_notes::if_new(&columns, setup, &applied)))?;
        notes.extend(factor_notes::news(&columns, &roles, applied.record.as_ref(), setup));
        roles.are_named &= !applied.are_factors_assumed;
        let failures = Failures::find(&columns, &roles, &applied, &failed, notes)?;
        let values = columns.values(&roles.factors, notes)?;
        let mut study = Self {
            columns,
            roles,
            values,
            applied,
            failures,
            keeps_outside: keeps_outside == Some(true),
            earlier: Vec::new(),
            is_done_given: done.is_some(),
            first_edit: Edit::default(),
            is_fresh: false,
            made_for_results: Vec::new(),
        };
        let mut by_column: Vec<usize> = (0..study.roles.factors.len()).collect();
        by_column.sort_by_key(|&factor| study.roles.factors[factor].column);
        by_column.into_iter().try_for_each(|factor| study.fill_in_earlier(factor))?;
        if !setup.is_for_selecting() {
            study.give_bounds_to_selected_factors(notes);
        }
        study.confine(region)?;
        notes.extend(study.constraints_note(region));
        study.settle_stage_column();
        if let Some(done) = done {
            study.withdraw_all_but(done, notes)?;
        }
        if study.has_other_factors() || !study.first_edit.dropped.is_empty() {
            study.applied.sizes.clear();
        }
        let Self { columns, roles, values, .. } = &study;
        let history = &study.history();
        let bad_cells = BadCells {
            columns,
            roles,
            values,
            history,
            may_advise_changes: setup.changes.is_some(),
        };
        let counted = history.count(&roles.space, &values.values, values.precision());
        let counted = counted.map_err(|error| bad_cells.refusal(&error))?;
        let unrecorded = factor_notes::unrecorded(roles, study.record());
        notes.extend(factor_notes::whole_numbers(roles, &counted, &unrecorded));
        Ok(study)
    }

    /// Makes a study with no runs yet. Its columns are `run`, then `stage` if `is_staged` is set,
    /// then the factors of `setup`, then `others`. `empty` must make an empty table with those
    /// column names.
    #[doc(hidden)]
    pub fn fresh(
        setup: &Setup,
        others: &[String],
        is_staged: bool,
        empty: impl FnOnce(Vec<String>) -> C,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let factors = &setup.factors;
        let given = factors.named().iter().map(|(name, _)| name).chain(others);
        let is_taken = given.clone().any(|name| StageColumn::is_named(name));
        let numbering =
            ["run"].into_iter().chain((is_staged && !is_taken).then_some(StageColumn::NAME));
        let names: Vec<_> = numbering.map(str::to_owned).chain(given.cloned()).collect();
        if let Some((name, _)) =
            factors.named().iter().find(|(_, bounds)| matches!(bounds, Bounds::Observed))
        {
            return Err(ReadError::new(format!("factor {name} has no bounds")));
        }
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|name| name.trim().is_empty() || !seen.insert(*name))
        {
            let cause =
                format!("each column needs a name of its own, and {} is none", quoted(name));
            return Err(ReadError::new(cause));
        }
        // A record that lends its factors and constraints says nothing else about a new study.
        let mut study = Self::read_within(empty(names), &factors.clone().into(), setup, notes)?;
        study.roles.stages.take_if(|_| !is_staged);
        let is_stages = |name: &String| is_staged && StageColumn::is_named(name);
        study.made_for_results = others.iter().filter(|name| !is_stages(name)).cloned().collect();
        if is_staged && study.roles.stages.is_none() {
            notes.push(Advice::plain("a factor is named `stage`, so no column holds the stages"));
        }
        Ok(Self { is_fresh: true, ..study })
    }

    /// The study's factors, under the names that the table has for them.
    pub fn space(&self) -> &Space {
        &self.roles.space
    }

    /// The table that the study was read from.
    pub fn columns(&self) -> &C {
        &self.columns
    }

    /// The record (the study's saved settings and history) that was used to read the table, if any.
    pub fn record(&self) -> Option<&Record> {
        self.applied.record.as_ref()
    }

    /// The index of the column that holds the runs' ids, if there is one.
    #[doc(hidden)]
    pub fn id_column(&self) -> Option<usize> {
        self.roles.id_column
    }

    /// The table row, from 0, of each run in the design. Rows that are left out of the design, such
    /// as failed runs, are skipped.
    pub fn rows(&self) -> Vec<usize> {
        self.with_runs(|runs| (0..runs.design.runs()).map(|run| runs.index(run)).collect())
    }

    pub(crate) fn with_runs<T>(&self, work: impl FnOnce(Runs) -> T) -> T {
        work(Runs::new(&self.columns, &self.roles, &self.applied, &self.count()))
    }

    /// Whether the study's factors, their bounds or their constraints differ from those in its
    /// saved record. False if it has no record.
    pub(crate) fn has_other_factors(&self) -> bool {
        self.record()
            .is_some_and(|record| !record.has_space(&self.roles.factors, &self.roles.constraints))
    }

    fn history(&self) -> History {
        let history = History::default()
            .failed(self.failures.rows.iter().copied())
            .keep_outside(self.keeps_outside)
            // `check` reports a run outside the region, so it is each operation that refuses one.
            .keep_outside_region(self.space().region.is_some())
            .withdrawn(self.first_edit.dropped.iter().copied());
        self.earlier
            .iter()
            .fold(history, |all, (factor, rows)| all.added_after(*factor, rows.clone()))
    }

    /// Works out which rows belong to the design, leaving out those that failed, lie outside the
    /// bounds or are to be planned again. This cannot fail, because `read` has checked the rows.
    fn count(&self) -> Counted<'_> {
        let values = &self.values.values;
        let precision = self.values.precision();
        let history = Some(self.history()).filter(|history| *history != History::default());
        let counted =
            history.and_then(|history| history.count(self.space(), values, precision).ok());
        let whole = Design { precision, ..Design::bare(self.space().domains(), values) };
        counted.unwrap_or_else(|| Counted::new(whole))
    }

    /// Gives bounds to the factors that have none. A study can have such factors if `select` chose
    /// its runs from a table of candidates, but every other operation needs bounds. A factor gets
    /// the default bounds, 0 to 1, if its values lie within them. Otherwise its bounds are its
    /// least and greatest values.
    fn give_bounds_to_selected_factors(&mut self, notes: &mut Vec<Advice>) {
        let width = self.roles.factors.len();
        let mut spanned = Vec::new();
        for (index, factor) in self.roles.factors.iter_mut().enumerate() {
            if !factor.is_unbounded {
                continue;
            }
            let values = self.values.values.iter().copied().skip(index).step_by(width);
            let [low, high] = extent(values.filter(|value| value.is_finite()));
            let span = Domain::linear(low, high).or_else(|_| Domain::numbers([low]));
            factor.domain = span.ok().filter(|_| low < 0.0 || high > 1.0).unwrap_or(Domain::UNIT);
            self.roles.space.domains[index] = factor.domain.clone();
            spanned.push(format!("{}={}", self.roles.space.names()[index], factor.domain));
        }
        if !spanned.is_empty() {
            notes.push(Advice::plain(format!(
                "these runs were chosen from a pool and have no bounds, so these are assumed: {}",
                spanned.join(", ")
            )));
        }
    }

    /// Reads the constraints of the study's saved record and of `setup`, and confines the study to
    /// their region.
    fn confine(&mut self, setup: &Setup) -> Result<()> {
        let record = self.applied.record.as_ref();
        let Roles { space, factors, constraints, .. } = &mut self.roles;
        let recorded = record.iter().flat_map(|record| &record.constraints);
        *constraints = Constraints::read(recorded.chain(setup.constraints()), space)?;
        constraints.are_given =
            setup.changes.as_ref().is_some_and(|given| !given.constraints.is_empty());
        if constraints.texts.is_empty() {
            return Ok(());
        }
        if setup.is_for_selecting() && factors.iter().any(|factor| factor.is_unbounded) {
            return constraints.filter(space);
        }
        let measured = record
            .into_iter()
            .chain(&setup.records)
            .find(|record| record.table.region == constraints.checksum);
        constraints.confine(space, |name| Some(measured?.strata.get(name)?.0.clone()))
    }

    /// Lists the constraints if they have changed, unless they are just those that the user typed.
    fn constraints_note(&self, setup: &Setup) -> Option<Advice> {
        let constraints = &self.roles.constraints;
        let typed = setup.changes.as_ref().map_or(0, |given| given.constraints.len());
        let is_news = match self.record() {
            Some(record) => !record.has_constraints(constraints),
            None => constraints.texts.len() > typed,
        };
        factor_notes::constraints(&self.roles).filter(|_| is_news)
    }

    /// Treats the column named `stage` as a column of results, unless the study's saved record or
    /// the column's numbers show that it gives the stage in which each run is made.
    fn settle_stage_column(&mut self) {
        let Some((column, stages)) = &self.roles.stages else { return };
        let first_stage_is_latin = || {
            let history = self.history().keep_outside(true);
            let counted = history.count(self.space(), &self.values.values, self.values.precision());
            counted.is_ok_and(|counted| {
                Runs::new(&self.columns, &self.roles, &self.applied, &counted)
                    .is_first_stage_latin()
            })
        };
        let may_be_ours = || stages.0.is_empty() || stages.counts_up() || first_stage_is_latin();
        let recorded = &self.applied.columns;
        let is_ours = recorded.stages == Some(*column) || !recorded.is_complete && may_be_ours();
        if !is_ours {
            self.roles.results.push(*column);
            self.roles.results.sort_unstable();
        }
    }

    /// Marks for removal the rows after the first `done` runs, which the user says were not carried
    /// out, so that they are planned again.
    fn withdraw_all_but(&mut self, done: usize, notes: &mut Vec<Advice>) -> Result<()> {
        let Self { columns, roles, applied, failures, .. } = self;
        let dropped = withdrawn_rows(columns, roles, applied, done, &failures.rows, notes)?;
        if let Some((_, stages)) = &mut roles.stages {
            for &row in &dropped {
                stages.0[row] = None;
            }
        }
        self.first_edit.dropped = dropped;
        Ok(())
    }

    /// For a factor that was added partway through the study, fills the older rows with the fixed
    /// value that it had until then. The study's saved record may say which rows are older. If not,
    /// they are the rows at the top of the table whose cells are empty or already have that value.
    /// A category with a name such as `None` is a value, not an empty cell.
    fn fill_in_earlier(&mut self, factor: usize) -> Result<()> {
        let added @ FactorColumn { column, domain, was: Some(was), .. } =
            &self.roles.factors[factor]
        else {
            return Ok(());
        };
        let name = &self.roles.space.names()[factor];
        let value = added.label_value(|| was).or_else(|| Some(Numeral::parse(was)?.value(was)));
        let Some(value) = value.filter(|value| value.is_finite()) else {
            let cause = format!("{} cannot be the earlier value of {name}={domain}", quoted(was));
            return Err(ReadError::new(cause));
        };
        let is_new = *column >= self.columns.outline().width;
        let mut earlier = Vec::new();
        let mut rows = Vec::new();
        if let Some(known) = self.applied.rows_before(name, was) {
            earlier = known.to_vec();
        } else {
            for (row, cell) in cells_under(&self.columns, *column).enumerate() {
                if is_new || lacks_value(&cell) && label_index(domain, &cell).is_none() {
                    rows.push(row);
                } else if !is_same(&cell, was) {
                    break;
                }
                earlier.push(row);
            }
        }
        for row in &earlier {
            self.values.values[row * self.roles.factors.len() + factor] = value;
        }
        self.earlier.push((factor, earlier));
        self.first_edit.new_columns.extend(is_new.then(|| name.clone()));
        let cells = NewCells::Earlier { factor, text: was.clone() };
        if is_new || !rows.is_empty() {
            self.first_edit.changed.push(ChangedCells { column: *column, rows, cells });
        }
        Ok(())
    }
}
