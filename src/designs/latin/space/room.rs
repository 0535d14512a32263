//! The part of 0..1 in which a new value may lie: a stratum, or what several have in common.

/// From `start / parts` to `(start + width) / parts`.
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

    /// The same room, if 0..1 is only the one with this `index` of so many equal `parts`.
    pub(crate) fn within(self, index: usize, parts: usize) -> Self {
        let start = self.start + index as f64 * self.parts;
        Self { start, parts: self.parts * parts as f64, ..self }
    }

    /// Whether shares with so much floating-point error can be told to be inside.
    pub(crate) fn outlasts(self, noise: f64) -> bool {
        self.hair(noise) < 0.5
    }

    /// The share `depth` of the way through, kept a hair inside so that `floor` agrees.
    #[inline]
    pub(crate) fn share(self, depth: f64, noise: f64) -> f64 {
        let hair = self.hair(noise);
        (self.start + self.width * depth.clamp(hair, 1.0 - hair)) / self.parts
    }

    #[inline]
    pub(crate) fn holds(self, share: f64) -> bool {
        (0.0..self.width).contains(&(share * self.parts - self.start))
    }

    #[inline]
    fn hair(self, noise: f64) -> f64 {
        (2.0 * noise * self.parts / self.width).clamp(1e-9, 0.5)
    }
}
