//! Tests points of the unit cube against a region, quickly enough to test millions.
//!
//! A *point* has a plain share for each factor that the constraints read, in the order of
//! `Rules::bound`. Points are uniform in the cube if runs have the factors' given distributions.

use super::rules::Rules;
use crate::designs::latin::space::curve::Curve;
use crate::designs::latin::space::scale::Scale;

/// Turns points into runs, and tests them.
#[derive(Debug)]
pub(super) struct Probe {
    pub rules: Rules,
    /// For each coordinate of a point, a table of quantiles if its factor is a distribution.
    tables: Vec<Option<Quantiles>>,
}

impl Probe {
    pub(super) fn new(rules: Rules) -> Self {
        let table = |&factor: &usize| match rules.domains[factor].scale() {
            Scale::Curve(curve) => Some(Quantiles::of(curve)),
            _ => None,
        };
        Self { tables: rules.bound.iter().map(table).collect(), rules }
    }

    /// The number of coordinates in a point.
    pub(super) fn width(&self) -> usize {
        self.tables.len()
    }

    /// A run to write points into. Each constant has its value.
    pub(super) fn blank_run(&self) -> Vec<f64> {
        self.rules.domains.iter().map(|domain| domain.bounds()[0]).collect()
    }

    /// Writes into `run` the value that has this `share` in one `coordinate`.
    #[inline]
    pub(super) fn set(&self, run: &mut [f64], coordinate: usize, share: f64) {
        let factor = self.rules.bound[coordinate];
        run[factor] = match &self.tables[coordinate] {
            Some(table) => table.value_at(share),
            None => self.rules.domains[factor].scale().value_at(share),
        };
    }

    /// Writes `point` into `run`, and returns the run's violation.
    #[inline]
    pub(super) fn violation(&self, point: &[f64], run: &mut [f64]) -> f64 {
        for (coordinate, &share) in point.iter().enumerate() {
            self.set(run, coordinate, share);
        }
        self.rules.violation(run)
    }
}

/// A distribution's quantiles, to interpolate between. Computing one can take microseconds, or a
/// call into Python.
///
/// The table has the same number of entries for each halving of the probability of a tail, so it is
/// as exact far out as in the middle. A probability's leading bits then give its index.
#[derive(Debug)]
struct Quantiles {
    /// The quantiles of the lower and of the upper tail, from the outside in.
    tails: [Vec<f64>; 2],
}

impl Quantiles {
    /// The least probability of a tail that the table resolves, which is 2⁻⁴⁰.
    const FARTHEST: f64 = 1.0 / (1_u64 << 40) as f64;
    /// The trailing bits of an `f64` that lie between two entries. That leaves 128 for each
    /// halving.
    const SKIPPED_BITS: u32 = 45;

    fn of(curve: &Curve) -> Self {
        // One entry past the median gives the median a neighbour.
        let tails = (0..=Self::index(0.5) + 1).map(Self::tail);
        let mut tails = [tails.clone().collect(), tails.map(|tail| 1.0 - tail).collect::<Vec<_>>()];
        for shares in &mut tails {
            curve.distribution.quantile(shares);
        }
        Self { tails }
    }

    fn index(tail: f64) -> usize {
        ((tail.to_bits() - Self::FARTHEST.to_bits()) >> Self::SKIPPED_BITS) as usize
    }

    fn tail(index: usize) -> f64 {
        f64::from_bits(Self::FARTHEST.to_bits() + ((index as u64) << Self::SKIPPED_BITS))
    }

    #[inline]
    fn value_at(&self, share: f64) -> f64 {
        let values = &self.tails[usize::from(share > 0.5)];
        let tail = share.min(1.0 - share).max(Self::FARTHEST);
        let index = Self::index(tail);
        let depth = (tail - Self::tail(index)) / (Self::tail(index + 1) - Self::tail(index));
        values[index] + depth * (values[index + 1] - values[index])
    }
}
