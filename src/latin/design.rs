//! Runs that are known to lie within their bounds, and how exactly their values are known.

use super::seating::Span;
use super::space::scale::Scale;
use super::{Error, Factor, MAX_RUNS, MAX_VALUES};

/// The most that printing is taken to have moved a value, as a share of the factor's range. It
/// does not depend on the number of strata, or a design that passes could not be doubled.
const MAX_ROUNDING: f64 = 0.005;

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

/// The runs of an experiment: one value for each factor, run after run, all within bounds.
#[derive(Clone, Copy, Debug)]
pub struct Design<'a> {
    pub(crate) factors: &'a [Factor],
    pub(crate) values: &'a [f64],
    pub(crate) precision: Precision<'a>,
}

impl<'a> Design<'a> {
    /// A design whose values are exact. It may have no runs yet.
    ///
    /// # Errors
    ///
    /// If the values do not make whole runs, one is outside its bounds, or there are too many.
    pub fn new(factors: &'a [Factor], values: &'a [f64]) -> Result<Self, Error> {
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
        factors: &'a [Factor],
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
        let design = Self { factors, values, precision };
        design.check_limits(design.runs())?;
        design.check_bounds().map(|()| design)
    }

    /// The number of runs.
    #[must_use]
    pub fn runs(&self) -> usize {
        self.values.len() / self.factors.len()
    }

    fn check_bounds(&self) -> Result<(), Error> {
        for (run, values) in self.values.chunks_exact(self.factors.len()).enumerate() {
            for (factor, (&value, &bounds)) in values.iter().zip(self.factors).enumerate() {
                let [low, high] = bounds.bounds();
                let is_near = || {
                    let [least, _, most] = self.reach(run, factor);
                    value.is_finite() && least <= 1.0 && most >= 0.0
                };
                if !((low..=high).contains(&value) || is_near()) {
                    return Err(Error::OutOfBounds { run, factor, value, bounds });
                }
            }
        }
        Ok(())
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
        match self.factors.iter().position(|factor| factor.0.noise * strata as f64 > 0.05) {
            Some(factor) => Err(Error::TooNarrow { factor, strata }),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn scale(&self, factor: usize) -> &Scale {
        &self.factors[factor].0
    }

    pub(crate) fn column(&self, factor: usize) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.values.chunks_exact(self.factors.len()).map(move |run| run[factor])
    }

    /// The least that a value may stand for, itself, and the most, as shares of its range.
    #[inline]
    pub(super) fn reach(&self, run: usize, factor: usize) -> [f64; 3] {
        let index = run * self.factors.len() + factor;
        let (value, scale) = (self.values[index], self.scale(factor));
        let share = scale.share(value);
        // Below 0 a logarithm is NaN, which `max` passes over.
        let around = |tolerance: f64| {
            [value - tolerance, value + tolerance].map(|end| scale.share(end).max(f64::MIN))
        };
        let capped = |tolerance, [low, high]: [f64; 2]| {
            let [least, most] = around(tolerance);
            [least.max(low - MAX_ROUNDING), most.min(high + MAX_ROUNDING)]
        };
        let [least, most] = match self.precision {
            Precision::Exact => [share; 2],
            Precision::Within { absolute, relative } => around(absolute + relative * value.abs()),
            Precision::Printed(each) => capped(each[index], [share.max(f64::MIN); 2]),
            Precision::Single { absolute } => {
                capped(absolute + f64::from(f32::EPSILON) * value.abs(), around(absolute))
            }
        };
        [least - scale.noise, share, most + scale.noise]
    }

    /// The strata that each run may count for, in one factor.
    pub(super) fn spans(&self, factor: usize, strata: usize) -> Vec<Span> {
        self.each_span(factor, strata).collect()
    }

    pub(super) fn each_span(&self, factor: usize, strata: usize) -> impl Iterator<Item = Span> {
        let stratum = move |share: f64| ((share * strata as f64) as u32).min(strata as u32 - 1);
        let span = move |run| {
            let [first, floor, last] = self.reach(run, factor).map(stratum);
            Span { first, floor, last }
        };
        (0..self.runs()).map(span)
    }
}
