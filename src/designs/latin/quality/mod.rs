//! Measures of how well a design fills its space, each computed directly from its formula.

mod correlation;
pub(super) mod discrepancy;
mod spacing;
pub(super) mod wraparound;

use super::Design;
use super::cube::{Column, Kind};
use super::space::scale::Scale;
use crate::common::parallel;
use crate::common::random::Random;

/// A measure of a design's quality that visits every pair of runs is computed only if runs² ×
/// factors is at most this number.
const MAX_TERMS: usize = 1_000_000_000;

/// Limits on the random designs whose median quality is the baseline for a design: the most such
/// designs, and the most operations that measuring them all should take.
const MAX_RANDOM: usize = 21;
const MAX_RANDOM_TERMS: usize = 50_000_000;

/// The most runs in a random design that is made as a baseline for comparison, when only its
/// correlations are measured.
const MAX_RANDOM_RUNS: usize = 10_000;

/// Measures of how well a design's runs fill the space, with each factor's range taken as 0 to 1.
///
/// A discrete value counts as the middle of its interval, and a constant is left out. Two
/// categories are 0 apart if they are the same, and 1 apart otherwise. A measure is `None` if the
/// design has too few runs or factors for it, or if it would take over 10⁹ terms. The number of
/// terms is runs × factors² for the correlation, and runs² × factors for the other measures.
///
/// A factor that was [added](super::History::was) has values only in the later runs, so its
/// correlations are measured on those runs alone. The other measures need every factor, so they
/// also use only the later runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// The squared wrap-around L2 discrepancy, as SciPy's `qmc.discrepancy` gives it by the method
    /// `WD`. Lower is better. It counts two different categories as ½ apart.
    pub wraparound: Option<f64>,
    /// The squared centred L2 discrepancy, as SciPy's `qmc.discrepancy` gives it. Lower is better.
    pub discrepancy: Option<f64>,
    /// The Euclidean distance between the two closest runs. Higher is better.
    pub least_distance: Option<f64>,
    /// The MaxPro criterion: the *d*th root of the mean, over all pairs of runs, of 1 / Π gap². The
    /// product is over the *d* factors. Lower is better.
    ///
    /// A discrete factor of *m* values adds 1/*m* to each of its gaps. If two runs share a value of
    /// a continuous factor, the measure is infinite.
    pub maxpro: Option<f64>,
    /// The largest absolute value of Spearman's rank correlation between two factors whose values
    /// have an order.
    pub largest_correlation: Option<f64>,
    /// The two factors that have the largest correlation.
    pub most_correlated: Option<[usize; 2]>,
}

