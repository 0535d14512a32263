//! Runs that are known to lie within their bounds, and how exactly their values are known.

use std::ops::Range;

use super::floors::floor;
use super::seating::Span;
use super::space::curve::Curve;
use super::space::scale::Scale;
use super::{Domain, Error, MAX_RUNS, MAX_VALUES};
use crate::common::memory;

/// The most that printing is taken to have moved a value, as a share of the factor's range. It
/// does not depend on the number of strata, or a design that passes could not be doubled.
const MAX_ROUNDING: f64 = 0.005;

/// How many runs of a factor are turned into shares at once.
const BATCH: usize = 4096;

/// How far each value may be from the one that was meant, on top of floating-point error.
///
/// A value counts for any stratum within that reach.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Precision<'a> {
    /// No farther.
    #[default]
    Exact,
    /// By `absolute + relative × |value|`, in the factor's units.
    Within {
        /// The part that is the same for all values.
        absolute: f64,
        /// The part that grows with the value.
        relative: f64,
    },
    /// By half a unit of its last printed digit, given here for each value, but by no more than
    /// 0.5% of the factor's range.
    Printed(&'a [f64]),
    /// By the rounding of an `f32`, but by no more than 0.5% of the factor's range, and then by
    /// `absolute`.
    Single {
        /// A further tolerance, in the factor's units.
        absolute: f64,
    },
}

/// What a design knows of its study's [`History`](super::History).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Past<'a> {
    /// For each factor, if any was added later, how many of the first runs do not count for it.
    pub before: &'a [usize],
    /// The values of the runs that failed.
    pub failed: &'a [f64],
}

/// The runs of an experiment: one value for each factor, run after run, all within bounds.
#[derive(Clone, Copy, Debug)]
pub struct Design<'a> {
    pub(crate) factors: &'a [Domain],
    pub(crate) values: &'a [f64],
    pub(crate) precision: Precision<'a>,
    pub(crate) past: Past<'a>,
}

impl<'a> Design<'a> {
    /// A design whose values are exact. It may have no runs yet.
    ///
    /// # Errors
    ///
    /// If the values do not make whole runs, one is outside its bounds, or there are too many.
    pub fn new(factors: &'a [Domain], values: &'a [f64]) -> Result<Self, Error> {
        Self::with_precision(factors, values, Precision::Exact)
    }

