//! The map between any factor's units and the unit interval. A place in that is a *share*.

use std::fmt;

use super::curve::{self, Curve};
use super::factor::Factor;
use super::levels::Levels;
use super::line::Line;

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

    /// A bound on the floating-point error of a share.
    pub(crate) fn noise(self) -> f64 {
        match self {
            Self::Line(line) => line.noise,
            Self::Curve(_) => curve::NOISE,
            Self::Levels(_) => 0.0,
        }
    }

    /// Turns values into shares. One that rounding took past a bound is put on it.
    pub(crate) fn to_shares(self, values: &mut [f64]) {
        let values = match self {
            Self::Curve(curve) => return curve.to_shares(values),
            _ => values.iter_mut(),
        };
        for value in values {
            *value = self.share(*value);
        }
    }

    /// The same for one value.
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

/// What only the front ends need.
#[cfg(feature = "internal")]
impl Scale<'_> {
    pub(crate) fn is_log(self) -> bool {
        match self {
            Self::Line(line) => line.is_log,
            Self::Curve(_) => false,
            Self::Levels(levels) => matches!(levels.weights, super::levels::Weights::Log(_)),
        }
    }

    /// The least and the greatest value in strata `start..end`.
    pub(crate) fn ends(self, [start, end]: [usize; 2], strata: usize) -> [f64; 2] {
        match self {
            Self::Line(line) => [start, end].map(|border| Factor(*line).border(border, strata)),
            Self::Curve(curve) => {
                [start, end].map(|border| curve.value_at(border as f64 / strata as f64))
            }
            Self::Levels(levels) => {
                let [first, last] = [start, end - 1].map(|stratum| levels.within(stratum, strata));
                [*first.start(), *last.end()].map(|level| levels.value(level))
            }
        }
    }

    /// Whether `near` is in the stratum of `value` at each of `sizes`, and on no border of it.
    pub(crate) fn may_stand_for(self, near: f64, value: f64, sizes: &[usize]) -> bool {
        let ([low, high], noise) = (self.bounds(), self.noise() / 2.0);
        let [own, other] = [near, value].map(|value| self.share(value));
        let is_inside = |&size: &usize| {
            let stratum = |share: f64| (share * size as f64).floor() as i64;
            stratum(own - noise) == stratum(other) && stratum(own + noise) == stratum(other)
        };
        (low..=high).contains(&near) && sizes.iter().all(is_inside)
    }

    /// A value as a table has it: its label, or the number.
    pub(crate) fn text(self, value: f64) -> String {
        let label = self.levels().and_then(|levels| levels.labels()?.get(value as usize));
        label.cloned().unwrap_or_else(|| crate::wording::number(value).to_string())
    }
}

impl fmt::Display for Scale<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Line(line) => Factor(*line).fmt(f),
            Self::Curve(curve) => curve.distribution.fmt(f),
            Self::Levels(levels) => levels.fmt(f),
        }
    }
}
