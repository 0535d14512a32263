//! Extends a study with new runs, and tells the user whether the result is Latin.

use super::edit::{Edit, NewCells, Outcome};
use super::rounding::{round_to_single, round_within};
use crate::common::text::{Advice, ReadError, Remedy, Result};
use crate::common::wording;
use crate::designs::latin::{Criterion, Error, Extension, Precision, Sampler};
use crate::designs::study::columns::access::{FactorColumn, cells_under};
use crate::designs::study::notes::{
    assumed_bounds, clashes, extension, failures, misplaced_rows, quality, region, uncounted,
    unnamed_changes,
};
use crate::designs::study::runs::Runs;
use crate::designs::study::{Columns, Ids, Record, Study};

/// The result of extending a design, and the stage number of each new run if the new runs get
/// stages.
type Staged = (Extension, Option<Vec<u32>>);

impl<C: Columns> Study<C> {
    /// Adds runs to the study until its design has as many as the last of `sizes`, not counting
    /// failed runs or rows outside the bounds. If there are several sizes, the runs are added in
    /// stages. If there are none, the runs that failed or were deleted are replaced.
    ///
    /// # Errors
    ///
    /// As for [`Design::extend_in_stages`](crate::latin::Design::extend_in_stages). It also fails
    /// if a column that was assumed to be a factor may hold results, or if a run that has not
    /// failed has a word in a column of numbers. And it fails if the factors have changed while
    /// runs are still to be made, unless [`Changes::done`](crate::designs::study::Changes::done)
    /// says how many were made. A study with runs from [`Study::select`] can be extended only if a
    /// constraint is given.
    pub fn extend(
        &self,
        sizes: &[usize],
        sampler: &Sampler,
        notes: &mut Vec<Advice>,
    ) -> Result<Outcome<Extension>> {
        self.check_is_not_from_a_pool()?;
        self.check_old_runs_are_known()?;
        self.with_runs(|mut runs| {
            let sizes = if sizes.is_empty() { &[runs.size_before_losses()?] } else { sizes };
            assumed_bounds::guard(&runs, notes)?;
            notes.extend(failures::pattern(&runs));
            notes.extend(uncounted::news(&runs));
            let option = if self.is_fresh { Remedy::Runs } else { Remedy::To };
            let said = notes.len();
            let (mut made, mut stages) = runs.grow(sizes, sampler, option, notes)?;
            if let Precision::Single { absolute } = runs.design.precision
                && !round_to_single(&runs.design, &mut made)
            {
                // The new values do not fit `f32`, so the columns will be widened to `f64`. The old
                // values are then no longer allowed the rounding of `f32`, so plan again without
                // it.
                runs.design.precision = Precision::Within { absolute, relative: 0.0 };
                notes.truncate(said);
                (made, stages) = runs.grow(sizes, sampler, option, notes)?;
            }
            let is_single = matches!(runs.design.precision, Precision::Single { .. });
            if let Some(region) = runs.design.region.filter(|_| !is_single) {
                round_within(region, &mut made);
            }
            if self.record().is_none() || self.has_other_factors() {
                notes.extend(region::followers(&runs));
            }
            notes.extend(region::unfilled_strata(&runs, &made));
            if !self.is_fresh {
                runs.tell_of_growth(&made, stages.as_deref(), sampler, notes);
            }
            notes.extend(quality::uneven_stages(&made));
            notes.extend(quality::reached_correlations(&runs, sampler, &made));

            let mut edit = self.first_edit.clone();
            edit.dropped.extend(made.dropped.iter().map(|&run| runs.index(run)));
            edit.dropped.sort_unstable();
            edit.new_rows = made.batches.iter().sum();
            let columns = runs.design.with_values(&made.new_values).columns();
            for (factor, (&FactorColumn { column, .. }, values)) in
                self.roles.factors.iter().zip(columns).enumerate()
            {
                let is_rounded =
                    runs.design.region.is_some_and(|region| region.rules.reads(factor));
                let sizes = if is_rounded { Vec::new() } else { made.sizes_of(factor).to_vec() };
                edit.added.push((column, NewCells::Values { factor, values, sizes }));
            }
            runs.number_new_rows(&mut edit, stages);
            let mut record = self.record_after(self.record_with(sampler), &edit, None);
            if record.is_from_pool() {
                record.table.from_pool = Some(false);
            }
            Ok(Outcome { result: made, edit, record })
        })
    }

    /// Refuses to invent runs for a study whose runs were chosen from a pool. A pool is usually
    /// filtered by a rule that nrooks does not know, which new runs would break. So the user must
    /// state that rule.
    fn check_is_not_from_a_pool(&self) -> Result<()> {
        if self.roles.constraints.are_given || !self.record().is_some_and(Record::is_from_pool) {
            return Ok(());
        }
        let cause = "this study has runs that `select` chose, and new ones could break whatever rule made the pool";
        Err(ReadError::new(cause).advise([
            Advice::plain("to add more runs from a pool, use `select`"),
            Advice::plain("to state that rule, and get new runs that obey it").with(Remedy::Where("CONDITION".into())),
            Advice::plain(
                "if every point within the bounds can be run, set `from_pool = false` in the study's record",
            ),
        ]))
    }
}

