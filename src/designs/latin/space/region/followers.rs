//! Solves linear equalities, such as that of a mixture, each for one of its factors.
//!
//! No random run meets an equality between continuous factors. So one factor, the *follower*, is
//! computed from the others, and the equality becomes the rule that the follower is within its
//! bounds. Only a factor whose values are all equally likely can follow. The runs are then as
//! likely as the given distributions make them, whichever factor was chosen.

use super::constraint::{Constraint, Rule, Sum};
use crate::designs::latin::space::levels::Weights;
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::{Domain, Error};

/// A weight that elimination shrinks to this fraction of its size has cancelled out. A follower
/// that is past a bound by this fraction of its range is on that bound.
const NOISE: f64 = 1e-12;

/// A factor whose value follows from those of other factors.
#[derive(Clone, Debug)]
pub(super) struct Follower {
    pub factor: usize,
    /// The index of the constraint that was solved for this factor.
    pub constraint: usize,
    /// The follower is this sum's total less its terms. No term is a follower.
    rest: Sum,
}

impl Follower {
    /// Computes the follower's value in `run`. Returns how far that is from the nearest value that
    /// its factor allows, as a fraction of the factor's range.
    #[inline]
    pub(super) fn solve(&self, run: &mut [f64], scale: Scale) -> f64 {
        let others: f64 = self.rest.terms.iter().map(|&(at, weight)| weight * run[at]).sum();
        let value = self.rest.total - others;
        let [low, high] = scale.bounds();
        let nearest = match scale.levels() {
            Some(levels) => levels.value(levels.level(value)),
            None => value.clamp(low, high),
        };
        run[self.factor] = nearest;
        let miss = (value - nearest).abs() / (high - low);
        if miss <= NOISE { 0.0 } else { miss }
    }
}

/// An equality with a weight for every factor, and then its total.
struct Row {
    constraint: usize,
    numbers: Vec<f64>,
    follower: Option<usize>,
}

/// Solves the linear equalities among `constraints`, by Gauss–Jordan elimination. An equality gets
/// no follower if it adds nothing to the others, or if it is between discrete factors of which none
/// can follow. It then stays a rule like any other.
pub(super) fn find(domains: &[Domain], constraints: &[Constraint]) -> Result<Vec<Follower>, Error> {
    let width = domains.len();
    let mut rows = Vec::new();
    for (constraint, each) in constraints.iter().enumerate() {
        let Rule::Sum(sum) = &each.rule else { continue };
        let mut numbers = vec![0.0; width];
        sum.terms.iter().for_each(|&(factor, weight)| numbers[factor] += weight);
        numbers.push(sum.total);
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(Error::BadConstraint { constraint, need: "must have finite numbers" });
        }
        rows.push(Row { constraint, numbers, follower: None });
    }

    for index in 0..rows.len() {
        let Some(follower) = choose(domains, &rows[index])? else { continue };
        let weight = rows[index].numbers[follower];
        let solved: Vec<f64> = rows[index].numbers.iter().map(|number| number / weight).collect();
        for row in &mut rows {
            subtract(&mut row.numbers, follower, &solved);
        }
        rows[index] = Row { numbers: solved, follower: Some(follower), ..rows[index] };
    }

    let follower = |Row { constraint, numbers, follower }| {
        let factor = follower?;
        let terms = numbers[..width].iter().copied().enumerate();
        let terms = terms.filter(|&(other, weight)| other != factor && weight != 0.0).collect();
        Some(Follower { factor, constraint, rest: Sum { terms, total: numbers[width] } })
    };
    Ok(rows.into_iter().filter_map(follower).collect())
}

/// Subtracts from `numbers` the multiple of `solved` that takes `follower` out of them.
fn subtract(numbers: &mut [f64], follower: usize, solved: &[f64]) {
    let multiple = numbers[follower];
    for (number, other) in numbers.iter_mut().zip(solved) {
        let rest = *number - multiple * other;
        *number = if rest.abs() <= NOISE * number.abs() { 0.0 } else { rest };
    }
}

/// Chooses the factor to solve an equality for. It is the one that can change the sum the most,
/// since that leaves the others freest, or the last of several such factors.
fn choose(domains: &[Domain], row: &Row) -> Result<Option<usize>, Error> {
    let scale = |factor: usize| domains[factor].scale();
    let terms = (0..domains.len()).filter(|&at| row.numbers[at] != 0.0 && !scale(at).is_constant());
    let is_all_discrete = terms.clone().all(|factor| scale(factor).levels().is_some());
    let can_follow = |&factor: &usize| match scale(factor) {
        Scale::Line(line) => !line.is_log,
        Scale::Levels(levels) => is_all_discrete && levels.weights == Weights::Even,
        Scale::Curve(_) => false,
    };
    let reach = |factor: &usize| {
        let [low, high] = scale(*factor).bounds();
        (row.numbers[*factor] * (high - low)).abs()
    };
    match terms.filter(can_follow).max_by(|a, b| reach(a).total_cmp(&reach(b))) {
        None if !is_all_discrete => Err(Error::BadConstraint {
            constraint: row.constraint,
            need: "needs a factor with a plain range, such as 0:1, which can follow from the others",
        }),
        chosen => Ok(chosen),
    }
}
