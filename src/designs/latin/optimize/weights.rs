//! The weight of each stage in the energy. The weights bring every stage about equally near to the
//! score that the stage could reach if it were optimised alone.
//!
//! That score is nearly a power of the stage's size. The exponents were fitted to searches of 20 to
//! 100 runs in 2 to 10 factors.

use super::points::Points;

/// A stage is weighted as if it were at most this many times smaller than the last stage, which
/// keeps the terms within the range of a float.
const MAX_RATIO: f64 = 1000.0;

/// For each stage, the final number of runs divided by the stage's size, raised to the power
/// `exponent(factors)`.
pub(super) fn of_stages(points: &Points, exponent: impl Fn(f64) -> f64) -> Vec<f64> {
    let exponent = exponent(points.axes.len() as f64);
    let ratio = |&size: &usize| (points.runs() as f64 / size as f64).min(MAX_RATIO);
    points.sizes.iter().map(|size| power(ratio(size), exponent)).collect()
}

/// Adds to each stage's weight the weights of all later stages, because a term that counts in one
/// stage also counts in every later stage.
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
