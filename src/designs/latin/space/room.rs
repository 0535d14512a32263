//! A *room* is the interval of 0..1 in which a new value may lie: one stratum, or the overlap of
//! strata of several sizes.

/// The interval from `start / parts` to `(start + width) / parts`.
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

    /// Cuts 0..1 into `parts` equal parts, and scales this room down into the part with this
    /// `index`.
    pub(crate) fn within(self, index: usize, parts: usize) -> Self {
        let start = self.start + index as f64 * self.parts;
        Self { start, parts: self.parts * parts as f64, ..self }
    }

    /// Whether the room is wide enough that a share can be placed surely inside it, given a
    /// floating-point error of `noise`.
    pub(crate) fn outlasts(self, noise: f64) -> bool {
        self.hair(noise) < 0.5
    }

    /// The share that lies the fraction `depth` of the way through the room. It is kept slightly
    /// away from both ends, so that `floor` finds the right stratum despite an error of `noise`.
    #[inline]
    pub(crate) fn share(self, depth: f64, noise: f64) -> f64 {
        let hair = self.hair(noise);
        (self.start + self.width * depth.clamp(hair, 1.0 - hair)) / self.parts
    }

    #[inline]
    pub(crate) fn holds(self, share: f64) -> bool {
        (0.0..self.width).contains(&(share * self.parts - self.start))
    }

    /// The margin to keep from each end of the room, as a fraction of the room's width.
    #[inline]
    fn hair(self, noise: f64) -> f64 {
        (2.0 * noise * self.parts / self.width).clamp(1e-9, 0.5)
    }
}