    /// A design whose values were rounded.
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor, Precision};
    ///
    /// // The second value was a third or more before it was printed.
    /// let (factors, values) = ([Factor::UNIT], [0.121, 0.333, 0.815]);
    /// assert!(!Design::new(&factors, &values)?.check()?.is_latin());
    /// let printed = Precision::Printed(&[0.0005; 3]);
    /// assert!(Design::with_precision(&factors, &values, printed)?.check()?.is_latin());
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Design::new`], and if a tolerance is missing, negative or not finite.
    pub fn with_precision(
        factors: &'a [Domain],
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Self, Error> {
        let design = Self::shaped(factors, values, precision)?;
        design.check_bounds().map(|()| design)
    }

    /// Exact values that need no check.
    pub(crate) fn bare(factors: &'a [Domain], values: &'a [f64]) -> Self {
        Self { factors, values, precision: Precision::Exact, past: Past::default() }
    }

    /// Other exact values of the same factors.
    pub(crate) fn with_values<'b>(&self, values: &'b [f64]) -> Design<'b>
    where
        'a: 'b,
    {
        Design::bare(self.factors, values)
    }

    /// Checks all but the bounds.
    pub(super) fn shaped(
        factors: &'a [Domain],
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Self, Error> {
        if factors.is_empty() || !values.len().is_multiple_of(factors.len()) {
            return Err(Error::BadShape { values: values.len(), factors: factors.len() });
        }
        let is_sound = |tolerance: &f64| (0.0..f64::INFINITY).contains(tolerance);
        let is_sound = match precision {
            Precision::Exact => true,
            Precision::Within { absolute, relative } => [absolute, relative].iter().all(is_sound),
            Precision::Single { absolute } => is_sound(&absolute),
            Precision::Printed(each) => each.len() == values.len() && each.iter().all(is_sound),
        };
        if !is_sound {
            return Err(Error::BadPrecision);
        }
        let design = Self { precision, ..Self::bare(factors, values) };
        design.check_limits(design.runs()).map(|()| design)
    }

    /// The number of runs.
    #[must_use]
    pub fn runs(&self) -> usize {
        self.values.len() / self.factors.len()
    }

    #[inline]
    pub(crate) fn value(&self, run: usize, factor: usize) -> f64 {
        self.values[run * self.factors.len() + factor]
    }

    pub(super) fn check_bounds(&self) -> Result<(), Error> {
        // Most values need no more than to be compared with the bounds of their range.
        let plain: Vec<_> = self.scales().map(Scale::plain_values).collect();
        for (run, values) in self.values.chunks_exact(self.factors.len()).enumerate() {
            let is_allowed =
                |at: usize| plain[at].contains(&values[at]) || self.is_allowed(run, at);
            if let Some(factor) = (0..values.len()).find(|&at| !is_allowed(at)) {
                return Err(self.refusal(run, factor));
            }
        }
        Ok(())
    }

    pub(super) fn refusal(&self, run: usize, factor: usize) -> Error {
        let value = self.value(run, factor);
        match self.scale(factor) {
            Scale::Line(_) => {
                Error::OutOfBounds { run, factor, value, bounds: self.factors[factor].clone() }
            }
            _ => Error::NotAValue { run, factor, value },
        }
    }

    #[inline]
    pub(crate) fn is_allowed(&self, run: usize, factor: usize) -> bool {
        let value = self.value(run, factor);
        let scale = self.scale(factor);
        let tolerances = || self.tolerances(run * self.factors.len() + factor);
        let [low, high] = scale.bounds();
        match scale {
            _ if !value.is_finite() => false,
            // A printed 2.5 is no rounded whole number.
            Scale::Levels(levels) => {
                let is_printed = matches!(self.precision, Precision::Printed(_));
                levels.holds(value, if is_printed { 0.0 } else { tolerances()[1] })
            }
            _ if (low..=high).contains(&value) => true,
            Scale::Line(_) => {
                let [least, _, most] = self.reaches(factor, run..run + 1)[0];
                least <= 1.0 && most >= 0.0
            }
            // Past a bound there is no probability, so the cap is taken as far within it.
            Scale::Curve(_) => {
                let ([sure, most], bound) = (tolerances(), value.clamp(low, high));
                let mirrored = (scale.share(2.0 * bound - value) - scale.share(bound)).abs();
                (value - bound).abs() <= if mirrored <= MAX_ROUNDING { most } else { sure }
            }
        }
    }

    fn check_limits(&self, runs: usize) -> Result<(), Error> {
        let factors = self.factors.len();
        if runs > MAX_RUNS || runs.saturating_mul(factors) > MAX_VALUES {
            return Err(Error::TooLarge { runs, factors });
        }
        Ok(())
    }

    /// Refuses a number of strata that these runs cannot be seated in.
    pub(super) fn check_strata(&self, strata: usize) -> Result<(), Error> {
        if strata < self.runs() {
            return Err(Error::TooFewStrata { strata, runs: self.runs() });
        } else if strata == 0 {
            return Err(Error::NoRuns);
        }
        self.check_limits(strata)?;
        match self.scales().position(|scale| scale.noise() * strata as f64 > 0.05) {
            Some(factor) => Err(Error::TooNarrow { factor, strata }),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn scale(&self, factor: usize) -> Scale<'a> {
        self.factors[factor].scale()
    }

    pub(crate) fn scales(&self) -> impl Iterator<Item = Scale<'a>> + Clone {
        (0..self.factors.len()).map(|factor| self.scale(factor))
    }

    /// One factor's values on the unit interval.
    pub(crate) fn shares(&self, factor: usize) -> Vec<f64> {
        let mut shares = memory::room_for(self.runs());
        shares.extend(self.column(factor));
        self.scale(factor).to_shares(&mut shares);
        shares
    }

    pub(crate) fn column(&self, factor: usize) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.values.chunks_exact(self.factors.len()).map(move |run| run[factor])
    }

    /// Every column. A few runs at a time stay in the cache while each column takes its values.
    #[cfg(feature = "tables")]
    pub(crate) fn columns(&self) -> Vec<Vec<f64>> {
        let mut columns: Vec<_> = self.scales().map(|_| memory::room_for(self.runs())).collect();
        for values in self.values.chunks(256 * columns.len()) {
            for (factor, column) in columns.iter_mut().enumerate() {
                column.extend(self.with_values(values).column(factor));
            }
        }
        columns
    }

    /// How far the value at `index` may be off: for certain, and if that is within the cap.
    #[inline]
    pub(super) fn tolerances(&self, index: usize) -> [f64; 2] {
        let size = self.values[index].abs();
        match self.precision {
            Precision::Exact => [0.0; 2],
            Precision::Within { absolute, relative } => [absolute + relative * size; 2],
            Precision::Printed(each) => [0.0, each[index]],
            Precision::Single { absolute } => [absolute, absolute + f64::from(f32::EPSILON) * size],
        }
    }

    /// For each run, the least that its value may stand for, itself, and the most, as shares.
    pub(super) fn reaches(&self, factor: usize, runs: Range<usize>) -> Vec<[f64; 3]> {
        let scale = self.scale(factor);
        let around = runs.map(|run| {
            let index = run * self.factors.len() + factor;
            let (value, [sure, most]) = (self.values[index], self.tolerances(index));
            [value - most, value - sure, value, value + sure, value + most]
        });
        let capped = |[least, low, share, high, most]: [f64; 5]| {
            let [least, most] = [least.max(low - MAX_ROUNDING), most.min(high + MAX_ROUNDING)];
            [least - scale.noise(), share + scale.wobble(), most + scale.noise()]
        };
        match scale {
            Scale::Curve(curve) => shares_around(curve, around).into_iter().map(capped).collect(),
            // Below 0 a logarithm is NaN, which `max` passes over.
            Scale::Line(line) => {
                let share = |value| line.share(value).max(f64::MIN);
                around.map(|values| capped(each_once(values, share))).collect()
            }
            Scale::Levels(_) => around.map(|values| [scale.share(values[2]); 3]).collect(),
        }
    }

    /// The strata that each run may count for, in one factor.
    pub(super) fn spans(&self, factor: usize, strata: usize) -> Vec<Span> {
        self.each_span(factor, strata).collect()
    }

    pub(super) fn each_span(&self, factor: usize, strata: usize) -> impl Iterator<Item = Span> {
        let stratum = move |share| floor(share, strata);
        let batch = move |start: usize| -> Vec<[u32; 3]> {
            let runs = start..self.runs().min(start + BATCH);
            let Some(levels) = self.scale(factor).levels() else {
                return self
                    .reaches(factor, runs)
                    .into_iter()
                    .map(|reach| reach.map(stratum))
                    .collect();
            };
            let level = |run| levels.level(self.values[run * self.factors.len() + factor]);
            runs.map(|run| levels.strata_of(level(run), strata)).collect()
        };
        let spans = (0..self.runs()).step_by(BATCH).flat_map(batch);
        spans.map(|[first, floor, last]| Span { first, floor, last })
    }
}

/// Most tolerances are 0, so a value is often the one before it, whose result serves again.
#[inline]
fn each_once(values: [f64; 5], mut function: impl FnMut(f64) -> f64) -> [f64; 5] {
    let mut last = [f64::NAN; 2];
    values.map(|value| {
        if value.to_bits() != last[0].to_bits() {
            last = [value, function(value)];
        }
        last[1]
    })
}

/// The shares of all these values, from one call of the distribution.
fn shares_around(curve: &Curve, around: impl Iterator<Item = [f64; 5]> + Clone) -> Vec<[f64; 5]> {
    let mut distinct = Vec::new();
    for values in around.clone() {
        each_once(values, |value| {
            distinct.push(value);
            value
        });
    }
    curve.to_shares(&mut distinct);
    let mut shares = distinct.into_iter();
    around.map(|values| each_once(values, |_| shares.next().unwrap_or(f64::NAN))).collect()
}
