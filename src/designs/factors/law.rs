//! Computes the CDF and the quantiles of a distribution that may be shifted, scaled and truncated.

use std::sync::OnceLock;

use statrs::distribution::ContinuousCDF;

/// A standard distribution, stretched by `scale` and then moved by `shift`.
pub(super) struct Law {
    standard: Box<dyn ContinuousCDF<f64, f64> + Send + Sync>,
    shift: f64,
    scale: f64,
    /// Whether `statrs` has a formula for the distribution's quantiles. Without a formula, `statrs`
    /// falls back on a search that is too coarse to use.
    has_inverse: bool,
}

pub(super) fn boxed<E>(
    law: Result<impl ContinuousCDF<f64, f64> + Send + Sync + 'static, E>,
) -> Option<Law> {
    Some(Law { standard: Box::new(law.ok()?), shift: 0.0, scale: 1.0, has_inverse: false })
}

/// Wraps a distribution from the `statrs` crate, unshifted and unscaled, and marks it as having a
/// formula for its quantiles. Returns `None` if `statrs` rejected the parameters.
pub(super) fn invertible<E>(
    law: Result<impl ContinuousCDF<f64, f64> + Send + Sync + 'static, E>,
) -> Option<Law> {
    Some(Law { has_inverse: true, ..boxed(law)? })
}

impl Law {
    fn cdf(&self, value: f64) -> f64 {
        self.standard.cdf((value - self.shift) / self.scale)
    }

    /// The survival function: the probability that a draw from the distribution exceeds `value`.
    fn sf(&self, value: f64) -> f64 {
        self.standard.sf((value - self.shift) / self.scale)
    }

    fn quantile(&self, share: f64) -> f64 {
        self.shift + self.scale * self.standard.inverse_cdf(share)
    }

    pub(super) fn stretched(self, shift: f64, scale: f64) -> Option<Self> {
        (scale.is_normal() && scale > 0.0).then_some(Self { shift, scale, ..self })
    }

    pub(super) fn bounds(&self) -> [f64; 2] {
        [self.standard.min(), self.standard.max()].map(|end| self.shift + self.scale * end)
    }
}

/// A distribution that is restricted to the values between two bounds. Unless its quantiles have a
/// formula, they are found by solving its CDF numerically.
pub(super) struct Truncated {
    law: Law,
    bounds: [f64; 2],
    /// Whether cumulative probabilities are measured from the distribution's upper end. Far into
    /// the right tail, only the probability *above* a value keeps its precision.
    is_from_above: bool,
    /// The untruncated distribution's CDF at each truncation bound. If `is_from_above` is set, 1 is
    /// subtracted from both, so that they keep their precision far into the right tail.
    ends: [f64; 2],
    /// A table of the distribution's quantiles at evenly spaced probabilities from 0 to 1. The
    /// search for any other quantile starts from the two entries on either side of it.
    knots: OnceLock<Vec<f64>>,
}

const INTERVALS: u16 = 256;

impl Truncated {
    pub(super) fn new(mut law: Law, bounds: [f64; 2]) -> Option<Self> {
        // The quantile formula would lose precision on a narrow part of the distribution, so it is
        // used only if the bounds cut nothing off.
        let [least, most] = law.bounds();
        law.has_inverse &= bounds[0] <= least && most <= bounds[1];
        let is_from_above = bounds[0].is_finite() && law.cdf(bounds[0]) > 0.5;
        let mut this = Self { law, bounds, is_from_above, ends: [0.0; 2], knots: OnceLock::new() };
        this.ends = bounds.map(|bound| this.measure(bound));
        let [start, end] = this.ends;
        (end - start > 1e-4 * start.abs().max(1e-290)).then_some(this)
    }

    /// The CDF of the untruncated distribution at `value`. If `is_from_above` is set, returns the
    /// CDF less 1, which keeps its precision far into the right tail.
    fn measure(&self, value: f64) -> f64 {
        match (value, self.is_from_above) {
            (f64::NEG_INFINITY, _) | (f64::INFINITY, true) => 0.0,
            (f64::INFINITY, false) => 1.0,
            (_, true) => -self.law.sf(value),
            (_, false) => self.law.cdf(value),
        }
    }

