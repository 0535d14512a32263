//! The rows of a pool that come nearest to a Latin design. `docs/algorithms.md` explains it.

mod quantiles;
mod search;
mod spacing;

use std::collections::HashMap;

use super::{Design, Error, Sampler};
use crate::parallel;
use quantiles::Quantiles;

/// The rows that [`Design::select`] chose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The runs of the pool, in order.
    pub rows: Vec<usize>,
    /// For each factor, how many strata those and the old runs fill.
    pub filled: Vec<usize>,
    /// For each factor, how many strata there are.
    pub strata: Vec<usize>,
}

impl Selection {
    /// For each factor, the share of its strata that is filled.
    #[must_use]
    pub fn shares_filled(&self) -> Vec<f64> {
        let share =
            |(&filled, &strata)| if strata == 0 { 1.0 } else { filled as f64 / strata as f64 };
        self.filled.iter().zip(&self.strata).map(share).collect()
    }
}

impl Design<'_> {
    /// Adds rows of `pool` until there are `runs`, to fill the most strata and then to be far apart.
    ///
    /// Here a factor's strata each hold as many of the pool's rows, so its bounds play no part.
    /// Filter the pool, and every run meets your constraints. A row that was run already is not
    /// chosen again. Of the sampler, only the seed, the effort and the watcher count.
    ///
    /// ```
    /// use nrooks::latin::{Criterion, Design, Factor, Sampler, Space};
    ///
    /// let space = Space::from_iter([("a", Factor::UNIT), ("b", Factor::UNIT)]);
    /// let all = space.sample(2000, &Sampler::default().criterion(Criterion::None))?;
    /// let allowed = all.chunks(2).filter(|run| run[0] + run[1] <= 1.0);
    /// let allowed: Vec<f64> = allowed.flatten().copied().collect();
    ///
    /// let factors = [Factor::UNIT; 2];
    /// let (nothing, pool) = (Design::new(&factors, &[])?, Design::new(&factors, &allowed)?);
    /// let chosen = nothing.select(&pool, 20, &Sampler::default())?;
    /// assert_eq!((chosen.rows.len(), chosen.filled), (20, vec![20, 20]));
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the pool has other factors or too few rows, and as for [`Design::extend_with`].
    pub fn select(
        &self,
        pool: &Design,
        runs: usize,
        sampler: &Sampler,
    ) -> Result<Selection, Error> {
        let finished = [self.values, self.past.failed].concat();
        self.select_among(pool, pool.unrun(&finished, |_, _| false), runs, sampler)
    }

    /// The same, where `is_free` says which of the pool's rows may be chosen.
    pub(crate) fn select_among(
        &self,
        pool: &Design,
        is_free: Vec<bool>,
        runs: usize,
        sampler: &Sampler,
    ) -> Result<Selection, Error> {
        let width = self.factors.len();
        if pool.factors.len() != width {
            return Err(Error::BadShape { values: pool.factors.len(), factors: width });
        }
        sampler.check_effort()?;
        self.check_strata(runs)?;
        let (needed, free) = (runs - self.runs(), is_free.iter().filter(|&&free| free).count());
        if free < needed.max(usize::from(pool.runs() == 0)) {
            return Err(Error::PoolTooSmall { needed, free });
        }
        let strata: Vec<usize> = (0..width).map(|factor| runs - self.before(factor)).collect();
        let of_factor = |factor: usize| Quantiles::of(pool, factor, strata[factor]);
        let factors = parallel::map(width, pool.runs(), of_factor);
        let rows = search::choose(self, &factors, is_free, needed, sampler);
        let filled = |(factor, quantiles): (usize, &Quantiles)| {
            let old = self.column(factor).skip(self.before(factor));
            quantiles.filled(old.chain(rows.iter().map(|&row| pool.value(row, factor))))
        };
        Ok(Selection { filled: factors.iter().enumerate().map(filled).collect(), rows, strata })
    }

    /// Whether each row of this pool is still to be run. Each of the `finished` runs is one row
    /// with its values, if there is any. Among several, `is_named(run, row)` may tell which.
    pub(crate) fn unrun(
        &self,
        finished: &[f64],
        is_named: impl Fn(usize, usize) -> bool,
    ) -> Vec<bool> {
        // A spreadsheet may have cut the last digits.
        let key = |run: &[f64]| -> Vec<u32> {
            run.iter().map(|&value| (value as f32 + 0.0).to_bits()).collect()
        };
        let (width, mut is_free) = (self.factors.len(), vec![true; self.runs()]);
        let mut alike: HashMap<_, [Vec<usize>; 2]> = HashMap::new();
        for (run, values) in finished.chunks_exact(width).enumerate() {
            alike.entry(key(values)).or_default()[0].push(run);
        }
        for (row, values) in self.values.chunks_exact(width).enumerate() {
            if let Some([_, rows]) =
                (!alike.is_empty()).then(|| alike.get_mut(&key(values))).flatten()
            {
                rows.push(row);
            }
        }
        for [mut runs, rows] in alike.into_values() {
            runs.retain(|&run| {
                let own = rows.iter().find(|&&row| is_free[row] && is_named(run, row));
                own.map(|&row| is_free[row] = false).is_none()
            });
            let unnamed: Vec<_> =
                rows.iter().filter(|&&row| is_free[row]).take(runs.len()).collect();
            for &row in unnamed {
                is_free[row] = false;
            }
        }
        is_free
    }
}
