//! The `Domain` type, which describes one factor: a continuous range, a distribution, or a set of
//! discrete values.

use std::fmt;

use super::curve::Curve;
use super::levels::Levels;
use super::line::Line;
use super::scale::Scale;

/// The values that a factor takes, and what fraction of a design's runs each should get.
///
/// A continuous range has strata of equal width on a linear or a log scale. A *discrete* factor
/// gives each of its values an interval of 0..1, and a value may count for any stratum that
/// overlaps its interval.
///
/// A discrete factor with equal weights has a second way to be Latin, if its values are categories
/// or do not outnumber the strata: the numbers of runs at its values differ by at most one. New
/// runs aim for that balance.
///
/// ```
/// use nrooks::latin::{Domain, Sampler, Space};
///
/// let catalyst = Domain::categories(["Pd", "Pt", "Ni"])?;
/// let space = Space::from_iter([
///     ("catalyst", catalyst.clone()),
///     ("passes", Domain::steps(1.0, 6.0, 1.0)?),
///     ("heat", Domain::linear(60.0, 100.0)?),
/// ]);
/// let values = space.sample(12, &Sampler::default())?;
/// let runs = values.chunks(3);
/// assert_eq!(runs.clone().filter(|run| catalyst.label(run[0]) == Some("Pt")).count(), 4);
/// assert_eq!(runs.filter(|run| run[1] == 6.0).count(), 2);
/// # Ok::<(), nrooks::latin::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Domain(pub(super) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Line(Line),
    Curve(Curve),
    Levels(Levels),
}

/// Another name for [`Domain`], the values that a factor can take. It reads better where the factor
/// is a simple range of numbers.
///
/// ```
/// let speed = nrooks::latin::Factor::linear(10.0, 20.0)?;
/// assert_eq!([speed.border(1, 4), speed.border(2, 4)], [12.5, 15.0]);
/// # Ok::<(), nrooks::latin::Error>(())
/// ```
pub type Factor = Domain;

impl Domain {
    /// The least and the greatest value, which for a distribution may be infinite.
    #[must_use]
    pub fn bounds(&self) -> [f64; 2] {
        self.scale().bounds()
    }

    /// Whether the factor is sampled on a logarithmic scale.
    #[must_use]
    pub fn is_log(&self) -> bool {
        self.scale().is_log()
    }

    /// The value at which stratum `index` starts, out of `strata`. An `index` equal to `strata`
    /// gives the end of the last stratum.
    #[must_use]
    pub fn border(&self, index: usize, strata: usize) -> f64 {
        self.scale().border(index, strata)
    }

    /// The category that `value` stands for, if this factor has categories.
    #[must_use]
    pub fn label(&self, value: f64) -> Option<&str> {
        let levels = self.scale().levels().filter(|levels| levels.holds(value, 0.0))?;
        Some(&levels.labels()?[levels.level(value) as usize])
    }

    pub(crate) fn scale(&self) -> Scale<'_> {
        match &self.0 {
            Kind::Line(line) => Scale::Line(line),
            Kind::Curve(curve) => Scale::Curve(curve),
            Kind::Levels(levels) => Scale::Levels(levels),
        }
    }
}

/// Writes the factor in the syntax of the command line, such as `1:6:int` or `choice:Pd:Pt`.
impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scale().fmt(f)
    }
}