impl Design<'_> {
    /// Computes the squared centred L2 discrepancy, [`Quality::discrepancy`], without the other
    /// measures.
    #[must_use]
    pub fn discrepancy(&self) -> Option<f64> {
        self.can_pair().then(|| discrepancy::of(&self.measured_columns())).flatten()
    }

    /// How well the runs fill the space, in O(*d* · *n*²).
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor};
    ///
    /// let values = [0.1, 0.1, 0.4, 0.5, 0.9, 0.9];
    /// let quality = Design::new(&[Factor::UNIT; 2], &values)?.quality();
    /// assert!((quality.least_distance.unwrap() - 0.5).abs() < 1e-12);
    /// assert!(quality.largest_correlation > Some(0.999));
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    #[must_use]
    pub fn quality(&self) -> Quality {
        let columns = if self.can_pair() { self.measured_columns() } else { Vec::new() };
        Quality::of(&columns, self.correlations())
    }

    /// The measures of a random Latin design with the same factors and number of runs. Each measure
    /// is the median over 21 random designs, or over fewer if the design is large.
    #[must_use]
    pub fn random_quality(&self) -> Quality {
        let width = self.factors.len();
        let all_runs = self.measured_runs();
        let runs = if self.can_pair() { all_runs } else { all_runs.min(MAX_RANDOM_RUNS) };
        // A chance correlation of n runs has the variance 1 / (n − 1), so the correlation of a
        // smaller random design can be scaled down to stand for that of the full size.
        let shrinking =
            if runs < all_runs { ((runs - 1) as f64 / (all_runs - 1) as f64).sqrt() } else { 1.0 };
        let terms = (runs * width).saturating_mul(runs + width + 200);
        let designs = (MAX_RANDOM_TERMS / terms.max(1)).min(MAX_RANDOM) | 1;
        let paired: Vec<usize> = if self.can_pair() { self.varied().collect() } else { Vec::new() };
        let random = |design: usize| {
            let column = |factor| {
                let seed = Random::new((design * width + factor) as u64).bits();
                random_column(self.scale(factor), runs, Random::new(seed))
            };
            let columns: Vec<_> = paired.iter().copied().map(column).collect();
            Quality::of(&columns, correlation::of_all(&self.correlated(), runs, column))
        };
        let all = parallel::map(designs, terms / 16, random);
        let median = |measure: fn(&Quality) -> Option<f64>| {
            let mut values = all.iter().map(measure).collect::<Option<Vec<f64>>>()?;
            Some(*values.select_nth_unstable_by(designs / 2, f64::total_cmp).1)
        };
        Quality {
            wraparound: median(|each| each.wraparound),
            discrepancy: median(|each| each.discrepancy),
            least_distance: median(|each| each.least_distance),
            maxpro: median(|each| each.maxpro),
            largest_correlation: median(|each| each.largest_correlation)
                .map(|size| size * shrinking),
            most_correlated: None,
        }
    }

    /// The factors that differ between the runs. This leaves out constants, and factors that were
    /// added after the last run.
    fn varied(&self) -> impl Iterator<Item = usize> + Clone {
        self.varying().filter(|&factor| self.before(factor) < self.runs())
    }

    /// How many runs, counted from the end, have a value in every factor that was varied.
    pub(crate) fn measured_runs(&self) -> usize {
        self.runs() - self.varied().map(|factor| self.before(factor)).max().unwrap_or(0)
    }

    fn measured_columns(&self) -> Vec<Column> {
        let measured = self.slice(self.runs() - self.measured_runs()..self.runs());
        self.varied().map(|factor| measured.cube_column(factor)).collect()
    }

    /// Whether there is anything to measure, and few enough runs to visit every pair of runs.
    fn can_pair(&self) -> bool {
        let terms = self.measured_runs().saturating_pow(2).saturating_mul(self.varied().count());
        (1..=MAX_TERMS).contains(&terms)
    }
}

impl Quality {
    /// Computes the quality measures of a design from its factors' `columns` of coordinates, and
    /// picks the strongest of the `correlations`. If there are no columns, only the correlation is
    /// set.
    fn of(columns: &[Column], correlations: Vec<([usize; 2], f64)>) -> Self {
        let mut quality = Self::default();
        if let Some(Column { places, .. }) = columns.first() {
            ([quality.discrepancy, quality.wraparound], [quality.least_distance, quality.maxpro]) =
                parallel::join(
                    places.len().pow(2) * columns.len() / 16,
                    || [discrepancy::of(columns), wraparound::of(columns)],
                    || spacing::of(columns),
                );
        }
        let sizes = correlations.into_iter().map(|(pair, value)| (pair, value.abs().min(1.0)));
        (quality.most_correlated, quality.largest_correlation) =
            sizes.max_by(|a, b| a.1.total_cmp(&b.1)).unzip();
        quality
    }
}

fn random_column(scale: Scale, runs: usize, mut random: Random) -> Column {
    let kind = Kind::of(scale);
    let place = |stratum: usize| {
        let share = (stratum as f64 + random.share()) / runs as f64;
        match scale.levels() {
            None => share - 0.5,
            Some(levels) if kind.is_ordered() => levels.share(levels.level_at(share)) - 0.5,
            Some(levels) => levels.level_at(share) as f64 + 1.0,
        }
    };
    let mut places: Vec<f64> = (0..runs).map(place).collect();
    random.shuffle(&mut places);
    Column { kind, places }
}