impl Runs<'_> {
    /// The number of runs that the design had before some failed or were deleted. It is an error
    /// if none is missing.
    fn size_before_losses(&self) -> Result<usize> {
        let runs = self.design.runs();
        let recorded = self.applied.record.as_ref().and_then(|record| record.table.sizes.last());
        let sizes = [recorded.copied(), Some(self.whole_size())];
        sizes.into_iter().flatten().find(|&size| size > runs).ok_or_else(|| {
            let advice =
                Advice::plain("to double the study").with(Remedy::To(vec![2 * runs.max(1)]));
            let cause = if self.counted.failed.is_empty() {
                "no size was given, and no run was found that needs replacing"
            } else {
                "every failed run has a replacement already, and no size was given"
            };
            ReadError::new(cause).advise([advice])
        })
    }

    /// Adds to `edit` the ids and the stage numbers (`stages`) of its new rows, unless the edit
    /// already fills those columns.
    pub(crate) fn number_new_rows(&self, edit: &mut Edit, stages: Option<Vec<u32>>) {
        let is_open = |column: &usize| edit.added.iter().all(|(taken, _)| taken != column);
        let id_column = self.roles.id_column.filter(is_open);
        let stage_column = self.roles.stages.as_ref().map(|&(column, _)| column).filter(is_open);
        if let Some(column) = id_column {
            let mut ids = Ids::among(cells_under(self.columns, column));
            ids.go_past(self.applied.largest_id);
            edit.added.push((column, NewCells::Ids(ids)));
        }
        edit.added.extend(stage_column.zip(stages.map(NewCells::Stages)));
    }

    fn tell_of_growth(
        &self,
        made: &Extension,
        stages: Option<&[u32]>,
        sampler: &Sampler,
        notes: &mut Vec<Advice>,
    ) {
        let to = made.old_runs.strata;
        notes.extend(clashes::coarse_rounding(self, &made.old_runs));
        let unnamed_changes = unnamed_changes::signs(self, &made.old_runs);
        let is_explained = !unnamed_changes.is_empty();
        notes.extend(unnamed_changes);
        if !made.dropped.is_empty() {
            notes.extend(extension::dropped_runs(self, made));
        } else if made.is_latin() {
            let growth = extension::kept_and_added(self.design.runs(), to);
            let sizes = wording::sizes(&made.sizes);
            notes.push(Advice::plain(format!("{growth}; Latin at {sizes} runs")));
            notes.extend(clashes::rounding_note(self, &made.old_runs).map(Advice::plain));
            notes.extend(misplaced_rows::hints(self, true).into_iter().map(Advice::warning));
        } else if !made.old_runs.is_latin() {
            notes.extend(extension::not_latin(self, made, is_explained));
        }
        notes.extend(self.stages.and(stages).and_then(told_stages));
        if made.retries > 0 {
            notes.extend(extension::near_failed_runs(self, made, sampler));
        }
        notes.extend(extension::apart_from_old_runs(self, made));
        if !made.new_values.is_empty() && self.design.region.is_none() {
            notes.extend(quality::unasked_correlations(self, sampler, made));
        }
    }

    /// Generates the new runs that bring the design to each number of runs in `sizes`. Failed or
    /// deleted runs of existing stages are replaced first. `option` is the option with which the
    /// user gave `sizes`, so that advice can suggest it with other sizes.
    pub(crate) fn grow(
        &self,
        sizes: &[usize],
        sampler: &Sampler,
        option: fn(Vec<usize>) -> Remedy,
        notes: &mut Vec<Advice>,
    ) -> Result<Staged> {
        let staged = |refilled: &[u32], made: Extension| {
            let stages = self.new_stages(refilled, &made);
            (made, stages)
        };
        let coming = sizes.last().and_then(|to| to.checked_sub(self.design.runs()));
        if let Some(plan) = self.plan(sizes, coming)
            && let (Some(&planned), Some(&to)) = (plan.sizes.last(), sizes.last())
            && planned > self.design.runs()
        {
            let others = sizes.iter().filter(|size| !plan.sizes.contains(size));
            let all: Vec<usize> = plan.sizes.iter().chain(others).copied().collect();
            match self.design.refill_stages(&plan.of_runs, &all, &sampler.clone().strict(false)) {
                Ok(made) if to >= planned => return Ok(staged(&plan.numbers, made)),
                Err(error) if sizes.len() > 1 => return Err(self.refusal(&error, option)),
                _ => {}
            }
            let quick = Sampler::default().criterion(Criterion::None);
            notes.push(if self.design.refill_stages(&plan.of_runs, &plan.sizes, &quick).is_ok() {
                let text =
                    format!("at {to} runs, the earlier stages still lack the runs that failed; to replace those");
                Advice::warning(text).with(option(vec![planned]))
            } else {
                Advice::warning("no replacements were found that make every stage Latin again")
            });
        }
        let made = match *sizes {
            [size] => self.design.extend_with(size, sampler),
            _ => self.design.extend_in_stages(sizes, sampler),
        };
        made.map(|made| staged(&[], made)).map_err(|error| self.refusal(&error, option))
    }

    fn refusal(&self, error: &Error, option: fn(Vec<usize>) -> Remedy) -> ReadError {
        let Error::NoStagedDesign { nearest, .. } = error else { return self.explain(error) };
        let advice = Advice::plain("for the nearest list that works").with(option(nearest.clone()));
        self.explain(error).advise((!nearest.is_empty()).then_some(advice))
    }
}

fn told_stages(stages: &[u32]) -> Option<Advice> {
    let mut numbers = stages.to_vec();
    numbers.dedup();
    let which = match numbers[..] {
        [] => return None,
        [only] => format!("stage {only}"),
        [first, .., last] if numbers.iter().copied().eq(first..=last) => {
            format!("stages {first} to {last}")
        }
        _ => {
            format!("stages {}", numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", "))
        }
    };
    Some(Advice::plain(format!("the new runs are in {which}")))
}
