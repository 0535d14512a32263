//! Chooses a study's next runs from a pool (a table of candidate runs), and says how near to Latin
//! they come.

use std::collections::HashSet;

use super::edit::{Edit, NewCells, Outcome};
use crate::common::text::{Advice, Remedy, Result, quoted};
use crate::common::wording::{counted, listed};
use crate::designs::latin::{Counted, Sampler, Selection};
use crate::designs::study::columns::access::cells_under;
use crate::designs::study::columns::cells::{Meaning, is_same};
use crate::designs::study::columns::ids::id_number;
use crate::designs::study::columns::names::NameIndex;
use crate::designs::study::notes::strata::share;
use crate::designs::study::notes::uncounted::{self, place_of_outside_rows};
use crate::designs::study::notes::unnamed_changes;
use crate::designs::study::runs::Runs;
use crate::designs::study::{Bounds, Columns, Factors, Study};

impl<C: Columns> Study<C> {
    /// The factors of this table of candidate runs, in the form needed to read the runs that a
    /// study already has with the same factors.
    pub fn factors(&self) -> Factors {
        let bounds = self.roles.factors.iter().map(|factor| {
            if factor.is_unbounded {
                Bounds::Observed
            } else {
                Bounds::Given(factor.domain.clone())
            }
        });
        Factors::Named(self.space().names().iter().cloned().zip(bounds).collect())
    }

    /// Chooses rows from this table of candidate runs until the design has `size` runs, including
    /// those already in the study `kept`. The returned edit adds the chosen rows to `kept`, if
    /// there is one.
    ///
    /// # Errors
    ///
    /// As for [`Design::select`](crate::latin::Design::select).
    pub fn select(
        &self,
        kept: Option<&Self>,
        size: usize,
        sampler: &Sampler,
        notes: &mut Vec<Advice>,
    ) -> Result<Outcome<Selection>> {
        self.with_runs(|pool| {
            let pool = Runs { design: pool.design.plain(), ..pool };
            let Some(kept) = kept else {
                let nothing = Counted::new(pool.design.with_values(&[]));
                let runs = Runs::new(pool.columns, pool.roles, pool.applied, &nothing);
                let (result, pool_rows) = runs.select(&pool, size, sampler, notes)?;
                let record = self.record_of_rows(&pool_rows);
                let edit = Edit { new_rows: pool_rows.len(), pool_rows, ..Edit::default() };
                return Ok(Outcome { result, edit, record });
            };
            kept.check_old_runs_are_known()?;
            kept.with_runs(|runs| {
                let runs = Runs { design: runs.design.plain(), ..runs };
                notes.extend(unnamed_changes::mishaps(&runs));
                let (result, pool_rows) = runs.select(&pool, size, sampler, notes)?;
                let mut edit =
                    Edit { new_rows: pool_rows.len(), pool_rows, ..kept.first_edit.clone() };
                runs.take_cells(&pool, &mut edit, notes);
                let mut record = kept.record_after(kept.record_so_far(), &edit, Some(pool.columns));
                record.table.assumed_factors = self.applied.are_factors_assumed;
                Ok(Outcome { result, edit, record })
            })
        })
    }
}

