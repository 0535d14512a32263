//! The MaxPro criterion as a cost for simulated annealing to lower: the sum over all pairs of
//! runs of 1 / Π gap², times a constant. A gap is the distance between two runs in one factor.
//!
//! The criterion is from Joseph, Gul and Ba (2015), "Maximum projection designs for computer
//! experiments". The product runs over the factors, so a pair that is close in any one factor costs
//! much. Lowering the sum therefore spreads the runs in every subset of the factors.

use super::anneal::{Energy, Swap};
use super::pairs::{Pairs, Term, exchange_factors, gap};
use super::points::Points;
use super::weights::{of_stages, with_later};
use crate::designs::latin::cube::{Kind, gap_scale};

pub(super) struct MaxPro(Pairs<Self>);

impl MaxPro {
    pub(super) fn new(points: &Points) -> Self {
        let roots: Vec<f64> = with_later(weights(points)).into_iter().map(f64::sqrt).collect();
        Self(Pairs::new(points, &roots))
    }
}

/// The weight of each stage in the MaxPro cost, for a design that is run in stages.
pub(super) fn weights(points: &Points) -> Vec<f64> {
    of_stages(points, |factors| 5.0 - 3.5 / factors)
}

/// For MaxPro, the term that is cached for a pair of runs is 1 over the product of their
/// distances in each factor, and the pair's cost is the term's square. Storing the term unsquared
/// keeps it within the range of an `f32`.
impl Term for MaxPro {
    const START: f32 = 1.0;
    const VOID: f32 = 0.0;

    /// The amount that MaxPro adds to the distance between two runs in a factor of this kind. It
    /// is never 0, so that two equal values do not make the cost infinite.
    fn constant(kind: Kind) -> f32 {
        kind.slack() as f32 + 1e-7
    }

    #[inline]
    fn part(a: f32, b: f32, slack: f32) -> f32 {
        (gap(a, b) + slack) * gap_scale(slack.into()) as f32
    }

    fn mean_part(_: f32, _: Kind) -> f32 {
        1.0
    }

    #[inline]
    fn join(term: f32, part: f32) -> f32 {
        term / part
    }

    #[inline]
    fn exchange(terms: [f32; 2], [of_a, of_b]: [f32; 2], _: f32) -> [f32; 2] {
        exchange_factors(terms, [of_b, of_a])
    }
}

impl Energy for MaxPro {
    #[inline(always)]
    fn load(&mut self, points: &Points, block: &[usize], _: f32) {
        self.0.load(points, block);
    }

    #[inline(always)]
    fn change(&mut self, swap: Swap) -> f32 {
        self.0.change(swap, |term| term * term)
    }

    #[inline(always)]
    fn accept(&mut self, swap: Swap) {
        self.0.accept(swap);
    }

    #[inline(always)]
    fn score(&mut self, points: &Points) -> f64 {
        self.0.fold(points, 0.0, |term| term * term, |sum, energy| sum + energy)
    }
}
