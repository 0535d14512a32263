//! How new runs are chosen.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Error;

const MAX_EFFORT: f64 = 1e6;

/// What makes one design better than another. [`Quality`](super::Quality) defines each measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Criterion {
    /// Runs are spread with no regard to the walls of the space, and factors are uncorrelated.
    ///
    /// Of the searches, only this one is fit for estimating a mean or a probability. The others
    /// are for fitting models: they favour some regions, which biases an estimate.
    #[default]
    Wraparound,
    /// The centred discrepancy is low.
    Discrepancy,
    /// The two closest runs are far apart.
    Maximin,
    /// Runs are far apart in every subset of the factors.
    MaxPro,
    /// No two factors are correlated.
    Correlation,
    /// Nothing does, so the design is a random one.
    None,
}

/// Is told what share of a search is done, and may end it.
pub(super) type Watcher = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;

/// Chooses new runs. The default is [`Criterion::Wraparound`], with seed 0 and effort 1.
///
/// The search swaps values among the new runs, so old runs never move and each factor stays Latin.
/// Its budget is in steps, so the result is the same on any machine and with any number of cores.
///
/// ```
/// use nrooks::latin::{Criterion, Factor, Precision, Sampler, Space};
///
/// let space = Space::from_iter([("a", Factor::UNIT), ("b", Factor::UNIT)]);
/// let sampler = Sampler::default().criterion(Criterion::Maximin).centered(true);
/// let values = space.sample(10, &sampler)?;
///
/// // No two of the ten runs are nearer than three strata one way and one the other.
/// let quality = space.design(&values, Precision::Exact)?.quality();
/// assert!(quality.least_distance >= Some(0.316));
/// # Ok::<(), nrooks::latin::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sampler {
    pub(crate) seed: u64,
    pub(crate) strict: bool,
    pub(crate) centered: bool,
    pub(crate) criterion: Criterion,
    pub(super) effort: f64,
    pub(crate) correlations: Vec<([usize; 2], f64)>,
    pub(super) watcher: Option<Arc<Watcher>>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            seed: 0,
            strict: false,
            centered: false,
            criterion: Criterion::default(),
            effort: 1.0,
            correlations: Vec::new(),
            watcher: None,
        }
    }
}

impl Sampler {
    /// The same seed gives the same old runs the same new ones.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to give up the fewest old runs that make the result exactly Latin.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Whether to put each new value at the centre of its stratum.
    pub fn centered(self, centered: bool) -> Self {
        Self { centered, ..self }
    }

    /// What to search for, in the old and the new runs together.
    pub fn criterion(self, criterion: Criterion) -> Self {
        Self { criterion, ..self }
    }

    /// Multiplies the steps of the search, by a number above 0 and up to a million.
    ///
    /// For 100 runs of 10 factors on two cores, 1 takes a fraction of a second by the default
    /// criterion, and a few seconds by the others.
    pub fn effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Asks for Spearman's rank correlation between two factors, over the old and the new runs.
    ///
    /// Two factors for which nothing is asked get only the correlation that follows from the rest,
    /// unless a search [keeps](super::Extension::kept_correlations) that of the old runs.
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor, Sampler};
    ///
    /// let sampler = Sampler::default().correlation([0, 1], 0.8);
    /// let made = Design::new(&[Factor::UNIT; 2], &[])?.extend_with(20, &sampler)?;
    /// assert!((made.correlations[0] - 0.8).abs() < 0.005);
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    pub fn correlation(mut self, factors: [usize; 2], correlation: f64) -> Self {
        self.correlations.push((factors, correlation));
        self
    }

    /// Calls `watcher` now and then, from any thread, with the share of the search that is done.
    /// If it breaks, the search ends with the best design so far.
    pub fn watch(self, watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    pub(super) fn check_effort(&self) -> Result<(), Error> {
        if self.effort > 0.0 && self.effort <= MAX_EFFORT { Ok(()) } else { Err(Error::BadEffort) }
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler")
            .field("seed", &self.seed)
            .field("strict", &self.strict)
            .field("centered", &self.centered)
            .field("criterion", &self.criterion)
            .field("effort", &self.effort)
            .field("correlations", &self.correlations)
            .finish_non_exhaustive()
    }
}
