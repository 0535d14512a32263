//! Describes a design's factors: their names, and the values that each can take.

pub(super) mod curve;
pub(super) mod domain;
mod kinds;
pub(crate) mod levels;
pub(crate) mod line;
pub(super) mod room;
pub(crate) mod scale;

use super::{Design, Domain, Error, Precision, Sampler};

/// A list of named factors, each of any [kind](Domain), in the order of a run's values.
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
    pub(crate) domains: Vec<Domain>,
}

impl<S: Into<String>> FromIterator<(S, Domain)> for Space {
    fn from_iter<I: IntoIterator<Item = (S, Domain)>>(named: I) -> Self {
        let (names, domains) = named.into_iter().map(|(name, each)| (name.into(), each)).unzip();
        Self { names, domains }
    }
}

impl Space {
    /// The name of each factor.
    #[must_use]
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The values that each factor can take.
    #[must_use]
    pub fn domains(&self) -> &[Domain] {
        &self.domains
    }

    /// Builds a design in this space from `values`, which are listed run after run.
    ///
    /// # Errors
    ///
    /// As for [`Design::with_precision`].
    pub fn design<'a>(
        &'a self,
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Design<'a>, Error> {
        Design::with_precision(&self.domains, values, precision)
    }

    /// Makes a new Latin design of `runs` runs, and returns its values, run after run.
    ///
    /// # Errors
    ///
    /// As for [`Design::extend_with`].
    pub fn sample(&self, runs: usize, sampler: &Sampler) -> Result<Vec<f64>, Error> {
        Ok(self.design(&[], Precision::Exact)?.extend_with(runs, sampler)?.new_values)
    }

    /// The message of `error`, with the factor called by its name.
    #[must_use]
    pub fn explain(&self, error: &Error) -> String {
        let message = error.display(&self.names).to_string();
        if let Error::NotAValue { factor, .. } = error
            && let Some(domain) = self.domains.get(*factor)
        {
            return format!("{message}, {domain}");
        }
        message
    }
}