impl Runs<'_> {
    /// Chooses runs from the candidates in `pool` to bring the design to `size` runs. Returns the
    /// selection, and the chosen rows of the candidates' table in ascending order.
    fn select(
        &self,
        pool: &Runs,
        size: usize,
        sampler: &Sampler,
        notes: &mut Vec<Advice>,
    ) -> Result<(Selection, Vec<usize>)> {
        notes.extend(uncounted::news(self));
        if let outside @ 1.. = pool.counted.outside().len() {
            let rows = counted(outside, "row");
            let place = place_of_outside_rows(pool.roles, pool.counted);
            notes.push(Advice::plain(format!("passed over {rows} of the pool, {place}")));
        }
        // Rows with equal values are told apart by the ids or names in their first column.
        let labels = self.columns.outline().label_column.zip(pool.columns.outline().label_column);
        let is_named = |row, run| {
            labels.is_some_and(|(ours, theirs)| {
                is_same(&self.columns.text(row, ours), &pool.columns.text(pool.index(run), theirs))
            })
        };
        let mut is_free = vec![true; pool.design.runs()];
        pool.design.check_pool(&self.design).map_err(|error| self.explain(&error))?;
        pool.design.strike_off(&self.counted.whole().plain(), is_named, &mut is_free);
        let result = self.design.select_among(&pool.design, is_free, size, sampler);
        let result = result.map_err(|error| self.explain(&error))?;
        notes.extend(self.tell_of_strata(&result, pool.design.runs()));
        let mut rows: Vec<usize> = result.rows.iter().map(|&run| pool.index(run)).collect();
        rows.sort_unstable();
        Ok((result, rows))
    }

    /// Makes `edit` copy the chosen rows' cells from `pool`, the table of candidate runs, into the
    /// study's columns of the same names. If any of their ids is already taken, the rows get new
    /// ids instead.
    fn take_cells(&self, pool: &Runs, edit: &mut Edit, notes: &mut Vec<Advice>) {
        let outline = self.columns.outline();
        let names = NameIndex::of_columns(pool.columns);
        let are_taken = |column, source| {
            let taken: HashSet<_> =
                cells_under(self.columns, column).map(|id| Meaning::of(&id)).collect();
            // The id of a run that was planned anew is never used again, unless the study's ids
            // come from the pool, where the id still names the same row.
            let has_pool_ids =
                self.applied.record.as_ref().is_some_and(|record| record.table.pool_ids);
            let was_given = |number| !has_pool_ids && number <= self.applied.largest_id;
            let is_taken = |&row: &usize| {
                let id = pool.columns.text(row, source);
                let is_retired =
                    self.applied.record.is_some() && id_number(&id).is_some_and(was_given);
                is_retired || taken.contains(&Meaning::of(&id))
            };
            edit.pool_rows.iter().any(is_taken)
        };
        let is_id = |column| self.roles.id_column == Some(column);
        let is_factor = |column| self.roles.factors.iter().any(|factor| factor.column == column);
        let others = (0..outline.width).filter(|&column| !is_factor(column)).filter_map(|column| {
            let name = outline.name(column);
            let theirs = pool.columns.outline();
            let is_unnamed_too = |&at: &usize| at < theirs.width && theirs.name(at) == name;
            let source =
                names.find(&name).first().copied().or(Some(column).filter(is_unnamed_too))?;
            (!is_id(column) || !are_taken(column, source)).then_some((column, source))
        });
        let factors = self.roles.factors.iter().zip(&pool.roles.factors);
        let sources: Vec<_> =
            factors.map(|(ours, theirs)| (ours.column, theirs.column)).chain(others).collect();

        let lost = (0..pool.columns.outline().width)
            .filter(|&at| sources.iter().all(|&(_, source)| source != at));
        let lost: Vec<String> =
            lost.map(|column| quoted(&pool.columns.outline().name(column))).collect();
        if !lost.is_empty() {
            let names = listed(lost.into_iter()).join(", ");
            let text = format!(
                "the new rows leave out the pool's cells under {names}; to get the pool's rows whole"
            );
            notes.push(Advice::plain(text).with(Remedy::NewOnly));
        }
        edit.added
            .extend(sources.into_iter().map(|(column, source)| (column, NewCells::Pool(source))));
        let stages = self.next_stage().map(|stage| vec![stage; edit.new_rows]);
        self.number_new_rows(edit, stages);
    }

    fn tell_of_strata(&self, selection: &Selection, pool: usize) -> Vec<Advice> {
        let Selection { rows, filled, strata } = selection;
        let kept = match self.design.runs() {
            0 => String::new(),
            runs => format!(", beside {}", counted(runs, "kept run")),
        };
        let chosen = rows.len();
        let pool = counted(pool, "row");
        let all = share(filled.iter().sum(), strata.iter().sum());
        let lacking: Vec<usize> = (0..strata.len()).filter(|&at| filled[at] < strata[at]).collect();
        let of_factor = |&at: &usize| {
            format!("factor {}: {}", self.space.names()[at], share(filled[at], strata[at]))
        };
        let summary = format!(
            "chose {chosen} of {pool}{kept}: {all}, with strata cut at the pool's quantiles"
        );
        let lines = [summary].into_iter().chain(listed(lacking.iter().map(of_factor)));
        lines.map(Advice::plain).collect()
    }
}
