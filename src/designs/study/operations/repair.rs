//! Repairs a study by moving its runs until they are Latin, and tells the user what moved.

use std::collections::BTreeSet;

use super::edit::{ChangedCells, NewCells, Outcome};
use crate::common::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::common::wording::{counted, listed, number, significant};
use crate::designs::latin::{Movement, Placement, Repair};
use crate::designs::study::columns::cells::labels;
use crate::designs::study::notes::{assumed_bounds, misplaced_rows, uncounted};
use crate::designs::study::runs::Runs;
use crate::designs::study::{Columns, Study};

impl<C: Columns> Study<C> {
    /// Makes the study Latin by changing its runs' factor values, moving them the least distance
    /// possible.
    ///
    /// # Errors
    ///
    /// As for [`Study::extend`], and if a run that has a result would move.
    pub fn repair(&self, placement: Placement, notes: &mut Vec<Advice>) -> Result<Outcome<Repair>> {
        self.repair_or_force(placement, false, notes)
    }

    /// Makes the study Latin by moving its runs, as `repair` does. If `is_forced` is set, even a
    /// run that has a result may move, and it keeps its other cells.
    #[doc(hidden)]
    pub fn repair_or_force(
        &self,
        placement: Placement,
        is_forced: bool,
        notes: &mut Vec<Advice>,
    ) -> Result<Outcome<Repair>> {
        self.with_runs(|runs| {
            assumed_bounds::guard(&runs, notes)?;
            notes.extend(uncounted::news(&runs));
            let repair = runs.design.repair(placement).map_err(|error| runs.explain(&error))?;
            let mut edit = self.first_edit.clone();
            let moved = runs.moved_cells(&repair);
            let stale = runs.results_of_moved_runs(&moved);
            if let Some(stale) = stale.as_ref().filter(|_| !is_forced) {
                return Err(stale.refusal());
            }
            edit.changed.extend(moved);
            runs.tell_of_moves(&repair, placement, notes);
            notes.extend(stale.map(|stale| stale.warning()));
            let mut record = self.record_so_far();
            record.centered |= placement == Placement::Centered;
            let record = self.record_after(record, &edit, None);
            Ok(Outcome { result: repair, edit, record })
        })
    }
}

impl Runs<'_> {
    /// Collects the cells that the repair changes, by factor. The values are read once, in the
    /// order in which they are stored, since a large design does not fit in the cache.
    fn moved_cells(&self, repair: &Repair) -> Vec<ChangedCells> {
        let room = |factor: &Movement| {
            (Vec::with_capacity(factor.moved), Vec::with_capacity(factor.moved))
        };
        let mut moved: Vec<_> = repair.factors.iter().map(room).collect();
        let runs = self.design.values.chunks(moved.len()).zip(repair.values.chunks(moved.len()));
        for (run, (old, new)) in runs.enumerate() {
            let row = self.index(run);
            for ((rows, values), (old, new)) in moved.iter_mut().zip(old.iter().zip(new)) {
                if old.to_bits() != new.to_bits() {
                    rows.push(row);
                    values.push(*new);
                }
            }
        }
        let of_factor = |(factor, (rows, values))| {
            let cells = NewCells::Values { factor, values, sizes: vec![self.design.runs()] };
            ChangedCells { column: self.roles.factors[factor].column, rows, cells }
        };
        moved
            .into_iter()
            .enumerate()
            .map(of_factor)
            .filter(|cells| !cells.rows.is_empty())
            .collect()
    }

    fn tell_of_moves(&self, repair: &Repair, placement: Placement, notes: &mut Vec<Advice>) {
        let moved: usize = repair.factors.iter().map(|movement| movement.moved).sum();
        let values = counted(repair.values.len(), "value");
        notes.push(Advice::plain(format!("moved {moved} of {values}")));
        let named = self.space.names().iter().zip(&self.space.domains).zip(&repair.factors);
        notes.extend(named.filter(|(_, each)| each.moved > 0).map(|((name, domain), each)| {
            let moved = counted(each.moved, "value");
            if labels(domain).is_some() {
                return Advice::plain(format!("factor {name}: changed {moved}"));
            }
            let [total, most] = [each.total, each.farthest].map(|way| number(significant(way, 6)));
            Advice::plain(format!(
                "factor {name}: moved {moved}, by {total} in all and {most} at most"
            ))
        }));
        let hints = misplaced_rows::hints(self, moved == 0 || placement == Placement::Centered);
        notes.extend(hints.into_iter().map(Advice::plain));
    }

    fn results_of_moved_runs(&self, moved: &[ChangedCells]) -> Option<StaleResults> {
        self.roles.results.first()?;
        let moved_rows: BTreeSet<usize> =
            moved.iter().flat_map(|cells| cells.rows.iter().copied()).collect();
        let result_in = |row| Some((row, self.roles.result_in(self.columns, row)?));
        let (rows, columns): (Vec<_>, BTreeSet<_>) =
            moved_rows.into_iter().filter_map(result_in).unzip();
        let names = columns.into_iter().map(|column| quoted(&self.columns.outline().name(column)));
        (!rows.is_empty()).then(|| StaleResults {
            rows: self.roles.listed_rows(self.columns, &rows),
            columns: listed(names).join(", "),
        })
    }
}

/// The results that a repair would make invalid, because it moves the runs at which they were
/// measured. This holds two lists for a message: the rows of those results, and their columns.
struct StaleResults {
    rows: String,
    columns: String,
}

impl StaleResults {
    fn refusal(&self) -> ReadError {
        let Self { rows, columns } = self;
        ReadError::new(format!("runs with a result under {columns} would move: {rows}")).advise([
            Advice::plain("to add runs without moving any, use `extend`"),
            Advice::plain("if those cells are not results, or the runs will be made again")
                .with(Remedy::Force),
        ])
    }

    fn warning(&self) -> Advice {
        Advice::warning(format!(
            "rows that moved keep their cells under {}: any results there belong to the old points, and must be run again",
            self.columns
        ))
    }
}
