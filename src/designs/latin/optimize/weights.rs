//! How much each stage counts, so that all come about as near to what they could reach alone.
//!
//! What a size reaches alone is nearly a power of it. The exponents were fitted to searches of 20 to
//! 100 runs in 2 to 10 factors.

use super::points::Points;

/// Smaller stages count as if they were this much smaller than the last, to keep terms in range.
const MAX_RATIO: f64 = 1000.0;

/// For each stage, the last size over its own, to the power `exponent(factors)`.
pub(super) fn of_stages(points: &Points, exponent: impl Fn(f64) -> f64) -> Vec<f64> {
    let exponent = exponent(points.axes.len() as f64);
    let ratio = |&size: &usize| (points.runs() as f64 / size as f64).min(MAX_RATIO);
    points.sizes.iter().map(|size| power(ratio(size), exponent)).collect()
}

/// A term of one stage is in all the later ones too.
pub(super) fn with_later(mut weights: Vec<f64>) -> Vec<f64> {
    for stage in (1..weights.len()).rev() {
        weights[stage - 1] += weights[stage];
    }
    weights
}

/// To a sixty-fourth in the exponent. Unlike `powf`, it is the same on any machine.
fn power(base: f64, exponent: f64) -> f64 {
    let root = (0..6).fold(base, |root, _| root.sqrt());
    (0..(64.0 * exponent).round() as usize).map(|_| root).product()
}
