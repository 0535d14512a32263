//! The options for choosing a design's new runs, such as the seed and the criterion to optimize.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Error;

const MAX_EFFORT: f64 = 1e6;

/// What makes one design better than another. [`Quality`](super::Quality) defines each measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Criterion {
    /// Aims for accurate estimates, with runs that are spread evenly as if each factor's range
    /// wrapped round in a circle.
    ///
    /// Of the criteria that search, only this one is fit for estimating a mean or a probability.
    /// The others are for fitting models: they favour some regions, which biases an estimate.
    ///
    /// From 60 runs on, the runs are a randomly shifted lattice on those circles, folded onto the
    /// ranges. It serves the first factors best, so list the most influential ones first.
    ///
    /// Where no lattice will do, annealing lowers the correlations and the wrap-around discrepancy
    /// of Hickernell (1998), "Lattice rules: how well do they measure up?". That measure compares
    /// the fraction of the runs in a box with the box's volume, over all boxes, including those
    /// that leave by one wall of the space and come back by the opposite wall.
    #[default]
    Wraparound,
    /// Aims for a low centred discrepancy, a measure of how unevenly the runs fill the space.
    ///
    /// This measure is from Hickernell (1998), "A generalized discrepancy and quadrature error
    /// bound". It compares the fraction of the runs in a box with the box's volume, over all boxes
    /// that reach from a point to the nearest corner of the space.
    Discrepancy,
    /// Aims for a design whose two closest runs are far apart.
    ///
    /// This criterion is from Johnson, Moore and Ylvisaker (1990), "Minimax and maximin distance
    /// designs". It maximizes the least distance between any two runs.
    Maximin,
    /// Aims for runs that are far apart in every subset of the factors.
    ///
    /// This criterion is from Joseph, Gul and Ba (2015), "Maximum projection designs for computer
    /// experiments". For each pair of runs it multiplies their squared gaps in all the factors, and
    /// it minimizes the sum of the reciprocals. Two runs that are close in even one factor cost
    /// much.
    MaxPro,
    /// Aims for a design in which no two factors are correlated.
    Correlation,
    /// No search is made for a better design, so the design is a random one.
    None,
}

/// A callback that is told what fraction of a search is done, and may end the search.
pub(super) type Watcher = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;

/// The options for choosing the new runs of a Latin design, and for the search that spreads them
/// well. The default is [`Criterion::Wraparound`], with seed 0 and effort 1.
///
/// The search rearranges values among the new runs, so old runs never move and each factor stays
/// Latin. Its budget is in steps, so the result is the same on any machine and with any number of
/// cores.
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
    /// Sets the random seed. The same seed and the same old runs give the same new runs.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether to drop old runs, as few as possible, so that the result is exactly Latin.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Whether to put each new value at the centre of its stratum.
    pub fn centered(self, centered: bool) -> Self {
        Self { centered, ..self }
    }

    /// Sets the measure of a design's quality that the search for new runs optimizes. It is
    /// measured on the old and the new runs together.
    pub fn criterion(self, criterion: Criterion) -> Self {
        Self { criterion, ..self }
    }

    /// Multiplies the number of steps in the search by `effort`, which must be above 0 and at most
    /// a million.
    ///
    /// For 100 runs of 10 factors on two cores, an effort of 1 takes a fraction of a second with
    /// the default criterion, and a few seconds with the others.
    pub fn effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Asks for two factors to have this rank correlation (Spearman's), measured on the old and the
    /// new runs together.
    ///
    /// Other pairs of factors get only the correlation that follows from the requested ones. For
    /// example, if A and B are both to be correlated with C, they are also correlated with each
    /// other. The exception is a pair that is clearly correlated in the old runs: the search
    /// [keeps](super::Extension::kept_correlations) that correlation.
    ///
    /// The method is that of Iman and Conover (1982), "A distribution-free approach to inducing
    /// rank correlation among input variables". It makes a column of stand-in numbers, or *scores*,
    /// for each factor, and transforms the columns to have the wanted correlations. Each factor's
    /// values are then put in the same rank order as its scores. The values themselves do not
    /// change, so the design stays Latin. Finally, swaps of values bring the correlations nearer to
    /// those requested.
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

    /// Calls `watcher` now and then, from any thread, with the fraction of the search that is done.
    /// If `watcher` returns `ControlFlow::Break`, the search ends with the best design so far.
    pub fn watch(self, watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Arc::new(watcher)), ..self }
    }

    /// Refuses the options that take the factors to be independent, which they are not within a
    /// region.
    pub(super) fn check_suits_region(&self) -> Result<(), Error> {
        let what = match self.criterion {
            _ if !self.correlations.is_empty() => "a correlation",
            Criterion::Discrepancy => "the criterion discrepancy",
            Criterion::Correlation => "the criterion correlation",
            _ => return Ok(()),
        };
        Err(Error::NotInRegion { what })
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
