//! The `Design` type: an experiment's runs, checked to lie within the factors' bounds, and how
//! exactly their values are known.

use std::ops::Range;

use super::floors::floor;
use super::seating::Span;
use super::space::curve::Curve;
use super::space::region::Region;
use super::space::scale::Scale;
use super::{Domain, Error, MAX_RUNS, MAX_VALUES};
use crate::common::memory;

/// The most by which a printed value is assumed to have been rounded, as a fraction of the factor's
/// range. This cap must not depend on the number of strata. If it did, a design that passes the
/// check could fail it when the strata are doubled.
const MAX_ROUNDING: f64 = 0.005;

/// The most by which storing a value as an `f32` changes it, as a fraction of the value.
const SINGLE_ERROR: f64 = f32::EPSILON as f64;

/// How many of a factor's values are scaled to 0..1 at once, when finding the strata that they lie
/// in.
const BATCH: usize = 4096;

/// How far each value of a design may be from the one that was meant, for example because it was
/// rounded for printing. Floating-point error is allowed for on top of this.
///
/// A value may count for any stratum that lies within this distance of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Precision<'a> {
    /// The values are exact, apart from floating-point error.
    #[default]
    Exact,
    /// A value may be off by `absolute + relative × |value|`, in the factor's units.
    Within {
        /// The error allowed in every value, whatever its size, in the factor's units.
        absolute: f64,
        /// The further error allowed in a value, as a fraction of the value's magnitude.
        relative: f64,
    },
    /// A value may be off by half a unit of its last printed digit, but by no more than 0.5% of the
    /// factor's range. The slice gives that half unit for each value.
    Printed(&'a [f64]),
    /// A value may be off by the rounding error of an `f32`, capped at 0.5% of the factor's range,
    /// plus `absolute`.
    Single {
        /// The error allowed in each value on top of its rounding to an `f32`, in the factor's
        /// units.
        absolute: f64,
    },
}

