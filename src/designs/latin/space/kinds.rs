//! The constructors for each kind of factor, which check their arguments.

use std::collections::HashSet;
use std::sync::Arc;

use super::curve::{Curve, Distribution};
use super::domain::{Domain, Kind};
use super::levels::{Levels, Origin, Values, Weights};
use super::line::Line;
use crate::designs::latin::Error;

/// The most steps between the bounds of a factor with evenly spaced values, so that floating point
/// can tell each value from the next.
const MAX_STEPS: f64 = 1e12;

/// The most values that a factor may have if it is made by rounding a distribution to evenly spaced
/// values.
const MAX_ROUNDED: f64 = 1e6;
/// The probability that is cut off each tail of a distribution when it is rounded to evenly spaced
/// values. The first and the last value take that probability.
const TAIL: f64 = 1e-9;

fn require(holds: bool, need: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::BadDomain { need }) }
}

impl Domain {
    /// A linear factor from 0 to 1.
    pub const UNIT: Self = Self(Kind::Line(Line::new(false, [0.0, 1.0], [0.0, 1.0])));

    /// A factor whose strata have equal widths.
    ///
    /// # Errors
    ///
    /// Unless the bounds are finite and `low < high`.
    pub fn linear(low: f64, high: f64) -> Result<Self, Error> {
        checked(Line::new(false, [low, high], [low, high]))
    }

    /// A factor on a log scale: the ratio of a stratum's upper end to its lower end is the same for
    /// all strata.
    ///
    /// # Errors
    ///
    /// Unless the bounds are finite and `0 < low < high`.
    pub fn log(low: f64, high: f64) -> Result<Self, Error> {
        if low <= 0.0 {
            return Err(Error::LogNotPositive { low });
        }
        checked(Line::new(true, [low, high], [low.ln(), high.ln()]))
    }

    /// A factor with the equally likely values `low`, `low + step` and so on up to `high`. Whole
    /// bounds and a step of 1 give whole numbers.
    ///
    /// # Errors
    ///
    /// Unless `high` is a whole number of steps above `low`, and that number is at most 10¹².
    pub fn steps(low: f64, high: f64, step: f64) -> Result<Self, Error> {
        Ok(Self::discrete(steps(low, high, step)?, Weights::Even))
    }

    /// A factor with the values `low`, `low + step` and so on up to `high`, weighted on a log
    /// scale. A value's probability is proportional to the logarithmic width of the interval from
    /// half a step below it to half a step above.
    ///
    /// # Errors
    ///
    /// As for [`Domain::steps`], and unless `low` is over half a step.
    pub fn log_steps(low: f64, high: f64, step: f64) -> Result<Self, Error> {
        let values = steps(low, high, step)?;
        let start = low / step - 0.5;
        require(start > 0.0, "a log factor must start over half a step above 0")?;
        Ok(Self::discrete(values, Weights::Log(start)))
    }

    /// A factor that takes these numbers, all equally likely. A single number makes a constant.
    ///
    /// # Errors
    ///
    /// Unless there is at least one number, and all the numbers are finite and different.
    pub fn numbers(numbers: impl IntoIterator<Item = f64>) -> Result<Self, Error> {
        let mut numbers: Vec<f64> = numbers.into_iter().collect();
        numbers.sort_by(f64::total_cmp);
        Ok(Self::discrete(rising(numbers)?, Weights::Even))
    }

    /// A factor that takes the numbers in these (number, weight) pairs, with probabilities
    /// proportional to the weights.
    ///
    /// # Errors
    ///
    /// As for [`Domain::numbers`], and unless all weights are finite and above 0.
    pub fn weighted(pairs: impl IntoIterator<Item = (f64, f64)>) -> Result<Self, Error> {
        let mut pairs: Vec<(f64, f64)> = pairs.into_iter().collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (numbers, weights): (Vec<f64>, Vec<f64>) = pairs.into_iter().unzip();
        Ok(Self::discrete(rising(numbers)?, cuts(&weights)?))
    }

