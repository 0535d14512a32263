//! An endless sequence of evenly spread points in the unit cube.
//!
//! It is the lattice sequence of Hickernell, Hong, L'Écuyer and Lemieux (2000), "Extensible lattice
//! sequences for quasi-Monte Carlo quadrature", with a random shift. Its first 2, 4, 8 and so on
//! points are each a lattice, and a coordinate costs one multiplication.

use crate::common::random::Random;

/// The steps of the lattice are the powers of this number. Of 6,000 random ones, it had the least
/// worst-case error in ten coordinates, over the lattices of 2⁹ to 2²⁴ points together.
const MULTIPLIER: u32 = 16_505_257;

pub(super) struct Sequence {
    /// The step and the shift of each coordinate, in units of 2⁻³².
    coordinates: Vec<[u32; 2]>,
}

impl Sequence {
    pub(super) fn new(width: usize, random: &mut Random) -> Self {
        let steps = std::iter::successors(Some(1_u32), |step| Some(step.wrapping_mul(MULTIPLIER)));
        Self { coordinates: steps.take(width).map(|step| [step, random.bits() as u32]).collect() }
    }

    /// The coordinates of the point with this index, which are strictly between 0 and 1.
    #[inline]
    pub(super) fn point(&self, index: usize) -> impl Iterator<Item = f64> {
        let turns = (index as u32).reverse_bits();
        self.coordinates.iter().map(move |&[step, shift]| {
            (f64::from(turns.wrapping_mul(step).wrapping_add(shift)) + 0.5) / (1_u64 << 32) as f64
        })
    }
}
