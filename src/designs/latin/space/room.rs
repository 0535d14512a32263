//! The interval in which a new run's value may lie, called its *room*, with the factor's range
//! scaled to 0..1. It is one stratum, or the overlap of strata of several sizes.

/// The part of a factor's range, scaled to 0..1, in which a new value may lie. It runs from
/// `start / parts` to `(start + width) / parts`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    start: f64,
    width: f64,
    parts: f64,
}

impl Room {
    #[inline]
    pub(crate) fn stratum(stratum: usize, strata: usize) -> Self {
        Self { start: stratum as f64, width: 1.0, parts: strata as f64 }
    }

    pub(crate) fn between(low: f64, high: f64) -> Self {
        Self { start: low, width: high - low, parts: 1.0 }
    }

    /// Shrinks 0..1, and this interval with it, to fit in part `index` of `parts` equal parts. For
    /// example, 0.5..1 in part 0 of 2 becomes 0.25..0.5, and in part 1 of 2 becomes 0.75..1.
    pub(crate) fn within(self, index: usize, parts: usize) -> Self {
        let start = self.start + index as f64 * self.parts;
        Self { start, parts: self.parts * parts as f64, ..self }
    }

    /// Whether this interval is wide enough that a point can be placed surely inside it, given a
    /// floating-point error of `noise`.
    pub(crate) fn outlasts(self, noise: f64) -> bool {
        self.hair(noise) < 0.5
    }

    /// The point of 0..1 that lies the fraction `depth` of the way through this interval. It is
    /// kept slightly away from both ends, so that `floor` finds the right stratum despite an error
    /// of `noise`.
    #[inline]
    pub(crate) fn share(self, depth: f64, noise: f64) -> f64 {
        let hair = self.hair(noise);
        (self.start + self.width * depth.clamp(hair, 1.0 - hair)) / self.parts
    }

    #[inline]
    pub(crate) fn holds(self, share: f64) -> bool {
        (0.0..self.width).contains(&(share * self.parts - self.start))
    }

    /// The margin to keep from each end of this interval, so that a floating-point error of `noise`
    /// cannot take a point outside. It is a fraction of the interval's width.
    #[inline]
    fn hair(self, noise: f64) -> f64 {
        (2.0 * noise * self.parts / self.width).clamp(1e-9, 0.5)
    }
}
