//! The maximin criterion as a cost for simulated annealing to lower.
//!
//! The criterion is from Johnson, Moore and Ylvisaker (1990), "Minimax and maximin distance
//! designs". It prefers the design whose two closest runs are farthest apart. Most swaps leave that
//! distance as it is, so the search treats each run as a soft ball, and lowers the sum of the
//! squared overlaps. Whole designs are still compared by their least distance.

use super::anneal::{Energy, Swap};
use super::pairs::{Pairs, Term, gap};
use super::points::Points;
use super::weights::of_stages;
use crate::common::vector::least;
use crate::designs::latin::cube::Kind;

/// The maximin search treats runs as balls and penalises their overlaps. This *swelling* sets the
/// balls' size at the start and at the end of the search. Large balls respond to the whole design,
/// and small balls only to the closest pairs.
///
/// Let *m* be the mean squared distance from a run to its nearest neighbour. Two runs overlap if
/// their squared distance is below *m* · (1 + swelling / factors).
const SWELLING: [f32; 2] = [1.5, 0.2];

pub(super) struct Maximin {
    pairs: Pairs<Self>,
    /// The squared distance below which the maximin search penalises two runs for being too close.
    pub touching: f32,
}

impl Maximin {
    pub(super) fn new(points: &Points) -> Self {
        Self { pairs: Pairs::new(points, &weights(points)), touching: 0.0 }
    }
}

/// The multiplier that the maximin search applies to the squared distances between runs, for each
/// stage of a design that is run in stages. It is smaller for an early stage, because fewer runs
/// can be farther apart.
pub(super) fn weights(points: &Points) -> Vec<f64> {
    of_stages(points, |factors| 3.2 / (factors + 1.6)).into_iter().map(f64::recip).collect()
}

/// For the maximin criterion, the term that is cached for a pair of runs is their squared distance.
impl Term for Maximin {
    const START: f32 = 0.0;
    const VOID: f32 = f32::INFINITY;

    #[inline]
    fn part(a: f32, b: f32, _: f32) -> f32 {
        gap(a, b) * gap(a, b)
    }

    /// What a factor adds to the squared distance of two runs, if one run was made before the
    /// factor was added. It is always 1/6, the mean squared difference of two uniform coordinates.
    /// It ignores the later run's coordinate on purpose. Otherwise it would be greatest at the ends
    /// of the range, and the search would move runs there.
    fn mean_part(_: f32, _: Kind) -> f32 {
        1.0 / 6.0
    }

    #[inline]
    fn join(term: f32, part: f32) -> f32 {
        term + part
    }

    #[inline]
    fn exchange([a, b]: [f32; 2], [of_a, of_b]: [f32; 2], weight: f32) -> [f32; 2] {
        let step = weight * (of_b - of_a);
        [a + step, b - step]
    }
}

impl Energy for Maximin {
    #[inline(always)]
    fn load(&mut self, points: &Points, block: &[usize], cooled: f32) {
        self.pairs.load(points, block);
        // Positive floats sort like their bits, and the least integer is quicker to find.
        let nearest = |row: &[f32]| row.iter().map(|term| term.to_bits()).fold(u32::MAX, u32::min);
        let sum: f32 = self.pairs.rows().map(nearest).map(f32::from_bits).sum();
        let [first, last] = SWELLING;
        let swelling = (first + cooled * (last - first)) / points.axes.len() as f32;
        self.touching = sum / block.len() as f32 * (1.0 + swelling);
    }

    #[inline(always)]
    fn change(&mut self, swap: Swap) -> f32 {
        let touching = self.touching;
        self.pairs.change(swap, |term| {
            let overlap = touching - least(term, touching);
            overlap * overlap
        })
    }

    #[inline(always)]
    fn accept(&mut self, swap: Swap) {
        self.pairs.accept(swap);
    }

    #[inline(always)]
    fn score(&mut self, points: &Points) -> f64 {
        -self.pairs.fold(points, f64::INFINITY, |term| term, least)
    }
}
