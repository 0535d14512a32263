//! The values of a discrete factor. Each value is a *level*, and covers an interval of 0..1 as wide
//! as its probability. The borders between these intervals are the *cuts*.

use std::fmt;
use std::ops::RangeInclusive;

use super::curve::Curve;
use super::warp::Warp;
use crate::common::wording::number;

/// A bound on the floating-point error in the cumulative probabilities of a discrete factor whose
/// values are not equally likely.
const NOISE: f64 = 1e-12;

/// How far machines may differ in a discrete factor's cumulative probability, if it is computed
/// with `exp` or `ln`.
const WOBBLE: f64 = 1e-14;

/// The least overlap that lets a value of a weighted discrete factor fill a stratum: the value's
/// interval of probability must reach this fraction of the way into the stratum.
const MARGIN: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Values {
    /// Evenly spaced numbers. The one with index `level` is `(first + level × step) / power`. If
    /// possible, `power` is a power of ten that makes `first` and `step` whole, so that decimals
    /// come out exact. For example, 0.3 is computed as (1 + 2 × 1) / 10, and not as 0.1 + 2 × 0.1.
    Steps { first: f64, step: f64, power: f64, count: u64 },
    /// A discrete factor's values as an explicit list of numbers, in rising order.
    Numbers(Vec<f64>),
    /// The names of categories. They have no order, and a design stores each as its index.
    Labels(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Weights {
    Even,
    /// Weights evenly spaced values on a log scale. The probability of a value *x* is proportional
    /// to ln(*x* + step / 2) − ln(*x* − step / 2). The field holds (first value − step / 2) / step,
    /// which is 0.5 for the values 1, 2, 3 and so on.
    Log(f64),
    /// The cumulative probabilities of a discrete factor's values: for each value, the total
    /// probability of those before it, and then a final 1.
    Cuts(Vec<f64>),
    /// The weights that a region makes of the given ones. Some values may have no probability left.
    Warped(Box<Weights>, Warp),
}

impl Weights {
    /// The total probability of the values before the one with index `level`, among `count` values.
    fn cut(&self, level: u64, count: u64) -> f64 {
        match self {
            Self::Even => level as f64 / count as f64,
            Self::Log(start) => (level as f64 / start).ln_1p() / (count as f64 / start).ln_1p(),
            Self::Cuts(cuts) => cuts[level as usize],
            Self::Warped(given, warp) => warp.share_within(given.cut(level, count)),
        }
    }

    /// The index of the value whose interval holds `share`, among `count` values.
    fn holding(&self, share: f64, count: u64) -> u64 {
        let level = match self {
            Self::Even => (share * count as f64) as u64,
            Self::Log(start) => (start * (share * (count as f64 / start).ln_1p()).exp_m1()) as u64,
            Self::Cuts(cuts) => cuts[1..].partition_point(|&cut| cut <= share) as u64,
            // A share on a knot must not slip into a neighbouring value that has no probability.
            Self::Warped(given, warp) => {
                given.holding(warp.plain_share(share.min(1.0 - NOISE)) + WOBBLE, count)
            }
        };
        level.min(count - 1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Levels {
    pub values: Values,
    pub weights: Weights,
    pub origin: Origin,
}

/// What the user gave to define a discrete factor, beyond its values and weights: the text of its
/// numbers, or the distribution that was rounded to make it. `Plain` means neither.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    Plain,
    /// The text that the user typed for each of a factor's listed numbers, so that output spells
    /// them in the same way.
    #[cfg_attr(not(feature = "tables"), expect(dead_code, reason = "only a spelling has texts"))]
    Typed(Box<[String]>),
    /// The continuous distribution that was rounded to give this factor's evenly spaced values.
    Rounded(Box<Curve>),
}

impl Levels {
    pub(crate) fn count(&self) -> u64 {
        match &self.values {
            Values::Steps { count, .. } => *count,
            Values::Numbers(numbers) => numbers.len() as u64,
            Values::Labels(labels) => labels.len() as u64,
        }
    }

    pub(crate) fn labels(&self) -> Option<&[String]> {
        if let Values::Labels(labels) = &self.values { Some(labels) } else { None }
    }

    pub(crate) fn value(&self, level: u64) -> f64 {
        match &self.values {
            Values::Steps { first, step, power, .. } => (first + level as f64 * step) / power,
            Values::Numbers(numbers) => numbers[level as usize],
            Values::Labels(_) => level as f64,
        }
    }

    /// The text to write in a table for the discrete factor's value with index `level`: its label,
    /// or the number.
    pub(crate) fn text(&self, level: u64) -> String {
        match (&self.values, &self.origin) {
            (Values::Labels(labels), _) => labels[level as usize].clone(),
            (_, Origin::Typed(texts)) => texts[level as usize].clone(),
            _ => number(self.value(level)).to_string(),
        }
    }

    /// The index of the discrete factor's value that is nearest to `value`.
    pub(crate) fn level(&self, value: f64) -> u64 {
        let level = match &self.values {
            Values::Steps { first, step, power, .. } => {
                ((value * power - first) / step).round() as u64
            }
            Values::Numbers(numbers) => {
                let above = numbers.partition_point(|&number| number < value);
                let is_below_nearer = |next: &f64| value - numbers[above - 1] < next - value;
                (above - usize::from(above > 0 && numbers.get(above).is_none_or(is_below_nearer)))
                    as u64
            }
            Values::Labels(_) => value.round() as u64,
        };
        level.min(self.count() - 1)
    }

    /// Whether `value` is within `tolerance` of some level's value. A little more is allowed for
    /// floating-point error, such as the error from adding up steps.
    pub(crate) fn holds(&self, value: f64, tolerance: f64) -> bool {
        let drift = match self.values {
            Values::Steps { step, power, .. } => 1e-6 * step / power,
            _ => 1e-14 * value.abs(),
        };
        value.is_finite() && (value - self.value(self.level(value))).abs() <= tolerance + drift
    }

    /// The total probability of a discrete factor's values before the one with index `level`, which
    /// is where that value's interval of 0..1 starts.
    pub(crate) fn cut(&self, level: u64) -> f64 {
        self.weights.cut(level, self.count())
    }

    /// The probability of the discrete factor's value with index `level`. It is never 0.
    pub(crate) fn probability(&self, level: u64) -> f64 {
        match self.weights {
            Weights::Even => 1.0 / self.count() as f64,
            _ => (self.cut(level + 1) - self.cut(level)).max(f64::EPSILON),
        }
    }

    /// The position in 0..1 that stands for a discrete value: the middle of its interval of
    /// cumulative probability.
    pub(crate) fn share(&self, level: u64) -> f64 {
        self.cut(level).midpoint(self.cut(level + 1))
    }

    pub(crate) fn wobble(&self) -> f64 {
        match (&self.weights, &self.origin) {
            (Weights::Log(_) | Weights::Warped(..), _) | (_, Origin::Rounded(_)) => WOBBLE,
            _ => 0.0,
        }
    }

    /// The index of the discrete value at the cumulative probability `share`. On the border between
    /// two values, every machine chooses the upper one.
    pub(crate) fn level_at(&self, share: f64) -> u64 {
        self.holding(share + self.wobble())
    }

    fn holding(&self, share: f64) -> u64 {
        self.weights.holding(share, self.count())
    }

    /// Finds the strata that the discrete value with index `level` overlaps. The value covers an
    /// interval of 0..1 as wide as its probability. Returns the first stratum that this interval
    /// overlaps, the stratum that holds its middle, and the last that it overlaps.
    pub(crate) fn strata_of(&self, level: u64, strata: usize) -> [u32; 3] {
        let stratum = |share: f64| ((share * strata as f64) as u32).min(strata as u32 - 1);
        let [start, end] = [level, level + 1].map(|level| self.cut(level));
        let [first, last] = match self.weights {
            Weights::Even => overlapped(level, self.count(), strata as u64).map(|at| at as u32),
            Weights::Log(_) => [start - NOISE, end + NOISE].map(stratum),
            // A level may end exactly on a border, as a weight of 0.2 does with 20 strata. The
            // margin keeps such a level out of the next stratum.
            Weights::Cuts(_) | Weights::Warped(..) => {
                let margin = (MARGIN / 2.0 / strata as f64).min((end - start) / 2.0);
                [start + margin, end - margin].map(stratum)
            }
        };
        let last = last.max(first);
        [first, stratum(self.share(level) + self.wobble()).clamp(first, last), last]
    }

    /// The indices of the discrete values that can fill a stratum, because their intervals of
    /// cumulative probability overlap it.
    pub(crate) fn within(&self, stratum: usize, strata: usize) -> RangeInclusive<u64> {
        let [first, last] = if self.weights == Weights::Even {
            overlapped(stratum as u64, strata as u64, self.count())
        } else {
            [MARGIN, 1.0 - MARGIN]
                .map(|depth| self.holding((stratum as f64 + depth) / strata as f64))
        };
        first..=last
    }
}

/// Cuts 0..1 into `parts` equal parts, and separately into `others` equal pieces. Returns the first
/// and the last piece that the part with this `index` overlaps. For example, part 1 of 3 (the
/// middle third) overlaps pieces 1 and 2 of 4 (the middle two quarters).
fn overlapped(index: u64, parts: u64, others: u64) -> [u64; 2] {
    let [start, end] = [index, index + 1].map(|border| u128::from(border) * u128::from(others));
    [start, end - 1].map(|at| (at / u128::from(parts)) as u64)
}

/// Writes the factor in the syntax of the command line. A long list of choices is cut short.
impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LISTED: u64 = 20;
        if let Weights::Warped(given, _) = &self.weights {
            return Self { weights: (**given).clone(), ..self.clone() }.fmt(f);
        }
        let count = self.count();
        if let Values::Steps { first, step, power, .. } = self.values {
            if let Origin::Rounded(curve) = &self.origin {
                return write!(f, "{}:step={}", curve.distribution, number(step / power));
            }
            let [low, high] = [0, count - 1].map(|level| number(self.value(level)));
            write!(f, "{low}:{high}{}", if self.weights == Weights::Even { "" } else { ":log" })?;
            let is_whole =
                (first / power).fract() == 0.0 && (step / power - 1.0).abs() < f64::EPSILON;
            return if is_whole {
                write!(f, ":int")
            } else {
                write!(f, ":step={}", number(step / power))
            };
        }
        f.write_str(if count == 1 { "const" } else { "choice" })?;
        for level in 0..count.min(MAX_LISTED) {
            write!(f, ":{}", self.text(level))?;
            if self.weights != Weights::Even {
                write!(f, "={}", number((self.probability(level) * 1e12).round() / 1e12))?;
            }
        }
        f.write_str(if count > MAX_LISTED { ":…" } else { "" })
    }
}
