//! A continuous distribution, whose strata have equal probability.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::room::Room;
use crate::common::parallel;

/// A continuous distribution, given by its cumulative distribution function (CDF) and its quantile
/// function. Its `Display` should show its name and parameters.
///
/// Both functions transform a whole slice in place, so that a distribution written in another
/// language needs few calls.
///
/// ```
/// use std::fmt;
/// use nrooks::latin::{Distribution, Domain, Sampler, Space};
///
/// struct Exponential;
///
/// impl Distribution for Exponential {
///     fn cdf(&self, values: &mut [f64]) {
///         values.iter_mut().for_each(|x| *x = -(-*x).exp_m1());
///     }
///     fn quantile(&self, shares: &mut [f64]) {
///         shares.iter_mut().for_each(|p| *p = -(-*p).ln_1p());
///     }
/// }
///
/// impl fmt::Display for Exponential {
///     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
///         f.write_str("exponential")
///     }
/// }
///
/// let space = Space::from_iter([("wait", Domain::distribution(Exponential)?)]);
/// let waits = space.sample(10, &Sampler::default())?;
/// assert_eq!(waits.iter().filter(|&&wait| wait < 2_f64.ln()).count(), 5);
/// # Ok::<(), nrooks::latin::Error>(())
/// ```
pub trait Distribution: Display + Send + Sync {
    /// Replaces each value *x* by the probability of a value of at most *x*. Every *x* is within
    /// the distribution's bounds.
    fn cdf(&self, values: &mut [f64]);

    /// The inverse of `cdf`. At 0 and 1 it gives the bounds, which may be infinite.
    fn quantile(&self, shares: &mut [f64]);
}

/// The error allowed in a probability from a distribution's CDF, which is how far two good
/// statistics libraries may differ.
pub(super) const NOISE: f64 = 1e-10;

/// A distribution's quantiles are computed in about `BATCHES` batches, whatever the number of
/// threads. The size of a batch is kept between `LEAST_BATCH` and `MOST_BATCH`.
const BATCHES: usize = 8;
const LEAST_BATCH: usize = 1 << 10;
const MOST_BATCH: usize = 1 << 16;

/// The cost of computing and checking one quantile, in simple operations. It decides whether
/// threads are worth starting.
const COST: usize = 64;

#[derive(Clone)]
pub(crate) struct Curve {
    pub distribution: Arc<dyn Distribution>,
    pub bounds: [f64; 2],
}

impl Curve {
    pub(crate) fn to_shares(&self, values: &mut [f64]) {
        let [low, high] = self.bounds;
        for value in &mut *values {
            *value = value.clamp(low, high);
        }
        self.distribution.cdf(values);
    }

    pub(crate) fn value_at(&self, share: f64) -> f64 {
        let mut value = [share];
        self.distribution.quantile(&mut value);
        value[0]
    }

    /// Turns each `depths[i]` into the distribution's value that lies that fraction of the way
    /// through `room(i)`, an interval of cumulative probability such as a stratum. Returns `None`
    /// if no floating-point value is found inside some interval.
    pub(in crate::designs::latin) fn place(
        &self,
        room: impl Fn(usize) -> Room + Sync,
        mut depths: Vec<f64>,
    ) -> Option<Vec<f64>> {
        let size = depths.len().div_ceil(BATCHES).clamp(LEAST_BATCH, MOST_BATCH);
        let place = |(batch, depths)| self.place_batch(|at| room(batch * size + at), depths);
        let placed = parallel::each(depths.chunks_mut(size).enumerate(), COST * size, place);
        placed.iter().all(Option::is_some).then_some(depths)
    }

    /// Replaces each fraction `values[i]` by the distribution's quantile that far through
    /// `room(i)`, an interval of cumulative probability. If the CDF does not confirm that a result
    /// is in its interval, the middle of the interval is tried instead. Returns `None` if that
    /// fails too.
    fn place_batch(&self, room: impl Fn(usize) -> Room, values: &mut [f64]) -> Option<()> {
        for (at, depth) in values.iter_mut().enumerate() {
            *depth = room(at).share(*depth, NOISE);
        }
        self.distribution.quantile(values);
        let mut reached = values.to_vec();
        self.to_shares(&mut reached);
        for (at, (value, reached)) in values.iter_mut().zip(reached).enumerate() {
            if !(value.is_finite() && room(at).holds(reached)) {
                *value = self.value_at(room(at).share(0.5, NOISE));
                let mut reached = [*value];
                self.to_shares(&mut reached);
                (value.is_finite() && room(at).holds(reached[0])).then_some(())?;
            }
        }
        Some(())
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.distribution.fmt(f)
    }
}

/// Functions cannot be compared, so a distribution equals only its clones.
impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.distribution, &other.distribution)
    }
}
