//! A continuous distribution, whose strata have equal probability.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::room::Room;
use crate::common::parallel;

/// A continuous distribution, by its two functions. It displays as its name and parameters.
///
/// Both change many numbers in place, so that one in another language is called seldom.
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
    /// Turns each value, which is within the bounds, into the probability of one at most as large.
    fn cdf(&self, values: &mut [f64]);

    /// The inverse of `cdf`. At 0 and 1 it gives the bounds, which may be infinite.
    fn quantile(&self, shares: &mut [f64]);
}

/// How far two good libraries may differ in a probability.
pub(super) const NOISE: f64 = 1e-10;

/// Values are placed in about so many batches, whatever the threads, within these sizes.
const BATCHES: usize = 8;
const LEAST_BATCH: usize = 1 << 10;
const MOST_BATCH: usize = 1 << 16;

/// How many simple steps a quantile and its check are worth.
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

    /// The value at each of `depths` in its `room`, or `None` if floating point has none there.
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

    /// Turns depths into values.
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

/// Functions cannot be compared, so a curve equals only its clones.
impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.distribution, &other.distribution)
    }
}