/// The facts from a study's [`History`](super::History) that affect checking and extending its
/// design: which runs were made before each factor was added, and where runs have failed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Past<'a> {
    /// For each factor, how many of the first runs were made before the factor was added, and so do
    /// not count for it. The slice may be empty if no factor was added.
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
    /// The region that the runs are in. If there is one, `factors` are its marginals.
    pub(crate) region: Option<&'a Region>,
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

    /// Builds a design of exact values without checking them.
    pub(crate) fn bare(factors: &'a [Domain], values: &'a [f64]) -> Self {
        Self { factors, values, precision: Precision::Exact, past: Past::default(), region: None }
    }

    /// The same runs, judged within `region` if there is one.
    pub(crate) fn within(self, region: Option<&'a Region>) -> Self {
        Self { factors: region.map_or(self.factors, |region| &region.marginals), region, ..self }
    }

    /// The same runs with their factors as they were given, and no region.
    pub(crate) fn plain(self) -> Self {
        let factors = self.region.map_or(self.factors, |region| &region.rules.domains);
        Self { factors, region: None, ..self }
    }

    /// Builds a design with the same factors and region, and other values. The values are taken as
    /// exact and are not checked, and the new design has no history.
    pub(crate) fn with_values<'b>(&self, values: &'b [f64]) -> Design<'b>
    where
        'a: 'b,
    {
        Design { region: self.region, ..Design::bare(self.factors, values) }
    }

    /// Builds a design and checks its shape, tolerances and size, but not that its values are
    /// within bounds.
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
        // Comparing a value with its factor's bounds accepts most values. Only the rest need the
        // full test.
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

    pub(crate) fn check_region(&self) -> Result<(), Error> {
        let outside = |run| Some(Error::OutsideRegion { run, constraint: self.broken_by(run)? });
        self.region.and_then(|_| (0..self.runs()).find_map(outside)).map_or(Ok(()), Err)
    }

    /// The index of the first of the region's constraints that `run` breaks, if any.
    pub(crate) fn broken_by(&self, run: usize) -> Option<usize> {
        let region = self.region?;
        let domains = &region.rules.domains;
        let start = run * domains.len();
        let meant = |(domain, &value): (&Domain, &f64)| match domain.scale().levels() {
            // An `f32` may hold a discrete value inexactly.
            Some(levels) if levels.holds(value, SINGLE_ERROR * value.abs()) => {
                levels.value(levels.level(value))
            }
            _ => value,
        };
        let values: Vec<f64> = domains.iter().zip(&self.values[start..]).map(meant).collect();
        let tolerance = |factor: usize| {
            let [sure, most] = self.tolerances(start + factor);
            let [low, high] = domains[factor].bounds();
            let printed = most.min(sure + MAX_ROUNDING * (high - low));
            let is_continuous = domains[factor].scale().levels().is_none();
            if is_continuous { printed + SINGLE_ERROR * values[factor].abs() } else { 0.0 }
        };
        region.broken_by(&values, tolerance)
    }

    /// The error to report for a value that its factor does not allow.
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
            // A discrete value gets no tolerance for printing: a printed 2.5 is not a rounded whole
            // number.
            Scale::Levels(levels) => {
                let is_printed = matches!(self.precision, Precision::Printed(_));
                levels.holds(value, if is_printed { 0.0 } else { tolerances()[1] })
            }
            _ if (low..=high).contains(&value) => true,
            Scale::Line(_) => {
                let [least, _, most] = self.reaches(factor, run..run + 1)[0];
                least <= 1.0 && most >= 0.0
            }
            // The cap on rounding is a share of probability, and there is no probability past a
            // bound. So the value is mirrored in the bound, and the cap is applied to the mirror
            // image.
            Scale::Curve(_) => {
                let [sure, most] = tolerances();
                let bound = value.clamp(low, high);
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

    /// Refuses a number of strata that is 0, is below the number of runs, is past the limits, or is
    /// more than floating point can tell apart in some factor.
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

    /// One factor's values, mapped to the unit interval.
    pub(crate) fn shares(&self, factor: usize) -> Vec<f64> {
        let mut shares = memory::room_for(self.runs());
        shares.extend(self.column(factor));
        self.scale(factor).to_shares(&mut shares);
        shares
    }

    pub(crate) fn column(&self, factor: usize) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.values.chunks_exact(self.factors.len()).map(move |run| run[factor])
    }

    /// The values of each factor, as a column of its own. The runs are copied in small blocks, so
    /// that a block stays in the cache while every column takes its values from it.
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

    /// Two bounds on the error of the design's value at `index`, in the factor's units. The first
    /// is the tolerance that the caller stated, which always applies. The second adds the rounding
    /// from printing or from an `f32`, which applies only up to `MAX_ROUNDING` of the factor's
    /// range.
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

    /// For each of `runs`, the least number that its value in `factor` may have been before
    /// rounding, the value itself, and the greatest such number. All three are scaled so that the
    /// factor's range is 0..1.
    pub(super) fn reaches(&self, factor: usize, runs: Range<usize>) -> Vec<[f64; 3]> {
        let scale = self.scale(factor);
        let around = runs.map(|run| {
            let index = run * self.factors.len() + factor;
            let value = self.values[index];
            let [sure, most] = self.tolerances(index);
            [value - most, value - sure, value, value + sure, value + most]
        });
        let capped = |[least, low, share, high, most]: [f64; 5]| {
            let least = least.max(low - MAX_ROUNDING);
            let most = most.min(high + MAX_ROUNDING);
            [least - scale.noise(), share + scale.wobble(), most + scale.noise()]
        };
        match scale {
            Scale::Curve(curve) => shares_around(curve, around).into_iter().map(capped).collect(),
            // The logarithm of a negative number is NaN, which `max` replaces by `f64::MIN`.
            Scale::Line(line) => {
                let share = |value| line.share(value).max(f64::MIN);
                around.map(|values| capped(each_once(values, share))).collect()
            }
            Scale::Levels(_) => around.map(|values| [scale.share(values[2]); 3]).collect(),
        }
    }

    /// For each run, the range of strata that it may be counted in for one factor. There are
    /// several if its value is on a border, within rounding of one, or a discrete value that
    /// overlaps several strata.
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

/// Maps `function` over `values`, and reuses the last result when a value equals the one before it.
/// That is common, because most tolerances are 0.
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

/// Maps each group of five values in `around` to their cumulative probabilities. The distribution's
/// CDF is called only once, for all the groups together.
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
