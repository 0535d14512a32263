//! Divides the variance of a result among the factors, by the terms of its model.
//!
//! The shares are the indices of Sobol' (1993), "Sensitivity estimates for nonlinear mathematical
//! models". They follow from a polynomial's weights, as in Sudret (2008), "Global sensitivity
//! analysis using polynomial chaos expansions".

use super::greedy::Product;
use super::model::Model;

/// Which factors a result varies with, as fractions of its variance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shares {
    /// For each factor, the share that it causes alone. This is its first-order Sobol' index.
    pub alone: Vec<f64>,
    /// For each factor, the share that it causes alone or together with others. This is its total
    /// Sobol' index.
    pub total: Vec<f64>,
    /// The share that the model behind these figures does not explain. Any factor may have a part
    /// in it.
    pub unexplained: f64,
}

impl Shares {
    /// `model` must be fitted to the results themselves, and not to their logarithms.
    pub(super) fn of(model: &Model) -> Self {
        let basis = model.basis;
        let factors_of = |product: &Product| {
            product.iter().map(|&part| basis.parts[part].factor).collect::<Vec<_>>()
        };
        let mut alone = vec![0.0; basis.width()];
        let mut total = vec![0.0; basis.width()];
        let unexplained = (model.misfit / model.unit).powi(2);
        let mut variance = unexplained;
        for (weight, product) in &model.terms {
            // Two terms are uncorrelated unless they have the same factors.
            let factors = factors_of(product);
            let alike = model.terms.iter().filter(|(_, other)| factors_of(other) == factors);
            let covariance = |(other_weight, other): &(f64, Product)| {
                let parts = product.iter().zip(other).map(|(&a, &b)| basis.covariance(a, b));
                weight * other_weight * parts.product::<f64>()
            };
            let caused: f64 = alike.map(covariance).sum();
            variance += caused;
            for &factor in &factors {
                total[factor] += caused;
            }
            if let [factor] = factors[..] {
                alone[factor] += caused;
            }
        }
        for share in alone.iter_mut().chain(&mut total) {
            *share = (*share / variance).clamp(0.0, 1.0);
        }
        Self { alone, total, unexplained: unexplained / variance }
    }
}
