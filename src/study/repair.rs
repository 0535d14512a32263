//! Repairs a study, and says what came of it.

use super::Study;
use super::describe::labels;
use super::runs::blame;
use crate::latin::{Placement, Repair};
use crate::text::error::{Advice, Result};
use crate::text::quote::quoted;
use crate::wording::{counted, listed, number, significant};

impl Study<'_> {
    /// Moves the runs the least distance that makes them Latin.
    pub fn repair(&self, placement: Placement, notes: &mut Vec<Advice>) -> Result<Repair> {
        self.guard_assumed_bounds(notes)?;
        let repair = self.design.repair(placement).map_err(blame(self.space))?;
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
        notes.extend(
            self.hints(moved == 0 || placement == Placement::Centered)
                .into_iter()
                .map(Advice::plain),
        );
        notes.extend(self.stale_results(&repair));
        Ok(repair)
    }

    /// A warning if a row that moves has other cells filled in.
    fn stale_results(&self, repair: &Repair) -> Option<Advice> {
        let width = self.design.factors.len();
        let rows = self.design.values.chunks(width).zip(repair.values.chunks(width));
        let moved = rows.enumerate().filter(|(_, (old, new))| old != new).map(|(run, _)| run);
        let columns = Some(self.table?.others_filled(moved)).filter(|names| !names.is_empty())?;
        let columns = listed(columns.iter().map(|name| quoted(name))).join(", ");
        Some(Advice::warning(format!(
            "rows that moved keep their cells under {columns}: any results there belong to the old points, and must be run again"
        )))
    }
}
