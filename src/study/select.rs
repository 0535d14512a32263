//! Chooses a study's next runs from a pool, and says how near to Latin they come.

use std::ops::ControlFlow;

use super::cells::is_same;
use super::describe::{extent, share};
use super::factors::{any_number, is_any_number};
use super::runs::blame;
use super::{Request, Study};
use crate::latin::{Counted, Factor, Selection, Space};
use crate::text::error::{Advice, Result};
use crate::wording::{counted, listed};

/// What [`Study::select`] chose.
#[derive(Clone, Debug)]
pub struct Chosen {
    /// How the strata are filled.
    pub selection: Selection,
    /// Which of the pool's rows they are, in order.
    pub rows: Vec<usize>,
    /// Their values, run after run.
    pub values: Vec<f64>,
    /// Their stage, if the study has stages.
    pub stage: Option<u32>,
}

impl<'a> Study<'a> {
    /// Adds rows of `pool` until `runs` count. `ids` has the first cell of each row, here and in
    /// the pool, if those tell rows with equal values apart.
    pub fn select(
        &self,
        pool: &Study,
        runs: usize,
        ids: Option<[&[String]; 2]>,
        request: &Request,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
    ) -> Result<Chosen> {
        notes.extend(self.uncounted().into_iter().map(Advice::plain));
        if let outside @ 1.. = pool.counted.outside().len() {
            let rows = counted(outside, "row");
            notes
                .push(Advice::plain(format!("passed over {rows} of the pool, outside the bounds")));
        }
        let is_named = |row: usize, run| {
            ids.is_some_and(|[own, theirs]| is_same(&own[row], &theirs[pool.index(run)]))
        };
        let mut is_free = vec![true; pool.design.runs()];
        pool.design.strike_off(&self.counted.whole(), is_named, &mut is_free);
        let sampler = request.sampler(self.space, watcher)?;
        let selection = self.design.select_among(&pool.design, is_free, runs, &sampler);
        let selection = selection.map_err(blame(self.space))?;
        notes.extend(self.tell_of_strata(&selection, pool.design.runs()));
        Ok(Chosen {
            rows: selection.rows.iter().map(|&run| pool.index(run)).collect(),
            values: pool.design.part(&selection.rows).design().values.to_vec(),
            stage: self.next_stage(),
            selection,
        })
    }

    fn tell_of_strata(&self, selection: &Selection, pool: usize) -> Vec<Advice> {
        let Selection { rows, filled, strata } = selection;
        let kept = match self.design.runs() {
            0 => String::new(),
            runs => format!(", beside {}", counted(runs, "kept run")),
        };
        let (chosen, pool) = (rows.len(), counted(pool, "row"));
        let all = share(filled.iter().sum(), strata.iter().sum());
        let lacking: Vec<usize> = (0..strata.len()).filter(|&at| filled[at] < strata[at]).collect();
        let of_factor = |&at: &usize| {
            format!("factor {}: {}", self.space.names()[at], share(filled[at], strata[at]))
        };
        let summary = format!("chose {chosen} of {pool}{kept}: {all}, on the pool's quantiles");
        [summary]
            .into_iter()
            .chain(listed(lacking.iter().map(of_factor)))
            .map(Advice::plain)
            .collect()
    }

    /// No runs yet, of the same factors.
    #[must_use]
    pub fn none_run(&self) -> Counted<'a> {
        Counted::new(self.space, self.design.with_values(&[]))
    }

    /// The factors, where those with no bounds have the range that these runs and the pool cover.
    #[must_use]
    pub fn bounded_by(&self, pool: &Study) -> Space {
        let bounded = |(factor, (name, domain))| {
            let [low, high] = extent(self.design.column(factor).chain(pool.design.column(factor)));
            let range = Factor::linear(low, high).or(Factor::linear(low - 1.0, low + 1.0));
            let range = || range.map_or_else(|_| any_number(), Into::into);
            (name, if is_any_number(domain) { range() } else { domain.clone() })
        };
        self.space.names().iter().zip(&self.space.domains).enumerate().map(bounded).collect()
    }
}
