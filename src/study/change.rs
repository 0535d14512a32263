//! Extends or repairs a study, and says what came of it.

use std::ops::ControlFlow;

use super::describe::labels;
use super::runs::blame;
use super::stages::spelled;
use super::table::Doubt;
use super::{Request, Study};
use crate::latin::space::scale::Scale;
use crate::latin::{Error, Extension, Placement, Repair, Sampler};
use crate::text::error::{Advice, ReadError, Result};
use crate::text::quote::quoted;
use crate::wording::{counted, listed, number, significant};

/// How many sizes above the one asked for are tried for an exact fit.
const NEARBY_SIZES: usize = 64;

impl Study<'_> {
    /// Adds runs until there are as many as the last of `sizes`, in stages if those are several.
    /// [`Sampler::watch`] says what `watcher` does.
    pub fn extend(
        &self,
        sizes: &[usize],
        request: &Request,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
    ) -> Result<Extension> {
        self.guard_assumed_bounds(notes)?;
        let sampler = request.sampler(self.space, watcher)?;
        let extension = self.grow(sizes, &sampler, "to")?;
        let to = extension.old_runs.strata;
        self.warn_if_coarse(extension.old_runs.factors.iter().map(|each| each.reliance), notes);
        if !extension.dropped.is_empty() {
            self.tell_of_dropped(&extension, notes);
        } else if extension.is_latin() {
            let old = self.design.runs();
            let (old, new) = (counted(old, "old row"), counted(to - old, "new run"));
            let at = if sizes.len() > 1 { &format!(" at {}", spelled(sizes)) } else { "" };
            notes.push(Advice::plain(format!("Latin{at}: {old} and {new}")));
            notes.extend(self.hints(true).into_iter().map(Advice::warning));
            notes
                .extend(self.suggested_search(to).filter(|_| request.chosen_criterion().is_none()));
        } else {
            self.tell_of_clashes(&extension, notes);
        }
        let new_stages = self.stages.and_then(|column| column.continued(&self.design, &extension));
        notes.extend(
            match new_stages.as_deref() {
                Some([first, .., last]) if first < last => {
                    Some(format!("stages {first} to {last}"))
                }
                Some([only, ..]) => Some(format!("stage {only}")),
                _ => None,
            }
            .map(|stages| Advice::plain(format!("the new rows are {stages}"))),
        );
        notes.extend(self.reached_correlations(&sampler, &extension));
        if !extension.new_values.is_empty() {
            notes.extend(self.unasked_correlations(&sampler));
        }
        Ok(extension)
    }

    /// The same for a study with no runs yet, of which there is less to say.
    pub fn start(
        &self,
        sizes: &[usize],
        request: &Request,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
    ) -> Result<Extension> {
        let sampler = request.sampler(self.space, watcher)?;
        let made = self.grow(sizes, &sampler, "runs")?;
        notes.extend(self.reached_correlations(&sampler, &made));
        Ok(made)
    }

    /// `option` is the one that gave the sizes.
    fn grow(&self, sizes: &[usize], sampler: &Sampler, option: &'static str) -> Result<Extension> {
        let grown = match *sizes {
            [size] => self.design.extend_with(size, sampler),
            _ => self.design.extend_in_stages(sizes, sampler),
        };
        grown.map_err(|error| {
            let nearest = match &error {
                Error::NoStagedDesign { nearest, .. } if !nearest.is_empty() => {
                    Some(spelled(nearest))
                }
                _ => None,
            };
            let advice = |list| Advice::option("for the nearest list that works", option, list);
            blame(self.space)(error).advise(nearest.map(advice))
        })
    }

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

    /// `values` rounded to `f32`, unless that type has no number in the stratum of one of them.
    /// A discrete factor's stay as they are.
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "that is the purpose, and it is checked")]
    pub fn narrowed(&self, values: &[f64], sizes: &[usize]) -> Option<Vec<f64>> {
        let narrowed = |(&value, scale): (&f64, Scale)| {
            let near = value as f32;
            let mut choices = [near, near.next_up(), near.next_down()].into_iter().map(f64::from);
            let level = scale.levels().map(|_| value);
            level.or_else(|| choices.find(|&choice| scale.may_stand_for(choice, value, sizes)))
        };
        values.iter().zip(self.design.scales().cycle()).map(narrowed).collect()
    }

    /// Names the columns that may hold results, if the bounds were only assumed.
    #[must_use]
    pub fn doubted_columns(&self) -> Option<String> {
        let factors = self.design.seat(self.design.runs()).ok()?;
        let named = self.space.names().iter().zip(factors);
        let names: Vec<String> = named
            .filter(|(_, each)| !each.clashes.is_empty())
            .map(|(name, _)| quoted(name))
            .collect();
        let (verb, which) = if names.len() == 1 { ("is", "it") } else { ("are", "one") };
        let names = Some(listed(names.into_iter()).join(", ")).filter(|names| !names.is_empty())?;
        Some(format!(
            "{names} {verb} not Latin on the default bounds, so {which} may hold results and not be a factor"
        ))
    }

    /// A column of results must not be filled with invented ones.
    fn guard_assumed_bounds(&self, notes: &mut Vec<Advice>) -> Result<()> {
        let doubt = self.table.map_or(Doubt::None, |table| table.doubt);
        let Some(cause) = (doubt != Doubt::None).then(|| self.doubted_columns()).flatten() else {
            return Ok(());
        };
        let advice = [
            Advice::option("to name each factor", "factor", "NAME=LO:HI"),
            Advice::option("to confirm those assumed", "bounds", "0:1"),
        ];
        if doubt == Doubt::Refuse {
            let hints = self.hints(false).into_iter().map(Advice::plain);
            return Err(ReadError::new(cause).advise(hints).advise(advice));
        }
        notes.extend([Advice::warning(cause)].into_iter().chain(advice));
        Ok(())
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

    fn tell_of_clashes(&self, Extension { old_runs, .. }: &Extension, notes: &mut Vec<Advice>) {
        let (old, to) = (self.design.runs(), old_runs.strata);
        let clashes = old_runs.factors.iter().flat_map(|each| &each.clashes);
        let mut is_clashing = vec![false; old];
        clashes.flat_map(|clash| &clash.runs).for_each(|&run| is_clashing[run] = true);
        let rows = is_clashing.iter().filter(|&&clashes| clashes).count();
        let summary = format!(
            "the result is not Latin: with each range cut into {to}, {rows} of the {old} old rows share a stratum with another, and all were kept"
        );
        let clashing =
            old_runs.factors.iter().enumerate().filter(|(_, each)| !each.clashes.is_empty());
        let details = clashing.collect::<Vec<_>>().into_iter().map(|(factor, seated)| {
            self.clashing_factor(factor, seated.filled + to - old, &seated.clashes, to)
        });
        notes.extend([summary].into_iter().chain(listed(details)).map(Advice::warning));

        let was_latin = self.design.first_exact_size([old]).is_some();
        notes.extend(self.hints(was_latin).into_iter().map(Advice::plain));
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