    /// A factor of equally likely categories, which have no order. A design stores a category as
    /// its index in `labels`.
    ///
    /// # Errors
    ///
    /// Unless there is at least one label, and all the labels are different and not empty.
    pub fn categories(labels: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, Error> {
        Ok(Self::discrete(distinct(labels.into_iter().map(Into::into).collect())?, Weights::Even))
    }

    /// A factor of categories, from (label, weight) pairs, with probabilities proportional to the
    /// weights.
    ///
    /// # Errors
    ///
    /// As for [`Domain::categories`], and unless all weights are finite and above 0.
    pub fn weighted_categories(
        pairs: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Result<Self, Error> {
        let (labels, weights): (_, Vec<_>) =
            pairs.into_iter().map(|(label, weight)| (label.into(), weight)).unzip();
        Ok(Self::discrete(distinct(labels)?, cuts(&weights)?))
    }

    /// A continuous factor whose strata have equal probability.
    ///
    /// # Errors
    ///
    /// Unless the distribution's bounds and quartiles are in order, and its lower and upper
    /// quartiles are finite and different.
    pub fn distribution(distribution: impl Distribution + 'static) -> Result<Self, Error> {
        let mut marks = [0.0, 0.25, 0.75, 1.0];
        distribution.quantile(&mut marks);
        let [low, lower, upper, high] = marks;
        let rises = marks.is_sorted() && lower < upper && (upper - lower).is_finite();
        require(rises, "the distribution must have quartiles that are finite and differ")?;
        Ok(Self(Kind::Curve(Curve { distribution: Arc::new(distribution), bounds: [low, high] })))
    }

    /// This distribution, with each value rounded to the nearest step. The steps start at the
    /// distribution's lower bound. If it has no lower bound, they are the multiples of `step`.
    ///
    /// # Errors
    ///
    /// Unless this factor is a distribution, `step` is finite and above 0, and the rounding leaves
    /// from two to a million likely values.
    pub fn rounded(&self, step: f64) -> Result<Self, Error> {
        let Kind::Curve(curve) = &self.0 else {
            return Err(Error::BadDomain { need: "only a distribution can be rounded" });
        };
        require(step.is_normal() && step > 0.0, "the step must be finite and above 0")?;
        let [low, high] = curve.bounds;
        let start = Some(low).filter(|bound| bound.is_finite());
        let index = |value: f64| (value - start.unwrap_or(0.0)) / step;
        let [first, last] = [TAIL, 1.0 - TAIL].map(|share| index(curve.value_at(share)).round());
        let last = last.min((index(high) + 1e-9).floor());
        require(last > first, "the step is too coarse to leave two values")?;
        require(last - first < MAX_ROUNDED, "the step leaves over a million likely values")?;
        // Adding up steps leaves floating-point error in the last digits, so round to 15
        // significant digits.
        let value = |index: f64| {
            let exact = start.unwrap_or(0.0) + index * step;
            format!("{exact:.14e}").parse().unwrap_or(exact).max(low)
        };
        let values = steps(value(first), value(last), step)?;
        let mut cuts: Vec<f64> = (0..=(last - first) as u32)
            .map(|at| value(first) + (f64::from(at) - 0.5) * step)
            .collect();
        curve.to_shares(&mut cuts);
        cuts[0] = 0.0;
        cuts.push(1.0);
        let weights = Weights::Cuts(cuts);
        let origin = Origin::Rounded(curve.clone().into());
        Ok(Self(Kind::Levels(Levels { values, weights, origin })))
    }

    /// Records the text that each of this factor's listed numbers was read from, so that the number
    /// is written in the same way.
    #[cfg(feature = "tables")]
    pub(crate) fn typed(mut self, mut texts: Vec<(f64, String)>) -> Self {
        texts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_plain = |(value, text): &(f64, String)| {
            crate::common::wording::number(*value).to_string() == *text
        };
        if let Kind::Levels(levels) = &mut self.0
            && !texts.iter().all(is_plain)
        {
            levels.origin = Origin::Typed(texts.into_iter().map(|(_, text)| text).collect());
        }
        self
    }

    fn discrete(values: Values, weights: Weights) -> Self {
        Self(Kind::Levels(Levels { values, weights, origin: Origin::Plain }))
    }
}

const TWICE: &str = "no choice may be there twice";

fn distinct(labels: Vec<String>) -> Result<Values, Error> {
    require(!labels.is_empty() && !labels.contains(&String::new()), "a choice cannot be empty")?;
    require(labels.iter().collect::<HashSet<_>>().len() == labels.len(), TWICE)?;
    Ok(Values::Labels(labels))
}

fn cuts(weights: &[f64]) -> Result<Weights, Error> {
    let total: f64 = weights.iter().sum();
    let are_sound = total.is_finite() && weights.iter().all(|&weight| weight > 0.0);
    require(are_sound, "the weights must be finite and above 0")?;
    let ends = weights.iter().scan(0.0, |sum, weight| {
        *sum += weight;
        Some(*sum / total)
    });
    Ok(Weights::Cuts([0.0].into_iter().chain(ends).collect()))
}

fn rising(numbers: Vec<f64>) -> Result<Values, Error> {
    require(!numbers.is_empty(), "a choice cannot be empty")?;
    require(numbers.iter().all(|number| number.is_finite()), "each choice must be finite")?;
    require(numbers.is_sorted_by(|a, b| a < b), TWICE)?;
    Ok(Values::Numbers(numbers))
}

fn steps(low: f64, high: f64, step: f64) -> Result<Values, Error> {
    Domain::linear(low, high)?;
    require(step.is_normal() && step > 0.0, "the step must be finite and above 0")?;
    let count = (high - low) / step;
    require(count <= MAX_STEPS, "there may be at most 10^12 steps")?;
    let fits = count > 0.5 && (count - count.round()).abs() < 1e-9 + 1e-14 * count;
    require(fits, "the upper bound must be a whole number of steps above the lower")?;

    // An `f64` holds powers of ten exactly up to 10²², and whole numbers up to 2⁵³.
    let largest = low.abs().max(high.abs());
    require(largest / step < 1e15, "the step is too small for floating point at these bounds")?;
    let powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0)).take(23);
    let is_whole = |value: f64, power: f64| ((value * power).round() / power - value).abs() <= 0.0;
    let mut exact = powers.take_while(|power| largest * power < 9e15);
    let count = count.round() as u64 + 1;
    Ok(match exact.find(|&power| is_whole(low, power) && is_whole(step, power)) {
        Some(power) => Values::Steps {
            first: (low * power).round(),
            step: (step * power).round(),
            power,
            count,
        },
        None => Values::Steps { first: low, step, power: 1.0, count },
    })
}

fn checked(line: Line) -> Result<Domain, Error> {
    let [low, high] = line.bounds;
    line.is_sound().then_some(Domain(Kind::Line(line))).ok_or(Error::BadBounds { low, high })
}
