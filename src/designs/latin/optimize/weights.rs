//! The weight of each stage in the cost that the search lowers, for a design that is run in stages
//! (batches of runs).
//!
//! A stage is scored on its own runs together with all earlier runs. The stages compete, so none
//! gets the best score that it could reach if it were optimised alone. The weights make every stage
//! fall short of its best score about equally.
//!
//! That best score is nearly a power of the number of runs. The exponents were fitted to searches
//! of 20 to 100 runs in 2 to 10 factors.

use super::points::Points;

/// The weight of a stage (batch of runs) grows with a ratio: the final number of runs divided by
/// the number at the end of that stage. This constant caps the ratio, so that the weighted costs
/// stay within the range of a float.
const MAX_RATIO: f64 = 1000.0;

/// The weight of each stage of a design in the cost function: the final number of runs divided by
/// the number of runs up to the end of that stage, raised to the power `exponent(factors)`.
pub(super) fn of_stages(points: &Points, exponent: impl Fn(f64) -> f64) -> Vec<f64> {
    let exponent = exponent(points.axes.len() as f64);
    let ratio = |&size: &usize| (points.runs() as f64 / size as f64).min(MAX_RATIO);
    points.sizes.iter().map(|size| power(ratio(size), exponent)).collect()
}

/// Adds to the weight of each stage of a design the weights of all later stages. A stage includes
/// the earlier runs, so a term of the cost that counts in one stage also counts in every later
/// stage.
pub(super) fn with_later(mut weights: Vec<f64>) -> Vec<f64> {
    for stage in (1..weights.len()).rev() {
        weights[stage - 1] += weights[stage];
    }
    weights
}

/// Raises `base` to `exponent`, which is rounded to a multiple of 1/64. Unlike `powf`, this gives
/// the same result on every machine.
fn power(base: f64, exponent: f64) -> f64 {
    let root = (0..6).fold(base, |root, _| root.sqrt());
    (0..(64.0 * exponent).round() as usize).map(|_| root).product()
}
