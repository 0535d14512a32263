//! The factors of a design, each checked as it is made.

pub(super) mod factor;
pub(crate) mod scale;

use super::{Design, Error, Factor, Precision};
use scale::{Kind, Scale};

/// Factors with their names, in the order of a run's values.
///
/// ```
/// use nrooks::latin::{Factor, Precision, Space};
///
/// let space = Space::from_iter([("speed", Factor::linear(10.0, 15.0)?)]);
/// let error = space.design(&[12.0, 16.0], Precision::Exact).unwrap_err();
/// assert_eq!(space.explain(&error), "run 1, factor speed: 16.0 is outside the bounds 10:15");
/// # Ok::<(), nrooks::latin::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Space {
    names: Vec<String>,
    pub(crate) factors: Vec<Factor>,
}

impl<S: Into<String>> FromIterator<(S, Factor)> for Space {
    fn from_iter<I: IntoIterator<Item = (S, Factor)>>(named: I) -> Self {
        let (names, factors) = named.into_iter().map(|(name, each)| (name.into(), each)).unzip();
        Self { names, factors }
    }
}

impl Space {
    /// The name of each factor.
    #[must_use]
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The design that `values` make in this space, run after run.
    ///
    /// # Errors
    ///
    /// As for [`Design::with_precision`].
    pub fn design<'a>(
        &'a self,
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Design<'a>, Error> {
        Design::with_precision(&self.factors, values, precision)
    }

    /// The message of `error`, with the factor called by its name.
    #[must_use]
    pub fn explain(&self, error: &Error) -> String {
        error.display(&self.names).to_string()
    }
}

impl Factor {
    /// A factor whose strata have equal widths.
    ///
    /// # Errors
    ///
    /// Unless the bounds are finite and `low < high`.
    pub fn linear(low: f64, high: f64) -> Result<Self, Error> {
        checked(Scale::new(Kind::Linear, [low, high], [low, high]))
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
        checked(Scale::new(Kind::Log, [low, high], [low.ln(), high.ln()]))
    }
}

fn checked(scale: Scale) -> Result<Factor, Error> {
    let [low, high] = scale.bounds;
    scale.is_sound().then_some(Factor(scale)).ok_or(Error::BadBounds { low, high })
}
