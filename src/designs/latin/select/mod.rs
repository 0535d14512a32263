//! Chooses, from a *pool* (a table of candidate runs), the rows that come nearest to a Latin
//! design. `docs/algorithms.md` explains the method.
//!
//! The problem is from Minasny and McBratney (2006), "A conditioned Latin hypercube method for
//! sampling in the presence of ancillary information". Each factor is cut into strata at the
//! quantiles of the pool, and the chosen rows should fill as many strata as possible. The paper
//! finds such rows by simulated annealing, whereas `search` uses a local search with weighted
//! strata.

mod quantiles;
mod search;
mod spacing;

use super::check::share_filled;
use super::{Design, Error, Sampler};
use crate::common::parallel;
use quantiles::Quantiles;

/// The relative error that a value may have after it passed through a spreadsheet or an `f32`.
const CUT_DIGITS: f64 = 1e-7;

/// The rows that [`Design::select`] chose from a table of candidate runs, and how near they come to
/// a Latin design.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The indices of the chosen rows in the table of candidate runs, in rising order.
    pub rows: Vec<usize>,
    /// For each factor, how many strata the chosen rows and the old runs fill together.
    pub filled: Vec<usize>,
    /// For each factor, the number of strata (intervals with equal shares of the candidate runs)
    /// that its range was cut into.
    pub strata: Vec<usize>,
}

impl Selection {
    /// For each factor, the share of its strata that hold a chosen or an existing run.
    #[must_use]
    pub fn shares_filled(&self) -> Vec<f64> {
        let share = |(&filled, &strata)| share_filled(filled, strata);
        self.filled.iter().zip(&self.strata).map(share).collect()
    }
}

impl Design<'_> {
    /// Chooses rows of `pool`, a table of candidate runs, to bring this design up to `runs` runs.
    /// The first aim is to fill the most strata, and the second is to keep the runs far apart.
    ///
    /// Here each stratum of a factor holds an equal share of the pool's rows, so the factor's
    /// bounds play no part. If you filter the pool by your constraints first, every chosen run
    /// meets them. A row that was run already is not chosen again. Only the sampler's seed, effort
    /// and watcher are used.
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
    /// If the pool has a different number of factors or too few free rows, and for the same reasons
    /// as [`Design::extend_with`].
    pub fn select(
        &self,
        pool: &Design,
        runs: usize,
        sampler: &Sampler,
    ) -> Result<Selection, Error> {
        self.check_pool(pool)?;
        let is_inside = |run| Design { region: self.region, ..*pool }.broken_by(run).is_none();
        let mut is_free: Vec<bool> = (0..pool.runs()).map(is_inside).collect();
        // The pool's own quantiles set the strata, and not those of a region.
        let (kept, pool) = (self.plain(), &pool.plain());
        for finished in [kept, kept.with_values(self.past.failed)] {
            pool.strike_off(&finished, |_, _| false, &mut is_free);
        }
        kept.select_among(pool, is_free, runs, sampler)
    }

    pub(crate) fn check_pool(&self, pool: &Design) -> Result<(), Error> {
        let values = pool.factors.len();
        let factors = self.factors.len();
        if values == factors { Ok(()) } else { Err(Error::BadShape { values, factors }) }
    }

    /// Chooses rows from the candidate runs in `pool` as `select` does, but the caller says in
    /// `is_free` which rows may be chosen.
    pub(crate) fn select_among(
        &self,
        pool: &Design,
        is_free: Vec<bool>,
        runs: usize,
        sampler: &Sampler,
    ) -> Result<Selection, Error> {
        let width = self.factors.len();
        sampler.check_effort()?;
        self.check_strata(runs)?;
        let needed = runs - self.runs();
        let free = is_free.iter().filter(|&&free| free).count();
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

    /// Keeps candidate runs that were already carried out from being chosen again. `self` is the
    /// table of candidates. For each of the `finished` runs, finds a free row with the same values,
    /// to within rounding, and marks that row as taken in `is_free`.
    ///
    /// If several rows match, the first choice is a row for which `is_named(run, row)` holds. The
    /// second choice is a row that matches without allowing for rounding.
    pub(crate) fn strike_off(
        &self,
        finished: &Design,
        is_named: impl Fn(usize, usize) -> bool,
        is_free: &mut [bool],
    ) {
        if finished.runs() == 0 {
            return;
        }
        let width = self.factors.len();
        let mut sorted: Vec<(f64, usize)> = self.column(0).zip(0..).collect();
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut runs: Vec<usize> = (0..finished.runs()).collect();
        for (must_be_named, may_be_rounded) in [(true, true), (false, false), (false, true)] {
            runs.retain(|&run| {
                let ends = |factor: usize| {
                    let value = finished.value(run, factor);
                    let rounding = finished.tolerances(run * width + factor)[1];
                    let reach =
                        value.abs() * CUT_DIGITS + if may_be_rounded { rounding } else { 0.0 };
                    value - reach..=value + reach
                };
                let ends: Vec<_> = (0..width).map(ends).collect();
                let first = sorted.partition_point(|(value, _)| value < ends[0].start());
                let near = sorted[first..].iter().take_while(|(value, _)| value <= ends[0].end());
                let matching_row = near.map(|&(_, row)| row).find(|&row| {
                    is_free[row]
                        && ends
                            .iter()
                            .enumerate()
                            .all(|(at, range)| range.contains(&self.value(row, at)))
                        && (!must_be_named || is_named(run, row))
                });
                matching_row.map(|row| is_free[row] = false).is_none()
            });
        }
    }
}
