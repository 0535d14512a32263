//! A factor that takes any value between two bounds, on a linear or a log scale.

use super::room::Room;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Line {
    pub is_log: bool,
    pub bounds: [f64; 2],
    /// `origin` is the lower bound and `range` is the distance to the upper bound. On a log scale,
    /// both are measured in logarithms.
    origin: f64,
    range: f64,
    /// A bound on the floating-point error in a value's position in the factor's range, measured
    /// from 0 to 1.
    pub noise: f64,
}

impl Line {
    /// Builds a factor's continuous range between `bounds`. `origin` and `end` are the logarithms
    /// of the bounds on a log scale, and the bounds themselves otherwise.
    pub(super) const fn new(is_log: bool, bounds: [f64; 2], [origin, end]: [f64; 2]) -> Self {
        let range = end - origin;
        let magnitude = origin.abs().max(end.abs()) + if is_log { 1.0 } else { 0.0 };
        Self {
            is_log,
            bounds,
            origin,
            range,
            noise: 4.0 * f64::EPSILON * (1.0 + magnitude / range),
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.range.is_normal() && self.range > 0.0
    }

    /// How far through the range `value` is, from 0 to 1.
    #[inline]
    pub(crate) fn share(&self, value: f64) -> f64 {
        (if self.is_log { apart(f64::ln, value) } else { value } - self.origin) / self.range
    }

    /// How far through the factor's range `value` is, from 0 to 1. The value is first clamped to
    /// the bounds, which rounding may have taken it past.
    pub(crate) fn share_within(&self, value: f64) -> f64 {
        self.share(value.clamp(self.bounds[0], self.bounds[1]))
    }

    #[inline]
    pub(crate) fn value_at(&self, share: f64) -> f64 {
        let scaled = self.origin + share * self.range;
        if self.is_log { apart(f64::exp, scaled) } else { scaled }
    }

    /// The factor's value that lies the fraction `depth` of the way through `room`, an interval of
    /// its range such as a stratum.
    #[inline]
    pub(in crate::designs::latin) fn place(&self, room: Room, depth: f64) -> f64 {
        self.value_at(room.share(depth, self.noise))
    }
}

/// Calls `function` without inlining it, so that it runs only when the caller's branch for a log
/// scale is taken. If `ln` or `exp` is inlined, the compiler computes it for linear factors too.
#[inline(never)]
fn apart(function: impl Fn(f64) -> f64, value: f64) -> f64 {
    function(value)
}
