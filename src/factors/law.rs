//! A distribution as its CDF, moved, stretched and truncated, and the quantiles of that.

use statrs::distribution::ContinuousCDF;

/// A standard distribution, stretched by `scale` and then moved by `shift`.
pub(super) struct Law {
    standard: Box<dyn ContinuousCDF<f64, f64> + Send + Sync>,
    shift: f64,
    scale: f64,
}

pub(super) fn boxed<E>(
    law: Result<impl ContinuousCDF<f64, f64> + Send + Sync + 'static, E>,
) -> Option<Law> {
    Some(Law { standard: Box::new(law.ok()?), shift: 0.0, scale: 1.0 })
}

impl Law {
    fn cdf(&self, value: f64) -> f64 {
        self.standard.cdf((value - self.shift) / self.scale)
    }

    /// The probability above `value`.
    fn sf(&self, value: f64) -> f64 {
        self.standard.sf((value - self.shift) / self.scale)
    }

    pub(super) fn stretched(self, shift: f64, scale: f64) -> Option<Self> {
        (scale.is_normal() && scale > 0.0).then_some(Self { shift, scale, ..self })
    }

    pub(super) fn bounds(&self) -> [f64; 2] {
        [self.standard.min(), self.standard.max()].map(|end| self.shift + self.scale * end)
    }
}

/// A law between two bounds. Its quantiles come from its own CDF, so that the two always agree.
pub(super) struct Truncated {
    law: Law,
    /// Far to the right, only the probability *above* a value keeps its digits.
    is_from_above: bool,
    /// The law's `measure` at each bound.
    ends: [f64; 2],
    /// Its quantiles at even steps from 0 to 1, between which any other is sought.
    knots: Vec<f64>,
}

const INTERVALS: u16 = 256;

impl Truncated {
    pub(super) fn new(law: Law, bounds: [f64; 2]) -> Option<Self> {
        let is_from_above = bounds[0].is_finite() && law.cdf(bounds[0]) > 0.5;
        let mut this = Self { law, is_from_above, ends: [0.0; 2], knots: Vec::new() };
        this.ends = bounds.map(|bound| this.measure(bound));
        let [start, end] = this.ends;
        (end - start > 1e-4 * start.abs().max(1e-290)).then_some(())?;
        let inner = (1..INTERVALS)
            .map(|knot| this.solve(f64::from(knot) / f64::from(INTERVALS), bounds, [0.0, 1.0]));
        this.knots = [bounds[0]].into_iter().chain(inner).chain([bounds[1]]).collect();
        Some(this)
    }

    /// The CDF, but for a constant.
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

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a knot's index")]
    pub(super) fn value_at(&self, share: f64) -> f64 {
        let steps = share.clamp(0.0, 1.0) * f64::from(INTERVALS);
        let (knot, below) = (steps as usize, steps.floor());
        if steps > below {
            let shares = [below, below + 1.0].map(|knot| knot / f64::from(INTERVALS));
            self.solve(share, [self.knots[knot], self.knots[knot + 1]], shares)
        } else {
            self.knots[knot]
        }
    }

    /// The secant method within a bracket, whose ends have these `shares`.
    /// Where that strays or is slow, it halves the floats in the bracket, which takes at most 64 steps.
    fn solve(&self, wanted: f64, [mut low, mut high]: [f64; 2], shares: [f64; 2]) -> f64 {
        const SECANT_STEPS: usize = 12;
        let tolerance = 1e-12 * wanted.min(1.0 - wanted) + 4e-15 * wanted;
        let [mut before, mut last] = [(low, shares[0] - wanted), (high, shares[1] - wanted)];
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

/// The float with as many others between it and `low` as between it and `high`.
fn middle_float(low: f64, high: f64) -> f64 {
    let rank = |value: f64| value.abs().to_bits().cast_signed() * if value < 0.0 { -1 } else { 1 };
    let middle = (i128::from(rank(low)) + i128::from(rank(high))).div_euclid(2);
    let size = f64::from_bits(u64::try_from(middle.unsigned_abs()).unwrap_or(0));
    if middle < 0 { -size } else { size }
}
