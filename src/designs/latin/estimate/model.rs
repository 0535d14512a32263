//! A sparse polynomial in the factors that is fitted to a result, and how well it predicts.
//!
//! The whole fit, with its choice of terms, is cross-validated: it is made again and again without some of the
//! runs, and predicts those. That tells how many terms are of use, and how much is left unexplained.

use super::basis::Basis;
use super::greedy::{Greedy, Product, column_of};
use crate::common::parallel;
use crate::common::random::Random;

/// Each fit of the cross-validation leaves out one of this many groups of the runs. With `MANY_RUNS` or more there are
/// `FEW_FOLDS` groups, which saves time and costs the fits little.
const FOLDS: usize = 10;
const FEW_FOLDS: usize = 3;
const MANY_RUNS: usize = 400;

/// No more groups are left out once this many runs have been predicted.
const ENOUGH_PREDICTIONS: usize = 300;

/// The most runs that a model is fitted to. Any others are only predicted, so that the time grows in step with
/// the runs.
const MAX_FITTED: usize = 1500;

/// A model has at most this many terms, and at most one for each `RUNS_PER_TERM` runs.
const MAX_TERMS: usize = 70;
const RUNS_PER_TERM: usize = 2;

/// How many runs a model is evaluated at in one go.
const BLOCK: usize = 1024;

pub(super) struct Model<'a> {
    pub basis: &'a Basis<'a>,
    /// Each term's weight and its parts. There is no constant, so the mean over independent factors is 0.
    pub terms: Vec<(f64, Product)>,
    /// The mean squared error of the model in runs that it was not fitted to.
    pub residual_variance: f64,
}

impl<'a> Model<'a> {
    /// Fits a model to the `results` of the runs that have these `values`.
    pub(super) fn fit(basis: &'a Basis, values: &[f64], results: &[f64]) -> Self {
        // Runs that follow each other may be alike, as in a sorted table.
        let mut order: Vec<usize> = (0..results.len()).collect();
        Random::new(0).shuffle(&mut order);
        order.truncate(MAX_FITTED);
        let width = basis.width();
        let sample: Vec<f64> =
            order.iter().flat_map(|&run| &values[run * width..][..width]).copied().collect();
        let fit = Fit {
            basis,
            parts: basis.columns(&sample),
            results: order.iter().map(|&run| results[run]).collect(),
        };

        let (size, residual_variance) = fit.cross_validate();
        let mut greedy = Greedy::new(basis, &fit.parts, &fit.results, order.len());
        (0..size).for_each(|_| greedy.step());
        let mut model = Self { basis, terms: greedy.into_terms(), residual_variance };

        // A rare spike may be in none of the runs that were predicted so far.
        let residuals: Vec<f64> =
            model.at(values).iter().zip(results).map(|(ours, result)| result - ours).collect();
        model.residual_variance =
            residual_variance.max(super::standard_deviation(&residuals).powi(2));
        model
    }

    /// The number of terms.
    pub(super) fn size(&self) -> usize {
        self.terms.len()
    }

    /// The model's mean over the runs that have these `values`.
    pub(super) fn mean_over(&self, values: &[f64]) -> f64 {
        super::mean(&self.at(values))
    }

    /// The model's value in each of the runs that have these `values`.
    fn at(&self, values: &[f64]) -> Vec<f64> {
        let blocks = values.chunks(BLOCK * self.basis.width());
        let predicted = parallel::each(blocks, BLOCK * self.basis.parts.len(), |block| {
            let parts = self.basis.columns(block);
            let mut sums = vec![0.0; block.len() / self.basis.width()];
            for (weight, product) in &self.terms {
                sums.iter_mut()
                    .zip(column_of(product, &parts))
                    .for_each(|(sum, value)| *sum += weight * value);
            }
            sums
        });
        predicted.concat()
    }
}

/// The runs to fit, as the value of each part of the basis in each, and their results.
struct Fit<'a> {
    basis: &'a Basis<'a>,
    parts: Vec<Vec<f64>>,
    results: Vec<f64>,
}

impl Fit<'_> {
    /// The number of terms that predicts best, and the mean squared error with that many.
    fn cross_validate(&self) -> (usize, f64) {
        let runs = self.results.len();
        let most = (runs / RUNS_PER_TERM).min(MAX_TERMS);
        let groups = if runs < MANY_RUNS { FOLDS } else { FEW_FOLDS };
        let border = |fold: usize| fold * runs / groups;
        let folds =
            (1..groups).find(|&folds| border(folds) >= ENOUGH_PREDICTIONS).unwrap_or(groups);
        let errors = parallel::map(folds, runs * most * self.parts.len(), |fold| {
            // Turning the runs round brings those to leave out to the end.
            let turned = |column: &Vec<f64>| {
                [&column[border(fold + 1)..], &column[..border(fold + 1)]].concat()
            };
            let parts: Vec<_> = self.parts.iter().map(turned).collect();
            let fitted = runs - (border(fold + 1) - border(fold));
            let mut greedy = Greedy::new(self.basis, &parts, &turned(&self.results), fitted);
            let mut errors = vec![greedy.prediction_error()];
            for _ in 0..most {
                greedy.step();
                errors.push(greedy.prediction_error());
            }
            errors
        });
        let mean_error =
            |size: usize| errors.iter().map(|fold| fold[size]).sum::<f64>() / border(folds) as f64;
        let best = (0..=most).min_by(|&a, &b| mean_error(a).total_cmp(&mean_error(b))).unwrap_or(0);
        (best, mean_error(best))
    }
}
