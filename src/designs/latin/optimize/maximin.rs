//! The least distance as an energy: runs are soft balls, which cost where they overlap.

use super::anneal::{Energy, Swap};
use super::pairs::{Pairs, Term, gap};
use super::points::Points;
use super::weights::of_stages;
use crate::common::vector::least;
use crate::designs::latin::cube::Kind;

/// How far the balls reach past the mean nearest neighbour, at the start and at the end, as a share
/// of its squared distance times the number of factors. Large balls feel the whole design, and
/// small ones only the closest pairs.
const SWELLING: [f32; 2] = [1.5, 0.2];

pub(super) struct Maximin {
    pairs: Pairs<Self>,
    /// The squared distance below which two runs overlap.
    pub touching: f32,
}

impl Maximin {
    pub(super) fn new(points: &Points) -> Self {
        Self { pairs: Pairs::new(points, &weights(points)), touching: 0.0 }
    }
}

/// What the squared distances of each stage are multiplied by, since fewer runs can be farther apart.
pub(super) fn weights(points: &Points) -> Vec<f64> {
    of_stages(points, |factors| 3.2 / (factors + 1.6)).into_iter().map(f64::recip).collect()
}

/// A term is a squared distance.
impl Term for Maximin {
    const START: f32 = 0.0;
    const VOID: f32 = f32::INFINITY;

    #[inline]
    fn part(a: f32, b: f32, _: f32) -> f32 {
        gap(a, b) * gap(a, b)
    }

    /// Its mean over both places, since one that grew towards the walls would draw runs there.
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
        // Floats above 0 are in the order of their bits, whose least is quicker to find.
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
