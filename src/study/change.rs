//! Extends or repairs a study, and says what came of it.

use super::Study;
use super::describe::share;
use super::runs::blame;
use crate::latin::{ExtendOptions, Extension, Placement, Repair};
use crate::text::error::{Advice, ReadError, Result};
use crate::wording::{counted, listed, number, significant};

/// How many sizes above the one asked for are tried for an exact fit.
const NEARBY_SIZES: usize = 64;

impl Study<'_> {
    /// Adds runs until there are `to`.
    pub fn extend(
        &self,
        to: usize,
        options: ExtendOptions,
        notes: &mut Vec<Advice>,
    ) -> Result<Extension> {
        self.guard_assumed_bounds()?;
        let extension = self.design.extend(to, options).map_err(blame(self.space))?;
        self.warn_if_coarse(&extension.old_runs, notes);
        if !extension.dropped.is_empty() {
            self.tell_of_dropped(&extension, notes);
        } else if extension.is_latin() {
            let old = self.design.runs();
            let (old, new) = (counted(old, "old row"), counted(to - old, "new run"));
            notes.push(Advice::plain(format!("Latin: {old} and {new}")));
        } else {
            self.tell_of_clashes(&extension, notes);
        }
        Ok(extension)
    }

    /// Moves the runs the least distance that makes them Latin.
    pub fn repair(&self, placement: Placement, notes: &mut Vec<Advice>) -> Result<Repair> {
        self.guard_assumed_bounds()?;
        let repair = self.design.repair(placement).map_err(blame(self.space))?;
        let moved: usize = repair.factors.iter().map(|movement| movement.moved).sum();
        let values = counted(repair.values.len(), "value");
        notes.push(Advice::plain(format!("moved {moved} of {values}")));
        let named = self.space.names().iter().zip(&repair.factors);
        notes.extend(named.filter(|(_, each)| each.moved > 0).map(|(name, each)| {
            let [total, most] = [each.total, each.farthest].map(|way| number(significant(way, 6)));
            let moved = each.moved;
            Advice::plain(format!(
                "factor {name}: moved {moved}, by {total} in all and {most} at most"
            ))
        }));
        Ok(repair)
    }

    /// A column of results must not be filled with invented ones.
    fn guard_assumed_bounds(&self) -> Result<()> {
        let is_assumed = self.table.is_some_and(|table| table.is_assumed && table.has_header());
        if !is_assumed || !self.design.check().is_ok_and(|report| !report.is_latin()) {
            return Ok(());
        }
        let cause =
            "this table is not Latin on the default bounds, so some column may not be a factor";
        Err(ReadError::new(cause).advise([
            Advice::option("to name each factor", "factor", "NAME=LO:HI"),
            Advice::option("to confirm those assumed", "bounds", "0:1"),
        ]))
    }

    fn tell_of_clashes(&self, Extension { old_runs, .. }: &Extension, notes: &mut Vec<Advice>) {
        let (old, to) = (self.design.runs(), old_runs.strata);
        let summary =
            format!("the result is not Latin: old rows clash in {to} strata, and all were kept");
        let clashing =
            old_runs.factors.iter().enumerate().filter(|(_, each)| !each.clashes.is_empty());
        let details = clashing.collect::<Vec<_>>().into_iter().map(|(factor, seated)| {
            let (name, share) = (&self.space.names()[factor], share(seated.filled + to - old, to));
            format!("factor {name}: {share}; {}", self.clashes(factor, old_runs).join("; "))
        });
        notes.extend([summary].into_iter().chain(listed(details)).map(Advice::warning));

        let (last, multiple) = (to + NEARBY_SIZES, (to + 1).next_multiple_of(old));
        let sizes = (to + 1..=last).chain((multiple > last).then_some(multiple));
        notes.push(match self.design.first_exact_size(sizes) {
            Some(size) => {
                Advice::option(format!("the smallest exact size is {size}; for that"), "to", size)
            }
            None => Advice::plain(format!(
                "there is no exact size from {to} to {last}, nor at the next multiple, {multiple}"
            )),
        });
        let text = format!("to give up the fewest old rows that make {to} exact");
        notes.push(Advice::option(text, "strict", ""));
    }

    fn tell_of_dropped(&self, extension: &Extension, notes: &mut Vec<Advice>) {
        let Extension { dropped, proved_fewest, old_runs, .. } = extension;
        let (old, to, count) =
            (self.design.runs(), old_runs.strata, counted(dropped.len(), "old row"));
        let proof = if *proved_fewest {
            "the fewest possible"
        } else {
            "the best found, not proved fewest"
        };
        let rows: Vec<String> = dropped.iter().map(|&run| self.row(run)).collect();
        // A table loses those rows, while the caller with an array gets their list.
        let gave_up = Advice::plain(format!("gave up {count}, {proof}: {}", rows.join(", ")));
        notes.push(Advice { is_warning: self.table.is_some(), ..gave_up });

        let (cost, multiple) =
            (counted(to - old + dropped.len(), "new run"), (to + 1).next_multiple_of(old));
        let is_exact = self.design.first_exact_size([multiple]).is_some();
        let other = if is_exact { "and keeps every row" } else { "but is not exact either" };
        notes.push(Advice::plain(format!(
            "this Latin design of {to} costs {cost}; the next multiple, {multiple}, costs {} {other}",
            multiple - old
        )));
    }
}
