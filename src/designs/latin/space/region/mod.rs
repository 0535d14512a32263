//! The part of a space in which runs obey some constraints.
//!
//! A design within a region is an ordinary Latin design on other distributions: each factor is
//! replaced by its *marginal*, the distribution that it has within the region. Checking, growth and
//! stages therefore need to know nothing of regions. Only the arrangement of values into runs does,
//! which is the job of `confine`.

pub(crate) mod constraint;
mod followers;
pub(crate) mod pool;
mod probe;
pub(crate) mod rules;
mod sequence;
#[cfg(feature = "tables")]
pub(crate) mod shadow;
mod walk;

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::curve::{Curve, Distribution};
use super::domain::{Domain, Kind};
use super::levels::{Levels, Weights};
use super::warp::Warp;
use crate::common::parallel;
use crate::designs::latin::Error;
use constraint::{Constraint, Rule};
use pool::Pool;
use rules::Rules;

/// A discrete factor with up to this many values has the probability of each counted. With more, a
/// curve is fitted as for a continuous factor.
const MAX_COUNTED_LEVELS: u64 = 256;

#[derive(Debug)]
pub(crate) struct Region {
    pub rules: Rules,
    /// For each factor in `Rules::bound`, how the region reshapes its distribution.
    pub warps: Vec<Warp>,
    /// Each factor's distribution within the region. A factor that follows from others is a
    /// constant here, so that it is never dealt, swapped or judged.
    pub marginals: Vec<Domain>,
    /// It is made when first needed, since a check with known warps needs none.
    pool: OnceLock<Result<Pool, Error>>,
}

impl Region {
    /// Finds a region and measures its marginals, unless the `known` warps fit it.
    pub(crate) fn new(
        domains: &[Domain],
        constraints: Vec<Constraint>,
        known: impl Fn(usize) -> Option<Warp>,
    ) -> Result<Self, Error> {
        let mut region = Self::of(Rules::new(domains, constraints)?);
        let bound = &region.rules.bound;
        let known = bound.iter().map(|&factor| known(factor)).collect::<Option<Vec<_>>>();
        region.warps = match known.filter(|warps| !warps.is_empty()) {
            Some(warps) => warps,
            None => region.measure()?,
        };
        for (&factor, warp) in region.rules.bound.iter().zip(&region.warps) {
            region.marginals[factor] = marginal(&domains[factor], warp.clone());
        }
        for follower in &region.rules.followers {
            region.marginals[follower.factor] = Domain::numbers([0.0])?;
        }
        Ok(region)
    }

    /// A region that only tells which runs are in it, and leaves the factors' distributions alone.
    /// Its factors need no bounds.
    #[cfg(feature = "tables")]
    pub(crate) fn as_filter(
        domains: &[Domain],
        constraints: Vec<Constraint>,
    ) -> Result<Self, Error> {
        Rules::unsolved(domains, constraints).map(Self::of)
    }

    fn of(rules: Rules) -> Self {
        Self { marginals: rules.domains.clone(), rules, warps: Vec::new(), pool: OnceLock::new() }
    }

    pub(crate) fn pool(&self) -> Result<&Pool, Error> {
        self.pool.get_or_init(|| Pool::new(self.rules.clone())).as_ref().map_err(Error::clone)
    }

    /// How the region reshapes the distribution of `factor`, if it does.
    #[cfg(feature = "tables")]
    pub(crate) fn warp(&self, factor: usize) -> Option<&Warp> {
        self.warps.get(self.rules.bound.binary_search(&factor).ok()?)
    }

    fn measure(&self) -> Result<Vec<Warp>, Error> {
        let Rules { domains, bound, constraints, .. } = &self.rules;
        let surveyed = self.pool()?.survey();
        let work = 8 * surveyed.first().map_or(0, Vec::len);
        let warps = parallel::each(bound.iter().zip(&surveyed), work, |(&factor, sorted)| {
            match domains[factor].scale().levels() {
                Some(levels) if levels.count() <= MAX_COUNTED_LEVELS => {
                    Warp::through((0..=levels.count()).map(|level| levels.cut(level)), sorted)
                }
                _ => Warp::fitted(sorted),
            }
        });
        // Only a region with no room in it leaves a factor a single share.
        let no_room = || Error::EmptyRegion { constraints: (0..constraints.len()).collect() };
        warps.into_iter().collect::<Option<_>>().ok_or_else(no_room)
    }

    /// The index of the first constraint that `run` breaks, if any.
    ///
    /// The values are taken as they stand, since that is how they are run. The exception is an
    /// equality, which rounded values seldom meet: there each factor may be off by its `tolerance`.
    pub(crate) fn broken_by(&self, run: &[f64], tolerance: impl Fn(usize) -> f64) -> Option<usize> {
        self.rules.constraints.iter().position(|constraint| match &constraint.rule {
            Rule::Sum(sum) => sum.miss(run, &tolerance) > 0.0,
            Rule::Excess(_) => constraint.excess(run) > 0.0,
        })
    }
}

/// Closures cannot be compared, so a region equals only itself.
impl PartialEq for Region {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The factor that has the values of `domain`, with the probabilities that `warp` gives them.
fn marginal(domain: &Domain, warp: Warp) -> Domain {
    if let Some(levels) = domain.scale().levels() {
        let weights = Weights::Warped(Box::new(levels.weights.clone()), warp);
        return Domain(Kind::Levels(Levels { weights, ..levels.clone() }));
    }
    let distribution = Arc::new(Warped { domain: domain.clone(), warp });
    Domain(Kind::Curve(Curve { distribution, bounds: domain.bounds() }))
}

/// The distribution of a continuous factor within a region.
struct Warped {
    domain: Domain,
    warp: Warp,
}

impl Distribution for Warped {
    fn cdf(&self, values: &mut [f64]) {
        self.domain.scale().to_shares(values);
        for share in &mut *values {
            *share = self.warp.share_within(*share);
        }
    }

    fn quantile(&self, shares: &mut [f64]) {
        for share in &mut *shares {
            *share = self.warp.plain_share(*share);
        }
        self.domain.scale().to_values(shares);
    }
}

impl fmt::Display for Warped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.domain.fmt(f)
    }
}
