//! Repairs a study, and says what came of it.

use std::collections::BTreeSet;

use super::cells::{is_empty, is_unfilled, labels};
use super::edit::{ChangedCells, NewCells, Outcome};
use super::runs::Runs;
use super::{Columns, Study};
use crate::latin::{Movement, Placement, Repair};
use crate::sheet::words::is_name;
use crate::text::{Advice, ReadError, Result, quoted};
use crate::wording::{counted, listed, number, significant};

impl<C: Columns> Study<C> {
    /// Moves the runs the least distance that makes them Latin.
    ///
    /// # Errors
    ///
    /// As for [`Study::extend`], and if a run would move that has a result in a column made for those.
    pub fn repair(&self, placement: Placement, notes: &mut Vec<Advice>) -> Result<Outcome<Repair>> {
        self.with_runs(|runs| {
            runs.guard_assumed_bounds(notes)?;
            notes.extend(runs.uncounted().into_iter().map(Advice::plain));
            let repair = runs.design.repair(placement).map_err(|error| runs.explain(&error))?;
            let mut edit = self.first_edit.clone();
            edit.changed.extend(runs.moved_cells(&repair));
            runs.check_no_result_moves(&edit.changed)?;
            runs.tell_of_moves(&repair, placement, notes);
            notes.extend(runs.stale_results(&edit.changed));
            let mut record = self.record_after(&edit, None);
            record.centered |= placement == Placement::Centered;
            Ok(Outcome { result: repair, edit, record })
        })
    }
}

impl Runs<'_> {
    /// It reads the values once, in their order, since a large design does not fit in the cache.
    fn moved_cells(&self, repair: &Repair) -> Vec<ChangedCells> {
        let room = |own: &Movement| (Vec::with_capacity(own.moved), Vec::with_capacity(own.moved));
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
        moved.into_iter().enumerate().map(of_factor).filter(|own| !own.rows.is_empty()).collect()
    }

    fn tell_of_moves(&self, repair: &Repair, placement: Placement, notes: &mut Vec<Advice>) {
        let moved: usize = repair.factors.iter().map(|movement| movement.moved).sum();
        let values = counted(repair.values.len(), "value");
        notes.push(Advice::plain(format!("moved {moved} of {values}")));
        let named = self.space.names().iter().zip(&self.space.domains).zip(&repair.factors);
        notes.extend(named.filter(|(_, each)| each.moved > 0).map(|((name, domain), each)| {
            if labels(domain).is_some() {
                return Advice::plain(format!("factor {name}: changed {}", each.moved));
            }
            let [total, most] = [each.total, each.farthest].map(|way| number(significant(way, 6)));
            let moved = each.moved;
            Advice::plain(format!(
                "factor {name}: moved {moved}, by {total} in all and {most} at most"
            ))
        }));
        let hints = self.hints(moved == 0 || placement == Placement::Centered);
        notes.extend(hints.into_iter().map(Advice::plain));
    }

    /// A result would pass for that of the new point.
    fn check_no_result_moves(&self, moved: &[ChangedCells]) -> Result<()> {
        for (name, column) in self.recall.result_columns(self.columns) {
            let rows = moved.iter().flat_map(|each| each.rows.iter().copied());
            let made: BTreeSet<_> =
                rows.filter(|&row| !is_unfilled(&self.columns.text(row, column))).collect();
            if !made.is_empty() {
                let rows = self.roles.listed_rows(self.columns, &Vec::from_iter(made));
                let cause = format!("runs with a result under {} would move: {rows}", quoted(name));
                return Err(ReadError::new(cause).advise([
                    Advice::plain("`extend` adds runs and moves none"),
                    Advice::plain(
                        "to run these again at new points, empty their results in a copy",
                    ),
                ]));
            }
        }
        Ok(())
    }

    /// A warning if a row that moves has other cells filled in, which may or may not be results.
    fn stale_results(&self, moved: &[ChangedCells]) -> Option<Advice> {
        let (outline, rows) = (self.columns.outline(), || moved.iter().flat_map(|each| &each.rows));
        let holds_names =
            |column| outline.label_column == Some(column) && is_name(&self.columns.text(0, column));
        let is_filled = |column| rows().any(|&row| !is_empty(&self.columns.text(row, column)));
        let taken = self.roles.columns();
        let others = (0..outline.width)
            .filter(|&at| !taken.contains(&at) && is_filled(at) && !holds_names(at));
        let names: Vec<String> = others.map(|column| quoted(&outline.name(column))).collect();
        let columns =
            Some(listed(names.into_iter()).join(", ")).filter(|names| !names.is_empty())?;
        Some(Advice::warning(format!(
            "rows that moved keep their cells under {columns}: any results there belong to the old points, and must be run again"
        )))
    }
}
