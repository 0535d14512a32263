//! The map between a factor's units and the unit interval. Past it, nothing knows a factor's kind.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Linear,
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub kind: Kind,
    pub bounds: [f64; 2],
    /// The lower bound and the range, in logs for a log scale.
    origin: f64,
    range: f64,
    /// A bound on the floating-point error of a share.
    pub noise: f64,
}

impl Scale {
    /// `origin` and `end` are the bounds on this scale.
    pub(super) const fn new(kind: Kind, bounds: [f64; 2], [origin, end]: [f64; 2]) -> Self {
        let range = end - origin;
        let magnitude = origin.abs().max(end.abs()) + if let Kind::Log = kind { 1.0 } else { 0.0 };
        Self { kind, bounds, origin, range, noise: 4.0 * f64::EPSILON * (1.0 + magnitude / range) }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.range.is_normal() && self.range > 0.0
    }

    /// How far through the range `value` is, from 0 to 1.
    #[inline]
    pub(crate) fn share(&self, value: f64) -> f64 {
        (if self.kind == Kind::Log { apart(f64::ln, value) } else { value } - self.origin)
            / self.range
    }

    /// The same, for a value that rounding may have taken past a bound.
    pub(crate) fn share_within(&self, value: f64) -> f64 {
        self.share(value.clamp(self.bounds[0], self.bounds[1]))
    }

    #[inline]
    pub(crate) fn value_at(&self, share: f64) -> f64 {
        let scaled = self.origin + share * self.range;
        if self.kind == Kind::Log { apart(f64::exp, scaled) } else { scaled }
    }

    /// Whether a plain `floor` puts two values into one stratum.
    #[cfg(feature = "internal")]
    pub(crate) fn shares_stratum(&self, values: [f64; 2], strata: usize) -> bool {
        let [a, b] = values.map(|value| (self.share(value) * strata as f64).floor());
        (a - b).abs() < 0.5
    }

    /// The value `depth` of the way through a stratum, kept a hair inside so that `floor` agrees.
    #[inline]
    pub(crate) fn place(&self, stratum: usize, strata: usize, depth: f64) -> f64 {
        let hair = (2.0 * self.noise * strata as f64).clamp(1e-9, 0.5);
        self.value_at((stratum as f64 + depth.clamp(hair, 1.0 - hair)) / strata as f64)
    }
}

/// Keeps a costly function behind its branch. Inlined, it is computed for linear factors too.
#[inline(never)]
fn apart(function: impl Fn(f64) -> f64, value: f64) -> f64 {
    function(value)
}
