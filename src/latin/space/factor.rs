//! One input of an experiment, and the map between its units and the unit interval.

use std::fmt;

use crate::latin::Error;
use crate::wording::number;

/// A continuous input with known bounds, whose strata are equal on a linear or a log scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    low: f64,
    high: f64,
    is_log: bool,
    /// The lower bound and the range, on the factor's scale.
    origin: f64,
    range: f64,
    noise: f64,
}

impl Factor {
    /// From 0 to 1.
    pub const UNIT: Self = Self::on_scale([0.0, 1.0], [0.0, 1.0], false);

    /// A factor whose strata have equal widths.
    ///
    /// # Errors
    ///
    /// Unless the bounds are finite and `low < high`.
    pub fn linear(low: f64, high: f64) -> Result<Self, Error> {
        Self::on_scale([low, high], [low, high], false).checked()
    }

    /// A factor whose strata have equal ratios.
    ///
    /// # Errors
    ///
    /// Unless the bounds are finite and `0 < low < high`.
    pub fn log(low: f64, high: f64) -> Result<Self, Error> {
        if low <= 0.0 {
            return Err(Error::LogNotPositive { low });
        }
        Self::on_scale([low, high], [low.ln(), high.ln()], true).checked()
    }

    const fn on_scale([low, high]: [f64; 2], [origin, end]: [f64; 2], is_log: bool) -> Self {
        let range = end - origin;
        let magnitude = origin.abs().max(end.abs()) + if is_log { 1.0 } else { 0.0 };
        Self {
            low,
            high,
            is_log,
            origin,
            range,
            noise: 4.0 * f64::EPSILON * (1.0 + magnitude / range),
        }
    }

    fn checked(self) -> Result<Self, Error> {
        let is_sound = self.range.is_normal() && self.range > 0.0;
        if is_sound { Ok(self) } else { Err(Error::BadBounds { low: self.low, high: self.high }) }
    }

    /// The lower and the upper bound.
    #[must_use]
    pub fn bounds(&self) -> [f64; 2] {
        [self.low, self.high]
    }

    /// Whether the scale is logarithmic.
    #[must_use]
    pub fn is_log(&self) -> bool {
        self.is_log
    }

    /// Where stratum `index` of `strata` starts. The last one ends at border `strata`.
    ///
    /// ```
    /// let speed = nrooks::latin::Factor::linear(10.0, 20.0)?;
    /// assert_eq!([speed.border(1, 4), speed.border(2, 4)], [12.5, 15.0]);
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    #[must_use]
    pub fn border(&self, index: usize, strata: usize) -> f64 {
        match index {
            0 => self.low,
            _ if index >= strata => self.high,
            _ => self.value_at(index as f64 / strata as f64),
        }
    }

    /// How far through the range `value` is, from 0 to 1.
    #[inline]
    pub(crate) fn share(&self, value: f64) -> f64 {
        (if self.is_log { apart(f64::ln, value) } else { value } - self.origin) / self.range
    }

    /// The same, for a value that rounding may have taken past a bound.
    pub(crate) fn share_within(&self, value: f64) -> f64 {
        self.share(value.clamp(self.low, self.high))
    }

    #[inline]
    pub(crate) fn value_at(&self, share: f64) -> f64 {
        let scaled = self.origin + share * self.range;
        if self.is_log { apart(f64::exp, scaled) } else { scaled }
    }

    /// The stratum that a plain `floor` gives, which is off the ends for a value at or past them.
    #[inline]
    #[cfg(feature = "internal")]
    pub(crate) fn floor(&self, value: f64, strata: usize) -> f64 {
        (self.share(value) * strata as f64).floor()
    }

    /// A bound on the floating-point error of a share.
    pub(in crate::latin) fn noise(&self) -> f64 {
        self.noise
    }

    /// The value `depth` of the way through a stratum, kept a hair inside so that `floor` agrees.
    #[inline]
    pub(in crate::latin) fn place(&self, stratum: usize, strata: usize, depth: f64) -> f64 {
        let hair = (2.0 * self.noise() * strata as f64).clamp(1e-9, 0.5);
        self.value_at((stratum as f64 + depth.clamp(hair, 1.0 - hair)) / strata as f64)
    }
}

/// Keeps a costly function behind its branch. Inlined, it is computed for linear factors too.
#[inline(never)]
fn apart(function: impl Fn(f64) -> f64, value: f64) -> f64 {
    function(value)
}

/// As the command takes it: `10:20`, or `0.01:1:log`.
impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}{}",
            number(self.low),
            number(self.high),
            if self.is_log { ":log" } else { "" }
        )
    }
}
