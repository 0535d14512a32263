//! Describes a design's factors: their names, and the values that each can take.

pub(super) mod curve;
pub(super) mod domain;
mod kinds;
pub(crate) mod levels;
pub(crate) mod line;
pub(crate) mod region;
pub(super) mod room;
pub(crate) mod scale;
pub(crate) mod warp;

use std::sync::Arc;

use super::{Constraint, Design, Domain, Error, Precision, Sampler};
use region::Region;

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
    pub(crate) region: Option<Arc<Region>>,
}

impl<S: Into<String>> FromIterator<(S, Domain)> for Space {
    fn from_iter<I: IntoIterator<Item = (S, Domain)>>(named: I) -> Self {
        let (names, domains) = named.into_iter().map(|(name, each)| (name.into(), each)).unzip();
        Self { names, domains, region: None }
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

    /// The part of this space in which runs obey `constraints`, besides any that it has already.
    ///
    /// Every new run of a design in that space is inside the region. Each factor is cut into strata
    /// that are equally likely *within the region*, and the design is Latin on those wherever such
    /// a design is found. [`Extension::unfilled`](super::Extension::unfilled) tells if none was.
    /// The runs estimate a mean for the factors' distributions restricted to the region.
    ///
    /// ```
    /// use nrooks::latin::{Constraint, Factor, Precision, Sampler, Space};
    ///
    /// let triangle = Space::from_iter([("a", Factor::UNIT), ("b", Factor::UNIT)])
    ///     .within([Constraint::new([0, 1], |[a, b]| a + b <= 1.0)])?;
    /// let values = triangle.sample(20, &Sampler::default())?;
    /// assert!(values.chunks(2).all(|run| run[0] + run[1] <= 1.0));
    /// assert!(triangle.design(&values, Precision::Exact)?.check()?.is_latin());
    ///
    /// // Three quarters of the triangle has `a` below one half, and so have 15 of the 20 runs.
    /// assert_eq!(values.chunks(2).filter(|run| run[0] < 0.5).count(), 15);
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// Measuring the region takes up to about a second for ten factors.
    ///
    /// # Errors
    ///
    /// If no run is found that obeys all the constraints, if one names a factor that is not there,
    /// or if an equality has no factor that can follow from the others.
    pub fn within(self, constraints: impl IntoIterator<Item = Constraint>) -> Result<Self, Error> {
        let earlier = self.region.iter().flat_map(|region| region.rules.constraints.clone());
        let all: Vec<_> = earlier.chain(constraints).collect();
        if all.is_empty() {
            return Ok(self);
        }
        let region = Region::new(&self.domains, all, |_| None)?;
        Ok(Self { region: Some(Arc::new(region)), ..self })
    }

    /// Whether an [equality](Constraint::sum) makes this factor follow from the others. Such a
    /// factor is not Latin, and a check always passes it.
    #[must_use]
    pub fn follows(&self, factor: usize) -> bool {
        self.region.as_ref().is_some_and(|region| region.rules.follows(factor))
    }

    /// Builds a design in this space from `values`, which are listed run after run.
    ///
    /// # Errors
    ///
    /// As for [`Design::with_precision`], and if a run is outside the space's region.
    pub fn design<'a>(
        &'a self,
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Design<'a>, Error> {
        let design = Design::with_precision(&self.domains, values, precision)?;
        let design = design.within(self.region.as_deref());
        design.check_region().map(|()| design)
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
