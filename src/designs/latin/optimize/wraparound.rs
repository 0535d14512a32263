//! The cost that annealing lowers by default: the wrap-around discrepancy, plus
//! a penalty on rank correlation between factors.
//!
//! The discrepancy is from Hickernell (1998), "Lattice rules: how well do they measure up?", and
//! `quality::wraparound` gives its formula. It joins the opposite walls of the cube, so it favours
//! no region, and estimates made from the design stay unbiased. Eliáš and Vořechovský (2016),
//! "Modification of the Audze–Eglājs criterion to achieve a uniform distribution of sampling
//! points", joined the walls for the same reason in a criterion of distances.

use super::anneal::{Energy, Swap};
use super::correlate::Correlations;
use super::discrepancy::weights;
use super::pairs::{Pairs, Term, exchange_factors};
use super::points::Points;
use super::weights::with_later;
use crate::common::vector::least;
use crate::designs::latin::cube::Kind;
use crate::designs::latin::quality::wraparound::{MEAN, widest_gap};

/// The weight of correlation in the cost that annealing lowers by default. With *n* runs, each
/// squared correlation between two factors is multiplied by this number times *n*². Statistics
/// estimated from the study's results are about equally accurate if the weight is halved or
/// doubled.
pub(super) const PENALTY: f64 = 1.0 / 256.0;

pub(super) struct Wraparound {
    pairs: Pairs<Self>,
    correlations: Correlations,
}

impl Wraparound {
    pub(super) fn new(points: &Points) -> Self {
        let of_stages = weights(points);
        let penalty = |stage: usize, runs: f64| PENALTY * of_stages[stage] * runs * runs;
        let correlations = Correlations::of_independent(points, penalty);
        Self { pairs: Pairs::new(points, &with_later(of_stages)), correlations }
    }
}

/// The wrap-around discrepancy's term for a pair of runs is a product with one part for each
/// factor. Each part is scaled to a mean of 1, so that a product of hundreds of parts fits an
/// `f32`.
impl Term for Wraparound {
    const START: f32 = 1.0;
    const VOID: f32 = 0.0;

    fn constant(kind: Kind) -> f32 {
        widest_gap(kind) as f32
    }

    #[inline]
    fn part(a: f32, b: f32, widest_gap: f32) -> f32 {
        let gap = least((a - b).abs(), widest_gap);
        (1.5 - gap * (1.0 - gap)) * (1.0 / MEAN) as f32
    }

    fn mean_part(_: f32, _: Kind) -> f32 {
        1.0
    }

    #[inline]
    fn join(term: f32, part: f32) -> f32 {
        term * part
    }

    #[inline]
    fn exchange(terms: [f32; 2], parts: [f32; 2], _: f32) -> [f32; 2] {
        exchange_factors(terms, parts)
    }
}

impl Energy for Wraparound {
    #[inline(always)]
    fn load(&mut self, points: &Points, block: &[usize], _: f32) {
        self.pairs.load(points, block);
    }

    #[inline(always)]
    fn change(&mut self, swap: Swap) -> f32 {
        self.pairs.change(swap, |term| term) + self.correlations.change(swap)
    }

    #[inline(always)]
    fn accept(&mut self, swap: Swap) {
        self.pairs.accept(swap);
        self.correlations.accept(swap);
    }

    #[inline(always)]
    fn score(&mut self, points: &Points) -> f64 {
        self.pairs.fold(points, 0.0, |term| term, |sum, term| sum + term)
            + self.correlations.score(points)
    }
}
