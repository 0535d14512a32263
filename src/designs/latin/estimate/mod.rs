//! Estimates the mean of a result from one design, with an error bar, and tells which factors
//! matter.
//!
//! The estimate is the plain mean of the results, which is unbiased. The usual error bar, *s* /
//! √*n*, takes the runs to be random, and is many times too wide for a good design. So a polynomial
//! [`model`] is fitted to the results, and used only for the width. The error of the mean then has
//! two parts:
//!
//! - What the design gets wrong about the model. That is known exactly: it is the model's mean over
//!   the runs, less its true mean.
//! - What the design gets wrong about the rest, which the model does not explain. That is taken to
//!   be as large as for random runs.
//!
//! A poor model explains nothing, and the interval is then the usual one.

mod basis;
mod greedy;
pub(crate) mod interval;
mod model;
pub(crate) mod moments;
mod shares;

use super::space::region::pool::Pool;
use super::{Design, Sampler};
use basis::Basis;
use model::{Link, Model};
use moments::{mean, standard_deviation};
pub use shares::Shares;

/// With fewer runs than this, no model is fitted.
pub(crate) const MIN_RUNS: usize = 10;

/// A true mean that has no formula is the mean over this many independent draws, each of this many
/// points. The scatter of the draws tells how exact that is.
const DRAWS: usize = 8;
const POINTS_PER_DRAW: usize = 2048;

/// What the results of a design's runs say about the mean over all its space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the results.
    pub mean: f64,
    /// The ends of a 95% confidence interval for the true mean. It is `None` if all the results are
    /// equal, since they then tell nothing of how far others might differ.
    pub interval: Option<[f64; 2]>,
    /// Which factors the result varies with. It is `None` if there are under ten runs, if the
    /// result has under three different values, or within a region, where the factors are not
    /// independent.
    pub shares: Option<Shares>,
}

impl Design<'_> {
    /// Estimates the mean of a result over the design's space. `results` has a finite number for
    /// each run.
    ///
    /// The interval holds for a design from the default [criterion](super::Criterion) or a random
    /// one, with no correlations. [`Study::estimate`](crate::study::Study::estimate) checks that,
    /// and knows what to do about failed runs.
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor, Sampler};
    ///
    /// let factors = [Factor::UNIT; 2];
    /// let values = Design::new(&factors, &[])?.extend_with(40, &Sampler::default())?.new_values;
    /// let results: Vec<f64> = values.chunks(2).map(|run| run[0].exp() * run[1]).collect();
    ///
    /// let [low, high] = Design::new(&factors, &values)?.estimate(&results).interval.unwrap();
    /// let truth = (1_f64.exp() - 1.0) / 2.0;
    /// assert!(low < truth && truth < high && high - low < 0.04);
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If there are not as many results as runs.
    #[must_use]
    pub fn estimate(&self, results: &[f64]) -> Estimate {
        assert_eq!(results.len(), self.runs(), "each run needs one result");
        let plain = Estimate::of_random_runs(results);
        if results.len() < MIN_RUNS || few_values(results).is_some() {
            return plain;
        }

        let basis = Basis::of(self);
        let additive = Model::fit(&basis, self.values, results, Link::Plain);
        let is_positive = results.iter().all(|&result| result > 0.0);
        let multiplying = is_positive.then(|| Model::fit(&basis, self.values, results, Link::Log));
        let model = multiplying
            .as_ref()
            .filter(|model| model.misfit < additive.misfit)
            .unwrap_or(&additive);
        let Some([true_mean, doubt]) = self.true_mean(model) else { return plain };

        let known_error = mean(&model.at(self.values)) - true_mean;
        let standard_error = (model.misfit / (results.len() as f64).sqrt()).hypot(doubt);
        let freedom = results.len() - 1 - model.terms.len();
        let reach = interval::half_width(results, known_error, standard_error, freedom);
        if !reach.is_finite() {
            return plain;
        }
        let shares = self.region.is_none().then(|| Shares::of(&additive));
        Estimate { interval: Some([plain.mean - reach, plain.mean + reach]), shares, ..plain }
    }

    /// How unevenly the runs cover any one factor: the largest difference between the fraction of
    /// the runs below a value and that value's cumulative probability, which is Kolmogorov's
    /// distance.
    pub(crate) fn lopsidedness(&self) -> f64 {
        let of_factor = |factor: usize| {
            let (judged, runs) = self.judged(factor, self.runs());
            let mut shares = judged.shares(factor);
            shares.sort_unstable_by(f64::total_cmp);
            let miss = |(rank, share): (usize, f64)| {
                // A discrete value stands for the whole interval round its share.
                let levels = self.scale(factor).levels();
                let width = levels.map_or(0.0, |levels| levels.probability(levels.level_at(share)));
                (share - (rank as f64 + 0.5) / runs as f64).abs() - width / 2.0
            };
            shares.into_iter().enumerate().map(miss).fold(0.0, f64::max)
        };
        self.varying().map(of_factor).fold(0.0, f64::max)
    }

    /// The mean of `model` over the design's space, and the standard error of that mean.
    fn true_mean(&self, model: &Model) -> Option<[f64; 2]> {
        let whole_space;
        let pool = match (self.region, model.link) {
            (Some(region), _) => region.pool().ok()?,
            (None, Link::Plain) => return Some([model.constant_value(), 0.0]),
            (None, Link::Log) => {
                whole_space = Pool::of_whole_space(self.factors).ok()?;
                &whole_space
            }
        };
        // The same draws for every design would make the same error in every estimate.
        let mut random = self.random(&Sampler::default());
        let mut mean_of_draw = || mean(&model.at(&pool.draw_runs(POINTS_PER_DRAW, &mut random)));
        let means: Vec<f64> = (0..DRAWS).map(|_| mean_of_draw()).collect();
        Some([mean(&means), standard_deviation(&means) / (DRAWS as f64).sqrt()])
    }
}

impl Estimate {
    /// The estimate that takes the runs to be random, and so needs to know nothing about them.
    pub(crate) fn of_random_runs(results: &[f64]) -> Self {
        let runs = results.len();
        let mean = mean(results);
        let interval = match few_values(results).as_deref() {
            Some(&[low, high]) => {
                let events = results.iter().filter(|&&result| result > low).count();
                Some(interval::of_chance(events, runs).map(|chance| low + chance * (high - low)))
            }
            Some(_) => None,
            None => {
                let standard_error = standard_deviation(results) / (runs as f64).sqrt();
                let reach = interval::half_width(results, 0.0, standard_error, runs - 1);
                Some([mean - reach, mean + reach])
            }
        };
        // Two runs always have two values, which does not make the result a yes or a no.
        Self {
            mean,
            interval: interval.filter(|ends| runs > 2 && ends.iter().all(|end| end.is_finite())),
            shares: None,
        }
    }
}

/// The different values among `results`, in rising order, if there are at most two.
fn few_values(results: &[f64]) -> Option<Vec<f64>> {
    let mut values = Vec::new();
    for result in results {
        if !values.contains(result) {
            values.push(*result);
            (values.len() <= 2).then_some(())?;
        }
    }
    values.sort_by(f64::total_cmp);
    Some(values)
}
