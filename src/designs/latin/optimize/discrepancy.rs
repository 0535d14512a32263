//! The centred L2 discrepancy as a cost for simulated annealing to lower. For *n* runs, the cost is
//! *n*²/2 times the squared discrepancy, less a constant. If the design is run in stages (batches
//! of runs), the stages' costs are weighted and added up.
//!
//! The measure is from Hickernell (1998), "A generalized discrepancy and quadrature error bound".
//! Its square has a term for each pair of runs, and a term for each run with the whole cube.
//! `quality::discrepancy` gives the formula and its meaning.

use super::anneal::{Energy, Swap};
use super::pairs::{Pairs, Term, exchange_factors, gap};
use super::points::Points;
use super::weights::{of_stages, with_later};
use crate::common::vector::least;
use crate::designs::latin::cube::Kind;
use crate::designs::latin::quality::discrepancy::{pair, single};

/// Scales each factor's contribution to a product in the centred discrepancy to about 1, so that a
/// product over hundreds of factors fits an `f32`.
pub(super) const SCALE: f32 = 0.875;

pub(super) struct Discrepancy {
    pairs: Pairs<Self>,
    /// Two numbers for each run that the search is now working on. They are what the run adds to
    /// the discrepancy without regard to any other run. The first is from pairing the run with
    /// itself, and the second from pairing it with the whole unit cube.
    solos: Vec<[f64; 2]>,
    /// For each stage (batch of runs), the weights of the two numbers that `solos` holds for a run
    /// of that stage. Each of those numbers is a product over the factors, which starts from its
    /// weight.
    starts: Vec<[f64; 2]>,
}

impl Discrepancy {
    pub(super) fn new(points: &Points) -> Self {
        let alone = weights(points);
        let by_runs = alone.iter().zip(&points.sizes).map(|(weight, &size)| weight * size as f64);
        let of_pairs = with_later(alone.clone());
        let of_cube = with_later(by_runs.collect());
        let starts = of_pairs.iter().zip(of_cube).map(|(pair, cube)| [pair / 2.0, -cube]).collect();
        Self { pairs: Pairs::new(points, &of_pairs), solos: Vec::new(), starts }
    }

    fn solos(&self, points: &Points, run: usize) -> [f64; 2] {
        let start = self.starts[usize::from(points.stages[run])];
        points.axes.iter().fold(start, |[with_itself, with_cube], axis| {
            let place = f64::from(axis.places[run]);
            let scale = f64::from(SCALE);
            [with_itself * pair(place, place) * scale, with_cube * single(place, axis.kind) * scale]
        })
    }

    #[inline]
    fn solos_after(&self, swap: Swap) -> [[f64; 2]; 2] {
        let [a, b] = swap.places().map(f64::from);
        let kind = swap.axis.kind;
        let ratios = [pair(b, b) / pair(a, a), single(b, kind) / single(a, kind)];
        let [of_a, of_b] = swap.slots.map(|slot| self.solos[slot]);
        [[0, 1].map(|at| of_a[at] * ratios[at]), [0, 1].map(|at| of_b[at] / ratios[at])]
    }
}

/// The weight of each stage's discrepancy in the total cost, for a design that is run in stages.
pub(super) fn weights(points: &Points) -> Vec<f64> {
    of_stages(points, |factors| 1.0 - 3.0 / (factors + 1.0))
}

impl Term for Discrepancy {
    const START: f32 = 1.0;
    const VOID: f32 = 0.0;

    /// One factor's contribution to the centred discrepancy's term for two runs at the coordinates
    /// `a` and `b`. It is twice the value of [`pair`].
    #[inline]
    fn part(a: f32, b: f32, _: f32) -> f32 {
        2.0 + least(a.abs(), 0.5) + (least(b.abs(), 0.5) - gap(a, b))
    }

    fn mean_part(place: f32, kind: Kind) -> f32 {
        2.0 * single(place.into(), kind) as f32
    }

    #[inline]
    fn join(term: f32, part: f32) -> f32 {
        term * (part * (SCALE / 2.0))
    }

    #[inline]
    fn exchange(terms: [f32; 2], parts: [f32; 2], _: f32) -> [f32; 2] {
        exchange_factors(terms, parts)
    }
}

impl Energy for Discrepancy {
    #[inline(always)]
    fn load(&mut self, points: &Points, block: &[usize], _: f32) {
        self.pairs.load(points, block);
        self.solos = block.iter().map(|&run| self.solos(points, run)).collect();
    }

    #[inline(always)]
    fn change(&mut self, swap: Swap) -> f32 {
        let sum = |[[a, b], [c, d]]: [[f64; 2]; 2]| (a + c) + (b + d);
        let solos = sum(self.solos_after(swap)) - sum(swap.slots.map(|slot| self.solos[slot]));
        self.pairs.change(swap, |term| term) + solos as f32
    }

    #[inline(always)]
    fn accept(&mut self, swap: Swap) {
        [self.solos[swap.slots[0]], self.solos[swap.slots[1]]] = self.solos_after(swap);
        self.pairs.accept(swap);
    }

    #[inline(always)]
    fn score(&mut self, points: &Points) -> f64 {
        let solos: f64 = points.new.clone().flat_map(|run| self.solos(points, run)).sum();
        solos + self.pairs.fold(points, 0.0, |term| term, |sum, term| sum + term)
    }
}
