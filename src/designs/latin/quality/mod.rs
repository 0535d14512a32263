//! How well a design fills its space, by the plain formulas.

mod correlation;
pub(super) mod discrepancy;
mod spacing;
pub(super) mod wraparound;

use super::Design;
use super::cube::{Column, Kind};
use super::space::scale::Scale;
use crate::common::parallel;
use crate::common::random::Random;

/// The most runs² × factors for which a measure is worked out.
const MAX_TERMS: usize = 1_000_000_000;

/// The most random designs that a median is taken of, and the most terms that they should cost.
const MAX_RANDOM: usize = 21;
const MAX_RANDOM_TERMS: usize = 50_000_000;

/// The most runs of a random design whose correlation alone is wanted.
const MAX_RANDOM_RUNS: usize = 10_000;

/// Measures of a design, with each factor's range taken as 0 to 1.
///
/// A discrete value counts as the middle of its interval, and a constant is left out. Two categories
/// are 0 apart if they are the same, and else 1. A measure is `None` if there are too few runs or
/// factors for it, or if it would take over 10⁹ terms: runs² × factors, or for the correlation
/// runs × factors².
///
/// A factor that was [added](super::History::was) is judged on the later runs alone. So are its
/// correlations, and so are the other measures, which need every factor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Quality {
    /// The squared wrap-around L2 discrepancy, which the default search lowers, as SciPy's
    /// `qmc.discrepancy` gives it by the method `WD`. Two categories are ½ apart in it.
    pub wraparound: Option<f64>,
    /// The squared centred L2 discrepancy, as SciPy's `qmc.discrepancy` gives it. Lower is better.
    pub discrepancy: Option<f64>,
    /// The Euclidean distance between the two closest runs. Higher is better.
    pub least_distance: Option<f64>,
    /// The *d*th root of the mean, over all pairs of runs, of 1 / Π gap². Lower is better.
    ///
    /// A factor of *m* values adds 1/*m* to each gap. If two runs share a continuous value, it is
    /// infinite.
    pub maxpro: Option<f64>,
    /// The largest size of Spearman's rank correlation between two factors that have an order.
    pub largest_correlation: Option<f64>,
    /// Those two factors.
    pub most_correlated: Option<[usize; 2]>,
}

impl Design<'_> {
    /// [`Quality::discrepancy`] alone.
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

    /// What a random Latin design of as many runs has: the median of 21, or of fewer if it is large.
    #[must_use]
    pub fn random_quality(&self) -> Quality {
        let width = self.factors.len();
        let all_runs = self.measured_runs();
        let runs = if self.can_pair() { all_runs } else { all_runs.min(MAX_RANDOM_RUNS) };
        // A chance correlation of n runs has the variance 1 / (n − 1), so a smaller design tells it.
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

    /// The factors that differ between the runs: no constant, and none that was only just added.
    fn varied(&self) -> impl Iterator<Item = usize> + Clone {
        self.varying().filter(|&factor| self.before(factor) < self.runs())
    }

    /// How many of the last runs count for all of those.
    pub(crate) fn measured_runs(&self) -> usize {
        self.runs() - self.varied().map(|factor| self.before(factor)).max().unwrap_or(0)
    }

    fn measured_columns(&self) -> Vec<Column> {
        let measured = self.slice(self.runs() - self.measured_runs()..self.runs());
        self.varied().map(|factor| measured.cube_column(factor)).collect()
    }

    fn can_pair(&self) -> bool {
        let terms = self.measured_runs().saturating_pow(2).saturating_mul(self.varied().count());
        (1..=MAX_TERMS).contains(&terms)
    }
}

impl Quality {
    /// With no columns, it has only the largest of the `correlations`.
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
