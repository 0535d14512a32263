//! A sparse polynomial in the factors that is fitted to a result, and how well it predicts.
//!
//! The whole fit, with its choice of terms, is cross-validated: it is made again and again without
//! some of the runs, and predicts those. That tells how many terms are of use, and how much is left
//! unexplained.

use super::basis::Basis;
use super::greedy::{Greedy, Product, column_of};
use super::moments::{mean, standard_deviation};
use crate::common::parallel;
use crate::common::random::Random;

/// Each fit of the cross-validation leaves out one of this many groups of the runs. With
/// `MANY_RUNS` or more there are `FEW_FOLDS` groups, which saves time and costs the fits little.
const FOLDS: usize = 10;
const FEW_FOLDS: usize = 3;
const MANY_RUNS: usize = 400;

/// No more groups are left out once this many runs have been predicted.
const ENOUGH_PREDICTIONS: usize = 300;

/// The most runs that a model is fitted to. Any others are only predicted, so that the time grows
/// in step with the runs.
const MAX_FITTED: usize = 1500;

/// A model has at most this many terms, and at most one for each `RUNS_PER_TERM` runs.
const MAX_TERMS: usize = 70;
const RUNS_PER_TERM: usize = 2;

/// How many runs a model is evaluated at in one go.
const BLOCK: usize = 1024;

/// What a model's polynomial is fitted to. Many physical results are nearly products of powers,
/// whose logarithm is a simple sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Plain,
    Log,
}

pub(super) struct Model<'a> {
    pub basis: &'a Basis<'a>,
    pub link: Link,
    /// The polynomial is fitted to numbers with a mean of 0 and a standard deviation of 1, so that
    /// results of any size are fitted equally well. These turn such a number back into a result, or
    /// into its logarithm.
    offset: f64,
    pub unit: f64,
    /// The polynomial's constant, and each other term's weight and parts.
    constant: f64,
    pub terms: Vec<(f64, Product)>,
    /// The root mean square of the model's errors in results that it was not fitted to.
    pub misfit: f64,
}

impl<'a> Model<'a> {
    /// Fits a model to the `results` of the runs that have these `values`.
    pub(super) fn fit(basis: &'a Basis, values: &[f64], results: &[f64], link: Link) -> Self {
        let linked: Vec<f64> = results
            .iter()
            .map(|&result| if link == Link::Log { result.ln() } else { result })
            .collect();
        let [offset, unit] = [mean(&linked), standard_deviation(&linked).max(f64::MIN_POSITIVE)];
        let mut model =
            Self { basis, link, offset, unit, constant: 0.0, terms: Vec::new(), misfit: 0.0 };

        // Runs that follow each other may be alike, as in a sorted table.
        let mut order: Vec<usize> = (0..results.len()).collect();
        Random::new(0).shuffle(&mut order);
        order.truncate(MAX_FITTED);
        let width = basis.width();
        let sample: Vec<f64> =
            order.iter().flat_map(|&run| &values[run * width..][..width]).copied().collect();
        let parts = basis.columns(&sample);
        let targets: Vec<f64> = order.iter().map(|&run| (linked[run] - offset) / unit).collect();

        let (size, misfit) = model.cross_validate(&parts, &targets, standard_deviation(results));
        let mut greedy = Greedy::new(basis, &parts, &targets, targets.len());
        (0..size).for_each(|_| greedy.step());
        (model.constant, model.terms) = greedy.into_fit();

        // A rare spike may be in none of the runs that were predicted so far.
        let residuals: Vec<f64> =
            model.at(values).iter().zip(results).map(|(ours, result)| result - ours).collect();
        model.misfit = misfit.max(standard_deviation(&residuals));
        model
    }

    /// The model's value where all terms but the constant are 0. With a plain link that is its mean
    /// over independent factors, since each term is a product of parts whose means are 0.
    pub(super) fn constant_value(&self) -> f64 {
        self.result_at(self.constant)
    }

    /// The model's value in each of the runs that have these `values`.
    pub(super) fn at(&self, values: &[f64]) -> Vec<f64> {
        let blocks = values.chunks(BLOCK * self.basis.width());
        let predicted = parallel::each(blocks, BLOCK * self.basis.parts.len(), |block| {
            let parts = self.basis.columns(block);
            let mut sums = vec![self.constant; block.len() / self.basis.width()];
            for (weight, product) in &self.terms {
                sums.iter_mut()
                    .zip(column_of(product, &parts))
                    .for_each(|(sum, value)| *sum += weight * value);
            }
            sums
        });
        predicted.into_iter().flatten().map(|sum| self.result_at(sum)).collect()
    }

    /// The result for which the polynomial has this value.
    fn result_at(&self, polynomial: f64) -> f64 {
        let linked = self.offset + self.unit * polynomial;
        if self.link == Link::Log { linked.exp() } else { linked }
    }

    /// The number of terms that predicts best, and the root mean square of the errors with that
    /// many. `parts` has the value of each part of the basis in each run, and `targets` what the
    /// polynomial should be there. `scatter` is the results' standard deviation.
    fn cross_validate(&self, parts: &[Vec<f64>], targets: &[f64], scatter: f64) -> (usize, f64) {
        let runs = targets.len();
        let most = (runs / RUNS_PER_TERM).min(MAX_TERMS);
        let groups = if runs < MANY_RUNS { FOLDS } else { FEW_FOLDS };
        let border = |fold: usize| fold * runs / groups;
        let folds =
            (1..groups).find(|&folds| border(folds) >= ENOUGH_PREDICTIONS).unwrap_or(groups);

        let squares = parallel::map(folds, runs * most * parts.len(), |fold| {
            let [start, end] = [border(fold), border(fold + 1)];
            // Turning the runs round brings those to leave out to the end.
            let turned = |column: &[f64]| [&column[end..], &column[..end]].concat();
            let parts: Vec<_> = parts.iter().map(|column| turned(column)).collect();
            let mut greedy =
                Greedy::new(self.basis, &parts, &turned(targets), runs - (end - start));
            let square = |(&target, error): (&f64, &f64)| {
                ((self.result_at(target) - self.result_at(target - error)) / scatter).powi(2)
            };
            let with_one_more = |size: usize| {
                if size > 0 {
                    greedy.step();
                }
                targets[start..end].iter().zip(greedy.prediction_errors()).map(square).sum()
            };
            (0..=most).map(with_one_more).collect::<Vec<f64>>()
        });
        let mean_square =
            |size: usize| squares.iter().map(|fold| fold[size]).sum::<f64>() / border(folds) as f64;
        let best =
            (0..=most).min_by(|&a, &b| mean_square(a).total_cmp(&mean_square(b))).unwrap_or(0);
        (best, scatter * mean_square(best).sqrt())
    }
}