    pub(super) fn share(&self, value: f64) -> f64 {
        ((self.measure(value) - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(0.0, 1.0)
    }

    pub(super) fn value_at(&self, share: f64) -> f64 {
        match share {
            1.0.. => self.bounds[1],
            _ if share.is_nan() || share <= 0.0 => self.bounds[0],
            _ if self.law.has_inverse => self.law.quantile(share),
            _ => self.sought(share),
        }
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a knot's index")]
    fn sought(&self, share: f64) -> f64 {
        let knots = self.knots();
        let steps = share * f64::from(INTERVALS);
        let knot = steps as usize;
        let below = steps.floor();
        if steps > below {
            let shares = [below, below + 1.0].map(|knot| knot / f64::from(INTERVALS));
            self.solve(share, [knots[knot], knots[knot + 1]], shares)
        } else {
            knots[knot]
        }
    }

    fn knots(&self) -> &[f64] {
        self.knots.get_or_init(|| {
            let share = |knot| f64::from(knot) / f64::from(INTERVALS);
            let inner = (1..INTERVALS).map(|knot| self.solve(share(knot), self.bounds, [0.0, 1.0]));
            [self.bounds[0]].into_iter().chain(inner).chain([self.bounds[1]]).collect()
        })
    }

    /// Finds the value between `low` and `high` at which the CDF is `wanted`. `shares` holds the
    /// CDF at `low` and at `high`.
    ///
    /// The search uses the secant method. If a step would leave the bracket, or the method is slow
    /// to converge, the search bisects the floats in the bracket, which takes at most 64 steps.
    fn solve(&self, wanted: f64, [mut low, mut high]: [f64; 2], shares: [f64; 2]) -> f64 {
        const SECANT_STEPS: usize = 12;
        let tolerance = 1e-12 * wanted.min(1.0 - wanted) + 4e-15 * wanted;
        let mut before = (low, shares[0] - wanted);
        let mut last = (high, shares[1] - wanted);
        for step in 0..SECANT_STEPS + 64 {
            let secant = last.0 - last.1 * (last.0 - before.0) / (last.1 - before.1);
            let is_sound = step < SECANT_STEPS && low < secant && secant < high;
            let value = if is_sound { secant } else { middle_float(low, high) };
            if value <= low {
                break;
            }
            (before, last) = (last, (value, self.share(value) - wanted));
            match last.1 {
                miss if miss.abs() <= tolerance => return value,
                miss if miss < 0.0 => low = value,
                _ => high = value,
            }
        }
        high
    }
}

/// The midpoint of `low` and `high` by count of representable floats: as many floats lie between it
/// and `low` as between it and `high`.
fn middle_float(low: f64, high: f64) -> f64 {
    let rank = |value: f64| value.abs().to_bits().cast_signed() * if value < 0.0 { -1 } else { 1 };
    let middle = (i128::from(rank(low)) + i128::from(rank(high))).div_euclid(2);
    let size = f64::from_bits(u64::try_from(middle.unsigned_abs()).unwrap_or(0));
    if middle < 0 { -size } else { size }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{LogNormal, Normal, Triangular, Weibull};

    use super::*;

    #[test]
    fn each_formula_gives_the_quantile_that_a_search_finds() {
        let laws = [
            invertible(Normal::new(50.0, 5.0)),
            invertible(LogNormal::new(7.71, 1.0056)),
            invertible(Triangular::new(10.0, 15.0, 12.0)),
            invertible(Triangular::new(10.0, 15.0, 15.0)),
            invertible(Weibull::new(0.3, 1.0)).and_then(|law| law.stretched(0.0, 2000.0)),
        ];
        for law in laws.map(Option::unwrap) {
            let bounds = law.bounds();
            let whole = Truncated::new(law, bounds).unwrap();
            assert!(whole.law.has_inverse);
            let tails = (4..12).flat_map(|power| [0.1_f64.powi(power), 1.0 - 0.1_f64.powi(power)]);
            for share in (1..1000).map(|step| f64::from(step) / 1000.0).chain(tails) {
                let quick = whole.value_at(share);
                let plain = whole.sought(share);
                let miss = (whole.share(quick) - whole.share(plain)).abs();
                assert!(miss < 1e-10, "{quick} is not {plain}, at {share} within {bounds:?}");
            }
        }
    }
}
