//! One input of an experiment.

use std::fmt;

use super::line::Line;
use crate::wording::number;

/// A continuous input with known bounds, whose strata are equal on a linear or a log scale.
///
/// [`Domain`](crate::latin::Domain) has the other kinds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor(pub(crate) Line);

impl Factor {
    /// From 0 to 1.
    pub const UNIT: Self = Self(Line::new(false, [0.0, 1.0], [0.0, 1.0]));

    /// The lower and the upper bound.
    #[must_use]
    pub fn bounds(&self) -> [f64; 2] {
        self.0.bounds
    }

    /// Whether the scale is logarithmic.
    #[must_use]
    pub fn is_log(&self) -> bool {
        self.0.is_log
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
            0 => self.0.bounds[0],
            _ if index >= strata => self.0.bounds[1],
            _ => self.0.value_at(index as f64 / strata as f64),
        }
    }
}

/// As the command takes it: `10:20`, or `0.01:1:log`.
impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.bounds().map(number);
        write!(f, "{low}:{high}{}", if self.is_log() { ":log" } else { "" })
    }
}
