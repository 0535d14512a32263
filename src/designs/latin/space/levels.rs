//! The values of a discrete factor. Each is a *level*, which holds an interval of 0..1.

use std::fmt;
use std::ops::RangeInclusive;

use super::curve::Curve;
use crate::common::wording::number;

/// A bound on the floating-point error of an uneven cut.
const NOISE: f64 = 1e-12;

/// How far machines may differ in a cut that comes of `exp` or `ln`.
const WOBBLE: f64 = 1e-14;

/// A level that reaches less far into a stratum, as a share of it, does not overlap it.
const MARGIN: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Values {
    /// `first + level × step`, both in units of 1 / `power`, so that decimals come out exact.
    Steps { first: f64, step: f64, power: f64, count: u64 },
    /// In rising order.
    Numbers(Vec<f64>),
    /// They have no order, and a design holds each as its index.
    Labels(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Weights {
    Even,
    /// Each of the steps holds the logs from half a step below it to half a step above.
    /// This is where the first one starts, in steps.
    Log(f64),
    /// Where each level starts, and the last one ends.
    Cuts(Vec<f64>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Levels {
    pub values: Values,
    pub weights: Weights,
    pub origin: Origin,
}

/// What the values and the weights alone do not tell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    Plain,
    /// How each of the numbers was typed, and is to be written.
    #[cfg_attr(not(feature = "tables"), expect(dead_code, reason = "only a spelling has texts"))]
    Typed(Box<[String]>),
    /// The distribution that was rounded to these steps.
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

    /// A level as a table has it.
    pub(crate) fn text(&self, level: u64) -> String {
        match (&self.values, &self.origin) {
            (Values::Labels(labels), _) => labels[level as usize].clone(),
            (_, Origin::Typed(texts)) => texts[level as usize].clone(),
            _ => number(self.value(level)).to_string(),
        }
    }

    /// The level whose value is nearest.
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

    /// Whether `value` is within `tolerance` of a level's, besides what adding up steps loses.
    pub(crate) fn holds(&self, value: f64, tolerance: f64) -> bool {
        let drift = match self.values {
            Values::Steps { step, power, .. } => 1e-6 * step / power,
            _ => 1e-14 * value.abs(),
        };
        value.is_finite() && (value - self.value(self.level(value))).abs() <= tolerance + drift
    }

    /// Where `level` starts.
    pub(crate) fn cut(&self, level: u64) -> f64 {
        match &self.weights {
            Weights::Even => level as f64 / self.count() as f64,
            Weights::Log(start) => {
                (level as f64 / start).ln_1p() / (self.count() as f64 / start).ln_1p()
            }
            Weights::Cuts(cuts) => cuts[level as usize],
        }
    }

    /// The width of a level's interval, which is never 0.
    pub(crate) fn probability(&self, level: u64) -> f64 {
        match self.weights {
            Weights::Even => 1.0 / self.count() as f64,
            _ => (self.cut(level + 1) - self.cut(level)).max(f64::EPSILON),
        }
    }

    /// The middle of a level's interval.
    pub(crate) fn share(&self, level: u64) -> f64 {
        self.cut(level).midpoint(self.cut(level + 1))
    }

    pub(crate) fn wobble(&self) -> f64 {
        match (&self.weights, &self.origin) {
            (Weights::Log(_), _) | (_, Origin::Rounded(_)) => WOBBLE,
            _ => 0.0,
        }
    }

    /// The level for a new value at `share`. On a cut, it is the upper one on every machine.
    pub(crate) fn level_at(&self, share: f64) -> u64 {
        self.holding(share + self.wobble())
    }

    fn holding(&self, share: f64) -> u64 {
        let count = self.count();
        let level = match &self.weights {
            Weights::Even => (share * count as f64) as u64,
            Weights::Log(start) => {
                (start * (share * (count as f64 / start).ln_1p()).exp_m1()) as u64
            }
            Weights::Cuts(cuts) => cuts[1..].partition_point(|&cut| cut <= share) as u64,
        };
        level.min(count - 1)
    }

    /// The first stratum that a level overlaps, that of its middle, and the last.
    pub(crate) fn strata_of(&self, level: u64, strata: usize) -> [u32; 3] {
        let stratum = |share: f64| ((share * strata as f64) as u32).min(strata as u32 - 1);
        let [start, end] = [level, level + 1].map(|level| self.cut(level));
        let [first, last] = match self.weights {
            Weights::Even => overlapped(level, self.count(), strata as u64).map(|at| at as u32),
            Weights::Log(_) => [start - NOISE, end + NOISE].map(stratum),
            // A weight of 0.2 ends on a border of 20 strata, and has no share in the next one.
            Weights::Cuts(_) => {
                let margin = (MARGIN / 2.0 / strata as f64).min((end - start) / 2.0);
                [start + margin, end - margin].map(stratum)
            }
        };
        let last = last.max(first);
        [first, stratum(self.share(level) + self.wobble()).clamp(first, last), last]
    }

    /// The levels that overlap a stratum.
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

/// The first and the last of `others` equal parts of 0..1 that part `index` of `parts` overlaps.
fn overlapped(index: u64, parts: u64, others: u64) -> [u64; 2] {
    let [start, end] = [index, index + 1].map(|border| u128::from(border) * u128::from(others));
    [start, end - 1].map(|at| (at / u128::from(parts)) as u64)
}

/// As the command takes it. A long list is cut short.
impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LISTED: u64 = 20;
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
