//! The distributions that have a spelling, whole or truncated.

use std::fmt;

use statrs::distribution::{Beta, ContinuousCDF, Gamma, LogNormal, Normal, Triangular, Weibull};

use crate::latin::{Distribution, Domain};
use crate::wording::number;

type Law = Box<dyn ContinuousCDF<f64, f64> + Send + Sync>;

#[derive(Clone, Copy)]
pub(super) struct DistributionFamily {
    pub name: &'static str,
    pub example: &'static str,
    /// What each number is, in words. Tools differ in this, so the user is told.
    parameters: &'static [&'static str],
    need: &'static str,
    law: fn(&[f64]) -> Option<Law>,
}

/// Past this shape, the functions for beta and gamma lose digits.
const MAX_SHAPE: f64 = 1e4;

fn boxed<E>(law: Result<impl ContinuousCDF<f64, f64> + Send + Sync + 'static, E>) -> Option<Law> {
    Some(Box::new(law.ok()?))
}

pub(super) const FAMILIES: [DistributionFamily; 6] = [
    DistributionFamily {
        name: "normal",
        example: "normal:50:5, or normal:50:5:40:60 to truncate it",
        parameters: &["mean", "standard deviation"],
        need: "the standard deviation must be above 0",
        law: |given| boxed(Normal::new(given[0], given[1])),
    },
    DistributionFamily {
        name: "lognormal",
        example: "lognormal:7.71:1.0056",
        parameters: &["mean of its natural log", "standard deviation of that log"],
        need: "the standard deviation must be above 0",
        law: |given| boxed(LogNormal::new(given[0], given[1])),
    },
    DistributionFamily {
        name: "triangular",
        example: "triangular:10:12:15",
        parameters: &["lower end", "mode", "upper end"],
        need: "the mode must lie between the two ends",
        law: |given| boxed(Triangular::new(given[0], given[2], given[1])),
    },
    DistributionFamily {
        name: "beta",
        example: "beta:2:5, which lies between 0 and 1",
        parameters: &["alpha", "beta"],
        need: "alpha and beta must be above 0, and at most 10000",
        law: |given| {
            boxed(Beta::new(given[0], given[1])).filter(|_| given[0].max(given[1]) <= MAX_SHAPE)
        },
    },
    DistributionFamily {
        name: "gamma",
        example: "gamma:2:1.5",
        parameters: &["shape", "scale"],
        need: "the shape and the scale must be above 0, and the shape at most 10000",
        law: |given| {
            boxed(Gamma::new(given[0], 1.0 / given[1]))
                .filter(|_| given[0] <= MAX_SHAPE && given[1] > 0.0)
        },
    },
    DistributionFamily {
        name: "weibull",
        example: "weibull:1.5:2000",
        parameters: &["shape", "scale"],
        need: "the shape and the scale must be above 0",
        law: |given| boxed(Weibull::new(given[0], given[1])),
    },
];

impl DistributionFamily {
    pub(super) fn named(name: &str) -> Option<Self> {
        FAMILIES.into_iter().find(|family| family.name == name)
    }

    /// `given` is the parameters, and perhaps two bounds.
    pub(super) fn domain(self, given: &[f64]) -> Result<Domain, String> {
        let (parameters, cut) = match given.split_at_checked(self.parameters.len()) {
            Some((parameters, [])) => (parameters, [f64::NEG_INFINITY, f64::INFINITY]),
            Some((parameters, &[low, high])) if low < high => (parameters, [low, high]),
            Some((_, [_, _])) => return Err("the lower bound must come first".into()),
            _ => {
                let parameters = self.parameters.join(", ");
                let name = self.name;
                return Err(format!("{name} takes its {parameters}, and then two bounds or none"));
            }
        };
        if !parameters.iter().all(|parameter| parameter.is_finite()) {
            return Err("the parameters must be finite".into());
        }
        let law = (self.law)(parameters).ok_or(self.need)?;
        let bounds = [cut[0].max(law.min()), cut[1].min(law.max())];
        let law = Truncated::new(law, bounds)
            .ok_or("there is next to no probability between those bounds, which only truncate")?;
        let spelled = Spelled { family: self, given: given.into(), law };
        Domain::distribution(spelled).map_err(|error| error.to_string())
    }
}

/// A law between two bounds. Its quantiles come from its own CDF, so that the two always agree.
struct Truncated {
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
    fn new(law: Law, bounds: [f64; 2]) -> Option<Self> {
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

    fn share(&self, value: f64) -> f64 {
        ((self.measure(value) - self.ends[0]) / (self.ends[1] - self.ends[0])).clamp(0.0, 1.0)
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a knot's index")]
    fn value_at(&self, share: f64) -> f64 {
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

struct Spelled {
    family: DistributionFamily,
    given: Vec<f64>,
    law: Truncated,
}

impl Distribution for Spelled {
    fn cdf(&self, values: &mut [f64]) {
        for value in values {
            *value = self.law.share(*value);
        }
    }

    fn quantile(&self, shares: &mut [f64]) {
        for share in shares {
            *share = self.law.value_at(*share);
        }
    }
}

/// Its spelling, or with `{:#}` what that means.
impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family.name)?;
        if !f.alternate() {
            return self.given.iter().try_for_each(|&value| write!(f, ":{}", number(value)));
        }
        for (index, (name, &value)) in self.family.parameters.iter().zip(&self.given).enumerate() {
            write!(f, "{} {name} {}", if index == 0 { " with" } else { "," }, number(value))?;
        }
        match self.given[self.family.parameters.len()..] {
            [low, high] => write!(f, ", truncated to {} to {}", number(low), number(high)),
            _ => Ok(()),
        }
    }
}
