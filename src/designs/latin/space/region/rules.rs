//! Tells how far a run is from a region, by all the region's constraints together.

use super::constraint::Constraint;
use super::followers::{self, Follower};
use crate::designs::latin::{Domain, Error};

/// The most that one constraint adds to a run's violation, so that a sum of violations stays
/// finite.
const MAX_VIOLATION: f64 = 1e6;

/// A region's constraints, with its equalities solved.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// The factors as they were given.
    pub domains: Vec<Domain>,
    pub constraints: Vec<Constraint>,
    pub(super) followers: Vec<Follower>,
    /// The factors that a constraint reads, and that are neither followers nor constants, in rising
    /// order. The region has no effect on any other factor that varies freely.
    pub bound: Vec<usize>,
    /// The index of each constraint that was not solved, and the weight of its excess.
    tests: Vec<(usize, f64)>,
}

impl Rules {
    /// Rules that can judge a run, but leave the equalities unsolved and so cannot make one.
    pub(super) fn unsolved(
        domains: &[Domain],
        constraints: Vec<Constraint>,
    ) -> Result<Self, Error> {
        let reads_too_far = |each: &Constraint| each.factors.iter().any(|&at| at >= domains.len());
        if let Some(constraint) = constraints.iter().position(reads_too_far) {
            return Err(Error::BadConstraint {
                constraint,
                need: "names a factor that is not there",
            });
        }
        let mut bound: Vec<usize> =
            constraints.iter().flat_map(|each| each.factors.clone()).collect();
        bound.retain(|&factor| !domains[factor].scale().is_constant());
        bound.sort_unstable();
        bound.dedup();
        let tests = (0..constraints.len()).map(|constraint| (constraint, 1.0)).collect();
        Ok(Self { domains: domains.to_vec(), constraints, followers: Vec::new(), bound, tests })
    }

    pub(super) fn new(domains: &[Domain], constraints: Vec<Constraint>) -> Result<Self, Error> {
        let mut rules = Self::unsolved(domains, constraints)?;
        for follower in followers::find(domains, &rules.constraints)? {
            rules.bound.retain(|&factor| factor != follower.factor);
            rules.tests.retain(|&(constraint, _)| constraint != follower.constraint);
            rules.followers.push(follower);
        }
        Ok(rules)
    }

    /// Weighs each constraint so that its median excess among the `runs` that break it counts as 1.
    /// Constraints in different units then matter about equally to a search.
    pub(super) fn weigh_by(&mut self, runs: &mut [f64]) {
        let width = self.domains.len();
        for run in runs.chunks_mut(width) {
            self.solve(run);
        }
        for (constraint, weight) in &mut self.tests {
            let excesses = runs.chunks(width).map(|run| self.constraints[*constraint].excess(run));
            let mut excesses: Vec<f64> = excesses.filter(|excess| excess.is_normal()).collect();
            excesses.sort_by(f64::total_cmp);
            *weight = excesses.get(excesses.len() / 2).map_or(1.0, |median| median.recip());
        }
    }

    /// Whether the value of `factor` follows from those of other factors.
    pub(crate) fn follows(&self, factor: usize) -> bool {
        self.followers.iter().any(|follower| follower.factor == factor)
    }

    /// Whether a constraint reads `factor`, and it is not a constant.
    #[cfg(feature = "tables")]
    pub(crate) fn reads(&self, factor: usize) -> bool {
        self.bound.contains(&factor) || self.follows(factor)
    }

    /// Computes the values in `run` that follow from the others. Returns how far they would have to
    /// be outside their bounds.
    #[inline]
    pub(crate) fn solve(&self, run: &mut [f64]) -> f64 {
        let solve = |each: &Follower| each.solve(run, self.domains[each.factor].scale());
        self.followers.iter().map(solve).sum()
    }

    /// Computes the values in `run` that follow from the others, and returns the run's *violation*:
    /// 0 if it is in the region, and otherwise the larger the farther outside it is.
    #[inline]
    pub(crate) fn violation(&self, run: &mut [f64]) -> f64 {
        self.violation_up_to(run, f64::INFINITY)
    }

    /// As `violation`, but once that is past `limit`, any number past `limit` will do.
    #[inline]
    pub(super) fn violation_up_to(&self, run: &mut [f64], limit: f64) -> f64 {
        let mut violation = self.solve(run);
        for &(constraint, weight) in &self.tests {
            if violation > limit {
                break;
            }
            let excess = self.constraints[constraint].excess(run);
            if excess > 0.0 {
                violation += (weight * excess).clamp(f64::MIN_POSITIVE, MAX_VIOLATION);
            }
        }
        violation
    }

    /// Computes the values in `run` that follow from the others, and returns whether the run is in
    /// the region.
    #[inline]
    pub(crate) fn admit(&self, run: &mut [f64]) -> bool {
        self.violation_up_to(run, 0.0) <= 0.0
    }

    /// The constraints to blame for an empty region, given `nearest`, the run that came nearest to
    /// it. They are those that the run breaks, and those that are tied to them by shared factors.
    pub(super) fn to_blame(&self, nearest: &[f64]) -> Vec<usize> {
        let all = &self.constraints;
        let mut blamed: Vec<usize> =
            (0..all.len()).filter(|&index| all[index].excess(nearest) > 0.0).collect();
        let is_tied =
            |a: usize, b: usize| all[a].factors.iter().any(|at| all[b].factors.contains(at));
        while let Some(tied) = (0..all.len())
            .find(|&new| !blamed.contains(&new) && blamed.iter().any(|&old| is_tied(old, new)))
        {
            blamed.push(tied);
        }
        blamed.sort_unstable();
        // A run that breaks none was in a region with no room, such as a line.
        if blamed.is_empty() { (0..all.len()).collect() } else { blamed }
    }
}
