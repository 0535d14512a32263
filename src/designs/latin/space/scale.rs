//! Maps a factor's values to the unit interval and back. A value's position in the unit interval is
//! its *share*.

use std::fmt;
use std::ops::Range;

use super::curve::{self, Curve};
use super::levels::{Levels, Weights};
use super::line::Line;
use crate::common::wording::number;

/// How far rounding for print may move the value of a new run, as a fraction of a stratum's width.
/// It can be loose, because such a value is random anyway.
#[cfg(feature = "tables")]
pub(crate) const NEW_SLACK: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale<'a> {
    Line(&'a Line),
    Curve(&'a Curve),
    Levels(&'a Levels),
}

impl<'a> Scale<'a> {
    pub(crate) fn levels(self) -> Option<&'a Levels> {
        if let Self::Levels(levels) = self { Some(levels) } else { None }
    }

    pub(crate) fn is_constant(self) -> bool {
        self.levels().is_some_and(|levels| levels.count() == 1)
    }

    pub(crate) fn bounds(self) -> [f64; 2] {
        match self {
            Self::Line(line) => line.bounds,
            Self::Curve(curve) => curve.bounds,
            Self::Levels(levels) => [0, levels.count() - 1].map(|level| levels.value(level)),
        }
    }

    /// A range in which every number is a valid value of the factor, for a quick check of bounds.
    /// It is empty for a discrete factor.
    pub(crate) fn plain_values(self) -> Range<f64> {
        let [low, high] = self.bounds();
        if self.levels().is_some() { 0.0..0.0 } else { low.max(f64::MIN)..high }
    }

    pub(crate) fn is_log(self) -> bool {
        match self {
            Self::Line(line) => line.is_log,
            Self::Curve(_) => false,
            Self::Levels(levels) => matches!(levels.weights, Weights::Log(_)),
        }
    }

    /// The value at which stratum `index` starts.
    pub(crate) fn border(self, index: usize, strata: usize) -> f64 {
        let share = index as f64 / strata as f64;
        match self {
            _ if index == 0 => self.bounds()[0],
            _ if index >= strata => self.bounds()[1],
            Self::Line(line) => line.value_at(share),
            Self::Curve(curve) => curve.value_at(share),
            Self::Levels(levels) => levels.value(*levels.within(index, strata).start()),
        }
    }

    /// A bound on the floating-point error in mapping one of the factor's values to the unit
    /// interval.
    pub(crate) fn noise(self) -> f64 {
        match self {
            Self::Line(line) => line.noise,
            Self::Curve(_) => curve::NOISE,
            Self::Levels(_) => 0.0,
        }
    }

    /// How far machines may differ when they map one of the factor's values to the unit interval.
    /// It is 0 unless the mapping uses a distribution, `exp` or `ln`.
    ///
    /// A mapped value is moved up by this much before `floor`, so that every machine puts a value
    /// that lies on a border in the upper stratum.
    pub(crate) fn wobble(self) -> f64 {
        match self {
            Self::Line(line) if !line.is_log => 0.0,
            Self::Levels(levels) => levels.wobble(),
            _ => self.noise(),
        }
    }

    /// Maps a factor's values to the unit interval, in place. A value that rounding took past a
    /// bound is treated as that bound.
    pub(crate) fn to_shares(self, values: &mut [f64]) {
        match self {
            Self::Curve(curve) => curve.to_shares(values),
            Self::Line(line) => {
                for value in values {
                    *value = line.share_within(*value);
                }
            }
            Self::Levels(_) => values.iter_mut().for_each(|value| *value = self.share(*value)),
        }
    }

    /// Maps shares to the factor's values, in place.
    pub(crate) fn to_values(self, shares: &mut [f64]) {
        match self {
            Self::Curve(curve) => curve.distribution.quantile(shares),
            _ => shares.iter_mut().for_each(|share| *share = self.value_at(*share)),
        }
    }

    /// The factor's value that has this share.
    #[inline]
    pub(crate) fn value_at(self, share: f64) -> f64 {
        match self {
            Self::Line(line) => line.value_at(share).clamp(line.bounds[0], line.bounds[1]),
            Self::Curve(curve) => curve.value_at(share),
            Self::Levels(levels) => levels.value(levels.level_at(share)),
        }
    }

    /// Maps one of a factor's values to the unit interval. A value past a bound is treated as that
    /// bound.
    #[inline]
    pub(crate) fn share(self, value: f64) -> f64 {
        match self {
            Self::Line(line) => line.share_within(value),
            Self::Levels(levels) => levels.share(levels.level(value)),
            Self::Curve(curve) => {
                let mut share = [value];
                curve.to_shares(&mut share);
                share[0]
            }
        }
    }
}

/// Methods for showing and writing a factor's values, which only builds with the `tables` feature
/// need.
#[cfg(feature = "tables")]
impl Scale<'_> {
    /// The least and the greatest value in strata `start..end`.
    pub(crate) fn ends(self, [start, end]: [usize; 2], strata: usize) -> [f64; 2] {
        let Some(levels) = self.levels() else {
            return [start, end].map(|border| self.border(border, strata));
        };
        [self.border(start, strata), levels.value(*levels.within(end - 1, strata).end())]
    }

    /// Whether `near`, such as a rounded form of `value`, may be written in its place: for each
    /// number of strata in `sizes`, it is in the same stratum as `value`, and clear of that
    /// stratum's borders.
    #[inline]
    pub(crate) fn may_stand_for(self, near: f64, value: f64, sizes: &[usize]) -> bool {
        let [low, high] = self.bounds();
        let noise = self.noise() / 2.0;
        let near_share = self.share(near);
        let value_share = self.share(value);
        let is_inside = |&size: &usize| {
            let stratum = |share: f64| (share * size as f64) as i64;
            near_share >= noise
                && [near_share - noise, near_share + noise].map(stratum)
                    == [stratum(value_share); 2]
        };
        (low..=high).contains(&near) && sizes.iter().all(is_inside)
    }

    /// Rounds a continuous value so that it moves by at most the fraction `slack` of a stratum. In
    /// a distribution only the CDF can tell how many digits that takes, so this tries more and more
    /// digits.
    pub(crate) fn rounded(self, value: f64, strata: usize, slack: f64) -> f64 {
        let exact = self.share(value);
        let is_near = |&short: &f64| (self.share(short) - exact).abs() * strata as f64 <= slack;
        let digits = 7 + strata.ilog10() as usize..17;
        let mut shorts = digits.map(|digits| crate::common::wording::significant(value, digits));
        shorts.find(is_near).unwrap_or(value)
    }

    /// The text that stands for a value in a table: its label, or the number.
    pub(crate) fn text(self, value: f64) -> String {
        let levels = self.levels().filter(|levels| levels.holds(value, 0.0));
        levels.map_or_else(|| number(value).to_string(), |levels| levels.text(levels.level(value)))
    }
}

impl fmt::Display for Scale<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Line(line) => {
                let [low, high] = line.bounds.map(number);
                write!(f, "{low}:{high}{}", if line.is_log { ":log" } else { "" })
            }
            Self::Curve(curve) => curve.distribution.fmt(f),
            Self::Levels(levels) => levels.fmt(f),
        }
    }
}
