//! Extends a study, and says what came of it.

use std::ops::ControlFlow;

use super::runs::blame;
use super::spread::uneven_stages;
use super::stages::spelled;
use super::{Request, Study};
use crate::latin::{Criterion, Error, Extension, Sampler};
use crate::text::error::{Advice, ReadError, Result};
use crate::wording::counted;

/// An extension, in the terms of the study's owner.
#[derive(Clone, Debug)]
pub struct Grown {
    /// The new runs.
    pub made: Extension,
    /// The rows that are given up.
    pub dropped: Vec<usize>,
    /// The stage of each new run, if they have stages.
    pub stages: Option<Vec<u32>>,
}

impl Study<'_> {
    /// Adds runs until as many count as the last of `sizes`, in stages if those are several.
    /// [`Sampler::watch`] says what `watcher` does.
    pub fn extend(
        &self,
        sizes: &[usize],
        request: &Request,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
    ) -> Result<Grown> {
        self.guard_assumed_bounds(notes)?;
        notes.extend(self.uncounted().into_iter().map(Advice::plain));
        let sampler = request.sampler(self.space, watcher)?;
        let grown = self.grow(sizes, &sampler, "to", notes)?;
        let (made, to) = (&grown.made, grown.made.old_runs.strata);
        self.warn_if_coarse(made.old_runs.factors.iter().map(|each| each.reliance), notes);
        if !made.dropped.is_empty() {
            notes.extend(self.tell_of_dropped(made));
        } else if made.is_latin() {
            let old = self.design.runs();
            let (old, new) = (counted(old, "old row"), counted(to - old, "new run"));
            let at =
                if made.sizes.len() > 1 { &format!(" at {}", spelled(&made.sizes)) } else { "" };
            notes.push(Advice::plain(format!("Latin{at}: {old} and {new}")));
            notes.extend(self.hints(true).into_iter().map(Advice::warning));
            notes
                .extend(self.suggested_search(to).filter(|_| request.chosen_criterion().is_none()));
        } else {
            notes.extend(self.tell_of_clashes(made));
        }
        notes.extend(self.stages.and(grown.stages.as_deref()).and_then(told_stages));
        if made.retries > 0 {
            notes.extend(self.tell_of_retries(made, &sampler));
        }
        notes.extend(self.tell_of_sides(made));
        notes.extend(uneven_stages(made));
        notes.extend(self.reached_correlations(&sampler, made));
        if !made.new_values.is_empty() {
            notes.extend(self.unasked_correlations(&sampler, made));
        }
        Ok(grown)
    }

    /// The same for a study with no runs yet, of which there is less to say.
    pub fn start(
        &self,
        sizes: &[usize],
        request: &Request,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
    ) -> Result<Grown> {
        let sampler = request.sampler(self.space, watcher)?;
        let grown = self.grow(sizes, &sampler, "runs", notes)?;
        notes.extend(uneven_stages(&grown.made));
        notes.extend(self.reached_correlations(&sampler, &grown.made));
        Ok(grown)
    }

    /// Stages that have lost runs get them back first. `option` is the one that gave the sizes.
    pub(super) fn grow(
        &self,
        sizes: &[usize],
        sampler: &Sampler,
        option: &'static str,
        notes: &mut Vec<Advice>,
    ) -> Result<Grown> {
        let grown = |refilled: &[u32], made: Extension| Grown {
            dropped: made.dropped.iter().map(|&run| self.index(run)).collect(),
            stages: self.new_stages(refilled, &made),
            made,
        };
        let coming = sizes.last().and_then(|to| to.checked_sub(self.design.runs()));
        if let Some(plan) = self.plan(sizes, coming)
            && let (Some(&planned), Some(&to)) = (plan.sizes.last(), sizes.last())
            && planned > self.design.runs()
        {
            let others = sizes.iter().filter(|size| !plan.sizes.contains(size));
            let all: Vec<usize> = plan.sizes.iter().chain(others).copied().collect();
            match self.design.refill_stages(&plan.of_runs, &all, &sampler.clone().strict(false)) {
                Ok(made) if to >= planned => return Ok(grown(&plan.numbers, made)),
                Err(error) if sizes.len() > 1 => return Err(self.refusal(error, option)),
                _ => {}
            }
            let quick = Sampler::default().criterion(Criterion::None);
            notes.push(if self.design.refill_stages(&plan.of_runs, &plan.sizes, &quick).is_ok() {
                let text =
                    format!("at {to}, the stages do not get their failed runs back; for that");
                Advice { is_warning: true, ..Advice::option(text, option, planned) }
            } else {
                Advice::warning("no replacements were found that make every stage Latin again")
            });
        }
        let made = match *sizes {
            [size] => self.design.extend_with(size, sampler),
            _ => self.design.extend_in_stages(sizes, sampler),
        };
        made.map(|made| grown(&[], made)).map_err(|error| self.refusal(error, option))
    }

    fn refusal(&self, error: Error, option: &'static str) -> ReadError {
        let advice = match &error {
            Error::NoStagedDesign { nearest, .. } if !nearest.is_empty() => {
                Some(Advice::option("for the nearest list that works", option, spelled(nearest)))
            }
            _ => None,
        };
        blame(self.space)(error).advise(advice)
    }

    /// The stage of each old and new run, as far as they have one.
    #[must_use]
    pub fn stages_with(&self, grown: &Grown) -> Vec<Option<u32>> {
        let Some(new) = &grown.stages else { return Vec::new() };
        self.stages_of_runs().into_iter().chain(new.iter().copied().map(Some)).collect()
    }

    /// The new values rounded to `f32`, unless that type has no number in the stratum of one of
    /// them. A discrete factor's stay as they are.
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "that is the purpose, and it is checked")]
    pub fn narrowed(&self, made: &Extension) -> Option<Vec<f64>> {
        let narrowed = |(&value, factor): (&f64, usize)| {
            let (near, scale, sizes) =
                (value as f32, self.design.scale(factor), made.sizes_of(factor));
            let mut choices = [near, near.next_up(), near.next_down()].into_iter().map(f64::from);
            let level = scale.levels().map(|_| value);
            level.or_else(|| choices.find(|&choice| scale.may_stand_for(choice, value, sizes)))
        };
        made.new_values.iter().zip((0..self.design.factors.len()).cycle()).map(narrowed).collect()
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
    Some(Advice::plain(format!("the new rows are {which}")))
}
